//! The files in `store/` that are ours.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::names::ANSWERS;

fn names(store: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(store)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
}

/// The outcome, neighbours, a layout, a language model's answers, or the smoothed coordinates that a run of format 1 has.
fn is_memo(name: &str) -> bool {
    let stem = name.strip_suffix(".bin").map(|stem| stem.trim_end_matches("-of-part"));
    let is_layout = |stem: &str| stem.strip_prefix("layout-").is_some_and(|n| n.parse::<u8>().is_ok());
    [ANSWERS, whyclust::OUTCOME_FILE].contains(&name)
        || stem.is_some_and(|stem| {
            ["neighbors", "diffusion", "diffusion-first"].contains(&stem) || is_layout(stem)
        })
}

fn is_ours(name: &str) -> bool {
    is_memo(name) || whyclust::features::is_store_file(name)
}

/// Removes the memos whose files `should_go`.
pub(crate) fn remove_memos(store: &Path, should_go: impl Fn(&str) -> bool) -> io::Result<()> {
    for name in names(store).filter(|name| is_memo(name) && should_go(name)) {
        fs::remove_file(store.join(name))?;
    }
    Ok(())
}

/// Makes one store like another. It only saves time, and its files are checked when read, so they need not arrive
/// together.
pub(crate) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for name in names(to).filter(|name| is_ours(name) && !from.join(name).exists()) {
        fs::remove_file(to.join(name))?;
    }
    for name in names(from).filter(|name| is_ours(name)) {
        fs::create_dir_all(to)?;
        io::copy(&mut File::open(from.join(&name))?, &mut File::create(to.join(name))?)?;
    }
    Ok(())
}
