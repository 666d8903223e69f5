//! A linear rule for each code of a frame. A clause has a code if that rule's score is over 0, and a text if any of its
//! clauses does.
//!
//! A rule starts from some [members](Ground::sketch), which [`members_of_names`] finds from the codes' names. Coded texts then
//! [teach](Ground::teach) it by the noisy-or model, P(text) = 1 - Π(1 - σ(score)), so no code is forced onto a clause, and a
//! text without the code teaches as much as one with it. No code's rule depends on another's. A lesson takes O(nd) time a code.
//!
//! ```
//! use whyclust_code_rules::{Axes, Ground, Texts, Vectors};
//!
//! let vectors = Vectors::dense(ndarray::array![[1.0, 0.0], [0.9, 0.1], [0.0, 1.0], [0.1, 0.9]]);
//! let texts = Texts::new([vec![0, 2], vec![1], vec![3]].map(|points| (points, 1)));
//! let ground = Ground { vectors: &vectors, axes: &Axes::of(&vectors, 0)?, texts: &texts };
//! assert_eq!(texts.with_code(&ground.sketch(&[0, 1]).scores), [true, true, false]);
//! # Ok::<(), whyclust_code_rules::Error>(())
//! ```

mod agreement;
mod axes;
mod bags;
mod ground;
mod names;
mod restraint;
mod scored;
mod teach;
mod texts;

pub use agreement::Agreement;
pub use axes::{Axes, Examples};
pub use bags::Bag;
pub use ground::Ground;
pub use names::members_of_names;
pub use scored::Scored;
pub use teach::Taught;
pub use texts::Texts;
pub use whyclust_explain::Vectors;
pub use whyclust_regression::Linear;
pub use whyclust_spectral::Error;
