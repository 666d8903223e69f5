//! Products of unit vectors at one byte a value, with AVX2 or AVX-512. Both give the same sums.
//!
//! At a scale of 176 the product of two unit vectors fits in 16 bits. So a sum needs no wider type, and an
//! instruction does four times as many multiplications as in `f32`.

#![allow(unsafe_code, reason = "calls functions that are compiled for vector instructions")]

use std::arch::x86_64::{
    __m256i, _MM_HINT_T1, _mm_prefetch, _mm256_add_epi16, _mm256_cmpgt_epi16, _mm256_maddubs_epi16,
    _mm256_min_epi16, _mm256_movemask_epi8, _mm256_packs_epi16, _mm256_permute4x64_epi64, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm512_add_epi16, _mm512_maddubs_epi16, _mm512_set1_epi32,
};

use bytemuck::cast;
use rayon::prelude::*;

const SCALE: f32 = 176.0;
/// The processor adds two products of an unsigned and a signed byte, with saturation: 2 (128 + 72) 72 < 2^15.
const LARGEST: f32 = 72.0;
/// Rows that are multiplied with another row at once, in two registers.
pub(crate) const PANEL: usize = 32;
/// Rows that pass over a panel together.
const TILE: usize = 8;

/// A 16-bit value, or a pair of bytes, for each row of a panel.
type Across = [__m256i; 2];

/// A row as pairs of bytes. None can be made on a processor without AVX2, so to hold one proves that it is there.
#[derive(Clone)]
pub(crate) struct Rounded {
    pairs: Vec<[i8; 2]>,
}

impl Rounded {
    /// `None` if the row's products could overflow.
    pub fn new(row: &[f32]) -> Option<Self> {
        let to_byte = |value: &f32| (value * SCALE + 0.5f32.copysign(*value)) as i8;
        let pairs: Vec<_> =
            row.chunks(2).map(|pair| [to_byte(&pair[0]), pair.get(1).map_or(0, to_byte)]).collect();
        let square: i64 = pairs.as_flattened().iter().map(|&byte| i64::from(byte).pow(2)).sum();
        let fits = square < i16::MAX.into() && row.iter().all(|value| value.abs() * SCALE <= LARGEST);
        (fits && is_x86_feature_detected!("avx2")).then_some(Self { pairs })
    }

    /// The other side of a product is made unsigned by adding 128 to each byte. This cancels what that adds to the sum.
    fn correction(&self) -> i16 {
        let mut correction = 0i16;
        for &byte in self.pairs.as_flattened() {
            correction = correction.wrapping_sub(128 * i16::from(byte));
        }
        correction
    }
}

/// One value for each of at most a panel of rows, and zeros after them.
fn across(rows: &[Rounded], value_of: impl Fn(&Rounded) -> i16) -> Across {
    let values: [i16; PANEL] = std::array::from_fn(|row| rows.get(row).map_or(0, &value_of));
    cast(values)
}

/// Rows, a panel after another: for each pair of dimensions, that pair of every row of the panel.
pub(crate) struct Panels {
    /// The pairs of dimensions in a row.
    pairs: usize,
    values: Vec<Across>,
    /// Where each panel's sums start: at each row's [`Rounded::correction`].
    starts: Vec<Across>,
}

impl Panels {
    pub fn new(rows: &[Rounded]) -> Self {
        let pairs = rows[0].pairs.len();
        let starts = rows.par_chunks(PANEL).map(|panel| across(panel, Rounded::correction)).collect();
        let values = rows.par_chunks(PANEL).flat_map_iter(|panel| interleaved(panel, pairs)).collect();
        Self { pairs, values, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The products of at most a panel of rows with every row.
    pub fn scores(&self, rows: &[Rounded]) -> Vec<Vec<i16>> {
        let mut scores = vec![Vec::new(); rows.len()];
        let keep = |row: usize, _, sums| scores[row].extend(cast::<Across, [i16; PANEL]>(sums));
        // SAFETY: there is a rounded row, so the processor has AVX2.
        unsafe { self.multiply(rows, 0, keep) };
        scores
    }

    /// Calls `visit(row, other, product)` for each pair whose product reaches the floor of either side. `row` is one
    /// of `rows`, which are those of panel `first`, and `other` is any row from that panel on.
    pub fn reaching(
        &self,
        rows: &[Rounded],
        first: usize,
        floors: &[i16],
        visit: impl FnMut(usize, usize, i16),
    ) {
        let (floors_by_panel, _) = floors.as_chunks();
        // SAFETY: there is a rounded row, so the processor has AVX2.
        unsafe { self.screen(rows, first, floors_by_panel, visit) }
    }

    /// [`Self::reaching`], compiled for AVX2.
    #[target_feature(enable = "avx2")]
    fn screen(
        &self,
        rows: &[Rounded],
        first: usize,
        floors: &[[i16; PANEL]],
        mut visit: impl FnMut(usize, usize, i16),
    ) {
        self.multiply(rows, first, |row, panel, sums| {
            let row_floor = _mm256_set1_epi16(floors[first][row]);
            let other_floors: Across = cast(floors[panel]);
            let below_both =
                |half: usize| _mm256_cmpgt_epi16(_mm256_min_epi16(row_floor, other_floors[half]), sums[half]);
            // Packing interleaves the halves, and the permutation undoes that.
            let packed = _mm256_packs_epi16(below_both(0), below_both(1));
            let below = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
            // One bit for each row of the panel.
            let mut reached = !_mm256_movemask_epi8(below);
            while reached != 0 {
                let other = reached.trailing_zeros() as usize;
                let product = cast::<Across, [i16; PANEL]>(sums)[other];
                visit(first * PANEL + row, panel * PANEL + other, product);
                reached ^= 1 << other;
            }
        });
    }

    /// Calls `visit(row, panel, products)` for each of at most a panel of `rows`, and each panel from `first` on.
    #[target_feature(enable = "avx2")]
    fn multiply(&self, rows: &[Rounded], first: usize, mut visit: impl FnMut(usize, usize, Across)) {
        let tiles = self.tiles(rows);
        let is_wide = is_x86_feature_detected!("avx512bw");
        // While a panel is multiplied, each tile fetches its share of the next one.
        let fetch_share = self.pairs.div_ceil(PANEL / TILE);
        let mut sums_by_row = [self.starts[0]; PANEL];
        for (panel_number, panel) in self.values.chunks(self.pairs).enumerate().skip(first) {
            let (sums_by_tile, _) = sums_by_row.as_chunks_mut();
            for (tile_number, (tile, sums)) in tiles.chunks(self.pairs).zip(sums_by_tile).enumerate() {
                let fetch_start = (panel_number + 1) * self.pairs + tile_number * fetch_share;
                for upcoming in self.values.iter().skip(fetch_start).take(fetch_share) {
                    _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(upcoming).cast());
                }
                *sums = if is_wide {
                    // SAFETY: the processor has these instructions.
                    unsafe { wide_sums(self.starts[panel_number], panel, tile) }
                } else {
                    narrow_sums(self.starts[panel_number], panel, tile)
                };
            }
            for (row, &sums) in sums_by_row[..rows.len()].iter().enumerate() {
                visit(row, panel_number, sums);
            }
        }
    }

    /// Rows, a tile after another: for each pair of dimensions, that pair of every row of the tile. A pair is made
    /// unsigned, and stored twice to fill 32 bits.
    fn tiles(&self, rows: &[Rounded]) -> Vec<[i32; TILE]> {
        let mut tiles = vec![[0; TILE]; rows.len().div_ceil(TILE) * self.pairs];
        for (row, rounded) in rows.iter().enumerate() {
            let tile = &mut tiles[row / TILE * self.pairs..];
            for (slots, &pair) in tile.iter_mut().zip(&rounded.pairs) {
                let unsigned = cast::<[i8; 2], u16>(pair) ^ 0x8080;
                slots[row % TILE] = cast([unsigned; 2]);
            }
        }
        tiles
    }
}

/// For each of `pairs` pairs of dimensions, that pair of every row of a panel.
fn interleaved(panel: &[Rounded], pairs: usize) -> impl Iterator<Item = Across> {
    (0..pairs).map(move |pair| across(panel, |row| cast(row.pairs[pair])))
}

/// The products of a tile with a panel. The sums may wrap on the way, and end in range.
#[target_feature(enable = "avx2")]
fn narrow_sums(start: Across, panel: &[Across], tile: &[[i32; TILE]]) -> [Across; TILE] {
    // There are registers for half of the sums.
    let half = |first_row: usize| {
        let mut sums = [start; TILE / 2];
        for (panel_pairs, tile_pairs) in panel.iter().zip(tile) {
            for (sums, &pair) in sums.iter_mut().zip(&tile_pairs[first_row..]) {
                let pair = _mm256_set1_epi32(pair);
                sums[0] = _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(pair, panel_pairs[0]));
                sums[1] = _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(pair, panel_pairs[1]));
            }
        }
        sums
    };
    cast([half(0), half(TILE / 2)])
}

/// [`narrow_sums`] with a whole panel in one register.
#[target_feature(enable = "avx512bw")]
fn wide_sums(start: Across, panel: &[Across], tile: &[[i32; TILE]]) -> [Across; TILE] {
    let mut sums = [cast(start); TILE];
    for (&panel_pairs, tile_pairs) in panel.iter().zip(tile) {
        for (sum, &pair) in sums.iter_mut().zip(tile_pairs) {
            *sum = _mm512_add_epi16(*sum, _mm512_maddubs_epi16(_mm512_set1_epi32(pair), cast(panel_pairs)));
        }
    }
    cast(sums)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const START: i16 = 7;

    /// The products of a tile with a panel, one multiplication at a time.
    fn plain_sums(panel: &[[[i8; 2]; PANEL]], tile: &[[[u8; 2]; TILE]]) -> [[i16; PANEL]; TILE] {
        let mut sums = [[START; PANEL]; TILE];
        for (panel_pairs, tile_pairs) in panel.iter().zip(tile) {
            for (row_sums, unsigned_pair) in sums.iter_mut().zip(tile_pairs) {
                for (sum, signed_pair) in row_sums.iter_mut().zip(panel_pairs) {
                    for (&unsigned, &signed) in unsigned_pair.iter().zip(signed_pair) {
                        *sum = sum.wrapping_add(i16::from(unsigned) * i16::from(signed));
                    }
                }
            }
        }
        sums
    }

    #[test]
    fn every_kernel_that_the_processor_has_gives_the_plain_sums() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let mut signed_pair = || [rng.gen_range(-72i8..=72), rng.gen_range(-72i8..=72)];
        let panel: Vec<[[i8; 2]; PANEL]> = (0..50).map(|_| std::array::from_fn(|_| signed_pair())).collect();
        let mut unsigned_pair = || signed_pair().map(|byte| byte as u8 ^ 0x80);
        let tile: Vec<[[u8; 2]; TILE]> = (0..50).map(|_| std::array::from_fn(|_| unsigned_pair())).collect();
        let expected = plain_sums(&panel, &tile);

        let start = cast([START; PANEL]);
        let panel: Vec<Across> = panel.into_iter().map(cast).collect();
        let tile: Vec<[i32; TILE]> =
            tile.into_iter().map(|pairs| pairs.map(|pair| cast([pair; 2]))).collect();
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the kernel's instructions.
            let sums = unsafe { narrow_sums(start, &panel, &tile) };
            assert_eq!(cast::<_, [[i16; PANEL]; TILE]>(sums), expected);
        }
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has the kernel's instructions.
            let sums = unsafe { wide_sums(start, &panel, &tile) };
            assert_eq!(cast::<_, [[i16; PANEL]; TILE]>(sums), expected);
        }
    }
}
