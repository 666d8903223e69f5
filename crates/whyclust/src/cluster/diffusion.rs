//! The default method: smooth the vectors over their neighbour graph, then cut a tree of micro-clusters.
//!
//! Cuts are found in the smoothed space, but judged by their silhouette among the vectors themselves. Smoothing
//! makes any small clump look like a perfect cluster; the vectors show whether it is one.

use std::collections::BTreeSet;

use ndarray::s;
use rayon::prelude::*;
use whyclust_kmeans::{Config, Points, Silhouettes, Tree, kmeans, refine};
use whyclust_spectral::separation;

use super::smoothing::{Without, smooth};
use super::{Diagnostics, Partition};
use crate::{Context, Options, Result, Space};

/// Fewer points have no neighbourhoods to speak of, and go to k-means.
const LEAST_POINTS: usize = 25;
const MOST_MICRO_CLUSTERS: usize = 400;
const SILHOUETTE_SAMPLE: usize = 2000;
/// The trees whose cuts compete: one for topics of mixed sizes, which also sets k, then even and very uneven ones.
const BALANCES: [f64; 3] = [0.8, 1.3, 0.4];
/// A few broad topics that keep neighbours together less well than this are slices of a continuum.
const WELL_SEPARATED: f64 = 0.85;
/// A continuum is cut into at least this many topics, or the cube root of twice the points if that is less.
const READABLE: usize = 16;
/// A k stands out if it is the best within a factor of two, and reaches this share of the best silhouette.
const SUPPORTED: f64 = 0.7;

pub(super) fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Options,
    context: &Context,
) -> Result<Partition> {
    let n = space.points();
    if n < 3 || k == Some(1) {
        return Ok(Partition::new((0..n).map(|point| point % k.unwrap_or(1)).collect(), None));
    }
    let sample = n.min(SILHOUETTE_SAMPLE);
    let judge = || Silhouettes::new(space.dense()?.slice(s![..sample, ..])).map_err(crate::Error::from);
    if n < LEAST_POINTS {
        return context.stage("clustering", || tiny(space, k, &judge()?, options.seed));
    }
    let (neighbors, z, lexicon) = smooth(space, options, context)?;
    context.stage("clustering", || {
        let points = Points::Dense(z.view());
        let count = (n / 6).clamp(n.min(80), MOST_MICRO_CLUSTERS).max(k.unwrap_or(0));
        let config = Config { restarts: 1, iterations: 5, seed: options.seed, ..Config::new(count) };
        let (micro, (judge, graph)) =
            rayon::join(|| kmeans(points, &config), || (judge(), neighbors.local_graph()));
        let (micro, judge) = (micro?, judge?);
        if k == Some(count) {
            return Ok(Partition::new(micro.labels, Some(z)));
        }
        let balances = if options.without == Some(Without::Balance) { &[1.0][..] } else { &BALANCES };
        let trees =
            balances.par_iter().map(|&balance| Tree::balanced(micro.centres.view(), &micro.sizes, balance));
        let trees = trees.collect::<Result<Vec<Tree>, _>>()?;
        let cut = |tree: &Tree, k: usize| {
            let groups = tree.cut(k);
            micro.labels.iter().map(|&leaf| groups[leaf]).collect::<Vec<usize>>()
        };

        let mut scores = judge.of_cuts(&micro.labels[..sample], &trees[0])?;
        scores.truncate(n / 4 + 1);
        let apart = |k: usize| Ok(separation(graph.view(), &cut(&trees[0], k))?.unwrap_or(0.0));
        let levels = levels(&scores, n, apart)?;
        let k = k.unwrap_or(levels[0]);
        let candidates = trees.par_iter().map(|tree| {
            let labels = refine(points, &cut(tree, k), 5)?.labels;
            Ok((judge.of_labels(&labels[..sample])?, labels))
        });
        let candidates = candidates.collect::<Result<Vec<(f64, Vec<usize>)>>>()?;
        let (silhouette, labels) =
            candidates.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a tree");
        let diagnostics = Diagnostics {
            silhouette: Some(silhouette),
            separation: separation(graph.view(), &labels)?,
            other_k: Vec::from_iter(
                levels
                    .into_iter()
                    .filter(|&other| other.max(k) * 2 > other.min(k) * 3)
                    .collect::<BTreeSet<_>>(),
            ),
            ..Diagnostics::default()
        };
        Ok(Partition { diagnostics, lexicon, ..Partition::new(labels, Some(z)) })
    })
}

/// The k from `least` up with the best score; the smaller on a tie.
fn best(scores: &[f64], least: usize) -> usize {
    (least..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(least)
}

/// The values of k that stand out, the best first; never none. `apart` gives a cut's separation.
fn levels(scores: &[f64], points: usize, apart: impl Fn(usize) -> Result<f64>) -> Result<Vec<usize>> {
    let (top, readable) = (best(scores, 2), READABLE.min((2.0 * points as f64).cbrt() as usize));
    let stands_out = |k: usize| best(&scores[..scores.len().min(2 * k)], (k / 2 + 1).max(2)) == k;
    let is_peak = |&k: &usize| k == top || (scores[k] >= SUPPORTED * scores[top] && stands_out(k));
    let mut levels = Vec::new();
    for peak in (2..scores.len()).filter(is_peak) {
        let is_slicing = peak < readable && apart(peak)? < WELL_SEPARATED;
        let k = if is_slicing { best(&scores[..scores.len().min(2 * readable)], readable) } else { peak };
        // A finer level cuts more links between neighbours, so it needs a clearly better silhouette to win.
        levels.push((k, scores[k] * apart(k)?.powi(2)));
    }
    levels.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(levels.into_iter().map(|(k, _)| k).collect())
}

/// k-means, at the k with the best silhouette if none is given.
fn tiny(space: &Space, k: Option<usize>, judge: &Silhouettes, seed: u64) -> Result<Partition> {
    let mut best = (f64::NEG_INFINITY, Vec::new());
    for k in k.map_or(2..=space.points().div_ceil(2), |k| k..=k) {
        let labels = kmeans(space.rows(), &Config { seed, ..Config::new(k) })?.labels;
        let score = judge.of_labels(&labels)?;
        if score > best.0 {
            best = (score, labels);
        }
    }
    Ok(Partition::new(best.1, None))
}
