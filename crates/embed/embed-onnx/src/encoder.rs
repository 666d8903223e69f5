//! Texts to windows, windows to batches, batches to sums.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use ndarray::{Array2, Axis};
use rayon::prelude::*;

use crate::config::{Config, Kernels, Pooling};
use crate::error::Error;
use crate::pool::{Sums, WindowVectors, unknown_share};
use crate::sessions::Sessions;
use crate::settings;
use crate::text::{Encoded, Input};
use crate::tokens::{Tokenizer, Tokens};

/// Tokens in a batch: enough to pay for reading the weights, few enough to stay in the processor's cache.
pub(crate) const BATCH_TOKENS: usize = 256;
/// Batches for each thread whose token vectors are held at once.
const BATCHES_IN_FLIGHT: usize = 64;

/// A transformer with its tokenizer. It can be shared between threads.
pub struct Encoder {
    tokenizer: Tokenizer,
    sessions: Sessions,
    pooling: Pooling,
    dimensions: usize,
}

/// Some tokens of one text that go through the model together.
struct Window {
    text: usize,
    tokens: Range<usize>,
    /// With the prompt, but without special tokens.
    length: usize,
}

impl Encoder {
    /// Loads the runtime, the tokenizer and one session.
    pub fn load(config: &Config) -> Result<Self, Error> {
        Self::load_with(config, Kernels::default())
    }

    /// The same with a choice of kernels.
    pub fn load_with(config: &Config, kernels: Kernels) -> Result<Self, Error> {
        let _span = tracing::info_span!("load model").entered();
        let pooling = match config.pooling {
            Some(pooling) => pooling,
            None => settings::pooling(&config.folder)?,
        };
        let (tokenizer, sessions) = rayon::join(
            || Tokenizer::load(&config.folder, config.prompt.as_deref().unwrap_or_default()),
            || Sessions::open(&config.runtime, &config.graph, kernels),
        );
        let tokenizer = tokenizer?;
        let sessions = sessions?;
        if pooling != Pooling::Mean && tokenizer.opening.is_empty() {
            return Err(Error::NoClsToken);
        }
        let empty_text: Vec<i64> =
            tokenizer.opening.iter().chain(&tokenizer.closing).map(|&id| id.into()).collect();
        let (.., dimensions) = sessions.run(&empty_text, 1)?.dim();
        Ok(Self { tokenizer, sessions, pooling, dimensions })
    }

    /// The length of a vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The pooling in use.
    pub fn pooling(&self) -> Pooling {
        self.pooling
    }

    /// The most tokens in one pass of the model, special ones included.
    pub fn window(&self) -> usize {
        self.tokenizer.window
    }

    /// How many sessions are loaded and idle. Each holds its own copy of the layers' weights.
    pub fn sessions(&self) -> usize {
        self.sessions.count()
    }

    /// Whether the tokenizer has tokens for all of a word.
    pub fn knows(&self, word: &str) -> bool {
        self.tokenizer.knows(word)
    }

    /// For each token of the vocabulary, the sum of the vectors of a text that is only that token. `progress` hears how many
    /// are done of how many, and stops the work by returning `false`, which gives `None`.
    pub fn each_token(
        &self,
        progress: impl Fn(u64, u64) -> bool + Sync,
    ) -> Result<Option<Array2<f32>>, Error> {
        // Each text is the token and two special ones.
        const BATCH_TEXTS: usize = BATCH_TOKENS / 3;
        let vocabulary = self.tokenizer.size();
        let mut sums = Array2::zeros((vocabulary, self.dimensions));
        let done = AtomicU64::new(0);
        let went_on: Vec<bool> = sums
            .axis_chunks_iter_mut(Axis(0), BATCH_TEXTS)
            .enumerate()
            .par_bridge()
            .map(|(batch, mut rows)| {
                let done_before = done.fetch_add(rows.nrows() as u64, Ordering::Relaxed);
                if !progress(done_before, vocabulary as u64) {
                    return Ok(false);
                }
                let first_token = batch * BATCH_TEXTS;
                rows.assign(&self.run_single_tokens(first_token..first_token + rows.nrows())?);
                Ok(true)
            })
            .collect::<Result<_, Error>>()?;
        let was_stopped = went_on.contains(&false);
        Ok((!was_stopped).then_some(sums))
    }

    /// A row for each of some tokens of the vocabulary: the sum of the vectors of a text that is only that token.
    fn run_single_tokens(&self, tokens: Range<usize>) -> Result<Array2<f32>, Error> {
        let Tokenizer { opening, closing, .. } = &self.tokenizer;
        let texts = tokens.len();
        let mut ids: Vec<i64> = Vec::new();
        for token in tokens {
            ids.extend(opening.iter().chain(&[token as u32]).chain(closing).map(|&id| i64::from(id)));
        }
        Ok(self.sessions.run(&ids, texts)?.sum_axis(Axis(1)))
    }

    /// Embeds texts on the current rayon pool. A text's result does not depend on the others, or on the pool.
    ///
    /// Only windows of equal length share a batch, so hundreds of texts of similar length run fastest.
    /// The result takes `4 * dimensions` bytes for each word.
    pub fn encode(&self, inputs: &[Input]) -> Result<Vec<Encoded>, Error> {
        let _span = tracing::info_span!("encode", texts = inputs.len()).entered();
        if let Some(index) = inputs.iter().position(|input| !has_valid_spans(input)) {
            return Err(Error::Spans(index));
        }
        let tokens: Vec<Tokens> =
            inputs.par_iter().map(|input| self.tokenizer.tokenize(input.text)).collect::<Result<_, _>>()?;
        let windows = self.windows_longest_first(&tokens);
        let batches = batches(&windows);

        let mut sums: Vec<Sums> =
            inputs.par_iter().map(|input| Sums::new(input.words.len(), self.dimensions)).collect();
        // One text is not worth loading a second session for.
        let in_flight = if inputs.len() == 1 { 1 } else { BATCHES_IN_FLIGHT * rayon::current_num_threads() };
        for batches in batches.chunks(in_flight) {
            let windows = batches.iter().copied().flatten();
            let mut by_text: Vec<Vec<_>> = inputs.iter().map(|_| Vec::new()).collect();
            for (window, vectors) in windows.zip(self.run_batches(batches, &tokens)?) {
                by_text[window.text].push((vectors, &tokens[window.text].text[window.tokens.clone()]));
            }
            (&mut sums, by_text, inputs).into_par_iter().for_each(|(sums, windows, input)| {
                for (vectors, tokens) in windows {
                    sums.add(vectors, tokens, input.words);
                }
            });
        }

        let mut encoded = Vec::with_capacity(inputs.len());
        for ((sums, input), tokens) in sums.into_iter().zip(inputs).zip(&tokens) {
            encoded.push(sums.finish(unknown_share(input, &tokens.text, self.tokenizer.unknown)));
        }
        Ok(encoded)
    }

    fn windows_longest_first(&self, texts: &[Tokens]) -> Vec<Window> {
        let mut windows = Vec::new();
        for (text, tokens) in texts.iter().enumerate() {
            for range in self.tokenizer.windows(tokens) {
                windows.push(Window { text, length: tokens.prompt.len() + range.len(), tokens: range });
            }
        }
        // The sort is stable, so a text's windows are summed in the same order among any other texts.
        windows.sort_by_key(|window| Reverse(window.length));
        windows
    }

    /// Runs batches in parallel, and gives the vectors of their windows in order.
    fn run_batches(
        &self,
        batches: &[&[Window]],
        tokens: &[Tokens],
    ) -> Result<impl Iterator<Item = WindowVectors>, Error> {
        // Threads take the batches in order, so the shortest come last and no thread waits long for another.
        let by_batch: BTreeMap<usize, Vec<WindowVectors>> = batches
            .iter()
            .enumerate()
            .par_bridge()
            .map(|(index, batch)| Ok((index, self.run_batch(batch, tokens)?)))
            .collect::<Result<_, Error>>()?;
        Ok(by_batch.into_values().flatten())
    }

    fn run_batch(&self, batch: &[Window], tokens: &[Tokens]) -> Result<Vec<WindowVectors>, Error> {
        let Tokenizer { opening, closing, unpooled, .. } = &self.tokenizer;
        let mut ids: Vec<i64> = Vec::new();
        for window in batch {
            let Tokens { prompt, text } = &tokens[window.text];
            let text_ids = text[window.tokens.clone()].iter().map(|token| &token.id);
            ids.extend(opening.iter().chain(prompt).chain(text_ids).chain(closing).map(|&id| i64::from(id)));
        }
        let states = self.sessions.run(&ids, batch.len())?;
        let (.., dimensions) = states.dim();
        if dimensions != self.dimensions {
            return Err(Error::Inference("its output is not one vector for each token".into()));
        }
        let vectors = states.outer_iter().zip(batch).map(|(states, window)| {
            let before_text = opening.len() + tokens[window.text].prompt.len();
            WindowVectors::new(states, before_text, *unpooled, self.pooling)
        });
        Ok(vectors.collect())
    }
}

/// Cuts each run of equally long windows into batches of about [`BATCH_TOKENS`] tokens.
fn batches(windows: &[Window]) -> Vec<&[Window]> {
    let mut batches = Vec::new();
    for equally_long in windows.chunk_by(|a, b| a.length == b.length) {
        let with_special_tokens = equally_long[0].length + 2;
        batches.extend(equally_long.chunks((BATCH_TOKENS / with_special_tokens).max(1)));
    }
    batches
}

fn has_valid_spans(input: &Input) -> bool {
    input.words.iter().all(|word| input.text.get(word.clone()).is_some())
        && input.words.windows(2).all(|pair| pair[0].end <= pair[1].start)
}
