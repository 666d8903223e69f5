//! A linear rule over text vectors, and exact attributions of its decisions.
//!
//! A text's vector is the sum of its [`Parts`], one a word, scaled to unit length. The [`Rule`] gives it the
//! topic with the highest `w(c).x + b(c)`. So the margin over a rival `r`, `(w(c) - w(r)).x + b(c) - b(r)`, is a
//! sum over the parts too, once the bias is shared out by token count. Fitting costs O(nd^2 + d^3), deciding
//! O(kd), and explaining O(d) a word.
//!
//! ```
//! use ndarray::array;
//! use whyclust_explain::{Discriminant, Parts, Rule, Vectors};
//! let vectors = Vectors::dense(array![[1.0, 0.0], [0.8, 0.6], [0.0, 1.0], [-0.6, 0.8]]);
//! let rule = Rule::fit(&vectors, &[0, 0, 1, 1], &Discriminant::default())?;
//! // Two words, then the rest.
//! let parts = Parts::dense(array![[0.9, 0.0], [0.0, 0.2], [0.1, 0.1]], vec![1.0, 1.0, 2.0]);
//! let x = parts.vector();
//! let contest = rule.contest(&x, None, None).expect("there are two topics");
//! let scores = parts.attribute(&x, &contest.direction);
//! assert_eq!(contest.topic, 0);
//! assert!((scores.iter().sum::<f64>() - contest.margin).abs() < 1e-4);
//! # Ok::<(), whyclust_explain::Error>(())
//! ```

mod centroids;
mod discriminant;
mod extend;
mod outliers;
mod parts;
mod rule;
mod scored;
mod turn;
mod vectors;

pub use centroids::Centroids;
pub use discriminant::{Discriminant, TYPICAL_MARGIN};
pub use outliers::{Outliers, Spread};
pub use parts::{Direction, Entry, Parts};
pub use rule::{Contest, Level, Rule, Target};
pub use vectors::{Vector, Vectors};

/// Why a rule could not be fitted or used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The labels do not describe the vectors.
    #[error("there must be one label for each vector, and a vector for each label from 0 up")]
    Labels,
    /// The vectors are too close together for every topic to win one.
    #[error("the texts are too much alike to make {0} topics; ask for fewer")]
    TooAlike(usize),
    /// The covariance could not be inverted.
    #[error("the rule could not be fitted: {0}")]
    Covariance(#[from] linfa_linalg::LinalgError),
    /// A rule read from outside is inconsistent.
    #[error("the rule is inconsistent")]
    Inconsistent,
}
