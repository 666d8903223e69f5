//! The answer boxes of a wave for a stacked run.

use whyclust::{Note, NoteKind};
use whyclust_corpus::Table;

use crate::error::{Error, Result};

/// If a wave has as many boxes with other names as it lacks of the run's, gives them those names, in order.
pub(crate) fn match_boxes(table: &Table, wave: &mut Table) -> Result<Vec<Note>> {
    let Some(old) = &table.stack else { return Ok(Vec::new()) };
    let Some(new) = &wave.stack else {
        return if wave.text_columns.len() > 1 { Err(Error::NotStacked) } else { Ok(Vec::new()) };
    };
    let lacking: Vec<&String> = old.boxes.iter().filter(|name| !new.boxes.contains(name)).collect();
    let unknown: Vec<&String> = new.boxes.iter().filter(|name| !old.boxes.contains(name)).collect();
    let mut notes = Vec::new();
    if lacking.len() != unknown.len() {
        return Ok(notes);
    }
    for (old_name, new_name) in lacking.into_iter().zip(unknown) {
        for row in &mut wave.rows {
            let box_name = &mut row.cells[new.column + 1];
            if box_name == new_name {
                box_name.clone_from(old_name);
            }
        }
        notes.push(Note::new(
            NoteKind::Choice,
            format!("The box {new_name:?} is taken for the run's {old_name:?}, by its place."),
        ));
    }
    Ok(notes)
}
