//! Spark's CSV, which writes a quote within a cell as `\"` and a backslash as `\\`.

/// How much text shows which way a file is written.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// Whether these rows read far better with backslashes as escapes.
pub(crate) fn are_used(rows: &str, separator: Option<u8>) -> bool {
    let rows = &rows.as_bytes()[..rows.len().min(4 * SAMPLE_BYTES)];
    4 * faults(rows, separator, true) < faults(rows, separator, false)
}

/// Whether nothing in these rows speaks against them.
pub(crate) fn are_possible(rows: &str, separator: Option<u8>) -> bool {
    faults(rows.as_bytes(), separator, true) <= faults(rows.as_bytes(), separator, false)
}

/// Counts the quotes that are out of place, and the changes in the width of the rows.
fn faults(rows: &[u8], separator: Option<u8>, escapes: bool) -> usize {
    #[derive(Clone, Copy, PartialEq)]
    enum In {
        Start,
        Bare,
        Quoted,
        Escaped,
        Closed,
    }
    let (mut state, mut faults, mut width, mut last_width) = (In::Start, 0, 0, None);
    for &byte in rows {
        state = match (state, byte) {
            (In::Escaped, _) | (In::Start, b'"') => In::Quoted,
            (In::Quoted, b'\\') if escapes => In::Escaped,
            (In::Quoted, b'"') => In::Closed,
            (In::Quoted, _) => In::Quoted,
            (In::Closed, b'"') => {
                faults += usize::from(escapes);
                In::Quoted
            }
            (In::Start, b'\n' | b'\r') if width == 0 => In::Start,
            (_, b'\n' | b'\r') => {
                faults += usize::from(last_width.replace(width).is_some_and(|last| last != width));
                width = 0;
                In::Start
            }
            _ if Some(byte) == separator => {
                width += 1;
                In::Start
            }
            (In::Start | In::Closed, b' ') => state,
            (In::Closed, _) => {
                faults += 1;
                In::Bare
            }
            _ => In::Bare,
        };
    }
    faults + usize::from(state == In::Quoted && rows.len() < SAMPLE_BYTES)
}

/// The value of a quoted cell that starts at the beginning of `text`, and the length up to its closing quote.
pub(crate) fn unescape(text: &str) -> Option<(String, usize)> {
    let (mut cell, mut at) = (String::new(), 0);
    loop {
        let length = text[at..].find(['"', '\\'])?;
        cell.push_str(&text[at..at + length]);
        at += length + 1;
        match text.as_bytes()[at - 1..] {
            [b'\\', next @ (b'"' | b'\\'), ..] => {
                cell.push(char::from(next));
                at += 1;
            }
            [b'\\', ..] => cell.push('\\'),
            _ => return Some((cell, at)),
        }
    }
}
