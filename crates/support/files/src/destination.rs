//! A single file of the user's choice.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::commit::{Kept, set_aside};
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::{ledger, system};

/// What a caller makes of a file that is in the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// It is of the kind that is being written, and may be replaced.
    Replaceable,
    /// It is of that kind, but may hold the user's changes. It is moved to a free name, unless the new file is the same.
    Changed,
    /// It is something else, and the job is refused.
    Other,
}

/// A file that is replaced whole or not at all, and keeps its permissions.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    kind: &'static str,
    judge: fn(&Path) -> Found,
    draft: BufWriter<NamedTempFile>,
}

impl Destination {
    /// Checks that `path` may be written with `kind`, such as "a NumPy file". `judge` looks at a file that is there.
    pub fn new(path: &Path, inputs: &Inputs, kind: &'static str, judge: fn(&Path) -> Found) -> Result<Self> {
        if inputs.contains(path) {
            return Err(Error::OwnInput(path.into()));
        }
        // A link stays a link, to the new file.
        let path =
            if path.is_symlink() { path.canonicalize().map_err(Error::write(path))? } else { path.into() };
        look(&path, kind, judge)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().make_in(folder, |draft| system::create_like(draft, &path));
        let draft = BufWriter::with_capacity(1 << 16, draft.map_err(Error::write(&path))?);
        Ok(Self { path, kind, judge, draft })
    }

    /// Writes the file, and puts it in place. Returns the file that was moved out of its way, if any was.
    pub fn write(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Option<Kept>> {
        write(&mut self.draft).map_err(Error::write(&self.path))?;
        self.finish()
    }

    /// The new file, for a caller who writes it bit by bit.
    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.draft
    }

    /// Puts what was written in place.
    pub fn finish(self) -> Result<Option<Kept>> {
        let in_the_way = look(&self.path, self.kind, self.judge)?;
        put_in_place(self.draft, &self.path, in_the_way).map_err(Error::write(&self.path))
    }
}

impl Found {
    /// [`Self::Replaceable`] if the file starts with `magic`.
    pub fn by_magic(path: &Path, magic: &[u8]) -> Self {
        let mut start = vec![0; magic.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        if read.is_ok() && start == magic { Self::Replaceable } else { Self::Other }
    }
}

/// Judges what is at `path`, and fails if it cannot or must not be replaced. A missing or empty file can be.
fn look(path: &Path, kind: &'static str, judge: fn(&Path) -> Found) -> Result<Found> {
    system::check_replaceable(path).map_err(Error::blocked(path))?;
    let has_content = fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0);
    if !has_content {
        return Ok(Found::Replaceable);
    }
    match judge(path) {
        Found::Other => Err(Error::OtherKind { path: path.into(), kind }),
        judgement => Ok(judgement),
    }
}

fn put_in_place(draft: BufWriter<NamedTempFile>, path: &Path, in_the_way: Found) -> io::Result<Option<Kept>> {
    let draft = draft.into_inner().map_err(io::IntoInnerError::into_error)?;
    system::sync(draft.as_file())?;
    let mut kept = None;
    if in_the_way == Found::Changed && !is_same(path, draft.path()) {
        kept = Some(set_aside(path)?);
    }
    draft.into_temp_path().persist(path)?;
    Ok(kept)
}

/// Whether two files can be read and have the same bytes.
fn is_same(old: &Path, new: &Path) -> bool {
    let new_hash = File::open(new).and_then(|file| ledger::hash_file(&file)).ok();
    ledger::matches(old, new_hash.as_ref())
}
