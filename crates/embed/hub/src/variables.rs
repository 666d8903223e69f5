//! Environment variables, read once.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// Names and values. Of a name that is there twice, the later value counts.
#[derive(Clone)]
pub(crate) struct Variables {
    pairs: Vec<(OsString, OsString)>,
}

impl Variables {
    pub fn new(pairs: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>) -> Self {
        Self { pairs: pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect() }
    }

    pub fn of_process() -> Self {
        Self::new(std::env::vars_os())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        self.pairs.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str()))
    }

    /// The first of these variables that is set. An empty one counts as unset.
    pub fn get(&self, names: &[&str]) -> Option<&OsStr> {
        names.iter().filter_map(|name| self.value_of(name)).find(|value| !value.is_empty())
    }

    fn value_of(&self, name: &str) -> Option<&OsStr> {
        let is_name = |key: &OsStr| if cfg!(windows) { key.eq_ignore_ascii_case(name) } else { key == name };
        let (_, value) = self.pairs.iter().rfind(|(key, _)| is_name(key))?;
        Some(value)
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
        match (path.strip_prefix("~"), self.home()) {
            (Ok(below_home), Some(home)) => Some(home.join(below_home)),
            _ => Some(path),
        }
    }
}
