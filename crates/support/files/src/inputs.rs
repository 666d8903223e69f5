//! The files that a job reads, under whatever names.

use std::path::Path;

use same_file::Handle;

/// Files that must not be replaced or removed.
#[derive(Debug, Default)]
pub struct Inputs(Vec<Handle>);

impl Inputs {
    /// These files. `-` stands for standard input; what is no plain file is passed over.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let open = |path: &Path| if path == "-" { Handle::stdin().ok() } else { handle(path) };
        Self(paths.into_iter().filter_map(|path| open(path.as_ref())).collect())
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        !self.0.is_empty() && handle(path).is_some_and(|file| self.0.contains(&file))
    }
}

/// The handle of a plain file. Opening a named pipe would wait for its writer.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
