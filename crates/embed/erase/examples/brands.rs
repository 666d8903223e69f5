//! Two brands lie apart on the first axis, until that is erased.

fn main() {
    let mut x = ndarray::Array2::from_shape_fn((40, 2), |(row, axis)| {
        [(row % 2) as f32, (row / 20) as f32 / 4.0][axis]
    });
    let members: Vec<(usize, usize)> = (0..40).map(|row| (row, row % 2)).collect();
    println!("before: {} and {}", x.row(38), x.row(39));
    whyclust_erase::Eraser::of_classes(x.view(), &members, 0).apply(x.view_mut());
    println!("after: {} and {}", x.row(38), x.row(39));
}
