//! Drawing lots that depend on nothing but their numbers.

/// Mixes two numbers into one that looks random, by SplitMix64. Saved samples depend on it, so it must never change.
pub fn mix(seed: u64, step: u64) -> u64 {
    let mut state = seed.wrapping_add(step.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

#[test]
fn the_first_lot_is_that_of_the_reference_generator() {
    assert_eq!(mix(0, 0), 0xe220_a839_7b1d_cdaf);
}
