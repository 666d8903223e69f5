//! Tests that hold for small counts, and many of them at once.

use statrs::function::factorial::ln_binomial;

/// The two-sided p-value of Fisher's exact test for `count` of `base` against `other` of `other_base`.
pub fn fisher((count, base): (usize, usize), (other, other_base): (usize, usize)) -> f64 {
    let (hits, ways) = (count + other, |all: usize, chosen: usize| ln_binomial(all as u64, chosen as u64));
    let ln_chance =
        |own: usize| ways(base, own) + ways(other_base, hits - own) - ways(base + other_base, hits);
    let (seen, mode) = (ln_chance(count) + 1e-7, (hits + 1) * (base + 1) / (base + other_base + 2));
    // Chances fall away from the mode, so each tail ends once it no longer matters.
    let tail = |counts: &mut dyn Iterator<Item = usize>| {
        counts
            .map(ln_chance)
            .skip_while(|&ln| ln > seen)
            .take_while(|&ln| ln > seen - 35.0)
            .map(f64::exp)
            .sum::<f64>()
    };
    (tail(&mut (hits.saturating_sub(other_base)..=mode.min(hits.min(base))).rev())
        + tail(&mut (mode + 1..=hits.min(base))))
    .min(1.0)
}

/// The one-sided p-value of the same test, for `count` being so high.
pub fn fisher_above((count, base): (usize, usize), (other, other_base): (usize, usize)) -> f64 {
    let (hits, ways) = (count + other, |all: usize, chosen: usize| ln_binomial(all as u64, chosen as u64));
    let ln_chance =
        |own: usize| ways(base, own) + ways(other_base, hits - own) - ways(base + other_base, hits);
    (count..=hits.min(base))
        .map(ln_chance)
        .take_while(|&ln| ln > ln_chance(count) - 35.0)
        .map(f64::exp)
        .sum::<f64>()
        .min(1.0)
}

/// Which p-values are discoveries at a false discovery `rate`, by the procedure of Benjamini and Hochberg.
pub fn discoveries(chances: &[f64], rate: f64) -> Vec<bool> {
    let mut sorted = chances.to_vec();
    sorted.sort_by(f64::total_cmp);
    let line = sorted
        .iter()
        .zip(1..)
        .filter(|&(&chance, rank)| chance <= rate * f64::from(rank) / chances.len() as f64)
        .last();
    chances.iter().map(|chance| line.is_some_and(|(line, _)| chance <= line)).collect()
}
