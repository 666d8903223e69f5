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
    lines: usize,
    /// The line on which the current record starts, and its bytes so far.
    start: usize,
    bytes: usize,
}

impl Parser {
    /// Starts on a text in this format.
    pub fn new(format: Format) -> Self {
        Self { format, tagged: Tagged::default(), bibtex: BibTex::default(), lines: 0, start: 1, bytes: 0 }
    }

    /// Takes the next line, without its line end, and gives the records that it ends.
    pub fn line(&mut self, line: &str) -> Result<Vec<Record>> {
        self.lines += 1;
        let ended = match self.format {
            Format::BibTex => {
                self.bibtex.line(line).map_err(|cause| Error::Entry { line: self.start, cause })?
            }
            format => Vec::from_iter(self.tagged.line(line, format)),
        };
        if !ended.is_empty() || self.format.starts_record(line) {
            (self.start, self.bytes) = (self.lines, 0);
        }
        self.bytes += line.len() + 1;
        if self.bytes > RECORD_BYTES { Err(Error::TooLarge { line: self.start }) } else { Ok(ended) }
    }

    /// Gives the records that the end of the text ends.
    pub fn finish(&mut self) -> Result<Vec<Record>> {
        match self.format {
            Format::BibTex => self.bibtex.finish().map_err(|cause| Error::Entry { line: self.start, cause }),
            format => Ok(Vec::from_iter(self.tagged.finish(format))),
        }
    }
}

/// All the records of a text.
pub fn parse(text: &str, format: Format) -> Result<Vec<Record>> {
    let (mut parser, mut records) = (Parser::new(format), Vec::new());
    for line in text.lines() {
        records.extend(parser.line(line)?);
    }
    records.extend(parser.finish()?);
    Ok(records)
}
