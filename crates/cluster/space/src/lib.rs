//! The distinct vectors of a corpus, and the views of them that several methods share.
//!
//! ```
//! use whyclust_space::{Space, Vectors};
//!
//! let space = Space::new(Vectors::dense(ndarray::array![[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]]), 0);
//! assert_eq!(space.points(), 2);
//! assert_eq!(space.point_of, [0, 1, 0]);
//! ```

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use whyclust_context::Context;
pub use whyclust_explain::Vectors;
use whyclust_kmeans::Points;
use whyclust_similarity::{Neighbors, nearest, nearest_sparse};
use whyclust_spectral::{latent_axes, project, unit_rows};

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
/// The name under which the neighbour search is timed and reported.
const SEARCH_STAGE: &str = "finding neighbours";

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
    /// A hash of each point's vector.
    hashes: Vec<[u8; 32]>,
    is_part: bool,
    latent: OnceLock<Array2<f32>>,
    neighbors: OnceLock<Neighbors>,
}

/// A hash of the bits of one vector.
fn hash_of_row(vectors: &Vectors, row: usize) -> [u8; 32] {
    let vector = vectors.row(row);
    // Adding zero turns -0.0 into 0.0, so that the two count as equal.
    let dense = vector.dense.iter().map(|value| (value + 0.0).to_bits());
    let sparse = vector.sparse.iter().flat_map(|&(column, value)| [column as u32, value.to_bits()]);
    let bytes: Vec<u8> = dense.chain(sparse).flat_map(u32::to_le_bytes).collect();
    *blake3::hash(&bytes).as_bytes()
}

impl Space {
    /// Takes a unit vector for each text, in an order that is fixed by their content.
    pub fn new(vectors: Vectors, seed: u64) -> Self {
        let hashes: Vec<[u8; 32]> =
            (0..vectors.rows()).into_par_iter().map(|text| hash_of_row(&vectors, text)).collect();
        Self::with_hashes(vectors, &hashes, seed)
    }

    fn with_hashes(vectors: Vectors, hashes: &[[u8; 32]], seed: u64) -> Self {
        let mut point_of_hash = HashMap::new();
        let mut point_of = Vec::with_capacity(hashes.len());
        let mut texts = Vec::new();
        let mut key = blake3::Hasher::new();
        for (text, hash) in hashes.iter().enumerate() {
            let new_point = texts.len();
            let point = *point_of_hash.entry(hash).or_insert(new_point);
            if point == new_point {
                key.update(hash);
                texts.push(text);
            }
            point_of.push(point);
        }

        let vectors = if texts.len() == point_of.len() { vectors } else { vectors.select(&texts) };
        Self {
            vectors,
            hashes: texts.iter().map(|&text| hashes[text]).collect(),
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
        let mut number_of_word = HashMap::new();
        let mut vocabulary: Vec<Box<str>> = Vec::new();
        let mut words = Vec::with_capacity(self.points());
        for &text in &self.texts {
            let mut numbers = BTreeSet::new();
            for word in words_of(text) {
                let number = *number_of_word.entry(word).or_insert_with(|| {
                    vocabulary.push(word.into());
                    vocabulary.len() as u32 - 1
                });
                numbers.insert(number);
            }
            words.push(numbers.into_iter().collect());
        }
        Self { words, vocabulary: vocabulary.into(), ..self }
    }

    /// Number of points.
    pub fn points(&self) -> usize {
        self.texts.len()
    }

    /// The space of some of the points.
    pub fn select(&self, points: &[usize]) -> Self {
        let words = points.iter().filter_map(|&point| self.words.get(point).cloned()).collect();
        let hashes: Vec<[u8; 32]> = points.iter().map(|&point| self.hashes[point]).collect();
        Self {
            words,
            vocabulary: self.vocabulary.clone(),
            is_part: true,
            ..Self::with_hashes(self.vectors.select(points), &hashes, self.seed)
        }
    }

    /// Whether these are only some of a corpus's points.
    pub fn is_part(&self) -> bool {
        self.is_part
    }

    /// The file name under which the store keeps something that was made from this space. A part gets names of its
    /// own, so that it does not overwrite the files of the whole.
    pub fn file(&self, name: &str) -> String {
        format!("{name}{}.bin", if self.is_part { "-of-part" } else { "" })
    }

    /// The vectors as k-means takes them.
    pub fn rows(&self) -> Points<'_> {
        let sparse = self.vectors.sparse_block();
        if sparse.cols() > 0 { Points::Sparse(sparse) } else { Points::Dense(self.vectors.dense_block()) }
    }

    /// The vectors, or for sparse ones their projection on latent axes.
    pub fn dense(&self) -> Result<ArrayView2<'_, f32>> {
        let sparse = match self.rows() {
            Points::Dense(dense) => return Ok(dense),
            Points::Sparse(sparse) => sparse,
        };
        if let Some(latent) = self.latent.get() {
            return Ok(latent.view());
        }
        let axes = latent_axes(sparse, LATENT_DIMENSIONS, self.seed)?;
        let latent = unit_rows(project(sparse, axes.view()))?;
        Ok(self.latent.get_or_init(|| latent).view())
    }

    /// The `k` nearest other points of each point.
    pub fn neighbors(&self, k: usize, context: &Context) -> Result<Neighbors> {
        let width = k.max(LEAST_NEIGHBORS).min(self.points().saturating_sub(1));
        if let Some(known) = self.neighbors.get()
            && known.indices.ncols() >= width
        {
            return Ok(known.truncated(k));
        }
        let neighbors = context.stage(SEARCH_STAGE, || self.load_or_search(width, context))?;
        let truncated = neighbors.truncated(k);
        self.neighbors.get_or_init(|| neighbors);
        Ok(truncated)
    }

    /// Neighbour lists of length `width`, from the store if it has them.
    fn load_or_search(&self, width: usize, context: &Context) -> Result<Neighbors> {
        let key = blake3::keyed_hash(&self.key, &width.to_le_bytes());
        let (indices, cosines) = context.memo(&self.file("neighbors"), key.into(), || {
            let progress = context.steps(SEARCH_STAGE);
            let neighbors = match self.rows() {
                Points::Dense(dense) => nearest(dense, width, self.seed, &progress)?,
                Points::Sparse(sparse) => nearest_sparse(sparse, width, &progress)?,
            };
            Ok::<_, Error>((neighbors.indices, neighbors.cosines))
        })?;
        Ok(Neighbors { indices, cosines })
    }
}
