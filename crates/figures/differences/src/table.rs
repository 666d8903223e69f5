//! Values summed by a column's bins and by strata.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use whyclust_significance::{Comparison, Moments, Test};
use whyclust_tally::Column;

use crate::panel::{Panel, Person};

/// Some bins, and what they are set against.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sides {
    /// A group, or the later periods.
    pub bins: Range<usize>,
    /// One other bin. By default, all others of [`Column::base`].
    pub against: Option<usize>,
}

impl From<Range<usize>> for Sides {
    fn from(bins: Range<usize>) -> Self {
        Self { bins, against: None }
    }
}

/// Which cell each tested person is in.
pub(crate) struct Layout {
    /// Each person's place in the panel, and their cell.
    members: Vec<(usize, usize)>,
    /// The bin and the stratum of each cell, rising.
    cells: Vec<(usize, usize)>,
    strata: usize,
}

impl Layout {
    /// `stratum_of` takes a person's place in the panel.
    pub fn new(panel: &Panel, column: &Column, stratum_of: impl Fn(usize) -> usize) -> Self {
        let mut keyed = Vec::new();
        for (place, person) in panel.people.iter().enumerate() {
            let bin = column.bin(person.row);
            if person.is_tested && column.base().contains(&bin) {
                keyed.push((place, (bin, stratum_of(place))));
            }
        }
        let mut cells: Vec<(usize, usize)> = keyed.iter().map(|&(_, cell)| cell).collect();
        cells.sort_unstable();
        cells.dedup();
        let members =
            keyed.into_iter().map(|(place, key)| (place, cells.partition_point(|&cell| cell < key)));
        let strata = cells.iter().map(|&(_, stratum)| stratum + 1).max().unwrap_or(0);
        Self { members: members.collect(), cells, strata }
    }
}

/// One value, summed in each cell of a layout.
pub(crate) struct Table {
    layout: Arc<Layout>,
    cells: Vec<Moments>,
    strata: Vec<Moments>,
}

impl Table {
    pub fn new(panel: &Panel, layout: Arc<Layout>, value: impl Fn(&Person) -> Option<f64>) -> Self {
        let mut cells = vec![Moments::default(); layout.cells.len()];
        for &(place, cell) in &layout.members {
            let person = &panel.people[place];
            if let Some(value) = value(person) {
                cells[cell].push(value, person.facts.weight);
            }
        }
        let mut strata = vec![Moments::default(); layout.strata];
        for (cell, &(_, stratum)) in cells.iter().zip(&layout.cells) {
            strata[stratum] += cell;
        }
        Self { layout, cells, strata }
    }

    /// The mean over all cells.
    pub fn mean(&self) -> f64 {
        let mut all = Moments::default();
        for stratum in &self.strata {
            all += stratum;
        }
        all.mean()
    }

    fn by_stratum(&self, bins: Range<usize>) -> BTreeMap<usize, Moments> {
        let [first, end] =
            [bins.start, bins.end].map(|bin| self.layout.cells.partition_point(|cell| cell.0 < bin));
        let mut sums = BTreeMap::<usize, Moments>::new();
        for cell in first..end {
            *sums.entry(self.layout.cells[cell].1).or_default() += &self.cells[cell];
        }
        sums
    }

    /// The two sides in each stratum that has anyone inside.
    pub fn sides(&self, sides: &Sides) -> Vec<[Moments; 2]> {
        let other_bin = sides.against.map(|bin| self.by_stratum(bin..bin + 1));
        let with_outside = |(stratum, inside): (usize, Moments)| match &other_bin {
            Some(other) => [inside, other.get(&stratum).copied().unwrap_or_default()],
            None => [inside, self.strata[stratum].without(&inside)],
        };
        self.by_stratum(sides.bins.clone()).into_iter().map(with_outside).collect()
    }

    pub fn test(&self, sides: &Sides) -> Test {
        let mut comparison = Comparison::default();
        for [inside, outside] in self.sides(sides) {
            comparison.add(&inside, &outside);
        }
        comparison.test()
    }
}
