//! Measuring each row against a short list of candidates.

use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::Neighbors;
use crate::lists::{Candidate, gather};

/// The best `k` of each row's candidates, of which there must be at least `k`: by falling score, then by rising
/// index. `score` takes the row, a candidate's place in its list, and their product in `x`.
pub(crate) fn rank(
    x: ArrayView2<f32>,
    candidates: &[Vec<u32>],
    k: usize,
    score: impl Fn(usize, usize, f32) -> f32 + Sync,
) -> Neighbors {
    let x = x.as_standard_layout();
    let vector = |row: usize| x.row(row).to_slice().expect("standard layout");
    let best_of = |row: usize| {
        let mut list = Vec::with_capacity(candidates[row].len());
        for four in candidates[row].chunks(4) {
            // A last group of fewer than four repeats its last member.
            let others = std::array::from_fn(|member| vector(four[member.min(four.len() - 1)] as usize));
            for (product, &index) in products(vector(row), others).into_iter().zip(four) {
                let place = list.len();
                list.push(Candidate { cosine: score(row, place, product), index });
            }
        }
        list.sort_unstable_by(|a, b| b.cosine.total_cmp(&a.cosine).then(a.index.cmp(&b.index)));
        list[..k].to_vec()
    };
    // Fetching rows is the cost. Lists with the same lowest member overlap, so they are taken together.
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_cached_key(|&row| candidates[row].iter().min().copied());
    let mut lists: Vec<_> = order.par_iter().map(|&row| (row, best_of(row))).collect();
    lists.sort_unstable_by_key(|(row, _)| *row);
    gather(lists.len(), k, lists.iter().map(|(_, list)| &list[..]))
}

/// Four products at once, so that four rows are on their way from memory. Each is summed in eight lanes.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn products(vector: &[f32], others: [&[f32]; 4]) -> [f32; 4] {
    let (chunks, tail) = vector.as_chunks::<8>();
    let [a, b, c, d] = others.map(|other| other.as_chunks::<8>().0);
    let mut lanes = [[0.0; 8]; 4];
    for ((((chunk, a), b), c), d) in chunks.iter().zip(a).zip(b).zip(c).zip(d) {
        for (lanes, other_chunk) in lanes.iter_mut().zip([a, b, c, d]) {
            for lane in 0..8 {
                lanes[lane] += chunk[lane] * other_chunk[lane];
            }
        }
    }
    std::array::from_fn(|other| {
        let other_tail = &others[other][8 * chunks.len()..];
        let tail_product: f32 = tail.iter().zip(other_tail).map(|(a, b)| a * b).sum();
        lanes[other].iter().sum::<f32>() + tail_product
    })
}
