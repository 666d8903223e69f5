//! The lowest eigenpairs by subspace iteration with Chebyshev filters and locking.
//!
//! Each round applies a polynomial of the Laplacian that is at most 1 on the unwanted end of the spectrum
//! and grows as fast as any can below it, then reads off Ritz pairs. The polynomial is fitted to the
//! spectrum's measured ends, so it does not matter how narrow that is or where it sits. A whole block
//! iterates at once, so no copy of a repeated eigenvalue is missed. Two blocks are all that is held.

use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, Axis, Zip, s};

use crate::eigh::eigh;
use crate::laplacian::{CHUNK, Operator, Pairs, Spectrum};
use crate::linalg::{deflate, inner, noise, orthonormalize, rotate};
use crate::{Error, Result};

/// A pair has converged when its residual is this share of the spectrum's width.
const TOLERANCE: f64 = 1e-7;
/// Residuals below this are rounding.
const ROUNDING: f64 = 1e-12;
pub(crate) const MAX_ROUNDS: usize = 200;
const MAX_DEGREE: f64 = 512.0;
/// The logarithm of how far one filter may stretch the block before its columns become dependent.
const MAX_STRETCH: f64 = 16.0;
/// The logarithm of how far locked directions may grow before they are removed again.
const MAX_REGROWTH: f64 = 8.0;

/// The block for `wanted` pairs. Its spare columns widen the gap that sets the rate.
pub(crate) fn block_size(wanted: usize) -> usize {
    wanted + (wanted / 4).max(8)
}

/// Extends the pairs in `known` to the lowest `wanted`.
pub(crate) fn solve(
    laplacian: &Operator,
    known: Pairs,
    wanted: usize,
    seed: u64,
    rounds: usize,
) -> Result<Pairs> {
    let Pairs { mut values, vectors } = known;
    // The first columns are locked: they are the eigenvectors of `values`. The others are active.
    let mut basis = noise(laplacian.len(), block_size(wanted).min(laplacian.len()), seed);
    basis.slice_mut(s![.., ..values.len()]).assign(&vectors);
    let Spectrum { lower, mut upper } = laplacian.spectrum(vectors.view(), !seed)?;
    drop(vectors);
    let tolerance = (TOLERANCE * (upper - lower)).max(ROUNDING);
    for round in 0..rounds {
        let (locked, active) = basis.view_mut().split_at(Axis(1), values.len());
        let ritz = rayleigh_ritz(laplacian, locked.view(), active)?;
        let missing = wanted - values.len();
        let residuals = ritz.residuals.iter().take(missing);
        let converged = residuals.clone().take_while(|&&residual| residual <= tolerance).count();
        values.extend(ritz.values.iter().take(converged));
        if converged == missing {
            tracing::debug!(round, "converged");
            return Ok(Pairs { values, vectors: basis });
        }

        let (locked, mut active) = basis.view_mut().split_at(Axis(1), values.len());
        // What is left of the spectrum may be much narrower than the whole.
        if converged > 0 && round >= 4 {
            upper = laplacian.spectrum(locked.view(), !seed)?.upper;
        }
        let worst = residuals.fold(0.0, |worst: f64, &residual| worst.max(residual));
        let active_values = ritz.values.slice(s![converged..]).to_vec();
        let lowest = if round == 0 { lower.min(active_values[0]) } else { active_values[0] };
        let gain = (worst / tolerance).ln();
        let max_degree = (8.0 * 2.0_f64.powi(round.min(16) as i32)).min(MAX_DEGREE);
        let filter = Filter::fit(lowest, &active_values, missing - converged, upper, gain, max_degree);
        tracing::debug!(round, locked = values.len(), worst, degree = filter.degree);
        for chunk in active.axis_chunks_iter_mut(Axis(1), CHUNK) {
            filter.apply(laplacian, locked.view(), chunk)?;
        }
    }
    Err(Error::NotConverged { iterations: rounds })
}

/// How near the active columns are to eigenvectors.
struct Ritz {
    /// Each column's estimate of an eigenvalue, in rising order.
    values: Array1<f64>,
    /// The length of `L x - value x` for each column `x`.
    residuals: Array1<f64>,
}

/// Turns `active` into Ritz vectors orthogonal to `locked`.
fn rayleigh_ritz(
    laplacian: &Operator,
    locked: ArrayView2<f64>,
    mut active: ArrayViewMut2<f64>,
) -> Result<Ritz> {
    for _ in 0..2 {
        deflate(active.view_mut(), locked);
        orthonormalize(active.view_mut(), 1e-15)?;
    }
    let mut image = laplacian.apply(active.view(), 0.0)?;
    deflate(image.view_mut(), locked);
    // `eigh` gives the largest first, and the lowest are wanted.
    let negated = eigh(-inner(active.view(), image.view()))?;
    let values = -negated.values;
    rotate(active.view_mut(), &negated.vectors);
    rotate(image.view_mut(), &negated.vectors);

    let mut squared_residuals = Array1::<f64>::zeros(values.len());
    let mut squared_lengths = Array1::<f64>::zeros(values.len());
    for (row, image_row) in active.rows().into_iter().zip(image.rows()) {
        Zip::from(&mut squared_residuals)
            .and(&mut squared_lengths)
            .and(row)
            .and(image_row)
            .and(&values)
            .for_each(|squared_residual, squared_length, entry, image, value| {
                *squared_residual += (image - value * entry).powi(2);
                *squared_length += entry * entry;
            });
    }
    // A column that collapsed to zero has no residual either, and must not pass for an eigenvector.
    let residuals = Zip::from(&squared_residuals).and(&squared_lengths).map_collect(
        |squared_residual, squared_length| squared_residual.sqrt().max((squared_length - 1.0).abs() - 1e-9),
    );
    Ok(Ritz { values, residuals })
}

/// The Chebyshev polynomial that is at most 1 in size within `radius` of `centre`.
struct Filter {
    centre: f64,
    radius: f64,
    degree: usize,
    /// Steps between removals of the locked directions.
    period: usize,
}

impl Filter {
    /// A filter of degree up to `max_degree` that gains `exp(gain)` on the first `missing` of the `ritz` values.
    fn fit(lowest: f64, ritz: &[f64], missing: usize, upper: f64, gain: f64, max_degree: f64) -> Self {
        let last_wanted = ritz[missing - 1];
        let last = ritz[ritz.len() - 1];
        let upper = upper.max(last + 0.01 * (last - lowest) + ROUNDING);
        // If a repeated eigenvalue fills the rest of the block, the block shows no gap. Leave one anyway.
        let cutoff = last.max(last_wanted + (upper - last_wanted) * (1.5 / max_degree).powi(2));
        let centre = (upper + cutoff) / 2.0;
        let radius = (upper - cutoff) / 2.0;
        // The logarithm of the factor by which each further degree amplifies an eigenvalue.
        let rate = |value: f64| ((centre - value) / radius).max(1.0).acosh();
        let needed_degree = ((gain + 2.0) / rate(last_wanted)).ceil();
        let degree = needed_degree.min(MAX_STRETCH / rate(lowest)).min(max_degree);
        Self {
            centre,
            radius,
            degree: (degree as usize).max(1),
            period: ((MAX_REGROWTH / rate(0.0)) as usize).max(1),
        }
    }

    fn apply(
        &self,
        laplacian: &Operator,
        locked: ArrayView2<f64>,
        mut block: ArrayViewMut2<f64>,
    ) -> Result<()> {
        let mut previous = Array2::zeros(block.dim());
        let mut current = block.to_owned();
        for step in 1..=self.degree {
            let factor = if step == 1 { 1.0 } else { 2.0 } / self.radius;
            let mut next = laplacian.apply(current.view(), self.centre)?;
            next.zip_mut_with(&previous, |next, previous| *next = factor * *next - previous);
            // The recurrence has two terms, so two in a row must be cleaned.
            if (step + 1) % self.period < 2 {
                deflate(next.view_mut(), locked);
            }
            previous = std::mem::replace(&mut current, next);
        }
        block.assign(&current);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Affinity, Laplacian, affinity::Graph};

    #[test]
    fn running_out_of_rounds_is_an_error() {
        let path = Array2::from_shape_fn((200, 200), |(i, j)| f64::from(i.abs_diff(j) == 1));
        let laplacian =
            Operator::new(Graph::new(&Affinity::Dense(path.view())).unwrap(), Laplacian::Normalized);
        let run = |rounds| solve(&laplacian, laplacian.null_space(3), 3, 0, rounds).err();
        assert_eq!(run(2), Some(Error::NotConverged { iterations: 2 }));
        assert_eq!(run(MAX_ROUNDS), None);
    }
}
