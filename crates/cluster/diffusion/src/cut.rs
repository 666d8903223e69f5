//! The method from end to end.

use ndarray::{Array2, s};
use whyclust_context::Context;
use whyclust_embed_static::Lexicon;
use whyclust_kmeans::{Config as Kmeans, Silhouettes, kmeans};
use whyclust_space::{Error, Space};
use whyclust_spectral::separation;

use crate::config::Config;
use crate::consensus::consensus;
use crate::forest::{MicroTree, grow};
use crate::levels::Levels;
use crate::smoothing::{Smoothed, Smoother};

/// Without a k, a pilot round chooses one. It smooths as if for this many topics.
const PILOT_TOPICS: usize = 16;
/// The most trees of the pilot round.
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
    let points = space.points();
    if let Some(k) = k
        && !(1..=points).contains(&k)
    {
        return Err(whyclust_kmeans::Error::Clusters { k, points }.into());
    }
    if points < 3 || k == Some(1) {
        let labels = (0..points).map(|point| point % k.unwrap_or(1)).collect();
        return Ok(Clustering::new(labels, None));
    }
    let cutter = Cutter { space, config, context };
    if points < config.least_points {
        return context.stage("clustering", || cutter.cut_by_kmeans(k));
    }
    match k {
        Some(k) if config.judges => cutter.cut_and_judge(k),
        Some(k) => cutter.cut_without_judging(k),
        None => cutter.choose_k_and_cut(),
    }
}

/// The ways to cut one space.
struct Cutter<'a> {
    space: &'a Space,
    config: &'a Config,
    context: &'a Context,
}

/// Trees, and how good their cuts are.
struct JudgedForest {
    trees: Vec<MicroTree>,
    silhouettes: Silhouettes,
    levels: Levels,
}

impl Cutter<'_> {
    /// For very few points: k-means, at the k with the best silhouette if none is given.
    fn cut_by_kmeans(&self, k: Option<usize>) -> Result<Clustering> {
        let silhouettes = self.silhouettes()?;
        let points = self.space.points();
        let tried = match k {
            Some(k) => k..=k,
            None => 2..=points.div_ceil(2).min(points.isqrt() + 1),
        };
        let mut best_score = f64::NEG_INFINITY;
        let mut best_labels = Vec::new();
        for k in tried {
            let config = Kmeans { seed: self.space.seed, ..Kmeans::new(k) };
            let labels = kmeans(self.space.rows(), &config)?.labels;
            let score = silhouettes.of_labels(&labels)?;
            if score > best_score {
                best_score = score;
                best_labels = labels;
            }
        }
        Ok(Clustering::new(best_labels, None))
    }

    fn cut_without_judging(&self, k: usize) -> Result<Clustering> {
        let smoothed = self.smoother().smooth(k)?;
        let labels = self.context.stage("clustering", || {
            let trees = self.grow(&smoothed, k, self.config.trees)?;
            consensus(smoothed.coordinates.view(), &trees, k)
        })?;
        Ok(Clustering { lexicon: smoothed.lexicon, ..Clustering::new(labels, Some(smoothed.coordinates)) })
    }

    fn cut_and_judge(&self, k: usize) -> Result<Clustering> {
        let smoothed = self.smoother().smooth(k)?;
        // The levels only suggest other numbers of topics here, and one tree is enough for that.
        let forest =
            self.context.stage("clustering", || self.grow_and_judge(&smoothed, k, self.config.trees, 1))?;
        self.context.stage("clustering", || self.finish(smoothed, &forest, k))
    }

    /// A pilot round chooses k. Its smoothing and its trees are kept where a second round would make the same.
    fn choose_k_and_cut(&self) -> Result<Clustering> {
        let smoother = self.smoother();
        let mut smoothed = smoother.smooth(PILOT_TOPICS)?;
        let mut forest = self
            .context
            .stage("clustering", || self.grow_and_judge(&smoothed, 0, PILOT_TREES, PILOT_TREES))?;
        let k = forest.levels.choose(self.space.points(), self.config);

        let is_rescaled = smoother.scale(k) != smoother.scale(PILOT_TOPICS);
        if is_rescaled {
            // The old coordinates go first, so that only one set is in memory.
            drop(smoothed);
            smoothed = smoother.smooth(k)?;
        }
        self.context.stage("clustering", || {
            let may_grow_more_trees = forest.trees.len() == PILOT_TREES;
            if is_rescaled || may_grow_more_trees {
                forest.trees = self.grow(&smoothed, k, self.config.trees)?;
            }
            self.finish(smoothed, &forest, k)
        })
    }

    fn smoother(&self) -> Smoother<'_> {
        Smoother::new(self.space, self.config, self.context)
    }

    /// Silhouettes are measured on this many of the first points.
    fn sample_size(&self) -> usize {
        self.space.points().min(self.config.silhouette_sample)
    }

    fn silhouettes(&self) -> Result<Silhouettes> {
        let sample = self.space.dense()?.slice_move(s![..self.sample_size(), ..]);
        Ok(Silhouettes::new(sample)?)
    }

    fn grow(&self, smoothed: &Smoothed, least_leaves: usize, most_trees: usize) -> Result<Vec<MicroTree>> {
        grow(smoothed.coordinates.view(), least_leaves, most_trees, self.space.seed, self.config)
    }

    /// Grows trees, and judges the cuts of the first `most_judged` of them.
    fn grow_and_judge(
        &self,
        smoothed: &Smoothed,
        least_leaves: usize,
        most_trees: usize,
        most_judged: usize,
    ) -> Result<JudgedForest> {
        let (trees, silhouettes) =
            rayon::join(|| self.grow(smoothed, least_leaves, most_trees), || self.silhouettes());
        let trees = trees?;
        let silhouettes = silhouettes?;
        // Faded edges would flatter the finest cuts, which sever only long ones.
        let graph = smoothed.neighbors.graph();
        let judged_trees = &trees[..trees.len().min(most_judged)];
        let levels = Levels::judge(judged_trees, &silhouettes, self.sample_size(), graph.view())?;
        Ok(JudgedForest { trees, silhouettes, levels })
    }

    /// The trees' consensus at `k`, with the figures about it.
    fn finish(&self, smoothed: Smoothed, forest: &JudgedForest, k: usize) -> Result<Clustering> {
        let Smoothed { neighbors, coordinates, lexicon } = smoothed;
        let labels = consensus(coordinates.view(), &forest.trees, k)?;
        let other_k = forest.levels.others(k);
        let finer = match other_k.iter().find(|&&other| other > k) {
            Some(&finer_k) => forest.trees[0].cut(finer_k),
            None => Vec::new(),
        };
        let diagnostics = Diagnostics {
            silhouette: Some(forest.silhouettes.of_labels(&labels[..self.sample_size()])?),
            separation: separation(neighbors.local_graph(self.config.fading).view(), &labels)?,
            other_k,
        };
        Ok(Clustering { labels, coordinates: Some(coordinates), lexicon, finer, diagnostics })
    }
}
