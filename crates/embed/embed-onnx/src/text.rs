//! A text as it goes in, and as it comes out.

use std::ops::Range;

use ndarray::{Array1, Array2};

/// A text and where its words are.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The text, of any length.
    pub text: &'a str,
    /// Byte spans, ascending and disjoint.
    pub words: &'a [Range<usize>],
}

/// A text's vector in parts. They sum to the pooled vector times a positive factor.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoded {
    /// A row for each word: the sum of its tokens' vectors. A token across words is shared by overlap.
    pub words: Array2<f32>,
    /// The number of tokens in each word.
    pub word_tokens: Vec<f32>,
    /// The sum over special tokens, the prompt, punctuation and anything else that is in no word.
    pub rest: Vec<f32>,
    /// The number of tokens in `rest`. Only mean pooling counts `[CLS]`.
    pub rest_tokens: f32,
    /// The share of the words' characters that the tokenizer does not know.
    pub unknown_share: f32,
    /// With [`crate::Pooling::Cls`]: the length of what the fit leaves over, relative to the `[CLS]` vector's.
    pub residual: Option<f32>,
}

impl Encoded {
    /// The sum of the words and the rest, not normalised.
    pub fn sum(&self) -> Array1<f32> {
        self.words.rows().into_iter().fold(Array1::from(self.rest.clone()), |sum, word| sum + word)
    }
}
