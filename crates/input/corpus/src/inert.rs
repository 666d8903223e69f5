//! The user's own text, made safe to show in a message.

use std::path::Path;

/// Text made safe for one line of a terminal.
pub(crate) fn printable(text: &str, longest: usize) -> String {
    let start = text.chars().take(longest).map(|c| if c.is_control() { ' ' } else { c });
    start.chain(text.chars().nth(longest).map(|_| '…')).collect()
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text.trim(), 70))
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), 500)
}

/// The first of these items, and a count of the rest.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 60;
    let more = (items.len() > MOST).then(|| format!("and {} more", items.len() - MOST));
    items.take(MOST).chain(more).collect::<Vec<_>>().join(", ")
}

/// Names with their 1-based positions.
pub(crate) fn numbered(names: &[String]) -> String {
    listed(names.iter().enumerate().map(|(i, name)| format!("{} {}", i + 1, quoted(name))))
}
