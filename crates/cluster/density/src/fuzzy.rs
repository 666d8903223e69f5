//! UMAP's graph: how strongly each point belongs with each of its neighbours.

use ndarray::{Array2, ArrayView1, ArrayView2};
use rayon::prelude::*;
use sprs::{CsMat, TriMat};

use crate::{Error, Result};

/// The symmetric graph whose weights are the fuzzy unions `p + q - pq` of the two directed memberships.
pub(crate) fn graph(indices: ArrayView2<u32>, cosines: ArrayView2<f32>) -> Result<CsMat<f32>> {
    let n = indices.nrows();
    let mut weights = Array2::zeros(cosines.dim());
    weights.outer_iter_mut().into_par_iter().zip(cosines.outer_iter()).for_each(|(mut weights, cosines)| {
        weights.assign(&ndarray::aview1(&memberships(cosines)));
    });
    let mut edges = TriMat::with_capacity((n, n), 2 * indices.len());
    for ((row, place), &other) in indices.indexed_iter() {
        let other = other as usize;
        let is_repeat = indices.row(row).iter().take(place).any(|&earlier| earlier as usize == other);
        if other >= n || other == row || is_repeat {
            return Err(Error::BadNeighbors { row });
        }
        let p: f32 = weights[[row, place]];
        if let Some(place_back) = indices.row(other).iter().position(|&listed| listed as usize == row) {
            // The other point's own turn adds the mirrored entry.
            let q = weights[[other, place_back]];
            edges.add_triplet(row, other, p + q - p * q);
        } else {
            edges.add_triplet(row, other, p);
            edges.add_triplet(other, row, p);
        }
    }
    Ok(edges.to_csr())
}

/// `exp(-(distance - ρ) / σ)`, where ρ is the least distance above zero and σ makes the sum `log2(k + 1)`.
fn memberships(cosines: ArrayView1<f32>) -> Vec<f32> {
    let distances = cosines.mapv(|cosine| (1.0 - cosine).clamp(0.0, 2.0));
    let rho = distances.iter().copied().filter(|&distance| distance > 0.0).fold(2.0, f32::min);
    let memberships_at =
        |sigma: f32| distances.iter().map(move |distance| (-(distance - rho).max(0.0) / sigma).exp());
    let points = distances.len() as f32 + 1.0;
    // Bisects the logarithm of σ. As in umap-learn, σ is at least a thousandth of the mean distance.
    let mut low = (1e-3 * distances.sum() / points).max(1e-12);
    let mut high = 1e3_f32;
    for _ in 0..20 {
        let middle = (low * high).sqrt();
        if memberships_at(middle).sum::<f32>() > points.log2() {
            high = middle;
        } else {
            low = middle;
        }
    }
    memberships_at(high).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_equals_umap_learn() {
        let stored: serde_json::Value =
            serde_json::from_str(include_str!("../tests/data/reference.json")).unwrap();
        let array = |name: &str, columns| {
            let values: Vec<f32> = serde_json::from_value(stored[name].clone()).unwrap();
            Array2::from_shape_vec((12, columns), values).unwrap()
        };
        let indices = array("indices", 4).mapv(|index| index as u32);
        let weights = graph(indices.view(), array("cosines", 4).view()).unwrap().to_dense();
        assert!((weights - array("graph", 12)).iter().all(|error| error.abs() < 1e-4));
    }
}
