//! Lloyd's steps from given centres.

use linfa::{DatasetBase, traits::Fit};
use linfa_clustering::{KMeans, KMeansAlgorithm, KMeansInit};
use ndarray::{Array2, ArrayView1};
use rayon::prelude::*;

use crate::points::{Centres, Points, Space};
use crate::{Clustering, Error};

/// linfa measures one pair at a time and skips pairs by Hamerly's bounds, which suits the few coordinates of
/// a spectral embedding. Above this many, one matrix product for all pairs is the better way.
const LINFA_DIMENSIONS: usize = 32;

/// Takes at most `iterations` of Lloyd's steps from `centres`.
pub(crate) fn descend(
    space: &Space,
    mut centres: Array2<f32>,
    iterations: usize,
) -> Result<Clustering, Error> {
    let k = centres.nrows();
    let iterations = iterations.max(1);
    if let Points::Dense(x) = space.points
        && !space.spherical
        && x.ncols() <= LINFA_DIMENSIONS
    {
        let fitted = KMeans::params(k)
            .init_method(KMeansInit::Precomputed(centres))
            .algorithm(KMeansAlgorithm::Hamerly)
            .n_runs(1)
            .tolerance(f32::EPSILON)
            .max_n_iterations(iterations as u64)
            .fit(&DatasetBase::from(x))?;
        centres = fitted.centroids().clone();
    }
    // After linfa these steps only confirm its result, unless it left a cluster empty.
    let mut clustering = Clustering { labels: Vec::new(), centres, sizes: Vec::new(), inertia: 0.0 };
    for _ in 0..iterations {
        let (mut labels, distances) = assign(space, &clustering.centres);
        fill_empty(&mut labels, &distances, k);
        clustering.inertia = distances.iter().map(|&distance| f64::from(distance)).sum();
        if labels == clustering.labels {
            break;
        }
        (clustering.centres, clustering.sizes) = space.means(&labels, k);
        clustering.labels = labels;
    }
    Ok(clustering)
}

/// The nearest centre of each point, and the squared distance to it.
fn assign(space: &Space, centres: &Array2<f32>) -> (Vec<usize>, Vec<f32>) {
    let centres = Centres::new(centres.view());
    let assign_block = |rows| {
        let distances = space.distances(rows, &centres);
        distances.outer_iter().map(nearest).collect::<Vec<_>>()
    };
    space.blocks().into_par_iter().flat_map_iter(assign_block).unzip()
}

/// The position of the least distance, the first on a tie, and that distance.
fn nearest(distances: ArrayView1<f32>) -> (usize, f32) {
    // Distances are not negative, so their bits are in the same order, and a minimum of integers is vectorised.
    let least_bits = distances.fold(i32::MAX, |least, distance| least.min(distance.abs().to_bits() as i32));
    let least = f32::from_bits(least_bits as u32);
    let position = distances.iter().position(|&distance| distance == least).unwrap_or(0);
    (position, least)
}

/// Gives each empty cluster the worst-fitting point that its own cluster can spare.
fn fill_empty(labels: &mut [usize], distances: &[f32], k: usize) {
    let mut sizes = vec![0usize; k];
    for &label in labels.iter() {
        sizes[label] += 1;
    }
    let mut empty: Vec<usize> = (0..k).filter(|&cluster| sizes[cluster] == 0).collect();
    if empty.is_empty() {
        return;
    }
    let mut worst_first: Vec<usize> = (0..labels.len()).collect();
    worst_first.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
    for point in worst_first {
        if sizes[labels[point]] > 1 {
            let Some(cluster) = empty.pop() else { return };
            sizes[labels[point]] -= 1;
            labels[point] = cluster;
        }
    }
}
