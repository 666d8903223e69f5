//! From a name or a folder to a checkpoint on this machine.

use std::path::{Path, PathBuf};

use crate::cache::{Cache, Progress};
use crate::checkpoint::{self, CONFIG, Checkpoint, MANIFEST, MANIFEST_WITHOUT_PROMPTS};
use crate::checksum::Expected;
use crate::error::Error;
use crate::files::{read_json, write_json};
use crate::hf_home::{Repository, Snapshot};
use crate::listing::Remote;
use crate::names;
use crate::pins::Pin;

impl Cache {
    /// Finds a model by folder or hub name, and fetches whatever is missing or damaged: from huggingface_hub's
    /// cache if that has the same bytes, else from the hub.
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
        let name = &names::canonical(name_or_folder)?;
        let wanted = revision.or(Pin::of(name).map(|pin| pin.commit)).unwrap_or("main");
        if !names::is_plain(wanted) {
            return Err(Error::BadRevision(wanted.into()));
        }
        let remote = Remote { cache: self, name, progress };
        // Remembers which commit a branch or a tag had on first use.
        let ref_file = remote.folder().join("refs").join(names::as_path(wanted));
        let known_commit =
            if names::is_commit(wanted) { Some(wanted.to_lowercase()) } else { read_json(&ref_file) };
        let known_commit = known_commit.filter(|commit: &String| names::is_commit(commit));

        let (checkpoint, files) = match remote.look_up(wanted, known_commit.as_deref()) {
            Ok(listed) => listed,
            // The hub cannot be asked, so huggingface_hub's cache has to say what the model is.
            Err(error @ Error::Lookup { .. }) => {
                let Some(snapshot) = remote.snapshot(known_commit.as_deref().unwrap_or(wanted)) else {
                    return Err(error);
                };
                let config = || Ok(read_json(&snapshot.folder.join(CONFIG)).unwrap_or_default());
                match checkpoint::needed(name, snapshot.files, config) {
                    Ok(files) if snapshot.has_every_setting => {
                        let checkpoint = remote.checkpoint(snapshot.commit);
                        write_json(&checkpoint.folder.join(MANIFEST), &files)?;
                        (checkpoint, files)
                    }
                    // With a setting missing it could give other vectors than its commit, so it is not called that.
                    Ok(_) if revision.is_none() => return self.local_model(&snapshot.folder, None),
                    _ => return Err(error),
                }
            }
            Err(error) => return Err(error),
        };
        if known_commit.is_none() {
            write_json(&ref_file, &checkpoint.revision)?;
        }
        remote.complete(&checkpoint, &files)?;
        // A caller with a revision has used the model before, and has its prompt. A cache that served without a
        // network goes on serving, so a failure here only leaves `may_lack_prompt` true.
        if revision.is_none() && checkpoint.may_lack_prompt() {
            let _ = remote.add_prompts(&checkpoint, files);
        }
        Ok(checkpoint)
    }
}

impl Remote<'_> {
    /// The model's folder in the cache, which holds a folder for each commit.
    fn folder(&self) -> PathBuf {
        self.cache.root.join("models").join(names::as_path(self.name))
    }

    fn checkpoint(&self, commit: String) -> Checkpoint {
        Checkpoint { name: self.name.into(), folder: self.folder().join(&commit), revision: commit }
    }

    /// What huggingface_hub's cache has of a revision.
    fn snapshot(&self, revision: &str) -> Option<Snapshot> {
        Repository::of(self.name, &self.cache.variables)?.snapshot(revision)
    }

    /// A revision's checkpoint and the files that it needs. The hub is asked only for what is not known.
    fn look_up(
        &self,
        revision: &str,
        known_commit: Option<&str>,
    ) -> Result<(Checkpoint, Vec<Expected>), Error> {
        let commit = match known_commit {
            Some(commit) => commit.to_owned(),
            None => self.commit(revision)?,
        };
        let checkpoint = self.checkpoint(commit);
        let files = self.needed(&checkpoint)?;
        Ok((checkpoint, files))
    }

    /// The files of a checkpoint: as pinned, as recorded, or as the hub lists them.
    fn needed(&self, checkpoint: &Checkpoint) -> Result<Vec<Expected>, Error> {
        let pinned = Pin::of(self.name).filter(|pin| pin.commit == checkpoint.revision).map(Pin::files);
        let recorded = || checkpoint.listed(MANIFEST).or_else(|| checkpoint.listed(MANIFEST_WITHOUT_PROMPTS));
        if let Some(files) = pinned.or_else(recorded) {
            return Ok(files);
        }
        let files = self.files(&checkpoint.revision)?;
        write_json(&checkpoint.folder.join(MANIFEST), &files)?;
        Ok(files)
    }

    /// Fetches the file of prompts, which version 0.1 left out, and records it with the other `files`.
    fn add_prompts(&self, checkpoint: &Checkpoint, mut files: Vec<Expected>) -> Result<(), Error> {
        let listed = match self.files(&checkpoint.revision) {
            Ok(listed) => listed,
            Err(error) => match self.snapshot(&checkpoint.revision) {
                Some(snapshot) if snapshot.has_every_setting => snapshot.files,
                _ => return Err(error),
            },
        };
        files.extend(listed.into_iter().filter(|file| file.path == checkpoint::PROMPTS));
        self.complete(checkpoint, &files)?;
        write_json(&checkpoint.folder.join(MANIFEST), &files)
    }
}
