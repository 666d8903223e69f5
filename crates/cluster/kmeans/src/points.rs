//! Dense and sparse points behind one set of distance operations.

use std::ops::Range;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ArrayViewMut1, Axis, s};
use rayon::prelude::*;
use sprs::CsMatView;

use crate::Error;

/// The points that one parallel task takes.
const BLOCK: usize = 512;
/// Centres that fit in one register.
pub(crate) const FEW: usize = 8;

/// One point a row.
#[derive(Debug, Clone, Copy)]
pub enum Points<'a> {
    /// A dense matrix.
    Dense(ArrayView2<'a, f32>),
    /// A matrix in compressed sparse rows.
    Sparse(CsMatView<'a, f32>),
}

impl Points<'_> {
    /// Number of points.
    pub fn rows(&self) -> usize {
        match self {
            Self::Dense(x) => x.nrows(),
            Self::Sparse(x) => x.rows(),
        }
    }

    fn columns(&self) -> usize {
        match self {
            Self::Dense(x) => x.ncols(),
            Self::Sparse(x) => x.cols(),
        }
    }

    fn squared_length(&self, row: usize) -> f32 {
        match self {
            Self::Dense(x) => x.row(row).dot(&x.row(row)),
            Self::Sparse(x) => x.outer_view(row).map_or(0.0, |point| point.squared_l2_norm()),
        }
    }
}

/// Checked points with their lengths. When spherical, every point counts as scaled to unit length.
pub(crate) struct Space<'a> {
    pub points: Points<'a>,
    pub spherical: bool,
    /// The factor by which each point counts as scaled.
    scales: Vec<f32>,
    /// Each point's squared length after that scaling.
    squares: Vec<f32>,
}

impl<'a> Space<'a> {
    pub fn new(points: Points<'a>, spherical: bool, k: usize) -> Result<Self, Error> {
        if k == 0 || k > points.rows() {
            return Err(Error::Clusters { k, points: points.rows() });
        }
        if matches!(points, Points::Sparse(x) if !x.is_csr()) {
            return Err(Error::Shape("sparse points must be stored by rows"));
        }
        let mut squares: Vec<f32> = (0..points.rows()).map(|row| points.squared_length(row)).collect();
        if let Some(row) = squares.iter().position(|square| !square.is_finite()) {
            return Err(Error::NotFinite(row));
        }
        let mut scales = vec![1.0; squares.len()];
        if spherical {
            for (scale, square) in scales.iter_mut().zip(&mut squares) {
                if *square > 0.0 {
                    *scale = square.sqrt().recip();
                    *square = 1.0;
                }
            }
        }
        Ok(Self { points, spherical, scales, squares })
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    fn add_to(&self, row: usize, mut sum: ArrayViewMut1<f32>) {
        let scale = self.scales[row];
        match self.points {
            Points::Dense(x) => sum.scaled_add(scale, &x.row(row)),
            Points::Sparse(x) => {
                let Some(point) = x.outer_view(row) else { return };
                for (column, value) in point.iter() {
                    sum[column] += scale * value;
                }
            }
        }
    }

    /// The given points as dense rows.
    pub fn select(&self, rows: &[usize]) -> Array2<f32> {
        let mut selected = Array2::zeros((rows.len(), self.points.columns()));
        for (&row, out) in rows.iter().zip(selected.rows_mut()) {
            self.add_to(row, out);
        }
        selected
    }

    /// The centre and size of each cluster.
    pub fn means(&self, labels: &[usize], k: usize) -> (Array2<f32>, Vec<usize>) {
        let mut centres = Array2::zeros((k, self.points.columns()));
        let mut sizes = vec![0; k];
        for (row, &label) in labels.iter().enumerate() {
            self.add_to(row, centres.row_mut(label));
            sizes[label] += 1;
        }
        for (mut centre, &size) in centres.rows_mut().into_iter().zip(&sizes) {
            let divisor = if self.spherical { centre.dot(&centre).sqrt() } else { size as f32 };
            if divisor > 0.0 {
                centre /= divisor;
            }
        }
        (centres, sizes)
    }

    /// Squared distances from a block of points (rows) to the centres (columns), by one matrix product.
    pub fn distances(&self, rows: Range<usize>, centres: &Centres) -> Array2<f32> {
        let mut block = match self.points {
            Points::Dense(x) => x.slice(s![rows.clone(), ..]).dot(&centres.columns),
            Points::Sparse(x) => &x.slice_outer(rows.clone()) * &centres.columns,
        };
        for (mut dots, row) in block.rows_mut().into_iter().zip(rows) {
            let square = self.squares[row];
            let twice_scale = 2.0 * self.scales[row];
            dots.zip_mut_with(&centres.squares, |dot, centre_square| {
                *dot = (square + centre_square - twice_scale * *dot).max(0.0);
            });
        }
        block
    }

    /// Squared distances from every point to at most [`FEW`] of them. A matrix product would spend its time on packing.
    pub fn distances_to_few(&self, chosen: &[usize]) -> Vec<[f32; FEW]> {
        let centres = self.select(chosen);
        let columns: Vec<[f32; FEW]> = centres.columns().into_iter().map(padded).collect();
        let centre_squares = padded(centres.map_axis(Axis(1), |centre| centre.dot(&centre)).view());
        let mut distances = vec![[0.0; FEW]; self.len()];
        distances.par_chunks_mut(BLOCK).zip(self.blocks()).for_each(|(dots, rows)| {
            match self.points {
                Points::Dense(x) => {
                    let block = x.slice(s![rows.clone(), ..]);
                    let block = block.as_standard_layout();
                    dense_dots(block.as_slice().expect("standard layout"), &columns, dots);
                }
                Points::Sparse(x) => sparse_dots(x.slice_outer(rows.clone()), &columns, dots),
            }
            for (dots, row) in dots.iter_mut().zip(rows) {
                let square = self.squares[row];
                let twice_scale = 2.0 * self.scales[row];
                *dots = std::array::from_fn(|centre| {
                    (square + centre_squares[centre] - twice_scale * dots[centre]).max(0.0)
                });
            }
        });
        distances
    }

    /// Fixed blocks of rows, so that no result depends on how work is shared between threads.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        (0..self.len()).step_by(BLOCK).map(|start| start..self.len().min(start + BLOCK)).collect()
    }
}

/// One value for each of a few centres, and zeros after them.
fn padded(values: ArrayView1<f32>) -> [f32; FEW] {
    std::array::from_fn(|centre| values.get(centre).copied().unwrap_or(0.0))
}

/// The products of sparse rows with a few centres.
fn sparse_dots(rows: CsMatView<f32>, columns: &[[f32; FEW]], dots: &mut [[f32; FEW]]) {
    for (dots, row) in dots.iter_mut().zip(rows.outer_iterator()) {
        let mut sums = [0.0; FEW];
        for (column, &value) in row.iter() {
            for (sum, coordinate) in sums.iter_mut().zip(&columns[column]) {
                *sum += value * coordinate;
            }
        }
        *dots = sums;
    }
}

/// The products of rows with a few centres, for eight rows at a time.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn dense_dots(rows: &[f32], columns: &[[f32; FEW]], dots: &mut [[f32; FEW]]) {
    let width = columns.len();
    for (dots, rows) in dots.chunks_mut(8).zip(rows.chunks(8 * width.max(1))) {
        // A last group of fewer than eight repeats its last row.
        let row = |row: usize| &rows[row.min(dots.len() - 1) * width..][..width];
        let rows = [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)];
        let mut sums = [[0.0; FEW]; 8];
        for (j, column) in columns.iter().enumerate() {
            for (sums, row) in sums.iter_mut().zip(rows) {
                for centre in 0..FEW {
                    sums[centre] += row[j] * column[centre];
                }
            }
        }
        dots.copy_from_slice(&sums[..dots.len()]);
    }
}

/// Centres laid out for [`Space::distances`].
pub(crate) struct Centres {
    /// One centre a column.
    columns: Array2<f32>,
    /// Their squared lengths.
    squares: Array1<f32>,
}

impl Centres {
    pub fn new(centres: ArrayView2<f32>) -> Self {
        Self {
            columns: centres.t().as_standard_layout().into_owned(),
            squares: centres.map_axis(Axis(1), |centre| centre.dot(&centre)),
        }
    }
}
