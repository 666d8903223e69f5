//! Copying a run into another folder.

use std::io;
use std::path::Path;

use whyclust::Context;
use whyclust_files::{Error as FileError, Folder, Inputs, Snapshot};

use crate::error::{Error, Result};
use crate::names::{self, COORDINATES, FILES, STORE, VECTORS};
use crate::publish::Publisher;
use crate::run::Run;
use crate::stored::{Stored, has_edits};

/// Copies a run to a new or empty folder, or over another run, which a failure leaves whole. Results that the user has
/// changed are not copied, but written afresh.
///
/// Unless `discard_edits`, a run with edits is replaced only by one that has those edits too.
pub fn copy(from: &Path, to: &Path, discard_edits: bool, context: &Context) -> Result<()> {
    let ours = Snapshot::lend(from, Stored::load)?;
    if to.canonicalize().ok() == from.canonicalize().ok() {
        return Ok(());
    }
    let mut folder = Folder::create(to, Inputs::default())?;
    let is_earlier = |theirs: Stored| ours.frames.starts_with(&theirs.frames);
    if has_edits(to) && !discard_edits && !Snapshot::lend(to, Stored::load).is_ok_and(is_earlier) {
        return Err(Error::OtherEdits(to.into()));
    }
    crate::store::copy(&from.join(STORE), &to.join(STORE))
        .map_err(|cause| FileError::Write(to.into(), cause))?;
    let files = Snapshot::new(from)?;
    let opened: Result<Vec<_>, _> =
        files.names().map(|name| files.open(name).map(|file| (name, file))).collect();
    let (opened, stale) = match opened.ok().filter(|_| ours.is_current && !ours.state.is_stale) {
        Some(opened) => {
            let later = (0..).map(names::frame).take_while(|name| to.join(name).exists());
            let older = (0..).map(names::model_before).take_while(|name| to.join(name).exists());
            (
                opened,
                FILES.iter().chain(&[VECTORS]).map(ToString::to_string).chain(later).chain(older).collect(),
            )
        }
        None => {
            let context = context.clone().with_store(to.join(STORE));
            Run::read(from, &context)?.publish(&mut folder, 0, &context)?;
            (
                Vec::from_iter(files.open(COORDINATES).map(|file| (COORDINATES, file))),
                vec![COORDINATES.into()],
            )
        }
    };
    let publisher = Publisher { staging: folder.stage()?, context, is_fit: false };
    for (name, mut file) in opened {
        publisher.staging.write(name, |out| io::copy(&mut file, out).map(drop))?;
    }
    stale.iter().try_for_each(|name: &String| publisher.staging.remove(name))?;
    publisher.publish()
}
