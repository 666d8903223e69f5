//! Tests that hold for small counts, and many of them at once.

use std::fmt;

use statrs::function::factorial::ln_binomial;

/// A tail's sum stops at terms that are smaller than its first by this much, as a natural logarithm.
const NEGLIGIBLE: f64 = 35.0;

/// So many respondents of so many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Share {
    /// Those who count.
    pub count: usize,
    /// All of them.
    pub base: usize,
}

impl Share {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.count as f64 / self.base.max(1) as f64
    }

    /// What is left without a part of it.
    pub(crate) fn without(self, part: Self) -> Self {
        Self { count: self.count - part.count, base: self.base - part.base }
    }
}

pub(crate) fn with_commas(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1000), count % 1000)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let percent = 100.0 * self.share();
        let decimals = usize::from(percent > 0.0 && percent < 3.0);
        write!(formatter, "{percent:.decimals$}% ({} of {})", with_commas(self.count), with_commas(self.base))
    }
}

/// The hypergeometric distribution of how many of two shares' hits fall to the first.
struct Hits {
    hits: usize,
    base: usize,
    other_base: usize,
}

impl Hits {
    fn ln_chance(&self, count: usize) -> f64 {
        let ln_ways = |among: usize, chosen: usize| ln_binomial(among as u64, chosen as u64);
        ln_ways(self.base, count) + ln_ways(self.other_base, self.hits - count)
            - ln_ways(self.base + self.other_base, self.hits)
    }

    fn most(&self) -> usize {
        self.hits.min(self.base)
    }
}

/// The two-sided p-value of Fisher's exact test for `count` of `base` against `other` of `other_base`.
pub fn fisher((count, base): (usize, usize), (other, other_base): (usize, usize)) -> f64 {
    let distribution = Hits { hits: count + other, base, other_base };
    let observed = distribution.ln_chance(count) + 1e-7;
    let mode = (distribution.hits + 1) * (base + 1) / (base + other_base + 2);
    // Chances fall away from the mode, so each tail ends once it no longer matters.
    let tail = |counts: &mut dyn Iterator<Item = usize>| {
        counts
            .map(|count| distribution.ln_chance(count))
            .skip_while(|&ln_chance| ln_chance > observed)
            .take_while(|&ln_chance| ln_chance > observed - NEGLIGIBLE)
            .map(f64::exp)
            .sum::<f64>()
    };
    let fewest = distribution.hits.saturating_sub(other_base);
    let lower = tail(&mut (fewest..=mode.min(distribution.most())).rev());
    let upper = tail(&mut (mode + 1..=distribution.most()));
    (lower + upper).min(1.0)
}

/// The one-sided p-value of the same test, for `count` being so high.
pub fn fisher_above((count, base): (usize, usize), (other, other_base): (usize, usize)) -> f64 {
    let distribution = Hits { hits: count + other, base, other_base };
    let observed = distribution.ln_chance(count);
    (count..=distribution.most())
        .map(|count| distribution.ln_chance(count))
        .take_while(|&ln_chance| ln_chance > observed - NEGLIGIBLE)
        .map(f64::exp)
        .sum::<f64>()
        .min(1.0)
}

/// Which p-values are discoveries at a false discovery `rate`, by the procedure of Benjamini and Hochberg.
pub fn discoveries(chances: &[f64], rate: f64) -> Vec<bool> {
    let mut sorted = chances.to_vec();
    sorted.sort_by(f64::total_cmp);
    let mut cutoff = None;
    for (chance, rank) in sorted.into_iter().zip(1..) {
        if chance <= rate * f64::from(rank) / chances.len() as f64 {
            cutoff = Some(chance);
        }
    }
    chances.iter().map(|&chance| cutoff.is_some_and(|cutoff| chance <= cutoff)).collect()
}

/// Mixes two numbers into one that looks random, by SplitMix64.
pub(crate) fn mix(seed: u64, step: u64) -> u64 {
    let mut state = seed.wrapping_add(step.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}
