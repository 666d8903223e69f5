//! Exact neighbours by blocked matrix products.

use std::sync::Mutex;

use ndarray::{ArrayView2, ArrayViewMut2, Axis, linalg::general_mat_mul};
use rayon::prelude::*;

use crate::error::{Meter, check_dense};
use crate::lists::{EXCLUDED, Lists, gather, lock};
use crate::{Neighbors, Progress, Result};

/// Rows a block: large enough to hide the packing of its operands, small enough to stay in cache.
pub(crate) const BLOCK: usize = 768;

/// Writes the products of the rows of `a` with the rows of `b` into `tile`, one row of `a` after another.
pub(crate) fn products<'t>(a: ArrayView2<f32>, b: ArrayView2<f32>, tile: &'t mut Vec<f32>) -> &'t mut [f32] {
    let size = a.nrows() * b.nrows();
    tile.resize(size.max(tile.len()), 0.0);
    let mut out = ArrayViewMut2::from_shape((a.nrows(), b.nrows()), &mut tile[..size]).expect("sized above");
    general_mat_mul(1.0, &a, &b.t(), 0.0, &mut out);
    &mut tile[..size]
}

/// Finds the true `k` nearest other rows of each unit row of `x`, in `n² d` operations and `O(nk)` memory.
pub fn exact(x: ArrayView2<f32>, k: usize, progress: Progress) -> Result<Neighbors> {
    let n = x.nrows();
    let _span = tracing::info_span!("exact_neighbors", n, k).entered();
    check_dense(x)?;
    let k = k.min(n.saturating_sub(1));
    if k == 0 {
        return Ok(Neighbors::none(n));
    }
    let blocks: Vec<_> = x.axis_chunks_iter(Axis(0), BLOCK).collect();
    let lists: Vec<_> = blocks.iter().map(|block| Mutex::new(Lists::new(block.nrows(), k))).collect();
    // Each pair of blocks once. They go by diagonals, so that threads seldom want the same list.
    let mut pairs = Vec::new();
    for gap in 0..blocks.len() {
        for b in gap..blocks.len() {
            pairs.push((b - gap, b));
        }
    }
    let meter = Meter::new(progress, pairs.len());
    pairs.par_iter().try_for_each_init(Vec::new, |tile, &(a, b)| {
        let width = blocks[b].nrows();
        let tile = products(blocks[a], blocks[b], tile);
        if a == b {
            for diagonal_entry in tile.iter_mut().step_by(width + 1) {
                *diagonal_entry = EXCLUDED;
            }
        } else {
            let mut columns = lock(&lists[b]);
            for (row, cosines) in tile.chunks(width).enumerate() {
                columns.offer_to_all(cosines, (a * BLOCK + row) as u32);
            }
        }
        let mut rows = lock(&lists[a]);
        for (row, cosines) in tile.chunks(width).enumerate() {
            rows.offer_many(row, cosines, |column| (b * BLOCK + column) as u32);
        }
        drop(rows);
        meter.advance(1)
    })?;
    let lists: Vec<_> = lists.iter().map(lock).collect();
    Ok(gather(n, k, lists.iter().flat_map(|block| block.rows())))
}
