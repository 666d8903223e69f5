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

/// A row as pairs of bytes. There is none on a processor without AVX2.
#[derive(Clone)]
pub(crate) struct Rounded(Vec<[i8; 2]>);

impl Rounded {
    /// `None` if the row's products could overflow.
    pub fn new(row: &[f32]) -> Option<Self> {
        let byte = |value: &f32| (value * SCALE + 0.5f32.copysign(*value)) as i8;
        let pairs: Vec<_> = row.chunks(2).map(|pair| [byte(&pair[0]), pair.get(1).map_or(0, byte)]).collect();
        let square: i64 = pairs.as_flattened().iter().map(|&byte| i64::from(byte).pow(2)).sum();
        let fits = square < i16::MAX.into() && row.iter().all(|value| value.abs() * SCALE <= LARGEST);
        (fits && is_x86_feature_detected!("avx2")).then_some(Self(pairs))
    }
}

/// Rows, a panel after another: for each pair of dimensions, that pair of every row of the panel.
pub(crate) struct Panels {
    pairs: usize,
    values: Vec<Across>,
    /// Where each panel's sums start: at minus what making the other side unsigned adds to them.
    starts: Vec<Across>,
}

impl Panels {
    pub fn new(rows: &[Rounded]) -> Self {
        let pairs = rows[0].0.len();
        let across = |rows: &[Rounded], value: &dyn Fn(&[[i8; 2]]) -> i16| -> Across {
            cast::<[i16; PANEL], _>(std::array::from_fn(|at| rows.get(at).map_or(0, |row| value(&row.0))))
        };
        let start = |row: &[[i8; 2]]| {
            row.as_flattened().iter().fold(0i16, |sum, &byte| sum.wrapping_sub(128 * i16::from(byte)))
        };
        let panels = rows.par_chunks(PANEL);
        let starts = panels.clone().map(|rows| across(rows, &start)).collect();
        let values =
            panels.flat_map_iter(|rows| (0..pairs).map(move |at| across(rows, &|row| cast(row[at]))));
        Self { pairs, values: values.collect(), starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The products of at most a panel of rows with every row.
    pub fn scores(&self, rows: &[Rounded]) -> Vec<Vec<i16>> {
        let mut scores = vec![Vec::new(); rows.len()];
        // SAFETY: there is a rounded row, so the processor has AVX2.
        unsafe { self.multiply(rows, 0, |row, _, sums| scores[row].extend(cast::<_, [i16; PANEL]>(sums))) };
        scores
    }

    /// Visits each pair of one of `rows`, which are those of panel `first`, and a row from that panel on, whose
    /// product reaches the floor of either.
    pub fn reaching(
        &self,
        rows: &[Rounded],
        first: usize,
        floors: &[i16],
        visit: impl FnMut(usize, usize, i16),
    ) {
        // SAFETY: there is a rounded row, so the processor has AVX2.
        unsafe { self.screen(rows, first, floors.as_chunks().0, visit) }
    }

    #[target_feature(enable = "avx2")]
    fn screen(
        &self,
        rows: &[Rounded],
        first: usize,
        floors: &[[i16; PANEL]],
        mut visit: impl FnMut(usize, usize, i16),
    ) {
        self.multiply(rows, first, |row, panel, sums| {
            let (own, others) = (_mm256_set1_epi16(floors[first][row]), cast::<_, Across>(floors[panel]));
            let below = |half: usize| _mm256_cmpgt_epi16(_mm256_min_epi16(own, others[half]), sums[half]);
            // Packing interleaves the halves, and the permutation undoes that.
            let below = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(below(0), below(1)));
            let mut reached = !_mm256_movemask_epi8(below);
            while reached != 0 {
                let at = reached.trailing_zeros() as usize;
                visit(first * PANEL + row, panel * PANEL + at, cast::<_, [i16; PANEL]>(sums)[at]);
                reached ^= 1 << at;
            }
        });
    }

    #[target_feature(enable = "avx2")]
    fn multiply(&self, rows: &[Rounded], first: usize, mut visit: impl FnMut(usize, usize, Across)) {
        let mut tiles = vec![[0; TILE]; rows.len().div_ceil(TILE) * self.pairs];
        for (row, pairs) in rows.iter().enumerate() {
            for (tile, &pair) in tiles[row / TILE * self.pairs..].iter_mut().zip(&pairs.0) {
                tile[row % TILE] = cast::<_, i32>([cast::<_, u16>(pair) ^ 0x8080; 2]);
            }
        }
        let is_wide = is_x86_feature_detected!("avx512bw");
        let (mut all, ahead) = ([self.starts[0]; PANEL], self.pairs.div_ceil(PANEL / TILE));
        for (place, panel) in self.values.chunks(self.pairs).enumerate().skip(first) {
            for (at, (tile, out)) in tiles.chunks(self.pairs).zip(all.as_chunks_mut().0).enumerate() {
                for next in self.values.iter().skip((place + 1) * self.pairs + at * ahead).take(ahead) {
                    _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(next).cast());
                }
                *out = match is_wide {
                    // SAFETY: the processor has these instructions.
                    true => unsafe { wide_sums(self.starts[place], panel, tile) },
                    false => narrow_sums(self.starts[place], panel, tile),
                };
            }
            for (row, &sums) in all[..rows.len()].iter().enumerate() {
                visit(row, place, sums);
            }
        }
    }
}

/// The products of a tile with a panel. The sums may wrap on the way, and end in range.
#[target_feature(enable = "avx2")]
fn narrow_sums(start: Across, panel: &[Across], tile: &[[i32; TILE]]) -> [Across; TILE] {
    // There are registers for half of the sums.
    let half = |first: usize| {
        let mut sums = [start; TILE / 2];
        for (others, own) in panel.iter().zip(tile) {
            for (sums, &own) in sums.iter_mut().zip(&own[first..]) {
                let own = _mm256_set1_epi32(own);
                sums[0] = _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(own, others[0]));
                sums[1] = _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(own, others[1]));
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
    for (&others, own) in panel.iter().zip(tile) {
        for (sum, &own) in sums.iter_mut().zip(own) {
            *sum = _mm512_add_epi16(*sum, _mm512_maddubs_epi16(_mm512_set1_epi32(own), cast(others)));
        }
    }
    cast(sums)
}

#[test]
fn every_kernel_that_the_processor_has_gives_the_plain_sums() {
    use rand::{Rng, SeedableRng};
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut pair = || [0; 2].map(|_| random.gen_range(-72i8..=72));
    let panel: Vec<[[i8; 2]; PANEL]> = (0..50).map(|_| std::array::from_fn(|_| pair())).collect();
    let tile: Vec<[[u8; 2]; TILE]> =
        (0..50).map(|_| std::array::from_fn(|_| pair().map(|byte| byte as u8 ^ 0x80))).collect();
    let plain = |row: usize, other: usize| {
        let products = tile.iter().zip(&panel).flat_map(|(own, others)| {
            [0, 1].map(|at| i16::from(own[row][at]) * i16::from(others[other][at]))
        });
        products.fold(7, i16::wrapping_add)
    };
    let plain: [[i16; PANEL]; TILE] =
        std::array::from_fn(|row| std::array::from_fn(|other| plain(row, other)));
    let start = cast([7i16; PANEL]);
    let panel: Vec<Across> = panel.into_iter().map(cast).collect();
    let tile: Vec<[i32; TILE]> = tile.into_iter().map(|rows| rows.map(|pair| cast([pair; 2]))).collect();
    type Kernel = unsafe fn(Across, &[Across], &[[i32; TILE]]) -> [Across; TILE];
    let kernels: [(bool, Kernel); 2] =
        [(is_x86_feature_detected!("avx2"), narrow_sums), (is_x86_feature_detected!("avx512bw"), wide_sums)];
    for (_, kernel) in kernels.into_iter().filter(|&(is_there, _)| is_there) {
        // SAFETY: the processor has the kernel's instructions.
        assert_eq!(cast::<_, [[i16; PANEL]; TILE]>(unsafe { kernel(start, &panel, &tile) }), plain);
    }
}
