//! The tally's columns and counts, as the page has them.

use std::collections::{BTreeMap, HashMap};

use whyclust::tally::{Count, Counts, Filter, Respondent, Role};
use whyclust::{Row, Tone, TopicPosition};
use whyclust_report::{self as page, AnswerBox, Breakdown, Mark, RowGroup, Scores};
use whyclust_share::shown_role;
use whyclust_slices::{PageColumn, page_columns};

use crate::metrics::LabelScores;
use crate::results::Results;

/// The groups of respondents that the page filters hold at most so many numbers.
const MOST_NUMBERS: usize = 600_000;

/// A row's bin in each column.
pub(super) fn bins_of(row: Row, columns: &[PageColumn]) -> Vec<usize> {
    columns.iter().map(|shown| shown.column.bin(row)).collect()
}

impl Results {
    pub(super) fn page_columns(&self) -> Vec<PageColumn<'_>> {
        page_columns(self.analysis.tally())
    }

    /// A column's counts. `by_result` says whether it sorts people by their rating or outcome.
    pub(super) fn breakdown(
        &self,
        shown: &PageColumn,
        marks: Vec<Mark>,
        by_result: bool,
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
            differences: marks,
            by_result,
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
