//! The settings of a fit, as `metrics.json` and the state hold them and as Python and the browser give them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use whyclust::{
    Clustering, Density, Eigenvectors, Embedding, Graph, KnownTopic, Laplacian, Layers, Method, Naming,
    Negatives, Options, Pooling, Precision, Removal, Solver, Spectral, Unit, WordVectors,
};

use crate::{InvalidValue, Result, choice};

/// [`Options`] as JSON. Choices are their names.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    k: Option<usize>,
    method: String,
    unit: String,
    tone: bool,
    questions: Vec<String>,
    read_all: bool,
    mask: bool,
    fast: Option<bool>,
    seed: u64,
    sample: Option<usize>,
    neighbors: Option<usize>,
    known: Vec<Known>,
    closed: bool,
    model: Option<String>,
    precision: Option<String>,
    pooling: Option<String>,
    layers: String,
    word_vectors: String,
    standardize: bool,
    remove_stop_words: String,
    extra_stop_words: Vec<String>,
    ignore_words: Vec<String>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    must: Vec<String>,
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
            questions: options.questions.clone(),
            read_all: options.read_all,
            mask: options.mask,
            fast: options.fast,
            seed: options.seed,
            sample: options.sample,
            neighbors: *neighbors,
            known: options
                .known
                .iter()
                .map(|topic| Known {
                    name: topic.name.clone(),
                    words: topic.words.clone(),
                    must: topic.must.clone(),
                })
                .collect(),
            closed: options.closed,
            model: embedding.model.clone(),
            precision: embedding.precision.map(|precision| precision.name().into()),
            pooling: embedding.pooling.map(|pooling| pooling.name().into()),
            layers: embedding.layers.name().into(),
            word_vectors: embedding.word_vectors.name().into(),
            standardize: embedding.standardize,
            remove_stop_words: embedding.remove_stop_words.name().into(),
            extra_stop_words: embedding.extra_stop_words.clone(),
            ignore_words: embedding.ignore_words.clone(),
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

fn within(name: &'static str, value: usize, range: RangeInclusive<usize>) -> Result<usize> {
    if !range.contains(&value) {
        let allowed = format!("it must be at least {} and at most {}", range.start(), range.end());
        return Err(InvalidValue { name, value: value.to_string(), allowed });
    }
    Ok(value)
}

fn at_least(name: &'static str, value: usize, least: usize) -> Result<usize> {
    if value < least {
        return Err(InvalidValue {
            name,
            value: value.to_string(),
            allowed: format!("it must be at least {least}"),
        });
    }
    Ok(value)
}

impl SavedSpectral {
    fn read(&self) -> Result<Spectral> {
        // A run that was fitted with a solver which this build lacks still opens.
        let solver = if self.solver == "arpack" {
            self.solver.parse().unwrap_or_default()
        } else {
            choice("solver", &self.solver, Solver::ALL, Solver::name)?
        };
        Ok(Spectral {
            laplacian: choice("laplacian", &self.laplacian, Laplacian::ALL, Laplacian::name)?,
            eigenvectors: choice("eigenvectors", &self.eigenvectors, Eigenvectors::ALL, Eigenvectors::name)?,
            graph: choice("graph", &self.graph, Graph::ALL, Graph::name)?,
            negatives: choice("negatives", &self.negatives, &Negatives::ALL, Negatives::name)?,
            shift: self.shift,
            solver,
            spherical: self.spherical,
        })
    }
}

impl SavedDensity {
    fn read(&self) -> Result<Density> {
        Ok(Density {
            min_cluster_size: at_least("min_cluster_size", self.min_cluster_size, 2)?,
            min_samples: self.min_samples.map(|count| at_least("min_samples", count, 1)).transpose()?,
            dimensions: within("dimensions", self.dimensions, 1..=100)?,
            assign_outliers: self.assign_outliers,
        })
    }
}

impl Settings {
    fn embedding(&self) -> Result<Embedding> {
        let precision = |name: &str| choice("precision", name, Precision::ALL, Precision::name);
        let pooling = |name: &str| choice("pooling", name, Pooling::ALL, Pooling::name);
        Ok(Embedding {
            precision: self.precision.as_deref().map(precision).transpose()?,
            pooling: self.pooling.as_deref().map(pooling).transpose()?,
            layers: choice("layers", &self.layers, Layers::ALL, Layers::name)?,
            word_vectors: choice("word_vectors", &self.word_vectors, WordVectors::ALL, WordVectors::name)?,
            remove_stop_words: choice(
                "remove_stop_words",
                &self.remove_stop_words,
                Removal::ALL,
                Removal::name,
            )?,
            model: self.model.clone(),
            standardize: self.standardize,
            extra_stop_words: self.extra_stop_words.clone(),
            ignore_words: self.ignore_words.clone(),
        })
    }

    /// The options, if every value is allowed.
    pub fn options(&self) -> Result<Options> {
        let known = |Known { name, words, must }: &Known| KnownTopic {
            words: words.clone(),
            must: must.clone(),
            ..KnownTopic::named(name)
        };
        Ok(Options {
            clustering: Clustering {
                method: choice("method", &self.method, Method::ALL, Method::name)?,
                neighbors: self.neighbors.map(|count| within("neighbors", count, 2..=200)).transpose()?,
                spectral: self.spectral.read()?,
                density: self.density.read()?,
                ..Clustering::default()
            },
            embedding: self.embedding()?,
            naming: Naming {
                phrases: within("phrases", self.phrases, 1..=3)?,
                min_documents: at_least("min_documents", self.min_documents, 1)?,
                bm25: self.bm25,
                reduce_frequent_words: self.reduce_frequent_words,
            },
            k: self.k.map(|k| at_least("k", k, 1)).transpose()?,
            sample: self.sample.map(|sample| at_least("sample", sample, 1)).transpose()?,
            unit: choice("unit", &self.unit, Unit::ALL, Unit::name)?,
            tone: self.tone,
            questions: self.questions.clone(),
            read_all: self.read_all,
            mask: self.mask,
            fast: self.fast,
            seed: self.seed,
            known: self.known.iter().map(known).collect(),
            closed: self.closed,
            ..Options::default()
        })
    }
}
