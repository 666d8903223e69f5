//! Copying a run into another folder.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use whyclust::Model;

use crate::folder::{Folder, MODEL, STORE};
use crate::input::{ROWS, VECTORS};
use crate::state::{self, State, snapshot};
use crate::{Error, FILES, Result};

/// Copies a run to a new or empty folder, or over another run, which a failure leaves whole.
///
/// Unless `discard_edits`, a run with edits is replaced only by one that has those edits too.
pub fn copy(from: &Path, to: &Path, discard_edits: bool) -> Result<()> {
    let _readers = Folder::share(from)?;
    State::load(from)?;
    Model::load(&from.join(MODEL))?;
    if to.canonicalize().ok() == from.canonicalize().ok() {
        return Ok(());
    }
    let folder = Folder::create(to)?;
    let (ours, theirs) = (state::edits(from), state::edits(to));
    let at_that_point = from.join(if theirs < ours { snapshot(theirs) } else { MODEL.into() });
    if theirs > 0 && !discard_edits && fs::read(at_that_point).ok() != fs::read(to.join(MODEL)).ok() {
        return Err(Error::OtherEdits(to.into()));
    }
    let staging = folder.stage()?;
    let names = FILES.iter().chain(&[state::FILE, ROWS, VECTORS]).map(ToString::to_string);
    for name in names.chain((0..ours.max(theirs)).map(snapshot)) {
        match File::open(from.join(&name)) {
            Ok(mut file) => staging.write(&name, |out| io::copy(&mut file, out).map(drop))?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => staging.remove(&name)?,
            Err(cause) => return Err(Error::Read(from.join(name), cause)),
        }
    }
    copy_store(&from.join(STORE), &to.join(STORE)).map_err(Error::write(to))?;
    staging.publish()
}

/// The store only saves time, and its files are checked when read, so they need not arrive together.
fn copy_store(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from).into_iter().flatten() {
        let entry = entry?;
        fs::create_dir_all(to)?;
        io::copy(&mut File::open(entry.path())?, &mut File::create(to.join(entry.file_name()))?)?;
    }
    Ok(())
}
