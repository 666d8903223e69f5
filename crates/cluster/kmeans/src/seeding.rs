//! Greedy k-means++ (Arthur and Vassilvitskii 2007): of several candidates for the next centre, drawn in
//! proportion to squared distance, keep the one that lowers the inertia most.

use ndarray::Array2;
use rand::distributions::{Distribution, WeightedIndex};
use rand::{Rng, seq::index::sample};

use crate::points::{FEW, Points, Space};

/// Points that are enough to place one centre. Each centre costs a pass over them.
const POINTS_A_CENTRE: usize = 16;
const LEAST_SAMPLE: usize = 4096;

pub(crate) fn greedy(space: &Space, k: usize, rng: &mut impl Rng) -> Array2<f32> {
    let enough = LEAST_SAMPLE.max(POINTS_A_CENTRE * k);
    if space.len() > enough && matches!(space.points, Points::Dense(_)) {
        let rows = space.select(&sample(rng, space.len(), enough).into_vec());
        let smaller =
            Space::new(Points::Dense(rows.view()), space.spherical, k).expect("rows of a valid space");
        return greedy(&smaller, k, rng);
    }
    let trials = FEW.min(2 + (k as f64).ln() as usize);
    let mut chosen = Vec::with_capacity(k);
    let mut nearest = vec![f32::INFINITY; space.len()];
    while chosen.len() < k {
        // The first centre is drawn evenly, and so is any that comes after all points are covered.
        let weights = (!chosen.is_empty()).then(|| WeightedIndex::new(nearest.iter().map(|&d| f64::from(d))));
        let candidates: Vec<usize> = match weights {
            Some(Ok(weights)) => weights.sample_iter(&mut *rng).take(trials).collect(),
            _ => vec![rng.gen_range(0..space.len())],
        };
        let (distances, mut inertia) = (space.distances_to_few(&candidates), [0.0; FEW]);
        for (new, &old) in distances.iter().zip(&nearest) {
            (0..FEW).for_each(|at| inertia[at] += if new[at] < old { new[at] } else { old });
        }
        let best = (0..candidates.len()).min_by(|&a, &b| inertia[a].total_cmp(&inertia[b])).unwrap_or(0);
        nearest.iter_mut().zip(&distances).for_each(|(old, new)| *old = old.min(new[best]));
        chosen.push(candidates[best]);
    }
    space.select(&chosen)
}
