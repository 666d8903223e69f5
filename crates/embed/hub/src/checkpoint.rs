//! What a checkpoint is made of.

use std::path::PathBuf;

use crate::checksum::Expected;
use crate::error::Error;
use crate::files::read_json;

/// The files besides the weights that decide what vectors a model gives a text as it stands. The first two
/// are required.
pub const SETTINGS: [&str; 6] =
    [CONFIG, "tokenizer.json", "tokenizer_config.json", MODULES, "sentence_bert_config.json", POOLING];
pub(crate) const CONFIG: &str = "config.json";
/// Only a sentence-transformers model has it.
pub(crate) const MODULES: &str = "modules.json";
pub(crate) const POOLING: &str = "1_Pooling/config.json";
/// Names the prompt to put before each text. A caller keeps the prompt itself, so no fingerprint covers this.
pub(crate) const PROMPTS: &str = "config_sentence_transformers.json";
const SAFETENSORS: &str = "model.safetensors";
/// A checkpoint's own ONNX export, and the file of weights that a big one has beside it.
const EXPORTS: [[&str; 2]; 2] =
    [["onnx/model.onnx", "onnx/model.onnx_data"], ["model.onnx", "model.onnx_data"]];
/// Architectures whose safetensors are preferred to an ONNX export: every precision can be made from them.
const CONVERTIBLE: [&str; 5] = ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet"];

/// Lists the files that a commit needs, with their checksums.
pub(crate) const MANIFEST: &str = "whyclust-files-2.json";
/// The same as version 0.1 wrote it, without [`PROMPTS`].
pub(crate) const MANIFEST_WITHOUT_PROMPTS: &str = "whyclust-files.json";

/// A model's files on this machine, and what identifies them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// The canonical hub name, or the absolute path of a folder.
    pub name: String,
    /// The commit, or for a folder a fingerprint of its weights, settings and tokenizer.
    pub revision: String,
    /// Where the files are.
    pub folder: PathBuf,
}

impl Checkpoint {
    /// Whether the model may have a prompt that its folder does not show: version 0.1 fetched it without that
    /// file, and the hub has not been reached since.
    pub fn may_lack_prompt(&self) -> bool {
        !self.folder.join(PROMPTS).is_file()
            && self.listed(MANIFEST).is_none()
            && self.listed(MANIFEST_WITHOUT_PROMPTS).is_some_and(|files| has(&files, MODULES))
    }

    pub(crate) fn listed(&self, manifest: &str) -> Option<Vec<Expected>> {
        read_json(&self.folder.join(manifest))
    }
}

/// The settings and every kind of weights, in the order of a folder's fingerprint.
pub(crate) fn settings_and_weights() -> impl Iterator<Item = &'static str> {
    SETTINGS.into_iter().chain([SAFETENSORS]).chain(EXPORTS.into_iter().flatten())
}

pub(crate) fn has(files: &[Expected], path: &str) -> bool {
    files.iter().any(|file| file.path == path)
}

/// The settings, the prompts and one set of weights. Only paths named in this file are ever taken from a listing.
/// `config` reads `config.json`, if there is a choice of weights.
pub(crate) fn needed(
    name: &str,
    mut files: Vec<Expected>,
    config: impl Fn() -> Result<serde_json::Value, Error>,
) -> Result<Vec<Expected>, Error> {
    let has = |path: &str| has(&files, path);
    let lacks = |missing| Error::Incomplete { name: name.into(), missing };
    if let Some(missing) = SETTINGS[..2].iter().find(|path| !has(path)) {
        return Err(lacks(missing));
    }
    let export = EXPORTS.iter().find(|[graph, _]| has(graph));
    let weights: &[&str] = match export {
        Some(export) if !has(SAFETENSORS) || !is_convertible(&config()?) => export,
        _ if has(SAFETENSORS) => &[SAFETENSORS],
        _ => return Err(lacks("model.safetensors and no ONNX export (.bin weights are not read)")),
    };
    files.retain(|file| {
        let path = file.path.as_str();
        SETTINGS.contains(&path) || path == PROMPTS || weights.contains(&path)
    });
    Ok(files)
}

fn is_convertible(config: &serde_json::Value) -> bool {
    CONVERTIBLE.iter().any(|&model_type| config["model_type"] == model_type)
}
