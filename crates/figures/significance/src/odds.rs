//! Whether one share has changed more than another.

use crate::comparison::{Test, tail};
use crate::moments::Moments;

/// So many hits, and as many misses, are added to each side, which keeps its odds finite.
const PSEUDO_COUNT: f64 = 0.5;

/// The logarithm of a side's odds, and its variance.
fn log_odds(side: &Moments) -> [f64; 2] {
    let hits = side.mean() * side.effective() + PSEUDO_COUNT;
    let misses = (1.0 - side.mean()) * side.effective() + PSEUDO_COUNT;
    [(hits / misses).ln(), hits.recip() + misses.recip()]
}

/// Woolf's test of whether a share's odds ratio between two sides exceeds that of a `general` share. The difference is
/// from what the share inside would be with the general odds ratio.
pub fn odds_beyond(share: [Moments; 2], general: [Moments; 2]) -> Test {
    let sides = [&share[0], &share[1], &general[0], &general[1]].map(log_odds);
    let [inside, outside, general_inside, general_outside] = sides.map(|[odds, _]| odds);
    let expected = outside + general_inside - general_outside;
    let z = (inside - expected) / sides.iter().map(|[_, variance]| variance).sum::<f64>().sqrt();
    let difference = share[0].mean() - (1.0 + (-expected).exp()).recip();
    Test { difference, z, chance: 2.0 * tail(z.abs(), 0.0) }
}
