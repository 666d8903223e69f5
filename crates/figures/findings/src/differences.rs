//! Topics whose share differs between groups or over time.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use whyclust_glossary::mix;
use whyclust_significance::{Comparison, discoveries};
use whyclust_tally::{Column, Counts, Filter, Respondent, Role, Row, Tally, Tone, TopicPosition};

use crate::share::Share;

/// The false discovery rate. With no real difference, it is the chance of reporting any.
const RATE: f64 = 0.05;

/// The parts of a column's false discovery rate that go to a share being higher, and to its being lower.
#[derive(Clone, Copy)]
struct Allowance {
    higher: f64,
    lower: f64,
}

impl Allowance {
    /// A group that speaks more of a topic is what people look for. Tests over time are few and large, so they use their
    /// part in full, and get half as much in all.
    fn of(column: &Column, measure: Measure) -> Self {
        match (column.is_time(), measure) {
            (false, Measure::Mentions) => Self { higher: 0.85, lower: 0.05 },
            (false, Measure::Complaints) => Self { higher: 0.08, lower: 0.02 },
            (true, Measure::Mentions) => Self { higher: 0.17, lower: 0.17 },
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
    /// The two-sided p-value, with respondents who wrote the same texts counted once.
    pub chance: f64,
}

impl Difference {
    /// Whether the share is higher in the bins.
    pub fn is_higher(&self) -> bool {
        self.inside.share() > self.outside.share()
    }
}

/// The differences that chance does not explain, the surest first: between groups, and over the dates or else the waves.
pub fn differences(tally: &Tally) -> Vec<Difference> {
    let columns = &tally.rows().columns;
    let has_dates = columns.iter().any(|column| column.role == Role::Date);
    let mut tests = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let is_compared = match column.role {
            Role::Date | Role::Group => true,
            Role::Wave => !has_dates,
            Role::Rating | Role::Outcome | Role::Label => false,
        };
        if is_compared {
            tests.extend(comparisons(tally, index, column));
        }
    }
    significant(&tests, columns)
}

/// Every comparison that is made on a column, whatever comes of it. The test needs other people on each side, so
/// none is made where bins share respondents.
pub(crate) fn comparisons(tally: &Tally, index: usize, column: &Column) -> Vec<Difference> {
    if tally.has_overlapping_bins(column) {
        return Vec::new();
    }
    let in_base = Filter { among: vec![(column, column.base())], ..Filter::default() };
    let is_drawn = draw_among_copies(tally, column, &in_base);
    let of_all = tally.count_by(column, &in_base);
    let of_drawn = tally.count_by(column, &Filter::passing(&|row| is_drawn[row.0]));
    let sides = sides(column, &of_all);
    let measures: &[Measure] =
        if tally.has_tone() { &[Measure::Mentions, Measure::Complaints] } else { &[Measure::Mentions] };
    let mut tests = Vec::new();
    for topic in TopicPosition::first(tally.topic_ids().len()) {
        for &measure in measures {
            let everyone = measure.share(&of_all, topic);
            let all_drawn = measure.share(&of_drawn, topic);
            for bins in &sides {
                let inside = measure.share(&of_all[bins.clone()], topic);
                let outside = everyone.without(inside);
                let drawn_inside = measure.share(&of_drawn[bins.clone()], topic);
                let is_higher = inside.share() > outside.share();
                let chance = p_value(drawn_inside, all_drawn.without(drawn_inside), is_higher);
                let bins = bins.clone();
                tests.push(Difference { column: index, bins, topic, measure, inside, outside, chance });
            }
        }
    }
    tests
}

/// The p-value of the drawn respondents' shares. It is 1 if those differ the other way than all do.
fn p_value(inside: Share, outside: Share, is_higher: bool) -> f64 {
    let test = Comparison::of(inside.moments, outside.moments).test();
    if (test.z > 0.0) == is_higher { test.chance } else { 1.0 }
}

/// For each row, whether its respondent stands for all who wrote the same texts. That one is drawn by lot, whatever their order.
fn draw_among_copies(tally: &Tally, column: &Column, filter: &Filter) -> Vec<bool> {
    let mut copies_in_bin = HashMap::<(u64, usize), u64>::new();
    let mut lowest_lots = HashMap::<u64, (u64, Cow<[Row]>)>::new();
    for Respondent { hash, rows, .. } in tally.respondents(filter) {
        let bin = column.bin(rows[0]);
        let earlier_copies = copies_in_bin.entry((hash, bin)).and_modify(|seen| *seen += 1).or_default();
        let lot = (mix(mix(hash, bin as u64), *earlier_copies), rows);
        if lowest_lots.get(&hash).is_none_or(|lowest| lot < *lowest) {
            lowest_lots.insert(hash, lot);
        }
    }
    let mut is_drawn = vec![false; tally.rows().all().len()];
    for row in lowest_lots.values().flat_map(|(_, rows)| rows.iter()) {
        is_drawn[row.0] = true;
    }
    is_drawn
}

/// The tests that chance does not explain, the surest first. Their p-values are weighted, as by Genovese, Roeder and
/// Wasserman (2006), so that each column has an equal part of the false discovery rate.
pub(crate) fn significant(tests: &[Difference], columns: &[Column]) -> Vec<Difference> {
    let mut tests_of_column = vec![0.0; columns.len()];
    for test in tests.iter().filter(|test| test.measure == Measure::Mentions) {
        tests_of_column[test.column] += 1.0;
    }
    let tested_columns = tests_of_column.iter().filter(|&&count| count > 0.0).count() as f64;
    let has_tone = tests.iter().any(|test| test.measure == Measure::Complaints);
    let weighted_chance = |test: &Difference| {
        let allowed_for = |measure| {
            let allowance = Allowance::of(&columns[test.column], measure);
            if test.is_higher() { allowance.higher } else { allowance.lower }
        };
        let unused = if has_tone { 0.0 } else { allowed_for(Measure::Complaints) };
        let part = allowed_for(test.measure) + unused;
        let weighted =
            test.chance / 2.0 * tested_columns * tests_of_column[test.column] / (part * tests.len() as f64);
        // Weights can lift a large p-value over the line once much has been found.
        weighted.max(test.chance)
    };
    let chances: Vec<f64> = tests.iter().map(weighted_chance).collect();
    let mut significant = Vec::new();
    for (test, is_discovery) in tests.iter().zip(discoveries(&chances, RATE)) {
        if is_discovery {
            significant.push(test.clone());
        }
    }
    significant.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    significant
}

/// The bins to set against the others: each group; or the later half of the respondents, their last fifth and the last period.
fn sides(column: &Column, counts: &[Counts]) -> Vec<Range<usize>> {
    let respondents_in =
        |bins: Range<usize>| counts[bins].iter().map(|counts| counts.all.respondents).sum::<usize>();
    let base = respondents_in(column.base());
    let end = column.regular;
    let mut sides: Vec<Range<usize>> = if column.is_time() {
        let start_of_last = |share: f64| {
            let wanted = (share * base as f64) as usize;
            (1..end).min_by_key(|&start| respondents_in(start..end).abs_diff(wanted))
        };
        let last_period = (0..end).rfind(|&bin| counts[bin].all.respondents > 0);
        let starts = [start_of_last(0.5), start_of_last(0.2), last_period];
        starts.into_iter().flatten().map(|start| start..end).collect()
    } else {
        (0..end).map(|bin| bin..bin + 1).collect()
    };
    sides.dedup();
    sides.retain(|bins| (1..base).contains(&respondents_in(bins.clone())));
    sides
}
