//! An outcome that tells no more than its pooled table does.

use std::collections::BTreeMap;

use whyclust_tally::{Column, Row, RowFacts};

use crate::people::People;

/// The outcome of each bin that has one. `None` if yes and no have been pooled.
pub(crate) fn outcomes_of_bins(facts: &[RowFacts], column: &Column) -> Option<BTreeMap<usize, bool>> {
    let mut of_bin = BTreeMap::new();
    for (row, &bin) in facts.iter().zip(&column.of_row) {
        let Some(outcome) = row.outcome.filter(|_| row.text.is_some()) else { continue };
        if *of_bin.entry(bin).or_insert(outcome) != outcome {
            return None;
        }
    }
    Some(of_bin)
}

/// Gives each respondent with a text the outcome of their bin, or none if there is no column. Those who wrote nothing lose
/// theirs if few of them have it, or few lack it; says whether they did.
pub(crate) fn follow_table(facts: &mut [RowFacts], column: Option<&Column>, people: &People) -> bool {
    let Some((column, of_bin)) = column.and_then(|column| Some((column, outcomes_of_bins(facts, column)?)))
    else {
        for row in facts {
            row.outcome = None;
        }
        return false;
    };
    let mut of_commenter = BTreeMap::new();
    for (row, bin) in facts.iter().zip(&column.of_row).filter(|(row, _)| row.text.is_some()) {
        of_commenter.insert(row.respondent, of_bin.get(bin).copied());
    }
    let silent_are_few = [true, false].into_iter().any(|outcome| {
        let is_silent_with = |row: &Row| {
            facts[row.0].outcome == Some(outcome) && !of_commenter.contains_key(&facts[row.0].respondent)
        };
        people.are_few(Row::first(facts.len()).filter(is_silent_with))
    });
    for row in facts {
        let of_silent = row.outcome.filter(|_| !silent_are_few);
        row.outcome = of_commenter.get(&row.respondent).copied().unwrap_or(of_silent);
    }
    silent_are_few
}
