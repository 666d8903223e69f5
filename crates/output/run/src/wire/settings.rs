//! The settings of a fit, as `metrics.json` and the state hold them and as Python and the browser give them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use whyclust::{
    Clustering, Density, Eigenvectors, Embedding, Graph, KnownTopic, Laplacian, Layers, Method, Naming,
    Negatives, Options, Pooling, Precision, Removal, Solver, Spectral, Unit, WordVectors,
};

use crate::error::{Error, Result};

/// [`Options`] as JSON. Choices are their names.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    k: Option<usize>,
    method: String,
    pub(crate) unit: String,
    tone: bool,
    pub(crate) read_all: bool,
    fast: Option<bool>,
    seed: u64,
    sample: usize,
    neighbors: Option<usize>,
    known: Vec<Known>,
    model: Option<String>,
    precision: Option<String>,
    pooling: Option<String>,
    layers: String,
    word_vectors: String,
    standardize: bool,
    remove_stop_words: String,
    extra_stop_words: Vec<String>,
    phrases: usize,
    min_documents: usize,
    bm25: bool,
    reduce_frequent_words: bool,
    spectral: SavedSpectral,
    density: SavedDensity,
}

/// Its examples are texts, so they are not kept.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Known {
    name: String,
    words: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedSpectral {
    laplacian: String,
    eigenvectors: String,
    graph: String,
    negatives: String,
    shift: f64,
    solver: String,
    spherical: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedDensity {
    min_cluster_size: usize,
    min_samples: Option<usize>,
    dimensions: usize,
    assign_outliers: bool,
}

impl Default for Settings {
    fn default() -> Self {
        (&Options::default()).into()
    }
}

impl From<&Options> for Settings {
    fn from(options: &Options) -> Self {
        let Options {
            embedding,
            naming,
            clustering: Clustering { method, neighbors, spectral, density, .. },
            ..
        } = options;
        Self {
            k: options.k,
            method: method.name().into(),
            unit: options.unit.name().into(),
            tone: options.tone,
            read_all: options.read_all,
            fast: options.fast,
            seed: options.seed,
            sample: options.sample,
            neighbors: *neighbors,
            known: options
                .known
                .iter()
                .map(|topic| Known { name: topic.name.clone(), words: topic.words.clone() })
                .collect(),
            model: embedding.model.clone(),
            precision: embedding.precision.map(|precision| precision.name().into()),
            pooling: embedding.pooling.map(|pooling| pooling.name().into()),
            layers: embedding.layers.name().into(),
            word_vectors: embedding.word_vectors.name().into(),
            standardize: embedding.standardize,
            remove_stop_words: embedding.remove_stop_words.name().into(),
            extra_stop_words: embedding.extra_stop_words.clone(),
            phrases: naming.phrases,
            min_documents: naming.min_documents,
            bm25: naming.bm25,
            reduce_frequent_words: naming.reduce_frequent_words,
            spectral: SavedSpectral {
                laplacian: spectral.laplacian.name().into(),
                eigenvectors: spectral.eigenvectors.name().into(),
                graph: spectral.graph.name().into(),
                negatives: spectral.negatives.name().into(),
                shift: spectral.shift,
                solver: spectral.solver.name().into(),
                spherical: spectral.spherical,
            },
            density: SavedDensity {
                min_cluster_size: density.min_cluster_size,
                min_samples: density.min_samples,
                dimensions: density.dimensions,
                assign_outliers: density.assign_outliers,
            },
        }
    }
}

pub(super) fn choice<T: Copy>(
    name: &'static str,
    value: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T> {
    all.iter().copied().find(|&choice| name_of(choice) == value).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name_of).collect();
        Error::Value {
            name,
            value: format!("{value:?}"),
            allowed: format!("possible values: {}", names.join(", ")),
        }
    })
}

fn within(name: &'static str, value: usize, range: RangeInclusive<usize>) -> Result<usize> {
    let most =
        if *range.end() == usize::MAX { String::new() } else { format!(" and at most {}", range.end()) };
    let refuse = || Error::Value {
        name,
        value: value.to_string(),
        allowed: format!("it must be at least {}{most}", range.start()),
    };
    range.contains(&value).then_some(value).ok_or_else(refuse)
}

impl TryFrom<Settings> for Options {
    type Error = Error;

    fn try_from(saved: Settings) -> Result<Self> {
        let (Settings { spectral, density, .. }, any) = (&saved, usize::MAX);
        // A run that was fitted with a solver which this build lacks still opens.
        let solver = if spectral.solver == "arpack" {
            spectral.solver.parse().unwrap_or_default()
        } else {
            choice("solver", &spectral.solver, Solver::ALL, Solver::name)?
        };
        let clustering = Clustering {
            method: choice("method", &saved.method, Method::ALL, Method::name)?,
            neighbors: saved.neighbors.map(|n| within("neighbors", n, 2..=200)).transpose()?,
            spectral: Spectral {
                laplacian: choice("laplacian", &spectral.laplacian, Laplacian::ALL, Laplacian::name)?,
                eigenvectors: choice(
                    "eigenvectors",
                    &spectral.eigenvectors,
                    Eigenvectors::ALL,
                    Eigenvectors::name,
                )?,
                graph: choice("graph", &spectral.graph, Graph::ALL, Graph::name)?,
                negatives: choice("negatives", &spectral.negatives, &Negatives::ALL, Negatives::name)?,
                shift: spectral.shift,
                solver,
                spherical: spectral.spherical,
            },
            density: Density {
                min_cluster_size: within("min_cluster_size", density.min_cluster_size, 2..=any)?,
                min_samples: density.min_samples.map(|n| within("min_samples", n, 1..=any)).transpose()?,
                dimensions: within("dimensions", density.dimensions, 1..=100)?,
                assign_outliers: density.assign_outliers,
            },
            ..Clustering::default()
        };
        let embedding = Embedding {
            precision: saved
                .precision
                .map(|name| choice("precision", &name, Precision::ALL, Precision::name))
                .transpose()?,
            pooling: saved
                .pooling
                .map(|name| choice("pooling", &name, Pooling::ALL, Pooling::name))
                .transpose()?,
            layers: choice("layers", &saved.layers, Layers::ALL, Layers::name)?,
            word_vectors: choice("word_vectors", &saved.word_vectors, WordVectors::ALL, WordVectors::name)?,
            remove_stop_words: choice(
                "remove_stop_words",
                &saved.remove_stop_words,
                Removal::ALL,
                Removal::name,
            )?,
            model: saved.model,
            standardize: saved.standardize,
            extra_stop_words: saved.extra_stop_words,
        };
        let naming = Naming {
            phrases: within("phrases", saved.phrases, 1..=3)?,
            min_documents: within("min_documents", saved.min_documents, 1..=any)?,
            bm25: saved.bm25,
            reduce_frequent_words: saved.reduce_frequent_words,
        };
        let known = saved.known.into_iter().map(|Known { name, words }| KnownTopic {
            name,
            words,
            ..KnownTopic::default()
        });
        let (k, sample) =
            (saved.k.map(|k| within("k", k, 1..=any)).transpose()?, within("sample", saved.sample, 1..=any)?);
        Ok(Self {
            k,
            unit: choice("unit", &saved.unit, Unit::ALL, Unit::name)?,
            tone: saved.tone,
            read_all: saved.read_all,
            fast: saved.fast,
            seed: saved.seed,
            sample,
            known: known.collect(),
            embedding,
            clustering,
            naming,
            ..Self::default()
        })
    }
}
