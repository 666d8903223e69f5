//! Scores that need no matching. Each takes the table's non-zero `cells` and its margins `a` and `b`.

use std::collections::BTreeMap;

/// The pairs of rows that share a group, for groups of these sizes.
fn pairs_within(sizes: &[usize]) -> i128 {
    sizes.iter().map(|&size| size as i128 * (size as i128 - 1) / 2).sum()
}

pub(crate) fn adjusted_rand(cells: &[usize], a: &[usize], b: &[usize]) -> f64 {
    let in_both = pairs_within(cells);
    let in_a = pairs_within(a);
    let in_b = pairs_within(b);
    if in_both == in_a && in_both == in_b {
        return 1.0;
    }
    let all_pairs = pairs_within(&[a.iter().sum()]);
    let numerator = 2 * (in_both * all_pairs - in_a * in_b);
    let denominator = (in_a + in_b) * all_pairs - 2 * in_a * in_b;
    numerator as f64 / denominator as f64
}

/// Mutual information as a share of the mean entropy.
pub(crate) struct MutualInformation {
    pub normalized: f64,
    /// Adjusted for what chance would give.
    pub adjusted: f64,
}

pub(crate) fn mutual_information(cells: &[usize], a: &[usize], b: &[usize]) -> MutualInformation {
    let groups = |sizes: &[usize]| sizes.iter().filter(|&&size| size > 0).count();
    if groups(a) == cells.len() && groups(b) == cells.len() {
        return MutualInformation { normalized: 1.0, adjusted: 1.0 };
    }
    if groups(a) == 1 || groups(b) == 1 {
        return MutualInformation { normalized: 0.0, adjusted: 0.0 };
    }
    let n: usize = a.iter().sum();
    let a_tally = tally(a);
    let b_tally = tally(b);
    let mean_entropy = (entropy(&a_tally, n) + entropy(&b_tally, n)) / 2.0;
    let information = (2.0 * mean_entropy - entropy(&tally(cells), n)).max(0.0);

    let mut expected = 0.0;
    for (&a_size, a_times) in &a_tally {
        for (&b_size, b_times) in &b_tally {
            expected += a_times * b_times * expected_term(a_size, b_size, n);
        }
    }
    MutualInformation {
        normalized: information / mean_entropy,
        adjusted: (information - expected) / (mean_entropy - expected),
    }
}

/// The entropy of `n` rows in groups whose sizes have this [`tally`].
fn entropy(tally: &BTreeMap<usize, f64>, n: usize) -> f64 {
    let n = n as f64;
    tally.iter().map(|(&size, times)| times * size as f64 / n * (n / size as f64).ln()).sum()
}

/// How often each non-zero size occurs. Sums over it do not depend on how the groups are numbered.
fn tally(sizes: &[usize]) -> BTreeMap<usize, f64> {
    let mut times = BTreeMap::new();
    for &size in sizes.iter().filter(|&&size| size > 0) {
        *times.entry(size).or_default() += 1.0;
    }
    times
}

/// The mean share of the mutual information in one cell when `a` and `b` of `n` rows are drawn at random.
///
/// The overlap is hypergeometric. Its weights are walked outward from the mode until they vanish, which
/// takes about the square root of the steps of the full range and needs no factorials.
fn expected_term(a: usize, b: usize, n: usize) -> f64 {
    const NEGLIGIBLE: f64 = 1e-20;
    let a = a as f64;
    let b = b as f64;
    let n = n as f64;
    let term = |overlap: f64| if overlap > 0.0 { overlap / n * (n * overlap / (a * b)).ln() } else { 0.0 };
    // The weight of `overlap + 1` relative to that of `overlap`.
    let ratio =
        |overlap: f64| (a - overlap) * (b - overlap) / ((overlap + 1.0) * (n - a - b + overlap + 1.0));
    let mode = ((a + 1.0) * (b + 1.0) / (n + 2.0)).floor();
    let most_overlap = a.min(b);
    let least_overlap = (a + b - n).max(0.0);

    let mut weighted_sum = term(mode);
    let mut total_weight = 1.0;
    for (step, end) in [(1.0, most_overlap), (-1.0, least_overlap)] {
        let mut overlap = mode;
        let mut weight = 1.0;
        while overlap != end && weight > NEGLIGIBLE {
            weight *= if step > 0.0 { ratio(overlap) } else { ratio(overlap - 1.0).recip() };
            overlap += step;
            weighted_sum += weight * term(overlap);
            total_weight += weight;
        }
    }
    weighted_sum / total_weight
}
