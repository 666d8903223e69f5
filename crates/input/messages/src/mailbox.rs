//! An mbox file, an e-mail at a time.
//!
//! Not every program escapes the lines of a body that start with "From ", so such a line starts an e-mail only if
//! it looks like an envelope and a header follows it.

use std::io::{BufRead, Read};

use crate::mail::{header_name, parse_mail};
use crate::message::{Error, MAIL_BYTES, Message, Result};

/// Whether a file starts like an mbox file.
pub fn is_mailbox(head: &[u8]) -> bool {
    let end = line_end(head);
    let mut lines = head.split(|&byte| byte == end).skip_while(|line| line.trim_ascii().is_empty());
    lines.next().zip(lines.next()).is_some_and(|(first, second)| starts_mail(first, second))
}

/// Classic Mac OS ended lines with a carriage return alone.
fn line_end(head: &[u8]) -> u8 {
    if head.contains(&b'\r') && !head.contains(&b'\n') { b'\r' } else { b'\n' }
}

/// An envelope has a time of day, or else no more than a sender.
fn starts_mail(line: &[u8], next: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).strip_prefix(b"From ") else {
        return false;
    };
    let has_time =
        rest.windows(6).any(|at| at[0] == b':' && at[3] == b':' && at[1..3].iter().all(u8::is_ascii_digit));
    let has_year = rest.windows(4).any(|at| at.iter().all(u8::is_ascii_digit)) && rest.contains(&b':');
    let rest = rest.trim_ascii();
    let is_sender =
        !rest.contains(&b' ') && (rest.contains(&b'@') || [&b"-"[..], b"MAILER-DAEMON", b""].contains(&rest));
    (has_time || has_year || is_sender) && header_name(next).is_some()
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
        let (mut previous, mut line) = (Vec::new(), Vec::new());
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
                let quotes = previous.iter().take_while(|&&byte| byte == b'>').count();
                let is_escaped = quotes > 0 && previous[quotes..].starts_with(b"From ");
                raw.extend(&previous[usize::from(is_escaped)..]);
            } else if raw.trim_ascii().is_empty() {
                raw.clear();
            } else {
                self.next = line;
                break;
            }
            if raw.len() + line.len() > MAIL_BYTES {
                return Err(Error::TooLarge);
            } else if line.is_empty() {
                break;
            }
            std::mem::swap(&mut previous, &mut line);
        }
        (!raw.trim_ascii().is_empty()).then(|| parse_mail(&raw)).transpose()
    }
}

impl<R: BufRead> Iterator for Mailbox<R> {
    type Item = Result<Message>;

    fn next(&mut self) -> Option<Result<Message>> {
        self.read().transpose()
    }
}
