//! k-means, Ward and silhouettes against scikit-learn and SciPy, and their identities.

use ndarray::{Array2, Axis, array};
use rand::{Rng, SeedableRng};
use serde_json::{Value, from_value};
use whyclust_kmeans::{Config, Error, Points, Silhouettes, Tree, kmeans, refine};

fn cases() -> Vec<(Array2<f32>, Value)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("data/reference.json")).unwrap();
    let points = |case: &Value| {
        let rows: Vec<Vec<f32>> = from_value(case["points"].clone()).unwrap();
        Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
    };
    cases.into_iter().map(|case| (points(&case), case)).collect()
}

fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-3 * expected.abs(), "{actual} is not {expected}");
}

#[test]
fn inertia_is_scikit_learns_dense_and_sparse() {
    for (points, case) in cases() {
        let sparse = sprs::CsMat::csr_from_dense(points.view(), 0.0);
        for points in [Points::Dense(points.view()), Points::Sparse(sparse.view())] {
            assert_close(kmeans(points, &Config::new(4)).unwrap().inertia, case["inertia"].as_f64().unwrap());
        }
    }
}

#[test]
fn weighted_ward_and_silhouettes_are_scipys_on_repeated_points() {
    for (points, case) in cases() {
        let weights: Vec<usize> = from_value(case["weights"].clone()).unwrap();
        let tree = Tree::ward(points.view(), &weights).unwrap();
        let costs: Vec<f64> = from_value(case["costs"].clone()).unwrap();
        assert_eq!(tree.merges().len(), costs.len());
        for (merge, cost) in tree.merges().iter().zip(costs) {
            assert_close(merge.cost, cost);
        }

        let leaves: Vec<usize> = (0..weights.len()).flat_map(|leaf| vec![leaf; weights[leaf]]).collect();
        let silhouettes = Silhouettes::new(points.select(Axis(0), &leaves).view()).unwrap();
        let scores = silhouettes.of_cuts(&leaves, &tree).unwrap();
        for (k, score) in from_value::<Vec<(usize, f64)>>(case["silhouettes"].clone()).unwrap() {
            assert_close(scores[k], score);
            let cut = tree.cut(k);
            let labels: Vec<usize> = leaves.iter().map(|&leaf| cut[leaf]).collect();
            assert_close(silhouettes.of_labels(&labels).unwrap(), score);
        }
    }
}

#[test]
fn a_low_balance_keeps_a_small_distinct_group() {
    let centres = array![[0.0], [1.0], [4.0]];
    let weights = [100, 100, 1];
    assert_eq!(Tree::ward(centres.view(), &weights).unwrap().cut(2), [0, 1, 1]);
    assert_eq!(Tree::balanced(centres.view(), &weights, 0.4).unwrap().cut(2), [0, 0, 1]);
}

#[test]
fn spherical_ignores_lengths() {
    let points = array![[1.0, 0.0], [90.0, 1.0], [0.0, 1.0], [0.1, 2.0]];
    let labels = |spherical| {
        kmeans(Points::Dense(points.view()), &Config { spherical, ..Config::new(2) }).unwrap().labels
    };
    let by_angle = labels(true);
    let by_place = labels(false);
    assert!(by_angle[0] == by_angle[1] && by_angle[1] != by_angle[2]);
    assert!(by_place[0] != by_place[1] && by_place[0] == by_place[2]);
}

#[test]
fn no_cluster_is_empty_and_threads_change_nothing() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..40 {
        let n = if round % 10 == 0 { 1500 } else { rng.gen_range(1..30) };
        let dimensions = [1, 2, 40][round % 3];
        // Few distinct values, so that points repeat and distances tie.
        let points = Array2::from_shape_simple_fn((n, dimensions), || rng.gen_range(0..3) as f32);
        let config =
            Config { spherical: rng.r#gen(), restarts: 2, ..Config::new(rng.gen_range(1..=n.min(30))) };
        let on_threads = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| kmeans(Points::Dense(points.view()), &config).unwrap())
        };
        let clustering = on_threads(1);
        assert_eq!(clustering.labels, on_threads(2).labels);
        assert_eq!(clustering.sizes.len(), config.k);
        assert!(!clustering.sizes.contains(&0));
        assert_eq!(Tree::ward(clustering.centres.view(), &clustering.sizes).unwrap().leaves(), config.k);
    }
}

#[test]
fn refining_moves_a_misplaced_point() {
    let points = array![[0.0], [1.0], [2.0], [10.0], [11.0]];
    assert_eq!(refine(Points::Dense(points.view()), &[0, 0, 1, 1, 1], 10).unwrap().labels, [0, 0, 0, 1, 1]);
}

#[test]
fn bad_input_is_an_error() {
    let points = array![[0.0], [f32::NAN]];
    assert!(matches!(kmeans(Points::Dense(points.view()), &Config::new(3)), Err(Error::Clusters { .. })));
    assert!(matches!(kmeans(Points::Dense(points.view()), &Config::new(1)), Err(Error::NotFinite(1))));
}
