//! What was decided about an input, for the user to check.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::remedy::{Remedy, Setting};

/// What a [`Note`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// The text column was guessed.
    TextColumn,
    /// The encoding was guessed.
    Encoding,
    /// Other sheets were left out.
    Sheet,
    /// The first row was taken for the header, on weak evidence.
    GuessedHeader,
    /// The first row was taken for data, on weak evidence.
    NoHeader,
    /// Rows that hold no data, such as a title or totals, were left out.
    RowsLeftOut,
    /// Some of the files of a folder or an archive were left out.
    FilesLeftOut,
    /// Some rows have more cells than the header.
    WideRows,
    /// The input is a survey, literature, mail or a chat, and was read as such.
    Format,
    /// A column that has no role could not be read.
    UnreadableColumn,
    /// A phrase is, or may be, what a tool writes in place of an answer.
    Filler,
}

/// One line for the user. Text quoted from the input holds no control characters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    kind: NoteKind,
    text: String,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, text: String) -> Self {
        Self { kind, text }
    }

    /// What it is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }

    /// The setting that overrules the decision, if one does.
    pub fn remedy(&self) -> Option<Remedy> {
        let (setting, sentence) = match self.kind {
            NoteKind::TextColumn => (Setting::Text, "{} chooses another."),
            NoteKind::Encoding => (Setting::Encoding, "{} names another."),
            NoteKind::Sheet => (Setting::Sheet, "{} chooses another."),
            NoteKind::GuessedHeader => (Setting::HeaderRow, "Set {} to 0 to make it data."),
            NoteKind::NoHeader => (Setting::HeaderRow, "Set {} to 1 to make it the header."),
            _ => return None,
        };
        Some(Remedy::new(setting, sentence))
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// The notes on one input, which every stage of reading adds to.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    shared: Arc<Mutex<Vec<Note>>>,
}

impl Notes {
    /// Adds a note, unless it is there already. The files of a folder leave only so many of a kind.
    pub fn add(&self, kind: NoteKind, text: impl Into<String>) {
        const MOST_OF_A_KIND: usize = 50;
        let note = Note::new(kind, text.into());
        let mut notes = self.lock();
        let of_same_kind = notes.iter().filter(|other| other.kind == kind).count();
        if of_same_kind < MOST_OF_A_KIND && !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn all(&self) -> Vec<Note> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Note>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
