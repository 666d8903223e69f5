//! From texts to the clauses that a model reads.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_ignore::{Boilerplate, Patterns, Reason};
use whyclust_texts::{Clauses, Corpus, Cut, Distinct, Hidden, Rules, TextId, Word, has_blank_line};
use whyclust_words::{Kind, StopList};

/// Boilerplate is learnt from the first so many distinct texts.
const SAMPLE: usize = 20_000;
/// What a note calls each kind of hidden part. The first six are in the order of [`Reason`].
const KINDS: [&str; 8] = [
    "HTML markup",
    "redaction marks",
    "quoted replies",
    "repeated greetings, signatures, headings or stamps",
    "wiki markup",
    "the original beside a translation",
    "handles",
    "web or e-mail addresses",
];
const MARKUP: usize = Reason::Markup as usize;
const WIKI_MARKUP: usize = Reason::WikiMarkup as usize;
const HANDLE: usize = 6;
const ADDRESS: usize = 7;
/// No note names these: the note on masking has counted them.
const MARK: usize = KINDS.len();

/// A hidden part of a text.
struct HiddenPart {
    hidden: Hidden,
    /// A position in [`KINDS`], or [`MARK`].
    kind: usize,
}

/// How texts become clauses. The default reads each text whole, as it stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cutter {
    /// Whether texts are cut into clauses.
    pub by_clause: bool,
    /// The corpus's boilerplate. With `None` nothing is hidden but the marks of masking.
    pub ignoring: Option<Boilerplate>,
    /// The generation of the rules that it reads by.
    pub rules: Rules,
    /// Whether texts are masked before they come here. Their marks, such as `[NAME]`, are then always hidden.
    pub is_masked: bool,
}

impl Cutter {
    /// A cutter that hides a corpus's boilerplate, and leaves texts whole.
    pub fn learn(corpus: &Corpus) -> Self {
        let texts: Vec<&str> = corpus.texts().take(SAMPLE).map(|text| text.text).collect();
        Self { ignoring: Some(Boilerplate::learn(&texts)), ..Self::default() }
    }

    fn marks(&self, text: &str) -> Vec<HiddenPart> {
        if !self.is_masked {
            return Vec::new();
        }
        let hidden = whyclust_mask::marks(text).map(|mark| Hidden { bytes: mark.bytes, breaks: false });
        hidden.map(|hidden| HiddenPart { hidden, kind: MARK }).collect()
    }

    /// A text's hidden parts, in the order of their starts.
    fn hidden_parts(&self, text: &Distinct) -> Vec<HiddenPart> {
        let marks = self.marks(text.text);
        let Some(boilerplate) = &self.ignoring else { return marks };
        let is_mark = |bytes: &Range<usize>| {
            marks.binary_search_by_key(&bytes.start, |mark| mark.hidden.bytes.start).is_ok()
        };
        let patterns = if self.rules.uses_all_patterns() { Patterns::All } else { Patterns::Basic };
        let mut parts = Vec::new();
        for span in boilerplate.find_with(text.text, patterns) {
            if span.reason == Reason::Redaction && is_mark(&span.bytes) {
                continue;
            }
            let hidden = Hidden { bytes: span.bytes, breaks: span.breaks };
            parts.push(HiddenPart { hidden, kind: span.reason as usize });
        }
        parts.extend(marks);
        parts.extend(text.words.iter().filter_map(|word| hidden_word(text.text, word)));
        parts.sort_by_key(|part| part.hidden.bytes.start);
        // A text that has nothing else is still read, though without its markup and marks.
        if !leaves_a_word(&parts, text.words) {
            parts.retain(|part| [MARKUP, WIKI_MARKUP, MARK].contains(&part.kind));
        }
        parts
    }

    /// The clauses of a corpus. `stop` has the words that cannot make a clause alone.
    pub fn cut(&self, corpus: Arc<Corpus>, stop: &StopList) -> Clauses {
        let hide = |text: &Distinct| self.hidden_parts(text).into_iter().map(|part| part.hidden).collect();
        if !self.by_clause {
            return Clauses::new(corpus, self.rules, hide, |_, _| Vec::new());
        }
        let is_stop = corpus.vocabulary().stops(stop);
        Clauses::new(corpus, self.rules, hide, |text, words| cut_text(text, words, &is_stop, self.rules))
    }

    /// What it hides of a corpus, if anything. With the user's own vectors that only bears on the topics' words.
    pub fn note(&self, clauses: &Clauses) -> Option<Note> {
        if clauses.corpus().texts().next()?.vector.is_some() {
            return None;
        }
        let rows_by_kind = (0..clauses.corpus().distinct())
            .into_par_iter()
            .map(|text| self.rows_by_kind(clauses, TextId(text)))
            .reduce(Default::default, |a, b| std::array::from_fn(|kind| a[kind] + b[kind]));
        let mut listed = Vec::new();
        for (kind, rows) in KINDS.iter().zip(rows_by_kind) {
            match rows {
                0 => {}
                1 => listed.push(format!("{kind} in 1 text")),
                _ => listed.push(format!("{kind} in {rows} texts")),
            }
        }
        if listed.is_empty() {
            return None;
        }
        let message = format!("Ignored: {}. They stay in the texts and score 0.", listed.join("; "));
        Some(Note::new(NoteKind::Choice, message).remedy(Setting::ReadAll, "{} lets the model read them."))
    }

    /// For each of the [`KINDS`], the number of a text's rows if such a part of it is hidden, or else 0.
    fn rows_by_kind(&self, clauses: &Clauses, id: TextId) -> [usize; KINDS.len()] {
        let text = clauses.corpus().text(id);
        let mut rows = [0; KINDS.len()];
        if (0..text.words.len()).any(|word| clauses.is_ignored(id, word)) {
            for part in self.hidden_parts(&text).iter().filter(|part| part.kind != MARK) {
                rows[part.kind] = text.copies;
            }
        }
        rows
    }
}

/// A word as a hidden part, if it is an HTML entity, a handle or an address.
fn hidden_word(text: &str, word: &Word) -> Option<HiddenPart> {
    let written = &text[word.bytes()];
    let kind = match word.kind {
        Kind::Entity => MARKUP,
        Kind::Handle => HANDLE,
        // A bare "booking.com" is a name.
        Kind::Url if written.contains(['/', '@']) || written.to_lowercase().starts_with("www.") => ADDRESS,
        _ => return None,
    };
    Some(HiddenPart { hidden: Hidden { bytes: word.bytes(), breaks: false }, kind })
}

/// Whether any word touches none of the `parts`, which are in the order of their starts.
fn leaves_a_word(parts: &[HiddenPart], words: &[Word]) -> bool {
    let mut parts = parts.iter().peekable();
    let mut hidden_until = 0;
    for word in words {
        while let Some(part) = parts.next_if(|part| part.hidden.bytes.start < word.bytes().end) {
            hidden_until = hidden_until.max(part.hidden.bytes.end);
        }
        if hidden_until <= word.bytes().start {
            return true;
        }
    }
    false
}

/// The clauses of one text. `is_stop` tells for each term's number whether it is a stop word.
fn cut_text(text: &str, words: &[Word], is_stop: &[bool], rules: Rules) -> Vec<Cut> {
    let mut for_cutting = Vec::with_capacity(words.len());
    let mut gap_start = 0;
    for word in words {
        let gap = &text[gap_start..word.bytes().start];
        for_cutting.push(whyclust_clauses::Word {
            bytes: word.bytes(),
            is_stop: is_stop[word.term as usize],
            opens_sentence: word.opens_sentence,
            opens_paragraph: rules.keeps_paragraphs_apart() && has_blank_line(gap),
        });
        gap_start = word.bytes().end;
    }
    let clauses = whyclust_clauses::cut(text, &for_cutting);
    clauses.into_iter().map(|clause| Cut { words: clause.words, contrasts: clause.contrasts }).collect()
}
