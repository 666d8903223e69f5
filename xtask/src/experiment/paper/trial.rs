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

/// The cluster of each text, for each seed.
pub type LabelsBySeed = Vec<Vec<usize>>;

/// The runs of one setup.
pub struct Runs {
    pub setup: Setup,
    /// A hash of the texts, their classes and all settings.
    key: blake3::Hash,
    pub labels: LabelsBySeed,
    /// For each seed.
    pub f1: Vec<f64>,
}

pub struct Trial {
    pub set: Set,
    /// Whether this is a whole set, of which another trial has the sample.
    pub whole: bool,
    seeds: u64,
    /// A hash of the texts and their classes.
    content: blake3::Hash,
    /// Every setup so far, in the order that they were first asked for.
    pub finished: RefCell<Vec<Rc<Runs>>>,
    /// The texts' vectors, by the settings of their embedding.
    vectors: RefCell<HashMap<String, Rc<Vectors>>>,
}

impl Trial {
    /// A trial of a sample.
    pub fn new(set: Set, seeds: u64) -> Result<Self> {
        let content = blake3::hash(&serde_json::to_vec(&(&set.texts, &set.classes))?);
        Ok(Self {
            set,
            whole: false,
            seeds,
            content,
            finished: RefCell::default(),
            vectors: RefCell::default(),
        })
    }

    pub fn of_whole_set(set: Set, seeds: u64) -> Result<Self> {
        Ok(Self { whole: true, ..Self::new(set, seeds)? })
    }

    pub fn title(&self) -> String {
        let scope = if self.whole { "all " } else { "" };
        format!("{}, {scope}{}", self.set.name, self.set.texts.len())
    }

    /// A sample takes every setup, and a whole set only the cheap ones.
    pub fn takes(&self, setup: &Setup) -> bool {
        !self.whole || setup.whole
    }

    /// `None` if the setup is for samples only, or cannot cluster this set.
    pub fn runs(&self, setup: &Setup) -> Result<Option<Rc<Runs>>> {
        if !self.takes(setup) {
            return Ok(None);
        }
        let key = self.key(setup)?;
        if let Some(runs) = self.finished.borrow().iter().find(|runs| runs.key == key) {
            return Ok(Some(runs.clone()));
        }
        let path = crate::scratch("paper-runs").join(format!("{}.json", key.to_hex()));
        if !path.exists() {
            eprintln!("{}: {}; {}", self.title(), setup.name, setup.clustering());
            let vectors = self.vectors(&setup.embedding)?;
            match self.cluster(&vectors, setup) {
                Ok(labels) => crate::write(&path, serde_json::to_vec(&labels)?)?,
                Err(cause) => {
                    eprintln!("  left out: {cause}");
                    return Ok(None);
                }
            }
        }
        let labels: LabelsBySeed = crate::read_json(&path)?;
        let mut f1 = Vec::new();
        for of_seed in &labels {
            f1.push(score(&self.set.classes, of_seed)?.f1);
        }
        let runs = Rc::new(Runs { setup: setup.clone(), key, labels, f1 });
        self.finished.borrow_mut().push(runs.clone());
        Ok(Some(runs))
    }

    fn key(&self, setup: &Setup) -> Result<blake3::Hash> {
        let Setup { embedding, laplacian, eigenvectors, negatives, .. } = setup;
        let mut embedding = embedding.clone();
        // A file of word vectors counts by its content, wherever it lies.
        if let Some(path) = embedding.model.as_deref().and_then(|model| model.strip_prefix("glove:")) {
            let content = hash_of_file(path).with_context(|| format!("cannot read {path}; give --glove"))?;
            embedding.model = Some(content.to_string());
        }
        let version = env!("CARGO_PKG_VERSION");
        let settings =
            format!("{version} {embedding:?} {laplacian:?} {eigenvectors} {negatives} {}", self.seeds);
        Ok(blake3::keyed_hash(self.content.as_bytes(), settings.as_bytes()))
    }

    fn vectors(&self, embedding: &Embedding) -> Result<Rc<Vectors>> {
        let settings = format!("{embedding:?}");
        if let Some(vectors) = self.vectors.borrow().get(&settings) {
            return Ok(vectors.clone());
        }
        let vectors = Rc::new(self.set.vectors(embedding)?);
        self.vectors.borrow_mut().insert(settings, vectors.clone());
        Ok(vectors)
    }

    /// Solves the eigenproblem once, and runs k-means for each seed.
    fn cluster(&self, vectors: &Vectors, setup: &Setup) -> Result<LabelsBySeed> {
        let dense = vectors.dense_block();
        let sparse = vectors.sparse_block();
        let is_sparse = sparse.cols() > 0;
        let Some(laplacian) = setup.laplacian else {
            return self.kmeans_by_seed(if is_sparse {
                Points::Sparse(sparse)
            } else {
                Points::Dense(dense)
            });
        };
        let rows = if is_sparse { Rows::Sparse(sparse) } else { Rows::Dense(dense) };
        let graph = FullGraph::new(rows, setup.negatives, whyclust::Spectral::default().shift)?;
        let affinity = Affinity::Operator { n: graph.len(), apply: &|block| graph.apply(block) };
        let config = whyclust_spectral::Config {
            k: self.set.labels.len(),
            laplacian,
            eigenvectors: setup.eigenvectors,
            ..Default::default()
        };
        let coordinates = whyclust_spectral::embed(&affinity, &config)?.coordinates;
        self.kmeans_by_seed(Points::Dense(coordinates.view()))
    }

    fn kmeans_by_seed(&self, points: Points) -> Result<LabelsBySeed> {
        let mut labels = Vec::new();
        for seed in 0..self.seeds {
            let config =
                whyclust_kmeans::Config { seed, ..whyclust_kmeans::Config::new(self.set.labels.len()) };
            labels.push(kmeans(points, &config)?.labels);
        }
        Ok(labels)
    }
}

fn hash_of_file(path: &str) -> std::io::Result<blake3::Hash> {
    let file = std::fs::File::open(path)?;
    Ok(blake3::Hasher::new().update_reader(file)?.finalize())
}
