//! The clauses of a corpus: the parts of its texts that a model reads one at a time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use whyclust_glossary::{ClauseId, TextId};

use crate::corpus::{BLOCK, Corpus};
use crate::cut::{Cut, CutText, cut_text};
use crate::rules::Rules;
use crate::shown::Hidden;
use crate::text::{Debut, Distinct, Entry, Key, Text};
use crate::words::{Vocabulary, Word};

/// One clause of a text, or all of a text that is not cut.
#[derive(Debug, Clone, Copy)]
pub struct Clause {
    // These are 32 bits wide because a corpus can have millions of clauses.
    id: u32,
    first_word: u32,
    end_word: u32,
    /// Whether a word like "but" sets it against the clause before.
    pub contrasts: bool,
}

impl Clause {
    /// Which distinct clause it reads as. See [`Clauses::get`].
    pub fn id(&self) -> ClauseId {
        ClauseId(self.id as usize)
    }

    /// Which words of its text it spans, ignored ones included.
    pub fn words(&self) -> Range<usize> {
        self.first_word as usize..self.end_word as usize
    }
}

/// A text, and a position among its clauses.
#[derive(Debug, Clone, Copy)]
struct Origin {
    text: u32,
    position: u32,
}

/// The clauses of each text of a corpus, and the distinct clauses that those read as once their hidden parts are gone.
#[derive(Debug)]
pub struct Clauses {
    corpus: Arc<Corpus>,
    /// The distinct clauses, kept as the texts of a corpus without rows. It is `corpus` itself if nothing is cut or hidden.
    distinct: Arc<Corpus>,
    /// The clauses of all texts, text after text.
    clauses: Vec<Clause>,
    /// Where each text's clauses start in `clauses`, and then where the last text's end.
    starts: Vec<usize>,
    /// Where each distinct clause first occurs.
    origins: Vec<Origin>,
    /// For each text, which of its words are hidden. Empty for a text that is read as it stands.
    ignored: Vec<Box<[bool]>>,
}

impl Clauses {
    /// Each text is one clause, and nothing is hidden.
    pub fn whole(corpus: Arc<Corpus>) -> Self {
        Self::new(corpus, Rules::default(), |_| Vec::new(), |_, _| Vec::new())
    }

    /// `hide` gives a text's hidden parts in the order of their starts, and `cut` the clauses of what is left. A text with
    /// nothing but hidden parts is read whole, as markup.
    pub fn new(
        corpus: Arc<Corpus>,
        rules: Rules,
        hide: impl Fn(&Distinct) -> Vec<Hidden> + Sync,
        cut: impl Fn(&str, &[Word]) -> Vec<Cut> + Sync,
    ) -> Self {
        let mut clauses = Vec::new();
        let mut starts = vec![0];
        let mut origins = Vec::new();
        let mut ignored = Vec::new();
        let mut entries = Vec::new();
        for block in corpus.texts.chunks(BLOCK) {
            let cut_texts: Vec<CutText> = block
                .par_iter()
                .map(|text| cut_text(text, rules, &hide(&text.view(corpus.vocabulary())), &cut))
                .collect();
            for text in cut_texts {
                let text_id = ignored.len() as u32;
                for (position, clause) in text.clauses.into_iter().enumerate() {
                    origins.push(Origin { text: text_id, position: position as u32 });
                    clauses.push(Clause {
                        id: clauses.len() as u32,
                        first_word: clause.words.start as u32,
                        end_word: clause.words.end as u32,
                        contrasts: clause.contrasts,
                    });
                    entries.push(clause.entry.map(Box::new));
                }
                ignored.push(text.ignored);
                starts.push(clauses.len());
            }
        }
        let mut result = Self { distinct: corpus.clone(), corpus, clauses, starts, origins, ignored };
        if entries.iter().any(Option::is_some) {
            result.merge_equal_clauses(&entries);
        }
        result
    }

    /// Gives one id to the clauses that read alike, and orders the ids as a corpus orders its texts. Until then, each
    /// clause has an origin of its own, and an entry unless it reads as its whole text.
    fn merge_equal_clauses(&mut self, entries: &[Option<Box<Entry>>]) {
        let occurrences = Occurrences { entries, origins: &self.origins, corpus: &self.corpus };
        let ranks: Vec<Key> = (0..entries.len())
            .into_par_iter()
            .map(|index| Text::new(&occurrences.entry(index).text).rank())
            .collect();
        let compare = |&a: &usize, &b: &usize| {
            let first = occurrences.entry(a);
            let second = occurrences.entry(b);
            let by_hash = (ranks[a], first.key).cmp(&(ranks[b], second.key));
            by_hash.then_with(|| word_spans(first).cmp(word_spans(second)))
        };
        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.par_sort_by(compare);

        let mut groups: Vec<(Entry, &[usize])> = order
            .chunk_by(|a, b| compare(a, b).is_eq())
            .map(|group| (occurrences.merge(group), group))
            .collect();
        groups.sort_by_key(|(entry, _)| entry.debut.precedence());
        for (id, (_, group)) in groups.iter().enumerate() {
            for &index in *group {
                self.clauses[index].id = id as u32;
            }
        }
        self.origins = groups.iter().map(|(_, group)| self.origins[group[0]]).collect();
        self.distinct = Arc::new(Corpus {
            texts: groups.into_iter().map(|(entry, _)| entry).collect(),
            text_of_row: Vec::new(),
            vocabulary: self.corpus.vocabulary.clone(),
        });
    }

    /// The rows and their distinct texts.
    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    /// Number of distinct clauses.
    pub fn count(&self) -> usize {
        self.distinct.distinct()
    }

    /// One distinct clause, as a model reads it. Its copies are the rows that have it.
    pub fn get(&self, clause: ClauseId) -> Distinct<'_> {
        self.distinct.texts[clause.0].view(self.vocabulary())
    }

    /// The distinct clauses, in the order of their ids.
    pub fn distinct(&self) -> impl ExactSizeIterator<Item = Distinct<'_>> {
        self.distinct.texts()
    }

    /// The terms of all words. It is the corpus's vocabulary.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.distinct.vocabulary()
    }

    /// The ids of the distinct clauses that each wave brought. A wave that brought none is left out.
    pub fn waves(&self) -> impl Iterator<Item = Range<usize>> {
        self.distinct.waves()
    }

    /// The clauses of a text, in order. There is at least one.
    pub fn of(&self, text: TextId) -> &[Clause] {
        &self.clauses[self.starts[text.0]..self.starts[text.0 + 1]]
    }

    /// The first text that has a distinct clause, and the clause's position among those of that text.
    pub fn origin(&self, clause: ClauseId) -> (TextId, usize) {
        let origin = self.origins[clause.0];
        (TextId(origin.text as usize), origin.position as usize)
    }

    /// Whether a word of a text is hidden from the model.
    pub fn is_ignored(&self, text: TextId, word: usize) -> bool {
        self.ignored[text.0].get(word) == Some(&true)
    }

    /// For each word that the model reads of the clause at `position` in a text, which word of the text it is.
    pub fn sources(&self, text: TextId, position: usize) -> impl Iterator<Item = usize> {
        self.of(text)[position].words().filter(move |&word| !self.is_ignored(text, word))
    }
}

/// The clauses of all texts, text after text, before equal ones are merged.
struct Occurrences<'a> {
    entries: &'a [Option<Box<Entry>>],
    origins: &'a [Origin],
    corpus: &'a Corpus,
}

impl Occurrences<'_> {
    fn entry(&self, index: usize) -> &Entry {
        match &self.entries[index] {
            Some(entry) => entry,
            None => &self.corpus.texts[self.origins[index].text as usize],
        }
    }

    /// One entry for the equal clauses at some ascending indexes. A text that repeats the clause counts once.
    fn merge(&self, indexes: &[usize]) -> Entry {
        let first = self.entry(indexes[0]);
        let mut copies = 0;
        let mut debut = Debut { wave: first.debut.wave, copies: 0 };
        for of_one_text in indexes.chunk_by(|&a, &b| self.origins[a].text == self.origins[b].text) {
            let entry = self.entry(of_one_text[0]);
            copies += entry.copies;
            if entry.debut.wave == debut.wave {
                debut.copies += entry.debut.copies;
            }
        }
        Entry { copies, debut, ..first.clone() }
    }
}

/// The start, end and term of each word. Clauses with the same letters can have other words, since their texts were
/// segmented whole.
fn word_spans(entry: &Entry) -> impl Iterator<Item = (usize, usize, u32)> {
    entry.words.iter().map(|word| (word.bytes().start, word.bytes().end, word.term))
}
