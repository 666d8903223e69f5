//! What the statements of all topics and frames are measured by.

use foldhash::HashMap;
use ndarray::{Array1, Array2, ArrayView2, s};
use whyclust_features::Features;
use whyclust_learn::Points;
use whyclust_texts::{Clauses, Distinct};
use whyclust_words::{Language, stem};

/// Two clauses say the same if their likeness is over this, times the corpus's variance. Answers to one question vary
/// little, and what is left of them when they are centred says the same at a lower cosine.
const LIKENESS: f32 = 0.49;
/// Some models put all texts close together.
const LEAST_VARIANCE: f32 = 0.4;

/// The centre of a corpus, and its words. Later waves change neither.
#[derive(Debug)]
pub struct Ground {
    /// The mean of the first wave's vectors.
    mean: Array1<f32>,
    pub(crate) least_likeness: f32,
    pub(crate) is_english: bool,
    stop: Vec<bool>,
    /// For each term, the first with the same stem.
    stems: Vec<u32>,
}

fn normalize_rows(rows: &mut Array2<f32>) {
    for mut row in rows.outer_iter_mut() {
        row /= row.dot(&row).sqrt().max(1e-9);
    }
}

impl Ground {
    /// Measures a corpus.
    pub fn new(points: &Points, clauses: &Clauses, features: &Features) -> Self {
        let width = features.recipe.dense_width.unwrap_or(0);
        let first_wave = clauses.waves().next().unwrap_or_default();
        let vectors = points.features().dense_block();
        let mut sum = Array1::zeros(width);
        let mut count = 0.0;
        for point in (0..points.count()).filter(|&point| first_wave.contains(&points.clause(point).0)) {
            let vector = vectors.slice(s![point, ..width]);
            sum.scaled_add(vector.dot(&vector).sqrt().max(1e-9).recip(), &vector);
            count += 1.0;
        }
        let mean = sum / f32::max(count, 1.0);

        let vocabulary = clauses.vocabulary();
        let stop = vocabulary.stops(&features.stop);
        let language = features.recipe.language();
        let mut first_with_stem = HashMap::<String, u32>::default();
        let first_of =
            |term: u32| *first_with_stem.entry(stem(vocabulary.term(term), language)).or_insert(term);
        Self {
            least_likeness: LIKENESS * (1.0 - mean.dot(&mean)).max(LEAST_VARIANCE),
            mean,
            is_english: language == Language::ENGLISH,
            stems: (0..stop.len() as u32).map(first_of).collect(),
            stop,
        }
    }

    /// The embedder's part of some vectors, centred and at unit length.
    pub(crate) fn centred(&self, vectors: ArrayView2<f32>) -> Array2<f32> {
        let mut rows = vectors.slice(s![.., ..self.mean.len()]).to_owned();
        normalize_rows(&mut rows);
        rows -= &self.mean;
        normalize_rows(&mut rows);
        rows
    }

    /// The stems of a clause's content words, each once.
    pub(crate) fn stems(&self, clause: &Distinct) -> Vec<u32> {
        let mut stems = Vec::new();
        for word in clause.words.iter().filter(|word| word.is_content(&self.stop)) {
            let stem = self.stems[word.term as usize];
            if !stems.contains(&stem) {
                stems.push(stem);
            }
        }
        stems
    }
}
