//! What is said of an input, which can hold personal data too.

use rayon::prelude::*;
use whyclust::features::Masker;
use whyclust::{Context, Note, NoteKind, Result, Setting};
use whyclust_corpus::{NoteKind as About, Row, Table};
use whyclust_mask::{Counts, Kind, find_contacts};

use crate::cells::is_figure;

/// A column is one of ids, scores or dates, and is not searched, if its first so many cells are.
const JUDGED_CELLS: usize = 200;

fn contacts_in(table: &Table, column: usize) -> Counts {
    let is_text = table.text_columns.contains(&table.columns[column]);
    // The later rows of a stacked respondent repeat the cells that are no texts.
    let step = table.stack.as_ref().filter(|_| !is_text).map_or(1, |stack| stack.boxes.len().max(1));
    let filled = table.rows.iter().map(|row| &row.cells[column]).filter(|cell| !cell.is_empty());
    if !is_text && filled.take(JUDGED_CELLS).all(|cell| is_figure(cell)) {
        return Counts::default();
    }
    let in_row = |row: &Row| {
        let spans = find_contacts(&row.cells[column]);
        let are_contacts = !spans.is_empty() && (is_text || !is_figure(&row.cells[column]));
        if are_contacts { Counts::of(spans) } else { Counts::default() }
    };
    table.rows.par_iter().step_by(step).map(in_row).sum()
}

/// For a table that is not masked: how many e-mail addresses, phone and card numbers it has, if any.
pub fn note_on_contacts(table: &Table) -> Option<Note> {
    let counts: Counts = (0..table.columns.len()).map(|column| contacts_in(table, column)).sum();
    let text = format!("The input holds {counts}, which the run keeps.");
    let remedy = "{} replaces such data, and people's names, by marks.";
    (!counts.is_empty()).then(|| Note::new(NoteKind::Choice, text).remedy(Setting::Mask, remedy))
}

/// The texts of a table's notes. Those that quote its cells or name its files are masked.
pub(crate) fn notes_of_reader(table: &Table, masker: &mut Masker, context: &Context) -> Result<Vec<String>> {
    let mut texts: Vec<String> = table.notes.iter().map(ToString::to_string).collect();
    let quotes = |kind| matches!(kind, About::Filler | About::RowsLeftOut | About::FilesLeftOut);
    let quoting = texts.iter_mut().zip(&table.notes).filter(|(_, note)| quotes(note.kind()));
    masker.mask_in_place(quoting.map(|(text, _)| text), context)?;
    Ok(texts)
}

/// Masks the name of an input, such as "Chat with Ada Byron.txt". Its masked words also leave a `command`, where the
/// run's folder may be named after them.
pub fn mask_source(
    source: &mut String,
    command: &mut String,
    masker: &mut Masker,
    context: &Context,
) -> Result<()> {
    let is_break = |c: char| !c.is_alphanumeric();
    let masked = masker.mask(&[source.as_str()], context)?.remove(0);
    let is_gone = |word: &&str| !masked.split(is_break).any(|kept| kept == *word);
    let gone: Vec<&str> = source.split(is_break).filter(|word| !word.is_empty()).filter(is_gone).collect();
    let without_gone = |part: &str| {
        let word = part.trim_end_matches(is_break);
        if gone.contains(&word) { Kind::Name.mark() + &part[word.len()..] } else { part.into() }
    };
    *command =
        command.replace(source.as_str(), &masked).split_inclusive(is_break).map(without_gone).collect();
    *source = masked;
    Ok(())
}
