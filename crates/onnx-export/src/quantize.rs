//! Rounds weights to 8 bits so that no processor saturates on them.
//!
//! Without VNNI, x86 multiplies unsigned by signed bytes and adds each two neighbouring products in 16 bits,
//! with saturation. An activation is at most 255, so that sum is exact if two neighbouring weights of one
//! sign add up to at most 128 in size: 255 * 128 < 2^15. A large weight seldom has a large neighbour, so this
//! keeps about half a bit more than limiting every weight to 64.

const PAIR_LIMIT: f32 = 128.0;

/// The weights of one output, as integers and the scale that restores them.
pub(crate) fn quantize(weights: &[f32]) -> (Vec<i8>, f32) {
    let reach = |pair: &[f32]| pair.iter().fold(pair.iter().sum::<f32>().abs(), |most, w| most.max(w.abs()));
    // Rounding adds at most 1 to a pair, and the margin covers the rounding of the division.
    let scale =
        (weights.chunks(2).map(reach).fold(0.0, f32::max) / (PAIR_LIMIT - 1.01)).max(f32::MIN_POSITIVE);
    (weights.iter().map(|weight| (weight / scale).round() as i8).collect(), scale)
}
