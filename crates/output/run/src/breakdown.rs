//! Topics counted over time and by group.

use crate::keys::{Key, Role};
use crate::results::Results;
use crate::sheet::{Sheet, Value};
use crate::tables::{NOISE_ID, NOISE_NAME};

/// Rows with a text, counted by bin and topic.
#[derive(Debug)]
pub(crate) struct Breakdown<'a> {
    pub key: &'a Key,
    /// The rows of each bin.
    pub sizes: Vec<usize>,
    /// For each bin, the rows that mention each topic by its place, then those that mention none.
    pub counts: Vec<Vec<usize>>,
}

impl<'a> Breakdown<'a> {
    pub fn new(results: &Results, key: &'a Key) -> Self {
        let (bins, none) = (key.bins.names.len(), results.analysis.topics().len());
        let (mut sizes, mut counts) = (vec![0; bins], vec![vec![0; none + 1]; bins]);
        for (marks, bin) in key
            .bins
            .of_row
            .iter()
            .enumerate()
            .filter_map(|(row, &bin)| Some((results.analysis.marks(row)?, bin)))
        {
            sizes[bin] += 1;
            marks
                .ids()
                .map(|id| results.place(id))
                .chain(marks.topics.is_empty().then_some(none))
                .for_each(|place| counts[bin][place] += 1);
        }
        Self { key, sizes, counts }
    }
}

impl Results {
    /// For the columns of one role: a line for each bin and topic, with the share of the bin's texts that mention it.
    pub(crate) fn breakdown_sheet(&self, role: Role) -> Sheet<'_> {
        let (topics, several) = (self.analysis.topics(), self.keys.with(role).count() > 1);
        let mut lines = Vec::new();
        for Breakdown { key, sizes, counts } in self.keys.with(role).map(|key| Breakdown::new(self, key)) {
            let noise =
                counts.iter().any(|counts| counts[topics.len()] > 0).then_some((NOISE_ID, NOISE_NAME));
            for ((bin, size), counts) in key.bins.names.iter().zip(sizes).zip(counts) {
                for ((id, name), count) in
                    topics.iter().map(|topic| (topic.id as f64, &*topic.name)).chain(noise).zip(counts)
                {
                    let line = [
                        (&**bin).into(),
                        Some(id).into(),
                        name.into(),
                        count.into(),
                        Some(count as f64 / size as f64).into(),
                    ];
                    lines.push(line.into_iter().chain(several.then(|| Value::from(&*key.column))).collect());
                }
            }
        }
        let unit = self.keys.with(role).next().map_or("group", |key| key.bins.unit());
        Sheet::new(
            "Topics",
            [unit, "topic", "topic_name", "count", "share"].into_iter().chain(several.then_some("column")),
            lines,
        )
    }
}
