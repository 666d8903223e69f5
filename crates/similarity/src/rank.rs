//! Measuring each row against a short list of candidates.

use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::Neighbors;
use crate::lists::gather;

/// The best `k` of each row's candidates, of which there must be at least `k`, by their products in `x`.
pub(crate) fn rank(x: ArrayView2<f32>, candidates: &[impl AsRef<[u32]> + Sync], k: usize) -> Neighbors {
    let x = x.as_standard_layout();
    // Fetching rows is the cost. Lists with the same lowest member overlap, so they are taken together.
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_cached_key(|&row| candidates[row].as_ref().iter().min().copied());
    let list = |&row: &usize| (row, best(x.view(), row, candidates[row].as_ref(), k));
    let mut lists: Vec<_> = order.par_iter().map(list).collect();
    lists.sort_unstable_by_key(|(row, _)| *row);
    gather(lists.len(), k, lists.iter().map(|(_, list)| &list[..]))
}

/// One row's best `k` candidates: by falling product, then by rising index. `x` must be stored by rows.
fn best(x: ArrayView2<f32>, row: usize, candidates: &[u32], k: usize) -> Vec<(f32, u32)> {
    let vector = |row: usize| x.row(row).to_slice().expect("stored by rows");
    let mut list = Vec::with_capacity(candidates.len());
    for four in candidates.chunks(4) {
        let others = std::array::from_fn(|at| vector(four[at.min(four.len() - 1)] as usize));
        list.extend(products(vector(row), others).into_iter().zip(four.iter().copied()));
    }
    list.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    list[..k].to_vec()
}

/// Four products at once, so that four rows are on their way from memory.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn products(own: &[f32], others: [&[f32]; 4]) -> [f32; 4] {
    let (chunks, tail) = own.as_chunks::<8>();
    let [a, b, c, d] = others.map(|other| other.as_chunks::<8>().0);
    let mut lanes = [[0.0; 8]; 4];
    for ((((own, a), b), c), d) in chunks.iter().zip(a).zip(b).zip(c).zip(d) {
        for (lanes, other) in lanes.iter_mut().zip([a, b, c, d]) {
            (0..8).for_each(|lane| lanes[lane] += own[lane] * other[lane]);
        }
    }
    let rest = |other: &[f32]| tail.iter().zip(&other[8 * chunks.len()..]).map(|(a, b)| a * b).sum::<f32>();
    std::array::from_fn(|at| lanes[at].iter().sum::<f32>() + rest(others[at]))
}
