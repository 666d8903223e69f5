//! Running an embedder over texts.

use ndarray::{Array2, ArrayView1};
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_explain::Vectors;
use whyclust_texts::{Corpus, Distinct};
use whyclust_words::{Kind, StopList, composed};

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};
use crate::masker::Masker;
use crate::options::Removal;
use crate::recipe::{Recipe, Source};
use crate::removal::{blank_out, show};
use crate::stored::Stored;

/// A chunk of texts is embedded at once. Its word vectors take some 400 times its bytes.
const CHUNK_BYTES: usize = 1 << 16;
const CHUNK_TEXTS: usize = 1024;
/// A text's special tokens cost the embedder about as much as so many bytes.
const SPECIAL_TOKEN_BYTES: usize = 10;
/// With more texts than this, the stages after embedding need the embedder's memory.
const MANY_TEXTS: usize = 20_000;

/// An embedder that is ready to run.
pub struct Features {
    /// All that decides a text's parts.
    pub recipe: Recipe,
    /// The recipe's stop words.
    pub stop: StopList,
    /// Whether the corpus that it was learnt from has several languages. An opened one does not know.
    pub is_mixed: bool,
    /// For the texts of a model that masks them.
    pub masker: Masker,
    pub(crate) embedder: Stored,
    /// The transformer, while a student is on trial in its place.
    pub(crate) teacher: Option<(Source, Stored)>,
}

impl Features {
    /// Opens the embedder of a saved model. `custom` is needed if that was an outside one. Texts in the context's store,
    /// if it has one, are not embedded again.
    pub fn open(recipe: Recipe, custom: Option<Box<dyn Embedder>>, context: &Context) -> Result<Self> {
        let embedder = recipe.source.open(custom, context)?;
        Ok(Self::new(recipe, embedder, context))
    }

    pub(crate) fn new(recipe: Recipe, embedder: Box<dyn Embedder>, context: &Context) -> Self {
        Self {
            stop: recipe.stop_list(),
            recipe,
            is_mixed: false,
            masker: Masker::default(),
            embedder: Stored::new(embedder, context),
            teacher: None,
        }
    }

    /// From now on keeps each word of some phrases from the embedder, with its plural, its possessive and its hashtag.
    pub fn ignore(&mut self, phrases: &[String]) {
        for phrase in phrases {
            for word in whyclust_words::segment(phrase) {
                let term = whyclust_words::term(&phrase[word.bytes]);
                self.recipe.ignored_terms.extend(whyclust_words::noun_forms(&term));
            }
        }
        self.stop = self.recipe.stop_list();
    }

    /// Makes sure that texts are embedded only once from now on, by a temporary store if there is no other.
    pub fn keep(&mut self, context: &Context) -> Result<()> {
        self.embedder.keep(context)
    }

    /// How many of the texts that have been asked for since the last call were in the store from an earlier job.
    pub fn take_reused(&mut self) -> usize {
        std::mem::take(&mut self.embedder.reused)
    }

    /// Drops from the context's store, whichever embedder made them, the vectors of texts that have not been asked for.
    pub fn prune(&mut self, context: &Context) -> Result<()> {
        self.embedder.prune(context)
    }

    /// Frees the embedder's memory until it is next needed.
    pub fn rest(&mut self) {
        self.embedder.inner.rest();
    }

    /// The same, if the work on so many texts needs the memory more than it would miss the time to load it again.
    pub fn rest_if_large(&mut self, texts: usize) {
        if texts > MANY_TEXTS {
            self.rest();
        }
    }

    /// Embeds `texts` chunk by chunk, shortest first, and hands each chunk to `visit` with its texts' indices.
    pub fn chunks(
        &mut self,
        texts: &[Distinct],
        stage: &str,
        context: &Context,
        mut visit: impl FnMut(&[usize], Vec<Embedded>),
    ) -> Result<()> {
        let mut order: Vec<usize> = (0..texts.len()).collect();
        order.sort_by_key(|&index| texts[index].text.len());
        let total_cost: usize = texts.iter().map(cost).sum();
        let mut done_cost = 0;
        let mut remaining = order.as_slice();
        while !remaining.is_empty() {
            let mut chunk = Vec::new();
            let mut chunk_cost = 0;
            for &index in remaining.iter().take(CHUNK_TEXTS) {
                chunk.push(texts[index]);
                chunk_cost += cost(&texts[index]);
                if chunk_cost >= CHUNK_BYTES {
                    break;
                }
            }
            let (indices, later) = remaining.split_at(chunk.len());
            visit(indices, self.embed(&chunk, context)?);
            remaining = later;
            done_cost += chunk_cost;
            context.report(stage, done_cost as u64, Some(total_cost as u64))?;
        }
        Ok(())
    }

    /// Embeds `texts` and maps each, with its index, in parallel.
    pub fn map<T: Send>(
        &mut self,
        texts: &[Distinct],
        stage: &str,
        context: &Context,
        map: impl Fn(usize, Embedded) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<Option<T>> = texts.iter().map(|_| None).collect();
        self.chunks(texts, stage, context, |indices, embedded| {
            let mapped: Vec<T> =
                indices.par_iter().zip(embedded).map(|(&index, embedded)| map(index, embedded)).collect();
            for (&index, result) in indices.iter().zip(mapped) {
                results[index] = Some(result);
            }
        })?;
        // Unlike `flatten`, this reuses the list's memory.
        Ok(results.into_iter().map(|result| result.expect("every text is in a chunk")).collect())
    }

    /// The unit vector of each text. With `tf`, `tfidf` or GloVe, a text with no known word has a zero vector.
    pub fn vectors(&mut self, texts: &[Distinct], stage: &str, context: &Context) -> Result<Vectors> {
        // The dense block's width is not known before the first text is embedded.
        let mut dense = Array2::zeros((0, 0));
        let mut sparse = vec![Vec::new(); texts.len()];
        self.chunks(texts, stage, context, |indices, embedded| {
            let vectors: Vec<_> = embedded.into_par_iter().map(|embedded| embedded.parts.vector()).collect();
            for (&index, vector) in indices.iter().zip(vectors) {
                if dense.nrows() == 0 {
                    dense = Array2::zeros((texts.len(), vector.dense.len()));
                }
                dense.row_mut(index).assign(&ArrayView1::from(&vector.dense));
                sparse[index] = vector.sparse;
            }
        })?;
        Ok(Vectors::new(dense, &sparse, self.recipe.sparse_width()))
    }

    /// The unit vector of each of some strings, in their order.
    pub fn phrases(&mut self, phrases: &[&str], stage: &str, context: &Context) -> Result<Vectors> {
        let corpus = Corpus::from_texts(phrases);
        let texts: Vec<Distinct> = corpus.by_row().flatten().collect();
        self.vectors(&texts, stage, context)
    }

    /// The same, as dense rows, for phrases that every corpus needs. A transformer reads them once on a machine.
    pub fn stock_phrases(&mut self, phrases: &[&str], context: &Context) -> Result<Array2<f32>> {
        let Some(identity) = self.recipe.plain_transformer().cloned() else {
            return Ok(self.phrases(phrases, "embedding", context)?.dense_block().to_owned());
        };
        let bytes = identity.cached(phrases, context, || self.phrase_bytes(phrases, context))?;
        let (numbers, _) = bytes.as_chunks();
        let values: Vec<f32> = numbers.iter().copied().map(f32::from_le_bytes).collect();
        let width = values.len() / phrases.len().max(1);
        let mut rows = Array2::from_shape_vec((phrases.len(), width), values).map_err(|_| Error::Shape)?;
        self.recipe.eraser.apply(rows.view_mut());
        for mut row in rows.outer_iter_mut() {
            row /= row.dot(&row).sqrt().max(1e-9);
        }
        Ok(rows)
    }

    /// The embedder's unrounded unit vector of each phrase, one after the other, as little-endian floats.
    fn phrase_bytes(&mut self, phrases: &[&str], context: &Context) -> Result<Vec<u8>> {
        let inputs: Vec<Input> = phrases
            .iter()
            .map(|&text| Input { text: text.into(), words: Vec::new(), vector: None, names_emoji: false })
            .collect();
        let embedded = self.embedder.inner.embed(&inputs, context)?;
        let values = embedded.iter().flat_map(|embedded| embedded.parts.vector().dense);
        Ok(values.flat_map(f32::to_le_bytes).collect())
    }

    /// A text as the embedder is shown it.
    pub(crate) fn input<'a>(&self, text: &Distinct<'a>, removed: &[bool]) -> Input<'a> {
        let input = show(text, removed, self.recipe.removal);
        if !self.recipe.tidies || text.text.is_ascii() {
            return input;
        }
        let names_emoji = text.scored().iter().any(|word| word.kind == Kind::Emoji);
        let input = Input { names_emoji, ..input };
        if composed(text.text) == text.text {
            input
        } else {
            input.respelled(|word| Some(composed(word).into()))
        }
    }

    fn embed(&mut self, texts: &[Distinct], context: &Context) -> Result<Vec<Embedded>> {
        if !self.recipe.takes_vectors() && texts.iter().any(|text| text.vector.is_some()) {
            return Err(Error::TakesNoVectors);
        }
        let removal = self.recipe.removal;
        let removed: Vec<Vec<bool>> = texts.par_iter().map(|text| self.removed(text)).collect();
        let shown: Vec<Input> =
            texts.par_iter().zip(&removed).map(|(text, removed)| self.input(text, removed)).collect();
        let raw = self.embedder.embed(&shown, context)?;
        let wanted = *self.recipe.dense_width.get_or_insert(raw[0].parts.dense.ncols());
        for embedded in &raw {
            let width = embedded.parts.dense.ncols();
            if width != wanted {
                return Err(Error::Width { wanted, found: width });
            }
        }
        let Recipe { reweighting, eraser, .. } = &self.recipe;
        let finish = |(mut embedded, removed, text): (Embedded, Vec<bool>, &Distinct)| {
            if removed.contains(&true) {
                embedded.parts = blank_out(embedded.parts, &removed, removal);
            }
            let terms = if reweighting.uses_terms() { text.terms().collect() } else { Vec::new() };
            reweighting.apply(&terms, &mut embedded.parts.dense, &mut embedded.parts.tokens);
            eraser.apply(embedded.parts.dense.view_mut());
            embedded
        };
        Ok((raw, removed, texts).into_par_iter().map(finish).collect())
    }

    /// Which of a text's words are removed. A text of such words alone keeps them all.
    fn removed(&self, text: &Distinct) -> Vec<bool> {
        let removes = self.recipe.removal != Removal::Display;
        let is_removed =
            |term| (removes && self.stop.contains(term)) || self.recipe.ignored_terms.contains(term);
        let mut removed: Vec<bool> = text.terms().map(is_removed).collect();
        if !removed.contains(&false) {
            removed.fill(false);
        }
        removed
    }
}

/// The work of embedding a text, in bytes.
fn cost(text: &Distinct) -> usize {
    text.text.len() + SPECIAL_TOKEN_BYTES
}
