//! Boilerplate with a slot for a date or a number: "Stayed in March 2024", "Order #1234".
//!
//! Customers repeat phrases with numbers too. A stamp differs in that it keeps its place, and that most texts have it or it
//! is worded as tools word theirs. A missing full stop shows nothing: customers leave it out too.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::learn::{LEAST_TEXTS, LONG, SHORT};
use crate::patterns::pattern;
use crate::slots::{Slot, Template, fills_slot, is_month, words};
use crate::snippets::{Kind, STAMP, key, range_in, snippets};

/// The least share of the texts that have a stamp.
const LEAST_SHARE: f64 = 0.03;
/// The share of a stamp's uses that are in its one place.
const NEARLY_ALL: f64 = 0.9;
/// The most words of a stamp.
const MOST_WORDS: usize = 16;
/// A slot varies if it has so many fillings.
const LEAST_FILLINGS: usize = 3;
const SENTENCE_ENDS: [char; 6] = ['.', '!', '?', '。', '！', '？'];

/// What may end a phrase.
static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.!?。！？]+|[|·•()\[\]]|\s[-–—]+\s|[0-9]:\s"));

/// A phrase with a slot, and where it stands.
pub struct Candidate {
    pub bytes: Range<usize>,
    pub key: u64,
    template: Template,
    /// Whether no phrase without a slot stands before it in its line, and whether none stands after it.
    opens_line: bool,
    closes_line: bool,
    /// Whether it ends as a sentence does.
    is_sentence: bool,
    /// Whether only a capital letter parts it from the rest of its phrase.
    is_run_in: bool,
}

/// The phrases of a line. The dots of "3. März", "Mar. 3", "No. 12", "9 p.m." and "3.4.24" end none.
fn phrases(line: &str) -> Vec<&str> {
    let mut phrases = Vec::new();
    let mut start = 0;
    for boundary in BOUNDARY.find_iter(line) {
        if boundary.as_str() == "." && is_inner_dot(&line[..boundary.start()], &line[boundary.end()..]) {
            continue;
        }
        phrases.push(line[start..boundary.end()].trim());
        start = boundary.end();
    }
    phrases.push(line[start..].trim());
    phrases.retain(|phrase| phrase.contains(char::is_alphanumeric));
    phrases
}

fn is_inner_dot(before: &str, after: &str) -> bool {
    let last = before.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    let next = after.trim_start().split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    let is_day = matches!(last.len(), 1 | 2) && last.starts_with(char::is_numeric);
    let is_short_form = is_month(last) || ["no", "nr", "ref"].contains(&last.to_lowercase().as_str());
    let runs_on = last.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    let is_clock = ["a", "p"].contains(&last.trim_start_matches(char::is_numeric)) && after.starts_with("m.");
    runs_on || is_clock || (is_day && is_month(next)) || (is_short_form && next.starts_with(char::is_numeric))
}

fn short_template(phrase: &str) -> Option<Template> {
    if words(phrase).nth(MOST_WORDS).is_some() { None } else { Template::of(phrase) }
}

impl Candidate {
    /// A phrase that stands in the middle of a line.
    fn new(text: &str, phrase: &str, template: Template) -> Self {
        // An emoji before it is the customer's.
        let phrase = phrase.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let Template { slot, starts_with_slot, is_known_form, fixed, .. } = &template;
        Self {
            bytes: range_in(text, phrase),
            key: key(STAMP, &format!("{}{starts_with_slot}{is_known_form}{}", *slot as u8, fixed.concat())),
            template,
            opens_line: false,
            closes_line: false,
            is_sentence: phrase.ends_with(SENTENCE_ENDS),
            is_run_in: false,
        }
    }

    /// Whether nothing can be learnt from it. "Excel 2007" ends many a title, and "Visa on 3 May." many a sentence.
    fn is_doubtful(&self) -> bool {
        self.is_run_in && (self.template.slot != Slot::Date || self.is_sentence)
    }
}

/// The phrases of a text that have a slot. They can overlap.
pub fn candidates(text: &str) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for line in text.lines() {
        let phrases = phrases(line);
        let templates: Vec<Option<Template>> = phrases.iter().map(|phrase| short_template(phrase)).collect();
        let first_plain = templates.iter().position(Option::is_none);
        let last_plain = templates.iter().rposition(Option::is_none);
        for (position, (phrase, template)) in phrases.iter().zip(templates).enumerate() {
            if let Some(template) = template {
                candidates.push(Candidate {
                    opens_line: first_plain.is_none_or(|plain| position < plain),
                    closes_line: last_plain.is_none_or(|plain| position > plain),
                    ..Candidate::new(text, phrase, template)
                });
            }
        }
        if let (Some(first), Some(last)) = (phrases.first(), phrases.last()) {
            candidates.extend(run_in_start(text, first));
            candidates.extend(run_in_ends(text, last));
        }
    }
    candidates
}

fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !fills_slot(word)
}

/// The start of "Stayed in March 2024 Lovely room".
fn run_in_start(text: &str, phrase: &str) -> Option<Candidate> {
    let words: Vec<&str> = words(phrase).take(MOST_WORDS).collect();
    let pair =
        words.windows(2).find(|pair| pair[0].ends_with(char::is_numeric) && is_capitalized(pair[1]))?;
    let start = &phrase[..range_in(phrase, pair[0]).end];
    Some(Candidate { opens_line: true, is_run_in: true, ..Candidate::new(text, start, Template::of(start)?) })
}

/// The ends that "Lovely room Stayed in March 2024" may have.
fn run_in_ends(text: &str, phrase: &str) -> Vec<Candidate> {
    let words: Vec<&str> = words(phrase).skip(1).collect();
    let mut candidates = Vec::new();
    for word in &words[words.len().saturating_sub(MOST_WORDS)..] {
        let end = &phrase[range_in(phrase, word).start..];
        if (is_capitalized(word) || word.starts_with(char::is_numeric))
            && let Some(template) = Template::of(end).filter(|template| !template.fixed.is_empty())
        {
            let candidate = Candidate::new(text, end, template);
            candidates.push(Candidate { closes_line: true, is_run_in: true, ..candidate });
        }
    }
    candidates
}

/// The keys of the stamps in some distinct texts.
pub fn learn(texts: &[impl AsRef<str>]) -> Vec<u64> {
    let mut uses_by_key = HashMap::<u64, Vec<Candidate>>::new();
    for text in texts {
        let mut seen = HashSet::new();
        for candidate in candidates(text.as_ref()) {
            let is_all_of_text = candidate.bytes.len() == text.as_ref().trim().len();
            if !candidate.is_doubtful() && !is_all_of_text && seen.insert(candidate.key) {
                uses_by_key.entry(candidate.key).or_default().push(candidate);
            }
        }
    }
    uses_by_key.retain(|_, uses| is_stamp(uses, texts.len()));
    uses_by_key.into_keys().collect()
}

/// Whether a template is a stamp, by its first use in each text that has it.
fn is_stamp(uses: &[Candidate], text_count: usize) -> bool {
    if uses.len() < LEAST_TEXTS.max((LEAST_SHARE * text_count as f64) as usize) {
        return false;
    }
    let nearly_all = |test: fn(&Candidate) -> bool| {
        uses.iter().filter(|usage| test(usage)).count() as f64 >= NEARLY_ALL * uses.len() as f64
    };
    let slot = uses[0].template.slot;
    let fillings = uses.iter().map(|usage| &usage.template.filling).collect::<HashSet<_>>().len();
    let is_in_most_texts = 2 * uses.len() >= text_count;
    let varies_enough = match slot {
        // One month's export has one date.
        Slot::Date => true,
        // An order has a number of its own, and an error's number recurs.
        Slot::Id => 2 * fillings >= uses.len(),
        Slot::Other => fillings >= LEAST_FILLINGS,
        Slot::Amount => return false,
    };
    let keeps_its_place = nearly_all(|usage| usage.opens_line)
        || nearly_all(|usage| usage.closes_line)
        || (is_in_most_texts && slot == Slot::Date);
    varies_enough && keeps_its_place && (is_in_most_texts || uses[0].template.is_known_form)
}

/// The keys of short lines and sentences such as "Waited 40 minutes for a table" or "Room 196 had bed bugs", whose number
/// varies. Keys leave digits out, so these would pass for one repeated footer.
pub fn varied_complaints(texts: &[impl AsRef<str>], learnt: impl Fn(u64) -> bool) -> Vec<u64> {
    let mut uses_by_key = HashMap::<u64, Vec<Template>>::new();
    for text in texts.iter().map(AsRef::as_ref) {
        for snippet in [Kind::Line, Kind::Sentence].into_iter().flat_map(|kind| snippets(text, kind)) {
            let phrase = &text[snippet.bytes];
            if learnt(snippet.key)
                && snippet.word_count < LONG
                && !phrase.contains(": ")
                && let Some(template) = Template::of(phrase)
                // A shorter line is part of a signature, such as a phone number.
                && (template.slot == Slot::Amount || (snippet.word_count >= SHORT && !template.is_known_form))
            {
                uses_by_key.entry(snippet.key).or_default().push(template);
            }
        }
    }
    uses_by_key.retain(|_, uses| {
        let fillings: HashSet<&String> = uses.iter().map(|template| &template.filling).collect();
        let is_in_most_texts = 2 * uses.len() >= texts.len();
        fillings.len() >= LEAST_FILLINGS && (uses[0].slot == Slot::Amount || !is_in_most_texts)
    });
    uses_by_key.into_keys().collect()
}
