//! Finding the ignored parts of one text.

use crate::patterns::blank_out;
use crate::pieces::{Kind, Piece, pieces};
use crate::{Boilerplate, Reason, Span};

/// After a sign-off, so many lines of so many words can be a signature that the corpus has only once.
const SIGNATURE_LINES: usize = 6;
const SIGNATURE_WORDS: usize = 7;

impl Boilerplate {
    /// The ignored parts of a text, in order and without overlap.
    pub fn find(&self, text: &str) -> Vec<Span> {
        let (mut spans, left) = blank_out(text);
        let is_known = |piece: &Piece| self.0.contains(&piece.key);
        let span = |bytes| Span { bytes, reason: Reason::Boilerplate, breaks: true };
        if !self.0.is_empty() {
            let lines = pieces(&left, Kind::Line);
            let others = [Kind::Sentence, Kind::Heading].into_iter().flat_map(|kind| pieces(&left, kind));
            spans.extend(lines.iter().cloned().chain(others).filter(is_known).map(|piece| span(piece.bytes)));
            for greeting in pieces(&left, Kind::Greeting).into_iter().filter(is_known) {
                let at = lines.partition_point(|line| line.bytes.start < greeting.bytes.start);
                let unknown = lines[at..].iter().filter(|line| !is_known(line));
                if at == 0 {
                    spans.push(span(greeting.bytes));
                } else if unknown
                    .take(SIGNATURE_LINES + 2)
                    .enumerate()
                    .all(|(count, line)| count <= SIGNATURE_LINES && line.words <= SIGNATURE_WORDS)
                {
                    spans.push(span(greeting.bytes.start..text.len()));
                }
            }
        }
        spans.sort_by_key(|span| span.bytes.start);
        spans.dedup_by(|next, last| {
            let overlaps = next.bytes.start < last.bytes.end;
            if overlaps {
                last.bytes.end = last.bytes.end.max(next.bytes.end);
            }
            overlaps
        });
        spans
    }
}
