//! A reader's notes and remedies as a job's.

use whyclust::{Context, Note, NoteKind, Remedy, Setting};

/// A reader's remedy as a job's.
pub fn input_remedy(remedy: whyclust_corpus::Remedy) -> Remedy {
    use whyclust_corpus::Setting as OfReader;
    let setting = match remedy.setting {
        OfReader::Text => Setting::Text,
        OfReader::Stack => Setting::Stack,
        OfReader::Sheet => Setting::Sheet,
        OfReader::Encoding => Setting::Encoding,
        OfReader::HeaderRow => Setting::HeaderRow,
        OfReader::DateFormat => Setting::DateFormat,
    };
    Remedy::new(setting, remedy.sentence)
}

/// A reader's note as a job's.
pub fn input_note(note: &whyclust_corpus::Note) -> Note {
    Note { remedy: note.remedy().map(input_remedy), ..Note::new(NoteKind::Choice, note) }
}

/// Passes on what the reader of a table decided.
pub fn note_input(notes: &[whyclust_corpus::Note], context: &Context) {
    for note in notes {
        context.note(input_note(note));
    }
}
