//! The dates and numbers in a short phrase, and the fixed words around them.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::forms;
use crate::patterns::pattern;

/// What a word is to a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has a digit.
    Number,
    Month,
    Weekday,
    /// It belongs to the time of day before it: "PM", "UTC".
    Clock,
    /// It stands for a number, or changes with one: "one person", "2 people".
    Count,
    /// A unit of time or money.
    Unit,
    Ago,
    Since,
    /// It says what a tool has recorded: "Posted", "Order".
    Record,
    /// It joins the parts of a record, or tells its circumstances: "on", "by email".
    Link,
    /// The verb of a site's count of votes, and its last word: "found", "helpful".
    Found,
    Vote,
    Other,
}

impl Role {
    pub fn fills_slot(self) -> bool {
        matches!(self, Self::Number | Self::Month | Self::Weekday | Self::Clock)
    }
}

/// Each line of the list has a role, a colon and words.
static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let mut roles = HashMap::new();
    for (name, words) in include_str!("../lists/slots.txt").lines().filter_map(|line| line.split_once(':')) {
        let role = match name {
            "month" => Role::Month,
            "weekday" => Role::Weekday,
            "count" => Role::Count,
            "unit" => Role::Unit,
            "ago" => Role::Ago,
            "since" => Role::Since,
            "record" => Role::Record,
            "link" => Role::Link,
            "found" => Role::Found,
            "vote" => Role::Vote,
            _ => unreachable!("the list has only these roles"),
        };
        roles.extend(words.split_whitespace().map(|word| (word, role)));
    }
    roles
});

/// A number of so many digits names something, and counts nothing.
const ID_DIGITS: usize = 4;
const UNIT_SIGNS: [char; 8] = ['$', '£', '€', '¥', '₹', '%', '円', '元'];
/// Units in scripts that have no spaces.
const UNSPACED_UNITS: [&str; 8] = ["分", "時間", "小时", "小時", "天", "週間", "분", "시간"];
/// What those scripts join a date with.
const UNSPACED_LINKS: [char; 9] = ['年', '月', '日', 'に', '于', '於', '년', '월', '일'];
const CLOCK_WORDS: [&str; 17] = [
    "am", "pm", "a", "p", "m", "uhr", "utc", "gmt", "bst", "cet", "cest", "est", "edt", "cst", "cdt", "pst",
    "pdt",
];

/// "9:41", "9h41" or "9 pm".
static TIME_OF_DAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9][:h][0-5][0-9]|[0-9]\s?(?i-u:[ap]\.?m|uhr)(?-u:\b)"));

/// What varies in a phrase. Its number is part of the keys, which are saved, so the order must stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// "March 2024", "3 May", "03/04/24" or "9:41 PM".
    Date,
    /// "#12" or "104233".
    Id,
    /// "40 minutes", "£12" or "since March": how long or how much, which is what customers complain of.
    Amount,
    /// Any other number, a lone month or weekday, or "2 days ago".
    Other,
}

/// A phrase with a slot.
#[derive(Debug)]
pub struct Template {
    pub slot: Slot,
    /// The words that stay the same, and those that fill the slot, in lower case.
    pub fixed: Vec<String>,
    pub filling: String,
    pub starts_with_slot: bool,
    /// Whether it is worded as tools word their stamps.
    pub is_known_form: bool,
}

pub struct Word<'a> {
    pub written: &'a str,
    pub term: String,
    pub role: Role,
}

fn role_of(term: &str) -> Role {
    if term.contains(char::is_numeric) {
        return Role::Number;
    }
    match term.trim_matches(UNSPACED_LINKS) {
        "" if !term.is_empty() => Role::Link,
        stem => *ROLES.get(stem).unwrap_or(&Role::Other),
    }
}

/// Whether a word is a month's name, or short for one.
pub fn is_month(word: &str) -> bool {
    role_of(&word.to_lowercase()) == Role::Month
}

/// Whether a word can be part of a date or number.
pub fn fills_slot(word: &str) -> bool {
    role_of(&word.to_lowercase()).fills_slot()
}

fn is_unspaced(letter: char) -> bool {
    letter >= '\u{3040}'
}

/// The runs of letters and digits. In scripts without spaces, a number is a word of its own.
pub fn words(phrase: &str) -> impl Iterator<Item = &str> {
    let mut rest = phrase;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let first = rest.chars().next()?;
        let ends_word = |letter: char| !letter.is_alphanumeric() || is_unspaced(letter) != is_unspaced(first);
        let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        rest = after;
        Some(word)
    })
}

impl Template {
    /// `None` if the phrase has no slot.
    pub fn of(phrase: &str) -> Option<Self> {
        let mut words: Vec<Word> = words(phrase).map(Word::new).collect();
        let has_time = TIME_OF_DAY.is_match(phrase);
        if has_time {
            mark_clock_words(&mut words);
        }
        let is_relative = is_relative(&words);
        let varies = |word: &Word| match word.role {
            Role::Number | Role::Month | Role::Weekday | Role::Clock | Role::Count => true,
            Role::Unit => is_relative,
            _ => is_relative && ["a", "an"].contains(&word.term.as_str()),
        };
        let filling: Vec<&str> = words.iter().filter(|word| varies(word)).map(|word| &*word.term).collect();
        let slot_start = words.iter().position(varies)?;
        let slot = slot_of(phrase, &words, is_relative, has_time);
        let mut fixed = Vec::new();
        for (position, word) in words.iter().enumerate() {
            // A dated stamp often names a place or a person too: "Reviewed in the Netherlands on".
            let could_be_name = word.is_capitalized() || word.term == "the";
            let is_name = could_be_name && (1..slot_start).contains(&position);
            if !(varies(word) || (slot == Slot::Date && is_name)) {
                fixed.push(word.term.clone());
            }
        }
        let is_known_form = forms::is_known(phrase, &words, slot);
        Some(Self {
            slot,
            fixed,
            filling: filling.join(" "),
            starts_with_slot: slot_start == 0,
            is_known_form,
        })
    }
}

fn mark_clock_words(words: &mut [Word]) {
    let mut follows_time = false;
    for word in words {
        if follows_time && CLOCK_WORDS.contains(&word.term.as_str()) {
            word.role = Role::Clock;
        }
        follows_time = matches!(word.role, Role::Number | Role::Clock);
    }
}

impl<'a> Word<'a> {
    fn new(written: &'a str) -> Self {
        let term = written.to_lowercase();
        Self { written, role: role_of(&term), term }
    }

    pub fn is_capitalized(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }

    fn is_year(&self) -> bool {
        self.term.parse().is_ok_and(|year: u32| (1990..2100).contains(&year))
    }

    /// "minutes", or "40min".
    fn has_unit(&self) -> bool {
        let unit = self.term.trim_start_matches(char::is_numeric);
        role_of(unit) == Role::Unit || UNSPACED_UNITS.iter().any(|known| unit.starts_with(known))
    }
}

/// Whether the words say "2 days ago" or "vor 2 Tagen", and not "40 Minuten vor der Tür".
fn is_relative(words: &[Word]) -> bool {
    let ends_in_ago = words.last().is_some_and(|word| word.role == Role::Ago);
    let has_ago_first =
        words.windows(2).any(|pair| pair[0].role == Role::Ago && pair[1].role == Role::Number);
    let has_il_y_a = words.windows(2).any(|pair| pair[0].term == "y" && pair[1].term == "a");
    ends_in_ago || has_ago_first || has_il_y_a
}

fn slot_of(phrase: &str, words: &[Word], is_relative: bool, has_time: bool) -> Slot {
    let has = |role: Role| words.iter().any(|word| word.role == role);
    let numbers = words.iter().filter(|word| word.role == Role::Number).count();
    let is_long = |word: &Word| word.term.matches(char::is_numeric).count() >= ID_DIGITS;
    let has_unit = !is_relative && words.iter().any(Word::has_unit);
    let is_numeric_date = (numbers >= 2 && words.iter().any(Word::is_year))
        || phrase.split_whitespace().any(|run| run.split(['/', '.', '-']).filter(is_digits).count() == 3);
    if has_unit || has(Role::Since) || phrase.contains(UNIT_SIGNS) {
        Slot::Amount
    } else if has_time || is_numeric_date || (numbers > 0 && has(Role::Month)) {
        Slot::Date
    } else if phrase.contains('#') || words.iter().any(is_long) {
        Slot::Id
    } else {
        Slot::Other
    }
}

fn is_digits(part: &&str) -> bool {
    matches!(part.len(), 1 | 2) && part.bytes().all(|byte| byte.is_ascii_digit())
}
