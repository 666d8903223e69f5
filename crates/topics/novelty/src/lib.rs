//! Finds groups of new texts that are unlike the old ones.
//!
//! Each new text is the centre of balls of growing size. It stands out if one of them has far more new texts than chance
//! allows, with all new texts tried. Balls that mostly overlap make a subject. With `m` new texts among `n`, it
//! takes O(mnd) time.
//!
//! ```
//! let angle = |row: usize| if row < 500 { row as f32 * 2.4 % 3.0 } else { 4.5 + row as f32 * 1e-4 };
//! let x = ndarray::Array2::from_shape_fn((520, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
//! let found = whyclust_novelty::subjects(x.view(), 450);
//! assert!(found.len() == 1 && (500..520).all(|row| found[0].contains(&row)));
//! ```

use std::collections::BTreeSet;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, s};
use rayon::prelude::*;
use statrs::distribution::{Binomial, DiscreteCDF};

/// A ball has at most so many texts.
const BALL: usize = 100;
/// A subject has at least so many new texts.
pub const LEAST_TEXTS: usize = 8;
/// The chance of a ball, times the number of new texts, at which it stands out.
const SURE: f64 = 5e-3;
/// The odds of being new must be this many times the wave's, or a subject has merely grown.
const UNLIKE: f64 = 12.0;

/// The places of the `count` highest values, highest first.
fn highest(values: ArrayView1<f32>, count: usize) -> Vec<usize> {
    let (mut order, higher) = (Vec::from_iter(0..values.len()), |a: &usize, b: &usize| {
        values[*b].total_cmp(&values[*a]).then(a.cmp(b))
    });
    if count < order.len() {
        order.select_nth_unstable_by(count, higher);
        order.truncate(count);
    }
    order.sort_unstable_by(higher);
    order
}

/// The new subjects among unit vectors, of which the first `old` are old. Each is a list of new rows, the most typical first,
/// and the largest comes first.
pub fn subjects(x: ArrayView2<f32>, old: usize) -> Vec<Vec<usize>> {
    let new = x.nrows().saturating_sub(old);
    if old == 0 || new < LEAST_TEXTS {
        return Vec::new();
    }
    let share = new as f64 / x.nrows() as f64;
    let chances = Array2::from_shape_fn((BALL + 1, BALL + 1), |(hits, among)| {
        match Binomial::new(share, among as u64) {
            Ok(binomial) if hits > 0 => binomial.sf(hits as u64 - 1),
            _ => 1.0,
        }
    });
    // The surest ball among some nearest rows: its chance, and its new rows.
    let ball = |nearest: Vec<usize>| {
        let hits = nearest.iter().scan(0, |hits, &row| {
            *hits += usize::from(row >= old);
            Some(*hits)
        });
        let is_unlike = |&(hits, among): &(usize, usize)| {
            hits >= LEAST_TEXTS && hits as f64 * (1.0 - share) >= UNLIKE * share * (among - hits) as f64
        };
        let (chance, among) = hits
            .zip(1..)
            .filter(is_unlike)
            .map(|at| (chances[at], at.1))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        (chance * (new as f64) < SURE)
            .then(|| (chance, Vec::from_iter(nearest.into_iter().take(among).filter(|&row| row >= old))))
    };
    // What all texts share would make the blandest ones everybody's neighbours.
    let mut x = &x - &x.mean_axis(Axis(0)).unwrap_or_default();
    x.outer_iter_mut().for_each(|mut row| row /= row.dot(&row).sqrt().max(1e-9));
    let balls = |block: ArrayView2<f32>| {
        Vec::from_iter(block.dot(&x.t()).outer_iter().map(|row| ball(highest(row, BALL))))
    };
    let mut balls: Vec<_> =
        x.slice(s![old.., ..]).axis_chunks_iter(Axis(0), 128).into_par_iter().flat_map(balls).collect();

    let mut order =
        Vec::from_iter(balls.iter().zip(old..).filter_map(|(ball, row)| Some((ball.as_ref()?.0, row))));
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut subjects, mut taken) = (Vec::<Vec<usize>>::new(), vec![false; x.nrows()]);
    for (_, first) in order {
        let Some((_, core)) = balls[first - old].take() else { continue };
        let (mut members, mut open) = (BTreeSet::from_iter(core.clone()), core);
        let is_known = 4 * open.iter().filter(|&&row| taken[row]).count() > open.len();
        while let Some(row) = open.pop() {
            let overlaps = |(_, own): &mut (f64, Vec<usize>)| {
                2 * own.iter().filter(|row| members.contains(row)).count() > own.len()
            };
            if let Some((_, own)) = balls[row - old].take_if(overlaps) {
                members.extend(&own);
                open.extend(own);
            }
        }
        let members =
            Vec::from_iter(members.into_iter().filter(|&row| !std::mem::replace(&mut taken[row], true)));
        if !is_known && members.len() >= LEAST_TEXTS {
            let own = x.select(Axis(0), &members);
            subjects.push(
                highest(own.dot(&own.sum_axis(Axis(0))).view(), members.len())
                    .into_iter()
                    .map(|at| members[at])
                    .collect(),
            );
        }
    }
    subjects.sort_by_key(|members| std::cmp::Reverse(members.len()));
    subjects
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn a_planted_subject_is_found_and_a_quiet_wave_has_none() {
        for (seed, planted) in (0..6).zip([0, 25].into_iter().cycle()) {
            let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let subject = |row: usize| if row + planted >= 1200 { 20 } else { row % 20 };
            let mut x = ndarray::Array2::from_shape_fn((1200, 40), |(row, axis)| {
                rng.gen_range(-0.2..0.2) + f32::from(axis == subject(row))
            });
            x.outer_iter_mut().for_each(|mut row| row /= row.dot(&row).sqrt());
            let found = super::subjects(x.view(), 1000);
            assert_eq!(found.len(), usize::from(planted > 0));
            assert!(
                found.iter().all(|rows| rows.iter().filter(|&&row| subject(row) == 20).count() == planted
                    && rows.len() < 30)
            );
        }
    }
}
