//! Stored results of `data/make_reference.py`, and values worked out on paper.

use std::collections::HashMap;

use ndarray::{Array2, Axis, s};
use whyclust_spectral::*;

use crate::{in_every_form, random, sparse, triangles};

fn stored(name: &str) -> Array2<f64> {
    let all: HashMap<String, Vec<Vec<f64>>> =
        serde_json::from_str(include_str!("../data/reference.json")).unwrap();
    Array2::from_shape_vec((all[name].len(), all[name][0].len()), all[name].concat()).unwrap()
}

/// Equal up to each column's sign.
fn assert_columns(found: &Array2<f32>, expected: &Array2<f64>) {
    let found = found.mapv(f64::from);
    let signs = (&found * expected).sum_axis(Axis(0)).mapv(f64::signum);
    assert_eq!(found.dim(), expected.dim());
    assert!((&found * &signs - expected).iter().all(|error| error.abs() < 1e-4), "{found}\n{expected}");
}

#[test]
fn coordinates_equal_scikit_learn_and_scipy() {
    let s = stored("affinity");
    for (&laplacian, &solver) in Laplacian::ALL.iter().flat_map(|l| Solver::ALL.iter().map(move |s| (l, s))) {
        let run = |eigenvectors| {
            embed(&Affinity::Dense(s.view()), &Config { k: 4, laplacian, eigenvectors, solver, seed: 0 })
                .unwrap()
        };
        let paper = run(Eigenvectors::Paper);
        assert_columns(&paper.coordinates, &stored(&format!("{laplacian} paper")));
        assert!(
            stored(&format!("{laplacian} values"))
                .iter()
                .zip(paper.eigenvalues)
                .all(|(a, b)| (a - b).abs() < 1e-6)
        );
        if laplacian != Laplacian::Rationormalized {
            assert_columns(&run(Eigenvectors::Sklearn).coordinates, &stored(&format!("{laplacian} sklearn")));
        }
    }
}

#[test]
fn diffusion_and_axes_equal_numpy() {
    let (x, s) = (stored("x").mapv(|value| value as f32), sparse(&stored("affinity")));
    for s in [s.clone(), s.to_csc()] {
        let diffused = diffuse(s.view(), x.view(), &Diffusion { steps: 3, sharp_steps: 0 }).unwrap();
        assert_columns(&principal_components(diffused.view(), 3).unwrap(), &stored("diffused"));
    }
    assert_columns(&principal_components(x.view(), 3).unwrap(), &stored("components"));
    assert_columns(&latent_axes(s.view(), 3, 0).unwrap(), &stored("latent"));
}

#[test]
fn few_components_of_wide_rows_are_the_first_of_all() {
    let mut x = random(200, 100);
    x.columns_mut().into_iter().zip(1..).for_each(|(mut column, rank)| column /= rank as f32);
    let all = principal_components(x.view(), 100).unwrap();
    assert_columns(&principal_components(x.view(), 3).unwrap(), &all.slice(s![.., ..3]).mapv(f64::from));
}

#[test]
fn cuts_of_the_two_triangles() {
    in_every_form(&triangles(), |affinity| {
        let found = cuts(affinity, &[7, 7, 7, 900, 900, 900]).unwrap();
        assert_eq!(found, Cuts { rcut: 2.0 / 3.0, ncut: 2.0 / 601.0, nrcut: 2.0 / 604.0 });
        assert_eq!(cuts(affinity, &[0; 6]).unwrap(), Cuts::default());
    });
    let (complete, alone) = (Array2::ones((70, 70)), Vec::from_iter(0..70));
    assert_eq!(cuts(&Affinity::Dense(complete.view()), &alone).unwrap().ncut, 70.0);
}
