//! Inverting a Gram matrix.

use ndarray::Array2;

#[divan::bench(args = [500, 2_000], sample_count = 3)]
fn inverse(size: usize) -> Array2<f32> {
    let gram = Array2::from_shape_fn((size, size), |(i, j)| 0.5f32.powi(i.abs_diff(j).min(30) as i32));
    whyclust_regression::inverse(gram.view())
}

fn main() {
    divan::main();
}
