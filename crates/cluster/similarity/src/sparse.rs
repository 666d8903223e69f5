//! Exact neighbours of sparse rows, through an inverted index.

use rayon::prelude::*;
use sprs::{CsMat, CsMatView, CsVecView};

use crate::error::{Meter, check_sparse};
use crate::lists::{EXCLUDED, Lists, gather};
use crate::{Neighbors, Progress, Result};

const ROWS_PER_TASK: usize = 256;

/// Writes the products of `row` with every row of a matrix, stored by `columns`, into `out`.
pub(crate) fn row_products(row: CsVecView<f32>, columns: &CsMat<f32>, out: &mut [f32]) {
    out.fill(0.0);
    for (term, &weight) in row.iter() {
        let postings = columns.indptr().outer_inds_sz(term);
        for (&other, &value) in columns.indices()[postings.clone()].iter().zip(&columns.data()[postings]) {
            out[other] += weight * value;
        }
    }
}

/// Finds the true `k` nearest other rows of each unit row of a sparse matrix, such as tf-idf.
///
/// A row that shares a column with fewer than `k` others has its list filled at cosine 0.
pub fn nearest_sparse(x: CsMatView<f32>, k: usize, progress: Progress) -> Result<Neighbors> {
    let n = x.rows();
    let _span = tracing::info_span!("sparse_neighbors", n, k).entered();
    let rows = x.to_csr();
    let columns = x.to_csc();
    check_sparse(rows.view())?;
    let k = k.min(n.saturating_sub(1));
    if k == 0 {
        return Ok(Neighbors::none(n));
    }
    let rows: Vec<_> = rows.outer_iterator().collect();
    let meter = Meter::new(progress, n);
    let search = |(task, rows): (usize, &[CsVecView<f32>])| {
        let mut lists = Lists::new(rows.len(), k);
        let mut cosines = vec![0.0; n];
        for (offset, row) in rows.iter().enumerate() {
            row_products(row.view(), &columns, &mut cosines);
            cosines[task * ROWS_PER_TASK + offset] = EXCLUDED;
            lists.offer_many(offset, &cosines, |other| other as u32);
        }
        meter.advance(rows.len())?;
        Ok(lists)
    };
    let lists: Vec<Lists> = rows.par_chunks(ROWS_PER_TASK).enumerate().map(search).collect::<Result<_>>()?;
    Ok(gather(n, k, lists.iter().flat_map(Lists::rows)))
}
