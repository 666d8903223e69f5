//! A low-pass filter on a graph: every step replaces a row by the weighted mean of its neighbours.

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use sprs::CsMatView;

use crate::affinity::{check_square, check_weight};
use crate::principal::centred;
use crate::{Error, Result};

/// Columns diffuse independently. A strip this wide is summed in registers and stays in cache.
const STRIP: usize = 32;

/// In the sharp steps, an edge loses a factor of e for this much cosine between its ends.
const SHARPNESS: f32 = 0.05;

/// Settings of [`diffuse`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Diffusion {
    /// Steps of the random walk on the graph as given.
    pub steps: usize,
    /// Further steps, with the edges weakened whose ends the first steps left apart. A group then contracts
    /// without leaking into the next.
    pub sharp_steps: usize,
}

impl Default for Diffusion {
    fn default() -> Self {
        Self { steps: 4, sharp_steps: 16 }
    }
}

/// `Q^sharp_steps P^steps (x - mean)` with its rows scaled to unit length. `P = D⁻¹ graph`, and `Q` is the same
/// for the weakened graph, less its diagonal.
///
/// A node without edges keeps its row, and a zero row is not scaled.
pub fn diffuse(graph: CsMatView<f32>, x: ArrayView2<f32>, config: &Diffusion) -> Result<Array2<f32>> {
    let n = x.nrows();
    let _span = tracing::info_span!("diffuse", n, steps = config.steps).entered();
    let mut walk = Walk::new(graph)?;
    if graph.rows() != n {
        return Err(Error::Mismatch { nodes: graph.rows(), given: n, what: "vectors" });
    }
    let mut smoothed = centred(x.into());
    walk.run(&mut smoothed, config.steps);
    if config.sharp_steps > 0 {
        walk.sharpen(unit_rows(smoothed.clone())?.view());
        walk.run(&mut smoothed, config.sharp_steps);
    }
    unit_rows(smoothed)
}

/// Scales every row that is not zero to unit length.
pub fn unit_rows(mut x: Array2<f32>) -> Result<Array2<f32>> {
    x.axis_iter_mut(Axis(0)).into_par_iter().try_for_each(|mut row| {
        let length = row.dot(&row).sqrt();
        if length > 0.0 {
            row /= length;
        }
        if length.is_finite() { Ok(()) } else { Err(Error::NotFinite) }
    })?;
    Ok(x)
}

/// The transition probabilities of the random walk, with the nodes in an order that keeps neighbours close in memory.
struct Walk {
    /// The node at each place in that order.
    nodes: Vec<usize>,
    /// The moves from place `i` are `moves[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    moves: Vec<Move>,
}

/// One way for the walk to go on.
#[derive(Clone, Copy)]
struct Move {
    /// The place that it leads to.
    to: u32,
    probability: f32,
}

/// The nodes, ordered by the lowest node within three steps of each, then two, then one.
fn by_region(graph: CsMatView<f32>) -> Vec<usize> {
    let mut nodes: Vec<usize> = (0..graph.rows()).collect();
    let within_one = lowest_nearby(graph, &nodes);
    let within_two = lowest_nearby(graph, &within_one);
    let within_three = lowest_nearby(graph, &within_two);
    nodes.sort_unstable_by_key(|&node| (within_three[node], within_two[node], within_one[node]));
    nodes
}

/// For each node, the lowest of its own value and those of its neighbours.
fn lowest_nearby(graph: CsMatView<f32>, values: &[usize]) -> Vec<usize> {
    let mut lowest = values.to_vec();
    for (lowest, edges) in lowest.iter_mut().zip(graph.outer_iterator()) {
        for &neighbor in edges.indices() {
            *lowest = values[neighbor].min(*lowest);
        }
    }
    lowest
}

impl Walk {
    fn new(graph: CsMatView<f32>) -> Result<Self> {
        check_square(graph.rows(), graph.cols())?;
        let converted = graph.is_csc().then(|| graph.to_csr());
        let graph = converted.as_ref().map_or(graph.view(), |graph| graph.view());

        let nodes = by_region(graph.view());
        let mut place_of = vec![0; nodes.len()];
        for (&node, place) in nodes.iter().zip(0..) {
            place_of[node] = place;
        }

        let mut starts = vec![0];
        let mut moves = Vec::with_capacity(graph.nnz());
        for &node in &nodes {
            let edges = graph.outer_view(node).expect("the graph is square");
            for (neighbor, &weight) in edges.iter() {
                check_weight(node, neighbor, weight.into())?;
            }
            let degree: f64 = edges.data().iter().map(|&weight| f64::from(weight)).sum();
            if degree > 0.0 {
                moves.extend(edges.iter().map(|(neighbor, &weight)| Move {
                    to: place_of[neighbor],
                    probability: (f64::from(weight) / degree) as f32,
                }));
            } else {
                moves.push(Move { to: place_of[node], probability: 1.0 });
            }
            starts.push(moves.len());
        }
        Ok(Self { nodes, starts, moves })
    }

    /// Weakens the moves between nodes whose unit `directions` differ. A node that can move elsewhere no longer stays.
    fn sharpen(&mut self, directions: ArrayView2<f32>) {
        let mut remaining = &mut self.moves[..];
        let moves_by_place: Vec<&mut [Move]> = self
            .starts
            .windows(2)
            .filter_map(|range| remaining.split_off_mut(..range[1] - range[0]))
            .collect();
        moves_by_place.into_par_iter().enumerate().for_each(|(from, moves)| {
            let can_leave =
                moves.iter().any(|&Move { to, probability }| to as usize != from && probability > 0.0);
            if can_leave {
                let direction = directions.row(self.nodes[from]);
                for Move { to, probability } in moves.iter_mut() {
                    let cosine = direction.dot(&directions.row(self.nodes[*to as usize]));
                    let kept_share = ((cosine - 1.0) / SHARPNESS).exp() + 1e-6;
                    *probability *= if *to as usize == from { 0.0 } else { kept_share };
                }
            }
            let total: f32 = moves.iter().map(|Move { probability, .. }| probability).sum();
            for Move { probability, .. } in moves {
                *probability /= total.max(f32::MIN_POSITIVE);
            }
        });
    }

    /// Takes `steps` steps on `rows`, which has one row a node.
    fn run(&self, rows: &mut Array2<f32>, steps: usize) {
        let n = rows.nrows();
        rows.axis_chunks_iter_mut(Axis(1), STRIP).into_par_iter().for_each(|mut strip| {
            let mut current = vec![[0.0; STRIP]; n];
            let mut next = vec![[0.0; STRIP]; n];
            for (packed, &node) in current.iter_mut().zip(&self.nodes) {
                for (slot, &value) in packed.iter_mut().zip(strip.row(node)) {
                    *slot = value;
                }
            }
            for _ in 0..steps {
                step(self, &current, &mut next);
                std::mem::swap(&mut current, &mut next);
            }
            for (packed, &node) in current.iter().zip(&self.nodes) {
                for (slot, &value) in strip.row_mut(node).into_iter().zip(packed) {
                    *slot = value;
                }
            }
        });
    }
}

/// One step of the walk on a strip of columns, whose rows are in the walk's order.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step(walk: &Walk, current: &[[f32; STRIP]], next: &mut [[f32; STRIP]]) {
    for (out, range) in next.iter_mut().zip(walk.starts.windows(2)) {
        let mut sums = [0.0; STRIP];
        for &Move { to, probability } in &walk.moves[range[0]..range[1]] {
            for (sum, value) in sums.iter_mut().zip(&current[to as usize]) {
                *sum += probability * value;
            }
        }
        *out = sums;
    }
}
