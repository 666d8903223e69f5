//! Text from the input, made safe to show in a message.

use std::path::Path;

/// Text made safe for one line of a terminal.
pub(crate) fn printable(text: &str, longest: usize) -> String {
    let mut line: String = text.chars().take(longest).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(longest).is_some() {
        line.push('…');
    }
    line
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
    let count = items.len();
    let mut shown: Vec<String> = items.take(MOST).collect();
    if count > MOST {
        shown.push(format!("and {} more", count - MOST));
    }
    shown.join(", ")
}

/// Names with their 1-based positions.
pub(crate) fn numbered(names: &[String]) -> String {
    listed(names.iter().enumerate().map(|(index, name)| format!("{} {}", index + 1, quoted(name))))
}
