//! Fitting linear pieces to labelled vectors.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::{Array1, Array2, Axis, linalg::general_mat_mul, s};
use rayon::prelude::*;

use crate::rule::{Level, Target};
use crate::{Error, Vectors};

/// The pieces are scaled down together until the median margin is at most this. That changes no decision, and
/// keeps the logistic function of a margin from being 1 for every text.
pub const TYPICAL_MARGIN: f64 = 3.0;

/// Settings of the linear discriminant: `w(c) = S^-1 mean(c)`, with `S` the pooled covariance shrunk toward a
/// scaled identity. The sparse block, too wide for a covariance, is shrunk all the way.
#[derive(Debug, Clone, Default)]
pub struct Discriminant {
    /// Ignore the covariance and the class shares, which gives the rule of k-means: the nearest mean.
    pub nearest_mean: bool,
    /// The last so many vectors only teach the rule. A class may be empty if it has one of these; every other
    /// class wins at least one of the remaining vectors.
    pub guides: usize,
}

const SHRINKAGE: f64 = 0.3;

impl Discriminant {
    /// One piece for each class, leading to the topic of that number.
    pub(crate) fn fit(&self, vectors: &Vectors, labels: &[usize]) -> Result<Level, Error> {
        let _span = tracing::info_span!("rule").entered();
        let k = labels.iter().max().ok_or(Error::Labels)? + 1;
        if labels.len() != vectors.rows() || k > labels.len() || self.guides > labels.len() {
            return Err(Error::Labels);
        }
        let (means, sizes) = vectors.means(labels, k);
        if sizes.contains(&0) {
            return Err(Error::Labels);
        }
        let n = labels.len() as f64;
        let shares: Array1<f64> = sizes.iter().map(|&size| size as f64 / n).collect();
        let centres = means.mapv(f64::from);
        let middle = shares.dot(&centres);
        let weights = whiten(vectors, labels, &means, &centres - &middle, !self.nearest_mean)?;
        let mut bias = (&weights * &(centres + &middle)).sum_axis(Axis(1)) * -0.5;
        if !self.nearest_mean {
            bias += &shares.mapv(f64::ln);
        }
        let scaled = |factor: f64| Level {
            weights: weights.mapv(|weight| (weight * factor) as f32),
            bias: (&bias * factor).to_vec(),
            targets: (0..k).map(Target::Topic).collect(),
        };
        let mut level = scaled((TYPICAL_MARGIN / median_margin(&scaled(1.0), vectors)).min(1.0));
        fill_empty(&mut level, vectors, labels, labels.len() - self.guides)?;
        Ok(level)
    }
}

/// Each of `rows` times the inverse of the classes' shrunk covariance, or without `covariance` of their variance.
pub(crate) fn whiten(
    vectors: &Vectors,
    labels: &[usize],
    means: &Array2<f32>,
    rows: Array2<f64>,
    covariance: bool,
) -> Result<Array2<f64>, Error> {
    let squares =
        means.map_axis(Axis(1), |mean| mean.fold(0.0, |sum, &value| sum + f64::from(value).powi(2)));
    let scatter: f64 =
        labels.iter().enumerate().map(|(row, &label)| vectors.row(row).square() - squares[label]).sum();
    // Classes of one vector each have no scatter.
    let variance = (scatter / labels.len() as f64).max(1e-4) / vectors.features().max(1) as f64;
    let (mut rows, dense) = (rows / variance, vectors.dense_block().ncols());
    if covariance && dense > 0 {
        let mut covariance = pooled_covariance(vectors, labels, means) * ((1.0 - SHRINKAGE) / variance);
        covariance.diag_mut().map_inplace(|v| *v += SHRINKAGE);
        covariance.solvec_inplace(&mut rows.slice_mut(s![.., ..dense]).reversed_axes())?;
    }
    Ok(rows)
}

fn pooled_covariance(vectors: &Vectors, labels: &[usize], means: &Array2<f32>) -> Array2<f64> {
    const BLOCK: usize = 1024;
    let dense = vectors.dense_block();
    let means = means.slice(s![.., ..dense.ncols()]);
    let blocks: Vec<_> = dense.axis_chunks_iter(Axis(0), BLOCK).zip(labels.chunks(BLOCK)).collect();
    let mut sum = Array2::<f64>::zeros((dense.ncols(), dense.ncols()));
    for group in blocks.chunks(16) {
        let residuals = group.par_iter().map(|(rows, labels)| rows - &means.select(Axis(0), labels));
        for scatter in residuals.map(lower_scatter).collect::<Vec<_>>() {
            sum.zip_mut_with(&scatter, |sum, &value| *sum += f64::from(value));
        }
    }
    Array2::from_shape_fn(sum.dim(), |(i, j)| sum[[i.max(j), i.min(j)]] / labels.len() as f64)
}

/// `r' r`, on and below the diagonal.
fn lower_scatter(r: Array2<f32>) -> Array2<f32> {
    const BAND: usize = 128;
    let mut scatter = Array2::zeros((r.ncols(), r.ncols()));
    for first in (0..r.ncols()).step_by(BAND) {
        let end = r.ncols().min(first + BAND);
        let (band, before) = (r.slice(s![.., first..end]), r.slice(s![.., ..end]));
        general_mat_mul(1.0, &band.t(), &before, 0.0, &mut scatter.slice_mut(s![first..end, ..end]));
    }
    scatter
}

fn median_margin(level: &Level, vectors: &Vectors) -> f64 {
    let margin = |row| {
        let mut scores = level.scores(&vectors.row(row));
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.get(1).map_or(0.0, |second| scores[0] - second)
    };
    let mut margins: Vec<f64> =
        (0..vectors.rows()).into_par_iter().step_by(vectors.rows().div_ceil(1000)).map(margin).collect();
    margins.sort_by(f64::total_cmp);
    margins[margins.len() / 2]
}

/// Replaces each piece that wins none of the first `rows` vectors by one that wins a single vector.
///
/// The piece that now wins a vector `x`, tilted along `x`, gains more on `x` than on any other unit vector, so
/// some bias lets it take `x` alone.
fn fill_empty(level: &mut Level, vectors: &Vectors, labels: &[usize], rows: usize) -> Result<(), Error> {
    const TILT: f32 = 20.0;
    let k = level.bias.len();
    let mut winners: Vec<(usize, f64)> =
        (0..rows).into_par_iter().map(|row| level.best(&vectors.row(row))).collect();
    let mut sizes = vec![0usize; k];
    winners.iter().for_each(|&(piece, _)| sizes[piece] += 1);
    for piece in (0..k).filter(|piece| !labels[rows..].contains(piece)) {
        if sizes[piece] > 0 {
            continue;
        }
        let (own, others): (Vec<usize>, Vec<usize>) = (0..rows).partition(|&row| labels[row] == piece);
        let taken = own.into_iter().chain(others).filter(|&row| sizes[winners[row].0] > 1).find_map(|row| {
            let mut weights = level.weights.row(winners[row].0).to_owned();
            vectors.row(row).add_to(TILT, weights.view_mut());
            let gap = |other: usize| winners[other].1 - vectors.row(other).dot(weights.view());
            let next = (0..rows).filter(|&other| other != row).map(gap).fold(f64::INFINITY, f64::min);
            let (own, bias) = (gap(row), gap(row).midpoint(next));
            (next - own > 1e-9).then_some((row, weights, bias))
        });
        let (row, weights, bias) = taken.ok_or(Error::TooAlike(k))?;
        sizes[winners[row].0] -= 1;
        winners[row] = (piece, vectors.row(row).dot(weights.view()) + bias);
        sizes[piece] = 1;
        level.weights.row_mut(piece).assign(&weights);
        level.bias[piece] = bias;
    }
    Ok(())
}
