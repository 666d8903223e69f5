//! Topics whose share differs between groups or over time.

use std::collections::HashMap;
use std::ops::Range;

use crate::exact::{discoveries, fisher, fisher_above};
use crate::study::{Column, Study, Tone, mix};

/// The false discovery rate. With no real difference, it is the chance of reporting any.
const RATE: f64 = 0.05;
/// How a column spends its part of that on a share that is higher or lower, and on complaints that are. A group that speaks
/// more of a topic is what people look for. Tests over time are few and large, so they use their part in full, and get half.
const OF_GROUPS: [[f64; 2]; 2] = [[0.85, 0.05], [0.08, 0.02]];
const OF_TIME: [[f64; 2]; 2] = [[0.17, 0.17], [0.08, 0.08]];

/// So many rows of so many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Share {
    /// The rows that count.
    pub count: usize,
    /// All rows.
    pub base: usize,
}

impl Share {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.count as f64 / self.base.max(1) as f64
    }
}

/// A topic's share in some bins against its share in the others.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    /// The column.
    pub column: usize,
    /// A group, or the later periods.
    pub bins: Range<usize>,
    /// The topic.
    pub topic: usize,
    /// Whether this is about complaints among the topic's mentions, and not about mentions among all rows.
    pub of_complaints: bool,
    /// The rows in those bins.
    pub inside: Share,
    /// The rows in the others.
    pub outside: Share,
    /// The two-sided p-value, with each distinct text counted once.
    pub chance: f64,
    /// The one-sided one.
    pub tail: f64,
}

impl Difference {
    /// Whether the share is higher in the bins.
    pub fn is_higher(&self) -> bool {
        self.inside.share() > self.outside.share()
    }
}

/// For each bin: its rows, and for each topic its mentions and its complaints.
struct Counts(Vec<(usize, Vec<[usize; 2]>)>);

impl Counts {
    fn split(&self, bins: &Range<usize>, topic: usize, of_complaints: bool, all: Share) -> [Share; 2] {
        let inside = self.share(bins.clone(), topic, of_complaints);
        [inside, Share { count: all.count - inside.count, base: all.base - inside.base }]
    }

    fn share(&self, bins: Range<usize>, topic: usize, of_complaints: bool) -> Share {
        self.0[bins].iter().fold(Share::default(), |sum, (rows, topics)| {
            let [mentions, complaints] = topics[topic];
            let (count, base) = if of_complaints { (complaints, mentions) } else { (mentions, *rows) };
            Share { count: sum.count + count, base: sum.base + base }
        })
    }
}

impl Study<'_> {
    fn count(&self, column: &Column, rows: impl Iterator<Item = (usize, usize)>) -> Counts {
        let mut bins = vec![(0, vec![[0; 2]; self.topics]); column.bins.len()];
        for (row, bin) in rows {
            bins[bin].0 += 1;
            for mark in self.rows[row].marks {
                let [mentions, complaints] = &mut bins[bin].1[mark.topic];
                (*mentions, *complaints) =
                    (*mentions + 1, *complaints + usize::from(mark.tone == Some(Tone::Negative)));
            }
        }
        Counts(bins)
    }

    /// One row for each distinct text, drawn by lot among its copies, whatever their order.
    fn once(&self, rows: impl Iterator<Item = (usize, usize)>) -> impl Iterator<Item = (usize, usize)> {
        let (mut copies, mut drawn) =
            (HashMap::<(u64, usize), u64>::new(), HashMap::<u64, (u64, usize, usize)>::new());
        for (row, bin) in rows {
            let text = self.rows[row].text;
            let lot = (
                mix(
                    mix(text, bin as u64),
                    *copies.entry((text, bin)).and_modify(|seen| *seen += 1).or_default(),
                ),
                row,
                bin,
            );
            drawn.entry(text).and_modify(|best| *best = lot.min(*best)).or_insert(lot);
        }
        drawn.into_values().map(|(_, row, bin)| (row, bin))
    }

    /// Every comparison that is made, whatever came of it.
    pub fn comparisons(&self) -> Vec<Difference> {
        let has_tone = self.rows.iter().flat_map(|row| row.marks).any(|mark| mark.tone.is_some());
        let mut all = Vec::new();
        for (at, column) in self.columns.iter().enumerate() {
            let binned = || column.of_row.iter().enumerate().filter_map(|(row, bin)| Some((row, (*bin)?)));
            let (rows, texts) = (self.count(column, binned()), self.count(column, self.once(binned())));
            let sides = sides(&Vec::from_iter(rows.0.iter().map(|(rows, _)| *rows)), column.is_time);
            for (topic, of_complaints) in (0..self.topics)
                .flat_map(|topic| [(topic, false), (topic, true)])
                .filter(|&(_, of)| has_tone || !of)
            {
                let [of_rows, of_texts] =
                    [&rows, &texts].map(|counts| counts.share(0..column.bins.len(), topic, of_complaints));
                for bins in &sides {
                    let ([inside, outside], [a, b]) = (
                        rows.split(bins, topic, of_complaints, of_rows),
                        texts.split(bins, topic, of_complaints, of_texts),
                    );
                    let agrees = (a.share() > b.share()) == (inside.share() > outside.share());
                    let [high, low] = if inside.share() > outside.share() { [a, b] } else { [b, a] }
                        .map(|share| (share.count, share.base));
                    let (chance, tail) =
                        if agrees { (fisher(high, low), fisher_above(high, low)) } else { (1.0, 1.0) };
                    all.push(Difference {
                        column: at,
                        bins: bins.clone(),
                        topic,
                        of_complaints,
                        inside,
                        outside,
                        chance,
                        tail,
                    });
                }
            }
        }
        all
    }

    /// The comparisons that chance does not explain, the surest first. Their p-values are weighted, as by Genovese, Roeder
    /// and Wasserman (2006), so that each column has an equal part of the false discovery rate.
    pub fn differences(&self) -> Vec<Difference> {
        let (all, mut tests) = (self.comparisons(), vec![0.0; self.columns.len()]);
        all.iter().filter(|test| !test.of_complaints).for_each(|test| tests[test.column] += 1.0);
        let (columns, has_tone) = (
            tests.iter().filter(|&&tests| tests > 0.0).count() as f64,
            all.iter().any(|test| test.of_complaints),
        );
        let weighted = |test: &Difference| {
            let (parts, side) = (
                if self.columns[test.column].is_time { OF_TIME } else { OF_GROUPS },
                usize::from(!test.is_higher()),
            );
            let part =
                parts[usize::from(test.of_complaints)][side] + if has_tone { 0.0 } else { parts[1][side] };
            test.tail * columns * tests[test.column] / (part * all.len() as f64)
        };
        // Weights can lift a large p-value over the line once much has been found.
        let found =
            discoveries(&Vec::from_iter(all.iter().map(|test| weighted(test).max(test.chance))), RATE);
        let mut found: Vec<Difference> =
            all.into_iter().zip(found).filter_map(|(test, found)| found.then_some(test)).collect();
        found.sort_by(|a, b| a.chance.total_cmp(&b.chance));
        found
    }
}

/// The bins to set against the others: each group; or the later half of the rows, their last fifth and the last period.
fn sides(sizes: &[usize], is_time: bool) -> Vec<Range<usize>> {
    let all: usize = sizes.iter().sum();
    let mut sides: Vec<Range<usize>> = if is_time {
        let from = |share: f64| {
            (1..sizes.len())
                .min_by_key(|&bin| sizes[bin..].iter().sum::<usize>().abs_diff((share * all as f64) as usize))
        };
        [from(0.5), from(0.2), sizes.iter().rposition(|&size| size > 0)]
            .into_iter()
            .flatten()
            .map(|bin| bin..sizes.len())
            .collect()
    } else {
        (0..sizes.len()).map(|bin| bin..bin + 1).collect()
    };
    sides.dedup();
    sides.retain(|bins| (1..all).contains(&sizes[bins.clone()].iter().sum()));
    sides
}
