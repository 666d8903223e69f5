//! Neighbour lists and the graph that they span.

use ndarray::{Array2, ArrayView2, Axis, s};
use sprs::CsMat;

use crate::rank::rank;

/// The least unit of length in [`Neighbors::local_graph`]. Near-copies of a row must not make all its other
/// neighbours look far.
const LEAST_UNIT: f32 = 0.02;

/// Each row's nearest other rows: `n` x `min(k, n - 1)`, best first, ties by index.
#[derive(Debug, Clone, PartialEq)]
pub struct Neighbors {
    /// The neighbours' row numbers.
    pub indices: Array2<u32>,
    /// Their cosines with the row.
    pub cosines: Array2<f32>,
}

/// One direction of a link between two rows.
struct Edge {
    to: usize,
    weight: f32,
}

impl Neighbors {
    pub(crate) fn none(n: usize) -> Self {
        Self { indices: Array2::zeros((n, 0)), cosines: Array2::zeros((n, 0)) }
    }

    /// Keeps at most the best `k` of each list.
    pub fn truncated(&self, k: usize) -> Self {
        let best = s![.., ..k.min(self.indices.ncols())];
        Self { indices: self.indices.slice(best).to_owned(), cosines: self.cosines.slice(best).to_owned() }
    }

    /// The symmetric graph, stored by rows: weight 1 between mutual neighbours, and 1/2 where only one
    /// lists the other.
    pub fn graph(&self) -> CsMat<f32> {
        self.edges(false, |_, _| 1.0)
    }

    /// The symmetric graph in which each row is its own neighbour too, and an edge fades with its length in units
    /// of the row's nearest ones. So a small tight group does not leak into the strangers that fill its lists.
    /// It loses a factor of e for each `1 / fading` of those units.
    pub fn local_graph(&self, fading: f32) -> CsMat<f32> {
        let width = self.indices.ncols();
        self.edges(true, |row, place| {
            let distance = |place: usize| 1.0 - self.cosines[[row, place.min(width - 1)]];
            let unit = distance(1).midpoint(distance(2)).max(LEAST_UNIT);
            (-fading * (distance(place) / unit - 1.0).clamp(0.0, 5.0)).exp()
        })
    }

    /// The mean of the directed graph and its transpose. `weight` takes a row and a place in its list, and a loop
    /// has weight 1.
    fn edges(&self, has_loops: bool, weight: impl Fn(usize, usize) -> f32) -> CsMat<f32> {
        let (n, width) = self.indices.dim();
        let mut starts = vec![0];
        let mut columns = Vec::with_capacity(n * (width + 1));
        let mut half_weights = Vec::with_capacity(n * (width + 1));
        let mut edges = Vec::with_capacity(width + 1);
        for (row, list) in self.indices.outer_iter().enumerate() {
            edges.clear();
            for (place, &other) in list.iter().enumerate() {
                edges.push(Edge { to: other as usize, weight: weight(row, place) / 2.0 });
            }
            if has_loops {
                edges.push(Edge { to: row, weight: 0.5 });
            }
            // A sparse row has rising columns, each once.
            edges.sort_unstable_by_key(|edge| edge.to);
            for parallel in edges.chunk_by(|a, b| a.to == b.to) {
                columns.push(parallel[0].to);
                half_weights.push(parallel.iter().map(|edge| edge.weight).sum::<f32>());
            }
            starts.push(columns.len());
        }
        // Adding the transpose takes linear time, where a list of triplets would be sorted as a whole.
        let directed = CsMat::new((n, n), starts, columns, half_weights);
        &directed + &directed.transpose_view().to_csr()
    }

    /// The best `k` of each list by the cosine of `x`, which has a unit row for each of these rows.
    pub fn reranked(&self, x: ArrayView2<f32>, k: usize) -> Self {
        rank(x, &self.lists(), k.min(self.indices.ncols()), |_, _, product| product)
    }

    /// The best `k` of each list once the rows of `more` are put beside the unit vectors.
    pub fn widened(&self, more: ArrayView2<f32>, k: usize) -> Self {
        let lists = self.lists();
        let lengths = more.map_axis(Axis(1), |row| (1.0 + row.dot(&row)).sqrt());
        rank(more, &lists, k.min(self.indices.ncols()), |row, place, product| {
            let other = lists[row][place] as usize;
            (self.cosines[[row, place]] + product) / (lengths[row] * lengths[other])
        })
    }

    fn lists(&self) -> Vec<Vec<u32>> {
        self.indices.outer_iter().map(|list| list.to_vec()).collect()
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_far_neighbour_fades_and_reranking_follows_the_new_vectors() {
        let indices = Array2::from_shape_fn((5, 4), |(row, place)| ((row + place + 1) % 5) as u32);
        let cosines = Array2::from_shape_fn((5, 4), |(_, place)| [0.95, 0.9, 0.9, 0.8][place]);
        let lists = Neighbors { indices, cosines };
        let expected = array![1.0, (1.0 + (-3.0f32).exp()) / 2.0, 1.0, 1.0, (1.0 + (-3.0f32).exp()) / 2.0];
        let weights = lists.local_graph(3.0).to_dense();
        assert!((&weights.row(0) - &expected).iter().all(|error| error.abs() < 1e-5));

        let x = array![[1.0, 0.0], [0.0, 1.0], [0.6, 0.8], [-1.0, 0.0], [0.8, 0.6]];
        let best = lists.reranked(x.view(), 2);
        assert_eq!(best.indices.row(0).to_vec(), [4, 2]);
        assert_eq!(best.cosines.row(0).to_vec(), [0.8, 0.6]);

        let more = array![[0.5], [0.0], [1.0], [2.0], [-1.0]];
        let mut both = ndarray::concatenate![Axis(1), x, more];
        for mut row in both.rows_mut() {
            row /= row.dot(&row).sqrt();
        }
        let widened = lists.reranked(x.view(), 4).widened(more.view(), 2);
        let expected = lists.reranked(both.view(), 2);
        assert_eq!(widened.indices, expected.indices);
        assert!((widened.cosines - expected.cosines).iter().all(|error| error.abs() < 1e-6));
    }
}
