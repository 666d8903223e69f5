//! The ratings of a wave, checked against the rows that the run has too.

use std::collections::BTreeMap;

use whyclust::columns::{Ratings, StatedScale};
use whyclust::{Cells, Note, NoteKind};

use crate::cells::Pair;
use crate::error::{Error, Result};

/// It takes so many rows to show that an export counts the other way round.
const LEAST_TURNED: usize = 4;

/// A wave's ratings on the run's scale, and a note if its words had to be placed on that.
pub(crate) fn read_ratings(
    cells: &Cells,
    earlier: &Ratings,
    pairs: &[Pair],
    stated: Option<StatedScale>,
) -> Result<(Ratings, Option<Note>)> {
    let ratings = cells.ratings_after(earlier, stated)?;
    let low = earlier.scale.low;
    let high = earlier.scale.high;
    let both = pairs.iter().filter_map(|pair| earlier.values[pair.old].zip(ratings.values[pair.new]));
    let off_the_middle: Vec<(f64, f64)> = both.filter(|&(old, _)| 2.0 * old != low + high).collect();
    let turned = off_the_middle.iter().filter(|&&(old, new)| old + new == low + high).count();
    if stated.is_none() && turned >= LEAST_TURNED && 2 * turned > off_the_middle.len() {
        return Err(Error::TurnedRatings { rows: turned, low, high });
    }
    let note = (ratings.scale.words != earlier.scale.words).then(|| note_on_words(cells, &ratings)).flatten();
    Ok((ratings, note))
}

/// Lists what each wording counts as, unless the cells have numbers.
fn note_on_words(cells: &Cells, ratings: &Ratings) -> Option<Note> {
    let mut wordings = BTreeMap::new();
    for (cell, rating) in cells.values.iter().zip(&ratings.values) {
        let Some(rating) = rating else { continue };
        if cell.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        wordings.entry(cell.to_lowercase()).or_insert(*rating);
    }
    let mut wordings: Vec<(String, f64)> = wordings.into_iter().collect();
    wordings.sort_by(|a, b| a.1.total_cmp(&b.1));
    let listed: Vec<String> =
        wordings.iter().map(|(words, rating)| format!("{words:?} as {rating}")).collect();
    Some(Note::new(NoteKind::Choice, format!("The new ratings count {}.", listed.join(", "))))
}
