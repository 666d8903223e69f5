//! An embedder's files in a folder of their own, for a machine with no cache and no network.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Identity, Source};
use crate::{Context, Error, Model, Result, sealed};

pub(super) const GLOVE: &str = "glove.txt";
/// Which transformer the folder holds, and the name of its graph.
const LABEL: &str = "embedder.bin";

fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::copy(from, to))
        .map_err(Error::io(to))?;
    Ok(())
}

impl Model {
    /// Copies what the model needs to read texts into a folder, for [`Context::with_embedder`].
    pub fn export_embedder(&self, folder: &Path, context: &Context) -> Result<()> {
        let identity = match &self.embedder.source {
            Source::Transformer(identity) => identity,
            Source::Glove { path, .. } => return copy(path, &folder.join(GLOVE)),
            Source::Terms(_) | Source::Given => return Ok(()),
        };
        let (checkpoint, graph) = identity.files(context)?;
        for name in whyclust_hub::SETTINGS.into_iter().filter(|name| checkpoint.join(name).is_file()) {
            copy(&checkpoint.join(name), &folder.join(name))?;
        }
        // A graph's weights lie beside it, under its name and an ending.
        let name = graph.file_name().unwrap_or_default().to_string_lossy();
        for name in ["", ".data", "_data"].map(|ending| format!("{name}{ending}")) {
            if graph.with_file_name(&name).is_file() {
                copy(&graph.with_file_name(&name), &folder.join(name))?;
            }
        }
        fs::write(folder.join(LABEL), sealed::seal(&(identity, name))).map_err(Error::io(folder))
    }
}

/// The graph in an exported folder, if that is the wanted transformer's.
pub(super) fn graph(folder: &Path, wanted: &Identity) -> Result<PathBuf> {
    let label = fs::read(folder.join(LABEL)).map_err(Error::io(folder.join(LABEL)))?;
    match sealed::open::<(Identity, String)>(&label) {
        Ok((found, name)) if found == *wanted => Ok(folder.join(name)),
        _ => Err(Error::EmbedderChanged(folder.display().to_string())),
    }
}
