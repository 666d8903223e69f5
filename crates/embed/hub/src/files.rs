//! Writing to the cache so that a crash or a second process never sees half a result.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Error;

/// A small record of the cache's own. One that is missing or damaged is made again.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let write = || {
        let (folder, prefix) = unfinished(path);
        fs::create_dir_all(folder)?;
        // Not a private file, as temporary ones are: other accounts may share the cache.
        let mut file =
            tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(&serde_json::to_vec(value)?)?;
        rename(&file.into_temp_path(), path)
    };
    write().map_err(Error::io(path))
}

pub(crate) fn create_parent(path: &Path) -> Result<(), Error> {
    let Some(parent) = path.parent() else { return Ok(()) };
    fs::create_dir_all(parent).map_err(Error::io(parent))
}

/// The folder in which work on `target` is done, and how the names of that work start.
pub(crate) fn unfinished(target: &Path) -> (&Path, PathBuf) {
    let name = Path::new(target.file_name().unwrap_or_default());
    (target.parent().unwrap_or(target), name.with_added_extension("partial"))
}

/// Removes all unfinished work on a `target` that is now whole, such as a killed process left.
pub(crate) fn sweep(target: &Path) {
    let (folder, prefix) = unfinished(target);
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_os_str().as_encoded_bytes()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Waits for any other process that works on `target`, and makes others wait until the result is dropped.
///
/// It only saves doing the work twice, and nothing may rely on it: some network mounts refuse locks, and
/// some grant them to every machine at once.
pub(crate) fn take_turn(target: &Path) -> Option<File> {
    fs::create_dir_all(target.parent()?).ok()?;
    // Windows cannot lock a file that is open only for appending, and NFS needs it open for writing.
    let mut options = File::options();
    let file = options.read(true).write(true).create(true).open(target.with_added_extension("lock")).ok()?;
    while file.lock().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
    Some(file)
}

/// Windows refuses a rename while a virus scanner or an indexer has a new file open, so there it is patient.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(cfg!(windows), std::thread::sleep, || fs::rename(from, to))
}

/// Takes a step, and on Windows tries it again for some ten seconds while its file is in use.
fn patiently(
    is_windows: bool,
    sleep: impl Fn(Duration),
    mut step: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for doublings in 0..10 {
        match step() {
            Err(error)
                if is_windows && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                sleep(Duration::from_millis(10 << doublings));
            }
            outcome => return outcome,
        }
    }
    step()
}

#[test]
fn only_windows_waits_for_a_file_in_use_and_not_for_ever() {
    let outcome = |is_windows, code, failures| {
        let mut tries = 0;
        let step = || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
        };
        (patiently(is_windows, |_| {}, step).is_ok(), tries)
    };
    assert_eq!([outcome(true, 32, 3), outcome(true, 5, 3)], [(true, 4); 2]);
    assert_eq!(outcome(true, 32, 99), (false, 11));
    assert_eq!([outcome(true, 2, 3), outcome(false, 32, 3)], [(false, 1); 2]);
}
