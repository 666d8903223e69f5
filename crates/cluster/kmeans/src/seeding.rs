//! Greedy k-means++ (Arthur and Vassilvitskii 2007): of several candidates for the next centre, drawn in
//! proportion to squared distance, keep the one that lowers the inertia most.

use ndarray::Array2;
use rand::distributions::{Distribution, WeightedIndex};
use rand::{Rng, seq::index::sample};

use crate::points::{FEW, Points, Space};

/// Points that are enough to place one centre. Each centre costs a pass over them.
const POINTS_PER_CENTRE: usize = 16;
const LEAST_SAMPLE: usize = 4096;

/// `k` of the points as first centres. Many dense points are sampled first.
pub(crate) fn greedy(space: &Space, k: usize, rng: &mut impl Rng) -> Array2<f32> {
    let sample_size = LEAST_SAMPLE.max(POINTS_PER_CENTRE * k);
    if space.len() > sample_size && matches!(space.points, Points::Dense(_)) {
        let rows = space.select(&sample(rng, space.len(), sample_size).into_vec());
        let smaller =
            Space::new(Points::Dense(rows.view()), space.spherical, k).expect("rows of a valid space");
        return greedy(&smaller, k, rng);
    }

    let trials = FEW.min(2 + (k as f64).ln() as usize);
    let mut chosen = Vec::with_capacity(k);
    // Each point's squared distance to the nearest centre so far.
    let mut nearest = vec![f32::INFINITY; space.len()];
    while chosen.len() < k {
        // The first centre is drawn evenly, and so is any that comes after all points are covered.
        let weights = nearest.iter().map(|&distance| f64::from(distance));
        let by_distance = if chosen.is_empty() { None } else { WeightedIndex::new(weights).ok() };
        let candidates: Vec<usize> = match by_distance {
            Some(by_distance) => by_distance.sample_iter(&mut *rng).take(trials).collect(),
            None => vec![rng.gen_range(0..space.len())],
        };

        let distances = space.distances_to_few(&candidates);
        let inertia = inertia_with_each(&distances, &nearest);
        let best = (0..candidates.len()).min_by(|&a, &b| inertia[a].total_cmp(&inertia[b])).unwrap_or(0);
        for (nearest, distances) in nearest.iter_mut().zip(&distances) {
            *nearest = nearest.min(distances[best]);
        }
        chosen.push(candidates[best]);
    }
    space.select(&chosen)
}

/// What the inertia would be with each candidate as one more centre.
fn inertia_with_each(distances: &[[f32; FEW]], nearest: &[f32]) -> [f32; FEW] {
    let mut inertia = [0.0; FEW];
    for (distances, &nearest) in distances.iter().zip(nearest) {
        for (inertia, &distance) in inertia.iter_mut().zip(distances) {
            *inertia += if distance < nearest { distance } else { nearest };
        }
    }
    inertia
}
