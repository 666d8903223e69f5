//! A token classifier, such as a model of named entities.

use std::ops::Range;
use std::path::Path;

use ndarray::{ArrayView1, s};
use rayon::prelude::*;

use crate::config::Kernels;
use crate::encoder::BATCH_TOKENS;
use crate::error::Error;
use crate::sessions::Sessions;
use crate::settings;
use crate::tokens::{Token, Tokenizer, Tokens};

/// A transformer that tells how likely each token is to be a part of one kind of entity.
pub struct Tagger {
    tokenizer: Tokenizer,
    sessions: Sessions,
    /// The model's labels for that kind.
    labels: Vec<usize>,
}

impl Tagger {
    /// Loads a `graph` that gives each token a logit for each label, and the settings in its checkpoint's `folder`.
    /// `entity` is what the labels that count end with, such as `PER`.
    pub fn load(runtime: &Path, graph: &Path, folder: &Path, entity: &str) -> Result<Self, Error> {
        let _span = tracing::info_span!("load tagger").entered();
        let (tokenizer, sessions) =
            rayon::join(|| Tokenizer::load(folder, ""), || Sessions::open(runtime, graph, Kernels::Fused));
        Ok(Self { tokenizer: tokenizer?, sessions: sessions?, labels: settings::labels(folder, entity)? })
    }

    /// A word's id, if it is one token.
    pub fn id(&self, word: &str) -> Option<u32> {
        self.tokenizer.id(word)
    }

    /// The tokens of each text, with their probabilities. A text's result does not depend on the others.
    #[allow(clippy::type_complexity, reason = "plain data")]
    pub fn tag(&self, texts: &[&str]) -> Result<Vec<Vec<(Range<usize>, f32)>>, Error> {
        let tokens: Vec<Tokens> =
            texts.par_iter().map(|text| self.tokenizer.tokenize(text)).collect::<Result<_, _>>()?;
        let mut windows: Vec<(usize, &[Token])> = Vec::new();
        for (text, tokens) in tokens.iter().enumerate() {
            windows.extend(
                self.tokenizer.windows(tokens).into_iter().map(|window| (text, &tokens.text[window])),
            );
        }
        // Only windows of equal length share a batch, so there is no padding.
        windows.sort_by_key(|(_, tokens)| tokens.len());
        let mut batches = Vec::new();
        for equally_long in windows.chunk_by(|a, b| a.1.len() == b.1.len()) {
            batches.extend(equally_long.chunks((BATCH_TOKENS / (equally_long[0].1.len() + 2)).max(1)));
        }
        let by_batch: Vec<_> =
            batches.par_iter().with_max_len(1).map(|batch| self.run(batch)).collect::<Result<_, _>>()?;

        let mut tagged = vec![Vec::new(); texts.len()];
        for (&(text, tokens), probabilities) in windows.iter().zip(by_batch.into_iter().flatten()) {
            tagged[text].extend(tokens.iter().map(|token| token.bytes.clone()).zip(probabilities));
        }
        for tokens in &mut tagged {
            tokens.sort_by_key(|(bytes, _)| bytes.start);
        }
        Ok(tagged)
    }

    /// The probabilities of the tokens of each window of a batch.
    fn run(&self, batch: &[(usize, &[Token])]) -> Result<Vec<Vec<f32>>, Error> {
        let Tokenizer { opening, closing, .. } = &self.tokenizer;
        let mut ids: Vec<i64> = Vec::new();
        for (_, tokens) in batch {
            let text_ids = tokens.iter().map(|token| &token.id);
            ids.extend(opening.iter().chain(text_ids).chain(closing).map(|&id| i64::from(id)));
        }
        let logits = self.sessions.run(&ids, batch.len())?;
        let of_texts = logits.slice(s![.., opening.len().., ..]);
        let of_window = |(logits, (_, tokens)): (ndarray::ArrayView2<f32>, &(usize, &[Token]))| {
            logits.outer_iter().take(tokens.len()).map(|logits| self.probability(logits)).collect()
        };
        Ok(of_texts.outer_iter().zip(batch).map(of_window).collect())
    }

    fn probability(&self, logits: ArrayView1<f32>) -> f32 {
        let largest = logits.fold(f32::MIN, |largest, &logit| largest.max(logit));
        let weights = logits.mapv(|logit| (logit - largest).exp());
        self.labels.iter().filter_map(|&label| weights.get(label)).sum::<f32>() / weights.sum()
    }
}
