//! The three Laplacians as one operator, `W^-½ (D - S) W^-½`, scaled to have its spectrum in [0, 2].

use ndarray::{Array1, Array2, ArrayView2, Axis, NewAxis, Zip, s};

use crate::affinity::Graph;
use crate::eigh::eigh;
use crate::linalg::{deflate, noise};
use crate::{Laplacian, Result};

/// Columns that go through the graph at a time. It bounds the memory of temporaries.
pub(crate) const CHUNK: usize = 32;
const LANCZOS_STEPS: usize = 20;

pub(crate) struct Operator<'a> {
    graph: Graph<'a>,
    /// `W^½`.
    pub root_mass: Array1<f64>,
    /// The diagonal of the scaled Laplacian.
    diagonal: Array1<f64>,
    /// The off-diagonal is `-weights S weights`.
    weights: Array1<f64>,
    /// The factor from this operator's eigenvalues to the Laplacian's.
    pub scale: f64,
}

/// Eigenvalues with one eigenvector a column, in no set order.
pub(crate) struct Pairs {
    pub values: Vec<f64>,
    pub vectors: Array2<f64>,
}

/// Estimates of the least and the greatest eigenvalue.
pub(crate) struct Spectrum {
    /// It may be too high.
    pub lower: f64,
    /// It has the last Lanczos residual added, which makes it a bound in practice (Zhou and Li, 2011).
    pub upper: f64,
}

impl Pairs {
    /// The `count` lowest pairs, in rising order.
    pub fn lowest(self, count: usize) -> Self {
        let mut order: Vec<usize> = (0..self.values.len()).collect();
        order.sort_by(|&a, &b| self.values[a].total_cmp(&self.values[b]));
        order.truncate(count);
        let shape = (self.vectors.nrows(), order.len());
        Self {
            values: order.iter().map(|&i| self.values[i]).collect(),
            vectors: Array2::from_shape_fn(shape, |(row, column)| self.vectors[[row, order[column]]]),
        }
    }
}

impl<'a> Operator<'a> {
    pub fn new(graph: Graph<'a>, laplacian: Laplacian) -> Self {
        let degrees = &graph.degrees;
        let mass = match laplacian {
            Laplacian::Combinatorial => Array1::ones(graph.len()),
            Laplacian::Normalized => degrees.mapv(|degree| if degree > 0.0 { degree } else { 1.0 }),
            Laplacian::Rationormalized => degrees + 1.0,
        };
        let diagonal = match laplacian {
            Laplacian::Combinatorial => degrees.clone(),
            Laplacian::Normalized => Array1::ones(graph.len()),
            Laplacian::Rationormalized => degrees / &mass,
        };
        let scale = diagonal.fold(f64::MIN_POSITIVE, |largest, &value| largest.max(value));
        let weights = Zip::from(&mass)
            .and(degrees)
            .map_collect(|mass, &degree| if degree > 0.0 { (mass * scale).sqrt().recip() } else { 0.0 });
        Self { root_mass: mass.sqrt(), diagonal: diagonal / scale, weights, scale, graph }
    }

    pub fn len(&self) -> usize {
        self.graph.len()
    }

    /// Up to `count` eigenvectors of eigenvalue 0 that need no solver: one for each part of the graph.
    pub fn null_space(&self, count: usize) -> Pairs {
        let mut parts = self.graph.parts();
        parts.retain(|part| part.len() > 1 || self.diagonal[part[0]] == 0.0);
        parts.truncate(count);
        let mut vectors = Array2::zeros((self.len(), parts.len()));
        for (column, part) in parts.iter().enumerate() {
            let length = part.iter().map(|&node| self.root_mass[node].powi(2)).sum::<f64>().sqrt();
            for &node in part {
                vectors[[node, column]] = self.root_mass[node] / length;
            }
        }
        Pairs { values: vec![0.0; parts.len()], vectors }
    }

    /// `(L - shift) block`.
    pub fn apply(&self, block: ArrayView2<f64>, shift: f64) -> Result<Array2<f64>> {
        if block.ncols() > CHUNK {
            let mut out = Array2::zeros(block.dim());
            let chunks = out.axis_chunks_iter_mut(Axis(1), CHUNK).zip(block.axis_chunks_iter(Axis(1), CHUNK));
            for (mut out, block) in chunks {
                out.assign(&self.apply(block, shift)?);
            }
            return Ok(out);
        }
        let weights = self.weights.slice(s![.., NewAxis]);
        let diagonal = self.diagonal.slice(s![.., NewAxis]);
        let mut out = self.graph.apply((&block * &weights).view())?;
        Zip::from(&mut out)
            .and(block)
            .and_broadcast(weights)
            .and_broadcast(diagonal)
            .for_each(|out, value, weight, diagonal| *out = (diagonal - shift) * value - weight * *out);
        Ok(out)
    }

    /// Estimates the ends of the spectrum outside the span of `known`, by a few Lanczos steps.
    pub fn spectrum(&self, known: ArrayView2<f64>, seed: u64) -> Result<Spectrum> {
        let length = |vector: &Array2<f64>| vector.fold(0.0, |sum, value| sum + value * value).sqrt();
        let mut vector = noise(self.len(), 1, seed);
        deflate(vector.view_mut(), known);
        vector /= length(&vector);

        let mut previous = Array2::zeros(vector.dim());
        let mut residual = 0.0;
        let mut tridiagonal = Array2::zeros((LANCZOS_STEPS + 1, LANCZOS_STEPS + 1));
        let mut steps = 0;
        while steps < LANCZOS_STEPS && (steps == 0 || residual > 1e-13) {
            let mut next = self.apply(vector.view(), 0.0)?;
            next.scaled_add(-residual, &previous);
            let rayleigh_quotient = next.column(0).dot(&vector.column(0));
            next.scaled_add(-rayleigh_quotient, &vector);
            deflate(next.view_mut(), known);
            residual = length(&next);

            tridiagonal[[steps, steps]] = rayleigh_quotient;
            tridiagonal[[steps, steps + 1]] = residual;
            tridiagonal[[steps + 1, steps]] = residual;
            previous = std::mem::replace(&mut vector, next / residual);
            steps += 1;
        }

        let values = eigh(tridiagonal.slice(s![..steps, ..steps]).to_owned())?.values;
        Ok(Spectrum { lower: values[steps - 1], upper: (values[0] + residual).min(2.0) })
    }
}
