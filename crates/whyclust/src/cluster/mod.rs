//! Points to clusters, by each method. The numerics are in the stage crates.

mod density;
mod diffusion;
mod known;
mod smoothing;
mod spectral;
mod stability;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use whyclust_kmeans::{Config, kmeans};

pub use known::KnownTopic;
pub(crate) use known::{claim, repeated};
pub use smoothing::Without;
pub(crate) use stability::stability;

use crate::{Context, Error, Method, Options, Result, Space};

/// A method's clusters.
#[derive(Debug, Clone, Default)]
pub struct Partition {
    /// The cluster of each point, numbered from 0 without gaps; `None` for noise.
    pub labels: Vec<Option<usize>>,
    /// Where the method placed each point, if it works in coordinates of its own.
    pub coordinates: Option<Array2<f32>>,
    /// What else the method found.
    pub diagnostics: Diagnostics,
    /// The word evidence that the method weighed.
    pub(crate) lexicon: Option<whyclust_embed_static::Lexicon>,
}

/// Figures about a clustering.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Diagnostics {
    /// The diffusion method's mean silhouette, in the space of the vectors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub silhouette: Option<f64>,
    /// How far its topics keep neighbours together: 0 by chance, 1 always.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separation: Option<f64>,
    /// Other numbers of topics that it finds well supported, rising.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_k: Vec<usize>,
    /// The Laplacian's eigenvalue for each spectral coordinate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub eigenvalues: Vec<f64>,
    /// The ratio cut of a spectral result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rcut: Option<f64>,
    /// Its normalized cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ncut: Option<f64>,
    /// Its ratio-normalized cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nrcut: Option<f64>,
}

impl Diagnostics {
    /// Whether the topics keep neighbours together so poorly that their borders are largely arbitrary. Texts of
    /// shuffled words, or on one subject, fall below this line.
    pub fn is_weak(&self) -> bool {
        self.separation.is_some_and(|separation| separation < 0.65)
    }
}

impl Partition {
    fn new(labels: Vec<usize>, coordinates: Option<Array2<f32>>) -> Self {
        Self { labels: labels.into_iter().map(Some).collect(), coordinates, ..Self::default() }
    }

    /// Number of clusters.
    pub fn clusters(&self) -> usize {
        self.labels.iter().flatten().max().map_or(0, |last| last + 1)
    }
}

/// Clusters a space into `k` clusters (the density method into at most `k`), or as many as suit it.
pub fn cluster(space: &Space, k: Option<usize>, options: &Options, context: &Context) -> Result<Partition> {
    match k {
        Some(0) => return Err(Error::Invalid("the number of topics must be at least 1".into())),
        Some(k) if k > space.points() => return Err(Error::TooManyTopics { k, distinct: space.points() }),
        _ => {}
    }
    let count = || match k {
        Some(k) => Ok::<_, Error>(k),
        None => {
            let k = diffusion::cluster(space, None, options, context)?.clusters();
            context.note(format!(
                "Chose k = {k}, the number of topics that the diffusion method finds; -k sets another."
            ));
            Ok(k)
        }
    };
    let config = |k| Config { spherical: options.spectral.spherical, seed: options.seed, ..Config::new(k) };
    match options.method {
        Method::Diffusion => diffusion::cluster(space, k, options, context),
        Method::Density => density::cluster(space, k, options, context),
        Method::Spectral => spectral::cluster(space, &config(count()?), options, context),
        Method::Kmeans => {
            let config = config(count()?);
            context.stage("clustering", || Ok(Partition::new(kmeans(space.rows(), &config)?.labels, None)))
        }
    }
}
