//! Tells points on the right from points on the left.

fn main() {
    let x = ndarray::array![[-1.0, 0.2], [-0.6, -0.4], [0.7, 0.1], [0.9, -0.3]];
    let (targets, importance) = (ndarray::array![0.0, 0.0, 1.0, 1.0], ndarray::Array1::from_elem(4, 10.0));
    println!(
        "{}",
        whyclust_regression::logistic(x.view(), targets.view(), importance.view()).scores(x.view())
    );
}
