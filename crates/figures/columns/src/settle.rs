//! What is decided once of the columns of a fit or of a wave, and then holds.

use whyclust_bins::Bands;
use whyclust_context::{Note, NoteKind};
use whyclust_glossary::{Row, TextId};

use crate::cells::Columns;
use crate::error::Result;
use crate::pools::Values;
use crate::values::quoted_list;

impl Columns {
    /// For a fit: reads the ratings, outcomes and weights for good, and gives bands to groups of amounts. `texts` has each
    /// row's text. Returns what the user should know.
    pub fn settle(&mut self, texts: &[Option<TextId>]) -> Result<Vec<Note>> {
        self.check_lengths(texts.len())?;
        self.read_ratings()?;
        let has_text: Vec<bool> = texts.iter().map(Option::is_some).collect();
        let mut notes = self.settle_bands();
        notes.extend(self.settle_outcomes()?);
        notes.extend(self.settle_weights(&has_text)?);
        Ok(notes)
    }

    /// Reads the ratings, outcomes and weights for good, unless they have been read, and decides nothing else.
    pub fn read_for_good(&mut self) -> Result<()> {
        self.read_ratings()?;
        self.outcomes = self.outcomes_now()?;
        self.read_weights();
        Ok(())
    }

    /// Reads the outcomes and weights of a wave by the way that these were read. `has_text` says which of its rows have a
    /// text, and `is_taken` which bring a weight that the earlier rows lack. Returns what the user should know.
    pub fn settle_wave(
        &self,
        wave: &mut Self,
        has_text: &[bool],
        is_taken: impl Fn(Row) -> bool,
    ) -> Result<Vec<Note>> {
        wave.check_lengths(has_text.len())?;
        let mut notes = Vec::from_iter(self.read_wave_outcomes(wave)?);
        if wave.weighed.is_none() {
            notes.extend(self.weigh_wave(wave, has_text, is_taken)?);
        }
        Ok(notes)
    }

    fn settle_bands(&mut self) -> Vec<Note> {
        let mut notes = Vec::new();
        for cells in &self.groups {
            if self.bands.contains_key(&cells.name) {
                continue;
            }
            let name = format!("{} {}", cells.name, cells.question);
            let Some(bands) = Bands::of_column(&name, &cells.trimmed()) else { continue };
            let bins = Values::of_group(cells, Some(&bands)).bins();
            let text = format!(
                "The column {:?} has many different numbers, so it is counted in bands: {}. For bands of your own, pool ranges of its numbers.",
                cells.name,
                quoted_list(&bins.names[..bins.regular])
            );
            notes.push(Note::new(NoteKind::Choice, text));
            self.bands.insert(cells.name.clone(), bands);
        }
        notes
    }
}
