//! The sentences of a text that can have subjects of their own.

use std::ops::Range;

use crate::Distinct;

/// A shorter sentence has no subject of its own.
const LEAST_SENTENCE_WORDS: usize = 4;

impl Distinct<'_> {
    /// The words of each sentence that is long enough to have a subject.
    pub fn long_sentences(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        let sentences = self.scored().chunk_by(|_, next| !next.opens_sentence).map(move |words| {
            end += words.len();
            end - words.len()..end
        });
        sentences.filter(|words| words.len() >= LEAST_SENTENCE_WORDS)
    }

    /// Whether it has two such sentences.
    pub fn has_sentences(&self) -> bool {
        self.long_sentences().nth(1).is_some()
    }
}
