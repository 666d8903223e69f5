//! Rounds weights to 8 bits so that no processor saturates on them.
//!
//! Without VNNI, x86 multiplies unsigned by signed bytes and adds each two neighbouring products in 16 bits,
//! with saturation. An activation is at most 255, so that sum is exact if two neighbouring weights of one
//! sign add up to at most 128 in size: 255 * 128 < 2^15. A large weight seldom has a large neighbour, so this
//! keeps about half a bit more than limiting every weight to 64.

use std::f32::consts::FRAC_1_SQRT_2;

const PAIR_LIMIT: f32 = 128.0;

/// The weights of one output, as integers and the scale that restores them.
pub(crate) fn quantize(weights: &[f32]) -> (Vec<i8>, f32) {
    let largest = weights.chunks(2).map(pair_size).fold(0.0, f32::max);
    // Rounding adds at most 1 to a pair, and the margin covers the rounding of the division.
    let scale = (largest / (PAIR_LIMIT - 1.01)).max(f32::MIN_POSITIVE);
    (weights.iter().map(|weight| (weight / scale).round() as i8).collect(), scale)
}

/// The size of two neighbouring weights: of their sum, or of either alone if that is larger.
fn pair_size(pair: &[f32]) -> f32 {
    let sum: f32 = pair.iter().sum();
    pair.iter().fold(sum.abs(), |most, weight| most.max(weight.abs()))
}

/// A Hadamard rotation of each block of channels.
///
/// Rotating both activations and weights leaves their product as it was. But it spreads an outlying channel
/// over its block, so the token's scale is finer. Unlike rescaling the channels, it needs no sample texts.
#[derive(Clone, Copy)]
pub(crate) struct Rotation {
    pub block: usize,
}

impl Rotation {
    /// Blocks grow with the width, so that rotating stays near a hundredth of a layer's work.
    pub fn for_width(width: usize) -> Self {
        let wanted = if width < 768 { 16 } else { 64 };
        Self { block: wanted.min(1 << width.trailing_zeros()) }
    }

    pub fn apply(self, values: &mut [f32]) {
        for stride in (0..self.block.ilog2()).map(|power| 1 << power) {
            for pairs in values.chunks_mut(2 * stride) {
                let (left, right) = pairs.split_at_mut(stride);
                for (a, b) in left.iter_mut().zip(right) {
                    let sum = *a + *b;
                    let difference = *a - *b;
                    *a = sum * FRAC_1_SQRT_2;
                    *b = difference * FRAC_1_SQRT_2;
                }
            }
        }
    }

    pub fn matrix(self) -> Vec<f32> {
        let mut identity = vec![0.0; self.block * self.block];
        for diagonal in identity.iter_mut().step_by(self.block + 1) {
            *diagonal = 1.0;
        }
        self.apply(&mut identity);
        identity
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn no_pair_of_products_saturates_and_rounding_is_half_a_step() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let mut rows = vec![vec![1.0; 8], vec![-3.0; 7], vec![0.0; 4], vec![1e-42, 1e-42], vec![5.0, -5.0]];
        for case in 0..5000 {
            rows.push((0..1 + case % 9).map(|_| random.gen_range(-1.0..1.0)).collect());
        }
        for row in rows {
            let (bytes, scale) = quantize(&row);
            for pair in bytes.chunks(2) {
                // The worst activations are 255 beside the weights of one sign, and 0 beside the others.
                let worst =
                    |sign: i32| pair.iter().map(|&byte| 255 * (sign * i32::from(byte)).max(0)).sum::<i32>();
                assert!(worst(1).max(worst(-1)) <= i16::MAX.into(), "{pair:?}");
            }
            for (&byte, weight) in bytes.iter().zip(&row) {
                assert!((f32::from(byte) * scale - weight).abs() <= 0.501 * scale);
            }
        }
    }

    #[test]
    fn rotation_keeps_products_and_flattens_a_spike() {
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let mut ramp: Vec<f32> = (0..48_u8).map(f32::from).collect();
        let mut spike = vec![0.0; 48];
        spike[21] = 4.0;
        for values in [&mut spike, &mut ramp] {
            Rotation::for_width(48).apply(values);
        }
        assert!((dot(&spike, &ramp) - 84.0).abs() < 1e-3);
        assert!(spike.iter().all(|value| value.abs() < 1.001));
    }
}
