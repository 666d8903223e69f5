//! Each stage alone, on groups of 100 points in five dimensions.

use divan::Bencher;
use ndarray::{Array2, Axis};
use rand::{Rng, SeedableRng};
use whyclust_density::{Hdbscan, Umap};

fn main() {
    divan::main();
}

fn points(n: usize) -> Array2<f32> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut normal =
        |rows| Array2::<f32>::from_shape_simple_fn((rows, 5), || rng.sample(rand_distr::StandardNormal));
    let groups = n / 100;
    let group_of_row: Vec<usize> = (0..n).map(|row| row % groups).collect();
    let x = normal(groups).select(Axis(0), &group_of_row) + 0.1 * normal(n);
    &x / &x.map_axis(Axis(1), |row| row.dot(&row).sqrt()).insert_axis(Axis(1))
}

#[divan::bench(args = [2_000, 20_000], consts = [2, 5], sample_count = 3)]
fn umap<const DIMENSIONS: usize>(bencher: Bencher, n: usize) {
    let x = points(n);
    let config = Umap { dimensions: DIMENSIONS, ..Umap::default() };
    let neighbors = whyclust_similarity::exact(x.view(), 14, &|_, _| true).unwrap();
    let indices = neighbors.indices.view();
    let cosines = neighbors.cosines.view();
    bencher.bench(|| whyclust_density::umap(indices, cosines, x.view(), &config, &|_, _| true).unwrap());
}

#[divan::bench(args = [20_000, 200_000], sample_count = 3)]
fn hdbscan(bencher: Bencher, n: usize) {
    let x = points(n);
    bencher.bench(|| whyclust_density::hdbscan(x.view(), &Hdbscan::default()).unwrap());
}
