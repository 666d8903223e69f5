//! The tally's columns and counts, as the page has them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use whyclust::findings::{Difference, Measure};
use whyclust::tally::{Column, Count, Counts, Filter, Respondent, Role};
use whyclust::{Row, Tone, TopicPosition};
use whyclust_report::{self as page, AnswerBox, Breakdown, RowGroup, Scores};
use whyclust_share::shown_role;

use crate::metrics::LabelScores;
use crate::results::Results;

/// Groups or labels beyond the largest so many share one bin.
const MOST_BINS: usize = 200;
const POOLED: &str = "(all others)";
/// The groups of respondents that the page filters hold at most so many numbers.
const MOST_NUMBERS: usize = 600_000;

/// A column with no more bins than the page shows.
pub(super) struct PageColumn<'a> {
    pub column: Cow<'a, Column>,
    /// The bins of the tally's column that keep a place of their own, rising.
    kept: Vec<usize>,
}

impl<'a> PageColumn<'a> {
    fn new(column: &'a Column) -> Self {
        let mut kept: Vec<usize> = (0..column.bins.len()).collect();
        if column.role == Role::Date || kept.len() <= MOST_BINS {
            return Self { column: Cow::Borrowed(column), kept };
        }
        let mut sizes = vec![0; kept.len()];
        for &bin in &column.of_row {
            sizes[bin] += 1;
        }
        kept.sort_by_key(|&bin| Reverse(sizes[bin]));
        kept.truncate(MOST_BINS);
        kept.sort_unstable();
        let pooled = Column {
            name: column.name.clone(),
            role: column.role,
            unit: column.unit,
            bins: kept.iter().map(|&bin| column.bins[bin].clone()).chain([POOLED.into()]).collect(),
            regular: kept.partition_point(|&bin| bin < column.regular),
            of_row: column.of_row.iter().map(|bin| kept.binary_search(bin).unwrap_or(kept.len())).collect(),
        };
        Self { column: Cow::Owned(pooled), kept }
    }

    /// The first and last of some of the tally's bins on the page, unless they are pooled with others.
    pub fn span(&self, bins: &Range<usize>) -> Option<(usize, usize)> {
        Some((self.kept.binary_search(&bins.start).ok()?, self.kept.binary_search(&(bins.end - 1)).ok()?))
    }
}

/// A row's bin in each column.
pub(super) fn bins_of(row: Row, columns: &[PageColumn]) -> Vec<usize> {
    columns.iter().map(|shown| shown.column.bin(row)).collect()
}

impl Results {
    pub(super) fn page_columns(&self) -> Vec<PageColumn<'_>> {
        self.analysis.tally().rows().columns.iter().map(PageColumn::new).collect()
    }

    /// A column's counts. `differences` are those that were found in it.
    pub(super) fn breakdown<'a>(
        &self,
        shown: &PageColumn,
        differences: impl Iterator<Item = &'a Difference>,
        scores: Option<&LabelScores>,
    ) -> Breakdown {
        let tally = self.analysis.tally();
        let column = &*shown.column;
        let counts = tally.count_by(column, &Filter::default());
        let by_topic = |counts: &Counts| {
            counts
                .topics
                .iter()
                .map(|topic| topic.mentioned.respondents)
                .chain([counts.no_topic.respondents])
                .collect()
        };
        let marked = |difference: &Difference| {
            let (first, last) = shown.span(&difference.bins)?;
            Some((tally.topic_ids()[difference.topic.0], first, last, difference.is_higher()))
        };
        Breakdown {
            column: column.name.clone(),
            role: match scores.filter(|_| column.role == Role::Label) {
                Some(scores) => label_role(&column.bins, scores),
                None => shown_role(column, tally.rows()),
            },
            names: column.bins.clone(),
            regular: column.regular,
            sizes: counts.iter().map(|counts| counts.all.respondents).collect(),
            counts: counts.iter().map(by_topic).collect(),
            differences: differences
                .filter(|difference| difference.measure == Measure::Mentions)
                .filter_map(marked)
                .collect(),
        }
    }

    /// The respondents by all that a filter can ask. If those are too many, the first by their hashes, a fair sample.
    pub(super) fn row_groups(&self, columns: &[PageColumn]) -> Vec<RowGroup> {
        let mut respondents: Vec<Respondent> =
            self.analysis.tally().respondents(&Filter::default()).collect();
        respondents.sort_by_key(|respondent| respondent.hash.to_le_bytes());
        let mut alike = BTreeMap::<(Vec<usize>, Vec<(TopicPosition, Tone)>), Count>::new();
        let is_weighted = self.analysis.tally().rows().weighted_by.is_some();
        let mut groups = Vec::new();
        let mut numbers = 0;
        for Respondent { rows, topics, facts, .. } in respondents {
            let mut topics: Vec<_> =
                topics.iter().map(|topic| (topic.position, topic.tone.unwrap_or(Tone::Neutral))).collect();
            topics.sort_unstable();
            let bins = bins_of(rows[0], columns);
            let size = if is_weighted { 6 } else { 2 } + columns.len() + topics.len();
            if rows[1..].iter().all(|&row| bins_of(row, columns) == bins) {
                let count = alike.entry((bins, topics)).or_default();
                numbers += if count.respondents == 0 { size } else { 0 };
                count.add(facts);
            } else {
                numbers += size * (1 + rows.len());
                groups.push(RowGroup {
                    boxes: self.boxes(&rows, columns),
                    ..group_of(&Count::from_iter([facts]), is_weighted, bins, topics)
                });
            }
            if numbers > MOST_NUMBERS {
                break;
            }
        }
        for ((bins, topics), count) in alike {
            groups.push(group_of(&count, is_weighted, bins, topics));
        }
        groups
    }

    /// The rows of one respondent, for a filter to choose among.
    fn boxes(&self, rows: &[Row], columns: &[PageColumn]) -> Vec<AnswerBox> {
        let tally = self.analysis.tally();
        let text_of = |row: Row| tally.rows().get(row).text;
        let answer_box = |&row: &Row| AnswerBox {
            bins: bins_of(row, columns),
            text: rows.iter().take_while(|&&other| text_of(other) != text_of(row)).count(),
            scores: tally.tone_scores(row).collect(),
        };
        rows.iter().map(answer_box).collect()
    }
}

/// A group holds only the sums of its weights, so there are no more groups when each respondent has another.
fn group_of(
    count: &Count,
    is_weighted: bool,
    bins: Vec<usize>,
    topics: Vec<(TopicPosition, Tone)>,
) -> RowGroup {
    RowGroup {
        respondents: count.respondents,
        weights: is_weighted.then_some([count.weight as f32, count.squared_weights as f32]),
        rating_sum: count.rating.sum as f32,
        bins,
        topics,
        boxes: Vec::new(),
    }
}

fn label_role(names: &[String], scores: &LabelScores) -> page::Role {
    let LabelScores { accuracy, f1, nmi, ami, ari, ref confusion } = *scores;
    let matched: HashMap<_, _> = confusion.labels.iter().zip(&confusion.matching).collect();
    let matching = names.iter().map(|name| **matched.get(name)?).collect();
    page::Role::Label { matching, scores: Scores { accuracy, f1, nmi, ami, ari } }
}
