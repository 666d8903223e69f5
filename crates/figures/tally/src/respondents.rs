//! What a respondent says in all of their answer boxes together.

use std::borrow::Cow;
use std::collections::BTreeMap;

use whyclust_glossary::{Row, Tone, TopicPosition};

use crate::column::Column;
use crate::mentions::{RowTopic, Tally};
use crate::rows::RowFacts;

/// A large odd number, which spreads one text's hash before the next is added.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Of those who agree on an answer's words so far, at most this part agree on the next too. In real surveys, equal answers
/// get about three times rarer with each word.
const SAME_NEXT_WORD: f64 = 0.3;

/// Who wrote some rows, and what those say together.
#[derive(Debug, Clone)]
pub struct Respondent<'a> {
    /// The rows. There is at least one, and each has a text.
    pub rows: Cow<'a, [Row]>,
    /// The topics that any of them mentions, each with the tone that all its mentions add up to.
    pub topics: Cow<'a, [RowTopic]>,
    /// A hash of the texts. Respondents share it only if they wrote the same ones, and then they are copies.
    pub hash: u64,
    /// How many words those have.
    pub words: usize,
    /// Those of the first row, which has the respondent's weight, rating and outcome.
    pub facts: &'a RowFacts,
}

impl Tally {
    /// Reads some rows of one respondent together. A text that they repeat says nothing more.
    pub(crate) fn respondent<'a>(&'a self, rows: Cow<'a, [Row]>) -> Respondent<'a> {
        let first = rows[0];
        let mut respondent = Respondent {
            topics: Cow::Borrowed(self.topics_of(first)),
            hash: self.hash_of(first),
            words: self.words_of(first),
            facts: self.rows().get(first),
            rows,
        };
        if respondent.rows.len() == 1 {
            return respondent;
        }
        // In the order of their hashes, so that no sum depends on which box a text is in.
        let mut distinct = respondent.rows.to_vec();
        distinct.sort_by_key(|&row| (self.hash_of(row), self.rows().get(row).text));
        distinct.dedup_by_key(|row| self.rows().get(*row).text);
        if distinct.len() > 1 {
            let hashes = distinct.iter().map(|&row| self.hash_of(row));
            respondent.hash = hashes.fold(0, |hash, next| hash.wrapping_mul(HASH_FACTOR).wrapping_add(next));
            respondent.words = distinct.iter().map(|&row| self.words_of(row)).sum();
            respondent.topics = Cow::Owned(self.topics_of_all(&distinct));
        }
        respondent
    }

    fn topics_of_all(&self, rows: &[Row]) -> Vec<RowTopic> {
        let mut scores = BTreeMap::<TopicPosition, f32>::new();
        for &row in rows {
            for (position, score) in self.tone_scores(row) {
                *scores.entry(position).or_default() += score;
            }
        }
        let with_tone =
            |(position, score)| RowTopic { position, tone: self.has_tone().then(|| Tone::of(score)) };
        scores.into_iter().map(with_tone).collect()
    }

    /// How many respondents could have written the same as this one by chance: all for one word, and no other for a long text
    /// or a repost. Any more are copies, which add no evidence.
    pub fn most_alike(&self, respondent: &Respondent) -> usize {
        let Some(further_words) = respondent.words.checked_sub(1) else { return 1 };
        let by_chance = self.rows().texts() as f64 * SAME_NEXT_WORD.powf(further_words as f64);
        if self.is_repost(respondent.rows[0]) { 1 } else { (by_chance as usize).max(1) }
    }

    /// Each topic of a row, with the sum of the tones of its mentions there.
    pub fn tone_scores(&self, row: Row) -> impl Iterator<Item = (TopicPosition, f32)> {
        self.topics_of(row).iter().map(move |topic| {
            let id = self.topic_ids()[topic.position.0];
            let on_topic = self.mentions_of(row).filter(|mention| mention.topic == Some(id));
            (topic.position, on_topic.filter_map(|mention| mention.tone).sum())
        })
    }

    /// Whether any respondent has texts in several bins of a column, as in that of the boxes' names. Its bins are then
    /// not independent samples, and their counts add up to more than the whole.
    pub fn has_overlapping_bins(&self, column: &Column) -> bool {
        self.rows().by_respondent().any(|rows| rows.iter().any(|&row| column.bin(row) != column.bin(rows[0])))
    }
}
