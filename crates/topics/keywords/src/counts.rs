//! Documents to ranked terms and phrases.

use foldhash::HashMap;

use crate::index::{ABSENT, Candidate, Index, LONGEST_PHRASE, Phrase};
use crate::packed::PackedToken;
use crate::weighting::Weighting;

/// About so many tokens' phrases are sorted at a time, in at most so many passes.
const TOKENS_PER_PASS: usize = 1 << 21;
const MOST_PASSES: usize = 64;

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
    /// The tokens of all documents, one after another.
    tokens: Vec<PackedToken>,
    documents: Vec<Document>,
}

#[derive(Debug, Clone, Copy)]
struct Document {
    class: usize,
    /// Where it ends among the tokens.
    end: usize,
}

/// One use of a phrase. Sorting these brings the uses of a phrase together, by document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    phrase: Phrase,
    document: u32,
}

impl Counts {
    /// Starts with no documents.
    pub fn new(config: Config) -> Self {
        Self { config, ids: HashMap::default(), tokens: Vec::new(), documents: Vec::new() }
    }

    /// Adds one document. Classes are numbered from 0.
    pub fn add(&mut self, class: usize, tokens: &[Token]) {
        for token in tokens {
            let term = self.id_of(token.term);
            let is_stop = token.stop || token.term.is_empty();
            self.tokens.push(PackedToken::new(term, is_stop, token.joined));
        }
        self.documents.push(Document { class, end: self.tokens.len() });
    }

    fn id_of(&mut self, term: &str) -> u32 {
        if let Some(&id) = self.ids.get(term) {
            return id;
        }
        let id = self.ids.len() as u32;
        self.ids.insert(term.into(), id);
        id
    }

    /// The best `limit` candidates of each class up to the highest one added, as [`Index::keywords`] ranks them.
    pub fn keywords(&self, weighting: &Weighting, limit: usize) -> Vec<Vec<(String, f64)>> {
        let class_count = self.documents.iter().map(|document| document.class + 1).max().unwrap_or(0);
        let mut documents_by_class = vec![Vec::new(); class_count];
        for (number, document) in self.documents.iter().enumerate() {
            documents_by_class[document.class].push(number);
        }
        let index = self.index();
        documents_by_class
            .iter()
            .map(|documents| index.keywords(documents, class_count, weighting, limit))
            .collect()
    }

    fn tokens_by_document(&self) -> impl Iterator<Item = &[PackedToken]> {
        let mut start = 0;
        self.documents.iter().map(move |document| {
            let tokens = &self.tokens[start..document.end];
            start = document.end;
            tokens
        })
    }

    /// Counts the candidates of each document, whatever its class.
    ///
    /// Occurrences are sorted, not hashed: most phrases occur once, and a map of them all would be far larger.
    /// They are gathered for a slice of the first words at a time, which bounds the memory.
    pub fn index(&self) -> Index {
        let _span = tracing::info_span!("keywords").entered();
        let mut terms = vec![Box::default(); self.ids.len()];
        for (term, &id) in &self.ids {
            terms[id as usize] = term.clone();
        }
        let mut index =
            Index { terms, occurrences: vec![Vec::new(); self.documents.len()], ..Index::default() };

        let passes = self.tokens.len().div_ceil(TOKENS_PER_PASS).next_power_of_two().min(MOST_PASSES) as u32;
        let mut occurrences = Vec::new();
        for pass in 0..passes {
            occurrences.clear();
            self.gather(|first_term| first_term & (passes - 1) == pass, &mut occurrences);
            occurrences.sort_unstable();
            for of_one_phrase in occurrences.chunk_by(|a, b| a.phrase == b.phrase) {
                if self.is_frequent_enough(of_one_phrase) {
                    add_candidate(&mut index, of_one_phrase);
                }
            }
        }

        for (document, tokens) in self.tokens_by_document().enumerate() {
            if index.occurrences[document].is_empty() {
                index.without_candidates.insert(document, tokens.to_vec());
            }
        }
        index
    }

    /// Appends every use of the phrases whose first term `is_wanted`. No phrase starts with a stop word.
    fn gather(&self, is_wanted: impl Fn(u32) -> bool, occurrences: &mut Vec<Occurrence>) {
        for (document, tokens) in self.tokens_by_document().enumerate() {
            for (start, token) in tokens.iter().enumerate() {
                if !token.is_stop() && is_wanted(token.term()) {
                    self.gather_from(&tokens[start..], document as u32, occurrences);
                }
            }
        }
    }

    /// Appends the phrases that start with the first token. No phrase ends with a stop word.
    fn gather_from(&self, tokens: &[PackedToken], document: u32, occurrences: &mut Vec<Occurrence>) {
        let longest = self.config.max_phrase.clamp(1, LONGEST_PHRASE);
        let mut phrase = [ABSENT; LONGEST_PHRASE];
        for (position, token) in tokens.iter().take(longest).enumerate() {
            if position > 0 && !token.is_joined() {
                return;
            }
            phrase[position] = token.term();
            if !token.is_stop() {
                occurrences.push(Occurrence { phrase, document });
            }
        }
    }

    /// Whether the sorted `occurrences` of one phrase are in enough documents to make it a candidate.
    fn is_frequent_enough(&self, occurrences: &[Occurrence]) -> bool {
        let is_one_word = occurrences[0].phrase[1] == ABSENT;
        let needed = self.config.min_documents.max(if is_one_word { 1 } else { 2 });
        occurrences.chunk_by(|a, b| a.document == b.document).count() >= needed
    }
}

/// Adds the phrase that has these `occurrences`.
fn add_candidate(index: &mut Index, occurrences: &[Occurrence]) {
    let candidate = index.candidates.len() as u32;
    for occurrence in occurrences {
        index.occurrences[occurrence.document as usize].push(candidate);
    }
    index.candidates.push(Candidate { phrase: occurrences[0].phrase, count: occurrences.len() });
    index.total += occurrences.len();
}
