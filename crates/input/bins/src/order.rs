//! The natural order of a column's values.

use crate::scales::level;
use crate::words::{among, any_among, is_no_answer, leading_number, plain};

/// Each in English, German, French, Spanish, Italian, Portuguese and Dutch.
const WEEKDAYS: [&str; 7] = [
    "monday montag lundi lunes lunedì segunda maandag",
    "tuesday dienstag mardi martes martedì terça dinsdag",
    "wednesday mittwoch mercredi miércoles mercoledì quarta woensdag",
    "thursday donnerstag jeudi jueves giovedì quinta donderdag",
    "friday freitag vendredi viernes venerdì sexta vrijdag",
    "saturday samstag samedi sábado sabato zaterdag",
    "sunday sonntag dimanche domingo domenica zondag",
];
const MONTHS: [&str; 12] = [
    "january januar janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
];
/// Steps are separated by commas, and the wordings of one step by bars.
const SERIES: [&str; 6] = [
    "never|none of the time, almost never|hardly ever|very rarely, rarely|seldom, occasionally, \
     sometimes|some of the time, about half the time|half the time, often|frequently|regularly, \
     very often|very frequently, usually|most of the time, almost always, always|all the time|all of the time",
    "none, very low|lowest, low|minor, medium|moderate|normal|mid, high|major, very high|highest, urgent|critical",
    "none|not at all, a little|very little, some|somewhat|a moderate amount, a lot|quite a bit, a great deal",
    "very small|xs, small|s, medium|m, large|l, very large|xl",
    "morning, midday|noon, afternoon, evening, night",
    "detractor|detractors, passive|passives, promoter|promoters",
];
/// Lengths of time in days, each with the words for it.
const SPANS: [(f64, &str); 8] = [
    (1.0 / 1440.0, "minute minutes min mins"),
    (1.0 / 24.0, "hour hours hourly"),
    (1.0, "day days daily"),
    (7.0, "week weeks weekly"),
    (14.0, "fortnight fortnightly"),
    (30.4, "month months monthly"),
    (91.0, "quarter quarterly"),
    (365.0, "year years yearly annually"),
];

/// How far "less than" and "more than" move a value from its number, as a share of it.
const NUDGE: f64 = 1e-6;

/// A way of ordering values.
#[derive(Clone, Copy)]
enum Scheme {
    Number,
    Weekday,
    Month,
    /// One of [`SERIES`].
    Series(&'static str),
    WordedScale,
    Frequency,
    Band,
}

impl Scheme {
    /// The scheme that places the most values, if it places at least two, and two thirds of those that are answers.
    fn best_for(values: &[&str]) -> Option<Self> {
        // Of those that place equally many, the earlier wins.
        let mut schemes = vec![Self::Number, Self::Weekday, Self::Month];
        schemes.extend(SERIES.map(Self::Series));
        schemes.extend([Self::WordedScale, Self::Frequency, Self::Band]);

        let mut best = None;
        let mut most_placed = 0;
        for scheme in schemes {
            let placed = values.iter().filter_map(|value| scheme.place(value)).count();
            if placed > most_placed {
                best = Some(scheme);
                most_placed = placed;
            }
            if placed == values.len() {
                break;
            }
        }
        let answers = values.iter().filter(|value| !is_no_answer(value)).count();
        if most_placed >= 2 && 3 * most_placed >= 2 * answers { best } else { None }
    }

    /// Where a value belongs, if it fits this scheme.
    fn place(self, text: &str) -> Option<f64> {
        match self {
            Self::Number => number(text),
            Self::Weekday => named(plain(text).trim_end_matches(" feira"), &WEEKDAYS),
            Self::Month => month(text),
            Self::Series(series) => in_series(text, series),
            Self::WordedScale => level(text).map(f64::from),
            Self::Frequency => frequency(text),
            Self::Band => band(text),
        }
    }
}

/// Sorts values by their text, which is in lower case. The scheme that places the most of them is taken, and what
/// does not fit it, such as "Don't know", comes after the rest.
pub(crate) fn sort<T>(values: &mut [T], text_of: impl Fn(&T) -> &str) {
    let texts: Vec<&str> = values.iter().map(&text_of).collect();
    let scheme = Scheme::best_for(&texts).unwrap_or(Scheme::Number);
    values.sort_by_cached_key(|value| {
        let text = text_of(value);
        let place = scheme.place(text);
        (place.is_none(), place.map(sortable), is_no_answer(text), natural(text), text.to_owned())
    });
}

/// An integer that sorts as the float does.
fn sortable(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// A key by which "ward 2" comes before "ward 10": each run of digits follows its own length.
fn natural(text: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            let digits = &run[leading_zeros..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run.trim_ascii());
        }
    }
    key
}

/// The value of a text that is only a number, such as "0.5", "1,5" or "1,000".
fn number(text: &str) -> Option<f64> {
    if let Ok(number) = text.parse::<f64>()
        && number.is_finite()
    {
        return Some(number);
    }
    let (_, rest) = leading_number(text)?;
    if rest.is_empty() { amount(text) } else { None }
}

/// The place of a name, or of its first three letters or more.
fn named(word: &str, names: &[&str]) -> Option<f64> {
    if word.chars().count() < 3 {
        return None;
    }
    let has_word = |translations: &&str| translations.split(' ').any(|name| name.starts_with(word));
    names.iter().position(has_word).map(|place| place as f64)
}

/// The months since the year 0, for "March", "Mar 2024" or "Q1 2024".
fn month(text: &str) -> Option<f64> {
    let text = plain(text);
    let (years, words): (Vec<&str>, Vec<&str>) =
        text.split(' ').partition(|word| word.parse::<u16>().is_ok());
    let [word] = words[..] else { return None };
    let year = match years[..] {
        [] => 0.0,
        [year] => year.parse().unwrap_or(0.0),
        _ => return None,
    };
    let month = match ["q1", "q2", "q3", "q4"].iter().position(|&quarter| quarter == word) {
        Some(quarter) => 3.0 * quarter as f64,
        None => named(word, &MONTHS)?,
    };
    Some(12.0 * year + month)
}

fn in_series(text: &str, series: &str) -> Option<f64> {
    let text = plain(text);
    let has_text = |step: &str| step.split('|').any(|wording| wording == text);
    series.split(", ").position(has_text).map(|place| place as f64)
}

/// The days of the first length of time among these words.
fn span(words: &str) -> Option<f64> {
    for word in words.split(' ') {
        if let Some(&(days, _)) = SPANS.iter().find(|(_, list)| among(word, list)) {
            return Some(days);
        }
    }
    None
}

/// Below zero for "less than", above it for "more than".
fn nudge(text: &str, words: &str) -> f64 {
    let has = |list| any_among(words, list);
    if text.starts_with(['<', '≤']) || has("under below less fewer younger up unter moins menos") {
        -NUDGE
    } else if text.starts_with(['>', '≥']) || text.contains('+') || has("over above more older über plus más")
    {
        NUDGE
    } else {
        0.0
    }
}

/// Times a day, for "Weekly" or "2-3 times a month".
fn frequency(text: &str) -> Option<f64> {
    let words = plain(text);
    let has = |list| any_among(&words, list);
    match words.as_str() {
        "never" => return Some(0.0),
        "less often" | "rarely" | "first time" => return Some(NUDGE),
        _ => {}
    }
    if !has("once twice times every most a per") && !words.ends_with("ly") {
        return None;
    }
    let last_word = words.rsplit(' ').next()?;
    let days = span(last_word)?;
    let count = match amount(text) {
        Some(count) => count,
        None if has("twice") => 2.0,
        None if has("few several multiple") => 3.0,
        None => 1.0,
    };
    let times_per_span = if has("every") {
        1.0 / count
    } else if has("most") {
        0.8
    } else {
        count
    };
    Some(times_per_span / days * (1.0 + nudge(text, &words)))
}

/// The first number in a text, where a comma before three digits separates thousands.
fn amount(text: &str) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let sign = if text[..start].ends_with('-') && start == 1 { -1.0 } else { 1.0 };
    let mut number = String::new();
    let mut rest = &text[start..];
    while let Some((before, after)) = rest.split_once([',', ' ', '\u{a0}'])
        && before.bytes().all(|byte| byte.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3
    {
        number.push_str(before);
        rest = after;
    }
    number.push_str(rest);
    let (number, rest) = leading_number(&number)?;
    let is_thousands = rest.starts_with('k') && !rest[1..].starts_with(char::is_alphabetic);
    Some(sign * number * if is_thousands { 1e3 } else { 1.0 })
}

/// The lower end of "Under 18", "18-24", "$25,000 or more" or "6 months to 2 years".
fn band(text: &str) -> Option<f64> {
    let words = plain(text);
    let nudge = nudge(text, &words);
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    if nudge == 0.0 && !start.starts_with(|c: char| c.is_ascii_digit()) && !start.starts_with("between") {
        return None;
    }
    let days = span(&words);
    // "Less than a year" has no number. A number without a length of time counts as years, as ages do.
    let count = match amount(text) {
        Some(count) => count,
        None if days.is_some() => 1.0,
        None => return None,
    };
    let size = count * days.unwrap_or(365.0);
    Some(size + nudge * size.abs().max(1.0))
}
