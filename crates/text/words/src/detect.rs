//! Which languages a corpus is in.
//!
//! Letter statistics alone take titles, code and keyword lists for all sorts of languages. So a text in the
//! Latin script counts as foreign only on further evidence: function words, accents, or a sure verdict.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use icu_properties::props::Script;
use whatlang::Lang;

use crate::chars::{is_unspaced, script};
use crate::stop::stop_words_of;
use crate::{Kind, Language, segment, term};

const SAMPLE_TEXTS: usize = 400;
const SAMPLE_BYTES: usize = 600;
/// The least share of the texts that makes a language present.
const REAL_SHARE: f64 = 0.1;
/// A mostly English corpus is mixed if this share of so many texts is plainly not English. Some short ones never are.
const MIXED_SHARE: f64 = 0.045;
const MIXED_SAMPLE: usize = 4000;
/// A text that is plainly not English has a sign of that for so many words.
const WORDS_A_SIGN: i32 = 8;
/// Below this share of foreign texts, those without evidence are taken for English.
const FOREIGN_SHARE: f64 = 0.25;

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

/// The languages of a corpus.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Languages {
    /// More than half of the texts are English, or nothing shows that they are not.
    pub mostly_english: bool,
    /// About a twentieth of the texts or more are not in the main language.
    pub is_mixed: bool,
    /// The languages of a fair part of the texts, by falling share. Never empty.
    pub present: Vec<Language>,
}

/// Detects the languages of a corpus from the openings of up to 400 evenly spaced texts.
pub fn detect(texts: &[&str]) -> Languages {
    let _span = tracing::info_span!("detect_language").entered();
    let size = texts.len().min(SAMPLE_TEXTS);
    let mut pools: BTreeMap<&str, (Lang, usize, String)> = BTreeMap::new();
    let mut judged = 0;
    let mut undecided = String::new();
    for text in (0..size).map(|i| texts[i * texts.len() / size]) {
        let terms = opening_terms(text);
        judged += usize::from(!terms.is_empty());
        if let Some(lang) = guess(&terms) {
            let (_, count, pool) = pools.entry(lang.code()).or_insert((lang, 0, String::new()));
            *count += 1;
            pool.extend(terms.iter().flat_map(|term| [term, " "]));
        } else {
            undecided.extend(terms.iter().flat_map(|term| [term, " "]));
        }
    }

    // Texts that got one guess are read again together, which corrects a guess of a kindred language.
    let mut counts: BTreeMap<&str, (Lang, usize)> = BTreeMap::new();
    for (guess, count, pool) in pools.into_values() {
        let sure = whatlang::detect(&pool).filter(|info| guess != Lang::Eng && info.is_reliable());
        let lang = sure.map_or(guess, |info| info.lang());
        counts.entry(lang.code()).or_insert((lang, 0)).1 += count;
    }
    let foreign: usize = counts.values().filter(|(lang, _)| *lang != Lang::Eng).map(|(_, count)| count).sum();
    let english = &mut counts.entry(Lang::Eng.code()).or_insert((Lang::Eng, 0)).1;
    if (foreign as f64) < FOREIGN_SHARE * judged as f64
        || whatlang::detect_lang(&undecided) == Some(Lang::Eng)
    {
        *english = judged - foreign;
    }
    let (mostly_english, total) = (foreign == 0 || *english > foreign, *english + foreign);

    let mut ranked: Vec<(Lang, usize)> = counts.into_values().collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    // Guesses confuse kindred languages, but not English and others.
    let others = total - ranked[0].1;
    let is_likely = others > 1
        && others as f64 >= if mostly_english { MIXED_SHARE / 2.0 } else { REAL_SHARE } * total as f64;
    let is_mixed = is_likely && (!mostly_english || plainly_foreign(texts) >= MIXED_SHARE);
    let least = if is_mixed && mostly_english { MIXED_SHARE / 4.0 } else { REAL_SHARE };
    let real = ranked.iter().filter(|&&(_, count)| count as f64 >= least * total as f64).count();
    let present = ranked.iter().take(real.max(1)).map(|&(lang, _)| Language(lang)).collect();
    Languages { mostly_english, is_mixed, present }
}

/// The share of some evenly spaced texts that plainly show another language than English.
fn plainly_foreign(texts: &[&str]) -> f64 {
    let size = texts.len().min(MIXED_SAMPLE);
    let is_foreign = |i: &usize| {
        foreign(opening_terms(texts[i * texts.len() / size]).iter().map(String::as_str)).is_some()
    };
    let share = (0..size).filter(is_foreign).count() as f64 / size as f64;
    tracing::info!(share, "plainly foreign");
    share
}

/// The language of one text's terms, if they plainly show that it is not English. It is quick on English ones.
pub fn foreign<'a>(terms: impl IntoIterator<Item = &'a str>) -> Option<Language> {
    let terms: Vec<&str> = terms
        .into_iter()
        .filter(|term| term.starts_with(char::is_alphabetic))
        .take(SAMPLE_BYTES / 6)
        .collect();
    let evidence = |term: &&str| match FUNCTION_WORDS.get(term) {
        Some(langs) if langs.contains(&Lang::Eng) => -1,
        Some(_) => 1,
        None => i32::from(!term.is_ascii()),
    };
    // A list of keywords has a few such words by chance, such as "com" again and again.
    let is_enough = |sum: i32| {
        sum > i32::from(terms.iter().any(|term| term.is_ascii())) && WORDS_A_SIGN * sum >= terms.len() as i32
    };
    let is_plain = is_enough(terms.iter().map(evidence).sum())
        && is_enough(BTreeSet::from_iter(&terms).into_iter().map(evidence).sum());
    let terms = is_plain.then(|| Vec::from_iter(terms.into_iter().map(String::from)))?;
    guess(&terms).filter(|&lang| lang != Lang::Eng).map(Language)
}

fn opening_terms(text: &str) -> Vec<String> {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let words = segment(text).into_iter().filter(|word| word.kind == Kind::Word);
    words.map(|word| term(&text[word.bytes])).collect()
}

/// The language of one text, if it shows one.
fn guess(terms: &[String]) -> Option<Lang> {
    let is_latin = |term: &&str| term.chars().all(|c| !c.is_alphabetic() || script(c) == Script::Latin);
    let (latin, other): (Vec<&str>, Vec<&str>) = terms.iter().map(String::as_str).partition(is_latin);
    // Product names in Latin letters are common in Chinese, Japanese and Thai, and the reverse is rare.
    let weight = if other.iter().any(|term| term.starts_with(is_unspaced)) { 3 } else { 1 };
    if other.len() * weight > latin.len() {
        return whatlang::detect_lang(&other.join(" "));
    }

    let mut hits: BTreeMap<&str, (Lang, usize)> = BTreeMap::new();
    for &lang in latin.iter().filter_map(|term| FUNCTION_WORDS.get(term)).flatten() {
        hits.entry(lang.code()).or_insert((lang, 0)).1 += 1;
    }
    let english = hits.remove(Lang::Eng.code()).map_or(0, |(_, count)| count);
    let info = whatlang::detect(&latin.join(" "))?;
    let best = hits.into_values().max_by_key(|&(lang, count)| (count, lang == info.lang()));
    let (voted, votes) = best.unwrap_or((info.lang(), 0));
    let accented = latin.iter().filter(|term| !term.is_ascii()).count();
    if english > 0 && english >= votes + accented {
        Some(Lang::Eng)
    } else if info.lang() == Lang::Eng {
        None
    } else if info.is_reliable()
        && (votes + accented > 1 + english || (english == 0 && is_unlisted(info.lang())))
    {
        Some(info.lang())
    } else if votes + accented >= 2 + english
        || (4 * (votes + accented) >= latin.len() && voted == info.lang())
    {
        Some(if votes >= 2 { voted } else { info.lang() })
    } else {
        None
    }
}

/// A living language whose function words are not known here, so that their absence says nothing.
fn is_unlisted(lang: Lang) -> bool {
    !matches!(lang, Lang::Lat | Lang::Epo) && stop_words_of(Language(lang)).next().is_none()
}
