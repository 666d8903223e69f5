//! HDBSCAN against stored results of the Python package, and UMAP on planted groups.

use ndarray::{Array2, Axis, array, s};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use whyclust_density::*;
use whyclust_eval_hungarian::ari;

const GO: Progress = &|_, _| true;

/// `ari` takes plain ids, so the outliers get one that no cluster has.
const OUTLIER: usize = usize::MAX;

fn ids(labels: &[Option<usize>]) -> Vec<usize> {
    labels.iter().map(|label| label.unwrap_or(OUTLIER)).collect()
}

/// Unit rows, with row `i` in group `i % 4`.
fn groups(n: usize) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let entry = |(i, j)| f32::from(i % 4 == j) + 0.15 * rng.sample::<f32, _>(StandardNormal);
    let x = Array2::from_shape_fn((n, 20), entry);
    &x / &x.pow2().sum_axis(Axis(1)).sqrt().insert_axis(Axis(1))
}

fn layout(x: &Array2<f32>, start: &Array2<f32>, config: &Umap) -> Array2<f32> {
    let neighbors = whyclust_similarity::exact(x.view(), 14, GO).unwrap();
    umap(neighbors.indices.view(), neighbors.cosines.view(), start.view(), config, GO).unwrap()
}

#[test]
fn clusters_agree_with_the_python_package_in_any_row_order() {
    let mut stored: serde_json::Value = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    let values: Vec<f32> = serde_json::from_value(stored["points"].take()).unwrap();
    let points = Array2::from_shape_vec((values.len() / 3, 3), values).unwrap();
    let runs: Vec<(usize, Option<usize>, Vec<isize>)> =
        serde_json::from_value(stored["runs"].take()).unwrap();
    for (min_cluster_size, min_samples, expected) in runs {
        let config = Hdbscan { min_cluster_size, min_samples };
        let labels = ids(&hdbscan(points.view(), &config).unwrap());
        let expected: Vec<usize> =
            expected.iter().map(|&id| usize::try_from(id).unwrap_or(OUTLIER)).collect();
        let agreement = ari(&labels, &expected).unwrap();
        // With one sample no edges tie, so nothing is left to either side's order.
        let least_agreement = if min_samples == Some(1) { 1.0 } else { 0.99 };
        assert!(agreement >= least_agreement, "{config:?} {agreement}");

        let mut backwards = ids(&hdbscan(points.slice(s![..;-1, ..]), &config).unwrap());
        backwards.reverse();
        assert_eq!(ari(&labels, &backwards), Ok(1.0));

        let size_of = |id| labels.iter().filter(|&&label| label == id).count();
        assert!((0..20).map(size_of).rev().is_sorted());
    }
}

#[test]
fn few_or_equal_points_are_outliers_and_copies_stay_together() {
    let small = Hdbscan { min_cluster_size: 2, min_samples: Some(100) };
    for (n, columns) in [(0, 5), (1, 5), (2, 5), (5, 5), (1000, 5), (50, 0)] {
        for config in [Hdbscan::default(), small] {
            assert_eq!(hdbscan(Array2::ones((n, columns)).view(), &config).unwrap(), vec![None; n]);
        }
    }
    let piles = Array2::from_shape_fn((300, 2), |(i, _)| (i % 3 * (i % 3)) as f32);
    assert_eq!(ids(&hdbscan(piles.view(), &Hdbscan::default()).unwrap()), [0, 1, 2].repeat(100));
}

#[test]
fn the_pipeline_finds_planted_groups_with_the_same_bits_on_any_thread_count() {
    let x = groups(600);
    // A start that says nothing about the groups: the graph must do the work.
    let start = x.slice(s![.., 10..]).to_owned();
    for dimensions in [2, 5, 10] {
        let run = |seed, threads| {
            let config = Umap { dimensions, epochs: Some(200), seed, ..Umap::default() };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let points = layout(&x, &start, &config);
                (hdbscan(points.view(), &Hdbscan::default()).unwrap(), points)
            })
        };
        let (labels, points) = run(0, 1);
        assert!(ari(&ids(&labels), &[0, 1, 2, 3].repeat(150)).unwrap() > 0.98);
        let (_, points_of_other_seed) = run(1, 2);
        assert_ne!(points_of_other_seed, points);
        assert_eq!(run(0, 2), (labels, points));
    }
}

#[test]
fn few_equal_or_zero_vectors_get_a_finite_layout() {
    for (n, dimensions) in [(0, 5), (1, 5), (2, 1), (5, 40), (60, 2)] {
        for x in [groups(n), Array2::zeros((n, 1)), Array2::ones((n, 1))] {
            let points = layout(&x, &x, &Umap { dimensions, epochs: Some(50), ..Umap::default() });
            assert_eq!(points.dim(), (n, dimensions));
            assert!(points.iter().all(|value| value.abs() < 1e3));
        }
    }
}

#[test]
fn bad_input_is_refused_and_a_layout_can_be_cancelled() {
    let pair = array![[1], [0]];
    let values = array![[0.5], [0.5]];
    let config = Umap::default();
    let run = |indices: &Array2<u32>, start: &Array2<f32>, config, progress| {
        umap(indices.view(), values.view(), start.view(), &config, progress).unwrap_err()
    };
    let nan = array![[0.0], [f32::NAN]];
    assert_eq!(run(&pair, &values, config, &|done, _| done < 3), Error::Cancelled);
    assert_eq!(run(&array![[1], [2]], &values, config, GO), Error::BadNeighbors { row: 1 });
    assert_eq!(run(&array![[0], [0]], &values, config, GO), Error::BadNeighbors { row: 0 });
    assert_eq!(run(&pair, &array![[0.0]], config, GO), Error::Mismatch);
    assert_eq!(run(&pair, &nan, config, GO), Error::NotFinite { row: 1 });
    for config in [Umap { dimensions: 0, ..config }, Umap { min_dist: f32::NAN, ..config }] {
        assert!(matches!(run(&pair, &values, config, GO), Error::BadSetting { .. }));
    }
    assert_eq!(hdbscan(nan.view(), &Hdbscan::default()), Err(Error::NotFinite { row: 1 }));
    for (min_cluster_size, min_samples) in [(1, None), (5, Some(0))] {
        assert!(matches!(
            hdbscan(values.view(), &Hdbscan { min_cluster_size, min_samples }),
            Err(Error::BadSetting { .. })
        ));
    }
}
