//! Finds groups of new texts that are unlike the old ones.
//!
//! A new text is marked if more of its nearest neighbours are new than chance allows. Marked neighbours make a group. A
//! group is a new subject if the texts nearest its centre are new far beyond chance. With `m` new texts among `n`, it
//! takes O(mnd) time.
//!
//! ```
//! let angle = |row: usize| if row < 500 { row as f32 * 2.4 % 3.0 } else { 4.5 + row as f32 * 1e-4 };
//! let x = ndarray::Array2::from_shape_fn((520, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
//! let found = whyclust_novelty::subjects(x.view(), 450);
//! assert!(found.len() == 1 && (500..520).all(|row| found[0].contains(&row)));
//! ```

use ndarray::{Array1, ArrayView1, ArrayView2, Axis, s};
use rayon::prelude::*;
use statrs::distribution::{Binomial, DiscreteCDF};

const NEIGHBORS: usize = 10;
/// The chance at which a text is marked.
const MARKED: f64 = 0.03;
const LEAST_MARKED: usize = 4;
const LEAST_TEXTS: usize = 8;
/// The chance, for each new text of a wave, at which a group counts as a subject.
const SURE: f64 = 1e-6;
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
    let chance = |hits: usize, among: usize| match Binomial::new(share, among as u64) {
        Ok(binomial) if hits > 0 => binomial.sf(hits as u64 - 1),
        _ => 1.0,
    };
    let rows = x.slice(s![old.., ..]);
    let lists = |block: ArrayView2<f32>| {
        Vec::from_iter(block.dot(&x.t()).outer_iter().map(|row| highest(row, NEIGHBORS + 1)))
    };
    let neighbors: Vec<Vec<usize>> =
        rows.axis_chunks_iter(Axis(0), 128).into_par_iter().flat_map(lists).collect();
    // A text is its own nearest neighbour. In a wave so large that ten new neighbours are no surprise, ten must do.
    let is_marked = |list: &Vec<usize>| {
        let hits = list.iter().filter(|&&row| row >= old).count().saturating_sub(1);
        hits == NEIGHBORS || chance(hits, NEIGHBORS) < MARKED
    };
    let mut open: Vec<bool> = neighbors.iter().map(is_marked).collect();

    let (mut subjects, mut taken) = (Vec::<Vec<usize>>::new(), vec![false; x.nrows()]);
    for first in 0..new {
        let mut group = Vec::from_iter(std::mem::take(&mut open[first]).then_some(old + first));
        let mut at = 0;
        while let Some(&row) = group.get(at) {
            group.extend(
                neighbors[row - old]
                    .iter()
                    .filter(|&&other| other >= old && std::mem::take(&mut open[other - old])),
            );
            at += 1;
        }
        if group.len() < LEAST_MARKED {
            continue;
        }
        let centre = group.iter().fold(Array1::zeros(x.ncols()), |sum: Array1<f32>, &row| sum + x.row(row));
        let nearest = highest(x.dot(&centre).view(), 4 * group.len() + 50);
        let hits = nearest.iter().scan(0, |hits, &row| {
            *hits += usize::from(row >= old);
            Some(*hits)
        });
        let is_unlike = |&(hits, among): &(usize, usize)| {
            hits as f64 * (1.0 - share) >= UNLIKE * share * (among - hits) as f64
        };
        let reaches = hits.zip(1..).filter(is_unlike).map(|(hits, among)| (chance(hits, among), among));
        let Some((least, among)) = reaches.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))) else {
            continue;
        };
        let members: Vec<usize> =
            nearest[..among].iter().copied().filter(|&row| row >= old && !taken[row]).collect();
        if least * (new as f64) < SURE && members.len() >= LEAST_TEXTS {
            members.iter().for_each(|&row| taken[row] = true);
            subjects.push(members);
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
