//! Scores that need no matching. Each takes the table's non-zero `cells` and its margins `a` and `b`.

use std::collections::BTreeMap;

pub(crate) fn adjusted_rand(cells: &[usize], a: &[usize], b: &[usize]) -> f64 {
    let pairs =
        |sizes: &[usize]| sizes.iter().map(|&size| size as i128 * (size as i128 - 1) / 2).sum::<i128>();
    let (both, in_a, in_b, all) = (pairs(cells), pairs(a), pairs(b), pairs(&[a.iter().sum()]));
    if both == in_a && both == in_b {
        return 1.0;
    }
    (2 * (both * all - in_a * in_b)) as f64 / ((in_a + in_b) * all - 2 * in_a * in_b) as f64
}

/// Normalised and adjusted mutual information.
pub(crate) fn mutual_information(cells: &[usize], a: &[usize], b: &[usize]) -> (f64, f64) {
    let groups = |sizes: &[usize]| sizes.iter().filter(|&&size| size > 0).count();
    if groups(a) == cells.len() && groups(b) == cells.len() {
        return (1.0, 1.0);
    }
    if groups(a) == 1 || groups(b) == 1 {
        return (0.0, 0.0);
    }
    let n: usize = a.iter().sum();
    let (a, b) = (tally(a), tally(b));
    let entropy = |tally: &BTreeMap<usize, f64>| -> f64 {
        tally
            .iter()
            .map(|(&size, times)| times * size as f64 / n as f64 * (n as f64 / size as f64).ln())
            .sum()
    };
    let mean_entropy = (entropy(&a) + entropy(&b)) / 2.0;
    let information = (2.0 * mean_entropy - entropy(&tally(cells))).max(0.0);
    let mut expected = 0.0;
    for (&class, class_times) in &a {
        for (&cluster, cluster_times) in &b {
            expected += class_times * cluster_times * expected_term(class, cluster, n);
        }
    }
    (information / mean_entropy, (information - expected) / (mean_entropy - expected))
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
    let (a, b, n) = (a as f64, b as f64, n as f64);
    let term = |overlap: f64| if overlap > 0.0 { overlap / n * (n * overlap / (a * b)).ln() } else { 0.0 };
    // The weight of `overlap + 1` relative to that of `overlap`.
    let ratio =
        |overlap: f64| (a - overlap) * (b - overlap) / ((overlap + 1.0) * (n - a - b + overlap + 1.0));
    let mode = ((a + 1.0) * (b + 1.0) / (n + 2.0)).floor();
    let (mut sum, mut total) = (term(mode), 1.0);
    for (step, end) in [(1.0, a.min(b)), (-1.0, (a + b - n).max(0.0))] {
        let (mut overlap, mut weight) = (mode, 1.0);
        while overlap != end && weight > NEGLIGIBLE {
            weight *= if step > 0.0 { ratio(overlap) } else { ratio(overlap - 1.0).recip() };
            overlap += step;
            sum += weight * term(overlap);
            total += weight;
        }
    }
    sum / total
}
