//! Small regressions that several of whyclust's parts share.
//!
//! [`inverse`] takes O(n³) time, nearly all of it in matrix products. [`logistic`] takes O(nd) a step.
//!
//! ```
//! let gram = ndarray::array![[2.0f64, 1.0], [1.0, 2.0]];
//! assert!((whyclust_regression::inverse(gram.view()).dot(&gram)[[0, 0]] - 1.0).abs() < 1e-12);
//! ```

mod logistic;
mod solve;

pub use logistic::{Linear, logistic, sigmoid};
pub use solve::{inverse, product};
