//! Texts to additive parts, by whichever embedder a model names.

mod embedder;
mod export;
mod lookup;
mod removal;
mod transformer;

use ndarray::{Array2, ArrayView1};
use rayon::prelude::*;
use whyclust_embed_static::{Glove, Vectorizer};
use whyclust_explain::{Parts, Vectors};
use whyclust_words::{StopList, Word, segment, term};

pub(crate) use embedder::{Embedder, Source};
use lookup::{count_terms, look_up, own_vector};
use removal::{Shown, blank_out, show};
pub(crate) use transformer::{Identity, Transformer};

use crate::{Context, Error, Removal, Result, Text};

/// A chunk of texts is embedded at once. Its word vectors take some 400 times its bytes.
const CHUNK_BYTES: usize = 1 << 16;
const CHUNK_TEXTS: usize = 1024;

/// A text's words, and a part for each.
pub(crate) struct Embedded {
    pub words: Vec<Word>,
    pub parts: Parts,
    /// The share of the text that the embedder could not read.
    pub unknown_share: f32,
    pub residual: Option<f32>,
}

impl Embedded {
    pub fn terms(&self, text: &str) -> Vec<String> {
        self.words.iter().map(|word| term(&text[word.bytes.clone()])).collect()
    }
}

enum Backend<'a> {
    Transformer(Box<Transformer<'a>>),
    Terms(Vectorizer),
    Glove(Glove),
    Given,
}

/// An embedder that is ready to run.
pub(crate) struct Features<'a> {
    pub embedder: Embedder,
    pub stop: StopList,
    backend: Backend<'a>,
    context: &'a Context<'a>,
}

impl<'a> Features<'a> {
    /// Opens the embedder of a saved model.
    pub fn open(embedder: Embedder, context: &'a Context<'a>) -> Result<Self> {
        let backend = match &embedder.source {
            Source::Transformer(identity) => {
                Backend::Transformer(Transformer::new(identity.clone(), context).into())
            }
            Source::Terms(vectorizer) => Backend::Terms(vectorizer.clone()),
            Source::Glove { path, fingerprint } => match Glove::load(
                context.exported.as_ref().map_or(path.clone(), |folder| folder.join(export::GLOVE)),
            )? {
                glove if glove.fingerprint() == *fingerprint => Backend::Glove(glove),
                _ => return Err(Error::EmbedderChanged(path.display().to_string())),
            },
            Source::Given => Backend::Given,
        };
        Ok(Self { stop: embedder.stop_list(), embedder, backend, context })
    }

    /// Whether texts embedded from now on are added to the store, which is a temporary one if the context has none.
    pub fn keep(&mut self, keep: bool) -> Result<()> {
        match &mut self.backend {
            Backend::Transformer(transformer) => transformer.keep(keep),
            _ => Ok(()),
        }
    }

    /// Texts that were taken from the store so far.
    pub fn reused(&self) -> usize {
        if let Backend::Transformer(transformer) = &self.backend { transformer.reused } else { 0 }
    }

    /// Frees the transformer's memory until it is next needed.
    pub fn rest(&mut self) {
        if let Backend::Transformer(transformer) = &mut self.backend {
            transformer.unload();
        }
    }

    /// Embeds `texts` chunk by chunk, shortest first, and hands each chunk to `visit` with its texts' indices.
    pub fn chunks(
        &mut self,
        texts: &[Text],
        stage: &str,
        mut visit: impl FnMut(&[usize], Vec<Embedded>),
    ) -> Result<()> {
        let mut order: Vec<usize> = (0..texts.len()).collect();
        order.sort_by_key(|&at| texts[at].text.len());
        // A text costs about ten bytes' worth of special tokens.
        let cost = |at: &usize| texts[*at].text.len() + 10;
        let (mut done, total) = (0, order.iter().map(cost).sum::<usize>() as u64);
        let mut left = &order[..];
        while !left.is_empty() {
            let before = left.iter().scan(0, |bytes, at| Some(std::mem::replace(bytes, *bytes + cost(at))));
            let count = before.take(CHUNK_TEXTS).take_while(|&bytes| bytes < CHUNK_BYTES).count();
            let chunk = left.split_off(..count).expect("the count is within the slice");
            let embedded = self.embed(&chunk.iter().map(|&at| texts[at]).collect::<Vec<_>>())?;
            visit(chunk, embedded);
            done += chunk.iter().map(cost).sum::<usize>() as u64;
            self.context.report(stage, done, Some(total))?;
        }
        Ok(())
    }

    /// Embeds `texts` and maps each, with its index, in parallel.
    pub fn map<T: Send>(
        &mut self,
        texts: &[Text],
        stage: &str,
        map: impl Fn(usize, Embedded) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<Option<T>> = texts.iter().map(|_| None).collect();
        self.chunks(texts, stage, |indices, embedded| {
            let mapped: Vec<T> =
                indices.par_iter().zip(embedded).map(|(&at, embedded)| map(at, embedded)).collect();
            indices.iter().zip(mapped).for_each(|(&at, result)| results[at] = Some(result));
        })?;
        Ok(results.into_iter().flatten().collect())
    }

    /// The unit vector of each text.
    pub fn vectors(&mut self, texts: &[Text], stage: &str) -> Result<Vectors> {
        let (mut dense, mut sparse) = (Array2::zeros((0, 0)), vec![Vec::new(); texts.len()]);
        self.chunks(texts, stage, |indices, embedded| {
            let vectors: Vec<_> = embedded.into_par_iter().map(|embedded| embedded.parts.vector()).collect();
            for (&at, vector) in indices.iter().zip(vectors) {
                if dense.nrows() == 0 {
                    dense = Array2::zeros((texts.len(), vector.dense.len()));
                }
                dense.row_mut(at).assign(&ArrayView1::from(&vector.dense));
                sparse[at] = vector.sparse;
            }
        })?;
        Ok(Vectors::new(dense, &sparse, self.embedder.sparse_width()))
    }

    fn embed(&mut self, texts: &[Text]) -> Result<Vec<Embedded>> {
        let given = matches!(self.backend, Backend::Given);
        if texts.iter().any(|text| text.vector.is_some() != given) {
            return Err(Error::Invalid(
                if given {
                    "this model was fitted on your own vectors, so it cannot read a text; give predict --vectors too"
                } else {
                    "this model embeds its texts itself; leave out --vectors"
                }
                .into(),
            ));
        }
        let removal = self.embedder.removal;
        let split: Vec<(Vec<Word>, Vec<bool>)> = texts.par_iter().map(|text| self.split(text)).collect();
        let shown = texts
            .par_iter()
            .zip(&split)
            .map(|(text, (words, removed))| show(text.text, words, removed, removal));
        let shown: Vec<Shown> = shown.collect();
        let raw = match &mut self.backend {
            Backend::Transformer(transformer) => transformer.embed(&shown)?,
            Backend::Terms(vectorizer) => {
                shown.par_iter().map(|shown| count_terms(vectorizer, shown)).collect()
            }
            Backend::Glove(glove) => shown.par_iter().map(|shown| look_up(glove, shown)).collect(),
            Backend::Given => texts.iter().filter_map(|text| text.vector).map(own_vector).collect(),
        };
        let width = *self.embedder.dense_width.get_or_insert(raw[0].parts.dense.ncols());
        if let Some(odd) = raw.iter().map(|raw| raw.parts.dense.ncols()).find(|&found| found != width) {
            return Err(Error::Invalid(format!(
                "the model takes vectors of {width} numbers, and these have {odd}"
            )));
        }
        let reweighting = &self.embedder.reweighting;
        let finish = |mut embedded: Embedded, words, removed: Vec<bool>, text: &Text| {
            if removed.contains(&true) {
                embedded.parts = blank_out(embedded.parts, &removed, removal);
            }
            embedded.words = words;
            let terms = if reweighting.uses_terms() { embedded.terms(text.text) } else { Vec::new() };
            reweighting.apply(&terms, &mut embedded.parts.dense, &mut embedded.parts.tokens);
            embedded
        };
        Ok((raw, split, texts)
            .into_par_iter()
            .map(|(raw, (words, removed), text)| finish(raw, words, removed, text))
            .collect())
    }

    /// A text's words, and which of them are removed. A text of stop words alone keeps them all.
    fn split(&self, text: &Text) -> (Vec<Word>, Vec<bool>) {
        let words = if text.vector.is_some() { Vec::new() } else { segment(text.text) };
        let removes = self.embedder.removal != Removal::Display;
        let is_stop = |word: &Word| removes && self.stop.contains(&term(&text.text[word.bytes.clone()]));
        let mut removed: Vec<bool> = words.iter().map(is_stop).collect();
        if !removed.contains(&false) {
            removed.fill(false);
        }
        (words, removed)
    }
}
