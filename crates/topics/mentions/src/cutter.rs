//! From texts to the passages that a model reads.

use std::sync::Arc;

use rayon::prelude::*;
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_ignore::{Boilerplate, Reason};
use whyclust_texts::{Corpus, Distinct, Hidden, Passages, Word};
use whyclust_words::{Kind, StopList};

/// Boilerplate is learnt from the first so many distinct texts.
const SAMPLE: usize = 20_000;
const KINDS: [&str; 6] = [
    "HTML markup",
    "redaction marks",
    "quoted replies",
    "repeated greetings, signatures or headings",
    "handles",
    "web or e-mail addresses",
];

/// How texts become passages. The default reads each text whole, as it stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cutter {
    /// Whether texts are cut into clauses.
    pub clauses: bool,
    /// The corpus's boilerplate. With `None` nothing at all is hidden.
    pub ignoring: Option<Boilerplate>,
}

impl Cutter {
    /// A cutter that hides a corpus's boilerplate, and leaves texts whole.
    pub fn learn(corpus: &Corpus) -> Self {
        let texts: Vec<&str> =
            corpus.texts().take(SAMPLE).filter(|text| text.vector.is_none()).map(|text| text.text).collect();
        Self { clauses: false, ignoring: (!texts.is_empty()).then(|| Boilerplate::learn(&texts)) }
    }

    /// A text's hidden parts, each with its place in [`KINDS`].
    fn hidden(&self, text: &Distinct) -> Vec<(usize, Hidden)> {
        let Some(boilerplate) = &self.ignoring else { return Vec::new() };
        let by_kind = |word: &Word| {
            let written = &text.text[word.bytes()];
            let kind = match word.kind {
                Kind::Entity => Reason::Markup as usize,
                Kind::Handle => 4,
                // A bare "booking.com" is a name.
                Kind::Url if written.contains(['/', '@']) || written.to_lowercase().starts_with("www.") => 5,
                _ => return None,
            };
            Some((kind, Hidden { bytes: word.bytes(), breaks: false }))
        };
        let spans = boilerplate
            .find(text.text)
            .into_iter()
            .map(|span| (span.reason as usize, Hidden { bytes: span.bytes, breaks: span.breaks }));
        let mut all: Vec<(usize, Hidden)> = spans.chain(text.words.iter().filter_map(by_kind)).collect();
        all.sort_by_key(|(_, hidden)| hidden.bytes.start);
        // A text that has nothing else is still read, though without its markup.
        let (mut parts, mut reach) = (all.iter().peekable(), 0);
        let is_shown = |word: &Word| {
            while let Some((_, part)) = parts.next_if(|(_, part)| part.bytes.start < word.bytes().end) {
                reach = reach.max(part.bytes.end);
            }
            reach <= word.bytes().start
        };
        if !text.words.iter().any(is_shown) {
            all.retain(|(kind, _)| *kind == Reason::Markup as usize);
        }
        all
    }

    /// The passages of a corpus. `stop` has the words that cannot make a clause alone.
    pub fn passages(&self, corpus: Arc<Corpus>, stop: &StopList) -> Passages {
        let stop = if self.clauses { corpus.vocabulary().stops(stop) } else { Vec::new() };
        let plain = |word: &Word| whyclust_clauses::Word {
            bytes: word.bytes(),
            is_stop: stop[word.term as usize],
            opens_sentence: word.opens_sentence,
        };
        let cut = |text: &str, words: &[Word]| {
            let words: Vec<_> = words.iter().filter(|_| self.clauses).map(plain).collect();
            whyclust_clauses::cut(text, &words)
                .into_iter()
                .map(|clause| (clause.words, clause.contrasts))
                .collect()
        };
        Passages::new(corpus, |text| self.hidden(text).into_iter().map(|(_, hidden)| hidden).collect(), cut)
    }

    /// What it hides of a corpus, if anything.
    pub fn note(&self, passages: &Passages) -> Option<Note> {
        let corpus = passages.corpus();
        let kinds = |at: usize| {
            let (text, mut counts) = (corpus.text(at), [0; KINDS.len()]);
            if (0..text.words.len()).any(|word| passages.is_ignored(at, word)) {
                self.hidden(&text).into_iter().for_each(|(kind, _)| counts[kind] = text.copies);
            }
            counts
        };
        let counts = (0..corpus.distinct())
            .into_par_iter()
            .map(kinds)
            .reduce(Default::default, |a, b| std::array::from_fn(|kind| a[kind] + b[kind]));
        let listed: Vec<String> = KINDS
            .iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .map(|(kind, count)| format!("{kind} in {count} text{}", if count == 1 { "" } else { "s" }))
            .collect();
        let text = format!("Ignored: {}. They stay in the texts and score 0.", listed.join("; "));
        (!listed.is_empty()).then(|| {
            Note::new(NoteKind::Choice, text).remedy(Setting::ReadAll, "{} lets the model read them.")
        })
    }
}
