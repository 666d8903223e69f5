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
    let mut z = centred(x);
    walk.run(&mut z, config.steps);
    if config.sharp_steps > 0 {
        walk.sharpen(unit_rows(z.clone())?.view());
        walk.run(&mut z, config.sharp_steps);
    }
    unit_rows(z)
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
    /// The node at each place.
    nodes: Vec<usize>,
    starts: Vec<usize>,
    moves: Vec<(u32, f32)>,
}

/// The nodes, ordered by the lowest node within three steps of each, then two, then one.
fn by_region(graph: CsMatView<f32>) -> Vec<usize> {
    let mut nodes: Vec<usize> = (0..graph.rows()).collect();
    let spread = |lowest: &[usize]| -> Vec<usize> {
        let least = |(edges, &own): (sprs::CsVecView<f32>, &usize)| {
            edges.indices().iter().fold(own, |least, &to| least.min(lowest[to]))
        };
        graph.outer_iterator().zip(lowest).map(least).collect()
    };
    let one = spread(&nodes);
    let two = spread(&one);
    let three = spread(&two);
    nodes.sort_unstable_by_key(|&node| (three[node], two[node], one[node]));
    nodes
}

impl Walk {
    fn new(graph: CsMatView<f32>) -> Result<Self> {
        check_square(graph.shape())?;
        let converted = graph.is_csc().then(|| graph.to_csr());
        let graph = converted.as_ref().map_or(graph.view(), |graph| graph.view());
        let nodes = by_region(graph.view());
        let mut places = vec![0; nodes.len()];
        nodes.iter().zip(0..).for_each(|(&node, place)| places[node] = place);
        let mut walk = Self { nodes, starts: vec![0], moves: Vec::with_capacity(graph.nnz()) };
        for &row in &walk.nodes {
            let edges = graph.outer_view(row).expect("the graph is square");
            edges.iter().try_for_each(|(column, &weight)| check_weight(row, column, weight.into()))?;
            let degree: f64 = edges.data().iter().map(|&weight| f64::from(weight)).sum();
            if degree > 0.0 {
                walk.moves.extend(edges.iter().map(|(to, &w)| (places[to], (f64::from(w) / degree) as f32)));
            } else {
                walk.moves.push((places[row], 1.0));
            }
            walk.starts.push(walk.moves.len());
        }
        Ok(walk)
    }

    fn sharpen(&mut self, directions: ArrayView2<f32>) {
        let mut left = &mut self.moves[..];
        let rows: Vec<_> =
            self.starts.windows(2).filter_map(|row| left.split_off_mut(..row[1] - row[0])).collect();
        rows.into_par_iter().enumerate().for_each(|(from, moves)| {
            let has_others = moves.iter().any(|&(to, probability)| to as usize != from && probability > 0.0);
            for (to, probability) in moves.iter_mut().filter(|_| has_others) {
                let cosine = directions.row(self.nodes[from]).dot(&directions.row(self.nodes[*to as usize]));
                let kept = ((cosine - 1.0) / SHARPNESS).exp() + 1e-6;
                *probability *= if *to as usize == from { 0.0 } else { kept };
            }
            let sum: f32 = moves.iter().map(|(_, probability)| probability).sum();
            moves.iter_mut().for_each(|(_, probability)| *probability /= sum.max(f32::MIN_POSITIVE));
        });
    }

    fn run(&self, z: &mut Array2<f32>, steps: usize) {
        let n = z.nrows();
        z.axis_chunks_iter_mut(Axis(1), STRIP).into_par_iter().for_each(|mut strip| {
            let (mut now, mut next) = (vec![[0.0; STRIP]; n], vec![[0.0; STRIP]; n]);
            for (packed, &node) in now.iter_mut().zip(&self.nodes) {
                packed.iter_mut().zip(strip.row(node)).for_each(|(to, from)| *to = *from);
            }
            for _ in 0..steps {
                step(self, &now, &mut next);
                std::mem::swap(&mut now, &mut next);
            }
            for (packed, &node) in now.iter().zip(&self.nodes) {
                strip.row_mut(node).into_iter().zip(packed).for_each(|(to, from)| *to = *from);
            }
        });
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step(walk: &Walk, now: &[[f32; STRIP]], next: &mut [[f32; STRIP]]) {
    for (out, range) in next.iter_mut().zip(walk.starts.windows(2)) {
        let mut sums = [0.0; STRIP];
        for &(to, probability) in &walk.moves[range[0]..range[1]] {
            sums.iter_mut().zip(&now[to as usize]).for_each(|(sum, value)| *sum += probability * value);
        }
        *out = sums;
    }
}
