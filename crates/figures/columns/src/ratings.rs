//! Reading the ratings once, and checking their direction against the tone of the texts.

use std::borrow::Cow;

use whyclust_bins::{Direction, Ratings, StatedScale, ratings_on};
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_glossary::Row;
use whyclust_tally::Tally;

use crate::cells::{Cells, Columns};
use crate::error::{Error, Result};

const REVERSED: &str =
    "The ratings' numbers run from best to worst, so they are turned round: higher is better.";

/// The mean tone of a row's mentions, if it has any.
fn tone_of(tally: &Tally, row: Row) -> Option<f64> {
    let tones: Vec<f64> = tally.mentions_of(row).filter_map(|mention| mention.tone).map(f64::from).collect();
    (!tones.is_empty()).then(|| tones.iter().sum::<f64>() / tones.len() as f64)
}

impl Cells {
    /// Reads the cells of a wave as ratings on the scale of `earlier` ones. `stated` is the wave's own scale.
    pub fn ratings_after(&self, earlier: &Ratings, stated: Option<StatedScale>) -> Result<Ratings> {
        earlier.of_wave(&self.trimmed(), stated).map_err(|cause| Error::Ratings(self.name.clone(), cause))
    }
}

impl Columns {
    /// The ratings as they have been read, or else as their cells read now.
    pub(crate) fn ratings_now(&self) -> Result<Option<Cow<'_, Ratings>>> {
        if let Some(rated) = &self.rated {
            return Ok(Some(Cow::Borrowed(rated)));
        }
        let Some(column) = &self.rating else { return Ok(None) };
        let cells = column.trimmed();
        // Runs of format 2 took waves on any scale, and can only be read as a whole if they did.
        let ratings = self.wave_by_wave(&cells).or_else(|_| ratings_on(&cells, self.scale));
        Ok(Some(Cow::Owned(ratings.map_err(|cause| Error::Ratings(column.name.clone(), cause))?)))
    }

    fn wave_by_wave(&self, cells: &[&str]) -> whyclust_bins::Result<Ratings> {
        let mut ends = self.later_waves.iter().map(|first| first.0).chain([cells.len()]);
        let mut ratings = ratings_on(&cells[..ends.next().unwrap_or_default()], self.scale)?;
        for end in ends {
            let wave = ratings.of_wave(&cells[ratings.values.len()..end], None)?;
            ratings.values.extend(wave.values);
        }
        Ok(ratings)
    }

    /// Reads the ratings for good.
    pub fn read_ratings(&mut self) -> Result<()> {
        if self.rated.is_none() {
            self.rated = self.ratings_now()?.map(Cow::into_owned);
        }
        Ok(())
    }

    /// Adds the ratings of a wave of so many rows.
    pub(crate) fn extend_ratings(&mut self, wave: &Self, rows: usize) -> Result<()> {
        let Some(rated) = &mut self.rated else { return Ok(()) };
        let later = wave.rating.as_ref().map(|cells| cells.ratings_after(rated, wave.scale)).transpose()?;
        rated.append(later.as_ref(), &(0..rows).collect::<Vec<_>>());
        Ok(())
    }

    /// For a fit: turns bare numbers round if they plainly fall with the tone of the texts, and refuses them if they seem to.
    /// Returns a note if the ratings run from best to worst, for that or any other reason.
    pub fn settle_direction(&mut self, tally: &Tally) -> Result<Option<Note>> {
        let Some(rated) = &mut self.rated else { return Ok(None) };
        match rated.direction(|row| tone_of(tally, Row(row))) {
            Direction::Along => {
                return Ok(rated.scale.is_reversed.then(|| Note::new(NoteKind::Choice, REVERSED)));
            }
            Direction::Unclear => return self.unclear_direction().map_or(Ok(None), Err),
            Direction::Against => rated.turn(),
        }
        let low = rated.scale.low;
        let high = rated.scale.high;
        let text = format!(
            "Praise goes with low ratings, so {low} is taken for the best, and the ratings are turned round: higher is better."
        );
        Ok(Some(
            Note::new(NoteKind::Choice, text)
                .remedy(Setting::Scale, format!("If {high} is the best, set {{}} to {low}..{high}.")),
        ))
    }

    /// Refuses the bare numbers that were last read, if they seem to fall with the tone of the texts.
    pub fn check_direction(&self, tally: &Tally) -> Result<()> {
        let Some(rated) = &self.rated else { return Ok(()) };
        if rated.direction(|row| tone_of(tally, Row(row))) == Direction::Along {
            return Ok(());
        }
        self.unclear_direction().map_or(Ok(()), Err)
    }

    fn unclear_direction(&self) -> Option<Error> {
        let scale = &self.rated.as_ref()?.scale;
        Some(Error::Direction {
            column: self.rating.as_ref()?.name.clone(),
            low: scale.low,
            high: scale.high,
        })
    }
}
