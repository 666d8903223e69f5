//! Bad and degenerate input.

use ndarray::{Array2, array};
use sprs::CsMat;
use whyclust_spectral::*;

use crate::{graph, random, sparse, triangles};

fn run(affinity: Affinity, k: usize) -> Result<Embedding> {
    embed(&affinity, &Config { k, ..Config::default() })
}

#[test]
fn a_bad_matrix_is_refused_with_its_cause() {
    for (s, error) in [
        (Array2::ones((2, 3)), Error::NotSquare { rows: 2, columns: 3 }),
        (array![[0.0, 1.0], [0.0, 0.0]], Error::NotSymmetric { row: 0, column: 1 }),
        (array![[0.0, -1.0], [-1.0, 0.0]], Error::BadWeight { row: 0, column: 1, value: -1.0 }),
        (
            array![[0.0, 1.0], [f64::INFINITY, 0.0]],
            Error::BadWeight { row: 1, column: 0, value: f64::INFINITY },
        ),
        (Array2::zeros((0, 0)), Error::BadK { k: 1, nodes: 0 }),
    ] {
        assert_eq!(run(Affinity::Dense(s.view()), 1), Err(error.clone()));
        assert_eq!(run(Affinity::Sparse(sparse(&s).view()), 1), Err(error));
    }
    let s = triangles();
    assert_eq!(run(Affinity::Dense(s.view()), 0), Err(Error::BadK { k: 0, nodes: 6 }));
    assert!(matches!(
        cuts(&Affinity::Dense(s.view()), &[0]),
        Err(Error::Mismatch { nodes: 6, given: 1, .. })
    ));
    assert!(matches!("fast".parse::<Solver>(), Err(Error::UnknownName { .. })));
    assert_eq!("rationormalized".parse(), Ok(Laplacian::Rationormalized));
}

#[test]
fn a_bad_operator_is_refused() {
    let with = |apply: Product| run(Affinity::Operator { n: 3, apply }, 2);
    assert!(matches!(with(&|_| Array2::ones((1, 1))), Err(Error::BadOperator(_))));
    assert!(matches!(with(&|block| -&block), Err(Error::BadOperator(_))));
    assert_eq!(with(&|block| &block * f64::NAN), Err(Error::NotFinite));
}

#[test]
fn the_diagonal_is_ignored() {
    let mut s = triangles();
    let from_dense = run(Affinity::Dense(s.view()), 2).unwrap();
    let from_sparse = run(Affinity::Sparse(sparse(&s).view()), 2).unwrap();
    s.diag_mut().fill(f64::NEG_INFINITY);
    assert_eq!(run(Affinity::Dense(s.view()), 2).unwrap(), from_dense);
    assert_eq!(run(Affinity::Sparse(sparse(&s).view()), 2).unwrap(), from_sparse);
}

#[test]
fn nodes_without_edges_stay_put() {
    let x = random(5, 40);
    let no_edges = CsMat::zero((5, 5));
    let after = |steps| diffuse(no_edges.view(), x.view(), &Diffusion { steps, sharp_steps: steps }).unwrap();
    assert_eq!(after(8), after(0));
    assert!(after(8).iter().any(|value| value.abs() > 0.1));
}

#[test]
fn sharp_steps_contract_two_linked_groups_without_mixing_them() {
    let linked = sparse(&graph(20, |i, j| f64::from(i / 10 == j / 10 || i % 10 == j % 10)));
    let x = Array2::from_shape_fn((20, 3), |(i, j)| f32::from(i / 10 == j) + 0.1 * ((i * j) as f32).sin());
    let cosine_across = |steps, sharp_steps| {
        let smoothed = diffuse(linked.view(), x.view(), &Diffusion { steps, sharp_steps }).unwrap();
        assert!(smoothed.row(0).dot(&smoothed.row(9)) > 0.999 || sharp_steps == 0);
        smoothed.row(0).dot(&smoothed.row(10))
    };
    assert!(cosine_across(1, 200) < -0.99);
    assert!(cosine_across(201, 0) > -0.9);

    let sides: Vec<usize> = (0..20).map(|node| node / 10).collect();
    // Nine of a node's ten edges stay on its side, where chance would keep five.
    assert!((whyclust_spectral::separation(linked.view(), &sides).unwrap().unwrap() - 0.8).abs() < 1e-9);
    assert_eq!(whyclust_spectral::separation(linked.view(), &[0; 20]), Ok(None));
}

#[test]
fn few_equal_or_zero_rows_give_finite_coordinates() {
    for n in [0, 1, 2, 5] {
        let complete = sparse(&graph(n, |_, _| 1.0));
        for (x, dimensions) in [(random(n, 40), 128), (Array2::ones((n, 40)), 2), (Array2::zeros((n, 40)), 0)]
        {
            let diffused = diffuse(complete.view(), x.view(), &Diffusion::default()).unwrap();
            for rows in [diffused, x] {
                let components = principal_components(rows.view(), dimensions).unwrap();
                assert_eq!(components.dim(), (n, dimensions.min(40)));
                assert!(components.iter().all(|value| value.abs() < 10.0));
            }
        }
        // One axis of unit length for each direction that the rows span, and zeros after.
        let axes = latent_axes(CsMat::csr_from_dense(random(n, 40).view(), 0.0).view(), 8, 0).unwrap();
        assert_eq!(axes.dim(), (40, 8));
        assert!((axes.pow2().sum() - n as f32).abs() < 1e-4);
    }
    let nan = array![[1.0, f32::NAN], [0.0, 1.0]];
    assert_eq!(principal_components(nan.view(), 1), Err(Error::NotFinite));
    assert_eq!(diffuse(CsMat::eye(2).view(), nan.view(), &Diffusion::default()), Err(Error::NotFinite));
}
