//! The best candidates so far for each row.
//!
//! Candidates are totally ordered (higher cosine, then lower index), so a list does not depend on the
//! order in which they were offered. That is what lets threads share lists and stay repeatable.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ndarray::Array2;

use crate::Neighbors;

/// Cosines are screened this many at a time, which compiles to vector comparisons.
const LANES: usize = 16;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Lists {
    k: usize,
    /// `k` entries a row, best first.
    entries: Vec<(f32, u32)>,
    /// The last cosine of each row: nothing below it can enter.
    floors: Vec<f32>,
}

impl Lists {
    /// `k` must be at least 1.
    pub fn new(rows: usize, k: usize) -> Self {
        let empty = (f32::NEG_INFINITY, u32::MAX);
        Self { k, entries: vec![empty; rows * k], floors: vec![f32::NEG_INFINITY; rows] }
    }

    /// Offers one candidate to one row. No pair may be offered twice.
    pub fn offer(&mut self, row: usize, cosine: f32, index: u32) {
        let list = &mut self.entries[row * self.k..][..self.k];
        let beats = |&(c, i): &(f32, u32)| cosine > c || (cosine == c && index < i);
        if cosine == f32::NEG_INFINITY || !beats(&list[self.k - 1]) {
            return;
        }
        let place = list.partition_point(|entry| !beats(entry));
        list.copy_within(place..self.k - 1, place + 1);
        list[place] = (cosine, index);
        self.floors[row] = list[self.k - 1].0;
    }

    /// Offers many candidates to one row; `index` names the candidate at a position of `cosines`.
    pub fn offer_many(&mut self, row: usize, cosines: &[f32], index: impl Fn(usize) -> u32) {
        for (chunk, lanes) in cosines.chunks(LANES).enumerate() {
            let floor = self.floors[row];
            if lanes.iter().fold(false, |any, &cosine| any | (cosine >= floor)) {
                for (lane, &cosine) in lanes.iter().enumerate().filter(|(_, cosine)| **cosine >= floor) {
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
            if lanes.iter().zip(floors).fold(false, |any, (cosine, floor)| any | (cosine >= floor)) {
                for (row, &cosine) in (first..).zip(lanes) {
                    if cosine >= self.floors[row] {
                        self.offer(row, cosine, index);
                    }
                }
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[(f32, u32)]> {
        self.entries.chunks(self.k)
    }
}

/// Joins full lists, given in row order, into an `n` x `k` result.
pub(crate) fn gather<'a>(n: usize, k: usize, rows: impl Iterator<Item = &'a [(f32, u32)]>) -> Neighbors {
    let mut result = Neighbors { indices: Array2::zeros((n, k)), cosines: Array2::zeros((n, k)) };
    let slots = result.cosines.iter_mut().zip(&mut result.indices);
    for ((cosine, index), entry) in slots.zip(rows.flatten()) {
        (*cosine, *index) = *entry;
    }
    result
}
