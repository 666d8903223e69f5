//! A caller's affinities, checked and reduced to one interface.

use std::cmp::Reverse;

use ndarray::{Array1, Array2, ArrayView2, Axis, linalg::general_mat_mul};
use rayon::prelude::*;
use sprs::{CsMat, CsMatView, TriMat};

use crate::linalg::sparse_product;
use crate::{Error, Result};

/// Mirrored weights may differ by this share, as after rounding to `f32`. They are then averaged.
const ASYMMETRY: f64 = 1e-5;
/// Rows of a dense matrix that are copied at a time.
const BAND: usize = 64;

/// Multiplies an `n` x `n` matrix by a block of `n` rows.
pub type Product<'a> = &'a (dyn Fn(ArrayView2<f64>) -> Array2<f64> + Sync);

/// The edge weights of a graph: square, symmetric, finite and not negative. A matrix is checked for all of
/// that, and its diagonal is ignored.
#[derive(Clone, Copy)]
pub enum Affinity<'a> {
    /// Every weight.
    Dense(ArrayView2<'a, f64>),
    /// The weights that are not zero.
    Sparse(CsMatView<'a, f32>),
    /// A matrix known only by its products, of which only the degrees can be checked. Its diagonal must be
    /// zero. A degree under 1e-12 (of the largest, if that is above 1) is taken for a rounded zero.
    Operator {
        /// The number of nodes.
        n: usize,
        /// The product.
        apply: Product<'a>,
    },
}

enum Weights<'a> {
    Dense(ArrayView2<'a, f64>),
    Sparse(CsMat<f32>),
    Operator(Product<'a>),
}

/// Affinities that passed the checks.
pub(crate) struct Graph<'a> {
    weights: Weights<'a>,
    pub degrees: Array1<f64>,
}

impl<'a> Graph<'a> {
    pub fn new(affinity: &Affinity<'a>) -> Result<Self> {
        let weights = match *affinity {
            Affinity::Dense(matrix) => {
                check_dense(matrix)?;
                Weights::Dense(matrix)
            }
            Affinity::Sparse(matrix) => Weights::Sparse(clean_sparse(matrix)?),
            Affinity::Operator { apply, .. } => Weights::Operator(apply),
        };
        let n = match *affinity {
            Affinity::Dense(matrix) => matrix.nrows(),
            Affinity::Sparse(matrix) => matrix.rows(),
            Affinity::Operator { n, .. } => n,
        };
        let mut graph = Self { weights, degrees: Array1::zeros(n) };
        graph.degrees = graph.apply(Array2::ones((n, 1)).view())?.remove_axis(Axis(1));
        if !graph.degrees.sum().is_finite() {
            return Err(Error::NotFinite);
        }
        if let Weights::Operator(_) = graph.weights {
            let scale = graph.degrees.fold(1.0_f64, |largest, &degree| largest.max(degree));
            if graph.degrees.iter().any(|&degree| degree < -1e-5 * scale) {
                return Err(Error::BadOperator("a negative degree"));
            }
            graph.degrees.mapv_inplace(|degree| if degree < 1e-12 * scale { 0.0 } else { degree });
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.degrees.len()
    }

    /// `S block`.
    pub fn apply(&self, block: ArrayView2<f64>) -> Result<Array2<f64>> {
        match &self.weights {
            Weights::Dense(matrix) => Ok(dense_product(*matrix, block)),
            Weights::Sparse(matrix) => Ok(sparse_product(matrix, block)),
            Weights::Operator(apply) => {
                let product = apply(block);
                if product.dim() != block.dim() {
                    return Err(Error::BadOperator("a block of another shape"));
                }
                Ok(product)
            }
        }
    }

    /// Groups of nodes with no edge between them, largest first. For a matrix these are the connected
    /// components. An operator hides its edges, so only its nodes without edges are split off.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.len()];
        let mut parts = Vec::new();
        for first in 0..self.len() {
            if !seen[first] {
                parts.push(self.part_of(first, &mut seen));
            }
        }
        parts.sort_by_key(|part| Reverse(part.len()));
        parts
    }

    /// The nodes that a breadth-first search reaches from `first`. It marks them as seen.
    fn part_of(&self, first: usize, seen: &mut [bool]) -> Vec<usize> {
        seen[first] = true;
        let mut part = vec![first];
        let mut next = 0;
        while let Some(&node) = part.get(next) {
            let mut reach = |other: usize| {
                if !seen[other] {
                    seen[other] = true;
                    part.push(other);
                }
            };
            match &self.weights {
                Weights::Dense(matrix) => {
                    for other in (0..self.len()).filter(|&other| matrix[[node, other]] > 0.0) {
                        reach(other);
                    }
                }
                Weights::Sparse(matrix) => {
                    for &other in &matrix.indices()[matrix.indptr().outer_inds_sz(node)] {
                        reach(other);
                    }
                }
                // All nodes with edges count as one part, so the first of them reaches the rest.
                Weights::Operator(_) if node == first && self.degrees[node] > 0.0 => {
                    for other in (0..self.len()).filter(|&other| self.degrees[other] > 0.0) {
                        reach(other);
                    }
                }
                Weights::Operator(_) => {}
            }
            next += 1;
        }
        part
    }
}

pub(crate) fn check_square(rows: usize, columns: usize) -> Result<()> {
    if rows == columns { Ok(()) } else { Err(Error::NotSquare { rows, columns }) }
}

pub(crate) fn check_weight(row: usize, column: usize, value: f64) -> Result<()> {
    if value.is_finite() && value >= 0.0 { Ok(()) } else { Err(Error::BadWeight { row, column, value }) }
}

fn check_edge(row: usize, column: usize, value: f64, mirrored: f64) -> Result<()> {
    check_weight(row, column, value)?;
    check_weight(column, row, mirrored)?;
    let close = (value - mirrored).abs() <= ASYMMETRY * value.max(mirrored);
    if close { Ok(()) } else { Err(Error::NotSymmetric { row, column }) }
}

fn check_dense(matrix: ArrayView2<f64>) -> Result<()> {
    check_square(matrix.nrows(), matrix.ncols())?;
    for ((row, column), &value) in matrix.indexed_iter() {
        if row < column {
            check_edge(row, column, value, matrix[[column, row]])?;
        }
    }
    Ok(())
}

/// A copy by rows that is exactly symmetric and stores neither its diagonal nor zeros.
fn clean_sparse(matrix: CsMatView<f32>) -> Result<CsMat<f32>> {
    check_square(matrix.rows(), matrix.cols())?;
    let mut edges = TriMat::with_capacity(matrix.shape(), matrix.nnz());
    for (&value, (row, column)) in matrix.iter().filter(|(_, (row, column))| row != column) {
        let mirrored = matrix.get(column, row).copied().unwrap_or(0.0);
        check_edge(row, column, value.into(), mirrored.into())?;
        if value > 0.0 {
            edges.add_triplet(row, column, value.midpoint(mirrored));
        }
    }
    Ok(edges.to_csr())
}

/// `S block`, where `S` is the mean of `matrix` and its transpose, with a zero diagonal.
fn dense_product(matrix: ArrayView2<f64>, block: ArrayView2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros(block.dim());
    let row_bands = matrix.axis_chunks_iter(Axis(0), BAND).into_par_iter();
    let column_bands = matrix.axis_chunks_iter(Axis(1), BAND);
    let bands = row_bands.zip(column_bands).zip(out.axis_chunks_iter_mut(Axis(0), BAND));
    bands.enumerate().for_each(|(band, ((rows, columns), mut out))| {
        let mut doubled = &rows + &columns.t();
        for row in 0..doubled.nrows() {
            doubled[[row, band * BAND + row]] = 0.0;
        }
        general_mat_mul(0.5, &doubled, &block, 0.0, &mut out);
    });
    out
}
