//! Scores for the top words of a set of topics.

use foldhash::{HashMap, HashSet};

/// gensim's constants for `c_npmi`.
const WINDOW: usize = 10;
const EPSILON: f64 = 1e-12;

/// How much each topic's words occur together, from -1 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Coherence {
    /// For each topic; `None` if fewer than two of its words occur in the documents.
    pub topics: Vec<Option<f64>>,
    /// The mean over the topics that have a score.
    pub mean: Option<f64>,
}

/// The mean NPMI over the pairs of each topic's words, in sliding windows of ten words.
///
/// It equals gensim's `c_npmi`, including that a word which slides out of a window counts as gone even if the
/// window holds another copy. Words that occur in no document are left out.
pub fn coherence(documents: &[Vec<&str>], topics: &[Vec<&str>]) -> Coherence {
    let _span = tracing::info_span!("coherence").entered();
    let mut ids: HashMap<&str, usize> = HashMap::default();
    let mut id_of = |&word| {
        let next = ids.len();
        *ids.entry(word).or_insert(next)
    };
    let topics: Vec<Vec<usize>> = topics.iter().map(|words| words.iter().map(&mut id_of).collect()).collect();
    let mut windows = Windows {
        total: 0,
        with_word: vec![0; ids.len()],
        with_pair: topics.iter().flat_map(|words| pairs(words)).map(|pair| (pair, 0)).collect(),
    };
    for document in documents {
        let words: Vec<Option<usize>> = document.iter().map(|word| ids.get(word).copied()).collect();
        windows.slide(&words);
    }
    let scores: Vec<Option<f64>> = topics.iter().map(|words| windows.mean_npmi(words)).collect();
    Coherence { mean: mean(scores.iter().flatten().copied()), topics: scores }
}

/// The share of the topics' words that are distinct: 1 if no word is repeated, 0 if there are none.
pub fn diversity(topics: &[Vec<&str>]) -> f64 {
    let words = || topics.iter().flatten();
    words().collect::<HashSet<_>>().len() as f64 / words().count().max(1) as f64
}

/// The ids of two different words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    lower: usize,
    higher: usize,
}

/// The number of windows: in all, with each word, and with each pair of words that share a topic.
struct Windows {
    total: usize,
    with_word: Vec<usize>,
    with_pair: HashMap<Pair, usize>,
}

impl Windows {
    /// Counts the windows of a document, in which the words of no topic are `None`. A document shorter than a window is
    /// one window.
    fn slide(&mut self, document: &[Option<usize>]) {
        let mut inside: Vec<usize> = document.iter().take(WINDOW).flatten().copied().collect();
        inside.sort_unstable();
        inside.dedup();
        // Successive windows with the same topic words are recorded at once.
        let mut equal_windows = 1;
        for (&leaving, &entering) in document.iter().zip(document.iter().skip(WINDOW)) {
            if leaving.is_some() || entering.is_some() {
                self.record(&inside, equal_windows);
                equal_windows = 0;
                inside.retain(|&word| Some(word) != leaving && Some(word) != entering);
                inside.extend(entering);
            }
            equal_windows += 1;
        }
        self.record(&inside, equal_windows);
    }

    fn record(&mut self, words: &[usize], windows: usize) {
        self.total += windows;
        for &word in words {
            self.with_word[word] += windows;
        }
        for pair in pairs(words) {
            if let Some(count) = self.with_pair.get_mut(&pair) {
                *count += windows;
            }
        }
    }

    fn mean_npmi(&self, words: &[usize]) -> Option<f64> {
        mean(pairs(words).filter_map(|pair| self.npmi(pair)))
    }

    /// `None` if one of the words is in no window.
    fn npmi(&self, pair: Pair) -> Option<f64> {
        let share = |count: usize| count as f64 / self.total as f64;
        let joint = share(self.with_pair[&pair]) + EPSILON;
        let by_chance = share(self.with_word[pair.lower]) * share(self.with_word[pair.higher]);
        // Two words that are in every window are as close as words can be; the formula gives 0 / 0.
        let npmi = if joint >= 1.0 { 1.0 } else { (joint / by_chance).ln() / -joint.ln() };
        (by_chance > 0.0).then_some(npmi)
    }
}

/// Each word with each different word before it.
fn pairs(words: &[usize]) -> impl Iterator<Item = Pair> {
    (0..words.len()).flat_map(|position| pairs_with(words[position], &words[..position]))
}

fn pairs_with(word: usize, others: &[usize]) -> impl Iterator<Item = Pair> {
    let different = others.iter().filter(move |&&other| other != word);
    different.map(move |&other| Pair { lower: word.min(other), higher: word.max(other) })
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0;
    for value in values {
        sum += value;
        count += 1;
    }
    (count > 0).then(|| sum / f64::from(count))
}
