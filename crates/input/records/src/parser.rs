//! Lines to records.

use crate::bibtex::BibTex;
use crate::error::{Error, RECORD_BYTES, Result};
use crate::format::Format;
use crate::record::Record;
use crate::tagged::Tagged;

/// Takes a text a line at a time, and gives each record once it has ended.
pub struct Parser {
    format: Format,
    tagged: Tagged,
    bibtex: BibTex,
    lines_read: usize,
    /// The line on which the current record starts.
    record_start: usize,
    /// The bytes of the current record so far.
    record_bytes: usize,
}

impl Parser {
    /// Starts on a text in this format.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            tagged: Tagged::default(),
            bibtex: BibTex::default(),
            lines_read: 0,
            record_start: 1,
            record_bytes: 0,
        }
    }

    /// Takes the next line, without its line end, and gives the records that it ends.
    pub fn line(&mut self, line: &str) -> Result<Vec<Record>> {
        self.lines_read += 1;
        let ended = match self.format {
            Format::BibTex => {
                self.bibtex.line(line).map_err(|cause| Error::Entry { line: self.record_start, cause })?
            }
            format => self.tagged.line(line, format).into_iter().collect(),
        };
        if !ended.is_empty() || self.format.starts_record(line) {
            self.record_start = self.lines_read;
            self.record_bytes = 0;
        }
        self.record_bytes += line.len() + 1;
        if self.record_bytes > RECORD_BYTES {
            return Err(Error::TooLarge { line: self.record_start });
        }
        Ok(ended)
    }

    /// Gives the records that the end of the text ends.
    pub fn finish(&mut self) -> Result<Vec<Record>> {
        match self.format {
            Format::BibTex => {
                self.bibtex.finish().map_err(|cause| Error::Entry { line: self.record_start, cause })
            }
            format => Ok(self.tagged.finish(format).into_iter().collect()),
        }
    }
}

/// All the records of a text.
pub fn parse(text: &str, format: Format) -> Result<Vec<Record>> {
    let mut parser = Parser::new(format);
    let mut records = Vec::new();
    for line in text.lines() {
        records.extend(parser.line(line)?);
    }
    records.extend(parser.finish()?);
    Ok(records)
}
