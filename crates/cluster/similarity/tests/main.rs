//! Searches and graphs against brute force.

use std::f64::consts::FRAC_PI_2;
use std::sync::Mutex;

use ndarray::{Array2, array};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use sprs::CsMat;
use whyclust_similarity::*;

const GO: Progress = &|_, _| true;

fn unit_rows(n: usize, d: usize, shape: impl Fn(f32) -> f32) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(n as u64);
    let mut x = Array2::from_shape_simple_fn((n, d), || shape(rng.sample(StandardNormal)));
    for mut row in x.rows_mut() {
        row /= row.dot(&row).sqrt().max(1e-9);
    }
    x
}

/// Rows of -1, 0 and 1: products are exact, and ties, copies and zero rows are common.
fn coarse_rows(n: usize) -> Array2<f32> {
    unit_rows(n, 4, f32::round).mapv(f32::round)
}

fn sparse(x: &Array2<f32>) -> CsMat<f32> {
    CsMat::csr_from_dense(x.view(), 0.0)
}

fn brute_force(x: &Array2<f32>, k: usize) -> Neighbors {
    let n = x.nrows();
    let products = x.dot(&x.t());
    let mut indices = Array2::zeros((n, k.min(n.saturating_sub(1))));
    for (row, list) in indices.rows_mut().into_iter().enumerate() {
        let mut others: Vec<usize> = (0..n).filter(|&other| other != row).collect();
        others.sort_by(|&a, &b| products[[row, b]].partial_cmp(&products[[row, a]]).unwrap());
        for (slot, other) in list.into_iter().zip(others) {
            *slot = other as u32;
        }
    }
    let cosines =
        Array2::from_shape_fn(indices.dim(), |(row, rank)| products[[row, indices[[row, rank]] as usize]]);
    Neighbors { indices, cosines }
}

fn same_on_one_and_two_threads<T: PartialEq + Send>(job: impl Fn() -> T + Sync) -> T {
    let on_threads =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&job);
    let result = on_threads(1);
    assert!(result == on_threads(2));
    result
}

#[test]
fn exact_searches_equal_brute_force_with_ties_by_index() {
    for (n, k) in [(0, 3), (1, 3), (2, 3), (5, 0), (5, 10), (300, usize::MAX), (1537, 10)] {
        let x = coarse_rows(n);
        let expected = brute_force(&x, k);
        assert_eq!(same_on_one_and_two_threads(|| nearest(x.view(), k, 0, GO)).unwrap(), expected);
        assert_eq!(nearest_sparse(sparse(&x).view(), k, GO).unwrap(), expected);
        assert_eq!(nearest_sparse(sparse(&x).to_csc().view(), k, GO).unwrap(), expected);
    }
    let x = unit_rows(1600, 12, |value| value);
    assert_eq!(exact(x.view(), 7, GO).unwrap().indices, brute_force(&x, 7).indices);
}

#[test]
fn approximate_search_finds_nearly_all_and_repeats() {
    let x = unit_rows(6000, 12, |value| value);
    let neighbors = same_on_one_and_two_threads(|| approximate(x.view(), 10, 1, GO)).unwrap();
    let truth = exact(x.view(), 10, GO).unwrap();
    let mut hits = 0;
    for ((row, _), neighbor) in neighbors.indices.indexed_iter() {
        if truth.indices.row(row).iter().any(|true_neighbor| true_neighbor == neighbor) {
            hits += 1;
        }
    }
    let recall = f64::from(hits) / truth.indices.len() as f64;
    assert!(recall > 0.99, "{recall}");
}

#[test]
fn approximate_lists_are_full_sorted_and_free_of_repeats() {
    let mut cases = Vec::from([1, 2, 5, 400].map(coarse_rows));
    cases.extend([
        Array2::zeros((300, 4)),
        Array2::from_elem((900, 4), 0.5),
        unit_rows(400, 20, |value| value),
    ]);
    for (x, k) in cases.iter().flat_map(|x| [(x, 10), (x, 140)]) {
        let Neighbors { indices, cosines } = approximate(x.view(), k, 0, GO).unwrap();
        assert_eq!(indices.dim(), (x.nrows(), k.min(x.nrows() - 1)));
        for ((row, rank), &other) in indices.indexed_iter() {
            assert_ne!(other as usize, row);
            assert!(indices.row(row).iter().take(rank).all(|&earlier| earlier != other));
            assert!((cosines[[row, rank]] - x.row(row).dot(&x.row(other as usize))).abs() < 1e-5);
        }
        for list in cosines.rows() {
            assert!(list.iter().is_sorted_by(|a, b| a >= b));
        }
    }
}

#[test]
fn the_graph_is_the_lists_averaged_with_their_transpose() {
    let x = array![[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]];
    let graph = exact(x.view(), 2, GO).unwrap().truncated(1).graph();
    assert_eq!(graph.to_dense(), array![[0.0, 1.0, 0.0], [1.0, 0.0, 0.5], [0.0, 0.5, 0.0]]);
    assert_eq!(exact(coarse_rows(1).view(), 3, GO).unwrap().truncated(9).graph().to_dense(), array![[0.0]]);
}

#[test]
fn searches_report_progress_cancel_and_refuse_nan() {
    type Search = fn(&Array2<f32>, Progress) -> Result<Neighbors>;
    let searches: [Search; 3] = [
        |x, progress| exact(x.view(), 3, progress),
        |x, progress| approximate(x.view(), 3, 0, progress),
        |x, progress| nearest_sparse(sparse(x).view(), 3, progress),
    ];
    for search in searches {
        let mut x = unit_rows(800, 6, |value| value);
        let heard = Mutex::new(Vec::new());
        let listen = |done, total| {
            heard.lock().unwrap().push((done, total));
            true
        };
        search(&x, &listen).unwrap();
        let heard = heard.into_inner().unwrap();
        assert!(heard.len() > 1);
        assert!(heard.is_sorted());
        assert!(heard.last().is_some_and(|(done, total)| done == total));
        assert_eq!(search(&x, &|_, _| false), Err(Error::Cancelled));
        x[[7, 1]] = f32::INFINITY;
        assert_eq!(search(&x, GO), Err(Error::NotFinite { row: 7 }));
    }
    assert_eq!(exact(array![[1.0], [f32::NAN]].view(), 1, GO), Err(Error::NotFinite { row: 1 }));
}

#[test]
fn full_graphs_follow_the_published_formulas() {
    for x in [unit_rows(300, 5, |value| value), unit_rows(270, 9, |value| value.max(0.0))] {
        let n = x.nrows();
        let by_rows = sparse(&x);
        let cosines = x.dot(&x.t()).mapv(|s| f64::from(s).clamp(-1.0, 1.0));
        let widest = cosines.fold(0.0_f64, |widest, s| widest.max(s.acos()));
        for kind in Negatives::ALL {
            let c = 1.5;
            let mut expected = cosines.mapv(|s| match kind {
                Negatives::Clip => s.max(0.0),
                Negatives::Shift => s + c,
                Negatives::ScaledShift => (s + c) / (1.0 + c),
                Negatives::MaxAngle => (FRAC_PI_2 * s.acos() / widest).cos(),
                Negatives::ScaledAngle => (s.acos() / (1.0 + c)).cos(),
                Negatives::Exponential => (-(1.0 - (s + c)) / 2.0).exp(),
            });
            expected.diag_mut().fill(0.0);
            for rows in [Rows::Dense(x.view()), Rows::Sparse(by_rows.view())] {
                let graph = FullGraph::new(rows, kind, c).unwrap();
                let weights = graph.apply(Array2::eye(n).view());
                assert!((weights - &expected).iter().all(|error| error.abs() < 1e-4), "{kind}");
                let degrees = graph.apply(Array2::ones((n, 1)).view());
                assert!((degrees[[n - 1, 0]] - expected.row(n - 1).sum()).abs() < 1e-3, "{kind}");
            }
            assert_eq!(kind.to_string().parse(), Ok(kind));
        }
    }
}

#[test]
fn no_constant_leaves_a_negative_weight() {
    let cases = [1, 2, 5, 40].map(|n| unit_rows(n, 3, f32::round));
    for x in cases.into_iter().chain([array![[1.0], [-1.0]], array![[1.0], [1.0]]]) {
        for kind in Negatives::ALL {
            for c in [-1.0, 0.0, 0.3] {
                let graph = FullGraph::new(Rows::Dense(x.view()), kind, c).unwrap();
                let weights = graph.apply(Array2::eye(graph.len()).view());
                assert!(weights.iter().all(|&weight| weight > -1e-6), "{kind} {c}");
            }
        }
    }
    let x = array![[1.0, 0.0], [-0.5, 0.866]];
    let used = |c| FullGraph::new(Rows::Dense(x.view()), Negatives::Shift, c).unwrap().constant();
    assert_eq!([used(0.0), used(0.75)], [0.5, 0.75]);
}

#[test]
fn only_graphs_of_all_pairs_have_a_size_limit() {
    let rows = MAX_PAIR_ROWS + 1;
    let negatives = Negatives::Clip;
    let x = unit_rows(rows, 3, |value| value);
    let new = |kind, c| FullGraph::new(Rows::Dense(x.view()), kind, c);
    assert_eq!(new(negatives, 1.0).err(), Some(Error::TooManyPairs { rows, negatives }));
    assert!(matches!(new(Negatives::Shift, f64::NAN), Err(Error::BadConstant { .. })));
    let graph = new(Negatives::Shift, 0.0).unwrap();
    let block = x.mapv(f64::from);
    assert_eq!(graph.constant(), 1.0);
    same_on_one_and_two_threads(|| graph.apply(block.view()));
}
