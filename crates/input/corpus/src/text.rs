//! Bytes to text, a window at a time.

use std::io::Read;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::error::{Error, Result};
use crate::limits::{ROW_BYTES, too_large};
use crate::note::{NoteKind, Notes};

const BLOCK: usize = 256 << 10;

pub(crate) type Bytes = Box<dyn Read + Send>;

/// A stream of decoded text.
pub(crate) struct TextStream {
    bytes: Bytes,
    /// Unset while all bytes have been ASCII, which says nothing about the encoding.
    decoder: Option<Decoder>,
    /// The user named the encoding, so bytes that break it are replaced, not refused.
    lenient: bool,
    buffer: String,
    /// Where the window starts in the buffer.
    start: usize,
    ended: bool,
    /// The line that the window starts on, from 1.
    pub line: usize,
    notes: Notes,
}

impl TextStream {
    pub fn open(bytes: Bytes, label: Option<&str>, notes: &Notes) -> Result<Self> {
        let decoder = label.map(encoding).transpose()?.map(Encoding::new_decoder);
        let lenient = decoder.is_some();
        let mut text = Self {
            bytes,
            decoder,
            lenient,
            buffer: String::new(),
            start: 0,
            ended: false,
            line: 1,
            notes: notes.clone(),
        };
        text.fill()?;
        text.start = text.buffer.len() - text.buffer.trim_start_matches('\u{feff}').len();
        let head = text.window();
        // A binary file may hold mostly text, but not at its start.
        if is_binary(head) || is_binary(&head[..head.floor_char_boundary(512)]) {
            Err(Error::Binary)
        } else {
            Ok(text)
        }
    }

    /// The text that has been decoded and not yet taken.
    pub fn window(&self) -> &str {
        &self.buffer[self.start..]
    }

    /// Keeps only this part of the window.
    pub fn narrow(&mut self, part: Range<usize>) {
        self.line += count_lines(&self.window()[..part.start]);
        self.buffer.truncate(self.start + part.end);
        self.start += part.start;
    }

    /// Whether the window reaches the end of the input.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Widens the window until `parse` gives an item and its length. It is told whether the input has ended.
    pub fn take<T>(
        &mut self,
        limit: usize,
        mut parse: impl FnMut(&str, bool) -> Result<Option<(T, usize)>>,
    ) -> Result<Option<T>> {
        while !(self.ended && self.window().is_empty()) {
            let parsed = parse(self.window(), self.ended)?;
            let least_length = parsed.as_ref().map_or(self.window().len(), |&(_, length)| length);
            if least_length > limit {
                return Err(too_large(format!("what starts on line {}", self.line), limit));
            }
            match parsed {
                Some((item, length)) => {
                    self.line += count_lines(&self.window()[..length]);
                    self.start += length;
                    return Ok(Some(item));
                }
                None if self.ended => break,
                None => self.widen(limit)?,
            }
        }
        Ok(None)
    }

    /// The next line, without its line end.
    pub fn take_line(&mut self) -> Result<Option<String>> {
        self.take(ROW_BYTES, |text, ended| {
            let end = text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len());
            Ok(line_end(text, end, ended).map(|next| (text[..end].to_owned(), next)))
        })
    }

    /// All that is left.
    pub fn take_rest(&mut self, limit: usize) -> Result<String> {
        while !self.ended && self.window().len() <= limit {
            self.fill()?;
        }
        if self.window().len() > limit {
            return Err(too_large("the file", limit));
        }
        self.forget_taken();
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Drops the text before the window.
    fn forget_taken(&mut self) {
        self.buffer.drain(..self.start);
        self.start = 0;
    }

    /// Doubles the window, so that parsing a long row again and again stays linear.
    fn widen(&mut self, limit: usize) -> Result<()> {
        self.forget_taken();
        let goal = limit.min(2 * self.buffer.len());
        while !self.ended && self.buffer.len() <= goal {
            self.fill()?;
        }
        Ok(())
    }

    fn read_block(&mut self, block: &mut Vec<u8>) -> Result<()> {
        if !self.ended {
            let count = self.bytes.by_ref().take(BLOCK as u64).read_to_end(block)?;
            self.ended = count < BLOCK;
        }
        Ok(())
    }

    /// Decodes the next block into the buffer.
    fn fill(&mut self) -> Result<()> {
        let mut block = Vec::with_capacity(BLOCK);
        self.read_block(&mut block)?;
        let mut decoder = match self.decoder.take() {
            Some(decoder) => decoder,
            None if block.is_ascii() => {
                self.buffer.push_str(&String::from_utf8_lossy(&block));
                return Ok(());
            }
            None => {
                // The first bytes beyond ASCII may be at the very end of the block, so the guess gets another.
                self.read_block(&mut block)?;
                guess_encoding(&block, self.ended, &self.notes).new_decoder()
            }
        };
        self.buffer.reserve(decoder.max_utf8_buffer_length(block.len()).unwrap_or(0));
        if self.lenient {
            let _ = decoder.decode_to_string(&block, &mut self.buffer, self.ended);
        } else if let (DecoderResult::Malformed(..), _) =
            decoder.decode_to_string_without_replacement(&block, &mut self.buffer, self.ended)
        {
            let line = self.line + count_lines(self.window());
            return Err(Error::Encoding { encoding: decoder.encoding().name(), line });
        }
        self.decoder = Some(decoder);
        Ok(())
    }
}

/// The encoding of text that states none, with a note unless it is Unicode. `is_last` says that no more follows.
pub(crate) fn guess_encoding(block: &[u8], is_last: bool, notes: &Notes) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(block) {
        return encoding;
    }
    // UTF-8 with a few broken bytes must be reported: a code page would garble every accent in it.
    let mut non_ascii_chars = 0;
    let mut broken_bytes = 0;
    for chunk in block.utf8_chunks() {
        non_ascii_chars += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken_bytes += chunk.invalid().len();
    }
    if non_ascii_chars > 3 * broken_bytes {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(block, is_last);
    let encoding = detector.guess(None, Utf8Detection::Allow);
    let name = encoding.name();
    if encoding != UTF_8 {
        notes.add(NoteKind::Encoding, format!("The input is not UTF-8 and was read as {name}."));
    }
    encoding
}

/// The encoding with this WHATWG label.
pub(crate) fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::UnknownEncoding { label: label.into() })
}

/// Where the next line starts, given that this one ends at `end`. `None` if that takes more text to tell.
pub(crate) fn line_end(text: &str, end: usize, ended: bool) -> Option<usize> {
    match &text.as_bytes()[end..] {
        [] | [b'\r'] => ended.then_some(text.len()),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => Some(end + 1),
    }
}

fn count_lines(text: &str) -> usize {
    let lone_returns = text.split('\r').skip(1).filter(|after| !after.starts_with('\n')).count();
    text.matches('\n').count() + lone_returns
}

/// Text may be padded with runs of NULs, but is not strewn with control characters. Hive separates
/// cells with the first of them.
fn is_binary(head: &str) -> bool {
    let is_control = |byte: &u8| *byte < 0x20 && !b"\x01\t\n\r\x0b\x0c\x1b".contains(byte);
    let bytes = head.as_bytes();
    let control_runs =
        bytes.chunk_by(|a, b| is_control(a) == is_control(b)).filter(|run| is_control(&run[0])).count();
    let visible = head.chars().filter(|c| !c.is_control()).count();
    (control_runs > 0 && visible == 0) || (control_runs > 3 && control_runs * 20 > visible)
}
