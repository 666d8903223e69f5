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
    /// By each person's place in the panel. Those who are not compared have none.
    cell_of: Vec<Option<u32>>,
    /// The bin and the stratum of each cell, rising.
    cells: Vec<(usize, usize)>,
    strata: usize,
}

impl Layout {
    /// `stratum_of` takes a person's place in the panel.
    pub fn new(panel: &Panel, column: &Column, stratum_of: impl Fn(usize) -> usize) -> Self {
        let mut keys = Vec::with_capacity(panel.people.len());
        for (place, person) in panel.people.iter().enumerate() {
            let bin = column.bin(person.row);
            let is_compared = person.is_tested && column.base().contains(&bin);
            keys.push(is_compared.then(|| (bin, stratum_of(place))));
        }
        let mut cells: Vec<(usize, usize)> = keys.iter().flatten().copied().collect();
        cells.sort_unstable();
        cells.dedup();
        let cell_of = |key| cells.partition_point(|&cell| cell < key) as u32;
        let cell_of = keys.into_iter().map(|key| key.map(cell_of)).collect();
        let strata = cells.iter().map(|&(_, stratum)| stratum + 1).max().unwrap_or(0);
        Self { cell_of, cells, strata }
    }

    /// A value of the people at some places, summed in each cell.
    fn sum(
        &self,
        panel: &Panel,
        places: impl Iterator<Item = usize>,
        value: impl Fn(&Person) -> Option<f64>,
    ) -> Vec<Moments> {
        let mut cells = vec![Moments::default(); self.cells.len()];
        for place in places {
            let person = &panel.people[place];
            if let Some(cell) = self.cell_of[place]
                && let Some(value) = value(person)
            {
                cells[cell as usize].push(value, person.facts.weight);
            }
        }
        cells
    }
}

/// One value, summed in each cell of a layout.
pub(crate) struct Table {
    layout: Arc<Layout>,
    cells: Vec<Moments>,
    strata: Vec<Moments>,
}

impl Table {
    /// Sums a value of the people at some places.
    pub fn new(
        panel: &Panel,
        places: impl Iterator<Item = usize>,
        layout: Arc<Layout>,
        value: impl Fn(&Person) -> Option<f64>,
    ) -> Self {
        let cells = layout.sum(panel, places, value);
        Self::of_cells(layout, cells)
    }

    /// The table in which the people at some places have the `new` value for the `old` one that they have here.
    pub fn amended(
        &self,
        panel: &Panel,
        places: &[usize],
        old: impl Fn(&Person) -> Option<f64>,
        new: impl Fn(&Person) -> Option<f64>,
    ) -> Self {
        let removed = self.layout.sum(panel, places.iter().copied(), old);
        let mut cells = self.layout.sum(panel, places.iter().copied(), new);
        for ((cell, before), removed) in cells.iter_mut().zip(&self.cells).zip(&removed) {
            *cell += &before.without(removed);
        }
        Self::of_cells(self.layout.clone(), cells)
    }

    fn of_cells(layout: Arc<Layout>, cells: Vec<Moments>) -> Self {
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
