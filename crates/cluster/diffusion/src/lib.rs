//! whyclust's default method: smooth the vectors over their neighbour graph, then cut trees of micro-clusters.
//!
//! With the random walk `P` on the graph, `Pᵗ X` is a spectral low-pass filter. Finding neighbours costs `O(n² d)` up
//! to 30,000 points and `O(n^1.5 d)` above; the rest is linear in `n`. Every constant is in [`Config`].
//!
//! ```
//! use whyclust_diffusion::{Config, Context, Space, Vectors, cluster};
//!
//! // Unit vectors on two short arcs, each with a list of words.
//! let angle = |row: usize| (row % 2) as f32 * 2.0 + row as f32 * 0.002;
//! let vectors = ndarray::Array2::from_shape_fn((60, 2), |(row, axis)| (angle(row) - axis as f32 * 1.570_796).cos());
//! let space = Space::new(Vectors::dense(vectors), 0).with_words(|row| [["refund", "crash"][row % 2]]);
//! let labels = cluster(&space, Some(2), &Config::default(), &Context::default())?.labels;
//! assert!((0..60).all(|row| labels[row] == labels[row % 2]));
//! # Ok::<(), whyclust_diffusion::Error>(())
//! ```

mod config;
mod consensus;
mod cut;
mod forest;
mod levels;
mod smoothing;
mod stability;

pub use config::Config;
pub use cut::{Clustering, Diagnostics, cluster};
pub use smoothing::places;
pub use stability::stability;
pub use whyclust_context::Context;
pub use whyclust_embed_static::Lexicon;
pub use whyclust_space::{Error, Space, Vectors};
