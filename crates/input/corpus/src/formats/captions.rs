//! Transcripts, a speaker's turn a row.

use whyclust_captions::Turn;

use crate::error::Result;
use crate::limits::CHAT_BYTES;
use crate::note::NoteKind;
use crate::record::{Context, Opened};
use crate::text::TextStream;
use crate::types::clock;

/// A transcript is loaded whole, because all its cues decide who the speakers are.
pub(crate) fn open(mut text: TextStream, context: &Context) -> Result<Opened> {
    let turns = whyclust_captions::parse(&text.take_rest(CHAT_BYTES)?);
    let note = if turns.iter().any(|turn| turn.speaker != turns[0].speaker) {
        "The input was read as a transcript, with a row for each speaker's turn."
    } else {
        "The input was read as a transcript. It does not tell speakers apart, so a row is a paragraph of a few sentences."
    };
    context.notes.add(NoteKind::Format, note);
    let records = turns
        .into_iter()
        .map(|Turn { speaker, start, text }| Ok(vec![speaker, clock(start.floor()), text].into()));
    Ok(Opened::fixed(records, &["speaker", "start", "text"], &["text"]))
}
