//! Points to labels.
//!
//! [`kmeans`] minimises `sum |x - centre(x)|^2`, or with [`Config::spherical`] `sum 1 - cos(x, centre(x))`, at
//! O(nkd) a step. No cluster is ever empty, and the result depends on the seed but not on the thread count.
//! [`Tree`] merges weighted clusters by Ward's criterion, and [`Silhouettes`] scores every cut of it.
//!
//! ```
//! use whyclust_kmeans::{Config, Points, kmeans};
//! let points = ndarray::array![[0.0, 0.1], [0.1, 0.0], [5.0, 5.1], [5.1, 5.0]];
//! let labels = kmeans(Points::Dense(points.view()), &Config::new(2))?.labels;
//! assert_eq!(labels[0], labels[1]);
//! assert_ne!(labels[0], labels[2]);
//! # Ok::<(), whyclust_kmeans::Error>(())
//! ```

mod lloyd;
mod points;
mod seeding;
mod silhouette;
mod ward;

use ndarray::Array2;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

pub use points::Points;
pub use silhouette::Silhouettes;
pub use ward::{Merge, Tree};

/// Why points could not be clustered.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The number of clusters is zero or above the number of points.
    #[error("cannot make {k} clusters of {points} points; ask for 1 to {points}")]
    Clusters {
        /// Clusters asked for.
        k: usize,
        /// Points given.
        points: usize,
    },
    /// A coordinate is NaN or infinite.
    #[error("point {0} has a coordinate that is not a finite number")]
    NotFinite(usize),
    /// Arguments that describe the same points disagree.
    #[error("{0}")]
    Shape(&'static str),
    /// linfa's k-means failed.
    #[error("k-means failed: {0}")]
    Linfa(#[from] linfa_clustering::KMeansError),
}

/// Settings of [`kmeans`].
#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// Number of clusters.
    pub k: usize,
    /// Starts from different seeds; the one with the least inertia wins.
    pub restarts: usize,
    /// Most steps of one start.
    pub iterations: usize,
    /// Compare directions and ignore lengths.
    pub spherical: bool,
    /// Seed of the starts.
    pub seed: u64,
}

impl Config {
    /// Plain k-means with 10 starts of at most 100 steps.
    pub fn new(k: usize) -> Self {
        Self { k, restarts: 10, iterations: 100, spherical: false, seed: 0 }
    }
}

/// A partition into non-empty clusters.
#[derive(Debug, Clone)]
pub struct Clustering {
    /// The cluster of each point.
    pub labels: Vec<usize>,
    /// One row a cluster: the mean of its points, of unit length if spherical.
    pub centres: Array2<f32>,
    /// Points in each cluster.
    pub sizes: Vec<usize>,
    /// Sum of squared distances to the centres at the last assignment.
    pub inertia: f64,
}

/// k-means from greedy k-means++ starts.
pub fn kmeans(points: Points, config: &Config) -> Result<Clustering, Error> {
    let _span = tracing::info_span!("k-means").entered();
    let space = points::Space::new(points, config.spherical, config.k)?;
    let starts = (0..config.restarts.max(1) as u64).into_par_iter().map(|start| {
        let mut rng = ChaCha8Rng::seed_from_u64(config.seed);
        rng.set_stream(start);
        let centres = seeding::greedy(&space, config.k, &mut rng);
        lloyd::descend(&space, centres, config.iterations)
    });
    let starts = starts.collect::<Result<Vec<_>, _>>()?;
    Ok(starts.into_iter().min_by(|a, b| a.inertia.total_cmp(&b.inertia)).expect("there is a start"))
}

/// Improves a partition by at most `iterations` of Lloyd's steps, keeping its number of clusters.
pub fn refine(points: Points, labels: &[usize], iterations: usize) -> Result<Clustering, Error> {
    let _span = tracing::info_span!("refine").entered();
    if labels.len() != points.rows() {
        return Err(Error::Shape("there must be one label for each point"));
    }
    let k = labels.iter().max().map_or(0, |last| last + 1);
    let space = points::Space::new(points, false, k)?;
    let (centres, _) = space.means(labels, k);
    lloyd::descend(&space, centres, iterations)
}
