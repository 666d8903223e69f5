//! The method from end to end.

use ndarray::{Array2, s};
use whyclust_context::Context;
use whyclust_embed_static::Lexicon;
use whyclust_kmeans::{Config as Kmeans, Silhouettes, kmeans};
use whyclust_space::{Error, Space};
use whyclust_spectral::separation;

use crate::config::Config;
use crate::forest::{consensus, grow};
use crate::levels::Levels;
use crate::smoothing::{Smoothed, Smoother};

/// The number of topics is chosen among points that are smoothed as if for so many, and from so many trees.
const PILOT_TOPICS: usize = 16;
const PILOT_TREES: usize = 4;

type Result<T, E = Error> = std::result::Result<T, E>;

/// The method's clusters.
#[derive(Debug, Clone, Default)]
pub struct Clustering {
    /// The cluster of each point, numbered from 0 without gaps.
    pub labels: Vec<usize>,
    /// The smoothed coordinates of each point, unless there were too few to smooth.
    pub coordinates: Option<Array2<f32>>,
    /// The word evidence that was weighed.
    pub lexicon: Option<Lexicon>,
    /// The cluster of each point at the next finer level that is well supported; empty if there is none.
    pub finer: Vec<usize>,
    /// Figures about the clusters.
    pub diagnostics: Diagnostics,
}

/// Figures about a clustering.
#[derive(Debug, Clone, Default)]
pub struct Diagnostics {
    /// The mean silhouette, in the space of the vectors.
    pub silhouette: Option<f64>,
    /// How far the topics keep neighbours together: 0 by chance, 1 always.
    pub separation: Option<f64>,
    /// Other numbers of topics that are well supported, rising.
    pub other_k: Vec<usize>,
}

impl Diagnostics {
    /// Whether the topics keep neighbours together so poorly that their borders are largely arbitrary. Texts of
    /// shuffled words, or on one subject, fall below this line.
    pub fn is_weak(&self) -> bool {
        self.separation.is_some_and(|separation| separation < 0.6)
    }
}

impl Clustering {
    fn new(labels: Vec<usize>, coordinates: Option<Array2<f32>>) -> Self {
        Self { labels, coordinates, ..Self::default() }
    }

    /// Number of clusters.
    pub fn clusters(&self) -> usize {
        self.labels.iter().max().map_or(0, |last| last + 1)
    }
}

/// Cuts a space into `k` clusters, or as many as suit it.
pub fn cluster(space: &Space, k: Option<usize>, config: &Config, context: &Context) -> Result<Clustering> {
    let n = space.points();
    if let Some(k) = k.filter(|k| !(1..=n).contains(k)) {
        return Err(whyclust_kmeans::Error::Clusters { k, points: n }.into());
    }
    if n < 3 || k == Some(1) {
        return Ok(Clustering::new((0..n).map(|point| point % k.unwrap_or(1)).collect(), None));
    }
    let sample = n.min(config.silhouette_sample);
    let judge = || Silhouettes::new(space.dense()?.slice(s![..sample, ..])).map_err(Error::from);
    if n < config.least_points {
        return context.stage("clustering", || tiny(space, k, &judge()?));
    }
    let smoother = Smoother::new(space, config, context);
    let grow = |smoothed: &Smoothed, k: usize, trees: usize| {
        grow(smoothed.coordinates.view(), k, trees, space.seed, config)
    };
    let mut smoothed = smoother.smooth(k.unwrap_or(PILOT_TOPICS))?;
    if let Some(k) = k.filter(|_| !config.judges) {
        let cut = || consensus(smoothed.coordinates.view(), &grow(&smoothed, k, config.trees)?, k);
        let labels = context.stage("clustering", cut)?;
        return Ok(Clustering {
            lexicon: smoothed.lexicon,
            ..Clustering::new(labels, Some(smoothed.coordinates))
        });
    }
    let (mut forest, judge, levels) = context.stage("clustering", || {
        let (trees, judged) = if k.is_some() { (config.trees, 1) } else { (PILOT_TREES, PILOT_TREES) };
        let (forest, judge) = rayon::join(|| grow(&smoothed, k.unwrap_or(0), trees), judge);
        // Faded edges would flatter the finest cuts, which sever only long ones.
        let (forest, judge, graph) = (forest?, judge?, smoothed.neighbors.graph());
        let levels = Levels::judge(&forest[..forest.len().min(judged)], &judge, sample, graph.view())?;
        Ok::<_, Error>((forest, judge, levels))
    })?;
    // Without a k, the first round finds one. It serves as the second too, if that would do the same.
    let chosen = k.unwrap_or_else(|| levels.choose(n, config));
    let is_rescaled = k.is_none() && smoother.scale(chosen) != smoother.scale(PILOT_TOPICS);
    if is_rescaled {
        drop(smoothed);
        smoothed = smoother.smooth(chosen)?;
    }
    context.stage("clustering", || {
        if is_rescaled || (k.is_none() && forest.len() == PILOT_TREES) {
            forest = grow(&smoothed, chosen, config.trees)?;
        }
        let Smoothed { neighbors, coordinates, lexicon } = smoothed;
        let (labels, other_k) = (consensus(coordinates.view(), &forest, chosen)?, levels.others(chosen));
        let finer = other_k
            .iter()
            .find(|&&other| other > chosen)
            .map(|&other| forest[0].cut(other))
            .unwrap_or_default();
        let (silhouette, separation) = (
            Some(judge.of_labels(&labels[..sample])?),
            separation(neighbors.local_graph(config.fading).view(), &labels)?,
        );
        Ok(Clustering {
            labels,
            coordinates: Some(coordinates),
            lexicon,
            finer,
            diagnostics: Diagnostics { silhouette, separation, other_k },
        })
    })
}

/// k-means, at the k with the best silhouette if none is given.
fn tiny(space: &Space, k: Option<usize>, judge: &Silhouettes) -> Result<Clustering> {
    let mut best = (f64::NEG_INFINITY, Vec::new());
    for k in k.map_or(2..=space.points().div_ceil(2).min(space.points().isqrt() + 1), |k| k..=k) {
        let labels = kmeans(space.rows(), &Kmeans { seed: space.seed, ..Kmeans::new(k) })?.labels;
        let score = judge.of_labels(&labels)?;
        if score > best.0 {
            best = (score, labels);
        }
    }
    Ok(Clustering::new(best.1, None))
}
