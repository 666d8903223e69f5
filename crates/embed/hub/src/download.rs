//! Bringing in the files that a checkpoint lacks.
//!
//! An unfinished file stays in a folder beside the checkpoint's, and the next try or the next process goes on
//! from its end. Nothing shortens it, and each byte is written at its own place, so processes that share it
//! without a lock write the same bytes to the same places.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use ureq::Body;
use ureq::http::Response;
use url::Url;

use crate::checkpoint::Checkpoint;
use crate::checksum::{Expected, read_sha256};
use crate::error::Error;
use crate::files;
use crate::hf_home::Repository;
use crate::listing::Remote;
use crate::retry::{Failure, retry};

impl Remote<'_> {
    /// Fetches each of these files that is missing or damaged.
    pub fn complete(&self, checkpoint: &Checkpoint, needed: &[Expected]) -> Result<(), Error> {
        let folder = &checkpoint.folder;
        if self.missing(folder, needed).is_empty() {
            return Ok(());
        }
        let _turn = files::take_turn(folder);
        // Another process may have fetched them while this one waited.
        let wanted = self.missing(folder, needed);
        let total_bytes = wanted.iter().fold(0, |sum, file| file.size.saturating_add(sum));
        let mut bytes_before = 0;
        for file in wanted {
            let progress = |done| (self.progress)(&checkpoint.name, bytes_before + done, Some(total_bytes));
            // Without locks, another process can finish the file and move it at any moment.
            let is_done = || self.cache.is_intact(folder, file);
            if !is_done()
                && let Err(error) = self.fetch(checkpoint, file, needed, &progress)
                && !is_done()
            {
                return Err(error);
            }
            bytes_before += file.size;
        }
        files::sweep(folder);
        Ok(())
    }

    fn missing<'a>(&self, folder: &Path, needed: &'a [Expected]) -> Vec<&'a Expected> {
        needed.iter().filter(|file| !self.cache.is_intact(folder, file)).collect()
    }

    /// Puts one of the `needed` files in its place. An error lists all those that are still missing.
    fn fetch(
        &self,
        checkpoint: &Checkpoint,
        file: &Expected,
        needed: &[Expected],
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        let Checkpoint { name, revision, folder } = checkpoint;
        let path = folder.join(&file.path);
        let (parent, unfinished) = files::unfinished(folder);
        let partial = parent.join(unfinished).join(file.path.replace('/', "-"));
        files::create_parent(&path)?;
        files::create_parent(&partial)?;

        let address = format!("{name}/resolve/{revision}/");
        if let Err(cause) = self.obtain(&address, file, &partial, progress) {
            let missing: Vec<&str> =
                self.missing(folder, needed).iter().map(|file| file.path.as_str()).collect();
            return Err(Error::Download {
                name: name.clone(),
                cause: cause.into(),
                files: missing.join(", ").into(),
                url: format!("{}/{address}", self.cache.shown_endpoint()).into(),
                folder: folder.clone(),
            });
        }
        if self.cache.is_intact(folder, file) {
            return Ok(());
        }
        files::rename(&partial, &path).map_err(Error::io(&path))
    }

    /// Makes `partial` the whole file, checked. The error is the cause, in words.
    fn obtain(
        &self,
        address: &str,
        file: &Expected,
        partial: &Path,
        progress: &dyn Fn(u64),
    ) -> Result<(), String> {
        let cannot_write = |error| cannot_write(partial, &error);
        let local_copy =
            Repository::of(self.name, &self.cache.variables).and_then(|repository| repository.find(file));
        let url = self.cache.url(&format!("{address}{}", file.path))?;
        loop {
            let opened = File::options().write(true).create(true).truncate(false).open(partial);
            let mut out = opened.map_err(cannot_write)?;
            let is_resumed = out.seek(SeekFrom::End(0)).map_err(cannot_write)? > 0;
            if let Some(local_copy) = &local_copy {
                // A copy, so that neither cache can change or remove the other's file.
                out.rewind().map_err(cannot_write)?;
                let mut source = File::open(local_copy).map_err(cannot_write)?;
                io::copy(&mut source, &mut out).map_err(cannot_write)?;
            } else {
                retry(|pause| self.pause(pause), || self.download(&url, file, &mut out, partial, progress))?;
            }
            out.sync_all().map_err(cannot_write)?;
            drop(out);
            if file.matches(partial, read_sha256) {
                progress(file.size);
                return Ok(());
            }
            fs::remove_file(partial).map_err(cannot_write)?;
            // What an earlier process left may be the damaged part.
            if !is_resumed {
                return Err(format!("{} arrived with a wrong checksum", file.path));
            }
        }
    }

    /// One try at the bytes from the position of `out` on.
    fn download(
        &self,
        url: &Url,
        file: &Expected,
        out: &mut File,
        partial: &Path,
        progress: &dyn Fn(u64),
    ) -> Result<(), Failure> {
        let cannot_write = |error| Failure::Final(cannot_write(partial, &error));
        let at_hand = out.stream_position().map_err(cannot_write)?;
        if at_hand >= file.size {
            return Ok(());
        }
        let response = self.cache.get(url, at_hand)?;
        // A server may ignore the range, and start from the first byte.
        let start = range_start(&response);
        let mut done = out.seek(SeekFrom::Start(start.unwrap_or(0).min(at_hand))).map_err(cannot_write)?;
        let is_whole_file = start.is_none() && response.body().content_length().is_some();
        let mut body = response.into_body().into_reader().take((file.size - done).saturating_add(1));
        let broken = |why: String, bytes_at_hand| Failure::Broken {
            cause: format!("{} broke off ({why})", file.path),
            bytes_at_hand,
        };
        let mut buffer = vec![0; 1 << 18];
        loop {
            let count = body.read(&mut buffer).map_err(|error| broken(error.to_string(), done))?;
            if count == 0 {
                break;
            }
            out.write_all(&buffer[..count]).map_err(cannot_write)?;
            done += count as u64;
            // The last byte is reported once the file has been checked.
            progress(done.min(file.size.saturating_sub(1)));
        }
        if done < file.size && !is_whole_file {
            return Err(broken("it ended early".into(), done));
        }
        Ok(())
    }
}

/// The byte at which a partial answer starts: 100 for `Content-Range: bytes 100-199/200`.
fn range_start(response: &Response<Body>) -> Option<u64> {
    if response.status() != 206 {
        return None;
    }
    let range = response.headers().get("content-range")?.to_str().ok()?;
    range.strip_prefix("bytes ")?.split('-').next()?.parse().ok()
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {} ({error})", path.display())
}
