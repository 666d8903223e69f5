//! The tags and entities in a cue.
//!
//! SRT escapes nothing, so only the tags of the two formats are taken for tags, and "<5 minutes" stays.

use html5gum::{Token, Tokenizer};

use crate::cues::Line;

const TAGS: &[&str] = &["v", "c", "i", "b", "u", "s", "lang", "ruby", "rt", "font", "span", "br"];

/// The lines of a cue that have words. A voice tag starts a new one.
pub(crate) fn lines(mut cue: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut speaker = None;
    let mut words = String::new();
    while let Some(character) = cue.chars().next() {
        let Some(tag) = leading_tag(cue) else {
            words.push(character);
            cue = &cue[character.len_utf8()..];
            continue;
        };
        cue = &cue[tag.len() + "<>".len()..];
        match tag_name(tag) {
            "v" => {
                push_lines(&mut lines, speaker, &std::mem::take(&mut words));
                speaker = Some(plain(tag.split_once(char::is_whitespace).map_or("", |(_, name)| name)));
            }
            "br" => words.push('\n'),
            _ => {}
        }
    }
    push_lines(&mut lines, speaker, &words);
    lines
}

fn push_lines(lines: &mut Vec<Line>, mut speaker: Option<String>, words: &str) {
    for words in words.lines().map(plain).filter(|words| !words.is_empty()) {
        lines.push(Line { speaker: speaker.take(), words });
    }
}

/// The inside of the tag that a text starts with: `<v Mira>`, `</i>`, `<00:00:01.200>` or `{\an8}`.
fn leading_tag(text: &str) -> Option<&str> {
    let (opening, closing) = [('<', '>'), ('{', '}')].into_iter().find(|pair| text.starts_with(pair.0))?;
    let rest = &text[1..];
    let (tag, after) = rest.split_at(rest.find([opening, closing])?);
    let is_known = if opening == '{' {
        tag.starts_with('\\')
    } else {
        let name = tag_name(tag.trim_start_matches('/'));
        let is_time = tag.contains(':') && tag.chars().all(|c| c.is_ascii_digit() || matches!(c, ':' | '.'));
        is_time || TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    (is_known && after.starts_with(closing)).then_some(tag)
}

/// A tag without its classes and its annotation.
fn tag_name(tag: &str) -> &str {
    tag.split(['.', ' ', '\t', '\n']).next().unwrap_or_default().trim_end_matches('/')
}

/// A text with its entities decoded, and single spaces between its words.
fn plain(text: &str) -> String {
    let mut decoded = String::new();
    for Ok(token) in Tokenizer::new(&text.replace('<', "&lt;")) {
        if let Token::String(part) = token {
            decoded.push_str(&String::from_utf8_lossy(&part));
        }
    }
    decoded.split_whitespace().collect::<Vec<_>>().join(" ")
}
