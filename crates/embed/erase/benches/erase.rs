//! Finding the axes of six classes.

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn six_classes(bencher: divan::Bencher, rows: usize) {
    let x = ndarray::Array2::from_shape_fn((rows, 384), |(row, axis)| {
        ((row * axis) as f32).sin() + f32::from(axis == row % 6)
    });
    let members: Vec<(usize, usize)> = (0..rows).map(|row| (row, row % 6)).collect();
    bencher.bench(|| whyclust_erase::Eraser::of_classes(x.view(), &members, 0));
}

fn main() {
    divan::main();
}
