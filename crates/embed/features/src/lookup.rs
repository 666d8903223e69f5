//! Embedders that need no context: term counts, GloVe, and a caller's own vectors.

use ndarray::{Array2, ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_embed_static::{Glove, Vectorizer};
use whyclust_explain::{Entry, Parts};

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};

/// A zero part for each word of a text, and one for the rest.
fn zeros(text: &Input, width: usize) -> Parts {
    Parts::dense(Array2::zeros((text.words.len() + 1, width)), vec![0.0; text.words.len() + 1])
}

impl Embedder for Vectorizer {
    fn name(&self) -> String {
        "term counts".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> Result<Vec<Embedded>> {
        let count = |text: &Input| {
            let mut parts = zeros(text, 0);
            for term in self.parts(&text.text, &text.words) {
                let part = term.word.unwrap_or(text.words.len());
                parts.sparse.push(Entry { part, column: term.term as usize, value: term.weight });
                parts.tokens[part] += 1.0;
            }
            parts.into()
        };
        Ok(texts.par_iter().map(count).collect())
    }
}

impl Embedder for Glove {
    fn name(&self) -> String {
        "GloVe".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> Result<Vec<Embedded>> {
        let look_up = |text: &Input| {
            let mut parts = zeros(text, self.dimensions());
            for (part, span) in text.words.iter().enumerate() {
                if let Some(vector) = self.get(&text.text[span.clone()]) {
                    parts.dense.row_mut(part).assign(&ArrayView1::from(vector));
                    parts.tokens[part] = 1.0;
                }
            }
            parts.into()
        };
        Ok(texts.par_iter().map(look_up).collect())
    }
}

/// Takes the vector that comes with each text as its one part.
pub(crate) struct Given;

impl Embedder for Given {
    fn name(&self) -> String {
        "your own vectors".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> Result<Vec<Embedded>> {
        let as_one_part = |text: &Input| {
            let vector = ArrayView1::from(text.vector.ok_or(Error::NeedsVectors)?);
            Ok(Parts::dense(vector.insert_axis(Axis(0)).to_owned(), vec![1.0]).into())
        };
        texts.iter().map(as_one_part).collect()
    }
}
