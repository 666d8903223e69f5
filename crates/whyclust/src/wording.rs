//! What the rule sees: the embedder's vectors and, with the diffusion method, word evidence beside them.

use ndarray::{Array2, ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_embed_static::Lexicon;
use whyclust_explain::{Vector, Vectors};
use whyclust_words::{segment, term};

use crate::Model;
use crate::features::Embedded;

impl Model {
    /// Adds word evidence to a text's parts, and returns the vector that the rule decides on.
    pub(crate) fn read(&self, text: &str, embedded: &mut Embedded) -> Vector {
        let x = embedded.parts.vector();
        let Some(lexicon) = &self.lexicon else { return x };
        let block = lexicon.parts(&embedded.terms(text));
        embedded.parts = embedded.parts.widened(&x, block.view());
        x.widened(block.view())
    }

    /// The dense features that the rule takes.
    pub(crate) fn dense_width(&self) -> usize {
        self.embedder
            .dense_width
            .unwrap_or(0)
            .saturating_add(self.lexicon.as_ref().map_or(0, Lexicon::dimensions))
    }
}

/// What [`Model::read`] gives for each of some dense vectors, whose texts are `text(row)`.
pub(crate) fn widen<'a>(
    vectors: &Vectors,
    lexicon: &Lexicon,
    text: impl Fn(usize) -> &'a str + Sync,
) -> Vectors {
    let mut wide = Array2::zeros((vectors.rows(), vectors.features() + lexicon.dimensions()));
    wide.axis_iter_mut(Axis(0)).into_par_iter().enumerate().for_each(|(row, mut out)| {
        let terms: Vec<String> =
            segment(text(row)).into_iter().map(|word| term(&text(row)[word.bytes])).collect();
        out.assign(&ArrayView1::from(&vectors.row(row).widened(lexicon.parts(&terms).view()).dense));
    });
    Vectors::dense(wide)
}
