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

/// The search, or `None` if the processor or the vectors do not suit it.
pub(crate) fn screened(x: ArrayView2<f32>, k: usize, progress: Progress) -> Result<Option<Neighbors>> {
    let (n, d) = x.dim();
    let _span = tracing::info_span!("screened_neighbors", n, k).entered();
    let is_worthwhile = k > 0 && d > 0 && n >= LEAST_ROWS.max(4 * SAMPLED * k) && n <= u16::MAX.into();
    let Some(values) = x.to_slice().filter(|_| is_worthwhile) else { return Ok(None) };
    check_dense(x)?;
    let rows: Option<Vec<Rounded>> = values.par_chunks(d).map(Rounded::new).collect();
    let Some((rows, floors)) = rows.and_then(|rows| floors(&rows, k).map(|floors| (rows, floors))) else {
        return Ok(None);
    };
    let panels = Panels::new(&rows);
    let meter = Meter::new(progress, panels.len() * (panels.len() + 1) / 2);
    // For each panel, the pairs of its rows with later ones, by the panel of the later one.
    let pairs_of = |(panel, own)| {
        let mut pairs = Vec::new();
        panels
            .reaching(own, panel, &floors, |row, later, score| pairs.push((row as u16, later as u16, score)));
        pairs.retain(|&(row, later, _)| row < later && usize::from(later) < n);
        meter.advance(panels.len() - panel).map(|()| pairs)
    };
    let pairs: Vec<_> =
        rows.par_chunks(PANEL).enumerate().with_max_len(1).map(pairs_of).collect::<Result<_>>()?;
    let contenders = |panel: usize| {
        let mut found = vec![Vec::new(); PANEL];
        let mut offer =
            |row: u16, other: u16, score: i16| found[usize::from(row) % PANEL].push((score, other));
        pairs[panel].iter().for_each(|&(row, later, score)| offer(row, later, score));
        for pairs in &pairs[..=panel] {
            let start = |panel| pairs.partition_point(|&(_, later, _)| usize::from(later) / PANEL < panel);
            pairs[start(panel)..start(panel + 1)]
                .iter()
                .for_each(|&(row, later, score)| offer(later, row, score));
        }
        (panel * PANEL..n).zip(found).map(|(row, mut found)| {
            match found
                .len()
                .checked_sub(k)
                .map(|kth| found.select_nth_unstable(kth).1.0.saturating_sub(DOUBT))
            {
                Some(low) if low >= floors[row] => {
                    found.iter().filter(|(score, _)| *score >= low).map(|&(_, other)| other.into()).collect()
                }
                _ => (0..n as u32).filter(|&other| other != row as u32).collect(),
            }
        })
    };
    let contenders: Vec<Vec<u32>> = (0..panels.len()).into_par_iter().flat_map_iter(contenders).collect();
    Ok(Some(rank(x, &contenders, k, |_, _, product| product)))
}

/// Each row's floor, unless many rows have too many others at nearly one distance for bytes to tell apart.
fn floors(rows: &[Rounded], k: usize) -> Option<Vec<i16>> {
    let count = rows.len() / SAMPLED;
    let chosen = sample(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0), rows.len(), count);
    let sample = Panels::new(&Vec::from_iter(chosen.iter().map(|row| rows[row].clone())));
    // The sample holds this many of a row's nearest k for about one row in ten thousand.
    let expected = (k + 1) as f32 / SAMPLED as f32;
    let place = (expected + 4.0 * expected.sqrt()) as usize + 2;
    let floor = |mut scores: Vec<i16>| {
        scores.truncate(count);
        let floor = scores.select_nth_unstable(count - place).1.saturating_sub(DOUBT);
        if scores.iter().filter(|&&score| score >= floor).count() > 32 + 3 * place { i16::MAX } else { floor }
    };
    let mut floors: Vec<i16> =
        rows.par_chunks(PANEL).flat_map_iter(|own| sample.scores(own).into_iter().map(floor)).collect();
    let crowded = floors.iter().filter(|&&floor| floor == i16::MAX).count();
    floors.resize(rows.len().next_multiple_of(PANEL), i16::MAX);
    (crowded <= rows.len() / 100).then_some(floors)
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use rand::Rng;

    use super::*;

    fn unit_rows(n: usize, d: usize, offset: f32) -> Array2<f32> {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(n as u64);
        let mut x = Array2::from_shape_simple_fn((n, d), || offset + random.gen_range(-1.0..1.0));
        x.outer_iter_mut().for_each(|mut row| row /= row.dot(&row).sqrt());
        x
    }

    #[test]
    fn screening_finds_the_exact_neighbours_of_spread_copied_opposite_and_zero_rows() {
        for (n, d, k, offset) in [(3001, 97, 45, 0.0), (2000, 64, 1, 0.0), (2213, 384, 15, 0.05)] {
            let mut x = unit_rows(n, d, offset);
            let first = x.row(0).to_owned();
            (1..60).for_each(|row| x.row_mut(row).assign(&first));
            x.row_mut(60).assign(&-first);
            x.row_mut(61).fill(0.0);
            let found = screened(x.view(), k, &|_, _| true).unwrap();
            assert_eq!(found.is_some(), is_x86_feature_detected!("avx2"));
            let truth = crate::exact(x.view(), k, &|_, _| true).unwrap();
            for found in found.iter() {
                assert!((&found.cosines - &truth.cosines).iter().all(|error| error.abs() < 1e-5));
                assert_eq!(found.indices.row(0), truth.indices.row(0));
                assert!(found.indices.indexed_iter().all(|((row, _), &other)| other as usize != row));
            }
        }
    }

    #[test]
    fn rows_that_are_crowded_or_could_overflow_are_left_to_the_exact_search() {
        let mut spiky = unit_rows(2000, 64, 0.0);
        spiky.row_mut(5).indexed_iter_mut().for_each(|(at, value)| *value = if at < 4 { 0.5 } else { 0.0 });
        for x in [spiky, unit_rows(2000, 64, 0.0) * 1.1, unit_rows(2000, 64, 8.0)] {
            assert_eq!(screened(x.view(), 5, &|_, _| true), Ok(None));
        }
    }
}
