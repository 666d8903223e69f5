//! A panel sorted by one column.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use whyclust_significance::Test;
use whyclust_tally::{Column, Role};

use crate::panel::{Panel, Person};
use crate::question::{Nuisance, Question, Summed};
use crate::table::{Layout, Sides, Table};

/// A nuisance is cut into as many bands as leave so many people in a stratum, within these bounds.
const PEOPLE_PER_STRATUM: usize = 12;
const FEWEST_BANDS: usize = 3;
const MOST_BANDS: usize = 30;
/// Groups with fewer people than this are held fixed as one. Alone, each would leave next to nothing to compare.
const LEAST_GROUP: usize = 5;

/// What a stratum holds fixed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strata {
    /// The place of a column.
    pub control: Option<usize>,
    pub nuisance: Option<Nuisance>,
}

/// A column whose bins can be compared.
pub struct Axis<'a> {
    /// The respondents.
    pub panel: &'a Panel<'a>,
    /// The column.
    pub column: &'a Column,
    /// The columns that it is tested within.
    pub(crate) controls: Vec<usize>,
    layouts: Mutex<BTreeMap<Strata, Arc<Layout>>>,
    shared_tables: Mutex<BTreeMap<(Summed, Strata), Arc<Table>>>,
}

/// Each person's band of a nuisance, from 1. Equal values share a band, and those who lack the nuisance are in band 0.
fn bands(panel: &Panel, nuisance: Nuisance, count: usize) -> Vec<usize> {
    let mut values: Vec<f64> = panel.tested().filter_map(|person| nuisance.of(person)).collect();
    values.sort_by(f64::total_cmp);
    let band_of = |value: f64| {
        let ends =
            values.partition_point(|&other| other < value) + values.partition_point(|&other| other <= value);
        1 + (ends * count / (2 * values.len().max(1))).min(count - 1)
    };
    panel.people.iter().map(|person| nuisance.of(person).map_or(0, band_of)).collect()
}

/// Each person's stratum, from 0, when a column is held fixed.
fn strata_of(panel: &Panel, control: &Column) -> Vec<usize> {
    let mut sizes = vec![0; control.bins.len()];
    for person in panel.tested() {
        sizes[control.bin(person.row)] += 1;
    }
    let mut kept: Vec<usize> = (0..sizes.len()).collect();
    kept.retain(|&bin| control.is_time() || sizes[bin] >= LEAST_GROUP);
    let stratum_of = |person: &Person| kept.binary_search(&control.bin(person.row)).unwrap_or(kept.len());
    panel.people.iter().map(stratum_of).collect()
}

impl<'a> Axis<'a> {
    /// `None` if the column's bins share respondents, since a test needs other people on each side.
    pub fn new(panel: &'a Panel<'a>, column: &'a Column) -> Option<Self> {
        (!panel.tally.has_overlapping_bins(column)).then(|| Self {
            panel,
            column,
            controls: panel.controls_of(column),
            layouts: Mutex::default(),
            shared_tables: Mutex::default(),
        })
    }

    /// Whether findings are looked for along a column: the groups, and the dates or else the waves.
    pub fn is_searched(panel: &Panel, column: &Column) -> bool {
        match column.role {
            Role::Date | Role::Group => true,
            Role::Wave => panel.tally.rows().columns_of(Role::Date).next().is_none(),
            Role::Rating | Role::Outcome | Role::Label => false,
        }
    }

    pub(crate) fn layout(&self, strata: Strata) -> Arc<Layout> {
        let new_layout = || {
            let columns = &self.panel.tally.rows().columns;
            let bins = strata.control.map(|index| strata_of(self.panel, &columns[index]));
            let last_bin = bins.iter().flatten().max().unwrap_or(&0);
            let people_per_bin = self.panel.people.len() / (last_bin + 1);
            let count = (people_per_bin / PEOPLE_PER_STRATUM).clamp(FEWEST_BANDS, MOST_BANDS);
            let bands = strata.nuisance.map(|nuisance| bands(self.panel, nuisance, count));
            let stratum_of = |place: usize| {
                let bin = bins.as_ref().map_or(0, |bins| bins[place]);
                bands.as_ref().map_or(bin, |bands| bin * (count + 1) + bands[place])
            };
            Arc::new(Layout::new(self.panel, self.column, stratum_of))
        };
        let mut layouts = self.layouts.lock().expect("no layout has panicked");
        layouts.entry(strata).or_insert_with(new_layout).clone()
    }

    /// The table of a value that is the same for all questions. It is summed once.
    pub(crate) fn shared_table(
        &self,
        summed: Summed,
        strata: Strata,
        value: impl Fn(&Person) -> Option<f64>,
    ) -> Arc<Table> {
        let everyone = 0..self.panel.people.len();
        let new_table = || Arc::new(Table::new(self.panel, everyone, self.layout(strata), value));
        let mut tables = self.shared_tables.lock().expect("no table has panicked");
        tables.entry((summed, strata)).or_insert_with(new_table).clone()
    }

    /// The test among those of whom something holds and among the others, which shows whether it is only an echo of that.
    pub fn test_given(&self, question: &Question, sides: &Sides, holds: impl Fn(&Person) -> bool) -> Test {
        let layout =
            Layout::new(self.panel, self.column, |place| usize::from(holds(&self.panel.people[place])));
        Table::new(self.panel, 0..self.panel.people.len(), layout.into(), &question.value).test(sides)
    }

    /// The bins to set against the others: each group; or the later half of the texts, their last fifth and the last period.
    pub fn sides(&self) -> Vec<Range<usize>> {
        let column = self.column;
        let mut sizes = vec![0; column.bins.len()];
        for person in self.panel.people.iter().filter(|person| person.has_text()) {
            sizes[column.bin(person.row)] += 1;
        }
        let size_of = |bins: Range<usize>| sizes[bins].iter().sum::<usize>();
        let base = size_of(column.base());
        let end = column.regular;
        let mut sides: Vec<Range<usize>> = if column.is_time() {
            let start_of_last = |share: f64| {
                let wanted = (share * base as f64) as usize;
                (1..end)
                    .filter(|&start| sizes[start] > 0)
                    .min_by_key(|&start| size_of(start..end).abs_diff(wanted))
            };
            let last_period = (0..end).rfind(|&bin| sizes[bin] > 0);
            let starts = [start_of_last(0.5), start_of_last(0.2), last_period];
            starts
                .into_iter()
                .flatten()
                .map(|start| start..last_period.map_or(end, |last| last + 1))
                .collect()
        } else {
            (0..end).map(|bin| bin..bin + 1).collect()
        };
        sides.dedup();
        sides.retain(|bins| (1..base).contains(&size_of(bins.clone())));
        sides
    }
}
