//! The forms under which words are counted and compared.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use rust_stemmers::{Algorithm, Stemmer};

use crate::Language;
use crate::chars::{AS_EMOJI, SOFT_HYPHEN, is_apostrophe};

/// Case and number endings, the longest first.
const POLISH_ENDINGS: &[&str] = &[
    "iami", "iach", "iego", "iemu", "owie", "ami", "ach", "ego", "emu", "ych", "ich", "ymi", "imi", "owi",
    "iem", "iej", "ów", "om", "em", "ej", "ym", "im", "ia", "ie", "iu", "ii", "ią", "ię", "a", "ą", "e", "ę",
    "i", "o", "u", "y",
];

/// Particles that Korean writes on the end of a noun, the longest first.
const KOREAN_ENDINGS: &[&str] =
    &["에서", "으로", "에게", "은", "는", "이", "가", "을", "를", "의", "에", "도", "로", "와", "과"];

/// The form under which a word is counted: composed (NFC), in lower case and with straight apostrophes.
/// Accents stay.
pub fn term(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let plain: String = word
        .chars()
        .filter(|&character| character != SOFT_HYPHEN && character != AS_EMOJI)
        .map(|character| match character {
            // Its lower case by Unicode's rule is an i with a second dot.
            'İ' => 'i',
            _ if is_apostrophe(character) => '\'',
            _ => character,
        })
        .collect();
    ComposingNormalizerBorrowed::new_nfc().normalize(&plain.to_lowercase()).into_owned()
}

/// A term with the forms that it has as an English noun: its plural, its possessive and its hashtag.
pub fn noun_forms(term: &str) -> [String; 4] {
    let plural = match term.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|ending| term.ends_with(ending)) => format!("{term}es"),
        _ => format!("{term}s"),
    };
    [term.into(), plural, format!("{term}'s"), format!("#{term}")]
}

/// A text with its accents composed (NFC).
pub fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(text)
}

/// A text as a search sees it: without case, accents and apostrophes, and with one space for each run of spaces and
/// punctuation.
pub fn searchable(text: &str) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfkd().normalize(text);
    let mut plain = String::with_capacity(text.len());
    for character in decomposed.chars().flat_map(char::to_lowercase) {
        if is_unsearched(character) {
            continue;
        }
        if character == 'ς' {
            plain.push('σ');
        } else if !is_space_or_punctuation(character) {
            plain.push(character);
        } else if !plain.ends_with(' ') {
            plain.push(' ');
        }
    }
    plain
}

/// Apostrophes, accents, the vowel points of Hebrew and Arabic, and the soft hyphen.
fn is_unsearched(character: char) -> bool {
    is_apostrophe(character)
        || matches!(character, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | SOFT_HYPHEN)
}

fn is_space_or_punctuation(character: char) -> bool {
    character.is_whitespace()
        || GeneralCategoryGroup::Punctuation
            .contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// A key that near-duplicates share, such as `card` and `cards`, or `#btc` and `btc`. It is not for display.
/// A phrase is stemmed word by word.
pub fn stem(term: &str, language: Language) -> String {
    term.split(' ').map(|word| stem_word(word, language)).collect::<Vec<_>>().join(" ")
}

fn stem_word(term: &str, language: Language) -> String {
    let word = term.strip_prefix(['#', '@']).unwrap_or(term);
    let word = word.strip_suffix("'s").unwrap_or(word);
    let algorithm = match language.code() {
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "el" => Algorithm::Greek,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nl" => Algorithm::Dutch,
        "no" => Algorithm::Norwegian,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "ta" => Algorithm::Tamil,
        "tr" => Algorithm::Turkish,
        "pl" => return without_ending(word, POLISH_ENDINGS, 3).replace('ó', "o"),
        "ko" => return without_ending(word, KOREAN_ENDINGS, 2).to_owned(),
        _ => return word.to_owned(),
    };
    Stemmer::create(algorithm).stem(word).into_owned()
}

fn without_ending<'a>(word: &'a str, endings: &[&str], shortest: usize) -> &'a str {
    let mut stems = endings.iter().filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.chars().count() >= shortest).unwrap_or(word)
}
