//! The distinct vectors of a corpus, and the views of them that several methods share.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use whyclust_embed_static::Lexicon;
use whyclust_explain::Vectors;
use whyclust_kmeans::Points;
use whyclust_similarity::{Neighbors, nearest, nearest_sparse};
use whyclust_spectral::{latent_axes, unit_rows};
use whyclust_words::StopList;

use crate::describe::{Term, terms};
use crate::wording::widen;
use crate::{Context, Result, Text};

/// Neighbour lists are made at least this long, so that one search serves every method and the map.
const LEAST_NEIGHBORS: usize = 15;
/// Sparse vectors are projected on this many latent axes for the methods that need dense ones.
const LATENT_DIMENSIONS: usize = 200;

/// Distinct vectors. Texts with equal vectors, such as two spellings that differ in case, are one point.
#[derive(Debug)]
pub struct Space {
    pub(crate) vectors: Vectors,
    /// The point of each text.
    pub point_of: Vec<usize>,
    /// The first text of each point.
    pub(crate) texts: Vec<usize>,
    pub(crate) key: [u8; 32],
    /// The content words of each point, numbered; empty if the space has none.
    pub(crate) words: Vec<Vec<u32>>,
    /// The word of each number.
    pub(crate) vocabulary: Arc<[Box<str>]>,
    /// The vectors with word evidence beside them, where the rule takes that.
    wide: Option<Vectors>,
    /// Whether these are only some of a corpus's points.
    is_part: bool,
    latent: OnceLock<Array2<f32>>,
    neighbors: OnceLock<Neighbors>,
}

impl Space {
    /// Takes a unit vector for each text, in an order that is fixed by their content.
    pub fn new(vectors: Vectors) -> Self {
        let hash = |row: usize| {
            let x = vectors.row(row);
            let sparse = x.sparse.iter().flat_map(|&(column, value)| [column as u32, value.to_bits()]);
            let words = x.dense.iter().map(|value| (value + 0.0).to_bits()).chain(sparse);
            *blake3::hash(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>()).as_bytes()
        };
        let hashes: Vec<[u8; 32]> = (0..vectors.rows()).into_par_iter().map(hash).collect();
        let (mut points, mut texts, mut key) = (HashMap::new(), Vec::new(), blake3::Hasher::new());
        let mut point = |text: usize, hash| {
            *points.entry(hash).or_insert_with(|| {
                key.update(&hashes[text]);
                texts.push(text);
                texts.len() - 1
            })
        };
        let point_of: Vec<usize> = hashes.iter().enumerate().map(|(text, hash)| point(text, hash)).collect();
        let vectors = if texts.len() == point_of.len() { vectors } else { vectors.select(&texts) };
        Self {
            vectors,
            point_of,
            texts,
            key: key.finalize().into(),
            words: Vec::new(),
            vocabulary: Arc::default(),
            wide: None,
            is_part: false,
            latent: OnceLock::new(),
            neighbors: OnceLock::new(),
        }
    }

    /// Adds the content words of the texts that the vectors came from, which the diffusion method also weighs.
    pub(crate) fn with_words(self, texts: &[Text], stop: &StopList) -> Self {
        let content = |&text: &usize| {
            terms(texts[text].text, stop).into_iter().filter(Term::is_content).map(|term| term.text)
        };
        let mut numbers = HashMap::new();
        let mut number = |terms: Vec<Box<str>>| {
            let number = |term| {
                let next = numbers.len() as u32;
                *numbers.entry(term).or_insert(next)
            };
            terms.into_iter().map(number).collect::<BTreeSet<u32>>().into_iter().collect()
        };
        let blocks = self
            .texts
            .chunks(4096)
            .flat_map(|block| block.par_iter().map(|text| content(text).collect()).collect::<Vec<_>>());
        let words = blocks.map(&mut number).collect();
        let mut vocabulary = vec![Box::default(); numbers.len()];
        numbers.into_iter().for_each(|(term, number)| vocabulary[number as usize] = term);
        Self { words, vocabulary: vocabulary.into(), ..self }
    }

    /// Puts a model's word evidence, if it has any, beside the vectors.
    pub(crate) fn with_lexicon(self, lexicon: Option<&Lexicon>, texts: &[Text]) -> Self {
        let wide =
            lexicon.map(|lexicon| widen(&self.vectors, lexicon, |point| texts[self.texts[point]].text));
        Self { wide, ..self }
    }

    /// The vectors that the rule takes.
    pub(crate) fn features(&self) -> &Vectors {
        self.wide.as_ref().unwrap_or(&self.vectors)
    }

    /// Number of points.
    pub fn points(&self) -> usize {
        self.texts.len()
    }

    /// The space of some of the points.
    pub(crate) fn select(&self, points: &[usize]) -> Self {
        let words = points.iter().filter_map(|&point| self.words.get(point).cloned()).collect();
        Self {
            words,
            vocabulary: self.vocabulary.clone(),
            is_part: true,
            ..Self::new(self.vectors.select(points))
        }
    }

    /// The store's name for something made from this space. A part must not displace what the whole keeps.
    pub(crate) fn file(&self, name: &str) -> String {
        format!("{name}{}.bin", if self.is_part { "-of-part" } else { "" })
    }

    pub(crate) fn rows(&self) -> Points<'_> {
        match self.vectors.sparse_block() {
            sparse if sparse.cols() > 0 => Points::Sparse(sparse),
            _ => Points::Dense(self.vectors.dense_block()),
        }
    }

    /// The vectors, or for sparse ones their projection on latent axes.
    pub fn dense(&self) -> Result<ArrayView2<'_, f32>> {
        let sparse = match (self.rows(), self.latent.get()) {
            (Points::Dense(dense), _) => return Ok(dense),
            (_, Some(latent)) => return Ok(latent.view()),
            (Points::Sparse(sparse), None) => sparse,
        };
        let latent = unit_rows(&sparse * &latent_axes(sparse, LATENT_DIMENSIONS, 0)?)?;
        Ok(self.latent.get_or_init(|| latent).view())
    }

    /// The `k` nearest other points of each point.
    pub fn neighbors(&self, k: usize, context: &Context) -> Result<Neighbors> {
        let width = k.max(LEAST_NEIGHBORS).min(self.points().saturating_sub(1));
        if let Some(known) = self.neighbors.get().filter(|known| known.indices.ncols() >= width) {
            return Ok(known.truncated(k));
        }
        let (key, progress) =
            (blake3::keyed_hash(&self.key, &width.to_le_bytes()), context.steps("finding neighbours"));
        let search = || {
            let found = match self.rows() {
                Points::Dense(dense) => nearest(dense, width, 0, &progress)?,
                Points::Sparse(sparse) => nearest_sparse(sparse, width, &progress)?,
            };
            Ok((found.indices, found.cosines))
        };
        let (indices, cosines) = context
            .stage("finding neighbours", || context.memo(&self.file("neighbors"), key.into(), search))?;
        let found = Neighbors { indices, cosines };
        let truncated = found.truncated(k);
        self.neighbors.get_or_init(|| found);
        Ok(truncated)
    }
}
