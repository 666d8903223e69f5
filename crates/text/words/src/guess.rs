//! Which language one text is in.
//!
//! Letter statistics alone take titles, code and keyword lists for all sorts of languages. So a text in the
//! Latin script counts as foreign only on further evidence: function words, accents, or statistics that are sure.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use icu_properties::props::Script;
use whatlang::Lang;

use crate::Language;
use crate::chars::{is_unspaced, script};
use crate::stop::stop_words_of;

/// [`foreign`] looks at so many words of a text.
const MOST_WORDS: usize = 100;
/// A text that is plainly not English has a sign of that for every so many words.
const WORDS_PER_SIGN: i32 = 8;

/// The languages in whose stop lists each word stands.
static FUNCTION_WORDS: LazyLock<HashMap<&str, Vec<Lang>>> = LazyLock::new(|| {
    let mut index: HashMap<&str, Vec<Lang>> = HashMap::new();
    for &lang in whatlang::Script::Latin.langs() {
        for word in stop_words_of(Language(lang)).filter(|word| word.len() > 1) {
            let langs = index.entry(word).or_default();
            if !langs.contains(&lang) {
                langs.push(lang);
            }
        }
    }
    index
});

/// A count for each of some languages.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    by_code: BTreeMap<&'static str, (Lang, usize)>,
}

impl Tally {
    /// A language's count, which starts at 0.
    pub fn count_mut(&mut self, lang: Lang) -> &mut usize {
        let (_, count) = self.by_code.entry(lang.code()).or_insert((lang, 0));
        count
    }

    /// The languages with their counts, in the order of their codes, which settles ties.
    pub fn iter(&self) -> impl Iterator<Item = (Lang, usize)> {
        self.by_code.values().copied()
    }

    /// The same without English.
    pub fn foreign(&self) -> impl Iterator<Item = (Lang, usize)> {
        self.iter().filter(|&(lang, _)| lang != Lang::Eng)
    }
}

/// The language of one text's terms, if they plainly show that it is not English. It is quick on English ones.
pub fn foreign<'a>(terms: impl IntoIterator<Item = &'a str>) -> Option<Language> {
    let terms: Vec<&str> =
        terms.into_iter().filter(|term| term.starts_with(char::is_alphabetic)).take(MOST_WORDS).collect();
    if !are_enough_signs(terms.iter().copied().map(foreign_sign).sum(), &terms) {
        return None;
    }
    // A list of keywords has a few such words by chance, such as "com" again and again.
    let distinct_terms: BTreeSet<&str> = terms.iter().copied().collect();
    if !are_enough_signs(distinct_terms.into_iter().map(foreign_sign).sum(), &terms) {
        return None;
    }
    guess(terms).filter(|&lang| lang != Lang::Eng).map(Language)
}

/// -1 for an English function word, 1 for another language's or for a term that is not ASCII, and else 0.
fn foreign_sign(term: &str) -> i32 {
    match FUNCTION_WORDS.get(term) {
        Some(langs) if langs.contains(&Lang::Eng) => -1,
        Some(_) => 1,
        None => i32::from(!term.is_ascii()),
    }
}

/// Whether a sum of `signs` is plain evidence for a text of these `terms`.
fn are_enough_signs(signs: i32, terms: &[&str]) -> bool {
    let could_be_english = terms.iter().any(|term| term.is_ascii());
    let least = if could_be_english { 2 } else { 1 };
    signs >= least && WORDS_PER_SIGN * signs >= terms.len() as i32
}

/// The language of one text, if it shows one.
pub(crate) fn guess<'a>(terms: impl IntoIterator<Item = &'a str>) -> Option<Lang> {
    let (latin, other): (Vec<&str>, Vec<&str>) = terms.into_iter().partition(|term| is_latin(term));
    // Product names in Latin letters are common in Chinese, Japanese and Thai, and the reverse is rare.
    let weight = if other.iter().any(|term| term.starts_with(is_unspaced)) { 3 } else { 1 };
    if other.len() * weight > latin.len() {
        return whatlang::detect_lang(&other.join(" "));
    }
    guess_latin(&latin)
}

fn is_latin(term: &str) -> bool {
    term.chars().all(|character| !character.is_alphabetic() || script(character) == Script::Latin)
}

/// The language of terms in the Latin script, from their function words, their accents and their letter statistics.
fn guess_latin(terms: &[&str]) -> Option<Lang> {
    let statistics = whatlang::detect(&terms.join(" "))?;
    let by_letters = statistics.lang();

    let mut function_words = Tally::default();
    for &lang in terms.iter().filter_map(|term| FUNCTION_WORDS.get(term)).flatten() {
        *function_words.count_mut(lang) += 1;
    }
    let english_signs = *function_words.count_mut(Lang::Eng);
    let most_voted = function_words.foreign().max_by_key(|&(lang, count)| (count, lang == by_letters));
    let (by_votes, votes) = most_voted.unwrap_or((by_letters, 0));
    let accented = terms.iter().filter(|term| !term.is_ascii()).count();
    let foreign_signs = votes + accented;

    if english_signs > 0 && english_signs >= foreign_signs {
        return Some(Lang::Eng);
    }
    if by_letters == Lang::Eng {
        return None;
    }
    let has_clear_lead = foreign_signs >= english_signs + 2;
    if statistics.is_reliable() && (has_clear_lead || (english_signs == 0 && is_unlisted(by_letters))) {
        return Some(by_letters);
    }
    let is_dense_and_agreed = 4 * foreign_signs >= terms.len() && by_votes == by_letters;
    if has_clear_lead || is_dense_and_agreed {
        return Some(if votes >= 2 { by_votes } else { by_letters });
    }
    None
}

/// A living language whose function words are not known here, so that their absence says nothing.
fn is_unlisted(lang: Lang) -> bool {
    !matches!(lang, Lang::Lat | Lang::Epo) && stop_words_of(Language(lang)).next().is_none()
}
