//! Each group of a column against each other, for a crosstab's letters.

use whyclust_significance::{Comparison, Moments};
use whyclust_tally::{Column, Filter, Tally, TopicPosition};

use crate::share::Share;

/// As in any crosstab, each pair is tested at this level by itself.
const LEVEL: f64 = 0.05;

/// For each regular bin of a column, the bins in which clearly fewer mention any of some topics. There are none where
/// bins share respondents.
pub fn lower_bins(tally: &Tally, column: &Column, topics: &[TopicPosition]) -> Vec<Vec<usize>> {
    if tally.has_overlapping_bins(column) {
        return vec![Vec::new(); column.regular];
    }
    let bases = tally.count_by(column, &Filter::default());
    let counts = tally.count_by(column, &Filter { topics: topics.into(), ..Filter::default() });
    let moments_of = |bin: usize| Share::new(&counts[bin].all, &bases[bin].all).moments;
    lower_sets(&(0..column.regular).map(moments_of).collect::<Vec<_>>())
}

/// For each of some sets with no respondent in common, the places of those with a clearly lower share or mean.
pub fn lower_sets(sets: &[Moments]) -> Vec<Vec<usize>> {
    let lower_than = |&set: &Moments| {
        let is_lower = |&other: &usize| {
            let test = Comparison::of(set, sets[other]).test();
            test.z > 0.0 && test.chance < LEVEL
        };
        (0..sets.len()).filter(is_lower).collect()
    };
    sets.iter().map(lower_than).collect()
}
