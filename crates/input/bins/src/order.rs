//! The natural order of a column's values.

use crate::scales::level;
use crate::words::{among, is_no_answer, leading_number, plain};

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

/// Sorts values that are in lower case. The way of ordering that places the most of them is taken, and what does
/// not fit it, such as "Don't know", comes after the rest.
pub(crate) fn sort<T>(values: &mut [T], text: impl Fn(&T) -> &str) {
    let texts = || values.iter().map(&text);
    let answers = texts().filter(|text| !is_no_answer(text)).count();
    let in_series = SERIES.map(|series| move |text: &str| in_series(text, series));
    let worded = |text: &str| level(text).map(f64::from);
    let weekday = |text: &str| named(plain(text).trim_end_matches(" feira"), &WEEKDAYS);
    let mut ways: Vec<&Place> = vec![&number, &weekday, &month];
    ways.extend(in_series.iter().map(|way| way as &Place));
    ways.extend([&worded as &Place, &rate, &band]);
    let counted = ways.into_iter().map(|way| (way, texts().filter(|text| way(text).is_some()).count()));
    let best = counted.rev().max_by_key(|&(_, placed)| placed);
    let best = best.filter(|&(_, placed)| placed >= 2 && 3 * placed >= 2 * answers);
    let place = best.map_or(&number as &Place, |(way, _)| way);
    values.sort_by_cached_key(|value| {
        let (text, place) = (text(value), place(text(value)));
        (place.is_none(), place.map(sortable), is_no_answer(text), natural(text), text.to_owned())
    });
}

/// A way of ordering: the place of a value, if it has one.
type Place<'a> = dyn Fn(&str) -> Option<f64> + 'a;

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
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8].iter().chain(digits));
        } else {
            key.extend(run.trim_ascii());
        }
    }
    key
}

fn number(text: &str) -> Option<f64> {
    let with_comma = || leading_number(text).filter(|(_, rest)| rest.is_empty()).map(|_| amount(text))?;
    text.parse().ok().filter(|number: &f64| number.is_finite()).or_else(with_comma)
}

/// The place of a name, or of its first three letters or more.
fn named(word: &str, names: &[&str]) -> Option<f64> {
    let has = |names: &&str| word.chars().count() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    names.iter().position(has).map(|place| place as f64)
}

/// "March", "Mar 2024" or "Q1 2024".
fn month(text: &str) -> Option<f64> {
    let text = plain(text);
    let (years, words): (Vec<&str>, Vec<&str>) =
        text.split(' ').partition(|word| word.parse::<u16>().is_ok());
    let (&[word], [] | [_]) = (&words[..], &years[..]) else { return None };
    let quarter = ["q1", "q2", "q3", "q4"].iter().position(|&quarter| quarter == word);
    let month = quarter.map(|quarter| 3.0 * quarter as f64).or_else(|| named(word, &MONTHS))?;
    Some(12.0 * years.first().and_then(|year| year.parse().ok()).unwrap_or(0.0) + month)
}

fn in_series(text: &str, series: &str) -> Option<f64> {
    let text = plain(text);
    series.split(", ").position(|step| step.split('|').any(|wording| wording == text)).map(|at| at as f64)
}

fn span(words: &str) -> Option<f64> {
    words.split(' ').find_map(|word| SPANS.iter().find(|(_, list)| among(word, list))).map(|&(days, _)| days)
}

/// Below zero for "less than", above it for "more than".
fn nudge(text: &str, words: &str) -> f64 {
    let has = |list| words.split(' ').any(|word| among(word, list));
    if text.starts_with(['<', '≤']) || has("under below less fewer younger up unter moins menos") {
        -1e-6
    } else if text.starts_with(['>', '≥']) || text.contains('+') || has("over above more older über plus más")
    {
        1e-6
    } else {
        0.0
    }
}

/// Times a day, for "Weekly" or "2-3 times a month".
fn rate(text: &str) -> Option<f64> {
    let words = plain(text);
    let has = |list| words.split(' ').any(|word| among(word, list));
    match &*words {
        "never" => return Some(0.0),
        "less often" | "rarely" | "first time" => return Some(1e-6),
        _ if !has("once twice times every most a per") && !words.ends_with("ly") => return None,
        _ => {}
    }
    let (count, days) = (amount(text), span(words.rsplit(' ').next()?)?);
    let count = count.unwrap_or(if has("twice") {
        2.0
    } else if has("few several multiple") {
        3.0
    } else {
        1.0
    });
    let count = if has("every") {
        1.0 / count
    } else if has("most") {
        0.8
    } else {
        count
    };
    Some(count / days * (1.0 + nudge(text, &words)))
}

/// The first number in a text, where a comma before three digits separates thousands.
fn amount(text: &str) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let sign = if text[..start].ends_with('-') && start == 1 { -1.0 } else { 1.0 };
    let (mut number, mut rest) = (String::new(), &text[start..]);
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
    let size = amount(text).or(days.map(|_| 1.0))? * days.unwrap_or(365.0);
    Some(size + nudge * size.abs().max(1.0))
}
