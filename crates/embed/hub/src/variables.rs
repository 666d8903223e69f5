//! Environment variables, read once.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

#[derive(Clone)]
pub(crate) struct Variables(pub Vec<(OsString, OsString)>);

impl Variables {
    pub fn of_process() -> Self {
        Self(std::env::vars_os().collect())
    }

    /// The first of these variables that is set. An empty one counts as unset.
    pub fn get(&self, names: &[&str]) -> Option<&OsStr> {
        names.iter().find_map(|name| {
            let is_it =
                |key: &OsStr| if cfg!(windows) { key.eq_ignore_ascii_case(name) } else { key == *name };
            let (_, value) = self.0.iter().rfind(|(key, _)| is_it(key))?;
            (!value.is_empty()).then_some(&**value)
        })
    }

    pub fn text(&self, names: &[&str]) -> Option<&str> {
        self.get(names)?.to_str().map(str::trim)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.text(&[name]).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()))
    }

    pub fn home(&self) -> Option<PathBuf> {
        self.get(&[if cfg!(windows) { "USERPROFILE" } else { "HOME" }]).map(PathBuf::from)
    }

    /// A path in which a leading `~` is the home folder, since a Dockerfile or a notebook leaves it as it is.
    pub fn path(&self, names: &[&str]) -> Option<PathBuf> {
        let path = PathBuf::from(self.get(names)?);
        Some(path.strip_prefix("~").ok().and_then(|below| Some(self.home()?.join(below))).unwrap_or(path))
    }
}
