//! From a name or a folder to a checkpoint on this machine.

use std::path::Path;

use crate::cache::{Cache, Progress};
use crate::checkpoint::{self, CONFIG, Checkpoint, MANIFEST, MANIFEST_WITHOUT_PROMPTS};
use crate::checksum::Expected;
use crate::error::Error;
use crate::files::{read_json, write_json};
use crate::hf_home::Repository;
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
        let home = self.root.join("models").join(names::as_path(name));
        let at =
            |commit: String| Checkpoint { name: name.clone(), folder: home.join(&commit), revision: commit };
        let note = home.join("refs").join(names::as_path(wanted));
        let known = if names::is_commit(wanted) { Some(wanted.to_lowercase()) } else { read_json(&note) };
        let known = known.filter(|commit: &String| names::is_commit(commit));

        let found = known.clone().map_or_else(|| remote.commit(wanted), Ok).map(at);
        let (checkpoint, files) = match found.and_then(|found| Ok((remote.needed(&found)?, found))) {
            Ok((files, checkpoint)) => (checkpoint, files),
            // The hub cannot be asked, so huggingface_hub's cache has to say what the model is.
            Err(error @ Error::Lookup { .. }) => {
                let kept = Repository::of(name, &self.variables);
                let Some(kept) = kept.and_then(|kept| kept.snapshot(known.as_deref().unwrap_or(wanted)))
                else {
                    return Err(error);
                };
                let config = || Ok(read_json(&kept.folder.join(CONFIG)).unwrap_or_default());
                match checkpoint::needed(name, kept.files, config) {
                    Ok(files) if kept.has_every_setting => {
                        let checkpoint = at(kept.commit);
                        write_json(&checkpoint.folder.join(MANIFEST), &files)?;
                        (checkpoint, files)
                    }
                    // With a setting missing it could give other vectors than its commit, so it is not called that.
                    Ok(_) if revision.is_none() => return self.local_model(&kept.folder, None),
                    _ => return Err(error),
                }
            }
            Err(error) => return Err(error),
        };
        if known.is_none() {
            write_json(&note, &checkpoint.revision)?;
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

    fn add_prompts(&self, checkpoint: &Checkpoint, mut files: Vec<Expected>) -> Result<(), Error> {
        let listed = self.files(&checkpoint.revision).or_else(|error| {
            let kept = Repository::of(self.name, &self.cache.variables);
            let kept = kept.and_then(|kept| kept.snapshot(&checkpoint.revision));
            kept.filter(|kept| kept.has_every_setting).map(|kept| kept.files).ok_or(error)
        })?;
        files.extend(listed.into_iter().filter(|file| file.path == checkpoint::PROMPTS));
        self.complete(checkpoint, &files)?;
        write_json(&checkpoint.folder.join(MANIFEST), &files)
    }
}
