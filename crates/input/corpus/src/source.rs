//! Where input comes from.

use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::formats::detect::{self, Content};
use crate::formats::{archive, folder};
use crate::inert::{printable, shown};
use crate::input::Input;
use crate::record::{Context, Opened};
use crate::tree::Tree;

/// Where to read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// A file or a folder.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// A file in memory, such as an upload.
    Bytes {
        /// The file's name. It appears in messages, and its extension settles what the content leaves open.
        name: String,
        /// Its content.
        bytes: Arc<[u8]>,
    },
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Path(path) => f.write_str(&shown(path)),
            Self::Stdin => f.write_str("standard input"),
            Self::Bytes { name, .. } => f.write_str(&printable(name, 500)),
        }
    }
}

pub(crate) fn open(source: &Source, context: &Context) -> Result<Opened> {
    let name = source.to_string();
    let content = match source {
        Source::Path(path) if path.is_dir() => Content::Table(folder::open(Tree::folder(path)?, context)?),
        Source::Path(path) => detect::open(Input::file(path)?, context)?,
        Source::Stdin => detect::open(Input::stream(&name, Box::new(io::stdin()), None)?, context)?,
        Source::Bytes { name, bytes } => {
            detect::open(Input::stream(name, Box::new(Cursor::new(bytes.clone())), None)?, context)?
        }
    };
    match content {
        Content::Table(opened) if context.options.sheet.is_some() && !opened.is_workbook => {
            Err(Error::NotWorkbook { name })
        }
        Content::Table(opened) => Ok(opened),
        Content::Archive(bytes) => archive::open(Tree::archive(name, bytes)?, context),
    }
}
