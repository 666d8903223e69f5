//! The words and numbers of a short cell.

/// Its words in lower case, joined by single spaces and without apostrophes.
pub(crate) fn plain(cell: &str) -> String {
    let lower = cell.to_lowercase().replace(['\'', '’'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a list of words with spaces between them has this one.
pub(crate) fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether a list has any of these words. Both have spaces between their words.
pub(crate) fn any_among(words: &str, list: &str) -> bool {
    words.split(' ').any(|word| among(word, list))
}

/// The number that a text starts with, with a decimal point or comma, and what follows it.
pub(crate) fn leading_number(text: &str) -> Option<(f64, &str)> {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(unsigned);
    let decimals = unsigned[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let end = whole + decimals + usize::from(decimals > 0);
    // A spreadsheet's scientific format always writes the exponent's sign.
    let exponent = ["e+", "e-"].iter().find_map(|mark| unsigned[end..].strip_prefix(mark)).map_or(0, digits);
    let (number, rest) = unsigned.split_at(end + exponent + 2 * usize::from(exponent > 0));
    let number: f64 = number.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
    Some((if text.starts_with(['-', '−']) { -number } else { number }, rest))
}

/// What people choose, and programs write, in place of an answer.
#[rustfmt::skip]
const NO_ANSWERS: &[&str] = &[
    "", "n", "na", "n a", "nan", "nat", "null", "none", "nil", "blank", "missing", "unknown", "skipped",
    "refused", "declined", "dk", "dk na", "unsure", "unrated", "offered", "unoffered", "ka", "k a", "nsp",
    "ns nc",
];
#[rustfmt::skip]
const NO_ANSWER_PHRASES: &[&str] = &[
    "dont know", "do not know", "not sure", "not applicable", "not apply", "doesnt apply", "prefer not",
    "rather not say", "no answer", "no opinion", "no response", "no rating", "not rated", "not answered",
    "not stated", "unspecified", "not offered", "not used", "not use", "dont use", "didnt use", "cant say", "cannot say",
    "cant choose", "unable to", "no experience", "decline to", "weiß nicht", "keine angabe", "ne sais pas",
    "ne sait pas", "sans avis", "no sabe", "no lo sé", "no aplica", "não sei", "non so", "weet niet",
];

/// Whether a cell says that there is no answer.
pub(crate) fn is_no_answer(cell: &str) -> bool {
    let words = plain(cell);
    if words.is_empty() {
        return cell.chars().all(|c| c.is_whitespace() || "-–—.?".contains(c));
    }
    // As in "#DIV/0!" and "#NAME?".
    let is_spreadsheet_error = cell.trim_start().starts_with('#') && cell.trim_end().ends_with(['!', '?']);
    if NO_ANSWERS.contains(&words.as_str()) || is_spreadsheet_error {
        return true;
    }
    let padded = format!(" {words} ");
    let is_said = |phrase: &&str| words.contains(phrase) && padded.contains(&format!(" {phrase} "));
    words.len() <= 50 && NO_ANSWER_PHRASES.iter().any(is_said)
}
