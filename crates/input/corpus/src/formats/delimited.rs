//! CSV, TSV and their kin.
//!
//! Lenient CSV parsers let one stray quote swallow the rows after it without a word. This one accepts a line
//! break in a cell only if the cell is properly closed, and keeps stray quotes within a line as typed.

use super::escapes;
use crate::error::{Error, Result};
use crate::grid::{self, Layout};
use crate::limits::{COLUMNS, ROW_BYTES};
use crate::record::{Context, Opened, Record};
use crate::text::{TextStream, line_end};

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

/// A quoted cell is never closed.
pub(crate) struct Unclosed;

/// The outcome of reading a cell that opens with a quote.
enum Quoted {
    /// A cell that is closed at `end`.
    Cell { value: String, end: usize },
    /// The quotes are part of the text, which runs at least to here.
    Literal(usize),
    /// It takes more text to tell.
    Incomplete,
}

pub(crate) fn open(mut text: TextStream, mut dialect: Dialect, context: &Context) -> Result<Opened> {
    if dialect.declared {
        text.take_line()?;
    }
    let layout = Layout::Delimited(dialect.separator);
    let records = std::iter::from_fn(move || {
        let line = text.line;
        let cells = text.take(ROW_BYTES, |window, ended| {
            dialect.next_record(window, ended).map_err(|Unclosed| Error::UnclosedQuote { line })
        });
        Some(cells.transpose()?.map(Record::from))
    });
    grid::open(Box::new(records), layout, context)
}

impl Dialect {
    /// Like [`Self::record`], but it settles [`Self::escapes`] at the first row that depends on it.
    fn next_record(&mut self, window: &str, ended: bool) -> Result<Option<(Vec<String>, usize)>, Unclosed> {
        let mut parsed = self.record(window, ended);
        let row = match parsed {
            Ok(Some((_, length))) => &window[..length],
            Ok(None) => "",
            Err(Unclosed) => window,
        };
        if self.escapes.is_none() && row.contains("\\\"") {
            if !ended && window.len() < escapes::SAMPLE_BYTES {
                return Ok(None);
            }
            self.escapes = Some(escapes::are_used(window, self.separator));
            parsed = self.record(window, ended);
        }
        match parsed {
            // A row of several lines that is over the limit is far likelier to lack a quote.
            Ok(None) if window.len() > ROW_BYTES && window.contains('\n') => Err(Unclosed),
            parsed => parsed,
        }
    }

    /// The first record of `text` and its length, or `None` if that takes more text. An empty line has no cells.
    pub fn record(self, text: &str, ended: bool) -> Result<Option<(Vec<String>, usize)>, Unclosed> {
        let bytes = text.as_bytes();
        let mut cells = Vec::new();
        let mut start = 0;
        loop {
            let allows_spaces = self.separator.is_some_and(|separator| separator != b'\t');
            let opening = start + if allows_spaces { spaces(&bytes[start..]) } else { 0 };
            let quoted = match bytes.get(opening) {
                Some(b'"') if self.separator != Some(HIVE) => self.quoted(text, opening + 1, ended)?,
                _ => Quoted::Literal(start),
            };
            let (cell, end) = match quoted {
                Quoted::Incomplete => return Ok(None),
                Quoted::Cell { value, end } => (value, end),
                Quoted::Literal(from) => {
                    let end = from + bytes[from..].iter().take_while(|&&byte| !self.ends_cell(byte)).count();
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

    /// Reads a cell with backslash escapes from just after its opening quote, unless it does not end as a cell must.
    fn escaped(self, text: &str, start: usize, ended: bool) -> Option<Quoted> {
        let Some((value, length)) = escapes::unescape(&text[start..]) else {
            return (!ended).then_some(Quoted::Incomplete);
        };
        let end = start + length;
        match text.as_bytes().get(end) {
            Some(&next) if !self.ends_cell(next) => None,
            None if !ended => Some(Quoted::Incomplete),
            _ => Some(Quoted::Cell { value, end }),
        }
    }

    /// Reads a cell from just after its opening quote.
    fn quoted(self, text: &str, start: usize, ended: bool) -> Result<Quoted, Unclosed> {
        if self.escapes == Some(true)
            && let Some(quoted) = self.escaped(text, start, ended)
        {
            return Ok(quoted);
        }
        let bytes = text.as_bytes();
        // Many TSV writers never quote, so there a quote that does not close is just a character.
        let is_tsv = self.separator == Some(b'\t');
        let unclosed = if is_tsv { Ok(Quoted::Literal(start)) } else { Err(Unclosed) };
        let mut value = String::new();
        let mut cursor = start;
        let mut line_breaks = 0;
        // Quotes within the cell that are neither doubled nor its end.
        let mut strays = 0;
        loop {
            let Some(length) = text[cursor..].find('"') else {
                return if ended { unclosed } else { Ok(Quoted::Incomplete) };
            };
            let unquoted = &text[cursor..cursor + length];
            line_breaks += unquoted.matches('\n').count().max(unquoted.matches('\r').count());
            value.push_str(unquoted);
            cursor += length + 1;
            let end = cursor + spaces(&bytes[cursor..]);
            if end == bytes.len() && !ended {
                return Ok(Quoted::Incomplete);
            }
            let closes = bytes.get(end).is_none_or(|&next| self.ends_cell(next));
            let ends_line = bytes.get(end).is_none_or(|next| b"\r\n".contains(next));
            if strays > 0 && line_breaks > 0 {
                return unclosed;
            } else if bytes.get(cursor) == Some(&b'"') && strays % 2 == 0 {
                // A doubled quote stands for one.
                cursor += 1;
            } else if closes && (strays % 2 == 0 || ends_line) {
                let swallows_rows = is_tsv && line_breaks > 0 && value.matches('\t').count() >= line_breaks;
                return Ok(if swallows_rows { Quoted::Literal(start) } else { Quoted::Cell { value, end } });
            } else if line_breaks > 0 {
                return unclosed;
            } else if strays == 0 && !unquoted.ends_with([' ', '(', '\\']) {
                // As in: "Great" is not the word.
                return Ok(Quoted::Literal(if is_tsv { start } else { cursor }));
            } else {
                // As in: "She said "no", twice".
                strays += 1;
            }
            value.push('"');
        }
    }
}

fn spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b' ').count()
}
