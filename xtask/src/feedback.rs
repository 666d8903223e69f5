//! Feedback that people have coded, where a text can have several codes, and the scores against those.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result};
use serde::Deserialize;
use whyclust::{Analysis, Row, TopicId};

use crate::sets::{Set, data};
use crate::statistics::mean;

pub const NAMES: [&str; 6] = ["restaurants", "laptops", "hotels", "patients", "dining", "apps"];
/// Codes that name no subject.
const CATCH_ALL: [&str; 6] = [
    "general",
    "miscellaneous",
    "quality",
    "company brand: general satisfaction",
    "Positive experience & gratitude",
    "Negative experience & dissatisfaction",
];
/// A topic is matched to a code only if that raises the code's F1 by more than this.
const LEAST_GAIN: f64 = 1e-6;

/// One line of a file of feedback.
#[derive(Deserialize)]
pub struct Review {
    pub text: String,
    /// Its codes.
    #[serde(default)]
    pub labels: Vec<String>,
    /// Its tone on each code.
    #[serde(default)]
    pub sentiments: BTreeMap<String, String>,
    pub rating: Option<f64>,
    /// The reviewer's ratings of single aspects.
    #[serde(default)]
    pub subratings: BTreeMap<String, f64>,
    pub airline: Option<String>,
    /// What it answers, if the file has several questions.
    pub question: Option<String>,
}

pub struct Feedback {
    /// Its texts, all of one class.
    pub set: Set,
    pub rows: Vec<Review>,
    /// The codes that are neither rare nor nearly everywhere, the commonest first.
    pub codes: Vec<String>,
}

/// For each topic that stands for a code, that code's place in [`Feedback::codes`].
pub type Matching = BTreeMap<TopicId, usize>;

/// How many topics an analyst may give one code.
#[derive(Clone, Copy, PartialEq)]
pub enum Merging {
    Any,
    /// One topic for each code.
    None,
}

/// How the rows that topics give a code compare with the rows that people gave it.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    predicted: usize,
    coded: usize,
    both: usize,
}

impl Overlap {
    pub fn new(is_predicted: &[bool], is_coded: &[bool]) -> Self {
        let mut overlap = Self::default();
        for (&is_predicted, &is_coded) in is_predicted.iter().zip(is_coded) {
            overlap.predicted += usize::from(is_predicted);
            overlap.coded += usize::from(is_coded);
            overlap.both += usize::from(is_predicted && is_coded);
        }
        overlap
    }

    pub fn f1(self) -> f64 {
        2.0 * self.both as f64 / (self.predicted + self.coded).max(1) as f64
    }
}

/// One code while topics are matched. Each list has an entry for each row that is matched on.
struct CodeCoverage {
    /// Whether people gave the row this code.
    is_coded: Vec<bool>,
    /// Whether the row mentions one of the topics that were matched to it so far.
    is_predicted: Vec<bool>,
}

impl CodeCoverage {
    /// What the code's F1 would gain from a topic, given which rows mention that.
    fn gain(&self, mentions_topic: &[bool]) -> f64 {
        let before = Overlap::new(&self.is_predicted, &self.is_coded);
        let after = Overlap::new(&self.predicted_with(mentions_topic), &self.is_coded);
        after.f1() - before.f1()
    }

    fn predicted_with(&self, mentions_topic: &[bool]) -> Vec<bool> {
        self.is_predicted.iter().zip(mentions_topic).map(|(&earlier, &added)| earlier || added).collect()
    }
}

/// The topic and the code whose match would add most F1, if any would add some.
fn best_match(
    unmatched: &BTreeMap<TopicId, Vec<bool>>,
    codes: &[CodeCoverage],
    merging: Merging,
) -> Option<(TopicId, usize)> {
    let mut best = None;
    let mut best_gain = LEAST_GAIN;
    for (&topic, mentions_topic) in unmatched {
        for (code, coverage) in codes.iter().enumerate() {
            let gain = coverage.gain(mentions_topic);
            let is_open = merging == Merging::Any || !coverage.is_predicted.contains(&true);
            if is_open && gain > best_gain {
                best = Some((topic, code));
                best_gain = gain;
            }
        }
    }
    best
}

/// See [`Feedback::codes`]. Of two codes that are equally common, the one that is used first comes first.
fn usable_codes(rows: &[Review]) -> Vec<String> {
    let mut counts = Vec::<(&str, usize)>::new();
    for code in rows.iter().flat_map(|row| &row.labels) {
        match counts.iter_mut().find(|(counted, _)| counted == code) {
            Some((_, count)) => *count += 1,
            None => counts.push((code, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let least = (0.015 * rows.len() as f64).max(20.0);
    let most = 0.9 * rows.len() as f64;
    counts.retain(|&(code, count)| (least..most).contains(&(count as f64)) && !CATCH_ALL.contains(&code));
    counts.into_iter().map(|(code, _)| code.into()).collect()
}

impl Feedback {
    /// A JSON Lines file of the data folder.
    pub fn read(folder: &str, name: &str) -> Result<Self> {
        let path = data(folder).join(format!("{name}.jsonl"));
        let lines =
            std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let rows: Vec<Review> = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        Ok(Self::new(name, rows))
    }

    fn new(name: &str, rows: Vec<Review>) -> Self {
        let set = Set::unlabelled(name, rows.iter().map(|row| row.text.clone()));
        let codes = usable_codes(&rows);
        Self { set, rows, codes }
    }

    /// The answers to each question.
    pub fn by_question(self) -> Vec<Self> {
        let mut answers = BTreeMap::<Option<String>, Vec<Review>>::new();
        for row in self.rows {
            answers.entry(row.question.clone()).or_default().push(row);
        }
        answers.into_values().map(|rows| Self::new(&self.set.name, rows)).collect()
    }

    /// One of [`NAMES`].
    pub fn shared(name: &str) -> Result<Self> {
        Self::read("feedback", name)
    }

    pub fn all_rows(&self) -> Vec<usize> {
        (0..self.rows.len()).collect()
    }

    /// For each of some rows, whether people gave it a code.
    pub fn is_coded(&self, rows: &[usize], code: usize) -> Vec<bool> {
        rows.iter().map(|&row| self.rows[row].labels.contains(&self.codes[code])).collect()
    }

    /// Each topic's code, as an analyst would give them on some rows: greedily, the pair that adds most F1.
    pub fn matching(&self, analysis: &Analysis, rows: &[usize], merging: Merging) -> Matching {
        let mut unmatched = BTreeMap::new();
        for topic in analysis.topics() {
            let mentions_topic = |&row: &usize| analysis.outcome().topics_of(Row(row)).contains(&topic.id);
            unmatched.insert(topic.id, rows.iter().map(mentions_topic).collect());
        }
        let mut codes: Vec<CodeCoverage> = (0..self.codes.len())
            .map(|code| CodeCoverage {
                is_coded: self.is_coded(rows, code),
                is_predicted: vec![false; rows.len()],
            })
            .collect();
        let mut matching = Matching::new();
        while let Some((topic, code)) = best_match(&unmatched, &codes, merging) {
            codes[code].is_predicted = codes[code].predicted_with(&unmatched[&topic]);
            unmatched.remove(&topic);
            matching.insert(topic, code);
        }
        matching
    }

    /// The mean F1 of the codes on some rows. Topics are matched on every other row and scored on the rest, both ways round.
    pub fn code_f1(&self, analysis: &Analysis, rows: &[usize]) -> f64 {
        self.f1(analysis, rows, Merging::Any)
    }

    /// The same on all rows, for an analyst who merges nothing.
    pub fn single_f1(&self, analysis: &Analysis) -> f64 {
        self.f1(analysis, &self.all_rows(), Merging::None)
    }

    fn f1(&self, analysis: &Analysis, rows: &[usize], merging: Merging) -> f64 {
        let even_rows: Vec<usize> = rows.iter().copied().step_by(2).collect();
        let odd_rows: Vec<usize> = rows.iter().copied().skip(1).step_by(2).collect();
        let for_even_rows = self.matching(analysis, &odd_rows, merging);
        let for_odd_rows = self.matching(analysis, &even_rows, merging);
        let mut scores = Vec::new();
        for code in 0..self.codes.len() {
            let mut is_predicted = Vec::new();
            for (&row, matching) in rows.iter().zip([&for_even_rows, &for_odd_rows].into_iter().cycle()) {
                let topics = analysis.outcome().topics_of(Row(row));
                is_predicted.push(topics.iter().any(|topic| matching.get(topic) == Some(&code)));
            }
            scores.push(Overlap::new(&is_predicted, &self.is_coded(rows, code)).f1());
        }
        mean(scores)
    }
}
