//! A low-pass filter on a graph: every step replaces a row by the weighted mean of its neighbours.

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use sprs::CsMatView;

use crate::affinity::{check_square, check_weight};
use crate::principal::{column_means, project};
use crate::{Error, Result};

/// Columns diffuse independently. A strip this wide is summed in registers and stays in cache.
const STRIP: usize = 32;

/// Settings of [`diffuse`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Diffusion {
    /// Steps of the random walk.
    pub steps: usize,
    /// Principal axes to keep, at most.
    pub dimensions: usize,
}

impl Default for Diffusion {
    fn default() -> Self {
        Self { steps: 8, dimensions: 128 }
    }
}

/// `P^steps (x - mean)` with `P = D⁻¹ graph`, its rows scaled to unit length and then projected on their top
/// principal axes: `n` x `min(dimensions, columns)`.
///
/// A node without edges keeps its row, and a zero row is not scaled.
pub fn diffuse(graph: CsMatView<f32>, x: ArrayView2<f32>, config: &Diffusion) -> Result<Array2<f32>> {
    let n = x.nrows();
    let _span = tracing::info_span!("diffuse", n, steps = config.steps).entered();
    let walk = Walk::new(graph)?;
    if graph.rows() != n {
        return Err(Error::Mismatch { nodes: graph.rows(), given: n, what: "vectors" });
    }
    let mut z = x.as_standard_layout().into_owned();
    z -= &column_means(x);
    z.axis_chunks_iter_mut(Axis(1), STRIP).into_par_iter().for_each(|mut strip| {
        let (mut now, mut next) = (vec![[0.0; STRIP]; n], vec![[0.0; STRIP]; n]);
        for (packed, row) in now.iter_mut().zip(strip.rows()) {
            packed.iter_mut().zip(row).for_each(|(to, from)| *to = *from);
        }
        for _ in 0..config.steps {
            walk.step(&now, &mut next);
            std::mem::swap(&mut now, &mut next);
        }
        for (packed, row) in now.iter().zip(strip.rows_mut()) {
            row.into_iter().zip(packed).for_each(|(to, from)| *to = *from);
        }
    });
    z.axis_iter_mut(Axis(0)).into_par_iter().try_for_each(|mut row| {
        let length = row.dot(&row).sqrt();
        if length > 0.0 {
            row /= length;
        }
        if length.is_finite() { Ok(()) } else { Err(Error::NotFinite) }
    })?;
    project(z, config.dimensions)
}

/// The transition probabilities of the random walk, row after row.
struct Walk {
    starts: Vec<usize>,
    moves: Vec<(u32, f32)>,
}

impl Walk {
    fn new(graph: CsMatView<f32>) -> Result<Self> {
        check_square(graph.shape())?;
        let converted = graph.is_csc().then(|| graph.to_csr());
        let graph = converted.as_ref().map_or(graph.view(), |graph| graph.view());
        let mut walk = Self { starts: vec![0], moves: Vec::with_capacity(graph.nnz()) };
        for (row, edges) in graph.outer_iterator().enumerate() {
            edges.iter().try_for_each(|(column, &weight)| check_weight(row, column, weight.into()))?;
            let degree: f64 = edges.data().iter().map(|&weight| f64::from(weight)).sum();
            if degree > 0.0 {
                walk.moves.extend(edges.iter().map(|(to, &w)| (to as u32, (f64::from(w) / degree) as f32)));
            } else {
                walk.moves.push((row as u32, 1.0));
            }
            walk.starts.push(walk.moves.len());
        }
        Ok(walk)
    }

    fn step(&self, now: &[[f32; STRIP]], next: &mut [[f32; STRIP]]) {
        for (out, range) in next.iter_mut().zip(self.starts.windows(2)) {
            let mut sums = [0.0; STRIP];
            for &(to, probability) in &self.moves[range[0]..range[1]] {
                sums.iter_mut().zip(&now[to as usize]).for_each(|(sum, value)| *sum += probability * value);
            }
            *out = sums;
        }
    }
}
