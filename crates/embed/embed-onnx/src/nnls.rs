//! Non-negative least squares by Lawson and Hanson's active-set method, on the normal equations.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

/// The weights `f >= 0` that bring `f . rows` closest to `target`.
pub(crate) fn nnls(rows: ArrayView2<f32>, target: ArrayView1<f32>) -> Vec<f32> {
    let (rows, target) = (rows.mapv(f64::from), target.mapv(f64::from));
    let (gram, pull) = (rows.dot(&rows.t()), rows.dot(&target));
    let tolerance = 1e-9 * pull.fold(0.0, |most: f64, value| most.max(value.abs()));
    let mut weights = Array1::<f64>::zeros(rows.nrows());
    let mut free: Vec<usize> = Vec::new();
    // Rows that are, within rounding, combinations of the free ones.
    let mut redundant = vec![false; rows.nrows()];
    // The method needs about one step for each row that it uses; the limit only guards against cycling.
    for _ in 0..3 * rows.nrows() {
        let slope = free.iter().fold(pull.clone(), |slope, &i| slope - weights[i] * &gram.row(i));
        let candidates =
            (0..rows.nrows()).filter(|&i| weights[i] == 0.0 && !redundant[i] && slope[i] > tolerance);
        let Some(entering) = candidates.max_by(|&a, &b| slope[a].total_cmp(&slope[b])) else { break };
        free.push(entering);
        while let Some(best) = solve(&gram, &pull, &free) {
            // Go toward the unconstrained best until the first weight reaches zero.
            let blocked = free.iter().zip(&best).filter(|(_, best)| **best < 0.0);
            let stop = blocked
                .map(|(&i, best)| (weights[i] / (weights[i] - best), i))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let step = stop.map_or(1.0, |(step, _)| step);
            free.iter()
                .zip(&best)
                .for_each(|(&i, best)| weights[i] = (weights[i] + step * (best - weights[i])).max(0.0));
            let Some((_, leaving)) = stop else { break };
            weights[leaving] = 0.0;
            free.retain(|&i| weights[i] > 0.0);
        }
        redundant[entering] = weights[entering] == 0.0;
        free.retain(|&i| weights[i] > 0.0);
    }
    weights.iter().map(|&weight| weight as f32).collect()
}

/// Solves the normal equations of the free rows by Cholesky's method, unless they are singular.
fn solve(gram: &Array2<f64>, pull: &Array1<f64>, free: &[usize]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut lower, mut solution) = (Vec::<Vec<f64>>::new(), Vec::new());
    for &i in free {
        let mut row = Vec::new();
        for (earlier, &j) in lower.iter().zip(free) {
            row.push((gram[[i, j]] - dot(&row, earlier)) / earlier[row.len()]);
        }
        let pivot =
            Some(gram[[i, i]] - dot(&row, &row)).filter(|&pivot| pivot > 1e-12 * gram[[i, i]])?.sqrt();
        solution.push((pull[i] - dot(&row, &solution)) / pivot);
        row.push(pivot);
        lower.push(row);
    }
    for (i, row) in lower.iter().enumerate().rev() {
        solution[i] /= row[i];
        for j in 0..i {
            solution[j] -= row[j] * solution[i];
        }
    }
    Some(solution)
}

/// A solution is optimal exactly when no weight is negative, and the slope is zero for each used row and
/// not positive for the others.
#[test]
fn solutions_meet_the_optimality_conditions() {
    use rand::{Rng, SeedableRng};
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    for case in 0..300 {
        // Rows share a direction, as token vectors do; some repeat, and some outnumber the dimensions.
        let (count, dimensions, offset) = (1 + case % 37, 2 + case % 23, (case % 3) as f32);
        let mut rows =
            Array2::from_shape_fn((count + 1, dimensions), |_| offset + random.gen_range(-1.0..1.0));
        let repeated = rows.row(count / 2).to_owned();
        rows.row_mut(count).assign(&repeated);
        let target = Array1::from_shape_fn(dimensions, |_| offset + random.gen_range(-1.0..1.0));
        let weights = Array1::from(nnls(rows.view(), target.view()));
        let slopes = rows.dot(&(&target - weights.dot(&rows)));
        for (&weight, &slope) in weights.iter().zip(&slopes) {
            assert!(weight >= 0.0 && slope < 1e-3 && (weight == 0.0 || slope > -1e-3), "case {case}");
        }
    }
}
