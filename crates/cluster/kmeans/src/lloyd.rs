//! Lloyd's steps from given centres.

use linfa::{DatasetBase, traits::Fit};
use linfa_clustering::{KMeans, KMeansAlgorithm, KMeansInit};
use ndarray::Array2;
use rayon::prelude::*;

use crate::points::{Centres, Points, Space};
use crate::{Clustering, Error};

/// linfa measures one pair at a time and skips pairs by Hamerly's bounds, which suits the few coordinates of
/// a spectral embedding. Above this many, one matrix product for all pairs is the better way.
const LINFA_DIMENSIONS: usize = 32;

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
    let mut found = Clustering { labels: Vec::new(), centres, sizes: Vec::new(), inertia: 0.0 };
    for _ in 0..iterations {
        let (mut labels, distances) = assign(space, &found.centres);
        fill_empty(&mut labels, &distances, k);
        found.inertia = distances.iter().map(|&d| f64::from(d)).sum();
        if labels == found.labels {
            break;
        }
        (found.centres, found.sizes) = space.means(&labels, k);
        found.labels = labels;
    }
    Ok(found)
}

/// The nearest centre of each point, the first on a tie, and the squared distance to it.
fn assign(space: &Space, centres: &Array2<f32>) -> (Vec<usize>, Vec<f32>) {
    let centres = Centres::new(centres.view());
    let nearest = |distances: ndarray::ArrayView1<f32>| {
        // Distances are not negative, so their bits are in the same order, and a minimum of integers is vectorised.
        let least =
            f32::from_bits(distances.fold(i32::MAX, |least, d| least.min(d.abs().to_bits() as i32)) as u32);
        (distances.iter().position(|&d| d == least).unwrap_or(0), least)
    };
    let blocks = space.blocks().into_par_iter();
    blocks
        .flat_map_iter(|rows| space.distances(rows, &centres).outer_iter().map(nearest).collect::<Vec<_>>())
        .unzip()
}

/// Gives each empty cluster the worst-fitting point that its own cluster can spare.
fn fill_empty(labels: &mut [usize], distances: &[f32], k: usize) {
    let mut sizes = vec![0usize; k];
    labels.iter().for_each(|&label| sizes[label] += 1);
    let mut empty: Vec<usize> = (0..k).filter(|&cluster| sizes[cluster] == 0).collect();
    if empty.is_empty() {
        return;
    }
    let mut worst: Vec<usize> = (0..labels.len()).collect();
    worst.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
    for point in worst {
        if sizes[labels[point]] > 1 {
            let Some(cluster) = empty.pop() else { return };
            sizes[labels[point]] -= 1;
            labels[point] = cluster;
        }
    }
}
