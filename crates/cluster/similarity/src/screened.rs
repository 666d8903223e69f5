//! Neighbours from all pairs at one byte a value, with only the close contenders measured in full.
//!
//! A sample of the rows gives each row a floor that a few times `k` others reach. One pass over the pairs collects
//! those, and the ones near the best `k` are measured in `f32`. A row whose floor proves too high is measured in full.

use ndarray::ArrayView2;
use rand::{SeedableRng, seq::index::sample};
use rayon::prelude::*;

use crate::error::{Meter, check_dense};
use crate::panels::{PANEL, Panels, Rounded};
use crate::rank::rank;
use crate::{Neighbors, Progress, Result};

/// Fewer rows are searched as quickly in `f32`.
const LEAST_ROWS: usize = 2000;
/// Rounding gives the difference of two scores a standard deviation of 176 / sqrt(3). This is four of those.
const DOUBT: i16 = 406;
/// One row in this many is in the sample.
const SAMPLED: usize = 16;

/// A floor that no score reaches, for crowded rows and for the padding of the last panel. Floors are compared in
/// vector registers, where an `Option` would not fit.
const UNREACHABLE: i16 = i16::MAX;

/// Two rows whose score reaches the floor of either.
#[derive(Clone, Copy)]
struct ClosePair {
    earlier: u16,
    later: u16,
    score: i16,
}

/// The other side of a [`ClosePair`]. They are ordered by score, then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    score: i16,
    row: u16,
}

/// The search, or `None` if the processor or the vectors do not suit it.
pub(crate) fn screened(x: ArrayView2<f32>, k: usize, progress: Progress) -> Result<Option<Neighbors>> {
    let (n, dimensions) = x.dim();
    let _span = tracing::info_span!("screened_neighbors", n, k).entered();
    let is_worthwhile = k > 0 && dimensions > 0 && n >= LEAST_ROWS.max(k.saturating_mul(4 * SAMPLED));
    if !is_worthwhile || n > u16::MAX.into() {
        return Ok(None);
    }
    let Some(values) = x.to_slice() else { return Ok(None) };
    check_dense(x)?;
    let rows: Option<Vec<Rounded>> = values.par_chunks(dimensions).map(Rounded::new).collect();
    let Some(rows) = rows else { return Ok(None) };
    let Some(floors) = floors(&rows, k) else { return Ok(None) };

    let pairs = close_pairs(&rows, &floors, progress)?;
    let contenders_in_panel = |panel: usize| {
        let rows = (panel * PANEL..n).zip(scores_in_panel(&pairs, panel));
        rows.map(|(row, scores)| {
            contenders(scores, k, floors[row]).unwrap_or_else(|| every_other_row(row, n))
        })
    };
    let contenders: Vec<Vec<u32>> =
        (0..pairs.len()).into_par_iter().flat_map_iter(contenders_in_panel).collect();
    Ok(Some(rank(x, &contenders, k, |_, _, product| product)))
}

/// Each row's floor, unless many rows have too many others at nearly one distance for bytes to tell apart.
fn floors(rows: &[Rounded], k: usize) -> Option<Vec<i16>> {
    let sample_size = rows.len() / SAMPLED;
    let chosen = sample(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0), rows.len(), sample_size);
    let sampled_rows: Vec<Rounded> = chosen.iter().map(|row| rows[row].clone()).collect();
    let sample = Panels::new(&sampled_rows);

    // The sample is expected to hold some of a row's nearest k. It holds `depth` for about one row in ten thousand.
    let expected = (k + 1) as f32 / SAMPLED as f32;
    let depth = (expected + 4.0 * expected.sqrt()) as usize + 2;
    let floor_of = |mut scores: Vec<i16>| {
        scores.truncate(sample_size);
        let (_, score_at_depth, _) = scores.select_nth_unstable(sample_size - depth);
        let floor = score_at_depth.saturating_sub(DOUBT);
        let is_crowded = scores.iter().filter(|&&score| score >= floor).count() > 32 + 3 * depth;
        if is_crowded { UNREACHABLE } else { floor }
    };
    let mut floors: Vec<i16> = rows
        .par_chunks(PANEL)
        .flat_map_iter(|panel| sample.scores(panel).into_iter().map(floor_of))
        .collect();

    let crowded_rows = floors.iter().filter(|&&floor| floor == UNREACHABLE).count();
    floors.resize(rows.len().next_multiple_of(PANEL), UNREACHABLE);
    (crowded_rows <= rows.len() / 100).then_some(floors)
}

/// For each panel, the close pairs whose earlier row is in it, ordered by the panel of the later row.
fn close_pairs(rows: &[Rounded], floors: &[i16], progress: Progress) -> Result<Vec<Vec<ClosePair>>> {
    let panels = Panels::new(rows);
    let meter = Meter::new(progress, panels.len() * (panels.len() + 1) / 2);
    let pairs_of = |(panel, panel_rows)| {
        let mut pairs = Vec::new();
        panels.reaching(panel_rows, panel, floors, |row, other, score| {
            pairs.push(ClosePair { earlier: row as u16, later: other as u16, score });
        });
        // A panel meets itself in both orders, and the last one has padding.
        pairs.retain(|pair| pair.earlier < pair.later && usize::from(pair.later) < rows.len());
        meter.advance(panels.len() - panel)?;
        Ok(pairs)
    };
    rows.par_chunks(PANEL).enumerate().with_max_len(1).map(pairs_of).collect()
}

/// For each row of a panel, the rows that it forms a close pair with.
fn scores_in_panel(pairs_by_panel: &[Vec<ClosePair>], panel: usize) -> Vec<Vec<Scored>> {
    let mut scores = vec![Vec::new(); PANEL];
    for pair in &pairs_by_panel[panel] {
        scores[usize::from(pair.earlier) % PANEL].push(Scored { score: pair.score, row: pair.later });
    }
    for pairs in &pairs_by_panel[..=panel] {
        let start = pairs.partition_point(|pair| usize::from(pair.later) / PANEL < panel);
        let end = pairs.partition_point(|pair| usize::from(pair.later) / PANEL <= panel);
        for pair in &pairs[start..end] {
            scores[usize::from(pair.later) % PANEL].push(Scored { score: pair.score, row: pair.earlier });
        }
    }
    scores
}

/// The rows that may be among the best `k` once they are measured in full. `None` if the `floor` was too high for
/// `scores` to hold all of them.
fn contenders(mut scores: Vec<Scored>, k: usize, floor: i16) -> Option<Vec<u32>> {
    let worse_count = scores.len().checked_sub(k)?;
    let (_, kth_best, _) = scores.select_nth_unstable(worse_count);
    let least_score = kth_best.score.saturating_sub(DOUBT);
    if least_score < floor {
        return None;
    }
    Some(scores.iter().filter(|other| other.score >= least_score).map(|other| other.row.into()).collect())
}

fn every_other_row(row: usize, n: usize) -> Vec<u32> {
    (0..n as u32).filter(|&other| other != row as u32).collect()
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use rand::Rng;

    use super::*;

    fn unit_rows(n: usize, d: usize, offset: f32) -> Array2<f32> {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(n as u64);
        let mut x = Array2::from_shape_simple_fn((n, d), || offset + random.gen_range(-1.0..1.0));
        for mut row in x.rows_mut() {
            row /= row.dot(&row).sqrt();
        }
        x
    }

    #[test]
    fn screening_finds_the_exact_neighbours_of_spread_copied_opposite_and_zero_rows() {
        for (n, d, k, offset) in [(3001, 97, 45, 0.0), (2000, 64, 1, 0.0), (2213, 384, 15, 0.05)] {
            let mut x = unit_rows(n, d, offset);
            let first = x.row(0).to_owned();
            for row in 1..60 {
                x.row_mut(row).assign(&first);
            }
            x.row_mut(60).assign(&-first);
            x.row_mut(61).fill(0.0);
            let neighbors = screened(x.view(), k, &|_, _| true).unwrap();
            assert_eq!(neighbors.is_some(), is_x86_feature_detected!("avx2"));
            let Some(neighbors) = neighbors else { continue };
            let truth = crate::exact(x.view(), k, &|_, _| true).unwrap();
            assert!((&neighbors.cosines - &truth.cosines).iter().all(|error| error.abs() < 1e-5));
            assert_eq!(neighbors.indices.row(0), truth.indices.row(0));
            assert!(neighbors.indices.indexed_iter().all(|((row, _), &other)| other as usize != row));
        }
    }

    #[test]
    fn rows_that_are_crowded_or_could_overflow_are_left_to_the_exact_search() {
        let mut spiky = unit_rows(2000, 64, 0.0);
        spiky.row_mut(5).fill(0.0);
        spiky.slice_mut(ndarray::s![5, ..4]).fill(0.5);
        for x in [spiky, unit_rows(2000, 64, 0.0) * 1.1, unit_rows(2000, 64, 8.0)] {
            assert_eq!(screened(x.view(), 5, &|_, _| true), Ok(None));
        }
    }
}
