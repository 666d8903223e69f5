//! The columns that sort rows into bins, as the page shows them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use whyclust_report::{Breakdown, Role, Scores, Tally};

use crate::breakdown;
use crate::insights::Insights;
use crate::keys::{self, Key};
use crate::metrics::LabelScores;
use crate::results::Results;

/// Groups or labels beyond the largest so many share one bin.
const MOST_BINS: usize = 200;
const POOLED: &str = "(all others)";
/// The tallies hold at most so many numbers.
const TALLIED: usize = 600_000;

/// A column, and the way from a row to its bin on the page.
pub(super) struct Column<'a> {
    key: &'a Key,
    /// The bins that keep a place of their own.
    kept: Vec<usize>,
    /// The bin on the page of each of the key's.
    pub shown_as: Vec<usize>,
}

impl<'a> Column<'a> {
    fn new(key: &'a Key) -> Self {
        let (mut sizes, most) = (
            vec![0; key.bins.names.len()],
            if key.role == keys::Role::Date { usize::MAX } else { MOST_BINS },
        );
        key.bins.of_row.iter().for_each(|&bin| sizes[bin] += 1);
        let mut kept: Vec<usize> = (0..sizes.len()).collect();
        kept.sort_by_key(|&bin| Reverse(sizes[bin]));
        kept.truncate(most);
        kept.sort_unstable();
        Self {
            key,
            shown_as: (0..sizes.len()).map(|bin| kept.binary_search(&bin).unwrap_or(most)).collect(),
            kept,
        }
    }

    pub fn bin(&self, row: usize) -> usize {
        self.shown_as[self.key.bins.of_row[row]]
    }

    pub fn bins(&self) -> usize {
        self.shown_as.len().min(self.kept.len() + 1)
    }

    /// The first and last of some bins on the page, unless they are pooled with others.
    pub fn span(&self, bins: &std::ops::Range<usize>) -> Option<(usize, usize)> {
        Some((self.shown_as[bins.start], self.shown_as[bins.end - 1])).filter(|span| span.1 < self.kept.len())
    }
}

impl Results {
    pub(super) fn columns(&self) -> Vec<Column<'_>> {
        self.keys.all.iter().map(Column::new).collect()
    }

    pub(super) fn breakdown(
        &self,
        at: usize,
        column: &Column,
        insights: &Insights,
        scores: Option<&LabelScores>,
    ) -> Breakdown {
        let (Key { role, bins, .. }, all, topics) =
            (column.key, breakdown::Breakdown::new(self, column.key), self.analysis.topics());
        let names: Vec<String> = column
            .kept
            .iter()
            .map(|&bin| bins.names[bin].clone())
            .chain([POOLED.into()])
            .take(column.bins())
            .collect();
        let (mut sizes, mut counts) = (vec![0; names.len()], vec![vec![0; topics.len() + 1]; names.len()]);
        for (from, &bin) in column.shown_as.iter().enumerate() {
            sizes[bin] += all.sizes[from];
            counts[bin].iter_mut().zip(&all.counts[from]).for_each(|(sum, count)| *sum += count);
        }
        let own = insights.differences.iter().filter(|found| found.column == at && !found.of_complaints);
        let differences = own.filter_map(|found| {
            column
                .span(&found.bins)
                .map(|(first, last)| (topics[found.topic].id, first, last, found.is_higher()))
        });
        let role = match (role, scores) {
            (keys::Role::Date, _) => Role::Date { unit: bins.unit().into() },
            (keys::Role::Rating, _) => Role::Rating,
            (keys::Role::Wave, _) => Role::Wave,
            (keys::Role::Label, Some(scores)) => label_role(&names, scores),
            _ => Role::Group,
        };
        let regular = column.kept.partition_point(|&bin| bin < bins.regular);
        Breakdown {
            column: column.key.column.clone(),
            role,
            names,
            regular,
            sizes,
            counts,
            differences: differences.collect(),
        }
    }

    /// The rows by all that a filter can ask. If those are too many, the rows of the first texts, which are a fair sample.
    pub(super) fn tallies(&self, columns: &[Column]) -> Vec<Tally> {
        let (corpus, ratings) =
            (self.analysis.corpus(), self.keys.ratings.as_ref().map(|(ratings, _)| &ratings.values));
        let mut rows: Vec<(usize, usize)> =
            (0..corpus.rows()).filter_map(|row| Some((corpus.text_of(row)?, row))).collect();
        rows.sort_by_key(|&(text, _)| corpus.text(text).key);
        let (mut tallies, mut used) = (BTreeMap::<(Vec<usize>, Vec<usize>), (usize, f64)>::new(), 0);
        for (text, row) in rows {
            let mark = |(id, tone): (usize, Option<whyclust::Tone>)| {
                3 * self.place(id) + tone.map_or(2, |tone| tone as usize)
            };
            let mut marks = Vec::from_iter(self.analysis.verdicts().marks(text).classes().map(mark));
            marks.sort_unstable();
            let numbers = 2 + columns.len() + marks.len();
            let (count, sum) =
                tallies.entry((columns.iter().map(|column| column.bin(row)).collect(), marks)).or_default();
            used += if *count == 0 { numbers } else { 0 };
            (*count, *sum) = (*count + 1, *sum + ratings.and_then(|values| values[row]).unwrap_or(0.0));
            if used > TALLIED {
                break;
            }
        }
        tallies.into_iter().map(|((bins, marks), (rows, sum))| Tally(rows, sum as f32, bins, marks)).collect()
    }
}

fn label_role(names: &[String], scores: &LabelScores) -> Role {
    let LabelScores { accuracy, f1, nmi, ami, ari, ref confusion } = *scores;
    let matched: HashMap<_, _> = confusion.labels.iter().zip(&confusion.matching).collect();
    let matching = names.iter().map(|name| **matched.get(name)?).collect();
    Role::Label { matching, scores: Scores { accuracy, f1, nmi, ami, ari } }
}
