//! A WhatsApp chat.
//!
//! Android writes `date, time - Sender: text`, and iOS `[date, time] Sender: text`. Any other line goes on with the
//! message before it. What the app wrote itself is known by its form, and so in any language: on Android it has
//! no sender or stands in angle brackets, and on iOS it follows a left-to-right mark.

use crate::message::Message;
use crate::stamp::{Stamp, is_mark, order};

const LEFT_TO_RIGHT: char = '\u{200e}';
/// No stamp has more bytes.
const STAMP_BYTES: usize = 100;
/// A log's lines look like a chat's, with these for senders.
const LOG_LEVELS: [&str; 8] = ["TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "FATAL"];
/// Stems of the remark that follows a message which was changed.
const EDITED: [&str; 9] =
    ["edited", "bearbeitet", "editó", "editad", "modifi", "bewerkt", "измен", "edytow", "diedit"];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Dashed,
    Bracketed,
    /// Early iOS versions: `date, time: Sender: text`.
    Colon,
}

/// The stamp of a line in this style, and the rest of it.
fn split(line: &str, style: Style) -> Option<(Stamp, &str)> {
    let line = line.trim_start_matches(is_mark);
    let (line, ends): (_, &[&str]) = match style {
        Style::Dashed => (line, &[" - ", " – ", "\u{a0}- ", "\u{a0}-\u{a0}"]),
        Style::Bracketed => (line.strip_prefix('[')?, &["]"]),
        Style::Colon => (line, &[": "]),
    };
    let start = &line[..line.floor_char_boundary(STAMP_BYTES)];
    let (at, end) = ends.iter().filter_map(|end| Some((start.find(end)?, end))).min()?;
    Some((Stamp::parse(&line[..at])?, line[at + end.len()..].trim_start()))
}

/// The sender and the text, unless the line tells of an event, which may quote a name with a colon in it.
fn sender(rest: &str) -> Option<(&str, &str)> {
    let (sender, text) = rest
        .match_indices(':')
        .map(|(at, _)| (&rest[..at], &rest[at + 1..]))
        .find(|(_, text)| text.chars().next().is_none_or(char::is_whitespace))?;
    let is_in_quote = sender.matches(['"', '“', '”', '„', '«', '»']).count() % 2 == 1;
    let is_event = is_in_quote || sender.split_whitespace().count() > 8;
    (!is_event).then_some((sender, text.trim_start()))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn style(head: &str) -> Option<Style> {
    let filled = || lines(head).filter(|line| !line.trim().is_empty()).take(500);
    [Style::Dashed, Style::Bracketed, Style::Colon].into_iter().find(|&style| {
        let stamped: Vec<(Stamp, &str)> = filled().filter_map(|line| split(line, style)).collect();
        let is_person = |name: &str| !name.split(['.', ' ', '[', ']']).any(|word| LOG_LEVELS.contains(&word));
        let sent = stamped.iter().filter(|(_, rest)| sender(rest).is_some_and(|(name, _)| is_person(name)));
        // Android gives no seconds, as logs do.
        let is_log = style == Style::Dashed && stamped.iter().any(|(stamp, _)| stamp.second.is_some());
        let start = filled().take(5).position(|line| split(line, style).is_some());
        let opens = start == Some(0) || (start.is_some() && 2 * stamped.len() > filled().count());
        opens && !is_log && 4 * sent.count() > stamped.len()
    })
}

/// Whether a text starts like a WhatsApp export.
pub fn is_chat(head: &str) -> bool {
    style(head).is_some()
}

/// The messages of a WhatsApp export, with the app's own notices among them.
pub fn parse_chat(text: &str) -> Vec<Message> {
    let style = style(text).unwrap_or(Style::Dashed);
    let (mut messages, mut stamps) = (Vec::<Message>::new(), Vec::new());
    for line in lines(text) {
        if let Some((stamp, rest)) = split(line, style) {
            let (sender, body) = sender(rest).unwrap_or(("", rest));
            let sender = sender.replace(is_mark, "").trim_start_matches('~').trim().replace('\u{a0}', " ");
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
    let order = order(&stamps);
    for (message, stamp) in messages.iter_mut().rev().zip(stamps.iter().rev()) {
        message.date = stamp.written(order);
    }
    for message in &mut messages {
        let typed = typed(message.body.trim(), style);
        message.is_notice |= typed.is_empty() && !message.body.trim().is_empty();
        let body = if message.is_notice { &message.body } else { typed };
        message.body = body.trim_matches(|c: char| c.is_whitespace() || is_mark(c)).into();
    }
    messages
}

/// What the sender typed: the body without the app's words on an attachment or an edit.
fn typed(body: &str, style: Style) -> &str {
    let (first, caption) = body.split_once('\n').unwrap_or((body, ""));
    let bare = first.trim_matches(is_mark);
    let is_left_out = bare
        .strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'))
        .is_some_and(|inner| inner.starts_with(char::is_alphabetic) && !inner.contains(['<', '>']));
    // As in: IMG-20240313-WA0001.jpg (file attached).
    let is_file =
        bare.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).is_some_and(|(file, remark)| {
            let has_extension = file.rsplit_once('.').is_some_and(|(_, extension)| {
                (3..=4).contains(&extension.len())
                    && extension.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
            });
            has_extension && (first.starts_with(is_mark) || file.contains("-WA") || remark == "file attached")
        });
    let is_place = bare
        .split_once(": ")
        .is_some_and(|(label, link)| !label.contains(' ') && link.starts_with("https://maps.google.com/?q="));
    let mut text = if is_left_out || is_file || is_place { caption } else { body };
    // The app's remark comes last, after the caption if there is one. A document's name counts as none.
    if style != Style::Dashed
        && let Some((before, remark)) = text.rsplit_once(LEFT_TO_RIGHT)
        && (before.is_empty() || before.starts_with(LEFT_TO_RIGHT) || is_remark(before, remark))
    {
        text = if before.starts_with(LEFT_TO_RIGHT) || before.contains(" • ") { "" } else { before };
    }
    let edit = text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    edit.filter(|(_, remark)| EDITED.iter().any(|stem| remark.contains(stem)))
        .map_or(text, |(before, _)| before)
        .trim()
}

/// Whether the words after a mark are the app's, such as "image omitted", and not the rest of a sentence.
fn is_remark(before: &str, remark: &str) -> bool {
    let is_short = (2..=3).contains(&remark.split(' ').count()) && remark.starts_with(char::is_alphabetic);
    let is_right_to_left = before.contains(|c| ('\u{590}'..'\u{800}').contains(&c));
    (remark.starts_with('<') && remark.ends_with('>'))
        || (is_short && before.ends_with(' ') && !is_right_to_left)
}
