//! Documents to ranked terms and phrases.

use foldhash::HashMap;

use crate::Weighting;

const LONGEST_PHRASE: usize = 3;
/// A token is stored as its term's id, shifted left past these flags.
const STOP: u32 = 1;
const JOINED: u32 = 2;
const FLAG_BITS: u32 = 2;

/// The term ids of a candidate, padded with `ABSENT`.
type Phrase = [u32; LONGEST_PHRASE];
const ABSENT: u32 = u32::MAX;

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

/// A candidate's count in one class and in all.
struct Entry {
    phrase: Phrase,
    count: usize,
    total: usize,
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

    /// The best `limit` candidates of each class up to the highest one added, by falling weight and then by text.
    ///
    /// A class with no candidate gets its rare words or, failing those, its stop words, weighted by their share.
    pub fn keywords(&self, weighting: &Weighting, limit: usize) -> Vec<Vec<(String, f64)>> {
        let _span = tracing::info_span!("keywords").entered();
        let mut terms = vec![""; self.ids.len()];
        for (term, &id) in &self.ids {
            terms[id as usize] = term;
        }
        let classes = self.entries();
        let size = |entries: &[Entry]| entries.iter().map(|entry| entry.count).sum::<usize>();
        // BERTopic's mean can be cut to 0, which would make every weight 0.
        let mean = (classes.iter().map(|entries| size(entries)).sum::<usize>() / classes.len().max(1)).max(1);
        let rank = |(class, entries): (usize, &Vec<Entry>)| {
            let size = size(entries) as f64;
            let weight =
                |entry: &Entry| weighting.weight(entry.count as f64 / size, entry.total as f64, mean as f64);
            let weighted = match entries.as_slice() {
                [] => self.fallback(class, &terms),
                _ => entries.iter().map(|entry| (entry.phrase, weight(entry))).collect(),
            };
            best(weighted, &terms, limit)
        };
        classes.iter().enumerate().map(rank).collect()
    }

    fn each_document(&self) -> impl Iterator<Item = (usize, &[u32])> {
        let starts = std::iter::once(0).chain(self.documents.iter().map(|&(_, end)| end));
        self.documents.iter().zip(starts).map(|(&(class, end), start)| (class, &self.tokens[start..end]))
    }

    /// The candidates of each class.
    ///
    /// Occurrences are sorted, not hashed: most phrases occur once, and a map of them all would be far larger.
    /// They are gathered for a slice of the first words at a time, which bounds the memory.
    fn entries(&self) -> Vec<Vec<Entry>> {
        const TOKENS_PER_PASS: usize = 1 << 21;
        let class_count = self.documents.iter().map(|&(class, _)| class + 1).max().unwrap_or(0);
        let mut classes: Vec<Vec<Entry>> = (0..class_count).map(|_| Vec::new()).collect();
        let passes = self.tokens.len().div_ceil(TOKENS_PER_PASS).next_power_of_two().min(64) as u32;
        let mut found: Vec<(Phrase, u32, u32)> = Vec::new();
        for pass in 0..passes {
            found.clear();
            for (document, (class, tokens)) in self.each_document().enumerate() {
                let is_due = |token: u32| token & STOP == 0 && (token >> FLAG_BITS) & (passes - 1) == pass;
                for start in (0..tokens.len()).filter(|&start| is_due(tokens[start])) {
                    self.each_phrase(&tokens[start..], |phrase| {
                        found.push((phrase, class as u32, document as u32))
                    });
                }
            }
            found.sort_unstable();
            for all in found.chunk_by(|a, b| a.0 == b.0) {
                let phrase = all[0].0;
                let needed = self.config.min_documents.max(if phrase[1] == ABSENT { 1 } else { 2 });
                if all.chunk_by(|a, b| a.2 == b.2).count() >= needed {
                    for in_class in all.chunk_by(|a, b| a.1 == b.1) {
                        let entry = Entry { phrase, count: in_class.len(), total: all.len() };
                        classes[in_class[0].1 as usize].push(entry);
                    }
                }
            }
        }
        classes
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

    fn fallback(&self, class: usize, terms: &[&str]) -> Vec<(Phrase, f64)> {
        let documents = self.each_document().filter(|&(other, _)| other == class);
        let mut tokens: Vec<u32> =
            documents.flat_map(|(_, tokens)| tokens).map(|token| token & !JOINED).collect();
        let has_content = tokens.iter().any(|token| token & STOP == 0);
        tokens.retain(|token| {
            (token & STOP == 0) == has_content && !terms[(token >> FLAG_BITS) as usize].is_empty()
        });
        tokens.sort_unstable();
        let share =
            |same: &[u32]| ([same[0] >> FLAG_BITS, ABSENT, ABSENT], same.len() as f64 / tokens.len() as f64);
        tokens.chunk_by(u32::eq).map(share).collect()
    }
}

fn best(mut weighted: Vec<(Phrase, f64)>, terms: &[&str], limit: usize) -> Vec<(String, f64)> {
    let words = |phrase: Phrase| phrase.into_iter().filter(|&id| id != ABSENT).map(|id| terms[id as usize]);
    let order =
        |a: &(Phrase, f64), b: &(Phrase, f64)| b.1.total_cmp(&a.1).then_with(|| words(a.0).cmp(words(b.0)));
    if weighted.len() > limit {
        weighted.select_nth_unstable_by(limit, order);
        weighted.truncate(limit);
    }
    weighted.sort_unstable_by(order);
    weighted.into_iter().map(|(phrase, weight)| (join(words(phrase)), weight)).collect()
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.fold(String::new(), |mut phrase, word| {
        if !phrase.is_empty() && !phrase.ends_with(is_unspaced) && !word.starts_with(is_unspaced) {
            phrase.push(' ');
        }
        phrase + word
    })
}

/// Thai, Lao, Burmese, Khmer, kana and Han are written without spaces.
fn is_unspaced(c: char) -> bool {
    matches!(c as u32, 0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff | 0x3005..=0x30ff | 0x3400..=0x9fff
        | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..=0x323af)
}
