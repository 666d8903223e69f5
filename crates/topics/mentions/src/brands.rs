//! The name of what all the feedback is about, such as the airline in its own reviews.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, ArrayView2, Axis};
use whyclust_erase::Eraser;
use whyclust_texts::Passages;

/// So many texts are looked at, and a brand is in this share of them.
const TEXTS: usize = 2000;
const USUAL: f32 = 0.25;
/// Where more than this share of all words have capitals, as in German, a capital does not show a name.
const CAPITALS: f32 = 0.2;

/// The terms that many texts have, and mostly write with a capital inside a sentence.
fn brands(passages: &Passages, stop: &[bool]) -> Vec<u32> {
    let (corpus, terms) = (passages.corpus(), passages.units().vocabulary());
    // For each term: its texts, its uses inside a sentence, and those with a capital.
    let mut counts = BTreeMap::<&str, [f32; 3]>::new();
    for text in corpus.texts().take(TEXTS) {
        BTreeSet::from_iter(text.terms())
            .into_iter()
            .for_each(|term| counts.entry(term).or_default()[0] += 1.0);
        for (word, term) in text.words.iter().zip(text.terms()).filter(|(word, _)| !word.opens_sentence) {
            let own = counts.entry(term).or_default();
            (own[1], own[2]) =
                (own[1] + 1.0, own[2] + f32::from(text.text[word.bytes()].starts_with(char::is_uppercase)));
        }
    }
    let [uses, capitals] = [1, 2].map(|at| counts.values().map(|own| own[at]).sum::<f32>());
    let is_brand = |own: &[f32; 3]| {
        capitals <= CAPITALS * uses
            && own[0] >= USUAL * corpus.distinct().min(TEXTS) as f32
            && 2.0 * own[2] > own[1]
    };
    counts
        .iter()
        .filter(|(_, own)| is_brand(own))
        .filter_map(|(term, _)| terms.number(term))
        .filter(|&term| !stop[term as usize])
        .collect()
}

/// Keeps the brands from making a topic of every clause that names them: adds their directions among the first units' vectors
/// to `subjects`, and their terms to `stop`.
pub fn erase_brands(passages: &Passages, x: ArrayView2<f32>, subjects: &mut Eraser, stop: &mut [bool]) {
    for term in brands(passages, stop) {
        let has = Array1::from_shape_fn(x.nrows(), |unit| {
            f32::from(passages.units().text(unit).words.iter().any(|word| word.term == term))
        });
        let direction = (&has - has.mean().unwrap_or(0.0)).dot(&x);
        subjects.extend(direction.view().insert_axis(Axis(0)), 1, 1e-6);
        stop[term as usize] = true;
    }
}
