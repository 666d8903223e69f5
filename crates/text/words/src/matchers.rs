//! Matchers for each kind of word. Each returns the length in bytes of the word that its input starts with.
//!
//! A matcher that can fail looks ahead a bounded distance, which keeps segmentation linear.

use crate::chars::{
    AS_EMOJI, JOINER, ascii_span, is_apostrophe, is_attached, is_drawn_as_emoji, is_pictograph, is_spaced,
    is_unspaced, span,
};

/// French and Italian words that lose their vowel and lean on the next word.
const ELISIONS: &[&str] = &[
    "c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "all", "dall", "dell", "nell",
    "sull", "un",
];

/// Only known names count as tags, so that `List<String>` keeps its words.
const HTML_TAGS: &[&str] = &[
    "a",
    "b",
    "blockquote",
    "body",
    "br",
    "code",
    "div",
    "em",
    "font",
    "h1",
    "h2",
    "h3",
    "h4",
    "head",
    "hr",
    "html",
    "i",
    "img",
    "li",
    "ol",
    "p",
    "pre",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "table",
    "tbody",
    "td",
    "th",
    "tr",
    "u",
    "ul",
];

pub(crate) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// A word or a number in a script that is written with spaces. It can have several parts with a link between each two,
/// as `don't`, `3.5` and `mod_rewrite` do.
pub(crate) fn word(text: &str) -> usize {
    let mut part_start = 0;
    loop {
        let part_end = part_start
            + span(&text[part_start..], |character| is_spaced(character) || is_attached(character));
        match what_follows(&text[part_start..part_end], &text[part_end..], part_start == 0) {
            Follower::Link(length) => part_start = part_end + length,
            Follower::Suffix(length) => return part_end + length,
            Follower::Nothing => return part_end,
        }
    }
}

/// What of a word comes after one of its parts.
enum Follower {
    /// So many bytes, and then another part.
    Link(usize),
    /// So many bytes, which end the word, as in `C++`.
    Suffix(usize),
    Nothing,
}

fn what_follows(part: &str, after: &str, is_first_part: bool) -> Follower {
    let mut chars = after.chars();
    let mark = match chars.next() {
        None | Some(' ') => return Follower::Nothing,
        Some(mark) => mark,
    };
    let next = chars.next().unwrap_or(' ');
    let last = part.chars().next_back().unwrap_or(' ');
    match mark {
        '_' => {
            let underscores = span(after, |character| character == '_');
            if after[underscores..].starts_with(is_spaced) {
                Follower::Link(underscores)
            } else {
                Follower::Nothing
            }
        }
        '.' | ',' if last.is_numeric() && next.is_numeric() => Follower::Link(1),
        '.' if is_dotted_name(part, &after[1..]) => Follower::Link(1),
        '#' if is_first_part && part.len() == 1 && last.is_alphabetic() && !next.is_alphabetic() => {
            Follower::Suffix(1)
        }
        '+' if next == '+' && last.is_alphabetic() && !chars.next().is_some_and(char::is_alphabetic) => {
            Follower::Suffix(2)
        }
        _ if is_apostrophe(mark) && next.is_alphabetic() && is_spaced(next) && !is_elision(part, next) => {
            Follower::Link(mark.len_utf8())
        }
        _ => Follower::Nothing,
    }
}

/// Whether a full stop between `part` and `rest` lies inside initials such as `U.S`, or a name such as `node.js`.
fn is_dotted_name(part: &str, rest: &str) -> bool {
    let ending = &rest[..ascii_span(rest.as_bytes(), 5, |byte| byte.is_ascii_alphanumeric())];
    let is_initials = part.len() == 1 && ending.len() == 1 && part.starts_with(char::is_alphabetic);
    (is_initials || is_among(ending, &["net", "js"])) && !rest[ending.len()..].starts_with(is_spaced)
}

/// Whether `part` is a word of its own before an apostrophe and the letter `next`, as in `l'hôtel`.
fn is_elision(part: &str, next: char) -> bool {
    is_among(part, ELISIONS) && next.to_lowercase().all(|letter| "aeiouyhàâéèêîôœ".contains(letter))
}

/// A hashtag or a handle, from its sign on. `#123` is a number, not a hashtag.
pub(crate) fn tagged(text: &str) -> Option<usize> {
    let name = &text[1..];
    let name = &name
        [..span(name, |character| character.is_alphanumeric() || character == '_' || is_attached(character))];
    // In unspaced text the end of a tag cannot be told from the start of the sentence.
    let is_clause = name.starts_with(is_unspaced) && name.chars().count() > 12;
    (name.contains(char::is_alphabetic) && !is_clause).then_some(1 + name.len())
}

/// A URL, with or without a scheme, or an e-mail address.
pub(crate) fn url(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    // The scheme, or the start of a host or of a mailbox.
    let first_part = &text[..ascii_span(bytes, 64, |byte| byte.is_ascii_alphanumeric())];
    if !matches!(bytes.get(first_part.len())?, b':' | b'.' | b'@' | b'-' | b'_' | b'+') {
        return None;
    }
    if text[first_part.len()..].starts_with("://")
        && first_part.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return Some(path(text, first_part.len() + "://".len()));
    }
    let mailbox_length =
        ascii_span(bytes, 64, |byte| byte.is_ascii_alphanumeric() || b"._+-".contains(&byte));
    if bytes.get(mailbox_length) == Some(&b'@') {
        let host_start = mailbox_length + 1;
        return host(&text[host_start..]).map(|host| host_start + host.len());
    }

    let host = host(text)?;
    let (_, ending) = host.rsplit_once('.')?;
    let has_path = bytes.get(host.len()) == Some(&b'/');
    let is_country =
        ending.len() == 2 && ending != "js" && ending.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_address = is_among(first_part, &["www"])
        || is_among(ending, &["com", "org", "edu", "gov", "uk"])
        || (has_path && is_country);
    if !is_address {
        return None;
    }
    Some(if has_path { path(text, host.len()) } else { host.len() })
}

/// The host name that a text starts with.
fn host(text: &str) -> Option<&str> {
    let length =
        ascii_span(text.as_bytes(), 128, |byte| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'-');
    let host = text[..length].split("..").next()?.trim_end_matches(['.', '-']);
    host.contains('.').then_some(host)
}

/// The end of an address whose first `start` bytes are known, less the punctuation that follows it.
fn path(text: &str, start: usize) -> usize {
    let is_inside = |character: char| {
        if character.is_ascii() {
            character.is_ascii_graphic() && !"<>\"".contains(character)
        } else {
            is_spaced(character)
        }
    };
    let rest = &text[start..][..span(&text[start..], is_inside)];
    start + rest.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']).len()
}

/// An HTML character reference, also one that was escaped twice.
pub(crate) fn reference(text: &str) -> Option<usize> {
    let end = end_of_reference(text, 1)?;
    if text.starts_with("&amp;") {
        return Some(end_of_reference(text, end).unwrap_or(end));
    }
    Some(end)
}

/// Where the name of a reference that begins at `start` ends, with its semicolon.
fn end_of_reference(text: &str, start: usize) -> Option<usize> {
    let bytes = &text.as_bytes()[start..];
    let length = ascii_span(bytes, 10, |byte| byte.is_ascii_alphanumeric() || byte == b'#');
    (length >= 2 && bytes.get(length) == Some(&b';')).then_some(start + length + 1)
}

/// An HTML tag, bare or with attributes.
pub(crate) fn html_tag(text: &str) -> Option<usize> {
    let start = if text.starts_with("</") { 2 } else { 1 };
    let name_end = start + ascii_span(&text.as_bytes()[start..], 12, |byte| byte.is_ascii_alphanumeric());
    if !is_among(&text[start..name_end], HTML_TAGS) {
        return None;
    }
    let rest = &text[name_end..];
    let close = rest.bytes().take(1000).position(|byte| byte == b'>' || byte == b'<')?;
    let attributes = rest[..close].trim_end_matches([' ', '/']);
    let is_tag = attributes.is_empty() || (attributes.starts_with(' ') && attributes.contains('='));
    (is_tag && rest[close..].starts_with('>')).then_some(name_end + close + 1)
}

/// A terminal escape sequence: a colour, a cursor move, a title or a link.
pub(crate) fn escape(text: &str) -> usize {
    let bytes = text.as_bytes();
    match bytes.get(1) {
        // Parameters, then one final byte.
        Some(b'[') => {
            let end = 2 + ascii_span(&bytes[2..], 64, |byte| (b'0'..=b'?').contains(&byte));
            end + ascii_span(&bytes[end..], 1, |byte| (b'@'..=b'~').contains(&byte))
        }
        // A command, up to a bell or the next escape.
        Some(b']') => {
            2 + bytes[2..].iter().take(2000).position(|&byte| byte == 0x07 || byte == 0x1b).unwrap_or(0)
        }
        // The choice of a character set.
        Some(b'(' | b')') => 2 + ascii_span(&bytes[2..], 1, |byte| byte.is_ascii_alphanumeric()),
        _ => 1 + ascii_span(&bytes[1..], 1, |byte| byte.is_ascii_graphic()),
    }
}

/// An emoji with its skin tone, joined parts or second flag letter.
pub(crate) fn emoji(text: &str) -> Option<usize> {
    let is_flag_letter = |character: char| ('🇦'..='🇿').contains(&character);
    let first = text.chars().next()?;
    let mut end = first.len_utf8();
    if is_flag_letter(first) {
        return Some(if text[end..].starts_with(is_flag_letter) { 2 * end } else { end });
    }
    // ©, ® and ™ are pictographs too, but are meant as signs.
    let is_sign = first < '\u{2600}' && !is_drawn_as_emoji(first) && !text[end..].starts_with(AS_EMOJI);
    if !is_pictograph(first) || is_sign {
        return None;
    }
    let mut previous = first;
    for character in text[end..].chars() {
        let modifies =
            matches!(character, AS_EMOJI | JOINER | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}');
        if !(modifies || (previous == JOINER && is_pictograph(character))) {
            break;
        }
        end += character.len_utf8();
        previous = character;
    }
    Some(end)
}
