//! One e-mail.

use std::borrow::Cow;

use mail_parser::{HeaderName, MessageParser, MessagePart, PartType};

use crate::deleted::is_deleted;
use crate::message::{Error, MAIL_BYTES, MAIL_PARTS, Message, Result};
use crate::{flowed, html};

/// The bytes without a UTF-8 byte order mark at their start.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// The name of the header that a line starts.
pub(crate) fn header_name(line: &[u8]) -> Option<&[u8]> {
    let name_end = line.iter().position(|byte| !byte.is_ascii_graphic() || *byte == b':')?;
    (name_end > 0 && line[name_end] == b':').then_some(&line[..name_end])
}

/// Whether a file starts with the headers of an e-mail as a mail program saves it.
pub fn is_mail(head: &[u8]) -> bool {
    let head = without_bom(head);
    let lines = head.split(|&byte| byte == b'\n').take_while(|line| !line.trim_ascii().is_empty());
    let names: Vec<&[u8]> =
        lines.filter(|line| !line[0].is_ascii_whitespace()).map_while(header_name).collect();
    let has = |wanted: &str| names.iter().any(|name| name.eq_ignore_ascii_case(wanted.as_bytes()));
    has("from") && ["message-id", "mime-version", "received", "content-type"].into_iter().any(has)
}

/// Reads an e-mail: its plain text if it has any, or else the text of its HTML. Attachments are left out.
pub fn parse_mail(raw: &[u8]) -> Result<Message> {
    if raw.len() > MAIL_BYTES {
        return Err(Error::TooLarge);
    }
    // Messages within messages are freed by recursion, so their number needs a bound.
    if count_parts(raw) > MAIL_PARTS {
        return Err(Error::TooManyParts);
    }
    let raw = with_known_encoding(without_bom(raw));
    let Some(mail) = MessageParser::default().parse(&*raw) else {
        return Ok(Message { body: String::from_utf8_lossy(&raw).trim().into(), ..Message::default() });
    };
    let date = mail.date().or_else(|| mail.received()?.date.as_ref()).filter(|date| date.is_valid());
    Ok(Message {
        date: date.map(|date| date.to_rfc3339()).unwrap_or_default(),
        sender: sender(&mail),
        subject: mail.subject().unwrap_or_default().trim().into(),
        body: body_or_forwarded(&mail),
        is_notice: false,
        is_deleted: is_deleted(&mail),
    })
}

/// The number of `Content-Type` headers, of which each MIME part has one.
fn count_parts(raw: &[u8]) -> usize {
    let lines = raw.split(|&byte| byte == b'\n');
    lines.filter(|line| starts_ignoring_case(line.trim_ascii_start(), b"content-type")).count()
}

fn starts_ignoring_case(bytes: &[u8], prefix: &[u8]) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Old mail often has 8-bit text and names no character set. Such mail is taken for Windows-1252.
fn with_known_encoding(raw: &[u8]) -> Cow<'_, [u8]> {
    if str::from_utf8(raw).is_ok() || raw.windows(8).any(|window| window.eq_ignore_ascii_case(b"charset=")) {
        return Cow::Borrowed(raw);
    }
    let (decoded, ..) = encoding_rs::WINDOWS_1252.decode(raw);
    Cow::Owned(decoded.into_owned().into_bytes())
}

fn sender(mail: &mail_parser::Message) -> String {
    let Some(from) = mail.from().and_then(|from| from.first()) else {
        return mail.header_raw(HeaderName::From).unwrap_or_default().trim().into();
    };
    match (from.name(), from.address()) {
        (Some(name), Some(address)) => format!("{name} <{address}>"),
        (name, address) => name.or(address).unwrap_or_default().into(),
    }
}

/// A message that only forwards another has that one's text.
fn body_or_forwarded(mail: &mail_parser::Message) -> String {
    let text = body(mail);
    if !text.is_empty() {
        return text;
    }
    let forwarded = mail.attachments().filter_map(MessagePart::message);
    forwarded.map(body).find(|text| !text.is_empty()).unwrap_or_default()
}

fn body(mail: &mail_parser::Message) -> String {
    let plain = join_parts(mail.text_bodies());
    if plain.is_empty() { join_parts(mail.html_bodies()) } else { plain }
}

fn join_parts<'a>(parts: impl Iterator<Item = &'a MessagePart<'a>>) -> String {
    let texts = parts.map(|part| match &part.body {
        PartType::Text(text) if flowed::breaks_within_words(part) => {
            flowed::unwrapped(text).trim().to_owned()
        }
        PartType::Text(text) => text.replace("\r\n", "\n").trim().to_owned(),
        PartType::Html(markup) => html::text(markup),
        _ => String::new(),
    });
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
