//! Scores for the top words of a set of topics.

use foldhash::{HashMap, HashSet};

/// gensim's constants for `c_npmi`.
const WINDOW: usize = 10;
const EPSILON: f64 = 1e-12;

/// How well each topic's words keep company, from -1 to 1.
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
    let mut id = |word| {
        let next = ids.len();
        *ids.entry(word).or_insert(next)
    };
    let topics: Vec<Vec<usize>> =
        topics.iter().map(|words| words.iter().map(|&word| id(word)).collect()).collect();
    let together = topics.iter().flat_map(|words| pairs(words)).map(|pair| (pair, 0)).collect();
    let mut windows = Windows { count: 0, holding: vec![0; ids.len()], together };
    for document in documents {
        windows.slide(&document.iter().map(|word| ids.get(word).copied()).collect::<Vec<_>>());
    }
    let topics: Vec<Option<f64>> =
        topics.iter().map(|words| mean(pairs(words).filter_map(|pair| windows.npmi(pair)))).collect();
    Coherence { mean: mean(topics.iter().flatten().copied()), topics }
}

/// The share of the topics' words that are distinct: 1 if no word is repeated, 0 if there are none.
pub fn diversity(topics: &[Vec<&str>]) -> f64 {
    let words = || topics.iter().flatten();
    words().collect::<HashSet<_>>().len() as f64 / words().count().max(1) as f64
}

/// The number of windows: in all, with each word, and with each pair of words that share a topic.
struct Windows {
    count: usize,
    holding: Vec<usize>,
    together: HashMap<(usize, usize), usize>,
}

impl Windows {
    /// A document shorter than a window is one window.
    fn slide(&mut self, document: &[Option<usize>]) {
        let mut inside: Vec<usize> = document.iter().take(WINDOW).flatten().copied().collect();
        inside.sort_unstable();
        inside.dedup();
        let mut unchanged = 1;
        for (&leaving, &entering) in document.iter().zip(document.iter().skip(WINDOW)) {
            if leaving.is_some() || entering.is_some() {
                self.record(&inside, std::mem::take(&mut unchanged));
                inside.retain(|&word| Some(word) != leaving && Some(word) != entering);
                inside.extend(entering);
            }
            unchanged += 1;
        }
        self.record(&inside, unchanged);
    }

    fn record(&mut self, words: &[usize], windows: usize) {
        self.count += windows;
        words.iter().for_each(|&word| self.holding[word] += windows);
        for pair in pairs(words) {
            if let Some(count) = self.together.get_mut(&pair) {
                *count += windows;
            }
        }
    }

    fn npmi(&self, (a, b): (usize, usize)) -> Option<f64> {
        let share = |count: usize| count as f64 / self.count as f64;
        let joint = share(self.together[&(a, b)]) + EPSILON;
        let by_chance = share(self.holding[a]) * share(self.holding[b]);
        // Two words that are in every window are as close as words can be; the formula gives 0 / 0.
        (by_chance > 0.0).then(|| if joint >= 1.0 { 1.0 } else { (joint / by_chance).ln() / -joint.ln() })
    }
}

fn pairs(words: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let all =
        words.iter().enumerate().flat_map(|(i, &a)| words[..i].iter().map(move |&b| (a.min(b), a.max(b))));
    all.filter(|(a, b)| a != b)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
