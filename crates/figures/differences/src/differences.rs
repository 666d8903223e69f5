//! Topics whose share differs between groups or over time.

use std::ops::Range;

use rayon::prelude::*;
use whyclust_significance::discoveries;
use whyclust_tally::{Column, Counts, Filter, Tone, TopicPosition};

use crate::axis::Axis;
use crate::inquiry::{Inquiry, Verdict};
use crate::panel::Panel;
use crate::question::Question;
use crate::share::Share;

/// The false discovery rate. With no real difference, it is the chance of reporting any. What is left of 5% is for
/// overall findings and spikes.
const RATE: f64 = 0.045;

/// The parts of a column's false discovery rate that go to a share being higher, and to its being lower.
#[derive(Clone, Copy)]
struct Allowance {
    higher: f64,
    lower: f64,
}

impl Allowance {
    /// A group that speaks more of a topic is what people look for. Tests over time are few and large, so they use their
    /// part in full, and get less in all.
    fn of(column: &Column, measure: Measure) -> Self {
        match (column.is_time(), measure) {
            (false, Measure::Mentions) => Self { higher: 0.92, lower: 0.02 },
            (false, Measure::Complaints) => Self { higher: 0.05, lower: 0.01 },
            (true, Measure::Mentions) => Self { higher: 0.35, lower: 0.17 },
            (true, Measure::Complaints) => Self { higher: 0.08, lower: 0.08 },
        }
    }
}

/// Which share of a topic is compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// The respondents who mention it, among all who have a text.
    Mentions,
    /// Those who complain about it, among those who mention it.
    Complaints,
}

impl Measure {
    /// The question that it is of a topic.
    pub fn question(self, topic: TopicPosition) -> Question<'static> {
        match self {
            Self::Mentions => Question::mentions(vec![topic]),
            Self::Complaints => Question::complaints(topic),
        }
    }

    fn share(self, bins: &[Counts], topic: TopicPosition) -> Share {
        let mut share = Share::default();
        for counts in bins {
            let mentioned = &counts[topic].mentioned;
            share += match self {
                Self::Mentions => Share::new(mentioned, &counts.all),
                Self::Complaints => Share::new(counts[topic].with_tone(Tone::Negative), mentioned),
            };
        }
        share
    }
}

/// A topic's share in some bins against its share in the others.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    /// The column's place among the tally's.
    pub column: usize,
    /// A group, or the later periods.
    pub bins: Range<usize>,
    /// The topic.
    pub topic: TopicPosition,
    /// Which of its shares.
    pub measure: Measure,
    /// The respondents in those bins.
    pub inside: Share,
    /// The respondents in the others of [`Column::base`].
    pub outside: Share,
    /// Its tests.
    pub verdict: Verdict,
}

impl Difference {
    /// Whether the share is higher in the bins.
    pub fn is_higher(&self) -> bool {
        self.inside.share() > self.outside.share()
    }
}

/// What the comparisons of all topics come to.
#[derive(Debug, Clone, Default)]
pub struct Differences {
    /// Those that nothing explains, the surest first.
    pub significant: Vec<Difference>,
    /// Those that are plain to see, but have a cause that is no news of their topic. The plainest come first.
    pub explained: Vec<Difference>,
}

impl Differences {
    fn among(tests: &[Difference], columns: &[Column]) -> Self {
        let is_explained = |test: &&Difference| {
            test.verdict.cause.is_some() && test.verdict.plain.chance < RATE / tests.len() as f64
        };
        let mut explained: Vec<Difference> = tests.iter().filter(is_explained).cloned().collect();
        explained.sort_by(|a, b| a.verdict.plain.chance.total_cmp(&b.verdict.plain.chance));
        Self { significant: significant(tests, columns), explained }
    }
}

/// Compares every topic between groups, and over the dates or else the waves.
pub fn differences(panel: &Panel) -> Differences {
    let columns = &panel.tally.rows().columns;
    let mut tests = Vec::new();
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| Axis::is_searched(panel, column)) {
        tests.extend(comparisons(panel, index, column));
    }
    Differences::among(&tests, columns)
}

/// Every comparison along one column, each with whether nothing explains it.
pub fn differences_along(panel: &Panel, column: &Column) -> Vec<(Difference, bool)> {
    let tests = comparisons(panel, 0, column);
    let significant = significant(&tests, std::slice::from_ref(column));
    let are_significant: Vec<bool> = tests.iter().map(|test| significant.contains(test)).collect();
    tests.into_iter().zip(are_significant).collect()
}

/// Every comparison that is made on a column, whatever comes of it.
fn comparisons(panel: &Panel, index: usize, column: &Column) -> Vec<Difference> {
    let Some(axis) = Axis::new(panel, column) else { return Vec::new() };
    let tally = panel.tally;
    let counts =
        tally.count_by(column, &Filter { among: vec![(column, column.base())], ..Filter::default() });
    let sides = axis.sides();
    let measures: &[Measure] =
        if tally.has_tone() { &[Measure::Mentions, Measure::Complaints] } else { &[Measure::Mentions] };
    let tests_of = |topic: TopicPosition| {
        let mut tests = Vec::new();
        for &measure in measures {
            let inquiry = Inquiry::new(&axis, measure.question(topic));
            let everyone = measure.share(&counts, topic);
            for bins in sides.iter().cloned() {
                let inside = measure.share(&counts[bins.clone()], topic);
                let outside = everyone.without(inside);
                let mut verdict = inquiry.verdict(&bins.clone().into());
                // The copies of a text can turn the counted shares round.
                if (verdict.plain.z > 0.0) != (inside.share() > outside.share()) {
                    verdict.chance = 1.0;
                }
                tests.push(Difference { column: index, bins, topic, measure, inside, outside, verdict });
            }
        }
        tests
    };
    (0..tally.topic_ids().len()).into_par_iter().map(TopicPosition).flat_map_iter(tests_of).collect()
}

/// The tests that chance does not explain, the surest first. Each column has an equal part of the false discovery rate, so
/// that much news on one lowers no bar for another. Within it, p-values are weighted as by Genovese, Roeder and Wasserman (2006).
fn significant(tests: &[Difference], columns: &[Column]) -> Vec<Difference> {
    let by_column: Vec<&[Difference]> = tests.chunk_by(|a, b| a.column == b.column).collect();
    let has_tone = tests.iter().any(|test| test.measure == Measure::Complaints);
    let weighted_chance = |test: &Difference| {
        let allowed_for = |measure| {
            let allowance = Allowance::of(&columns[test.column], measure);
            if test.is_higher() { allowance.higher } else { allowance.lower }
        };
        let weight = if has_tone {
            2.0 * allowed_for(test.measure)
        } else {
            allowed_for(Measure::Mentions) + allowed_for(Measure::Complaints)
        };
        test.verdict.chance / 2.0 / weight
    };
    let mut significant = Vec::new();
    for of_column in &by_column {
        let chances: Vec<f64> = of_column.iter().map(weighted_chance).collect();
        for (test, is_discovery) in of_column.iter().zip(discoveries(&chances, RATE / by_column.len() as f64))
        {
            // Weights can lift a large p-value over the line once much has been found.
            if is_discovery && test.verdict.chance < RATE {
                significant.push(test.clone());
            }
        }
    }
    significant.sort_by(|a, b| a.verdict.chance.total_cmp(&b.verdict.chance));
    significant
}
