//! What differs between systems: locks, permissions, syncing, and files that are in use.

use std::fs::{self, File, Metadata, TryLockError};
use std::io;
use std::path::Path;

/// Opens and locks a file; `None` if another process holds it. Where the file system has no locks, nobody does.
pub(crate) fn lock(path: &Path) -> io::Result<Option<File>> {
    // Windows cannot lock a file that is open only for appending, and NFS cannot lock one that is open only for reading.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
    }
}

/// Makes a new file that will replace `old`, and is at no moment open to more people than that is.
pub(crate) fn create_like(path: &Path, old: &Path) -> io::Result<File> {
    match fs::metadata(old) {
        Ok(old) if old.is_file() => create_with(path, &old),
        _ => File::create_new(path),
    }
}

#[cfg(unix)]
fn create_with(path: &Path, old: &Metadata) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    let file = File::options().write(true).create_new(true).mode(old.mode() & 0o600).open(path)?;
    let new = file.metadata()?;
    // Only root may give a file away, and its group's rights must not pass to another group.
    _ = fchown(&file, Some(old.uid()), None);
    let has_group = new.gid() == old.gid() || fchown(&file, None, Some(old.gid())).is_ok();
    let allowed = if has_group { 0o777 } else { 0o707 };
    // A file system without modes, such as FAT, refuses this.
    _ = file.set_permissions(fs::Permissions::from_mode(old.mode() & allowed));
    Ok(file)
}

/// On Windows a new file takes the access list of its folder.
#[cfg(not(unix))]
fn create_with(path: &Path, _: &Metadata) -> io::Result<File> {
    File::create_new(path)
}

/// Waits until a file is on the disk, where the file system can tell.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// The same for a folder's names. Windows cannot open a folder this way, and some mounts cannot sync one.
pub(crate) fn sync_folder(path: &Path) {
    _ = File::open(path).and_then(|folder| folder.sync_all());
}

/// Fails if what is at `path` could not be replaced right now.
pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
        Ok(metadata) if metadata.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(metadata) if metadata.is_symlink() => Ok(()),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(metadata) => check_unused(path, &metadata),
    }
}

/// A rename needs the right to delete, which Windows refuses while a program such as Excel has the file open.
#[cfg(windows)]
fn check_unused(path: &Path, metadata: &Metadata) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is marked read-only"));
    }
    File::options().access_mode(DELETE).open(path).map(drop)
}

#[cfg(not(windows))]
fn check_unused(_: &Path, _: &Metadata) -> io::Result<()> {
    Ok(())
}
