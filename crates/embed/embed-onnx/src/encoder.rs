//! Texts to windows, windows to batches, batches to sums.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use ndarray::{Array2, Axis};
use rayon::prelude::*;

use crate::config::{Config, Pooling};
use crate::error::Error;
use crate::pool::{Parts, Sums, unknown_share};
use crate::sessions::Sessions;
use crate::settings;
use crate::text::{Encoded, Input};
use crate::tokens::{Tokenizer, Tokens};

/// Tokens in a batch: enough to pay for reading the weights, few enough to stay in the processor's cache.
const BATCH_TOKENS: usize = 256;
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
        let _span = tracing::info_span!("load model").entered();
        let pooling = config.pooling.map_or_else(|| settings::pooling(&config.folder), Ok)?;
        let (tokenizer, sessions) = rayon::join(
            || Tokenizer::load(&config.folder, config.prompt.as_deref().unwrap_or_default()),
            || Sessions::open(&config.runtime, &config.graph),
        );
        let (tokenizer, sessions) = (tokenizer?, sessions?);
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
        let (Tokenizer { opening, closing, .. }, size) = (&self.tokenizer, self.tokenizer.size());
        let (mut sums, batch) = (Array2::zeros((size, self.dimensions)), BATCH_TOKENS / 3);
        let done = AtomicU64::new(0);
        let went_on =
            sums.axis_chunks_iter_mut(Axis(0), batch).enumerate().par_bridge().map(|(at, mut out)| {
                if !progress(done.fetch_add(out.nrows() as u64, Ordering::Relaxed), size as u64) {
                    return Ok(false);
                }
                let text = |id: usize| {
                    opening.iter().copied().chain([id as u32]).chain(closing.iter().copied()).map(i64::from)
                };
                let ids: Vec<i64> = (at * batch..).take(out.nrows()).flat_map(text).collect();
                out.assign(&self.sessions.run(&ids, out.nrows())?.sum_axis(Axis(1)));
                Ok(true)
            });
        let went_on: Vec<bool> = went_on.collect::<Result<_, Error>>()?;
        Ok((!went_on.contains(&false)).then_some(sums))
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
        let mut windows: Vec<Window> = (tokens.iter().enumerate())
            .flat_map(|(text, all)| {
                let window = move |tokens: Range<usize>| Window {
                    text,
                    length: all.prompt.len() + tokens.len(),
                    tokens,
                };
                self.tokenizer.windows(all).into_iter().map(window)
            })
            .collect();
        // The sort is stable, so a text's windows are summed in the same order among any other texts.
        windows.sort_by_key(|window| Reverse(window.length));
        let batches: Vec<&[Window]> = (windows.chunk_by(|a, b| a.length == b.length))
            .flat_map(|alike| alike.chunks((BATCH_TOKENS / (alike[0].length + 2)).max(1)))
            .collect();

        let mut sums: Vec<Sums> =
            inputs.par_iter().map(|input| Sums::new(input.words.len(), self.dimensions)).collect();
        // One text is not worth loading a second session for.
        let in_flight = if inputs.len() == 1 { 1 } else { BATCHES_IN_FLIGHT * rayon::current_num_threads() };
        for batches in batches.chunks(in_flight) {
            // Threads take the batches in order, so the shortest come last and no thread waits long for another.
            let runs = batches
                .iter()
                .enumerate()
                .par_bridge()
                .map(|(at, batch)| Ok((at, self.run(batch, &tokens)?)));
            let parts: BTreeMap<usize, Vec<Parts>> = runs.collect::<Result<_, Error>>()?;
            let mut by_text: Vec<Vec<_>> = inputs.iter().map(|_| Vec::new()).collect();
            for (window, parts) in batches.iter().copied().flatten().zip(parts.into_values().flatten()) {
                by_text[window.text].push((parts, &tokens[window.text].own[window.tokens.clone()]));
            }
            (&mut sums, by_text, inputs).into_par_iter().for_each(|(sums, windows, input)| {
                windows.into_iter().for_each(|(parts, tokens)| sums.add(parts, tokens, input.words));
            });
        }
        let unknown = inputs
            .iter()
            .zip(&tokens)
            .map(|(input, tokens)| unknown_share(input, &tokens.own, self.tokenizer.unknown));
        Ok(sums.into_iter().zip(unknown).map(|(sums, unknown)| sums.finish(unknown)).collect())
    }

    fn run(&self, batch: &[Window], tokens: &[Tokens]) -> Result<Vec<Parts>, Error> {
        let Tokenizer { opening, closing, unpooled, .. } = &self.tokenizer;
        let ids = batch.iter().flat_map(|window| {
            let Tokens { prompt, own } = &tokens[window.text];
            let own = own[window.tokens.clone()].iter().map(|token| &token.id);
            opening.iter().chain(prompt).chain(own).chain(closing).map(|&id| i64::from(id))
        });
        let states = self.sessions.run(&ids.collect::<Vec<_>>(), batch.len())?;
        if states.dim().2 != self.dimensions {
            return Err(Error::Inference("its output is not one vector for each token".into()));
        }
        let parts = states.outer_iter().zip(batch).map(|(states, window)| {
            Parts::new(states, opening.len() + tokens[window.text].prompt.len(), *unpooled, self.pooling)
        });
        Ok(parts.collect())
    }
}

fn has_valid_spans(input: &Input) -> bool {
    input.words.iter().all(|word| input.text.get(word.clone()).is_some())
        && input.words.windows(2).all(|pair| pair[0].end <= pair[1].start)
}
