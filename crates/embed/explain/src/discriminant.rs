//! Fitting linear pieces to labelled vectors.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::{Array1, Array2, ArrayView1, Axis, linalg::general_mat_mul, s};
use rayon::prelude::*;

use crate::rule::{Level, Target, Winner};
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

/// The identity's share in the shrunk covariance.
const SHRINKAGE: f64 = 0.3;

/// How the scatter of vectors around their class's mean is modelled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scatter {
    /// One variance for every direction.
    Variance,
    /// The pooled covariance, shrunk toward that variance.
    Covariance,
}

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
        let overall_mean = shares.dot(&centres);
        let scatter = if self.nearest_mean { Scatter::Variance } else { Scatter::Covariance };
        let weights = whiten(vectors, labels, &means, &centres - &overall_mean, scatter)?;
        let mut bias = (&weights * &(centres + &overall_mean)).sum_axis(Axis(1)) * -0.5;
        if !self.nearest_mean {
            bias += &shares.mapv(f64::ln);
        }
        let scaled = |factor: f64| Level {
            weights: weights.mapv(|weight| (weight * factor) as f32),
            bias: (&bias * factor).to_vec(),
            targets: (0..k).map(Target::Topic).collect(),
        };
        let margin = median_margin(&scaled(1.0), vectors);
        let mut level = scaled((TYPICAL_MARGIN / margin).min(1.0));
        fill_empty(&mut level, vectors, labels, labels.len() - self.guides)?;
        Ok(level)
    }
}

/// Each of `rows` times the inverse of the classes' scatter.
pub(crate) fn whiten(
    vectors: &Vectors,
    labels: &[usize],
    means: &Array2<f32>,
    rows: Array2<f64>,
    scatter: Scatter,
) -> Result<Array2<f64>, Error> {
    let variance = pooled_variance(vectors, labels, means);
    let mut rows = rows / variance;
    let dense_width = vectors.dense_block().ncols();
    if scatter == Scatter::Covariance && dense_width > 0 {
        let mut covariance = pooled_covariance(vectors, labels, means) * ((1.0 - SHRINKAGE) / variance);
        covariance.diag_mut().map_inplace(|value| *value += SHRINKAGE);
        covariance.solvec_inplace(&mut rows.slice_mut(s![.., ..dense_width]).reversed_axes())?;
    }
    Ok(rows)
}

/// The variance of a feature within a class, averaged over the features and the vectors.
fn pooled_variance(vectors: &Vectors, labels: &[usize], means: &Array2<f32>) -> f64 {
    let squared_length = |mean: ArrayView1<f32>| mean.fold(0.0, |sum, &value| sum + f64::from(value).powi(2));
    let mean_squares = means.map_axis(Axis(1), squared_length);
    let sum_of_squares: f64 =
        labels.iter().enumerate().map(|(row, &label)| vectors.row(row).square() - mean_squares[label]).sum();
    // The floor is for classes of one vector each, which have no scatter.
    (sum_of_squares / labels.len() as f64).max(1e-4) / vectors.features().max(1) as f64
}

/// The covariance of the dense block within a class. Blocks of rows are multiplied in parallel and added up in order, so
/// that the result does not depend on the number of threads.
fn pooled_covariance(vectors: &Vectors, labels: &[usize], means: &Array2<f32>) -> Array2<f64> {
    const BLOCK_ROWS: usize = 1024;
    const BLOCKS_AT_ONCE: usize = 16;
    let dense = vectors.dense_block();
    let means = means.slice(s![.., ..dense.ncols()]);
    let blocks: Vec<_> = dense.axis_chunks_iter(Axis(0), BLOCK_ROWS).zip(labels.chunks(BLOCK_ROWS)).collect();
    let mut sum = Array2::<f64>::zeros((dense.ncols(), dense.ncols()));
    for batch in blocks.chunks(BLOCKS_AT_ONCE) {
        let scatters: Vec<Array2<f32>> = batch
            .par_iter()
            .map(|(rows, labels)| lower_scatter(rows - &means.select(Axis(0), labels)))
            .collect();
        for scatter in scatters {
            sum.zip_mut_with(&scatter, |sum, &value| *sum += f64::from(value));
        }
    }
    Array2::from_shape_fn(sum.dim(), |(i, j)| sum[[i.max(j), i.min(j)]] / labels.len() as f64)
}

/// The product `residuals' residuals`, on and below the diagonal.
fn lower_scatter(residuals: Array2<f32>) -> Array2<f32> {
    const BAND_COLUMNS: usize = 128;
    let width = residuals.ncols();
    let mut scatter = Array2::zeros((width, width));
    for start in (0..width).step_by(BAND_COLUMNS) {
        let end = width.min(start + BAND_COLUMNS);
        let band = residuals.slice(s![.., start..end]);
        let up_to_band = residuals.slice(s![.., ..end]);
        general_mat_mul(1.0, &band.t(), &up_to_band, 0.0, &mut scatter.slice_mut(s![start..end, ..end]));
    }
    scatter
}

/// The median lead of the best piece over the second, on an evenly spaced sample of the vectors.
fn median_margin(level: &Level, vectors: &Vectors) -> f64 {
    const SAMPLE: usize = 1000;
    let margin = |row| {
        let mut scores = level.scores(&vectors.row(row));
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.get(1).map_or(0.0, |second| scores[0] - second)
    };
    let stride = vectors.rows().div_ceil(SAMPLE);
    let mut margins: Vec<f64> = (0..vectors.rows()).into_par_iter().step_by(stride).map(margin).collect();
    margins.sort_by(f64::total_cmp);
    margins[margins.len() / 2]
}

/// Replaces each piece that wins none of the first `rows` vectors by one that wins a single vector. Classes that have
/// a guide, which is a vector after those, may stay empty.
fn fill_empty(level: &mut Level, vectors: &Vectors, labels: &[usize], rows: usize) -> Result<(), Error> {
    let k = level.bias.len();
    let mut winners: Vec<Winner> =
        (0..rows).into_par_iter().map(|row| level.winner(&vectors.row(row))).collect();
    let mut sizes = vec![0usize; k];
    for winner in &winners {
        sizes[winner.piece] += 1;
    }
    let guide_labels = &labels[rows..];
    for piece in 0..k {
        if sizes[piece] > 0 || guide_labels.contains(&piece) {
            continue;
        }
        // The class's members are tried first, and no other piece may lose its only vector.
        let (members, others): (Vec<usize>, Vec<usize>) = (0..rows).partition(|&row| labels[row] == piece);
        let SingleRowPiece { row, weights, bias } = members
            .into_iter()
            .chain(others)
            .filter(|&row| sizes[winners[row].piece] > 1)
            .find_map(|row| SingleRowPiece::new(row, level, vectors, &winners))
            .ok_or(Error::TooAlike(k))?;
        sizes[winners[row].piece] -= 1;
        sizes[piece] = 1;
        winners[row] = Winner { piece, score: vectors.row(row).dot(weights.view()) + bias };
        level.weights.row_mut(piece).assign(&weights);
        level.bias[piece] = bias;
    }
    Ok(())
}

/// A piece that wins one row and no other.
struct SingleRowPiece {
    row: usize,
    weights: Array1<f32>,
    bias: f64,
}

impl SingleRowPiece {
    /// The piece that now wins a vector `x`, tilted along `x`, gains more on `x` than on any other unit vector, so
    /// some bias lets it take `x` alone. `None` if another vector is all but the same.
    fn new(row: usize, level: &Level, vectors: &Vectors, winners: &[Winner]) -> Option<Self> {
        const TILT: f32 = 20.0;
        let mut weights = level.weights.row(winners[row].piece).to_owned();
        vectors.row(row).add_to(TILT, weights.view_mut());

        let bias_to_win = |row: usize| winners[row].score - vectors.row(row).dot(weights.view());
        let to_win_row = bias_to_win(row);
        let to_win_another =
            (0..winners.len()).filter(|&other| other != row).map(bias_to_win).fold(f64::INFINITY, f64::min);
        let bias = to_win_row.midpoint(to_win_another);
        (to_win_another - to_win_row > 1e-9).then_some(Self { row, weights, bias })
    }
}
