//! Greedy k-means++ (Arthur and Vassilvitskii 2007): of several candidates for the next centre, drawn in
//! proportion to squared distance, keep the one that lowers the inertia most.

use ndarray::{Array2, Axis};
use rand::distributions::{Distribution, WeightedIndex};
use rand::{Rng, seq::index::sample};

use crate::points::{Centres, Points, Space};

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
    let trials = 2 + (k as f64).ln() as usize;
    let mut chosen = Vec::with_capacity(k);
    let mut nearest = ndarray::Array1::from_elem(space.len(), f32::INFINITY);
    while chosen.len() < k {
        // The first centre is drawn evenly, and so is any that comes after all points are covered.
        let weights = (!chosen.is_empty()).then(|| WeightedIndex::new(nearest.iter().map(|&d| f64::from(d))));
        let candidates: Vec<usize> = match weights {
            Some(Ok(weights)) => weights.sample_iter(&mut *rng).take(trials).collect(),
            _ => vec![rng.gen_range(0..space.len())],
        };
        let mut distances = space.distances(0..space.len(), &Centres::new(space.select(&candidates).view()));
        distances.zip_mut_with(&nearest.view().insert_axis(Axis(1)), |new, &old| *new = new.min(old));
        let inertia = distances.sum_axis(Axis(0));
        let best = (0..candidates.len()).min_by(|&a, &b| inertia[a].total_cmp(&inertia[b])).unwrap_or(0);
        nearest.assign(&distances.column(best));
        chosen.push(candidates[best]);
    }
    space.select(&chosen)
}
