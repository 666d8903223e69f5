//! Fillers: the one fixed phrase that a tool writes for each missing answer, such as "Did not answer".
//!
//! People repeat short answers too, but they spell them in several ways, they leave other cells empty, and what they
//! name is what others write about. A filler has one spelling, takes the place of the empty cells, and names no subject.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::dates::is_date;
use crate::filler_words::{self, Wording};
use crate::inert::quoted;
use crate::note::{Note, NoteKind};
use crate::row::NoText;
use crate::table::Table;

/// No filler has more bytes.
const LONGEST: usize = 200;
/// No filler is found in fewer cells.
const FEWEST: usize = 5;
/// It takes so many different texts to show that nobody else writes of a subject.
const ENOUGH_TEXTS: usize = 20;

/// How far a phrase stands out in its column.
struct Lead {
    /// Its least share of the texts.
    share: f64,
    /// How many times as often as the average other text it occurs, at least.
    factor: f64,
}

/// Enough for a phrase that says that an answer is missing, and nothing else.
const RECURS: Lead = Lead { share: 0.02, factor: 3.0 };
/// Needed where the words leave doubt.
const DOMINATES: Lead = Lead { share: 0.1, factor: 10.0 };

/// What a model keeps of a filler, since it may hold no text.
fn hash(phrase: &str) -> u64 {
    let hash = blake3::hash(phrase.as_bytes());
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// Whether a cell is one of these fillers, as the tool spells it.
pub(crate) fn is_among(cell: &str, fillers: &BTreeSet<u64>) -> bool {
    !fillers.is_empty() && cell.len() <= LONGEST && fillers.contains(&hash(cell.trim()))
}

/// The hashes of the fillers in these columns. Each box of a stacked table is judged alone.
pub(crate) fn find(table: &Table, text_columns: &[usize]) -> BTreeSet<u64> {
    let mut fillers = BTreeSet::new();
    for &column in text_columns {
        let mut boxes: HashMap<Option<&str>, Answers> = HashMap::new();
        for (number, row) in table.rows.iter().enumerate() {
            let box_name = table.origin(number).map(|(_, name)| name);
            boxes.entry(box_name).or_default().add(&row.cells[column]);
        }
        for answers in boxes.values() {
            let mut phrases: Vec<&str> =
                answers.counts.keys().copied().filter(|phrase| answers.is_filler(phrase, table)).collect();
            // A tool has one phrase. Beside another, one whose words do not give it away is an answer.
            if phrases.len() > 1 {
                phrases.retain(|phrase| {
                    matches!(filler_words::wording(phrase), Wording::Absence)
                        || stands_for_missing_values(phrase, table)
                });
            }
            fillers.extend(phrases.into_iter().map(hash));
        }
    }
    fillers
}

/// A note for each of the table's fillers that these columns hold.
pub(crate) fn notes(table: &Table, text_columns: &[usize]) -> Vec<Note> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for row in &table.rows {
        let cells = text_columns.iter().map(|&column| &row.cells[column]);
        for cell in cells.filter(|cell| is_among(cell, &table.fillers)) {
            *counts.entry(cell.trim()).or_default() += 1;
        }
    }
    let note = |(phrase, count): (&str, usize)| {
        let cells = if count == 1 { "1 cell".into() } else { format!("{count} cells") };
        let phrase = quoted(phrase);
        let text = format!("{phrase} stands for a missing answer in {cells}, and is not read as a text.");
        Note::new(NoteKind::Filler, text)
    };
    counts.into_iter().map(note).collect()
}

/// The cells of one column.
#[derive(Default)]
struct Answers<'a> {
    /// How often each text occurs.
    counts: HashMap<&'a str, usize>,
    /// The sum of those counts.
    texts: usize,
    empty: usize,
}

impl<'a> Answers<'a> {
    fn add(&mut self, cell: &'a str) {
        match NoText::of(cell) {
            None => {
                *self.counts.entry(cell.trim()).or_default() += 1;
                self.texts += 1;
            }
            Some(NoText::Empty | NoText::Blank) => self.empty += 1,
            Some(NoText::Placeholder) => {}
        }
    }

    fn is_filler(&self, phrase: &str, table: &Table) -> bool {
        let count = self.counts[phrase];
        if count < FEWEST || phrase.len() > LONGEST || !self.has_lead(count, &RECURS) {
            return false;
        }
        let replaces_empty_cells = self.empty < count;
        let dominates = self.counts.len() > ENOUGH_TEXTS && self.has_lead(count, &DOMINATES);
        let is_likely = match filler_words::wording(phrase) {
            Wording::Opinion => false,
            Wording::Absence => replaces_empty_cells || dominates,
            _ if replaces_empty_cells && stands_for_missing_values(phrase, table) => true,
            Wording::AbsenceAnd(words) => dominates && 2 * self.used_by_others(&words, phrase) < words.len(),
            Wording::Sentence(words) => {
                dominates && self.empty == 0 && self.used_by_others(&words, phrase) == 0
            }
            Wording::Short => false,
        };
        is_likely && self.has_one_spelling(phrase)
    }

    fn has_lead(&self, count: usize, lead: &Lead) -> bool {
        let other_texts = self.counts.len() - 1;
        let mean_of_others = (self.texts - count) as f64 / other_texts.max(1) as f64;
        let count = count as f64;
        other_texts > 0 && count >= lead.share * self.texts as f64 && count >= lead.factor * mean_of_others
    }

    /// Whether at most a few people have typed the same letters, in another case or with other punctuation.
    fn has_one_spelling(&self, phrase: &str) -> bool {
        let letters = filler_words::words(phrase).concat();
        let is_variant = |text: &str| {
            text != phrase && text.len() <= 2 * phrase.len() && filler_words::words(text).concat() == letters
        };
        let variants: usize =
            self.counts.iter().filter(|(text, _)| is_variant(text)).map(|(_, count)| count).sum();
        10 * variants <= self.counts[phrase]
    }

    /// How many of a phrase's words are in other texts too, alone or as a part of a word.
    fn used_by_others(&self, words: &[String], phrase: &str) -> usize {
        let mut used = HashSet::new();
        for text in self.counts.keys().filter(|&&text| text != phrase) {
            let text = text.to_lowercase();
            used.extend((0..words.len()).filter(|&index| text.contains(&words[index])));
        }
        used.len()
    }
}

/// Whether the phrase is also what a column of numbers or dates has where it has none.
fn stands_for_missing_values(phrase: &str, table: &Table) -> bool {
    let is_value = |cell: &str| cell.parse::<f64>().is_ok() || is_date(cell);
    (0..table.columns.len()).any(|column| {
        let cells = || table.rows.iter().map(|row| row.cells[column].trim()).filter(|cell| !cell.is_empty());
        cells().all(|cell| cell == phrase || is_value(cell))
            && cells().any(|cell| cell == phrase)
            && cells().any(|cell| cell != phrase)
    })
}
