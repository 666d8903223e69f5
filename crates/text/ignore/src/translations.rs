//! Reviews that Google gives twice: as they were written, and in the language of whoever exported them.
//!
//! The translation is the one that is read, since it is in the same language in all of a file's reviews.

use std::iter::successors;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

use crate::patterns::pattern;
use crate::{Reason, Span};

/// A short bracket that names Google.
static BY_GOOGLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[(（][^()（）\n]{0,24}(?i-u:google)[^()（）\n]{0,24}[)）]"));
/// A part of the word for "translated".
static TRANSLATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "(?i)translat|übersetz|trad[uo]|vertaal|[oö]versat|kään|tłumacz|p[řr]elo[žz]|p[řr]eklad|fordít|preve|prijev|çevi?r|terjemah|dịch|перев|перекла|прев[ео]д|μετ[αά]φρ|ترجم|תו?רג|अनुवाद|แปล|翻[訳译譯]|번역",
    )
});
static ORIGINAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)[(（][^()（）\n]{0,12}(?:or[iy][gj]in|opri?nn?del|oorspronk|alkuperä|p[ůô]vodn|eredeti|izvorn|asli|gốc|ориг[иі]нал|αρχικ|πρωτότυπ|أصل|מקור|मूल|ต้นฉบับ|原文|原始|元の|원문|원본)[^()（）\n]{0,8}[)）]",
    )
});

const SENTENCE_ENDS: [char; 9] = ['.', '!', '?', '…', '。', '！', '？', '؟', '।'];

/// The markers, and the original of each translation.
pub fn originals(text: &str) -> Vec<Span> {
    let markers: Vec<Match> =
        BY_GOOGLE.find_iter(text).filter(|marker| TRANSLATED.is_match(marker.as_str())).collect();
    let mut ranges = Vec::new();
    for (position, marker) in markers.iter().enumerate() {
        let end = markers.get(position + 1).map_or(text.len(), Match::start);
        let original = original_marker(text, marker.end()..end);
        if original.is_none() && !stands_alone(text, marker) {
            continue;
        }
        let translation = marker.end()..original.map_or(end, |original| original.start());
        let has_translation = text[translation].contains(char::is_alphanumeric);
        match original {
            Some(original) if has_translation => ranges.extend([marker.range(), original.start()..end]),
            Some(original) => ranges.push(marker.start()..original.end()),
            None if has_translation && position == 0 => ranges.push(0..marker.end()),
            None => ranges.push(marker.range()),
        }
    }
    ranges.into_iter().map(|bytes| Span { bytes, reason: Reason::Original, breaks: true }).collect()
}

/// The "(Original)" among some `bytes`. A review can have that word in brackets too, so one that starts a line wins.
fn original_marker(text: &str, bytes: Range<usize>) -> Option<Match<'_>> {
    let text = &text[..bytes.end];
    let first = ORIGINAL.find_at(text, bytes.start);
    let markers: Vec<Match> = successors(first, |marker| ORIGINAL.find_at(text, marker.end())).collect();
    let on_new_line = markers.iter().find(|marker| starts_line(text, marker));
    let between_sentences = markers.iter().find(|marker| !is_in_a_sentence(text, marker));
    // In a text that is all in lower case, a true marker looks like an aside.
    let in_lower_case = markers.last().filter(|_| !text[bytes].contains(char::is_uppercase));
    on_new_line.or(between_sentences).or(in_lower_case).copied()
}

fn starts_line(text: &str, marker: &Match) -> bool {
    text[..marker.start()].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n')
}

fn follows_sentence(text: &str, marker: &Match) -> bool {
    text[..marker.start()].trim_end().ends_with(SENTENCE_ENDS)
}

/// Whether a marker with no "(Original)" stands as Google sets it, and not as in "we used an app (Google Translate)."
/// It hides all that is before it, so a doubtful one is read.
fn stands_alone(text: &str, marker: &Match) -> bool {
    let names_the_app = marker.as_str().eq_ignore_ascii_case("(Google Translate)");
    let after = &text[marker.end()..];
    let is_punctuated = after.starts_with(SENTENCE_ENDS) || after.starts_with([',', ';', ':', '，', '、']);
    (starts_line(text, marker) || follows_sentence(text, marker)) && !is_punctuated && !names_the_app
}

/// Whether it is the customer's own aside, as in "the (original) cake".
fn is_in_a_sentence(text: &str, marker: &Match) -> bool {
    let is_lower_case = marker.as_str().chars().nth(1).is_some_and(char::is_lowercase);
    let goes_on = text[marker.end()..].trim_start().starts_with(char::is_lowercase);
    !starts_line(text, marker) && !follows_sentence(text, marker) && (is_lower_case || goes_on)
}
