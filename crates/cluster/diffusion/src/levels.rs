//! How many topics there are.
//!
//! Cuts are found in the smoothed space, but judged by their silhouette among the vectors themselves. Smoothing
//! makes any small clump look like a perfect cluster; the vectors show whether it is one.

use sprs::CsMatView;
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
    largest: f64,
}

/// The geometric mean of some levels' k, weighted by their merit; 0 if there are none.
fn middle(levels: &[&Level], config: &Config) -> usize {
    let merit =
        |level: &Level| level.silhouette.max(1e-6) * level.separation.max(1e-6).powf(config.separation_power);
    let best = levels.iter().map(|level| merit(level)).fold(f64::MIN_POSITIVE, f64::max);
    // Each k stands for the stretch up to the next.
    let weight = |level: &Level| (merit(level) / best).powi(FOCUS) * (1.0 / level.k as f64).max(STRIDE - 1.0);
    let (sum, weights) = levels.iter().fold((0.0, 0.0), |(sum, weights), level| {
        (sum + weight(level) * (level.k as f64).ln(), weights + weight(level))
    });
    (sum / weights).exp().round() as usize
}

pub(crate) struct Levels(Vec<Level>);

impl Levels {
    /// Judges cuts by their silhouette on the first `sample` points, and their separation on a graph without loops.
    pub fn judge(
        forest: &[Grown],
        judge: &Silhouettes,
        sample: usize,
        graph: CsMatView<f32>,
    ) -> Result<Self, Error> {
        let (points, share) = (forest[0].leaves.len(), (forest.len() as f64).recip());
        let tried = std::iter::successors(Some(2), |&k| Some((k + 1).max((k as f64 * STRIDE) as usize)));
        let tried = tried.take_while(|&k| k <= forest[0].tree.leaves() && k <= (points / 4).max(2));
        let mut levels = Vec::from_iter(tried.map(|k| Level { k, ..Level::default() }));
        for grown in forest {
            let (silhouettes, shapes) =
                (judge.of_cuts(&grown.leaves[..sample], &grown.tree)?, grown.shapes(graph));
            for level in &mut levels {
                level.silhouette += share * silhouettes[level.k];
                level.separation += share * shapes[level.k].separation;
                level.largest += share * shapes[level.k].largest;
            }
        }
        Ok(Self(levels))
    }

    pub fn choose(&self, points: usize, config: &Config) -> usize {
        let is_many = points >= MANY_POINTS;
        let answers =
            Vec::from_iter(self.0.iter().filter(|level| !is_many || level.largest <= config.largest_share));
        let (k, least) = (middle(&answers, config), (points as f64).cbrt().round() as usize);
        let level = self.0.iter().find(|level| level.k >= k);
        let Some(level) = level.filter(|level| k > 1 && level.separation >= config.well_separated) else {
            return k.max(least);
        };
        let finer = Vec::from_iter(answers.into_iter().filter(|other| other.k >= least));
        let fine = finer.iter().rfind(|other| other.k <= 2 * points.isqrt());
        let hides_finer = fine.is_some_and(|fine| fine.silhouette > AS_GOOD * level.silhouette);
        if is_many && k <= config.handful && hides_finer { middle(&finer, config) } else { k }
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

#[test]
fn a_clean_handful_stays_unless_a_far_finer_cut_is_about_as_good_or_one_topic_is_too_large() {
    let choose = |largest: f64, fine: f64| {
        let level = |(k, silhouette, separation, largest)| Level { k, silhouette, separation, largest };
        let curve =
            [(4, 0.1, 0.9, largest), (8, 0.06, 0.8, 0.2), (16, 0.05, 0.8, 0.1), (64, fine, 0.75, 0.05)];
        Levels(curve.map(level).into()).choose(4096, &Config::default())
    };
    assert_eq!([choose(0.3, 0.075), choose(0.3, 0.085), choose(0.5, 0.03)], [4, 64, 16]);
}
