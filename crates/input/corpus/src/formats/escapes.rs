//! Spark's CSV, which writes a quote within a cell as `\"` and a backslash as `\\`.

/// How much text shows which way a file is written.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// Whether these rows read far better with backslashes as escapes.
pub(crate) fn are_used(rows: &str, separator: Option<u8>) -> bool {
    let rows = &rows.as_bytes()[..rows.len().min(4 * SAMPLE_BYTES)];
    4 * faults(rows, separator, true) < faults(rows, separator, false)
}

/// Whether nothing in these rows speaks against backslashes as escapes.
pub(crate) fn are_possible(rows: &str, separator: Option<u8>) -> bool {
    faults(rows.as_bytes(), separator, true) <= faults(rows.as_bytes(), separator, false)
}

/// Where in a cell the last byte was.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    /// In a cell without quotes.
    Bare,
    Quoted,
    /// After a backslash within quotes.
    Escaped,
    /// After what may be the closing quote.
    Closed,
}

/// Counts the quotes that are out of place, and the changes in the width of the rows.
fn faults(rows: &[u8], separator: Option<u8>, escapes: bool) -> usize {
    let mut state = State::Start;
    let mut faults = 0;
    let mut width = 0;
    let mut last_width = None;
    for &byte in rows {
        state = match (state, byte) {
            (State::Escaped, _) | (State::Start, b'"') => State::Quoted,
            (State::Quoted, b'\\') if escapes => State::Escaped,
            (State::Quoted, b'"') => State::Closed,
            (State::Quoted, _) => State::Quoted,
            (State::Closed, b'"') => {
                faults += usize::from(escapes);
                State::Quoted
            }
            (State::Start, b'\n' | b'\r') if width == 0 => State::Start,
            (_, b'\n' | b'\r') => {
                if last_width.is_some_and(|last| last != width) {
                    faults += 1;
                }
                last_width = Some(width);
                width = 0;
                State::Start
            }
            _ if Some(byte) == separator => {
                width += 1;
                State::Start
            }
            (State::Start | State::Closed, b' ') => state,
            (State::Closed, _) => {
                faults += 1;
                State::Bare
            }
            _ => State::Bare,
        };
    }
    // A longer sample may just have been cut within a cell.
    let is_left_open = state == State::Quoted && rows.len() < SAMPLE_BYTES;
    faults + usize::from(is_left_open)
}

/// The value of a quoted cell that starts at the beginning of `text`, and the length up to its closing quote.
pub(crate) fn unescape(text: &str) -> Option<(String, usize)> {
    let mut cell = String::new();
    let mut cursor = 0;
    loop {
        let special = cursor + text[cursor..].find(['"', '\\'])?;
        cell.push_str(&text[cursor..special]);
        cursor = special + 1;
        match text.as_bytes()[special..] {
            [b'\\', next @ (b'"' | b'\\'), ..] => {
                cell.push(char::from(next));
                cursor += 1;
            }
            [b'\\', ..] => cell.push('\\'),
            _ => return Some((cell, cursor)),
        }
    }
}
