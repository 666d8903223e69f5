//! How many topics there are.
//!
//! Cuts are found in the smoothed space, but judged by their silhouette among the vectors themselves. Smoothing
//! makes any small clump look like a perfect cluster; the vectors show whether it is one.

use sprs::CsMatView;
use whyclust_kmeans::Silhouettes;
use whyclust_space::Error;

use crate::config::Config;
use crate::forest::MicroTree;

/// Each k that is tried is about this many times the last.
const STRIDE: f64 = 1.07;
/// The chosen k is a mean of all, weighted by their merit to this power, so that it does not jump between near ties.
const FOCUS: i32 = 20;
/// Another k is well supported if it is the best within a factor of two, and has this share of the best silhouette.
const SUPPORTED: f64 = 0.7;
/// A handful of topics hides finer ones if a cut into twice the square root of the points has this share of its silhouette.
const AS_GOOD: f64 = 0.8;
/// From so many points, [`Config::largest_share`] and [`Config::handful`] hold.
const MANY_POINTS: usize = 1000;

/// One number of topics, judged over several trees.
#[derive(Debug, Clone, Copy, Default)]
struct Level {
    k: usize,
    silhouette: f64,
    separation: f64,
    /// The largest topic's share of the points.
    largest_share: f64,
}

impl Level {
    fn merit(&self, config: &Config) -> f64 {
        self.silhouette.max(1e-6) * self.separation.max(1e-6).powf(config.separation_power)
    }
}

/// The geometric mean of some levels' k, weighted by their merit; 0 if there are none.
fn weighted_k(levels: &[&Level], config: &Config) -> usize {
    let best_merit = levels.iter().map(|level| level.merit(config)).fold(f64::MIN_POSITIVE, f64::max);
    let mut sum_of_logs = 0.0;
    let mut total_weight = 0.0;
    for level in levels {
        // Each k stands for the stretch up to the next one that was tried, measured as a share of k.
        let stretch = (1.0 / level.k as f64).max(STRIDE - 1.0);
        let weight = (level.merit(config) / best_merit).powi(FOCUS) * stretch;
        sum_of_logs += weight * (level.k as f64).ln();
        total_weight += weight;
    }
    (sum_of_logs / total_weight).exp().round() as usize
}

/// The numbers of topics that were tried, rising.
pub(crate) struct Levels {
    levels: Vec<Level>,
}

impl Levels {
    /// Judges cuts by their silhouette on the first `sample` points, and their separation on a graph without loops.
    pub fn judge(
        forest: &[MicroTree],
        silhouettes: &Silhouettes,
        sample: usize,
        graph: CsMatView<f32>,
    ) -> Result<Self, Error> {
        let points = forest[0].leaves.len();
        let largest_k = forest[0].tree.leaves().min((points / 4).max(2));
        let mut levels = Vec::new();
        let mut k = 2;
        while k <= largest_k {
            levels.push(Level { k, ..Level::default() });
            k = (k + 1).max((k as f64 * STRIDE) as usize);
        }

        // Each figure is a mean over the trees.
        let tree_weight = (forest.len() as f64).recip();
        for micro_tree in forest {
            let scores = silhouettes.of_cuts(&micro_tree.leaves[..sample], &micro_tree.tree)?;
            let shapes = micro_tree.shapes(graph);
            for level in &mut levels {
                level.silhouette += tree_weight * scores[level.k];
                level.separation += tree_weight * shapes[level.k].separation;
                level.largest_share += tree_weight * shapes[level.k].largest_share;
            }
        }
        Ok(Self { levels })
    }

    /// The number of topics for a space of so many points.
    pub fn choose(&self, points: usize, config: &Config) -> usize {
        let has_many_points = points >= MANY_POINTS;
        let eligible: Vec<&Level> = self
            .levels
            .iter()
            .filter(|level| !has_many_points || level.largest_share <= config.largest_share)
            .collect();
        let k = weighted_k(&eligible, config);

        // Topics that are not well separated are slices of a continuum, which is not cut coarsely.
        let least_slices = (points as f64).cbrt().round() as usize;
        let chosen = match self.levels.iter().find(|level| level.k >= k) {
            Some(level) if k > 1 && level.separation >= config.well_separated => level,
            _ => return k.max(least_slices),
        };

        // A handful of clean topics may be broad fields that each hold several subjects.
        let finer: Vec<&Level> = eligible.into_iter().filter(|level| level.k >= least_slices).collect();
        let far_finer = finer.iter().rfind(|level| level.k <= 2 * points.isqrt());
        let hides_finer = far_finer.is_some_and(|level| level.silhouette > AS_GOOD * chosen.silhouette);
        if has_many_points && k <= config.handful && hides_finer { weighted_k(&finer, config) } else { k }
    }

    /// The well supported numbers of topics that differ from `k` by more than a factor of 1.5, rising.
    pub fn others(&self, k: usize) -> Vec<usize> {
        let best_silhouette = self.levels.iter().map(|level| level.silhouette).fold(0.0, f64::max);
        let mut others = Vec::new();
        for level in &self.levels {
            let is_supported = level.silhouette >= SUPPORTED * best_silhouette && self.is_peak(level);
            let is_far_from_k = 2 * level.k.max(k) > 3 * level.k.min(k);
            if is_supported && is_far_from_k {
                others.push(level.k);
            }
        }
        others
    }

    /// Whether a level has the best silhouette within a factor of two of its k.
    fn is_peak(&self, level: &Level) -> bool {
        let mut nearby = self.levels.iter().filter(|other| 2 * other.k > level.k && other.k < 2 * level.k);
        nearby.all(|other| other.silhouette <= level.silhouette)
    }
}

#[test]
fn a_clean_handful_stays_unless_a_far_finer_cut_is_about_as_good_or_one_topic_is_too_large() {
    let choose = |largest_share: f64, finest_silhouette: f64| {
        let levels = vec![
            Level { k: 4, silhouette: 0.1, separation: 0.9, largest_share },
            Level { k: 8, silhouette: 0.06, separation: 0.8, largest_share: 0.2 },
            Level { k: 16, silhouette: 0.05, separation: 0.8, largest_share: 0.1 },
            Level { k: 64, silhouette: finest_silhouette, separation: 0.75, largest_share: 0.05 },
        ];
        Levels { levels }.choose(4096, &Config::default())
    };
    assert_eq!(choose(0.3, 0.075), 4);
    assert_eq!(choose(0.3, 0.085), 64);
    assert_eq!(choose(0.5, 0.03), 16);
}
