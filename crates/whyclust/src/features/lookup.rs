//! Parts from embedders that need no context: term counts, GloVe, and a caller's own vectors.

use ndarray::{Array2, ArrayView1};
use whyclust_embed_static::{Glove, Vectorizer};
use whyclust_explain::{Entry, Parts};

use super::{Embedded, Shown};

/// Parts from a vocabulary, in which a word without tokens is unknown.
fn from_vocabulary(parts: Parts) -> Embedded {
    let words = &parts.tokens[..parts.tokens.len() - 1];
    let unknown_share =
        words.iter().filter(|&&tokens| tokens == 0.0).count() as f32 / words.len().max(1) as f32;
    Embedded { words: Vec::new(), parts, unknown_share, residual: None }
}

pub(super) fn count_terms(vectorizer: &Vectorizer, shown: &Shown) -> Embedded {
    let rest = shown.spans.len();
    let mut parts = Parts::dense(Array2::zeros((rest + 1, 0)), vec![0.0; rest + 1]);
    for found in vectorizer.parts(&shown.text, &shown.spans) {
        let part = found.word.unwrap_or(rest);
        parts.sparse.push(Entry { part, column: found.term as usize, value: found.weight });
        parts.tokens[part] += 1.0;
    }
    from_vocabulary(parts)
}

pub(super) fn look_up(glove: &Glove, shown: &Shown) -> Embedded {
    let count = shown.spans.len() + 1;
    let mut parts = Parts::dense(Array2::zeros((count, glove.dimensions())), vec![0.0; count]);
    for (part, span) in shown.spans.iter().enumerate() {
        if let Some(vector) = glove.get(&shown.text[span.clone()]) {
            parts.dense.row_mut(part).assign(&ArrayView1::from(vector));
            parts.tokens[part] = 1.0;
        }
    }
    from_vocabulary(parts)
}

pub(super) fn own_vector(vector: &[f32]) -> Embedded {
    from_vocabulary(Parts::dense(
        ArrayView1::from(vector).insert_axis(ndarray::Axis(0)).to_owned(),
        vec![1.0],
    ))
}
