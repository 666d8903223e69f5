//! Noisy unit vectors around a few centres, for the tests, the example and the bench.

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use whyclust_diffusion::{Space, Vectors};

/// Row `i` belongs to centre `i % centres`, and has that centre's word among others.
pub fn blobs(rows: usize, centres: usize, seed: u64) -> Space {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut noise =
        |rows| Array2::<f32>::from_shape_simple_fn((rows, 96), || rng.sample(rand_distr::StandardNormal));
    let middles = noise(centres);
    let mut vectors = noise(rows);
    for (row, mut vector) in vectors.outer_iter_mut().enumerate() {
        vector += &middles.row(row % centres);
        vector /= vector.dot(&vector).sqrt();
    }
    let words: Vec<String> = (0..300).map(|word| word.to_string()).collect();
    Space::new(Vectors::dense(vectors), seed).with_words(|row| {
        [row % centres, 100 + row * 7 % 199, 100 + row * 11 % 193].map(|word| &*words[word])
    })
}
