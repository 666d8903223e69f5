//! A wave of 70 points, of which the last 20 lie where no old one does.

fn main() {
    let angle = |row: usize| if row < 500 { row as f32 * 2.4 % 3.0 } else { 4.5 + row as f32 * 1e-4 };
    let vectors =
        ndarray::Array2::from_shape_fn((520, 2), |(row, axis)| [angle(row).cos(), angle(row).sin()][axis]);
    println!("{:?}", whyclust_novelty::subjects(vectors.view(), 450));
}
