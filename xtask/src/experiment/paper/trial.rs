//! One set under study: the runs of each setup, computed once and kept on disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use whyclust::Embedding;
use whyclust_eval_hungarian::score;
use whyclust_explain::Vectors;
use whyclust_kmeans::{Points, kmeans};
use whyclust_similarity::{FullGraph, Rows};
use whyclust_spectral::Affinity;

use super::plan::Setup;
use crate::sets::Set;

/// The runs of one setup, by seed.
pub struct Runs {
    pub setup: Setup,
    /// The cluster of each text.
    pub labels: Vec<Vec<usize>>,
    pub f1: Vec<f64>,
}

pub struct Trial {
    pub set: Set,
    /// Whether this is a whole set, of which another trial has the sample.
    pub whole: bool,
    seeds: u64,
    content: blake3::Hash,
    /// Every setup so far, with its key.
    pub done: RefCell<Vec<(blake3::Hash, Rc<Runs>)>>,
    vectors: RefCell<HashMap<String, Rc<Vectors>>>,
}

impl Trial {
    pub fn new(set: Set, whole: bool, seeds: u64) -> Result<Self> {
        let content = blake3::hash(&serde_json::to_vec(&(&set.texts, &set.classes))?);
        Ok(Self { set, whole, seeds, content, done: RefCell::default(), vectors: RefCell::default() })
    }

    pub fn title(&self) -> String {
        let scope = if self.whole { "all " } else { "" };
        format!("{}, {scope}{}", self.set.name, self.set.texts.len())
    }

    /// `None` if the setup is for samples only, or cannot cluster this set.
    pub fn runs(&self, setup: &Setup) -> Result<Option<Rc<Runs>>> {
        if self.whole && !setup.whole {
            return Ok(None);
        }
        let key = self.key(setup)?;
        if let Some((_, runs)) = self.done.borrow().iter().find(|(known, _)| *known == key) {
            return Ok(Some(runs.clone()));
        }
        let path = crate::scratch("paper-runs").join(format!("{}.json", key.to_hex()));
        if !path.exists() {
            eprintln!("{}: {}; {}", self.title(), setup.name, setup.clustering());
            match self.cluster(&*self.vectors(&setup.embedding)?, setup) {
                Ok(labels) => crate::write(&path, serde_json::to_vec(&labels)?)?,
                Err(cause) => {
                    eprintln!("  left out: {cause}");
                    return Ok(None);
                }
            }
        }
        let labels: Vec<Vec<usize>> = crate::read_json(&path)?;
        let f1 =
            labels.iter().map(|labels| Ok(score(&self.set.classes, labels)?.f1)).collect::<Result<_>>()?;
        let runs = Rc::new(Runs { setup: setup.clone(), labels, f1 });
        self.done.borrow_mut().push((key, runs.clone()));
        Ok(Some(runs))
    }

    fn key(&self, setup: &Setup) -> Result<blake3::Hash> {
        let Setup { embedding, laplacian, eigenvectors, negatives, .. } = setup;
        let mut embedding = embedding.clone();
        if let Some(path) = embedding.model.as_deref().and_then(|model| model.strip_prefix("glove:")) {
            let read = |file| blake3::Hasher::new().update_reader(file).map(|hasher| hasher.finalize());
            let content = std::fs::File::open(path).and_then(read);
            embedding.model =
                Some(content.with_context(|| format!("cannot read {path}; give --glove"))?.to_string());
        }
        let version = env!("CARGO_PKG_VERSION");
        let settings =
            format!("{version} {embedding:?} {laplacian:?} {eigenvectors} {negatives} {}", self.seeds);
        Ok(blake3::keyed_hash(self.content.as_bytes(), settings.as_bytes()))
    }

    fn vectors(&self, embedding: &Embedding) -> Result<Rc<Vectors>> {
        let (mut known, key) = (self.vectors.borrow_mut(), format!("{embedding:?}"));
        if !known.contains_key(&key) {
            known.insert(key.clone(), self.set.vectors(embedding)?.into());
        }
        Ok(known[&key].clone())
    }

    /// Solves the eigenproblem once, and runs k-means for each seed.
    fn cluster(&self, vectors: &Vectors, setup: &Setup) -> Result<Vec<Vec<usize>>> {
        let k = self.set.labels.len();
        let each_seed = |points: Points| {
            let config = |seed| whyclust_kmeans::Config { seed, ..whyclust_kmeans::Config::new(k) };
            (0..self.seeds).map(|seed| Ok(kmeans(points, &config(seed))?.labels)).collect()
        };
        let (rows, points) = match (vectors.dense_block(), vectors.sparse_block()) {
            (_, sparse) if sparse.cols() > 0 => (Rows::Sparse(sparse), Points::Sparse(sparse)),
            (dense, _) => (Rows::Dense(dense), Points::Dense(dense)),
        };
        let Some(laplacian) = setup.laplacian else { return each_seed(points) };
        let graph = FullGraph::new(rows, setup.negatives, whyclust::Spectral::default().shift)?;
        let affinity = Affinity::Operator { n: graph.len(), apply: &|block| graph.apply(block) };
        let config = whyclust_spectral::Config {
            k,
            laplacian,
            eigenvectors: setup.eigenvectors,
            ..Default::default()
        };
        each_seed(Points::Dense(whyclust_spectral::embed(&affinity, &config)?.coordinates.view()))
    }
}
