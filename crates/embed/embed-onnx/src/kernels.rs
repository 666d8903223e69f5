//! The steps between a transformer's matrix products, each on one token's values.
//!
//! Sums run in a fixed order and no product is fused with a sum, so every processor gives the same bits.

use multiversion::multiversion;

/// Sums are kept in so many lanes, which fill the widest vector register.
const LANES: usize = 16;
/// Adding this rounds a small number to a whole one, which is then in the low bits of the sum.
const ROUNDER: f32 = (1 << 23) as f32;
/// Beyond this size, GELU is the identity or zero.
const GELU_REACH: f32 = 4.0;
/// Within it, the normal distribution function is `1/2 + x P(x^2)`. These are the coefficients of `P`, the highest
/// first: a minimax fit that meets 0 and 1 at the ends. GELU is then off by at most 0.0002, and a byte's step is 0.007 or more.
const NORMAL_POLYNOMIAL: [f32; 7] = [
    2.258_856e-8,
    -1.588_847_6e-6,
    4.776_435_5e-5,
    -8.121_927_4e-4,
    8.763_72e-3,
    -6.455_448e-2,
    0.397_870_33,
];

/// How values become bytes.
#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    /// A token's scale is its largest size times this.
    pub step: f32,
    pub least_scale: f32,
    /// The byte that stands for zero.
    pub zero: u8,
}

/// A product of bytes, with a row for each token, and what turns it into the real one.
#[derive(Clone, Copy)]
pub(crate) struct Product<'a> {
    pub integers: &'a [i32],
    pub column_scales: &'a [f32],
    pub token_scales: &'a [f32],
    pub bias: &'a [f32],
}

/// Rounds values to bytes, and returns their scale.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn round(values: &[f32], rounding: Rounding, bytes: &mut [u8]) -> f32 {
    // Sizes are ordered as their bits are, and the largest of some integers is found a register at a time.
    let largest = values.iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
    let scale = (f32::from_bits(largest) * rounding.step).max(rounding.least_scale);
    let per_step = scale.recip();
    let zero = f32::from(rounding.zero);
    for (byte, value) in bytes.iter_mut().zip(values) {
        let steps = (value * per_step + zero).clamp(0.0, 255.0);
        *byte = (steps + ROUNDER).to_bits() as u8;
    }
    scale
}

/// One token's real values.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn scale(product: Product, token: usize, values: &mut [f32]) {
    let token_scale = product.token_scales[token];
    let integers = &product.integers[token * values.len()..];
    let by_column = integers.iter().zip(product.column_scales).zip(product.bias);
    for (value, ((&integer, column), bias)) in values.iter_mut().zip(by_column) {
        *value = integer as f32 * column * token_scale + bias;
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn gelu(values: &mut [f32]) {
    let [highest, lower @ ..] = NORMAL_POLYNOMIAL;
    for value in values {
        let within = value.clamp(-GELU_REACH, GELU_REACH);
        let square = within * within;
        let polynomial = lower.iter().fold(highest, |sum, coefficient| sum * square + coefficient);
        *value *= 0.5 + within * polynomial;
    }
}

/// Layer normalisation.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn normalise(values: &[f32], gain: &[f32], shift: &[f32], epsilon: f32, normal: &mut [f32]) {
    let mean = mean_of(values, |value| value);
    let variance = mean_of(values, |value| (value - mean) * (value - mean));
    let per_deviation = (variance + epsilon).sqrt().recip();
    for (normal, ((value, gain), shift)) in normal.iter_mut().zip(values.iter().zip(gain).zip(shift)) {
        *normal = (value - mean) * per_deviation * gain + shift;
    }
}

#[inline(always)]
fn mean_of(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (blocks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for block in blocks {
        for (lane, &value) in lanes.iter_mut().zip(block) {
            *lane += term(value);
        }
    }
    let sum: f32 = lanes.into_iter().chain(rest.iter().map(|&value| term(value))).sum();
    sum / values.len() as f32
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use statrs::distribution::{ContinuousCDF, Normal};
    use statrs::statistics::Statistics;

    use super::*;

    fn random_rows() -> impl Iterator<Item = Vec<f32>> {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        (2..200).map(move |width| (0..width).map(|_| random.gen_range(-3.0..9.0)).collect())
    }

    #[test]
    fn gelu_is_close_to_its_definition() {
        let inputs: Vec<f32> = (-60_000..=60_000).map(|step| step as f32 / 1000.0).collect();
        let mut outputs = inputs.clone();
        gelu(&mut outputs);
        for (&input, &output) in inputs.iter().zip(&outputs) {
            let exact = f64::from(input) * Normal::standard().cdf(input.into());
            assert!((f64::from(output) - exact).abs() < 2e-4, "{input}: {output}");
        }
    }

    #[test]
    fn a_byte_is_within_half_a_step_and_the_largest_is_the_last() {
        let rounding = Rounding { step: 1.0 / 127.0, least_scale: 1e-12, zero: 128 };
        for values in random_rows() {
            let mut bytes = vec![0; values.len()];
            let scale = round(&values, rounding, &mut bytes);
            for (&byte, value) in bytes.iter().zip(&values) {
                assert!(((f32::from(byte) - 128.0) * scale - value).abs() <= 0.501 * scale);
            }
            assert!(bytes.contains(&255) || bytes.contains(&1));
        }
        let mut bytes = [0; 3];
        assert_eq!(round(&[0.0; 3], rounding, &mut bytes), 1e-12);
        assert_eq!(bytes, [128; 3]);
    }

    #[test]
    fn a_normalised_row_has_the_shift_for_its_mean_and_the_gain_for_its_deviation() {
        for values in random_rows() {
            let width = values.len();
            let mut normal = vec![0.0; width];
            normalise(&values, &vec![2.0; width], &vec![5.0; width], 1e-12, &mut normal);
            let normal: Vec<f64> = normal.into_iter().map(f64::from).collect();
            assert!((normal.iter().mean() - 5.0).abs() < 1e-4);
            assert!((normal.iter().population_std_dev() - 2.0).abs() < 1e-4);
        }
    }
}
