//! Which texts the page has room for, and which of their clauses are on the map.

use std::collections::{BTreeSet, HashSet};

use whyclust::tally::{Column, Role};
use whyclust::{ClauseId, Context, Row, TextId};
use whyclust_report::{Dot, Report, Text};

use super::brief;
use crate::error::Result;
use crate::results::Results;

const MOST_TEXTS: usize = 20_000;
/// The map has as many dots as the page has texts, or so many clauses if that is more.
const CLAUSE_DOTS: usize = 6_000;
/// What the fair sample may add to the page, by [`Text::estimated_bytes`].
const ROOM: usize = 9_000_000;
/// Bytes of one text that are shown when all texts fit, and when they do not.
pub(super) const LONG_TEXT: usize = 50_000;
const SHORT_TEXT: usize = 3_000;
/// Bytes of text that the quoted, typical and borderline texts may add to a sample.
const ROOM_FOR_EXAMPLES: usize = 1_000_000;
/// What it takes to say that some of a text's rows are in one bin, or which row is a copy.
const NUMBER_BYTES: usize = 6;
/// A clause is taken to have at least so many bytes.
const CLAUSE_BYTES: usize = 20;
/// So many of a text's further rows are listed.
pub(super) const MOST_OTHERS: usize = 500;

/// The distinct texts on the page.
pub(super) struct Sample {
    /// So many are the corpus's first, which makes them a fair sample that no edit changes.
    pub fair: usize,
    is_whole: bool,
}

/// Where some clauses lie on the map. No edit changes that.
#[derive(Debug, Clone)]
pub struct Map(Vec<(ClauseId, [f32; 2])>);

impl Sample {
    pub fn choose(results: &Results) -> Self {
        let distinct = results.analysis.corpus().distinct();
        let is_whole = Self::fitting(results, LONG_TEXT) == distinct;
        Self { fair: if is_whole { distinct } else { Self::fitting(results, SHORT_TEXT) }, is_whole }
    }

    /// How many of the first texts the page has room for, if each is cut at so many bytes.
    fn fitting(results: &Results, most_bytes: usize) -> usize {
        let clauses = results.analysis.outcome().verdicts.clauses();
        let has_tone = results.analysis.tally().has_tone();
        let columns = results.page_columns();
        // Each copy of a text may be of another day.
        let bins_of =
            |column: &Column| if column.role == Role::Date { usize::MAX } else { column.bins.len() };
        let cells =
            columns.iter().fold(1, |cells: usize, shown| cells.saturating_mul(bins_of(&shown.column)));
        let numbers_of_cell = if columns.is_empty() { 0 } else { columns.len() + 2 };
        let mut used = 0;
        let fits = |&id: &TextId| {
            let text = clauses.corpus().text(id);
            let clause_count = clauses.of(id).len().min(most_bytes / CLAUSE_BYTES);
            let numbers = text.copies.min(cells) * numbers_of_cell + text.copies.min(MOST_OTHERS);
            used += Text::estimated_bytes(text.text.len().min(most_bytes), clause_count, has_tone)
                + NUMBER_BYTES * numbers;
            used <= ROOM
        };
        clauses.corpus().ids().take(MOST_TEXTS).take_while(fits).count()
    }

    /// The fair sample, then the texts that the report points to or that the user corrected; and where a text is cut short.
    pub fn texts(&self, results: &Results, report: &Report) -> (Vec<TextId>, usize) {
        let corpus = results.analysis.corpus();
        let frame = &results.analysis.model().frame;
        let corrected =
            corpus.ids().skip(self.fair).filter(|&text| frame.is_corrected(&corpus.text(text).key));
        let mut further: BTreeSet<TextId> = corrected.take(MOST_TEXTS / 10).collect();
        let cited = cited_rows(report).into_iter().filter_map(|row| corpus.text_of(row));
        further.extend(cited.filter(|text| text.0 >= self.fair));
        let most_bytes =
            if self.is_whole { LONG_TEXT } else { SHORT_TEXT.min(ROOM_FOR_EXAMPLES / further.len().max(1)) };
        (TextId::first(self.fair).chain(further).collect(), most_bytes)
    }
}

/// The rows that a report quotes, or lists as examples or close calls.
fn cited_rows(report: &Report) -> Vec<Row> {
    let mut rows = Vec::new();
    for topic in &report.topics {
        rows.extend(topic.examples.iter().chain(&topic.borderline));
        rows.extend(topic.quotes.iter().map(|quote| quote.row));
    }
    let findings = report.findings.iter().chain(report.slices.iter().flat_map(|slice| &slice.findings));
    rows.extend(findings.filter_map(|finding| Some(finding.quote.as_ref()?.row)));
    for subject in report.changes.iter().flat_map(|changes| &changes.subjects) {
        rows.extend(subject.quotes.iter().map(|quote| quote.row));
    }
    rows
}

impl Results {
    /// Lays out the map.
    pub fn map(&self, context: &Context) -> Result<Map> {
        let fair = Sample::choose(self).fair;
        let clauses = self.analysis.outcome().verdicts.clauses();
        let is_on_page = |&clause: &ClauseId| {
            let (text, _) = clauses.origin(clause);
            text.0 < fair
        };
        let sampled = self.analysis.sampled()?.into_iter();
        let shown: Vec<ClauseId> = sampled.filter(is_on_page).take(fair.max(CLAUSE_DOTS)).collect();
        let places = self.analysis.map(&shown, context)?;
        Ok(Map(shown.into_iter().zip(places).collect()))
    }

    /// The texts that are on the map.
    pub(super) fn mapped(&self, map: &Map) -> HashSet<TextId> {
        let clauses = self.analysis.outcome().verdicts.clauses();
        map.0.iter().map(|&(clause, _)| clauses.origin(clause)).map(|(text, _)| text).collect()
    }

    pub(super) fn dots(&self, map: &Map) -> Vec<Dot> {
        let outcome = self.analysis.outcome();
        let clauses = outcome.verdicts.clauses();
        let dot = |&(id, place): &(ClauseId, [f32; 2])| {
            let (text, clause) = clauses.origin(id);
            let mut mentions = outcome.verdicts.decided(&outcome.model, text);
            mentions.retain(|part| part.topic.is_some() || outcome.model.has_parts());
            let number = mentions.iter().position(|mention| mention.clause == clause);
            Dot {
                place: place.map(brief),
                topic: number.and_then(|number| mentions[number].topic),
                copies: clauses.get(id).copies,
                source: Some((clauses.corpus().text(text).first_row, number.unwrap_or(0))),
            }
        };
        map.0.iter().map(dot).collect()
    }
}
