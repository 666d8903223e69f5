//! A WhatsApp chat.
//!
//! Android writes `date, time - Sender: text`, and iOS `[date, time] Sender: text`. Any other line goes on with the
//! message before it. What the app wrote itself is known by its form, and so in any language: on Android it has
//! no sender or stands in angle brackets, and on iOS it follows a left-to-right mark.

use crate::message::Message;
use crate::stamp::{Stamp, date_order, is_direction_mark};

const LEFT_TO_RIGHT: char = '\u{200e}';
/// The most bytes that a time stamp takes.
const STAMP_BYTES: usize = 100;
/// A log's lines look like a chat's, with these for senders.
const LOG_LEVELS: [&str; 8] = ["TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "FATAL"];
/// Stems of the remark that follows a message which was changed.
const EDITED: [&str; 9] =
    ["edited", "bearbeitet", "editó", "editad", "modifi", "bewerkt", "измен", "edytow", "diedit"];

/// How the time stamp is set apart from the rest of a line.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Android: `date, time - Sender: text`.
    Dashed,
    /// iOS: `[date, time] Sender: text`.
    Bracketed,
    /// Early iOS versions: `date, time: Sender: text`.
    Colon,
}

/// The stamp of a line in this style, and the rest of it.
fn split_stamp(line: &str, style: Style) -> Option<(Stamp, &str)> {
    let mut line = line.trim_start_matches(is_direction_mark);
    if style == Style::Bracketed {
        line = line.strip_prefix('[')?;
    }
    let separators: &[&str] = match style {
        Style::Dashed => &[" - ", " – ", "\u{a0}- ", "\u{a0}-\u{a0}"],
        Style::Bracketed => &["]"],
        Style::Colon => &[": "],
    };
    let start = &line[..line.floor_char_boundary(STAMP_BYTES)];
    let (stamp_end, separator) =
        separators.iter().filter_map(|separator| Some((start.find(separator)?, separator))).min()?;
    let stamp = Stamp::parse(&line[..stamp_end])?;
    Some((stamp, line[stamp_end + separator.len()..].trim_start()))
}

/// The sender and the text, unless the line tells of an event, which may quote a name with a colon in it.
fn split_sender(rest: &str) -> Option<(&str, &str)> {
    let (sender, text) = rest
        .match_indices(':')
        .map(|(colon, _)| (&rest[..colon], &rest[colon + 1..]))
        .find(|(_, text)| text.chars().next().is_none_or(char::is_whitespace))?;
    let is_in_quote = sender.matches(['"', '“', '”', '„', '«', '»']).count() % 2 == 1;
    let is_event = is_in_quote || sender.split_whitespace().count() > 8;
    (!is_event).then_some((sender, text.trim_start()))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn detect_style(head: &str) -> Option<Style> {
    let sample: Vec<&str> = lines(head).filter(|line| !line.trim().is_empty()).take(500).collect();
    [Style::Dashed, Style::Bracketed, Style::Colon].into_iter().find(|&style| is_chat_in(style, &sample))
}

/// Whether these filled lines start with time stamps in this style, and over a quarter of those have a sender.
fn is_chat_in(style: Style, sample: &[&str]) -> bool {
    let stamped: Vec<(Stamp, &str)> = sample.iter().filter_map(|line| split_stamp(line, style)).collect();
    let starts_like_chat = match sample.iter().take(5).position(|line| split_stamp(line, style).is_some()) {
        None => false,
        Some(0) => true,
        Some(_) => 2 * stamped.len() > sample.len(),
    };
    // Logs give seconds, and Android does not.
    let is_log = style == Style::Dashed && stamped.iter().any(|(stamp, _)| stamp.second.is_some());
    let from_people = stamped.iter().filter(|(_, rest)| is_from_person(rest)).count();
    starts_like_chat && !is_log && 4 * from_people > stamped.len()
}

fn is_from_person(rest: &str) -> bool {
    let Some((sender, _)) = split_sender(rest) else { return false };
    !sender.split(['.', ' ', '[', ']']).any(|word| LOG_LEVELS.contains(&word))
}

/// Whether a text starts like a WhatsApp export.
pub fn is_chat(head: &str) -> bool {
    detect_style(head).is_some()
}

/// The messages of a WhatsApp export, with the app's notices among them.
pub fn parse_chat(text: &str) -> Vec<Message> {
    let style = detect_style(text).unwrap_or(Style::Dashed);
    let mut messages: Vec<Message> = Vec::new();
    let mut stamps = Vec::new();
    for line in lines(text) {
        if let Some((stamp, rest)) = split_stamp(line, style) {
            let (sender, body) = split_sender(rest).unwrap_or(("", rest));
            let sender =
                sender.replace(is_direction_mark, "").trim_start_matches('~').trim().replace('\u{a0}', " ");
            messages.push(Message {
                is_notice: sender.is_empty(),
                sender,
                body: body.into(),
                ..Message::default()
            });
            stamps.push(stamp);
        } else if let Some(last) = messages.last_mut() {
            last.body.extend(["\n", line]);
        } else if !line.trim().is_empty() {
            messages.push(Message { body: line.into(), is_notice: true, ..Message::default() });
        }
    }
    let order = date_order(&stamps);
    // Only the first message can lack a time stamp, so they are paired from the end.
    for (message, stamp) in messages.iter_mut().rev().zip(stamps.iter().rev()) {
        message.date = stamp.written(order);
    }
    for message in &mut messages {
        let typed = typed(message.body.trim(), style);
        message.is_notice |= typed.is_empty() && !message.body.trim().is_empty();
        let body = if message.is_notice { &message.body } else { typed };
        message.body = body.trim_matches(|c: char| c.is_whitespace() || is_direction_mark(c)).into();
    }
    messages
}

/// What the sender typed: the body without the app's words on an attachment or an edit.
fn typed(body: &str, style: Style) -> &str {
    let (first_line, caption) = body.split_once('\n').unwrap_or((body, ""));
    let is_attachment =
        is_omitted_media(first_line) || is_attached_file(first_line) || is_location(first_line);
    let mut text = if is_attachment { caption } else { body };
    // On iOS the app's remark comes last, after the caption if there is one. An attached file's name is no caption.
    if style != Style::Dashed
        && let Some((before, remark)) = text.rsplit_once(LEFT_TO_RIGHT)
        && (before.is_empty() || before.starts_with(LEFT_TO_RIGHT) || is_remark(before, remark))
    {
        text = if before.starts_with(LEFT_TO_RIGHT) || before.contains(" • ") { "" } else { before };
    }
    without_edit_remark(text).trim()
}

/// Whether a line is like `<Media omitted>`.
fn is_omitted_media(line: &str) -> bool {
    let inner =
        line.trim_matches(is_direction_mark).strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    inner.is_some_and(|inner| inner.starts_with(char::is_alphabetic) && !inner.contains(['<', '>']))
}

/// Whether a line is like `IMG-20240313-WA0001.jpg (file attached)`.
fn is_attached_file(line: &str) -> bool {
    let Some(rest) = line.trim_matches(is_direction_mark).strip_suffix(')') else { return false };
    let Some((file, remark)) = rest.rsplit_once(" (") else { return false };
    let Some((_, extension)) = file.rsplit_once('.') else { return false };
    let is_extension = (3..=4).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    is_extension && (line.starts_with(is_direction_mark) || file.contains("-WA") || remark == "file attached")
}

/// Whether a line is a one-word label and a link to a map.
fn is_location(line: &str) -> bool {
    let Some((label, link)) = line.trim_matches(is_direction_mark).split_once(": ") else { return false };
    !label.contains(' ') && link.starts_with("https://maps.google.com/?q=")
}

/// The text without a remark such as `<This message was edited>` at its end.
fn without_edit_remark(text: &str) -> &str {
    match text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')) {
        Some((before, remark)) if EDITED.iter().any(|stem| remark.contains(stem)) => before,
        _ => text,
    }
}

/// Whether the words after a mark are the app's, such as "image omitted", and not the rest of a sentence.
fn is_remark(before: &str, remark: &str) -> bool {
    let is_short = (2..=3).contains(&remark.split(' ').count()) && remark.starts_with(char::is_alphabetic);
    let is_right_to_left = before.contains(|c| ('\u{590}'..'\u{800}').contains(&c));
    (remark.starts_with('<') && remark.ends_with('>'))
        || (is_short && before.ends_with(' ') && !is_right_to_left)
}
