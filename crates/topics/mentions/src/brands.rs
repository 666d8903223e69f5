//! The name of what all the feedback is about, such as the airline in its own reviews.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, ArrayView2, Axis};
use whyclust_erase::Eraser;
use whyclust_texts::{ClauseId, Clauses, Corpus};

/// So many texts are looked at.
const SAMPLE: usize = 2000;
/// A brand is in at least this share of them.
const LEAST_SHARE: f32 = 0.25;
/// Where more than this share of all words have capitals, as in German, a capital does not show a name.
const MOST_CAPITALS: f32 = 0.2;

/// How the sampled texts use a term.
#[derive(Debug, Default)]
struct Usage {
    /// The texts that have it.
    texts: f32,
    /// Its uses that do not open a sentence.
    inner_uses: f32,
    /// Those of them with a capital.
    capitalized: f32,
}

fn count_usage(corpus: &Corpus) -> BTreeMap<&str, Usage> {
    let mut usages = BTreeMap::<&str, Usage>::new();
    for text in corpus.texts().take(SAMPLE) {
        for term in text.terms().collect::<BTreeSet<_>>() {
            usages.entry(term).or_default().texts += 1.0;
        }
        for (word, term) in text.words.iter().zip(text.terms()) {
            if word.opens_sentence {
                continue;
            }
            let usage = usages.entry(term).or_default();
            usage.inner_uses += 1.0;
            if text.text[word.bytes()].starts_with(char::is_uppercase) {
                usage.capitalized += 1.0;
            }
        }
    }
    usages
}

/// The terms that many texts have, and mostly write with a capital inside a sentence.
fn brands(corpus: &Corpus, stop: &[bool]) -> Vec<u32> {
    let usages = count_usage(corpus);
    let inner_uses: f32 = usages.values().map(|usage| usage.inner_uses).sum();
    let capitalized: f32 = usages.values().map(|usage| usage.capitalized).sum();
    if capitalized > MOST_CAPITALS * inner_uses {
        return Vec::new();
    }
    let least_texts = LEAST_SHARE * corpus.distinct().min(SAMPLE) as f32;
    usages
        .iter()
        .filter(|(_, usage)| usage.texts >= least_texts && 2.0 * usage.capitalized > usage.inner_uses)
        .filter_map(|(term, _)| corpus.vocabulary().number(term))
        .filter(|&term| !stop[term as usize])
        .collect()
}

/// Keeps the brands from making a topic of every clause that names them: adds their directions to `subjects`, and their
/// terms to `stop`. The `vectors` are those of the first distinct clauses.
pub fn erase_brands(clauses: &Clauses, vectors: ArrayView2<f32>, subjects: &mut Eraser, stop: &mut [bool]) {
    for brand in brands(clauses.corpus(), stop) {
        let names_brand = |clause: ClauseId| clauses.get(clause).words.iter().any(|word| word.term == brand);
        let indicator: Array1<f32> =
            ClauseId::first(vectors.nrows()).map(names_brand).map(f32::from).collect();
        let direction = (&indicator - indicator.mean().unwrap_or(0.0)).dot(&vectors);
        subjects.extend(direction.view().insert_axis(Axis(0)), 1, 1e-6);
        stop[brand as usize] = true;
    }
}
