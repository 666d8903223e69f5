//! Vectors to clusters, by each of whyclust's methods. The numerics are in the stage crates.
//!
//! [`cluster`] runs one method. [`settle`] first sets known topics and heavily repeated texts apart.
//!
//! ```
//! use whyclust_methods::{Clustering, Method, cluster};
//! use whyclust_space::{Space, Vectors};
//!
//! let space = Space::new(Vectors::dense(ndarray::array![[1.0, 0.0], [0.8, 0.6], [-0.6, 0.8], [-0.8, 0.6]]), 0);
//! let options = Clustering { method: Method::Spectral, ..Clustering::default() };
//! let labels = cluster(&space, Some(2), &options, &Default::default())?.labels;
//! assert!(labels[0] == labels[1] && labels[1] != labels[2]);
//! # Ok::<(), whyclust_methods::Error>(())
//! ```

mod density;
mod error;
mod known;
mod map;
mod options;
mod partition;
mod settle;
mod spectral;

pub use error::{Error, Result};
pub use known::{Guides, claim};
pub use map::map;
pub use options::{Clustering, Density, Graph, Method, Spectral};
pub use partition::{Cuts, Diagnostics, Partition};
pub use settle::{cluster, settle};
pub use whyclust_diffusion as diffusion;
pub use whyclust_similarity::Negatives;
pub use whyclust_spectral::{Eigenvectors, Laplacian, Solver};
