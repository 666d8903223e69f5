//! The best candidates so far for each row.
//!
//! Candidates are totally ordered (higher cosine, then lower index), so a list does not depend on the
//! order in which they were offered. That is what lets threads share lists and stay repeatable.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ndarray::Array2;

use crate::Neighbors;

/// Cosines are screened this many at a time, which compiles to vector comparisons.
const LANES: usize = 16;

/// The cosine of a pair that must not be listed, such as a row with itself. It lets a whole row of products be
/// offered without a test for each.
pub(crate) const EXCLUDED: f32 = f32::NEG_INFINITY;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A possible neighbour of a row.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub cosine: f32,
    pub index: u32,
}

impl Candidate {
    /// Fills a list until it has real candidates, all of which beat this. Lists then have one length from the start.
    const VACANT: Self = Self { cosine: f32::NEG_INFINITY, index: u32::MAX };

    fn beats(&self, other: &Self) -> bool {
        self.cosine > other.cosine || (self.cosine == other.cosine && self.index < other.index)
    }
}

pub(crate) struct Lists {
    k: usize,
    /// `k` entries a row, best first.
    entries: Vec<Candidate>,
    /// The last cosine of each row: nothing below it can enter.
    floors: Vec<f32>,
}

impl Lists {
    /// `k` must be at least 1.
    pub fn new(rows: usize, k: usize) -> Self {
        Self { k, entries: vec![Candidate::VACANT; rows * k], floors: vec![Candidate::VACANT.cosine; rows] }
    }

    /// Offers one candidate to one row. No pair may be offered twice.
    #[inline(always)]
    pub fn offer(&mut self, row: usize, cosine: f32, index: u32) {
        let list = &mut self.entries[row * self.k..][..self.k];
        let candidate = Candidate { cosine, index };
        if cosine == EXCLUDED || !candidate.beats(&list[self.k - 1]) {
            return;
        }
        let place = list.partition_point(|entry| !candidate.beats(entry));
        list.copy_within(place..self.k - 1, place + 1);
        list[place] = candidate;
        self.floors[row] = list[self.k - 1].cosine;
    }

    /// Offers many candidates to one row; `index` names the candidate at a position of `cosines`.
    pub fn offer_many(&mut self, row: usize, cosines: &[f32], index: impl Fn(usize) -> u32) {
        for (chunk, lanes) in cosines.chunks(LANES).enumerate() {
            let floor = self.floors[row];
            // `any` would stop early, and so could not use vector instructions.
            let any_may_enter = lanes.iter().fold(false, |any, &cosine| any | (cosine >= floor));
            if !any_may_enter {
                continue;
            }
            for (lane, &cosine) in lanes.iter().enumerate() {
                if cosine >= floor {
                    self.offer(row, cosine, index(chunk * LANES + lane));
                }
            }
        }
    }

    /// Offers one candidate to every row; `cosines` has one entry a row.
    pub fn offer_to_all(&mut self, cosines: &[f32], index: u32) {
        for (chunk, lanes) in cosines.chunks(LANES).enumerate() {
            let first = chunk * LANES;
            let floors = &self.floors[first..first + lanes.len()];
            let any_may_enter =
                lanes.iter().zip(floors).fold(false, |any, (cosine, floor)| any | (cosine >= floor));
            if !any_may_enter {
                continue;
            }
            for (row, &cosine) in (first..).zip(lanes) {
                if cosine >= self.floors[row] {
                    self.offer(row, cosine, index);
                }
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Candidate]> {
        self.entries.chunks(self.k)
    }

    /// The index of every candidate, one list after another.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|candidate| candidate.index)
    }
}

/// Joins full lists, given in row order, into an `n` x `k` result.
pub(crate) fn gather<'a>(n: usize, k: usize, rows: impl Iterator<Item = &'a [Candidate]>) -> Neighbors {
    let mut neighbors = Neighbors { indices: Array2::zeros((n, k)), cosines: Array2::zeros((n, k)) };
    let slots = neighbors.cosines.iter_mut().zip(&mut neighbors.indices);
    for ((cosine, index), candidate) in slots.zip(rows.flatten()) {
        *cosine = candidate.cosine;
        *index = candidate.index;
    }
    neighbors
}
