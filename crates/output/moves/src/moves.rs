//! Comparing what is said of the rows before a change and after it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use whyclust::model::same_topics;
use whyclust::tally::{Filter, TopicCounts};
use whyclust::{Document, NOT_CODED, Outcome, Row, TextId, Tone, TopicId};
use whyclust_uncoded::respondents_among;

/// So many of the texts that an edit moves are shown.
const SHOWN_TEXTS: usize = 200;
const EXCERPT_CHARS: usize = 300;

/// The topics whose counts change, and some of the texts with the topics that they lose and gain.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Moves {
    /// The rows that get other topics.
    pub rows: usize,
    /// The rows with a text that leave the run.
    pub removed: usize,
    /// The distinct texts of both.
    pub distinct: usize,
    /// Each one's name, and the respondents who mention it before and after; `None` where there is no such topic then.
    /// Those who are not coded come last.
    pub topics: Vec<(String, Option<usize>, Option<usize>)>,
    /// For each topic of which only the tones change: its name, and its praise and complaints before and after.
    pub tones: Vec<(String, [usize; 2], [usize; 2])>,
    /// Each name that changes, before and after.
    pub renamed: Vec<(String, String)>,
    /// Examples, in an order that does not depend on that of the rows.
    pub texts: Vec<MovedText>,
}

/// A text that gets other topics.
#[derive(Debug, Clone, Serialize)]
pub struct MovedText {
    /// Its first row that does.
    pub row: Row,
    /// The start of the clause that moves.
    pub text: String,
    /// The names of the topics that it loses.
    pub lost: Vec<String>,
    /// The names of those that it gains.
    pub gained: Vec<String>,
}

/// Two outcomes of the same rows.
struct Change<'a> {
    before: &'a Outcome,
    after: &'a Outcome,
    /// Whether a row is still in the run afterwards.
    stays: &'a dyn Fn(Row) -> bool,
}

impl Moves {
    /// From one outcome to another, which may lack the last rows.
    pub fn new(before: &Outcome, after: &Outcome) -> Self {
        Change { before, after, stays: &|row| row.0 < after.verdicts.corpus().rows() }.moves()
    }

    /// From an outcome to the same without some rows.
    pub fn of_erasing(outcome: &Outcome, rows: &BTreeSet<Row>) -> Self {
        Change { before: outcome, after: outcome, stays: &|row| !rows.contains(&row) }.moves()
    }
}

impl Change<'_> {
    fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        self.list_topics(&mut moves);
        self.list_texts(&mut moves);
        moves
    }

    fn list_topics(&self, moves: &mut Moves) {
        let Self { before, after, stays } = *self;
        let counts_before = before.tally.count(&Filter::default());
        let counts_after = after.tally.count(&Filter::passing(stays));
        let mentioned = |counts: Option<TopicCounts>| counts.map(|counts| counts.mentioned.respondents);
        let tones = |counts: TopicCounts| {
            [Tone::Positive, Tone::Negative].map(|tone| counts.with_tone(tone).respondents)
        };
        let ids: BTreeSet<TopicId> = before.model.frame.ids().chain(after.model.frame.ids()).collect();
        for id in ids {
            let Some(name) = after.topic(id).or(before.topic(id)).map(|topic| &topic.name) else { continue };
            let old = before.tally.position(id).map(|position| counts_before[position]);
            let new = after.tally.position(id).map(|position| counts_after[position]);
            if mentioned(old) != mentioned(new) {
                moves.topics.push((name.clone(), mentioned(old), mentioned(new)));
            } else if let Some((old, new)) = old.zip(new).filter(|&(old, new)| tones(old) != tones(new)) {
                moves.tones.push((name.clone(), tones(old), tones(new)));
            }
            if let Some(topic) = before.topic(id).filter(|topic| topic.name != *name) {
                moves.renamed.push((topic.name.clone(), name.clone()));
            }
        }
        let not_coded_before = respondents_among(before, &|_| true).respondents;
        let not_coded_after = respondents_among(after, stays).respondents;
        if not_coded_before != not_coded_after {
            moves.topics.push((NOT_CODED.into(), Some(not_coded_before), Some(not_coded_after)));
        }
    }

    fn list_texts(&self, moves: &mut Moves) {
        let corpus = self.before.verdicts.corpus();
        let mut first_rows = BTreeMap::<TextId, Row>::new();
        for row in Row::first(corpus.rows()) {
            let Some(text) = corpus.text_of(row) else { continue };
            let old = self.before.topics_of(row);
            let new = self.topics_after(row);
            if !(self.stays)(row) {
                moves.removed += 1;
            } else if !same_topics(old, new) {
                moves.rows += 1;
            } else {
                continue;
            }
            first_rows.entry(text).or_insert(row);
        }
        moves.distinct = first_rows.len();
        moves.texts = first_rows.into_values().take(SHOWN_TEXTS).map(|row| self.moved_text(row)).collect();
    }

    fn topics_after(&self, row: Row) -> &[TopicId] {
        if (self.stays)(row) { self.after.topics_of(row) } else { &[] }
    }

    fn moved_text(&self, row: Row) -> MovedText {
        let lost = only_in(self.before.topics_of(row), self.topics_after(row));
        let gained = only_in(self.topics_after(row), self.before.topics_of(row));

        // Of a text with clauses, the one that has moved says most.
        let document = self.before.document(row);
        let clause = if (self.stays)(row) {
            clause_on(&gained, &self.after.document(row)).or_else(|| clause_on(&lost, &document))
        } else {
            None
        };
        MovedText {
            row,
            text: clause.or(document.text).unwrap_or_default().chars().take(EXCERPT_CHARS).collect(),
            lost: names(&lost, self.before),
            gained: names(&gained, self.after),
        }
    }
}

/// The first clause of a document that has one of some topics.
fn clause_on(topics: &[TopicId], document: &Document) -> Option<String> {
    let mut mentions = document.mentions.iter();
    let mention = mentions.find(|mention| mention.topic.is_some_and(|topic| topics.contains(&topic)))?;
    Some(document.text_of(mention))
}

fn only_in(topics: &[TopicId], others: &[TopicId]) -> Vec<TopicId> {
    topics.iter().copied().filter(|topic| !others.contains(topic)).collect()
}

fn names(topics: &[TopicId], outcome: &Outcome) -> Vec<String> {
    topics.iter().filter_map(|&id| outcome.topic(id)).map(|topic| topic.name.clone()).collect()
}
