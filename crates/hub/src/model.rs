//! From a name or a folder to a checkpoint on this machine.

use std::fs;
use std::path::Path;

use crate::checksum::{Expected, sha256};
use crate::error::at;
use crate::names::{self, Pin};
use crate::publish::{MANIFEST, Staging, create_parent, read_json, write_json};
use crate::{Cache, Checkpoint, Error, Progress};

/// The files besides the weights that decide what vectors a model gives. The first two are required.
pub const SETTINGS: [&str; 6] = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
];
const SAFETENSORS: &str = "model.safetensors";
/// A checkpoint's own ONNX export, and the file of weights that a big one has beside it.
const EXPORTS: [[&str; 2]; 2] =
    [["onnx/model.onnx", "onnx/model.onnx_data"], ["model.onnx", "model.onnx_data"]];
/// Architectures whose safetensors are preferred to an ONNX export: every precision can be made from them.
const CONVERTIBLE: [&str; 5] = ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet"];

impl Cache {
    /// Finds a model by folder or hub name, and downloads whatever is missing or damaged.
    ///
    /// Without a revision, a name means its pinned commit, else the commit that `main` had on first use.
    /// With a folder, a revision is the fingerprint that the folder must still have.
    pub fn model(
        &self,
        name_or_folder: &str,
        revision: Option<&str>,
        progress: Progress,
    ) -> Result<Checkpoint, Error> {
        let _span = tracing::info_span!("fetch model").entered();
        if Path::new(name_or_folder).is_dir() && !revision.is_some_and(names::is_commit) {
            return self.local_model(Path::new(name_or_folder), revision);
        }
        let name = names::canonical(name_or_folder)?;
        let home = self.root.join("models").join(&name);
        let pin = Pin::of(&name);
        let commit = self.commit(&name, revision.or(pin.map(|pin| pin.commit)).unwrap_or("main"), &home)?;
        let checkpoint = Checkpoint { folder: home.join(&commit), name, revision: commit };
        let files = match pin {
            Some(pin) if pin.commit == checkpoint.revision => pin.files(),
            _ => self.needed_files(&checkpoint)?,
        };
        self.complete(&checkpoint, &files, progress)?;
        Ok(checkpoint)
    }

    fn local_model(&self, folder: &Path, revision: Option<&str>) -> Result<Checkpoint, Error> {
        let folder = fs::canonicalize(folder).map_err(at(folder))?;
        if !folder.join(SETTINGS[0]).is_file() {
            return Err(Error::NotAModel(folder));
        }
        let mut listing = String::new();
        for name in SETTINGS.iter().chain([&SAFETENSORS]).chain(EXPORTS.as_flattened()) {
            let path = folder.join(name);
            if path.is_file() {
                listing += &format!("{name} {}\n", self.file_sha256(&path).map_err(at(&path))?);
            }
        }
        let fingerprint = sha256(listing.as_bytes());
        if revision.is_some_and(|revision| revision != fingerprint) {
            return Err(Error::Changed(folder));
        }
        Ok(Checkpoint { name: folder.to_string_lossy().into_owned(), revision: fingerprint, folder })
    }

    fn commit(&self, name: &str, revision: &str, home: &Path) -> Result<String, Error> {
        if names::is_commit(revision) {
            return Ok(revision.to_lowercase());
        }
        if !names::is_plain(revision) {
            return Err(Error::BadRevision(revision.into()));
        }
        let note = home.join("refs").join(revision);
        if let Some(commit) = read_json::<String>(&note).filter(|commit| names::is_commit(commit)) {
            return Ok(commit);
        }
        let commit = self.remote_commit(name, revision)?;
        write_json(&note, &commit)?;
        Ok(commit)
    }

    /// The settings and one set of weights. Only paths named in this file are ever taken from the listing.
    fn needed_files(&self, checkpoint: &Checkpoint) -> Result<Vec<Expected>, Error> {
        let Checkpoint { name, revision, folder } = checkpoint;
        if let Some(files) = read_json(&folder.join(MANIFEST)) {
            return Ok(files);
        }
        let mut files = self.remote_files(name, revision)?;
        let has = |path: &str| files.iter().any(|file| file.path == path);
        let lacks = |missing| Error::Incomplete { name: name.clone(), missing };
        if let Some(missing) = SETTINGS[..2].iter().find(|path| !has(path)) {
            return Err(lacks(missing));
        }
        let is_convertible = || {
            let config: serde_json::Value =
                self.look_up(name, &format!("{name}/resolve/{revision}/config.json"))?;
            Ok(CONVERTIBLE.iter().any(|kind| config["model_type"] == *kind))
        };
        let weights: &[&str] = match EXPORTS.iter().find(|[graph, _]| has(graph)) {
            Some(export) if !has(SAFETENSORS) || !is_convertible()? => export,
            _ if has(SAFETENSORS) => &[SAFETENSORS],
            _ => return Err(lacks("model.safetensors and no ONNX export (.bin weights are not read)")),
        };
        files.retain(|file| SETTINGS.iter().chain(weights).any(|path| file.path == *path));
        write_json(&folder.join(MANIFEST), &files)?;
        Ok(files)
    }

    fn complete(&self, checkpoint: &Checkpoint, files: &[Expected], progress: Progress) -> Result<(), Error> {
        let Checkpoint { name, revision, folder } = checkpoint;
        let missing = || files.iter().filter(|file| !self.is_intact(folder, file)).collect::<Vec<_>>();
        if missing().is_empty() {
            return Ok(());
        }
        let staging = Staging::beside(folder)?;
        // Another process may have fetched them while this one waited.
        let missing = missing();
        let url = format!("{}/{name}/resolve/{revision}/", self.endpoint);
        let (total, mut before) = (missing.iter().fold(0, |sum, file| file.size.saturating_add(sum)), 0);
        for (index, file) in missing.iter().enumerate() {
            let partial = staging.folder.join("download");
            let overall = |_: &str, done, _| progress(name, before + done, Some(total));
            self.download(&format!("{url}{}", file.path), file, &partial, &overall).map_err(|cause| {
                let files =
                    missing[index..].iter().map(|file| file.path.as_str()).collect::<Vec<_>>().join(", ");
                Error::Download { name: name.clone(), cause, files, url: url.clone(), folder: folder.clone() }
            })?;
            let path = folder.join(&file.path);
            create_parent(&path)?;
            fs::rename(&partial, &path).map_err(at(&path))?;
            before += file.size;
        }
        Ok(())
    }
}
