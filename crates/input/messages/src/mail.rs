//! One e-mail.

use std::borrow::Cow;

use mail_parser::{HeaderName, MessageParser, MessagePart, PartType};

use crate::html;
use crate::message::{Error, MAIL_BYTES, MAIL_PARTS, Message, Result};

/// The name of the header that a line starts.
pub(crate) fn header_name(line: &[u8]) -> Option<&[u8]> {
    let name = &line[..line.iter().position(|byte| !byte.is_ascii_graphic() || *byte == b':')?];
    (!name.is_empty() && line[name.len()] == b':').then_some(name)
}

/// Whether a file starts with the headers of an e-mail as a mail program saves it.
pub fn is_mail(head: &[u8]) -> bool {
    let head = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head);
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
    let starts =
        |line: &[u8], name: &[u8]| line.get(..name.len()).is_some_and(|s| s.eq_ignore_ascii_case(name));
    // Messages within messages are freed by recursion, so their number needs a bound.
    if raw
        .split(|&byte| byte == b'\n')
        .filter(|line| starts(line.trim_ascii_start(), b"content-type"))
        .count()
        > MAIL_PARTS
    {
        return Err(Error::TooManyParts);
    }
    let raw = raw.strip_prefix(b"\xef\xbb\xbf").unwrap_or(raw);
    // Old mail often has 8-bit text and names no character set.
    let is_undeclared = str::from_utf8(raw).is_err() && !raw.windows(8).any(|at| starts(at, b"charset="));
    let raw: Cow<[u8]> = match is_undeclared {
        true => encoding_rs::WINDOWS_1252.decode(raw).0.into_owned().into_bytes().into(),
        false => raw.into(),
    };
    let Some(mail) = MessageParser::default().parse(&*raw) else {
        return Ok(Message { body: String::from_utf8_lossy(&raw).trim().into(), ..Message::default() });
    };
    let date = mail.date().or_else(|| mail.received()?.date.as_ref()).filter(|date| date.is_valid());
    let sender = match mail.from().and_then(|from| from.first()).map(|from| (from.name(), from.address())) {
        Some((Some(name), Some(address))) => format!("{name} <{address}>"),
        Some((name, address)) => name.or(address).unwrap_or_default().into(),
        None => mail.header_raw(HeaderName::From).unwrap_or_default().trim().into(),
    };
    // A message that only forwards another has that one's text.
    let forwarded =
        || mail.attachments().filter_map(MessagePart::message).map(body).find(|text| !text.is_empty());
    Ok(Message {
        date: date.map(|date| date.to_rfc3339()).unwrap_or_default(),
        sender,
        subject: mail.subject().unwrap_or_default().trim().into(),
        body: Some(body(&mail)).filter(|text| !text.is_empty()).or_else(forwarded).unwrap_or_default(),
        is_notice: false,
    })
}

fn body(mail: &mail_parser::Message) -> String {
    let joined = |parts: &mut dyn Iterator<Item = &MessagePart>| {
        let texts = parts.map(|part| match &part.body {
            PartType::Text(text) => text.replace("\r\n", "\n").trim().to_owned(),
            PartType::Html(markup) => html::text(markup),
            _ => String::new(),
        });
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    };
    let plain = joined(&mut mail.text_bodies());
    if plain.is_empty() { joined(&mut mail.html_bodies()) } else { plain }
}
