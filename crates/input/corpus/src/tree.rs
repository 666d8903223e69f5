//! The files of a folder or a zip archive.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::error::{Error, Result, damaged};
use crate::files::extension;
use crate::inert::{printable, shown};
use crate::input::Input;
use crate::limits::{self, TABLE_BYTES, too_large};

/// The files of a folder or a zip archive, without the hidden ones.
pub(crate) struct Tree {
    /// Its name, fit for a message.
    pub name: String,
    /// Its files, sorted.
    pub files: Vec<Entry>,
    store: Store,
}

#[derive(Clone)]
pub(crate) struct Entry {
    /// Its path within the tree, with `/` between folders.
    pub path: String,
    /// Its index in the [`Store`].
    index: usize,
}

enum Store {
    Folder(Vec<PathBuf>),
    Archive(Archive),
}

struct Archive {
    zip: ZipArchive<Cursor<bytes::Bytes>>,
    /// The most that it may unpack to.
    unpacked_limit: usize,
    /// The packed bytes of its files.
    packed_bytes: u128,
}

impl Entry {
    /// The path of its folder, which is empty at the top of the tree.
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit_once('/').map_or(&self.path, |(_, name)| name)
    }

    pub fn extension(&self) -> String {
        extension(Path::new(self.name()))
    }
}

fn unreadable(cause: impl ToString) -> Error {
    damaged("zip archive", cause)
}

/// The paths of the files below a folder, relative to it. Hidden files and links to folders are passed over.
fn walk(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let path = root.join(&folder);
        for entry in path.read_dir().map_err(|cause| Error::Open { path: shown(&path), cause })? {
            let entry = entry?;
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type()?.is_dir() {
                folders.push(folder.join(entry.file_name()));
            } else if entry.path().is_file() {
                files.push(folder.join(entry.file_name()));
            }
        }
    }
    Ok(files)
}

impl Archive {
    /// Unpacks a file. Each may unpack to its share of the archive's limit, at every depth.
    fn open(&mut self, entry: &Entry) -> Result<Input> {
        let file = self.zip.by_index(entry.index).map_err(unreadable)?;
        let share =
            self.unpacked_limit as u128 * u128::from(file.compressed_size()) / self.packed_bytes.max(1);
        let allowance = (share as usize).min(TABLE_BYTES);
        let mut bytes = Vec::new();
        // The size that an archive declares refuses it at once, but may be false.
        if file.size() > allowance as u64
            || file.take(allowance as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > allowance
        {
            return Err(too_large("the unpacked archive", self.unpacked_limit.min(TABLE_BYTES)));
        }
        Input::stream(&entry.path, Box::new(Cursor::new(bytes)), Some(allowance))
    }
}

impl Tree {
    pub fn folder(root: &Path) -> Result<Self> {
        let mut files = Vec::new();
        let mut full_paths = Vec::new();
        for (index, relative) in walk(root)?.iter().enumerate() {
            let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
            files.push(Entry { path: parts.join("/"), index });
            full_paths.push(root.join(relative));
        }
        Ok(Self::new(shown(root), files, Store::Folder(full_paths)))
    }

    pub fn archive(name: String, bytes: bytes::Bytes) -> Result<Self> {
        let unpacked_limit = limits::unpacked(bytes.len());
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut files = Vec::new();
        let mut packed_bytes = 0;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(unreadable)?;
            let path = file.name().map_err(unreadable)?.replace('\\', "/");
            let is_hidden = |part: &str| part == "__MACOSX" || (part.starts_with('.') && part != ".");
            if file.is_file() && !path.split('/').any(is_hidden) {
                packed_bytes += u128::from(file.compressed_size());
                files.push(Entry { path, index });
            }
        }
        Ok(Self::new(name, files, Store::Archive(Archive { zip, unpacked_limit, packed_bytes })))
    }

    fn new(name: String, mut files: Vec<Entry>, store: Store) -> Self {
        files.sort_by(|a, b| a.path.split('/').cmp(b.path.split('/')));
        Self { name, files, store }
    }

    pub fn open(&mut self, entry: &Entry) -> Result<Input> {
        match &mut self.store {
            Store::Folder(paths) => Input::file(&paths[entry.index]),
            Store::Archive(archive) => archive.open(entry),
        }
    }

    /// Says in which file an error is.
    pub fn blame(&self, entry: &Entry) -> impl Fn(Error) -> Error + Send + use<> {
        let file = format!("{}/{}", self.name.trim_end_matches('/'), printable(&entry.path, 500));
        move |cause| Error::InFile { file: file.clone(), cause: Box::new(cause) }
    }
}
