//! Masking a table as a step of a job, which hears what was done.

use whyclust::features::Masker;
use whyclust::{Context, Note, Predictor, Result};
use whyclust_corpus::Table;
use whyclust_rows::{input_note, note_input};

use crate::key::Key;
use crate::notes::notes_of_reader;
use crate::table::Masking;

/// Masks a table, and passes on its reader's notes and the count.
pub fn mask(table: &mut Table, masking: Masking, masker: &mut Masker, context: &Context) -> Result<()> {
    for (note, text) in table.notes.iter().zip(notes_of_reader(table, masker, context)?) {
        context.note(Note { text, ..input_note(note) });
    }
    let masked = context.stage("masking", || masking.apply(table, masker, context))?;
    context.note(masked.note());
    Ok(())
}

/// Passes on the notes of a table whose cells will be written beside their topics, and masks it if the model masks.
pub fn mask_for_prediction(table: &mut Table, predictor: &mut Predictor, context: &Context) -> Result<()> {
    if !predictor.model.reading.masks() {
        note_input(&table.notes, context);
        return Ok(());
    }
    let masking = Masking { key: &Key::of(table), kept: &[], classes: &[], earlier: None };
    mask(table, masking, &mut predictor.features.masker, context)
}
