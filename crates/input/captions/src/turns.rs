//! Cues to turns.

use std::collections::HashSet;

use crate::cues::{Cue, Line};

/// Where no change of speaker ends a paragraph, the first end of a sentence after this many bytes does.
const PARAGRAPH_BYTES: usize = 200;
/// Automatic captions may have no punctuation, so a paragraph of this many bytes ends with its line.
const LONGEST_PARAGRAPH_BYTES: usize = 2 * PARAGRAPH_BYTES;
/// A silence of this many seconds ends a paragraph whose speaker is unknown.
const PAUSE_SECONDS: f64 = 2.0;

/// What one speaker said before the next spoke. Where speakers are not told apart, it is a paragraph of a few sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    /// Who spoke. It is empty if the transcript does not say.
    pub speaker: String,
    /// The seconds from the start of the recording.
    pub start: f64,
    /// The words, on one line.
    pub text: String,
}

pub(crate) fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '’', '»', ')'])
        .ends_with(['.', '?', '!', '…', '。', '？', '！', '؟', '।'])
}

pub(crate) fn join(cues: Vec<Cue>) -> Vec<Turn> {
    let lines = cues.iter().flat_map(|cue| &cue.lines);
    let speakers: HashSet<&str> = lines.filter_map(|line| line.speaker.as_deref()).collect();
    let is_conversation = speakers.len() > 1;

    let mut turns = Vec::new();
    let mut turn = Turn { speaker: String::new(), start: 0.0, text: String::new() };
    let mut last_end = 0.0;
    for cue in cues {
        if turn.speaker.is_empty() && cue.start - last_end >= PAUSE_SECONDS {
            finish(&mut turn, &mut turns);
        }
        last_end = cue.end;
        for Line { speaker, words } in cue.lines {
            if let Some(speaker) = speaker.filter(|speaker| speaker.is_empty() || *speaker != turn.speaker) {
                finish(&mut turn, &mut turns);
                turn.speaker = speaker;
            } else if (turn.speaker.is_empty() || !is_conversation) && is_full_paragraph(&turn.text) {
                finish(&mut turn, &mut turns);
            }
            if turn.text.is_empty() {
                turn.start = cue.start;
            } else if !words.is_empty() {
                turn.text.push(' ');
            }
            turn.text.push_str(&words);
        }
    }
    finish(&mut turn, &mut turns);
    turns
}

fn is_full_paragraph(text: &str) -> bool {
    text.len() >= LONGEST_PARAGRAPH_BYTES || (text.len() >= PARAGRAPH_BYTES && ends_sentence(text))
}

/// Adds the turn, if anything was said in it, and leaves it empty with the same speaker.
fn finish(turn: &mut Turn, turns: &mut Vec<Turn>) {
    if !turn.text.is_empty() {
        let text = std::mem::take(&mut turn.text);
        turns.push(Turn { speaker: turn.speaker.clone(), start: turn.start, text });
    }
}
