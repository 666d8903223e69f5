//! Finds groups of new texts that are unlike the old ones.
//!
//! Each new text is the centre of balls of growing size. It stands out if one of them has far more new texts than chance
//! allows, with all new texts tried. Balls that mostly overlap make a subject. With `m` new texts among `n`, it
//! takes O(mnd) time.
//!
//! ```
//! let angle = |row: usize| if row < 500 { row as f32 * 2.4 % 3.0 } else { 4.5 + row as f32 * 1e-4 };
//! let vectors = ndarray::Array2::from_shape_fn((520, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
//! let subjects = whyclust_novelty::subjects(vectors.view(), 450);
//! assert_eq!(subjects.len(), 1);
//! assert!((500..520).all(|row| subjects[0].contains(&row)));
//! ```

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, s};
use rayon::prelude::*;
use statrs::distribution::{Binomial, DiscreteCDF};

/// A ball has at most so many texts.
const LARGEST_BALL: usize = 100;
/// A subject has at least so many new texts.
pub const LEAST_TEXTS: usize = 8;
/// A ball stands out if its p-value, times the number of new texts, is below this.
const SIGNIFICANCE: f64 = 5e-3;
/// The odds of being new must be this many times the wave's, or a subject has merely grown.
const LEAST_ODDS_RATIO: f64 = 12.0;
/// The cosines of so many new texts are worked out at a time.
const BLOCK: usize = 128;

/// The nearest texts to a new one, among which surprisingly many are new.
struct Ball {
    p_value: f64,
    /// Its new rows.
    rows: Vec<usize>,
}

/// The binomial test of whether a ball has more new texts than chance allows.
struct BallTest {
    /// The rows before this one are old.
    first_new: usize,
    new_count: usize,
    /// The share of all rows that are new.
    new_share: f64,
    /// At `[hits, size]`, the chance of at least `hits` new texts in a ball of `size`.
    p_values: Array2<f64>,
}

impl BallTest {
    fn new(old_count: usize, new_count: usize) -> Self {
        let new_share = new_count as f64 / (old_count + new_count) as f64;
        let p_value = |(hits, size): (usize, usize)| match Binomial::new(new_share, size as u64) {
            Ok(binomial) if hits > 0 => binomial.sf(hits as u64 - 1),
            _ => 1.0,
        };
        let p_values = Array2::from_shape_fn((LARGEST_BALL + 1, LARGEST_BALL + 1), p_value);
        Self { first_new: old_count, new_count, new_share, p_values }
    }

    /// The most surprising ball of some first rows of `nearest`, if it stands out.
    fn best_ball(&self, nearest: &[usize]) -> Option<Ball> {
        let mut best_p_value = f64::INFINITY;
        let mut best_size = 0;
        let mut hits = 0;
        for (&row, size) in nearest.iter().zip(1..) {
            hits += usize::from(row >= self.first_new);
            if self.is_mostly_new(hits, size) && self.p_values[[hits, size]] < best_p_value {
                best_p_value = self.p_values[[hits, size]];
                best_size = size;
            }
        }
        if best_p_value * self.new_count as f64 >= SIGNIFICANCE {
            return None;
        }
        let rows = nearest[..best_size].iter().copied().filter(|&row| row >= self.first_new).collect();
        Some(Ball { p_value: best_p_value, rows })
    }

    fn is_mostly_new(&self, hits: usize, size: usize) -> bool {
        let misses = size - hits;
        hits >= LEAST_TEXTS
            && hits as f64 * (1.0 - self.new_share) >= LEAST_ODDS_RATIO * self.new_share * misses as f64
    }
}

/// The new subjects among unit vectors, of which the first `old` are old. Each is a list of new rows, the most typical first,
/// and the largest comes first.
pub fn subjects(vectors: ArrayView2<f32>, old: usize) -> Vec<Vec<usize>> {
    let new = vectors.nrows().saturating_sub(old);
    if old == 0 || new < LEAST_TEXTS {
        return Vec::new();
    }
    // What all texts share would make the blandest ones everybody's neighbours.
    let vectors = centred(vectors);
    let balls = balls_of_new_rows(vectors.view(), &BallTest::new(old, new));
    let mut subjects: Vec<Vec<usize>> =
        join_balls(balls, old).iter().map(|members| most_typical_first(vectors.view(), members)).collect();
    subjects.sort_by_key(|members| Reverse(members.len()));
    subjects
}

/// Unit vectors again, after their mean is taken away.
fn centred(vectors: ArrayView2<f32>) -> Array2<f32> {
    let mut centred = &vectors - &vectors.mean_axis(Axis(0)).unwrap_or_default();
    for mut vector in centred.outer_iter_mut() {
        vector /= vector.dot(&vector).sqrt().max(1e-9);
    }
    centred
}

/// For each new row, the ball around it if one stands out.
fn balls_of_new_rows(vectors: ArrayView2<f32>, test: &BallTest) -> Vec<Option<Ball>> {
    let balls_of_block = |block: ArrayView2<f32>| -> Vec<Option<Ball>> {
        let cosines = block.dot(&vectors.t());
        cosines.outer_iter().map(|cosines| test.best_ball(&highest(cosines, LARGEST_BALL))).collect()
    };
    let new_rows = vectors.slice(s![test.first_new.., ..]);
    new_rows.axis_chunks_iter(Axis(0), BLOCK).into_par_iter().flat_map(balls_of_block).collect()
}

/// Makes subjects of the `balls` around the rows from `first_new` on, starting from the most surprising ball.
fn join_balls(mut balls: Vec<Option<Ball>>, first_new: usize) -> Vec<Vec<usize>> {
    let mut seeds: Vec<(usize, f64)> =
        balls.iter().enumerate().filter_map(|(index, ball)| Some((index, ball.as_ref()?.p_value))).collect();
    seeds.sort_by(|(_, a), (_, b)| a.total_cmp(b));

    let mut subjects = Vec::new();
    let mut is_taken = vec![false; first_new + balls.len()];
    for (index, _) in seeds {
        let Some(seed) = balls[index].take() else { continue };
        // A ball that lies over a quarter in earlier subjects is only their fringe.
        let is_fringe = 4 * seed.rows.iter().filter(|&&row| is_taken[row]).count() > seed.rows.len();
        let members: Vec<usize> =
            grow(seed, &mut balls, first_new).into_iter().filter(|&row| !is_taken[row]).collect();
        for &row in &members {
            is_taken[row] = true;
        }
        if !is_fringe && members.len() >= LEAST_TEXTS {
            subjects.push(members);
        }
    }
    subjects
}

/// The rows of a `seed`, and of each member's ball that lies mostly among the members. Those balls are used up.
fn grow(seed: Ball, balls: &mut [Option<Ball>], first_new: usize) -> BTreeSet<usize> {
    let mut members: BTreeSet<usize> = seed.rows.iter().copied().collect();
    let mut to_visit = seed.rows;
    while let Some(row) = to_visit.pop() {
        let overlaps = |ball: &mut Ball| {
            let shared = ball.rows.iter().filter(|row| members.contains(row)).count();
            2 * shared > ball.rows.len()
        };
        if let Some(ball) = balls[row - first_new].take_if(overlaps) {
            members.extend(&ball.rows);
            to_visit.extend(ball.rows);
        }
    }
    members
}

/// Some rows, ordered by how near they are to their mean.
fn most_typical_first(vectors: ArrayView2<f32>, rows: &[usize]) -> Vec<usize> {
    let members = vectors.select(Axis(0), rows);
    let typicality = members.dot(&members.sum_axis(Axis(0)));
    highest(typicality.view(), rows.len()).into_iter().map(|position| rows[position]).collect()
}

/// The positions of the `count` highest values, highest first.
fn highest(values: ArrayView1<f32>, count: usize) -> Vec<usize> {
    let higher_first = |a: &usize, b: &usize| values[*b].total_cmp(&values[*a]).then(a.cmp(b));
    let mut order: Vec<usize> = (0..values.len()).collect();
    if count < order.len() {
        order.select_nth_unstable_by(count, higher_first);
        order.truncate(count);
    }
    order.sort_unstable_by(higher_first);
    order
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn a_planted_subject_is_found_and_a_quiet_wave_has_none() {
        for (seed, planted) in (0..6).zip([0, 25].into_iter().cycle()) {
            let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let subject = |row: usize| if row + planted >= 1200 { 20 } else { row % 20 };
            let mut vectors = ndarray::Array2::from_shape_fn((1200, 40), |(row, axis)| {
                rng.gen_range(-0.2..0.2) + f32::from(axis == subject(row))
            });
            for mut vector in vectors.outer_iter_mut() {
                vector /= vector.dot(&vector).sqrt();
            }
            let subjects = super::subjects(vectors.view(), 1000);
            assert_eq!(subjects.len(), usize::from(planted > 0));
            for rows in subjects {
                assert_eq!(rows.iter().filter(|&&row| subject(row) == 20).count(), planted);
                assert!(rows.len() < 30);
            }
        }
    }
}
