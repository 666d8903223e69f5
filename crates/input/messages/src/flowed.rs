//! Plain text that is sent as `format=flowed; delsp=yes` (RFC 3676), whose lines may break within a word.

use mail_parser::{MessagePart, MimeHeaders};

pub(crate) fn breaks_within_words(part: &MessagePart) -> bool {
    let says = |name: &str, wanted: &str| {
        let value = part.content_type().and_then(|content_type| content_type.attribute(name));
        value.is_some_and(|value| value.eq_ignore_ascii_case(wanted))
    };
    says("format", "flowed") && says("delsp", "yes")
}

/// Joins each line that ends in a space to the next, without that space, if both are quoted alike.
pub(crate) fn unwrapped(text: &str) -> String {
    let mut joined = String::new();
    // The quote marks of the last line, if it goes on.
    let mut open_quotes = None;
    for line in text.lines() {
        let (quotes, rest) = line.split_at(line.len() - line.trim_start_matches('>').len());
        // The sender may put one space before any line.
        let words = rest.strip_prefix(' ').unwrap_or(rest);
        if open_quotes == Some(quotes) {
            joined.pop();
            joined.push_str(words);
        } else {
            joined.push('\n');
            joined.push_str(if quotes.is_empty() { words } else { line });
        }
        let starts_signature = words == "-- ";
        open_quotes = (words.ends_with(' ') && !starts_signature).then_some(quotes);
    }
    joined
}
