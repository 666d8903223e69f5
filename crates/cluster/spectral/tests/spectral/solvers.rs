//! Every solver against the dense one, on the graphs that trip iterative solvers.

use ndarray::{Array1, Array2, Axis};
use sprs::TriMat;
use whyclust_spectral::*;

use crate::{every_laplacian_and_solver, graph, in_every_form, random, triangles};

/// The coordinates must be independent solutions of `(D - S) y = λ W y`, for the dense solver's `λ`.
fn check(s: &Array2<f64>, k: usize) {
    let degrees = s.sum_axis(Axis(1)).insert_axis(Axis(1));
    let nonzero = degrees.mapv(|degree| if degree > 0.0 { degree } else { 1.0 });
    for &laplacian in Laplacian::ALL {
        let mass = match laplacian {
            Laplacian::Combinatorial => degrees.mapv(|_| 1.0),
            Laplacian::Normalized => nonzero.clone(),
            Laplacian::Rationormalized => &degrees + 1.0,
        };
        let diagonal = if laplacian == Laplacian::Normalized { nonzero.clone() } else { degrees.clone() };
        let scale = (&diagonal / &mass).fold(1.0_f64, |largest, &value| largest.max(value));
        let config = |solver| Config { k, laplacian, solver, ..Config::default() };
        let expected =
            Array1::from(embed(&Affinity::Dense(s.view()), &config(Solver::Dense)).unwrap().eigenvalues);
        in_every_form(s, |affinity| {
            for &solver in Solver::ALL {
                let case = format!("n = {}, k = {k}, {laplacian}, {solver}", s.nrows());
                let embedding = embed(affinity, &config(solver)).expect(&case);
                assert!(embedding.eigenvalues.is_sorted(), "{case}");
                for (expected, actual) in expected.iter().zip(embedding.eigenvalues) {
                    assert!((expected - actual).abs() < 1e-8 * scale, "{case}");
                }
                let mut y = embedding.coordinates.mapv(f64::from);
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
    let embedding = embed(&Affinity::Dense(ring.view()), &Config { k: 7, ..Config::default() }).unwrap();
    for (rank, value) in embedding.eigenvalues.iter().enumerate() {
        let angle = std::f64::consts::TAU * rank.div_ceil(2) as f64 / 120.0;
        assert!((value - 1.0 + angle.cos()).abs() < 1e-12);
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
            let embedding = embed(&Affinity::Dense(graph(n, |_, _| 1.0).view()), &config).unwrap();
            assert_eq!(embedding.coordinates.dim(), (n, k));
            assert_eq!(embedding.eigenvalues.len(), k);
        }
    }
}

#[test]
fn shifted_cosines_with_k_below_and_above_their_rank() {
    let mut x = random(150, 6);
    for mut row in x.rows_mut() {
        row /= row.dot(&row).sqrt();
    }
    for k in [4, 12] {
        check(&graph(150, |i, j| 1.0 + f64::from(x.row(i).dot(&x.row(j)))), k);
    }
}

#[test]
fn the_two_triangles_split_at_any_scale_and_seed() {
    for (laplacian, solver) in every_laplacian_and_solver() {
        for (scale, seed) in [(1.0, 0), (1.0, 1), (1e-30, 2), (1e30, 3)] {
            let config = Config { k: 2, laplacian, solver, seed, ..Config::default() };
            let y = embed(&Affinity::Dense((triangles() * scale).view()), &config).unwrap().coordinates;
            let distance = |i, j| (&y.row(i) - &y.row(j)).pow2().sum().sqrt();
            assert!(distance(0, 3) > 0.1, "{laplacian} {solver} {y}");
            assert!((0..6).all(|i| distance(i, i / 3 * 3) < 0.01), "{laplacian} {solver} {y}");
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let n = 2500;
    let x = random(n, 70);
    let mut edges = TriMat::new((n, n));
    for node in 0..n {
        for step in [1, 7, node * node % 997] {
            let other = (node + step) % n;
            edges.add_triplet(node, other, 1.0);
            edges.add_triplet(other, node, 1.0);
        }
    }
    let s = edges.to_csr();
    let run = || {
        let mut embeddings = Vec::new();
        for &solver in Solver::ALL.iter().filter(|&&solver| solver != Solver::Dense) {
            let config = Config { k: 4, solver, ..Config::default() };
            embeddings.push(embed(&Affinity::Sparse(s.view()), &config).unwrap());
        }
        let diffused = diffuse(s.view(), x.view(), &Diffusion::default()).unwrap();
        (embeddings, diffused, latent_axes(s.view(), 5, 0).unwrap())
    };
    let on_threads =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run);
    assert!(on_threads(1) == on_threads(2));
}
