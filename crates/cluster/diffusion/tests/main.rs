//! The method on groups that are known.

mod blobs;

use blobs::blobs;
use ndarray::Array2;
use rand::{Rng, SeedableRng};
use whyclust_diffusion::{Config, Context, Space, Vectors, cluster, stability};

#[test]
fn separate_groups_are_counted_found_and_stable() {
    for (rows, centres) in [(20, 2), (150, 3), (900, 12)] {
        let (space, config) = (blobs(rows, centres, 0), Config::default());
        let labels = cluster(&space, None, &config, &Context::default()).unwrap().labels;
        let truth: Vec<usize> = (0..rows).map(|row| row % centres).collect();
        assert_eq!(whyclust_eval_hungarian::ari(&truth, &labels).unwrap(), 1.0, "{rows} rows");
        let topics: Vec<Option<usize>> = labels.into_iter().map(Some).collect();
        assert!(stability(&space, &topics, centres, &config).unwrap().iter().all(|&score| score > Some(0.9)));
    }
}

/// 2,000 points in `fields` far groups, each of `subjects` groups that are `apart` as far from each other.
fn nested(fields: usize, subjects: usize, apart: f32) -> Space {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let mut noise =
        |rows| Array2::<f32>::from_shape_simple_fn((rows, 96), || rng.sample(rand_distr::StandardNormal));
    let (far, near, mut vectors) = (noise(fields), noise(fields * subjects) * apart, noise(2000));
    for (row, mut vector) in vectors.outer_iter_mut().enumerate() {
        vector += &(&far.row(row % fields) + &near.row(row % near.nrows()));
        vector /= vector.dot(&vector).sqrt();
    }
    Space::new(Vectors::dense(vectors), 0)
}

#[test]
fn two_far_fields_give_way_to_their_subjects_but_four_plain_ones_stay() {
    let found =
        |space: &Space| cluster(space, None, &Config::default(), &Context::default()).unwrap().clusters();
    assert_eq!(found(&nested(4, 12, 0.0)), 4);
    assert!((18..=24).contains(&found(&nested(2, 11, 0.6))));
}

#[test]
fn a_cut_at_another_k_takes_the_stored_neighbours() {
    let (store, config) = (tempfile::tempdir().unwrap(), Config::default());
    let (stored, file) = (Context::default().with_store(store.path()), store.path().join("neighbors.bin"));
    cluster(&blobs(300, 4, 0), None, &config, &stored).unwrap();
    let long_ago = std::time::UNIX_EPOCH;
    std::fs::File::options().write(true).open(&file).unwrap().set_modified(long_ago).unwrap();
    let place =
        |context: &Context| cluster(&blobs(300, 4, 0), Some(9), &config, context).unwrap().coordinates;
    assert_eq!(place(&stored), place(&Context::default()));
    assert_eq!(file.metadata().unwrap().modified().unwrap(), long_ago);
}
