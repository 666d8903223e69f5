//! Identities that the solutions must satisfy.

use ndarray::{Array1, Array2};
use rand::{Rng, SeedableRng};
use whyclust_regression::{inverse, logistic};

fn noise(rows: usize, columns: usize) -> Array2<f32> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(rows as u64);
    Array2::from_shape_simple_fn((rows, columns), || rng.gen_range(-0.4..0.4))
}

#[test]
fn an_inverse_undoes_its_matrix() {
    for size in [0, 1, 2, 7, 300] {
        let x = noise(size, 20).mapv(f64::from);
        let gram = x.dot(&x.t()) + Array2::<f64>::eye(size) * 0.01;
        let errors = inverse(gram.view()).dot(&gram) - Array2::<f64>::eye(size);
        assert!(errors.iter().all(|error| error.abs() < 1e-8));
    }
}

#[test]
fn the_logistic_fit_has_no_gradient_left() {
    let x = noise(500, 20);
    let targets: Array1<f32> = x.outer_iter().map(|row| f32::from(row[0] + row[1] > 0.2)).collect();
    let importance = Array1::from_shape_fn(500, |row| (1 + row % 5) as f32);
    let fit = logistic(x.view(), targets.view(), importance.view());
    let probabilities = fit.scores(x.view()).mapv(|score| 1.0 / (1.0 + (-score).exp()));
    let errors = (probabilities - targets) * importance;
    let gradient = errors.dot(&x) + &fit.weights;
    assert!(gradient.iter().all(|slope| slope.abs() < 0.3));
    assert!(errors.sum().abs() < 0.3);
    assert!(fit.weights[0] > 5.0);
    assert!(fit.bias < -1.0);
}
