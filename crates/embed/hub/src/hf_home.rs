//! The token and the checkpoints that huggingface_hub keeps. They are only ever read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::checkpoint::{MODULES, POOLING, PROMPTS, settings_and_weights};
use crate::checksum::{Checksum, Expected, read_sha256};
use crate::names;
use crate::variables::Variables;

/// huggingface_hub's own folder. By default it is below `~/.cache` on every system.
fn home(variables: &Variables) -> Option<PathBuf> {
    if let Some(home) = variables.path(&["HF_HOME"]) {
        return Some(home);
    }
    let caches = match variables.path(&["XDG_CACHE_HOME"]) {
        Some(caches) => caches,
        None => variables.home()?.join(".cache"),
    };
    Some(caches.join("huggingface"))
}

pub(crate) fn token(variables: &Variables) -> Option<String> {
    if variables.is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
        return None;
    }
    if let Some(token) = variables.text(&["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"]).and_then(usable_token) {
        return Some(token);
    }
    let path = match variables.path(&["HF_TOKEN_PATH"]) {
        Some(path) => path,
        None => home(variables)?.join("token"),
    };
    usable_token(&fs::read_to_string(path).ok()?)
}

/// The token in some text, if it is fit for an HTTP header.
fn usable_token(text: &str) -> Option<String> {
    let token = text.trim_start_matches('\u{feff}').trim();
    let is_usable = !token.is_empty() && token.chars().all(|character| character.is_ascii_graphic());
    is_usable.then(|| token.to_owned())
}

/// One model's folder in huggingface_hub's cache.
pub(crate) struct Repository {
    folder: PathBuf,
}

/// The files of one commit that have been fetched, which need not be all.
pub(crate) struct Snapshot {
    pub commit: String,
    pub folder: PathBuf,
    pub files: Vec<Expected>,
    /// Whether it is known to lack no setting. transformers alone fetches none of sentence-transformers'.
    pub has_every_setting: bool,
}

impl Repository {
    pub fn of(name: &str, variables: &Variables) -> Option<Self> {
        let cache = variables.path(&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"]);
        let cache = cache.or_else(|| Some(home(variables)?.join("hub")))?;
        Some(Self { folder: cache.join(format!("models--{}", name.replace('/', "--"))) })
    }

    /// A copy of this file in any commit: most commits leave the weights as they were.
    pub fn find(&self, file: &Expected) -> Option<PathBuf> {
        let snapshots = fs::read_dir(self.folder.join("snapshots")).ok()?.flatten();
        snapshots
            .map(|snapshot| snapshot.path().join(&file.path))
            .find(|path| file.matches(path, read_sha256))
    }

    pub fn snapshot(&self, revision: &str) -> Option<Snapshot> {
        let commit = if names::is_commit(revision) {
            revision.to_lowercase()
        } else {
            let ref_file = self.folder.join("refs").join(names::as_path(revision));
            fs::read_to_string(ref_file).ok()?.trim().to_owned()
        };
        if !names::is_commit(&commit) {
            return None;
        }
        let folder = self.folder.join("snapshots").join(&commit);
        let files = settings_and_weights().chain([PROMPTS]).filter_map(|path| describe(&folder, path));
        let has_every_setting = [MODULES, POOLING].iter().all(|path| folder.join(path).is_file())
            || self.folder.join(".no_exist").join(&commit).join(MODULES).is_file();
        Some(Snapshot { files: files.collect(), commit, folder, has_every_setting })
    }
}

/// A file is a link to a blob that is named by its checksum, except on systems without links.
fn describe(folder: &Path, path: &str) -> Option<Expected> {
    let file = folder.join(path);
    let size = fs::metadata(&file).ok()?.len();
    let named = fs::read_link(&file).ok().and_then(|blob| Checksum::parse(blob.file_name()?.to_str()?));
    let checksum = named.or_else(|| read_sha256(&file).ok().map(Checksum::Sha256))?;
    Some(Expected { path: path.into(), size, checksum })
}
