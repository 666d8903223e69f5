//! An mbox file, an e-mail at a time.
//!
//! Not every program escapes the lines of a body that start with "From ", so such a line starts an e-mail only if
//! it looks like an envelope and a header follows it.

use std::io::{BufRead, Read};

use crate::mail::{header_name, parse_mail, without_bom};
use crate::message::{Error, MAIL_BYTES, Message, Result};

/// Whether a file starts like an mbox file.
pub fn is_mailbox(head: &[u8]) -> bool {
    let end = line_end(head);
    let mut lines = head.split(|&byte| byte == end).skip_while(|line| line.trim_ascii().is_empty());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    starts_mail(first, second)
}

/// Classic Mac OS ended lines with a carriage return alone.
fn line_end(head: &[u8]) -> u8 {
    if head.contains(&b'\r') && !head.contains(&b'\n') { b'\r' } else { b'\n' }
}

/// Whether `line` is an envelope and `next` a header. An envelope has a time of day, or else no more than a sender.
fn starts_mail(line: &[u8], next: &[u8]) -> bool {
    let Some(rest) = without_bom(line).strip_prefix(b"From ") else { return false };
    let is_number = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_digit);
    // As in ":00:00".
    let has_time = rest.windows(6).any(|time| time[0] == b':' && is_number(&time[1..3]) && time[3] == b':');
    let has_year = rest.windows(4).any(is_number) && rest.contains(&b':');
    let rest = rest.trim_ascii();
    let is_sender =
        !rest.contains(&b' ') && (rest.contains(&b'@') || [&b"-"[..], b"MAILER-DAEMON", b""].contains(&rest));
    (has_time || has_year || is_sender) && header_name(next).is_some()
}

/// A line of a body, without the `>` that keeps it from being taken for an envelope.
fn unescaped(line: &[u8]) -> &[u8] {
    let quotes = line.iter().take_while(|&&byte| byte == b'>').count();
    if quotes > 0 && line[quotes..].starts_with(b"From ") { &line[1..] } else { line }
}

/// The e-mails of an mbox file, in order.
pub struct Mailbox<R> {
    input: R,
    /// The first header of the next e-mail, which was read to find the end of the last.
    next: Vec<u8>,
    line_end: Option<u8>,
}

impl<R: BufRead> Mailbox<R> {
    /// Starts on an mbox file.
    pub fn new(input: R) -> Self {
        Self { input, next: Vec::new(), line_end: None }
    }

    fn read(&mut self) -> Result<Option<Message>> {
        let mut raw = std::mem::take(&mut self.next);
        // A line is added only once the next has been read, which tells whether it is an envelope.
        let mut previous = Vec::new();
        let mut line = Vec::new();
        let end = match self.line_end {
            Some(end) => end,
            None => *self.line_end.insert(line_end(self.input.fill_buf()?)),
        };
        loop {
            line.clear();
            self.input.by_ref().take(MAIL_BYTES as u64 + 1).read_until(end, &mut line)?;
            if let Some(last) = line.last_mut().filter(|last| **last == end) {
                *last = b'\n';
            }
            if !starts_mail(&previous, &line) {
                raw.extend(unescaped(&previous));
            } else if raw.trim_ascii().is_empty() {
                raw.clear();
            } else {
                self.next = line;
                break;
            }
            if raw.len() + line.len() > MAIL_BYTES {
                return Err(Error::TooLarge);
            }
            if line.is_empty() {
                break;
            }
            std::mem::swap(&mut previous, &mut line);
        }
        if raw.trim_ascii().is_empty() {
            return Ok(None);
        }
        parse_mail(&raw).map(Some)
    }
}

impl<R: BufRead> Iterator for Mailbox<R> {
    type Item = Result<Message>;

    fn next(&mut self) -> Option<Result<Message>> {
        self.read().transpose()
    }
}
