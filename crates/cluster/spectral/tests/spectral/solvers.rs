//! Every solver against the dense one, on the graphs that trip iterative solvers.

use ndarray::{Array1, Array2, Axis};
use sprs::TriMat;
use whyclust_spectral::*;

use crate::{graph, in_every_form, random, triangles};

/// The coordinates must be independent solutions of `(D - S) y = λ W y`, for the dense solver's `λ`.
fn check(s: &Array2<f64>, k: usize) {
    let degrees = s.sum_axis(Axis(1)).insert_axis(Axis(1));
    let nonzero = degrees.mapv(|degree| if degree > 0.0 { degree } else { 1.0 });
    for &laplacian in Laplacian::ALL {
        let (mass, diagonal) = match laplacian {
            Laplacian::Combinatorial => (degrees.mapv(|_| 1.0), degrees.clone()),
            Laplacian::Normalized => (nonzero.clone(), nonzero.clone()),
            Laplacian::Rationormalized => (&degrees + 1.0, degrees.clone()),
        };
        let scale = (&diagonal / &mass).fold(1.0_f64, |largest, &value| largest.max(value));
        let config = |solver| Config { k, laplacian, solver, ..Config::default() };
        let expected =
            Array1::from(embed(&Affinity::Dense(s.view()), &config(Solver::Dense)).unwrap().eigenvalues);
        in_every_form(s, |affinity| {
            for &solver in Solver::ALL {
                let case = format!("n = {}, k = {k}, {laplacian}, {solver}", s.nrows());
                let found = embed(affinity, &config(solver)).expect(&case);
                assert!(found.eigenvalues.is_sorted(), "{case}");
                assert!(
                    expected.iter().zip(found.eigenvalues).all(|(a, b)| (a - b).abs() < 1e-8 * scale),
                    "{case}"
                );
                let mut y = found.coordinates.mapv(f64::from);
                y /= (&y * &y * &mass).column(0).sum().sqrt();
                let residual = (&diagonal * &y - s.dot(&y) - &mass * &y * &expected) / mass.sqrt();
                assert!(residual.iter().all(|error| error.abs() < 1e-6 * scale), "{case}");
                let overlap = y.t().dot(&(&mass * &y)) - Array2::<f64>::eye(k);
                assert!(overlap.iter().all(|error| error.abs() < 1e-5), "{case}");
            }
        });
    }
}

#[test]
fn repeated_eigenvalues() {
    let ring = graph(120, |i, j| f64::from(j - i == 1 || j - i == 119));
    check(&ring, 7);
    let found = embed(&Affinity::Dense(ring.view()), &Config { k: 7, ..Config::default() }).unwrap();
    for (rank, value) in found.eigenvalues.iter().enumerate() {
        assert!(
            (value - 1.0 + (std::f64::consts::TAU * rank.div_ceil(2) as f64 / 120.0).cos()).abs() < 1e-12
        );
    }
    // A complete graph, a hypercube, and a star of paths whose copies outnumber the solver's block.
    check(&graph(60, |_, _| 1.0), 5);
    check(&graph(128, |i, j| f64::from((i ^ j).is_power_of_two())), 10);
    check(&graph(121, |i, j| f64::from(i == j.saturating_sub(30))), 4);
}

#[test]
fn components_and_isolated_nodes() {
    let weights = random(100, 100);
    let weight = |i, j| f64::from(weights[[i, j]].max(0.0));
    for k in [4, 20, 23] {
        check(&graph(100, |i, j| if i % 20 == j % 20 { 1.0 + weight(i, j) } else { 0.0 }), k);
    }
    for k in [3, 8] {
        check(&graph(80, |i, j| if i % 16 == 0 || j % 16 == 0 { 0.0 } else { weight(i, j) }), k);
    }
    check(&graph(40, |_, _| 0.0), 3);
}

#[test]
fn tiny_graphs_with_every_k() {
    for n in [1, 2, 3, 5, 9] {
        let weights = random(n, n);
        for k in 1..=n {
            check(&graph(n, |i, j| weights[[i, j]].max(0.0).into()), k);
            check(&graph(n, |_, _| 0.0), k);
            let config = Config { k, eigenvectors: Eigenvectors::Paper, ..Config::default() };
            let found = embed(&Affinity::Dense(graph(n, |_, _| 1.0).view()), &config).unwrap();
            assert_eq!((found.coordinates.dim(), found.eigenvalues.len()), ((n, k), k));
        }
    }
}

#[test]
fn shifted_cosines_with_k_below_and_above_their_rank() {
    let mut x = random(150, 6);
    x.rows_mut().into_iter().for_each(|mut row| row /= row.dot(&row).sqrt());
    for k in [4, 12] {
        check(&graph(150, |i, j| 1.0 + f64::from(x.row(i).dot(&x.row(j)))), k);
    }
}

#[test]
fn the_two_triangles_split_at_any_scale_and_seed() {
    for (&laplacian, &solver) in Laplacian::ALL.iter().flat_map(|l| Solver::ALL.iter().map(move |s| (l, s))) {
        for (scale, seed) in [(1.0, 0), (1.0, 1), (1e-30, 2), (1e30, 3)] {
            let config = Config { k: 2, laplacian, solver, seed, ..Config::default() };
            let y = embed(&Affinity::Dense((triangles() * scale).view()), &config).unwrap().coordinates;
            let apart = |i, j| (&y.row(i) - &y.row(j)).pow2().sum().sqrt();
            assert!(
                apart(0, 3) > 0.1 && (0..6).all(|i| apart(i, i / 3 * 3) < 0.01),
                "{laplacian} {solver} {y}"
            );
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let (n, x) = (2500, random(2500, 70));
    let mut edges = TriMat::new((n, n));
    for (node, other) in (0..n).flat_map(|i| [1, 7, i * i % 997].map(|step| (i, (i + step) % n))) {
        edges.add_triplet(node, other, 1.0);
        edges.add_triplet(other, node, 1.0);
    }
    let s = edges.to_csr();
    let run = || {
        let with = |&solver| {
            embed(&Affinity::Sparse(s.view()), &Config { k: 4, solver, ..Config::default() }).unwrap()
        };
        let embeddings: Vec<_> =
            Solver::ALL.iter().filter(|&&solver| solver != Solver::Dense).map(with).collect();
        let diffused = diffuse(s.view(), x.view(), &Diffusion::default()).unwrap();
        (embeddings, diffused, latent_axes(s.view(), 5, 0).unwrap())
    };
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run);
    assert!(on(1) == on(2));
}
