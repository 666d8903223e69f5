//! A text as the page shows it.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use whyclust::model::Correction;
use whyclust::{Document, Row, ScoredWord, Tally, TextId, Tone, TopicId};
use whyclust_report::{Cell, Mention, Parts, Text, ToneCode, WordUse};
use whyclust_slices::PageColumn;
use whyclust_words::term;

use super::columns::bins_of;
use super::sample::{LONG_TEXT, MOST_OTHERS};
use super::{WORDS, brief};
use crate::results::Results;

/// A margin below this is a confidence below 0.7.
const CLOSE_MARGIN: f32 = 0.8473;

fn tone_code(score: f64) -> ToneCode {
    ToneCode(Tone::of(score as f32))
}

/// A mention in a text that is cut after `length` characters.
fn shown_mention(mention: &whyclust::Mention, length: usize) -> Mention {
    let (kept, cut_off) = mention.words.split_at(mention.words.partition_point(|word| word.end <= length));
    let of_words =
        |score: fn(&ScoredWord) -> f64| kept.iter().map(score).chain([cut_off.iter().map(score).sum()]);
    let shown_tone = |total: f64| {
        let mut parts = Vec::new();
        if !mention.tone_corrected {
            parts.extend(
                of_words(|word| word.tone.unwrap_or(0.0))
                    .chain(mention.tone_rest)
                    .chain(mention.tone_context)
                    .chain(mention.tone_question),
            );
        }
        (tone_code(total), Parts::new(parts, Some(total)))
    };
    Mention {
        topic: mention.topic,
        nearest: mention.nearest,
        must: mention.must.clone(),
        rival: mention.runner_up,
        spans: Mention::spans(kept.iter().map(|word| word.start..word.end)),
        parts: Parts::new(of_words(|word| word.score).chain([mention.rest]), mention.margin),
        tone: mention.tone.map(shown_tone),
        later: cut_off.len(),
        moved: mention.moved,
    }
}

/// The mentions that start before the cut, and the main topic's clearest in any case; and which of them that is.
fn shown_mentions(document: &Document, length: usize) -> (Vec<Mention>, usize) {
    if document.mentions.is_empty() {
        return (document.as_mention().iter().map(|whole| shown_mention(whole, length)).collect(), 0);
    }
    let is_clearest =
        |mention: &whyclust::Mention| mention.topic == document.topic && mention.margin == document.margin;
    let clearest = document.mentions.iter().position(is_clearest).unwrap_or(0);
    let before_cut = document.mentions.partition_point(|mention| mention.start < length).max(1);
    let mut mentions: Vec<Mention> =
        document.mentions[..before_cut].iter().map(|mention| shown_mention(mention, length)).collect();
    if clearest >= before_cut {
        mentions.push(shown_mention(&document.mentions[clearest], length));
    }
    (mentions, clearest.min(before_cut))
}

fn shown_text(document: &Document, most_bytes: usize) -> Text {
    let whole = document.text.as_deref().unwrap_or_default();
    let text = &whole[..whole.floor_char_boundary(most_bytes)];
    let length = text.chars().count();
    let (mentions, lead) = shown_mentions(document, length);
    let runs = document.words.chunk_by(|a, b| a.ignored == b.ignored);
    let ignored = runs.filter(|run| run[0].ignored && run[0].start < length);
    let sentences = document.sentences.iter().take_while(|run| run.start < length);
    Text {
        row: document.row,
        copies: 1,
        text: text.into(),
        cut: text.len() < whole.len(),
        topics: document.topics.iter().map(|&id| (id, document.tone_on(id).map(tone_code))).collect(),
        lead,
        mentions,
        kinds: holding([("outliers", document.outlier), ("unreadable", document.unreadable)]),
        ignored: ignored.map(|run| (run[0].start, run[run.len() - 1].end)).collect(),
        sentences: sentences.map(|run| (run.start, run.end, run.topic)).collect(),
        ..Text::default()
    }
}

/// The names of those of some statements that hold.
fn holding<const N: usize>(statements: [(&'static str, bool); N]) -> Vec<&'static str> {
    statements.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}

/// The uses beyond a text's cut count as one for each word, at the cut.
fn pool_uses_beyond(uses: &mut Vec<WordUse>, length: usize) {
    let mut weights = BTreeMap::<(TopicId, usize), f32>::new();
    for used in uses.extract_if(.., |used| used.span.end > length) {
        *weights.entry((used.topic, used.word)).or_default() += used.weight;
    }
    for ((topic, word), weight) in weights {
        uses.push(WordUse { topic, word, span: length..length, weight: brief(weight) });
    }
}

/// Some rows, by their bins and days.
fn rows_by_bins(rows: &[Row], columns: &[PageColumn], tally: &Tally) -> Vec<Cell> {
    let mut cells = BTreeMap::new();
    for &row in rows.iter().filter(|_| !columns.is_empty()) {
        let day = tally.rows().get(row).day.map(|day| day.0);
        cells.entry((bins_of(row, columns), day)).or_insert((0, row)).0 += 1;
    }
    cells.into_iter().map(|((bins, day), (rows, first))| (rows, first, bins, day)).collect()
}

/// A new text as the page shows it.
pub fn shown_document(document: &Document) -> Text {
    shown_text(document, LONG_TEXT)
}

impl Results {
    /// What is special about a text.
    pub(super) fn kinds(&self, text: TextId) -> Vec<&'static str> {
        let frame = &self.analysis.model().frame;
        let key = self.analysis.corpus().text(text).key;
        let said = frame.corrections.get(&key);
        let verdict = self.analysis.outcome().verdicts.on_text(text);
        let is_close =
            verdict.main().is_some() && verdict.margin.is_some_and(|margin| (margin as f32) < CLOSE_MARGIN);
        holding([
            ("outliers", verdict.outlier),
            ("close", is_close && !frame.is_corrected(&key)),
            ("mixed", verdict.is_mixed),
            ("moved", said.is_some_and(Correction::is_only_corrected)),
            ("coded", said.is_some_and(Correction::is_coded_by_person)),
            ("model", frame.is_model_labelled(&key)),
            ("unreadable", verdict.unreadable),
        ])
    }

    /// A text's uses of the listed words of its topics. Their weights are those that a topic's words average, so a clause
    /// that several texts share counts only in the first.
    pub(super) fn word_uses(&self, text: TextId) -> Vec<WordUse> {
        let outcome = self.analysis.outcome();
        let clauses = outcome.verdicts.clauses();
        let whole = clauses.corpus().text(text);
        let spans: Vec<_> = whole.chars().collect();
        let mut uses = Vec::new();
        for mention in outcome.verdicts.decided(&outcome.model, text) {
            let Some(topic) = mention.topic.and_then(|id| outcome.topic(id)) else { continue };
            if clauses.origin(clauses.of(text)[mention.clause].id()) != (text, mention.clause) {
                continue;
            }
            for (in_clause, in_text) in outcome.verdicts.words_of(text, &mention) {
                let Some(&weight) = mention.claim.against_others.get(in_clause) else { break };
                let term = term(&whole.text[whole.words[in_text].bytes()]);
                if let Some(word) = topic.words.iter().take(WORDS).position(|listed| listed.word == term) {
                    uses.push(WordUse {
                        topic: topic.id,
                        word,
                        span: spans[in_text].clone(),
                        weight: brief(weight),
                    });
                }
            }
        }
        uses
    }

    pub(super) fn shown_texts(&self, texts: &[TextId], most_bytes: usize) -> Vec<Text> {
        let tally = self.analysis.tally();
        let columns = self.page_columns();
        let mut rows_of: HashMap<TextId, Vec<Row>> = texts.iter().map(|&text| (text, Vec::new())).collect();
        for (row, text) in self.analysis.corpus().text_ids_by_row().iter().enumerate() {
            if let Some(rows) = text.and_then(|text| rows_of.get_mut(&text)) {
                rows.push(Row(row));
            }
        }
        let with_its_rows = |&text: &TextId| {
            let rows = &rows_of[&text];
            let shown = shown_text(&self.document(rows[0]), most_bytes);
            let mut uses = self.word_uses(text);
            if shown.cut {
                pool_uses_beyond(&mut uses, shown.text.chars().count());
            }
            let topics = tally.topics_of(rows[0]).iter();
            let said = |mention: whyclust::tally::Mention| {
                Some((mention.statement?, mention.span.start, mention.span.end))
            };
            Text {
                copies: rows.len(),
                others: rows.iter().skip(1).take(MOST_OTHERS).copied().collect(),
                bins: rows_by_bins(rows, &columns, tally),
                topics: topics
                    .map(|topic| (tally.topic_ids()[topic.position.0], topic.tone.map(ToneCode)))
                    .collect(),
                statements: tally.mentions_of(rows[0]).filter_map(said).collect(),
                kinds: self.kinds(text),
                uses,
                ..shown
            }
        };
        texts.par_iter().map(with_its_rows).collect()
    }

    /// The texts of some rows as the page shows them. A row with no text has none.
    pub fn shown_rows(&self, rows: &[Row]) -> Vec<Text> {
        let texts: Vec<TextId> = rows.iter().filter_map(|&row| self.analysis.corpus().text_of(row)).collect();
        self.shown_texts(&texts, LONG_TEXT)
    }
}
