//! The distinct vectors of a corpus, and the views of them that several methods share.

use std::collections::HashMap;
use std::sync::OnceLock;

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use whyclust_explain::Vectors;
use whyclust_kmeans::Points;
use whyclust_similarity::{Neighbors, nearest, nearest_sparse};
use whyclust_spectral::latent_axes;

use crate::{Context, Result};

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
            latent: OnceLock::new(),
            neighbors: OnceLock::new(),
        }
    }

    /// Number of points.
    pub fn points(&self) -> usize {
        self.texts.len()
    }

    /// The space of some of the points.
    pub(crate) fn select(&self, points: &[usize]) -> Self {
        Self::new(self.vectors.select(points))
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
        let mut latent = &sparse * &latent_axes(sparse, LATENT_DIMENSIONS, 0)?;
        latent /= &latent.map_axis(Axis(1), |row| row.dot(&row).sqrt().max(1e-9)).insert_axis(Axis(1));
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
        let (indices, cosines) =
            context.stage("finding neighbours", || context.memo("neighbors.bin", key.into(), search))?;
        let found = Neighbors { indices, cosines };
        let truncated = found.truncated(k);
        self.neighbors.get_or_init(|| found);
        Ok(truncated)
    }
}
