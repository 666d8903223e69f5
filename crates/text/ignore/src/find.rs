//! Finding the ignored parts of one text.

use std::ops::Range;

use crate::patterns::blank_out;
use crate::snippets::{Kind, Snippet, snippets};
use crate::{Boilerplate, Patterns, Reason, Span, stamps};

/// After a sign-off, so many lines of so many words can be a signature that the corpus has only once.
const SIGNATURE_LINES: usize = 6;
const SIGNATURE_WORDS: usize = 7;

impl Boilerplate {
    /// The ignored parts of a text, in order and without overlap.
    pub fn find(&self, text: &str) -> Vec<Span> {
        self.find_with(text, Patterns::All)
    }

    /// The same with a choice of the fixed patterns.
    pub fn find_with(&self, text: &str, patterns: Patterns) -> Vec<Span> {
        let (mut spans, blanked) = blank_out(text, patterns);
        if !self.0.is_empty() {
            for bytes in self.find_learnt(&blanked) {
                spans.push(Span { bytes, reason: Reason::Boilerplate, breaks: true });
            }
        }
        merge_overlaps(&mut spans);
        spans
    }

    pub(crate) fn has(&self, snippet: &Snippet) -> bool {
        self.0.contains(&snippet.key)
    }

    /// Where a text has learnt boilerplate. The ranges can overlap.
    fn find_learnt(&self, text: &str) -> Vec<Range<usize>> {
        let lines = snippets(text, Kind::Line);
        let sentences = snippets(text, Kind::Sentence);
        let headings = snippets(text, Kind::Heading);
        let mut ranges = Vec::new();
        for snippet in lines.iter().chain(&sentences).chain(&headings) {
            if self.has(snippet) {
                ranges.push(snippet.bytes.clone());
            }
        }
        for stamp in stamps::candidates(text) {
            if self.0.contains(&stamp.key) {
                ranges.push(stamp.bytes);
            }
        }
        for greeting in snippets(text, Kind::Greeting) {
            if !self.has(&greeting) {
                continue;
            }
            let line_number = lines.partition_point(|line| line.bytes.start < greeting.bytes.start);
            if line_number == 0 {
                ranges.push(greeting.bytes);
            } else if self.is_signature(&lines[line_number..]) {
                ranges.push(greeting.bytes.start..text.len());
            }
        }
        ranges
    }

    /// Whether the `lines` from a sign-off to the end of a text are few and short, besides known boilerplate.
    fn is_signature(&self, lines: &[Snippet]) -> bool {
        let mut unknown = lines.iter().filter(|line| !self.has(line));
        // One more line is the sign-off itself.
        let are_short =
            unknown.by_ref().take(SIGNATURE_LINES + 1).all(|line| line.word_count <= SIGNATURE_WORDS);
        are_short && unknown.next().is_none()
    }
}

/// Sorts spans, and makes one of those that overlap. It keeps the reason of the first.
fn merge_overlaps(spans: &mut Vec<Span>) {
    spans.sort_by_key(|span| span.bytes.start);
    spans.dedup_by(|next, last| {
        let overlaps = next.bytes.start < last.bytes.end;
        if overlaps {
            last.bytes.end = last.bytes.end.max(next.bytes.end);
        }
        overlaps
    });
}
