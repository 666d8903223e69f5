//! The distinct vectors of a corpus, and the views of them that several methods share.
//!
//! ```
//! use whyclust_space::{Space, Vectors};
//!
//! let space = Space::new(Vectors::dense(ndarray::array![[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]]), 0);
//! assert_eq!((space.points(), &space.point_of[..]), (2, &[0, 1, 0][..]));
//! ```

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use whyclust_context::Context;
pub use whyclust_explain::Vectors;
use whyclust_kmeans::Points;
use whyclust_similarity::{Neighbors, nearest, nearest_sparse};
use whyclust_spectral::{latent_axes, unit_rows};

/// Why a space could not be searched, smoothed or cut.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant is the error of the stage that it names")]
pub enum Error {
    #[error(transparent)]
    Context(#[from] whyclust_context::Error),
    #[error(transparent)]
    Kmeans(#[from] whyclust_kmeans::Error),
    #[error(transparent)]
    Similarity(#[from] whyclust_similarity::Error),
    #[error(transparent)]
    Spectral(#[from] whyclust_spectral::Error),
}

type Result<T> = std::result::Result<T, Error>;

/// Neighbour lists are made at least this long, so that one search serves every method and the map.
const LEAST_NEIGHBORS: usize = 15;
/// Sparse vectors are projected on this many latent axes for the methods that need dense ones.
const LATENT_DIMENSIONS: usize = 200;

/// Distinct vectors. Texts with equal vectors, such as two spellings that differ in case, are one point.
#[derive(Debug)]
pub struct Space {
    /// The vector of each point.
    pub vectors: Vectors,
    /// The point of each text.
    pub point_of: Vec<usize>,
    /// The first text of each point.
    pub texts: Vec<usize>,
    /// The seed of every random step that is taken on it.
    pub seed: u64,
    /// A hash of the vectors and the seed.
    pub key: [u8; 32],
    /// The content words of each point, numbered; empty if the space has none.
    pub words: Vec<Vec<u32>>,
    /// The word of each number.
    pub vocabulary: Arc<[Box<str>]>,
    is_part: bool,
    latent: OnceLock<Array2<f32>>,
    neighbors: OnceLock<Neighbors>,
}

impl Space {
    /// Takes a unit vector for each text, in an order that is fixed by their content.
    pub fn new(vectors: Vectors, seed: u64) -> Self {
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
            seed,
            key: key.update(&seed.to_le_bytes()).finalize().into(),
            words: Vec::new(),
            vocabulary: Arc::default(),
            is_part: false,
            latent: OnceLock::new(),
            neighbors: OnceLock::new(),
        }
    }

    /// Adds the content words of each text, which the diffusion method also weighs.
    pub fn with_words<'a, W: IntoIterator<Item = &'a str>>(self, words_of: impl Fn(usize) -> W) -> Self {
        let (mut numbers, mut vocabulary) = (HashMap::new(), Vec::new());
        let mut number = |term: &'a str| {
            *numbers.entry(term).or_insert_with(|| {
                vocabulary.push(term.into());
                vocabulary.len() as u32 - 1
            })
        };
        let numbered =
            |&text: &usize| Vec::from_iter(BTreeSet::from_iter(words_of(text).into_iter().map(&mut number)));
        let words = self.texts.iter().map(numbered).collect();
        Self { words, vocabulary: vocabulary.into(), ..self }
    }

    /// Number of points.
    pub fn points(&self) -> usize {
        self.texts.len()
    }

    /// The space of some of the points.
    pub fn select(&self, points: &[usize]) -> Self {
        let words = points.iter().filter_map(|&point| self.words.get(point).cloned()).collect();
        Self {
            words,
            vocabulary: self.vocabulary.clone(),
            is_part: true,
            ..Self::new(self.vectors.select(points), self.seed)
        }
    }

    /// Whether these are only some of a corpus's points.
    pub fn is_part(&self) -> bool {
        self.is_part
    }

    /// The store's name for something made from this space. A part must not displace what the whole keeps.
    pub fn file(&self, name: &str) -> String {
        format!("{name}{}.bin", if self.is_part { "-of-part" } else { "" })
    }

    /// The vectors as k-means takes them.
    pub fn rows(&self) -> Points<'_> {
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
        let latent = unit_rows(&sparse * &latent_axes(sparse, LATENT_DIMENSIONS, self.seed)?)?;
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
                Points::Dense(dense) => nearest(dense, width, self.seed, &progress)?,
                Points::Sparse(sparse) => nearest_sparse(sparse, width, &progress)?,
            };
            Ok::<_, Error>((found.indices, found.cosines))
        };
        let (indices, cosines) = context
            .stage("finding neighbours", || context.memo(&self.file("neighbors"), key.into(), search))?;
        let found = Neighbors { indices, cosines };
        let truncated = found.truncated(k);
        self.neighbors.get_or_init(|| found);
        Ok(truncated)
    }
}
