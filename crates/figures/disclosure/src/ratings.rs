//! Ratings that tell no more than their pooled table does.
//!
//! A topic's exact mean, less what the table accounts for, would give the topics of the one person who rated 1 in a pool
//! of 1 and 2. So all in a bin get one rating, and every mean follows from the table.

use std::collections::BTreeMap;

use whyclust_tally::{Column, Row, RowFacts, Scale};

use crate::people::{LEAST, People};

/// The rating that stands for those of a bin. Their sum is rounded to a multiple of [`LEAST`] points from their median,
/// so the mean stays close, and does not tell how many gave each.
fn typical(mut ratings: Vec<f64>) -> f64 {
    ratings.sort_by(f64::total_cmp);
    let median = ratings[ratings.len() / 2];
    let excess: f64 = ratings.iter().map(|rating| rating - median).sum();
    let step = LEAST as f64;
    let rounded = median + (excess / step).round() * step / ratings.len() as f64;
    rounded.clamp(ratings[0], ratings[ratings.len() - 1])
}

/// Gives each row with a text the rating of its bin, and says whether that changed any. The net promoter score is given
/// up if it would no longer be true.
pub(crate) fn level(facts: &mut [RowFacts], column: &Column, scale: &mut Scale) -> bool {
    let mut by_bin = BTreeMap::<usize, BTreeMap<usize, f64>>::new();
    for (row, &bin) in facts.iter().zip(&column.of_row) {
        if let Some(rating) = row.rating.filter(|_| row.text.is_some()) {
            by_bin.entry(bin).or_default().insert(row.respondent, rating);
        }
    }
    let of_bin: BTreeMap<usize, f64> =
        by_bin.into_iter().map(|(bin, ratings)| (bin, typical(ratings.into_values().collect()))).collect();
    let mut of_respondent = BTreeMap::new();
    for (row, bin) in facts.iter().zip(&column.of_row).filter(|(row, _)| row.text.is_some()) {
        of_respondent.insert(row.respondent, of_bin.get(bin).copied());
    }
    let mut is_changed = false;
    // A respondent's empty answer boxes have their rating too.
    for row in facts {
        let Some(&levelled) = of_respondent.get(&row.respondent) else { continue };
        is_changed |= levelled != row.rating;
        scale.is_recommendation &= levelled.map(Scale::vote) == row.rating.map(Scale::vote);
        row.rating = levelled;
    }
    is_changed
}

/// Takes away the ratings of those who wrote nothing if they are few, and says whether it did. The mean of all, less that
/// of the commenters, would be theirs.
pub(crate) fn drop_few_silent(facts: &mut [RowFacts], people: &People) -> bool {
    let mut has_text = BTreeMap::<usize, bool>::new();
    for row in facts.iter() {
        *has_text.entry(row.respondent).or_default() |= row.text.is_some();
    }
    let is_silent = |row: &Row| facts[row.0].rating.is_some() && !has_text[&facts[row.0].respondent];
    let silent: Vec<Row> = Row::first(facts.len()).filter(is_silent).collect();
    let are_few = people.are_few(silent.iter().copied());
    if are_few {
        for row in silent {
            facts[row.0].rating = None;
        }
    }
    are_few
}
