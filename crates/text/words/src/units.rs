//! Matchers for the units of a text. Each returns the length in bytes of the unit that its input starts with.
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

/// A word or a number in a script that is written with spaces.
pub(crate) fn word(text: &str) -> usize {
    let mut end = 0;
    let mut part = 0;
    loop {
        end += span(&text[end..], |c| is_spaced(c) || is_attached(c));
        let (before, after) = (&text[part..end], &text[end..]);
        let mut chars = after.chars();
        let Some(link) = chars.next() else { return end };
        if link == ' ' {
            return end;
        }
        let next = chars.next().unwrap_or(' ');
        let last = before.chars().next_back().unwrap_or(' ');
        let links = match link {
            '_' => {
                end += span(after, |c| c == '_') - 1;
                if !text[end + 1..].starts_with(is_spaced) {
                    return part + before.len();
                }
                true
            }
            '.' | ',' if last.is_numeric() && next.is_numeric() => true,
            '.' => {
                let tail =
                    &after[1..][..ascii_span(&after.as_bytes()[1..], 5, |b| b.is_ascii_alphanumeric())];
                let initials = before.len() == 1 && tail.len() == 1 && last.is_alphabetic();
                (initials || is_among(tail, &["net", "js"]))
                    && !after[1 + tail.len()..].starts_with(is_spaced)
            }
            '#' if end == 1 && last.is_alphabetic() && !next.is_alphabetic() => return end + 1,
            '+' if next == '+' && last.is_alphabetic() && !chars.next().is_some_and(char::is_alphabetic) => {
                return end + 2;
            }
            _ if is_apostrophe(link) && next.is_alphabetic() && is_spaced(next) => {
                !(is_among(before, ELISIONS) && next.to_lowercase().all(|c| "aeiouyhàâéèêîôœ".contains(c)))
            }
            _ => false,
        };
        if !links {
            return end;
        }
        end += link.len_utf8();
        part = end;
    }
}

/// A hashtag or a handle, from its sign on. `#123` is a number, not a hashtag.
pub(crate) fn tagged(text: &str) -> Option<usize> {
    let name = &text[1..];
    let name = &name[..span(name, |c| c.is_alphanumeric() || c == '_' || is_attached(c))];
    // In unspaced text the end of a tag cannot be told from the start of the sentence.
    let is_clause = name.starts_with(is_unspaced) && name.chars().count() > 12;
    (name.contains(char::is_alphabetic) && !is_clause).then_some(1 + name.len())
}

/// A URL, with or without a scheme, or an e-mail address.
pub(crate) fn url(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let first = ascii_span(bytes, 64, |b| b.is_ascii_alphanumeric());
    if !matches!(bytes.get(first)?, b':' | b'.' | b'@' | b'-' | b'_' | b'+') {
        return None;
    }
    if text[first..].starts_with("://") && text[..first].bytes().all(|b| b.is_ascii_alphabetic()) {
        return Some(path(text, first + 3));
    }
    let local = ascii_span(bytes, 64, |b| b.is_ascii_alphanumeric() || b"._+-".contains(&b));
    if bytes.get(local) == Some(&b'@') {
        return host(&text[local + 1..]).map(|host| local + 1 + host.len());
    }
    let host = host(text)?;
    let (_, ending) = host.rsplit_once('.')?;
    let has_path = bytes.get(host.len()) == Some(&b'/');
    let is_address = is_among(&text[..first], &["www"])
        || is_among(ending, &["com", "org", "edu", "gov", "uk"])
        || (has_path
            && ending.len() == 2
            && ending != "js"
            && ending.bytes().all(|b| b.is_ascii_lowercase()));
    is_address.then(|| if has_path { path(text, host.len()) } else { host.len() })
}

fn host(text: &str) -> Option<&str> {
    let length = ascii_span(text.as_bytes(), 128, |b| b.is_ascii_alphanumeric() || b == b'.' || b == b'-');
    let host = text[..length].split("..").next()?.trim_end_matches(['.', '-']);
    host.contains('.').then_some(host)
}

/// The end of an address whose first `start` bytes are known, less the punctuation that follows it.
fn path(text: &str, start: usize) -> usize {
    let inside =
        |c: char| if c.is_ascii() { c.is_ascii_graphic() && !"<>\"".contains(c) } else { is_spaced(c) };
    let rest = &text[start..][..span(&text[start..], inside)];
    start + rest.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '\'']).len()
}

/// An HTML character reference, also one that was escaped twice.
pub(crate) fn reference(text: &str) -> Option<usize> {
    let name = |from: usize| {
        let bytes = &text.as_bytes()[from..];
        let length = ascii_span(bytes, 10, |b| b.is_ascii_alphanumeric() || b == b'#');
        (length >= 2 && bytes.get(length) == Some(&b';')).then_some(from + length + 1)
    };
    let end = name(1)?;
    Some(if text.starts_with("&amp;") { name(end).unwrap_or(end) } else { end })
}

/// An HTML tag, bare or with attributes.
pub(crate) fn html_tag(text: &str) -> Option<usize> {
    let start = if text.starts_with("</") { 2 } else { 1 };
    let name_end = start + ascii_span(&text.as_bytes()[start..], 12, |b| b.is_ascii_alphanumeric());
    if !is_among(&text[start..name_end], HTML_TAGS) {
        return None;
    }
    let rest = &text[name_end..];
    let close = rest.bytes().take(1000).position(|b| b == b'>' || b == b'<')?;
    let attributes = rest[..close].trim_end_matches([' ', '/']);
    let is_tag = attributes.is_empty() || (attributes.starts_with(' ') && attributes.contains('='));
    (is_tag && rest[close..].starts_with('>')).then_some(name_end + close + 1)
}

/// A terminal escape sequence: a colour, a cursor move, a title or a link.
pub(crate) fn escape(text: &str) -> usize {
    let bytes = text.as_bytes();
    match bytes.get(1) {
        Some(b'[') => {
            let end = 2 + ascii_span(&bytes[2..], 64, |b| (b'0'..=b'?').contains(&b));
            end + ascii_span(&bytes[end..], 1, |b| (b'@'..=b'~').contains(&b))
        }
        Some(b']') => 2 + bytes[2..].iter().take(2000).position(|&b| b == 0x07 || b == 0x1b).unwrap_or(0),
        Some(b'(' | b')') => 2 + ascii_span(&bytes[2..], 1, |b| b.is_ascii_alphanumeric()),
        _ => 1 + ascii_span(&bytes[1..], 1, |b| b.is_ascii_graphic()),
    }
}

/// An emoji with its skin tone, joined parts or second flag letter.
pub(crate) fn emoji(text: &str) -> Option<usize> {
    let is_flag_letter = |c: char| ('🇦'..='🇿').contains(&c);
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
    for c in text[end..].chars() {
        let modifies = matches!(c, AS_EMOJI | JOINER | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}');
        if !(modifies || (previous == JOINER && is_pictograph(c))) {
            break;
        }
        end += c.len_utf8();
        previous = c;
    }
    Some(end)
}
