//! Spreads a few coded whole texts to the rest, and picks the texts most worth coding.
//!
//! Points are unit vectors in which texts of one subject lie close. Each has a class already. A [`Lesson`] learns how the
//! codes differ from those classes, by kernel ridge regression, so a correction reaches the points that are much like it and no further. With
//! `m` coded points it takes O(nmd + m³) time.
//!
//! ```
//! use whyclust_teach::{Coded, Lesson};
//!
//! let vectors = ndarray::array![[1.0, 0.0], [0.99, 0.14], [-1.0, 0.0], [-0.99, 0.14]];
//! let lesson = Lesson::new(vectors.view(), &[Some(0); 4], 2);
//! assert_eq!(lesson.teach(&[Coded::new(0, vec![1])]).classes, [1, 1, 0, 0].map(Some));
//! ```

mod agreement;
mod ask;
mod kernel;
mod lesson;
mod replace;

pub use ask::ask;
pub use lesson::{Coded, Lesson, Standing, Taught};
pub use whyclust_kmeans::Error;
