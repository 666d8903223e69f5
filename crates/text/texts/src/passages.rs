//! The passages of texts that a model reads one at a time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::corpus::{Corpus, Distinct, Entry, Text, precedence};
use crate::shown::{Hidden, hidden_words, show};
use crate::words::Word;

/// The clauses of a text: which of its words each has, and whether it contrasts with the one before.
pub type Clauses = Vec<(Range<usize>, bool)>;

/// A whole text, or one clause of it.
#[derive(Debug, Clone, Copy)]
pub struct Passage {
    unit: u32,
    first: u32,
    end: u32,
    /// Whether a word like "but" sets it against the passage before.
    pub contrasts: bool,
}

impl Passage {
    /// Which of [`Passages::units`] it reads as.
    pub fn unit(&self) -> usize {
        self.unit as usize
    }

    /// Which words of its text it spans, ignored ones included.
    pub fn words(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

/// A corpus's texts as passages, and the distinct units that those read as once their hidden parts are gone.
#[derive(Debug)]
pub struct Passages {
    corpus: Arc<Corpus>,
    units: Arc<Corpus>,
    starts: Vec<usize>,
    passages: Vec<Passage>,
    origins: Vec<(u32, u32)>,
    ignored: Vec<Box<[bool]>>,
}

/// A passage, and its own unit if it is not the text as it stands.
type Piece = (Passage, Option<Entry>);

fn pieces(
    entry: &Entry,
    hidden: &[Hidden],
    cut: &impl Fn(&str, &[Word]) -> Clauses,
) -> (Box<[bool]>, Vec<Piece>) {
    let ignored = Some(hidden)
        .filter(|hidden| !hidden.is_empty())
        .map(|hidden| hidden_words(&entry.words, hidden))
        .filter(|flags| flags.contains(&false));
    let shown = ignored.as_ref().map(|ignored| show(&entry.text, &entry.words, ignored, hidden));
    let (text, words) = shown.as_ref().map_or((&*entry.text, &*entry.words), |(text, words)| (text, words));
    let unit = |text: &str, words: Arc<[Word]>| Entry {
        text: text.into(),
        words,
        key: Text::new(text).key(),
        ..entry.clone()
    };
    let (clauses, ignored) = (cut(text, words), ignored.unwrap_or_default());
    if clauses.len() < 2 {
        let whole = Passage { unit: 0, first: 0, end: entry.words.len() as u32, contrasts: false };
        return (ignored, vec![(whole, shown.is_some().then(|| unit(text, words.into())))]);
    }
    let sources: Vec<usize> = (0..entry.words.len()).filter(|&at| ignored.get(at) != Some(&true)).collect();
    let piece = |(own, contrasts): (Range<usize>, bool)| {
        let (start, end) = (words[own.start].bytes().start, words[own.end - 1].bytes().end);
        // The mark that ends a sentence tells a question or an outburst.
        let mark = text[end..].chars().next().filter(|c| ".!?。！？%".contains(*c)).map_or(0, char::len_utf8);
        let mut moved: Vec<Word> =
            words[own.clone()].iter().map(|word| word.at(word.bytes().start - start)).collect();
        (moved[0].joined, moved[0].opens_sentence) = (false, true);
        let passage = Passage {
            unit: 0,
            first: sources[own.start] as u32,
            end: sources[own.end - 1] as u32 + 1,
            contrasts,
        };
        (passage, Some(unit(&text[start..end + mark], moved.into())))
    };
    let pieces = clauses.into_iter().map(piece).collect();
    (ignored, pieces)
}

impl Passages {
    /// Each text is one passage, and nothing is hidden.
    pub fn whole(corpus: Arc<Corpus>) -> Self {
        Self::new(corpus, |_| Vec::new(), |_, _| Vec::new())
    }

    /// `hide` gives a text's hidden parts in the order of their starts, and `cut` the clauses of what is left. A text with
    /// nothing but hidden parts is read whole.
    pub fn new(
        corpus: Arc<Corpus>,
        hide: impl Fn(&Distinct) -> Vec<Hidden> + Sync,
        cut: impl Fn(&str, &[Word]) -> Clauses + Sync,
    ) -> Self {
        let (mut starts, mut passages, mut ignored) = (vec![0], Vec::new(), Vec::new());
        let (mut entries, mut origins) = (Vec::<Option<Box<Entry>>>::new(), Vec::new());
        for block in (0..corpus.distinct()).step_by(4096) {
            let texts = (block..corpus.distinct().min(block + 4096)).into_par_iter();
            for (flags, own) in texts
                .map(|text| pieces(&corpus.texts[text], &hide(&corpus.text(text)), &cut))
                .collect::<Vec<_>>()
            {
                for (at, (passage, entry)) in own.into_iter().enumerate() {
                    origins.push((ignored.len() as u32, at as u32));
                    passages.push(Passage { unit: passages.len() as u32, ..passage });
                    entries.push(entry.map(Box::new));
                }
                ignored.push(flags);
                starts.push(passages.len());
            }
        }
        let mut all = Self { units: corpus.clone(), corpus, starts, passages, origins, ignored };
        if entries.iter().any(Option::is_some) {
            all.gather(&entries);
        }
        all
    }

    /// Makes one unit of passages that read alike, in the order that a corpus has.
    fn gather(&mut self, entries: &[Option<Box<Entry>>]) {
        let entry =
            |at: usize| entries[at].as_deref().unwrap_or(&self.corpus.texts[self.origins[at].0 as usize]);
        let ranks: Vec<_> =
            (0..entries.len()).into_par_iter().map(|at| Text::new(&entry(at).text).rank()).collect();
        let spans =
            |at: usize| entry(at).words.iter().map(|word| (word.bytes().start, word.bytes().end, word.term));
        let compare = |&a: &usize, &b: &usize| {
            (ranks[a], entry(a).key).cmp(&(ranks[b], entry(b).key)).then_with(|| spans(a).cmp(spans(b)))
        };
        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.par_sort_by(compare);
        let unit = |group: &[usize]| {
            let mut texts = group.to_vec();
            texts.dedup_by_key(|at| self.origins[*at].0);
            let first = entry(group[0]);
            let early = texts
                .iter()
                .map(|&at| entry(at).debut)
                .filter(|debut| debut.0 == first.debut.0)
                .map(|debut| debut.1)
                .sum();
            Entry {
                copies: texts.iter().map(|&at| entry(at).copies).sum(),
                debut: (first.debut.0, early),
                ..first.clone()
            }
        };
        let mut groups: Vec<(Entry, &[usize])> =
            order.chunk_by(|a, b| compare(a, b).is_eq()).map(|group| (unit(group), group)).collect();
        groups.sort_by_key(|(unit, _)| precedence(unit.debut));
        for (unit, (_, group)) in groups.iter().enumerate() {
            group.iter().for_each(|&at| self.passages[at].unit = unit as u32);
        }
        self.origins = groups.iter().map(|(_, group)| self.origins[group[0]]).collect();
        let texts = groups.into_iter().map(|(unit, _)| unit).collect();
        self.units =
            Corpus { texts, text_of_row: Vec::new(), vocabulary: self.corpus.vocabulary.clone() }.into();
    }

    /// The rows and their distinct texts.
    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    /// The distinct units. A unit's copies are the rows that have it.
    pub fn units(&self) -> &Corpus {
        &self.units
    }

    /// The passages of a distinct text, in order. There is at least one.
    pub fn of(&self, text: usize) -> &[Passage] {
        &self.passages[self.starts[text]..self.starts[text + 1]]
    }

    /// The first distinct text that has a unit, and which of its passages that is.
    pub fn origin(&self, unit: usize) -> (usize, usize) {
        (self.origins[unit].0 as usize, self.origins[unit].1 as usize)
    }

    /// Whether a word of a distinct text is hidden from the model.
    pub fn is_ignored(&self, text: usize, word: usize) -> bool {
        self.ignored[text].get(word) == Some(&true)
    }

    /// For each word of a passage's unit, which word of the text it is.
    pub fn sources(&self, text: usize, passage: usize) -> impl Iterator<Item = usize> {
        self.of(text)[passage].words().filter(move |&word| !self.is_ignored(text, word))
    }
}
