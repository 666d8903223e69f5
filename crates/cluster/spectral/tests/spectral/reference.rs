//! Stored results of `data/make_reference.py`, and values worked out on paper.

use std::collections::HashMap;

use ndarray::{Array2, Axis, s};
use whyclust_spectral::*;

use crate::{every_laplacian_and_solver, in_every_form, random, sparse, triangles};

fn stored(name: &str) -> Array2<f64> {
    let matrices: HashMap<String, Vec<Vec<f64>>> =
        serde_json::from_str(include_str!("../data/reference.json")).unwrap();
    let rows = &matrices[name];
    Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
}

/// Equal up to each column's sign.
fn assert_columns(actual: &Array2<f32>, expected: &Array2<f64>) {
    let actual = actual.mapv(f64::from);
    let signs = (&actual * expected).sum_axis(Axis(0)).mapv(f64::signum);
    assert_eq!(actual.dim(), expected.dim());
    assert!((&actual * &signs - expected).iter().all(|error| error.abs() < 1e-4), "{actual}\n{expected}");
}

#[test]
fn coordinates_equal_scikit_learn_and_scipy() {
    let s = stored("affinity");
    for (laplacian, solver) in every_laplacian_and_solver() {
        let run = |eigenvectors| {
            let config = Config { k: 4, laplacian, eigenvectors, solver, seed: 0 };
            embed(&Affinity::Dense(s.view()), &config).unwrap()
        };
        let paper = run(Eigenvectors::Paper);
        assert_columns(&paper.coordinates, &stored(&format!("{laplacian} paper")));
        for (expected, actual) in stored(&format!("{laplacian} values")).iter().zip(paper.eigenvalues) {
            assert!((expected - actual).abs() < 1e-6);
        }
        if laplacian != Laplacian::Rationormalized {
            assert_columns(&run(Eigenvectors::Sklearn).coordinates, &stored(&format!("{laplacian} sklearn")));
        }
    }
}

#[test]
fn diffusion_and_axes_equal_numpy() {
    let x = stored("x").mapv(|value| value as f32);
    let s = sparse(&stored("affinity"));
    for s in [s.clone(), s.to_csc()] {
        let diffused = diffuse(s.view(), x.view(), &Diffusion { steps: 3, sharp_steps: 0 }).unwrap();
        assert_columns(&principal_components(diffused.view(), 3).unwrap(), &stored("diffused"));
    }
    assert_columns(&principal_components(x.view(), 3).unwrap(), &stored("components"));
    assert_columns(&latent_axes(s.view(), 3, 0).unwrap(), &stored("latent"));
}

#[test]
fn a_projection_is_the_sparse_product() {
    let x = sparse(&stored("affinity"));
    for dimensions in [3, 20] {
        let axes = random(x.cols(), dimensions);
        assert_eq!(project(x.view(), axes.view()), &x * &axes);
    }
}

#[test]
fn few_components_of_wide_rows_are_the_first_of_all() {
    let mut x = random(200, 100);
    for (mut column, rank) in x.columns_mut().into_iter().zip(1..) {
        column /= rank as f32;
    }
    let all_components = principal_components(x.view(), 100).unwrap();
    let first_three = all_components.slice(s![.., ..3]).mapv(f64::from);
    assert_columns(&principal_components(x.view(), 3).unwrap(), &first_three);
}

#[test]
fn cuts_of_the_two_triangles() {
    in_every_form(&triangles(), |affinity| {
        let between = cuts(affinity, &[7, 7, 7, 900, 900, 900]).unwrap();
        assert_eq!(between, Cuts { rcut: 2.0 / 3.0, ncut: 2.0 / 601.0, nrcut: 2.0 / 604.0 });
        assert_eq!(cuts(affinity, &[0; 6]).unwrap(), Cuts::default());
    });
    let complete = Array2::ones((70, 70));
    let alone: Vec<usize> = (0..70).collect();
    assert_eq!(cuts(&Affinity::Dense(complete.view()), &alone).unwrap().ncut, 70.0);
}
