//! Tells points on the right from points on the left.

fn main() {
    let points = ndarray::array![[-1.0, 0.2], [-0.6, -0.4], [0.7, 0.1], [0.9, -0.3]];
    let targets = ndarray::array![0.0, 0.0, 1.0, 1.0];
    let importance = ndarray::Array1::from_elem(4, 10.0);
    let rule = whyclust_regression::logistic(points.view(), targets.view(), importance.view());
    println!("{}", rule.scores(points.view()));
}
