//! Graphs to coordinates.

mod diffusion;
mod eigh;
mod error;
mod linalg;
mod principal;

pub use diffusion::{Diffusion, diffuse};
pub use error::{Error, Result};
pub use principal::{latent_axes, principal_components};
