//! Documents to ranked terms and phrases.

use foldhash::HashMap;

use crate::index::{ABSENT, Index, LONGEST_PHRASE, Phrase};
use crate::weighting::Weighting;

/// A token is stored as its term's id, shifted left past these flags.
const STOP: u32 = 1;
const JOINED: u32 = 2;
const FLAG_BITS: u32 = 2;

/// One word of a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    /// The form that is counted and shown.
    pub term: &'a str,
    /// A stop word may only stand inside a phrase.
    pub stop: bool,
    /// A phrase may run from the previous token to this one.
    pub joined: bool,
}

/// Which terms and phrases are candidates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Config {
    /// The most words in a phrase, from 1 to 3. Other values count as the nearest of those.
    pub max_phrase: usize,
    /// The least number of documents that must hold a candidate. A phrase always needs two.
    pub min_documents: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self { max_phrase: LONGEST_PHRASE, min_documents: 1 }
    }
}

/// The words of documents that belong to classes.
#[derive(Debug, Clone)]
pub struct Counts {
    config: Config,
    ids: HashMap<Box<str>, u32>,
    tokens: Vec<u32>,
    /// Each document's class, and where it ends in `tokens`.
    documents: Vec<(usize, usize)>,
}

impl Counts {
    /// Starts with no documents.
    pub fn new(config: Config) -> Self {
        Self { config, ids: HashMap::default(), tokens: Vec::new(), documents: Vec::new() }
    }

    /// Adds one document. Classes are numbered from 0.
    pub fn add(&mut self, class: usize, tokens: &[Token]) {
        for token in tokens {
            let id = self.ids.get(token.term).copied().unwrap_or_else(|| {
                let id = self.ids.len() as u32;
                self.ids.insert(token.term.into(), id);
                id
            });
            let stop = token.stop || token.term.is_empty();
            self.tokens.push(id << FLAG_BITS | (STOP * u32::from(stop)) | (JOINED * u32::from(token.joined)));
        }
        self.documents.push((class, self.tokens.len()));
    }

    /// The best `limit` candidates of each class up to the highest one added, as [`Index::keywords`] ranks them.
    pub fn keywords(&self, weighting: &Weighting, limit: usize) -> Vec<Vec<(String, f64)>> {
        let mut classes =
            vec![Vec::new(); self.documents.iter().map(|&(class, _)| class + 1).max().unwrap_or(0)];
        self.documents.iter().enumerate().for_each(|(document, &(class, _))| classes[class].push(document));
        let index = self.index();
        classes.iter().map(|documents| index.keywords(documents, classes.len(), weighting, limit)).collect()
    }

    fn each_document(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(0).chain(self.documents.iter().map(|&(_, end)| end));
        self.documents.iter().zip(starts).map(|(&(_, end), start)| &self.tokens[start..end])
    }

    /// Counts the candidates of each document, whatever its class.
    ///
    /// Occurrences are sorted, not hashed: most phrases occur once, and a map of them all would be far larger.
    /// They are gathered for a slice of the first words at a time, which bounds the memory.
    pub fn index(&self) -> Index {
        const TOKENS_PER_PASS: usize = 1 << 21;
        let _span = tracing::info_span!("keywords").entered();
        let (terms, occurrences) =
            (vec![Box::default(); self.ids.len()], vec![Vec::new(); self.documents.len()]);
        let mut index = Index { terms, occurrences, ..Index::default() };
        self.ids.iter().for_each(|(term, &id)| index.terms[id as usize].clone_from(term));
        let passes = self.tokens.len().div_ceil(TOKENS_PER_PASS).next_power_of_two().min(64) as u32;
        let mut found: Vec<(Phrase, u32)> = Vec::new();
        for pass in 0..passes {
            found.clear();
            for (document, tokens) in self.each_document().enumerate() {
                let is_due = |token: u32| token & STOP == 0 && (token >> FLAG_BITS) & (passes - 1) == pass;
                for start in (0..tokens.len()).filter(|&start| is_due(tokens[start])) {
                    self.each_phrase(&tokens[start..], |phrase| found.push((phrase, document as u32)));
                }
            }
            found.sort_unstable();
            for all in found.chunk_by(|a, b| a.0 == b.0) {
                let phrase = all[0].0;
                let needed = self.config.min_documents.max(if phrase[1] == ABSENT { 1 } else { 2 });
                if all.chunk_by(|a, b| a.1 == b.1).count() >= needed {
                    all.iter().for_each(|&(_, at)| {
                        index.occurrences[at as usize].push(index.candidates.len() as u32)
                    });
                    index.candidates.push((phrase, all.len()));
                    index.total += all.len();
                }
            }
        }
        let bare =
            self.each_document().enumerate().filter(|&(document, _)| index.occurrences[document].is_empty());
        let unpack = |token: &u32| (token & STOP != 0, token >> FLAG_BITS);
        index.bare = bare.map(|(document, tokens)| (document, tokens.iter().map(unpack).collect())).collect();
        index
    }

    /// The candidates that start with the first token.
    fn each_phrase(&self, tokens: &[u32], mut visit: impl FnMut(Phrase)) {
        let mut phrase = [ABSENT; LONGEST_PHRASE];
        for (index, &token) in tokens.iter().take(self.config.max_phrase.clamp(1, LONGEST_PHRASE)).enumerate()
        {
            if index > 0 && token & JOINED == 0 {
                return;
            }
            phrase[index] = token >> FLAG_BITS;
            if token & STOP == 0 {
                visit(phrase);
            }
        }
    }
}
