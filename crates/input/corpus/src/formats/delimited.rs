//! CSV, TSV and their kin.
//!
//! Lenient CSV parsers let one stray quote swallow the rows after it without a word. This one accepts a line
//! break in a cell only if the cell is properly closed, and keeps stray quotes within a line as typed.

use std::cell::Cell;

use super::escapes;
use crate::error::{Error, Result};
use crate::grid::{self, Layout};
use crate::limits::{COLUMNS, ROW_BYTES};
use crate::record::{Context, Opened, Record};
use crate::text::{Text, line_end};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Dialect {
    /// `None` for a single column.
    pub separator: Option<u8>,
    /// A space follows each separator.
    pub padded: bool,
    /// The first line only names the separator, for Excel.
    pub declared: bool,
    /// Whether a backslash escapes a quote. It is unset until a row has both.
    pub escapes: Option<bool>,
}

/// Hive's separator. Hive never quotes.
pub(crate) const HIVE: u8 = 1;

pub(crate) struct Unclosed;

/// The outcome of reading a cell that opens with a quote.
enum Quoted {
    /// Its value, and where it ends.
    Cell(String, usize),
    /// The quotes are part of the text, which runs at least to here.
    Literal(usize),
    Incomplete,
}

pub(crate) fn open(mut text: Text, dialect: Dialect, context: &Context) -> Result<Opened> {
    if dialect.declared {
        text.take_line()?;
    }
    let known = Cell::new(dialect.escapes);
    let records = std::iter::from_fn(move || {
        let line = text.line;
        let parse = |window: &str, ended: bool| {
            let mut parsed = Dialect { escapes: known.get(), ..dialect }.record(window, ended);
            let row = match parsed {
                Ok(Some((_, length))) => &window[..length],
                Ok(None) => "",
                Err(Unclosed) => window,
            };
            if known.get().is_none() && row.contains("\\\"") {
                if !ended && window.len() < escapes::SAMPLE_BYTES {
                    return Ok(None);
                }
                known.set(Some(escapes::are_used(window, dialect.separator)));
                parsed = Dialect { escapes: known.get(), ..dialect }.record(window, ended);
            }
            match parsed {
                Ok(None) if window.len() > ROW_BYTES && window.contains('\n') => {
                    Err(Error::UnclosedQuote { line })
                }
                parsed => parsed.map_err(|Unclosed| Error::UnclosedQuote { line }),
            }
        };
        Some(text.take(ROW_BYTES, parse).transpose()?.map(Record::from))
    });
    grid::open(Box::new(records), Layout::Delimited(dialect.separator), context)
}

impl Dialect {
    /// The first record of `text` and its length, or `None` if that takes more text. An empty line has no cells.
    pub fn record(self, text: &str, ended: bool) -> Result<Option<(Vec<String>, usize)>, Unclosed> {
        let bytes = text.as_bytes();
        let (mut cells, mut start) = (Vec::new(), 0);
        loop {
            let allows_spaces = self.separator.is_some_and(|separator| separator != b'\t');
            let opening = start + if allows_spaces { spaces(&bytes[start..]) } else { 0 };
            let quoted = match bytes.get(opening) {
                Some(b'"') if self.separator != Some(HIVE) => self.quoted(text, opening + 1, ended)?,
                _ => Quoted::Literal(start),
            };
            let (cell, end) = match quoted {
                Quoted::Incomplete => return Ok(None),
                Quoted::Cell(cell, end) => (cell, end),
                Quoted::Literal(from) => {
                    let end = from + bytes[from..].iter().take_while(|&&b| !self.ends_cell(b)).count();
                    (text[start..end].to_owned(), end)
                }
            };
            // One cell over the limit is enough for the reader to refuse the row.
            if cells.len() <= COLUMNS {
                cells.push(cell);
            }
            if end == bytes.len() || Some(bytes[end]) != self.separator {
                if end == 0 {
                    cells.clear();
                }
                return Ok(line_end(text, end, ended).map(|next| (cells, next)));
            }
            start = end + 1 + usize::from(self.padded && bytes.get(end + 1) == Some(&b' '));
        }
    }

    fn ends_cell(self, byte: u8) -> bool {
        byte == b'\n' || byte == b'\r' || Some(byte) == self.separator
    }

    /// Reads a cell from just after its opening quote.
    fn quoted(self, text: &str, start: usize, ended: bool) -> Result<Quoted, Unclosed> {
        let bytes = text.as_bytes();
        if self.escapes == Some(true) {
            match escapes::unescape(&text[start..]).map(|(cell, length)| (cell, start + length)) {
                Some((cell, end)) if bytes.get(end).map_or(ended, |&b| self.ends_cell(b)) => {
                    return Ok(Quoted::Cell(cell, end));
                }
                found if !ended && found.as_ref().is_none_or(|&(_, end)| end == bytes.len()) => {
                    return Ok(Quoted::Incomplete);
                }
                _ => {}
            }
        }
        // Many TSV writers never quote, so there a quote that does not close is just a character.
        let is_tsv = self.separator == Some(b'\t');
        let unclosed = if is_tsv { Ok(Quoted::Literal(start)) } else { Err(Unclosed) };
        let (mut cell, mut at, mut line_breaks, mut strays) = (String::new(), start, 0, 0);
        loop {
            let Some(length) = text[at..].find('"') else {
                return if ended { unclosed } else { Ok(Quoted::Incomplete) };
            };
            let piece = &text[at..at + length];
            line_breaks += piece.matches('\n').count().max(piece.matches('\r').count());
            cell.push_str(piece);
            at += length + 1;
            let end = at + spaces(&bytes[at..]);
            if end == bytes.len() && !ended {
                return Ok(Quoted::Incomplete);
            }
            let closes = bytes.get(end).is_none_or(|&b| self.ends_cell(b));
            let ends_line = bytes.get(end).is_none_or(|b| b"\r\n".contains(b));
            if strays > 0 && line_breaks > 0 {
                return unclosed;
            } else if bytes.get(at) == Some(&b'"') && strays % 2 == 0 {
                at += 1;
            } else if closes && (strays % 2 == 0 || ends_line) {
                let swallows_rows = is_tsv && line_breaks > 0 && cell.matches('\t').count() >= line_breaks;
                return Ok(if swallows_rows { Quoted::Literal(start) } else { Quoted::Cell(cell, end) });
            } else if line_breaks > 0 {
                return unclosed;
            } else if strays == 0 && !piece.ends_with([' ', '(', '\\']) {
                // As in: "Great" is not the word.
                return Ok(Quoted::Literal(if is_tsv { start } else { at }));
            } else {
                // As in: "She said "no", twice".
                strays += 1;
            }
            cell.push('"');
        }
    }
}

fn spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&b| b == b' ').count()
}
