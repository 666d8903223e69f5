//! Non-negative least squares by Lawson and Hanson's active-set method, on the normal equations.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

/// The weights `f >= 0` that bring `f . rows` closest to `target`.
pub(crate) fn nnls(rows: ArrayView2<f32>, target: ArrayView1<f32>) -> Vec<f32> {
    let rows = rows.mapv(f64::from);
    let target = target.mapv(f64::from);
    // The normal equations are `gram . f = projections`.
    let gram = rows.dot(&rows.t());
    let projections = rows.dot(&target);
    let tolerance = 1e-9 * projections.fold(0.0, |most: f64, value| most.max(value.abs()));
    let mut weights = Array1::<f64>::zeros(rows.nrows());
    // The rows whose weights are not held at zero.
    let mut free: Vec<usize> = Vec::new();
    // Rows that are, within rounding, combinations of the free ones.
    let mut is_redundant = vec![false; rows.nrows()];
    // The method needs about one step for each row that it uses; the limit only guards against cycling.
    for _ in 0..3 * rows.nrows() {
        let mut slope = projections.clone();
        for &i in &free {
            slope -= &(weights[i] * &gram.row(i));
        }
        let candidates =
            (0..rows.nrows()).filter(|&i| weights[i] == 0.0 && !is_redundant[i] && slope[i] > tolerance);
        let Some(entering) = candidates.max_by(|&a, &b| slope[a].total_cmp(&slope[b])) else { break };
        free.push(entering);
        while let Some(unconstrained) = solve(&gram, &projections, &free) {
            let Some(leaving) = step_toward(&unconstrained, &free, &mut weights) else { break };
            weights[leaving] = 0.0;
            free.retain(|&i| weights[i] > 0.0);
        }
        is_redundant[entering] = weights[entering] == 0.0;
        free.retain(|&i| weights[i] > 0.0);
    }
    weights.iter().map(|&weight| weight as f32).collect()
}

/// Moves the free rows' weights toward `goals`, until the first of them reaches zero. Returns its row, if one does.
fn step_toward(goals: &[f64], free: &[usize], weights: &mut Array1<f64>) -> Option<usize> {
    let first_zero = free
        .iter()
        .zip(goals)
        .filter(|&(_, &goal)| goal < 0.0)
        .map(|(&i, goal)| (i, weights[i] / (weights[i] - goal)))
        .min_by(|(_, a), (_, b)| a.total_cmp(b));
    let step = first_zero.map_or(1.0, |(_, step)| step);
    for (&i, goal) in free.iter().zip(goals) {
        weights[i] = (weights[i] + step * (goal - weights[i])).max(0.0);
    }
    first_zero.map(|(row, _)| row)
}

/// Solves the normal equations of the free rows by Cholesky's method, unless they are singular.
fn solve(gram: &Array2<f64>, projections: &Array1<f64>, free: &[usize]) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    // The factor `L` of `gram = L L'` grows a row at a time, and with it the solution of `L y = projections`.
    let mut lower = Vec::<Vec<f64>>::new();
    let mut solution = Vec::new();
    for &i in free {
        let mut row = Vec::new();
        for (earlier, &j) in lower.iter().zip(free) {
            row.push((gram[[i, j]] - dot(&row, earlier)) / earlier[row.len()]);
        }
        let squared_pivot = gram[[i, i]] - dot(&row, &row);
        let is_independent = squared_pivot > 1e-12 * gram[[i, i]];
        if !is_independent {
            return None;
        }
        let pivot = squared_pivot.sqrt();
        solution.push((projections[i] - dot(&row, &solution)) / pivot);
        row.push(pivot);
        lower.push(row);
    }
    // Back substitution solves `L' f = y`.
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
        let count = 1 + case % 37;
        let dimensions = 2 + case % 23;
        let offset = (case % 3) as f32;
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
