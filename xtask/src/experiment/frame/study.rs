//! One set under a closed frame of its own codes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use whyclust::{Analysis, Edit, KnownTopic, Named, Options, Outcome, Row, Unit};

use crate::feedback::{Feedback, Overlap};
use crate::statistics::{mean, share};

/// A described code has so many words, and so many examples.
const WORDS: usize = 5;
const EXAMPLES: usize = 3;

/// How a run's codes compare with people's.
#[derive(Clone, Copy)]
pub struct Score {
    /// The mean over the codes, on the rows that the run was not told about.
    pub f1: f64,
    /// The mean error of a code's share of all rows.
    pub share_error: f64,
}

impl Score {
    pub fn mean(scores: &[Self]) -> Self {
        Self {
            f1: mean(scores.iter().map(|score| score.f1)),
            share_error: mean(scores.iter().map(|score| score.share_error)),
        }
    }
}

/// What a run is told of a code: its name, without the heading that it stands under.
pub fn name_of(code: &str) -> &str {
    code.rsplit(": ").next().unwrap_or(code)
}

/// People's codes of a row, as a lesson takes them.
pub fn codes_of(feedback: &Feedback, row: usize) -> Vec<Named> {
    let in_frame = feedback.rows[row].labels.iter().filter(|label| feedback.codes.contains(label));
    let codes: Vec<Named> = in_frame.map(|code| name_of(code).into()).collect();
    if codes.is_empty() { vec!["none".into()] } else { codes }
}

/// The set's codes, by their names alone.
pub fn names(feedback: &Feedback) -> Vec<KnownTopic> {
    feedback.codes.iter().map(|code| KnownTopic::named(name_of(code))).collect()
}

/// The words that are most tied to a code in some rows, as an analyst who has read those might list them.
pub fn words(feedback: &Feedback, code: usize, rows: &[usize]) -> Vec<String> {
    let has_code = feedback.is_coded(rows, code);
    let usual = share(has_code.iter().copied());
    let mut excess = BTreeMap::<String, f64>::new();
    for (&row, has_code) in rows.iter().zip(has_code) {
        let text = &feedback.rows[row].text;
        let words = whyclust_words::segment(text).into_iter();
        let terms: BTreeSet<String> = words.map(|word| whyclust_words::term(&text[word.bytes])).collect();
        for term in terms {
            *excess.entry(term).or_default() += if has_code { 1.0 - usual } else { -usual - 0.5 };
        }
    }
    let mut terms: Vec<(String, f64)> = excess.into_iter().filter(|&(_, excess)| excess > 1.0).collect();
    terms.sort_by(|a, b| b.1.total_cmp(&a.1));
    terms.into_iter().take(WORDS).map(|(term, _)| term).collect()
}

/// The texts of those of some rows that have a code and the fewest others.
pub fn examples(feedback: &Feedback, code: usize, rows: &[usize]) -> Vec<String> {
    let mut reviews: Vec<_> = rows.iter().map(|&row| &feedback.rows[row]).collect();
    reviews.retain(|review| review.labels.contains(&feedback.codes[code]));
    reviews.sort_by_key(|review| review.labels.len());
    reviews.iter().take(EXAMPLES).map(|review| review.text.clone()).collect()
}

/// The mean error of a code's share if the codes of some rows are just counted.
pub fn error_of_tally(feedback: &Feedback, rows: &[usize]) -> f64 {
    let error = |code: usize| {
        share(feedback.is_coded(rows, code)) - share(feedback.is_coded(&feedback.all_rows(), code))
    };
    mean((0..feedback.codes.len()).map(|code| error(code).abs()))
}

/// A set that was fitted with a closed frame.
pub struct Study<'a> {
    feedback: &'a Feedback,
    pub analysis: Analysis,
}

impl<'a> Study<'a> {
    pub fn fit(feedback: &'a Feedback, known: Vec<KnownTopic>) -> Result<Self> {
        let options = Options { known, closed: true, unit: Unit::Clause, ..Options::default() };
        Ok(Self { feedback, analysis: feedback.set.fit(&options)? })
    }

    /// The score after one lesson with people's codes of some rows.
    pub fn score_after(&self, rows: &[usize]) -> Result<Score> {
        if rows.is_empty() {
            return Ok(self.score(self.analysis.outcome(), rows));
        }
        let coded = rows.iter().map(|&row| (Row(row), codes_of(self.feedback, row))).collect();
        let lesson =
            self.analysis.preview(&Edit::Learn { rows: coded, file: None }, &self.feedback.set.context())?;
        Ok(self.score(&lesson.outcome, rows))
    }

    /// The F1 leaves out the rows that the run was told about.
    pub fn score(&self, outcome: &Outcome, told: &[usize]) -> Score {
        let feedback = self.feedback;
        let all_rows = feedback.all_rows();
        let other_rows: Vec<usize> = all_rows.iter().copied().filter(|row| !told.contains(row)).collect();
        let mut by_code = Vec::new();
        for (code, name) in feedback.codes.iter().enumerate() {
            let topic = outcome.model.frame.named(name_of(name));
            let is_found = |rows: &[usize]| -> Vec<bool> {
                let has_topic =
                    |&row: &usize| topic.is_some_and(|id| outcome.topics_of(Row(row)).contains(&id));
                rows.iter().map(has_topic).collect()
            };
            by_code.push(Score {
                f1: Overlap::new(&is_found(&other_rows), &feedback.is_coded(&other_rows, code)).f1(),
                share_error: (share(is_found(&all_rows)) - share(feedback.is_coded(&all_rows, code))).abs(),
            });
        }
        Score::mean(&by_code)
    }
}
