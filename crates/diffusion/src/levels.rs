//! How many topics there are.
//!
//! Cuts are found in the smoothed space, but judged by their silhouette among the vectors themselves. Smoothing
//! makes any small clump look like a perfect cluster; the vectors show whether it is one.

use rayon::prelude::*;
use whyclust_kmeans::Silhouettes;
use whyclust_space::Error;

use crate::config::Config;
use crate::forest::Grown;

/// Each k that is tried is about this many times the last.
const STRIDE: f64 = 1.07;
/// The chosen k is a mean of all, weighted by their merit to this power, so that it does not jump between near ties.
const FOCUS: i32 = 20;
/// Another k is well supported if it is the best within a factor of two, and has this share of the best silhouette.
const SUPPORTED: f64 = 0.7;
/// A list of more topics than this gives way to one a quarter as long that has this share of its merit.
const READABLE: usize = 50;
const NEARLY: f64 = 0.85;
/// From so many points, two or three topics are no answer, and nor is one topic with most of the points.
const MANY_POINTS: usize = 1000;

/// One number of topics, judged over several trees.
#[derive(Debug, Clone, Copy, Default)]
struct Level {
    k: usize,
    silhouette: f64,
    separation: f64,
    /// The largest topic's share of the points.
    largest: f64,
}

pub(crate) struct Levels(Vec<Level>);

impl Levels {
    /// `apart` gives a cut's separation.
    pub fn judge(
        forest: &[Grown],
        judge: &Silhouettes,
        sample: usize,
        apart: impl Fn(&[usize]) -> Result<f64, Error> + Sync,
    ) -> Result<Self, Error> {
        let points = forest[0].leaves.len();
        let curves = forest
            .iter()
            .map(|grown| judge.of_cuts(&grown.leaves[..sample], &grown.tree))
            .collect::<Result<Vec<_>, _>>()?;
        let tried = std::iter::successors(Some(2), |&k| Some((k + 1).max((k as f64 * STRIDE) as usize)));
        let level = |k: usize| {
            let mut level = Level { k, ..Level::default() };
            for (grown, curve) in forest.iter().zip(&curves) {
                let (cut, mut sizes, share) = (grown.cut(k), vec![0.0; k], (forest.len() as f64).recip());
                cut.iter().for_each(|&label| sizes[label] += 1.0 / points as f64);
                level.silhouette += share * curve[k];
                level.separation += share * apart(&cut)?;
                level.largest += share * sizes.into_iter().fold(0.0, f64::max);
            }
            Ok(level)
        };
        let tried: Vec<usize> =
            tried.take_while(|&k| k < curves[0].len() && k <= (points / 4).max(2)).collect();
        tried.into_par_iter().map(level).collect::<Result<_, Error>>().map(Self)
    }

    pub fn choose(&self, points: usize, config: &Config) -> usize {
        let is_answer = |level: &&Level| points < MANY_POINTS || (level.k > 3 && level.largest <= 0.55);
        let merit = |level: &Level| {
            level.silhouette.max(1e-6) * level.separation.max(1e-6).powf(config.separation_power)
        };
        let up_to = |most: usize| self.0.iter().filter(is_answer).filter(move |level| level.k <= most);
        let best_up_to = |most: usize| {
            up_to(most)
                .map(|level| (merit(level), level.k))
                .fold((f64::MIN_POSITIVE, 0), |a, b| if b.0 > a.0 { b } else { a })
        };
        let (top, peak) = best_up_to(usize::MAX);
        let most =
            if peak > READABLE && best_up_to(peak / 4).0 >= NEARLY * top { peak / 4 } else { usize::MAX };
        let best = best_up_to(most).0;
        // Each k stands for the stretch up to the next.
        let weight =
            |level: &Level| (merit(level) / best).powi(FOCUS) * (1.0 / level.k as f64).max(STRIDE - 1.0);
        let (sum, weights) = up_to(most).fold((0.0, 0.0), |(sum, weights), level| {
            (sum + weight(level) * (level.k as f64).ln(), weights + weight(level))
        });
        let k = (sum / weights).exp().round() as usize;
        let is_clean = self
            .0
            .iter()
            .find(|level| level.k >= k)
            .is_some_and(|level| level.separation >= config.well_separated);
        if is_clean && k > 1 { k } else { k.max((points as f64).cbrt().round() as usize) }
    }

    /// The well supported levels that are clearly other than `k`, rising.
    pub fn others(&self, k: usize) -> Vec<usize> {
        let best = self.0.iter().map(|level| level.silhouette).fold(0.0, f64::max);
        let is_peak = |level: &&Level| {
            let mut around = self.0.iter().filter(|other| 2 * other.k > level.k && other.k < 2 * level.k);
            level.silhouette >= SUPPORTED * best && around.all(|other| other.silhouette <= level.silhouette)
        };
        self.0
            .iter()
            .filter(is_peak)
            .map(|level| level.k)
            .filter(|&other| 2 * other.max(k) > 3 * other.min(k))
            .collect()
    }
}
