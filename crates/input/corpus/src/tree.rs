//! The files of a folder or a zip archive.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::error::{Error, Result, damaged};
use crate::files::extension;
use crate::inert::{printable, shown};
use crate::input::Input;
use crate::limits::{self, TABLE_BYTES, too_large};

/// Hidden files are not among them.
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
    index: usize,
}

enum Store {
    Folder(Vec<PathBuf>),
    /// The archive, the most that it may unpack to, and the packed bytes of its files.
    Archive(ZipArchive<Cursor<bytes::Bytes>>, usize, u128),
}

impl Entry {
    /// The path of its folder, and its name.
    pub fn split(&self) -> (&str, &str) {
        self.path.rsplit_once('/').unwrap_or(("", &self.path))
    }

    pub fn extension(&self) -> String {
        extension(Path::new(self.split().1))
    }
}

fn unreadable(cause: impl ToString) -> Error {
    damaged("zip archive", cause)
}

impl Tree {
    /// Links to folders are passed over.
    pub fn folder(root: &Path) -> Result<Self> {
        let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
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
        let name =
            |path: &PathBuf| path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let store = Store::Folder(files.iter().map(|file| root.join(file)).collect());
        Ok(Self::new(shown(root), files.iter().map(name).enumerate(), store))
    }

    pub fn archive(name: String, bytes: bytes::Bytes) -> Result<Self> {
        let limit = limits::unpacked(bytes.len());
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (mut files, mut packed) = (Vec::new(), 0);
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(unreadable)?;
            let path = file.name().map_err(unreadable)?.replace('\\', "/");
            let is_hidden = |part: &str| part == "__MACOSX" || (part.starts_with('.') && part != ".");
            if file.is_file() && !path.split('/').any(is_hidden) {
                packed += u128::from(file.compressed_size());
                files.push((index, path));
            }
        }
        Ok(Self::new(name, files.into_iter(), Store::Archive(archive, limit, packed)))
    }

    fn new(name: String, files: impl Iterator<Item = (usize, String)>, store: Store) -> Self {
        let mut files: Vec<Entry> = files.map(|(index, path)| Entry { path, index }).collect();
        files.sort_by(|a, b| a.path.split('/').cmp(b.path.split('/')));
        Self { name, files, store }
    }

    /// Opens a file. Each file of an archive may unpack to its share of the archive's limit, at every depth.
    pub fn open(&mut self, entry: &Entry) -> Result<Input> {
        let (archive, limit, packed) = match &mut self.store {
            Store::Folder(paths) => return Input::file(&paths[entry.index]),
            Store::Archive(archive, limit, packed) => (archive, *limit, *packed),
        };
        let file = archive.by_index(entry.index).map_err(unreadable)?;
        let share = limit as u128 * u128::from(file.compressed_size()) / packed.max(1);
        let allowance = (share as usize).min(TABLE_BYTES);
        let mut bytes = Vec::new();
        // The size that an archive declares refuses it at once, but may be false.
        if file.size() > allowance as u64
            || file.take(allowance as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > allowance
        {
            return Err(too_large("the unpacked archive", limit.min(TABLE_BYTES)));
        }
        Input::stream(&entry.path, Box::new(Cursor::new(bytes)), Some(allowance))
    }

    /// Says in which file an error is.
    pub fn blame(&self, entry: &Entry) -> impl Fn(Error) -> Error + Send + use<> {
        let file = format!("{}/{}", self.name.trim_end_matches('/'), printable(&entry.path, 500));
        move |cause| Error::InFile { file: file.clone(), cause: Box::new(cause) }
    }
}
