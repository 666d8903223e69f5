//! Writes an ONNX graph from the safetensors of a BERT, DistilBERT, RoBERTa, XLM-R or MPNet checkpoint.
//!
//! Each layer is `x = norm(x + attention(x)); x = norm(x + gelu(x W1 + b1) W2 + b2)`. The graph takes
//! `input_ids` of shape (texts, tokens), with no padding and so no mask, and gives `last_hidden_state`.
//! In int8, a product is `x W = s(token) * s(column) * (Xq Wq)`, so no token depends on its batch.
//!
//! Exporting is one pass over the weights and holds one matrix in memory at a time.
//!
//! ```
//! use std::path::Path;
//! use whyclust_onnx_export::{Config, Graph, export, graph};
//!
//! let folder = Path::new("tests/data/bert");
//! let config = Config::default();
//! let out = tempfile::tempdir()?;
//! let path = match graph(folder, &config)? {
//!     Graph::Shipped(path) => path,
//!     Graph::Export { file_name } => {
//!         export(folder, &config, &out.path().join(&file_name))?;
//!         out.path().join(file_name)
//!     }
//! };
//! assert!(path.is_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod architecture;
mod error;
mod functions;
mod linear;
mod network;
mod onnx;
mod protobuf;
mod quantize;
mod weights;

use std::path::{Path, PathBuf};

use architecture::Architecture;
pub use error::Error;
use network::Output;
use serde::{Deserialize, Serialize};

/// Raised whenever the same checkpoint would give another graph.
pub const VERSION: u32 = 3;

/// The arithmetic of the large matrix products.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Precision {
    /// The checkpoint's own.
    F32,
    /// 8-bit integers, with a scale for each token and each weight column.
    #[default]
    Int8,
}

/// Which hidden states are the token vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layers {
    /// The last layer's.
    #[default]
    Last,
    /// The mean of the last four layers' (of all layers', if there are fewer).
    LastFour,
}

/// Which graph to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The arithmetic.
    pub precision: Precision,
    /// The output.
    pub layers: Layers,
}

/// Where a checkpoint's graph comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Graph {
    /// The checkpoint's own ONNX export serves.
    Shipped(PathBuf),
    /// [`export`] has to write it.
    Export {
        /// A name that tells this graph from the checkpoint's others, and from other exporter versions'.
        file_name: String,
    },
}

/// Whether [`export`] can write this checkpoint's graph, and so every precision is on offer.
pub fn can_export(folder: &Path) -> bool {
    Architecture::read(folder).is_ok()
}

/// Decides where the graph comes from, or says why the checkpoint cannot be used.
pub fn graph(folder: &Path, config: &Config) -> Result<Graph, Error> {
    architecture::check_pipeline(folder)?;
    let Err(obstacle) = Architecture::read(folder) else {
        let precision = if config.precision == Precision::F32 { "f32" } else { "int8" };
        let layers = if config.layers == Layers::Last { "last" } else { "last-four" };
        return Ok(Graph::Export { file_name: format!("{precision}-{layers}-v{VERSION}.onnx") });
    };
    let shipped = ["onnx/model.onnx", "model.onnx"].map(|name| folder.join(name));
    let Some(path) = shipped.into_iter().find(|path| path.is_file()) else { return Err(obstacle) };
    if config.precision == Precision::F32 && config.layers == Layers::Last {
        Ok(Graph::Shipped(path))
    } else {
        Err(Error::OnlyShipped(folder.to_owned()))
    }
}

/// Writes the graph to `out`, and its weights beside it with `.data` added to the name.
///
/// The two files can be moved together but not renamed. ONNX Runtime maps the weights into memory, so a
/// session starts quickly and all sessions share one word table.
pub fn export(folder: &Path, config: &Config, out: &Path) -> Result<(), Error> {
    write(folder, config, Output::Vector, out)
}

/// The same for a token classifier, in int8. In place of each token's vector, the graph gives a logit for each label.
pub fn export_classifier(folder: &Path, out: &Path) -> Result<(), Error> {
    write(folder, &Config::default(), Output::Logits, out)
}

fn write(folder: &Path, config: &Config, output: Output, out: &Path) -> Result<(), Error> {
    let _span = tracing::info_span!("export graph").entered();
    let architecture = Architecture::read(folder)?;
    let weights = weights::Weights::open(folder)?;
    network::write(&architecture, &weights, config, output, out)
}
