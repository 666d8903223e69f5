//! The method on groups that are known.

mod blobs;

use blobs::blobs;
use ndarray::Array2;
use rand::{Rng, SeedableRng};
use whyclust_diffusion::{Config, Context, Space, Vectors, cluster, stability};

#[test]
fn separate_groups_are_counted_found_and_stable() {
    for (rows, centres) in [(20, 2), (150, 3), (900, 12)] {
        let space = blobs(rows, centres, 0);
        let config = Config::default();
        let labels = cluster(&space, None, &config, &Context::default()).unwrap().labels;
        let truth: Vec<usize> = (0..rows).map(|row| row % centres).collect();
        assert_eq!(whyclust_eval_hungarian::ari(&truth, &labels).unwrap(), 1.0, "{rows} rows");
        let topics: Vec<Option<usize>> = labels.into_iter().map(Some).collect();
        let overlaps = stability(&space, &topics, centres, &config).unwrap();
        assert!(overlaps.iter().all(|&overlap| overlap > Some(0.9)));
    }
}

/// 2,000 points in `fields` far groups, each of `subjects` groups that are `apart` as far from each other.
fn nested(fields: usize, subjects: usize, apart: f32) -> Space {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let mut noise =
        |rows| Array2::<f32>::from_shape_simple_fn((rows, 96), || rng.sample(rand_distr::StandardNormal));
    let field_centres = noise(fields);
    let subject_offsets = noise(fields * subjects) * apart;
    let mut vectors = noise(2000);
    for (row, mut vector) in vectors.outer_iter_mut().enumerate() {
        vector += &(&field_centres.row(row % fields) + &subject_offsets.row(row % subject_offsets.nrows()));
        vector /= vector.dot(&vector).sqrt();
    }
    Space::new(Vectors::dense(vectors), 0)
}

#[test]
fn two_far_fields_give_way_to_their_subjects_but_four_plain_ones_stay() {
    let chosen_k =
        |space: &Space| cluster(space, None, &Config::default(), &Context::default()).unwrap().clusters();
    assert_eq!(chosen_k(&nested(4, 12, 0.0)), 4);
    assert!((18..=24).contains(&chosen_k(&nested(2, 11, 0.6))));
}

#[test]
fn a_cut_at_another_k_takes_the_stored_neighbours() {
    let store = tempfile::tempdir().unwrap();
    let config = Config::default();
    let with_store = Context::default().with_store(store.path());
    cluster(&blobs(300, 4, 0), None, &config, &with_store).unwrap();

    let file = store.path().join("neighbors.bin");
    let long_ago = std::time::UNIX_EPOCH;
    std::fs::File::options().write(true).open(&file).unwrap().set_modified(long_ago).unwrap();

    let coordinates =
        |context: &Context| cluster(&blobs(300, 4, 0), Some(9), &config, context).unwrap().coordinates;
    assert_eq!(coordinates(&with_store), coordinates(&Context::default()));
    assert_eq!(file.metadata().unwrap().modified().unwrap(), long_ago);
}
