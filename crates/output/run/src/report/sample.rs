//! Which texts the page has room for, and which of their passages are on the map.

use whyclust::Context;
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
/// So many of a text's further rows are listed.
pub(super) const MOST_OTHERS: usize = 500;

/// The distinct texts on the page.
pub(super) struct Sample {
    /// So many are the corpus's first, which makes them a fair sample that no edit changes.
    pub fair: usize,
    is_whole: bool,
}

/// Where some units lie on the map. No edit changes that.
#[derive(Debug, Clone)]
pub struct Map(Vec<(usize, [f32; 2])>);

impl Sample {
    pub fn choose(results: &Results) -> Self {
        let (corpus, passages, columns) =
            (results.analysis.corpus(), results.analysis.verdicts().passages(), results.columns());
        let (has_tone, cells) = (
            results.analysis.model().reading.tone.is_some(),
            columns.iter().fold(1, |cells: usize, column| cells.saturating_mul(column.bins())),
        );
        let fitting = |most_bytes: usize| {
            let mut used = 0;
            let fits = |&at: &usize| {
                let (text, clauses) = (corpus.text(at), passages.of(at).len());
                let numbers = text.copies.min(cells) * columns.len() + text.copies.min(MOST_OTHERS);
                used += Text::estimated_bytes(
                    text.text.len().min(most_bytes),
                    clauses.min(most_bytes / 20),
                    has_tone,
                ) + NUMBER_BYTES * numbers;
                used <= ROOM
            };
            (0..corpus.distinct().min(MOST_TEXTS)).take_while(fits).count()
        };
        let is_whole = fitting(LONG_TEXT) == corpus.distinct();
        Self { fair: if is_whole { corpus.distinct() } else { fitting(SHORT_TEXT) }, is_whole }
    }

    /// The fair sample, then the texts that the report points to or that the user corrected; and where a text is cut short.
    pub fn texts(&self, results: &Results, report: &Report) -> (Vec<usize>, usize) {
        let (corpus, frame) = (results.analysis.corpus(), &results.analysis.model().frame);
        let subjects =
            report.changes.iter().flat_map(|changes| &changes.subjects).flat_map(|subject| &subject.quotes);
        let quotes = report
            .topics
            .iter()
            .flat_map(|topic| &topic.quotes)
            .chain(report.findings.iter().flat_map(|finding| &finding.quote))
            .chain(subjects);
        let rows = report
            .topics
            .iter()
            .flat_map(|topic| topic.examples.iter().chain(&topic.borderline))
            .copied()
            .chain(quotes.map(|quote| quote.row));
        let corrected = (self.fair..corpus.distinct())
            .filter(|&text| frame.is_corrected(&corpus.text(text).key))
            .take(MOST_TEXTS / 10);
        let further = std::collections::BTreeSet::from_iter(
            rows.filter_map(|row| corpus.text_of(row)).chain(corrected).filter(|&text| text >= self.fair),
        );
        let most_bytes =
            if self.is_whole { LONG_TEXT } else { SHORT_TEXT.min(ROOM_FOR_EXAMPLES / further.len().max(1)) };
        ((0..self.fair).chain(further).collect(), most_bytes)
    }
}

impl Results {
    /// Lays out the map.
    pub fn map(&self, context: &Context) -> Result<Map> {
        let (fair, passages) = (Sample::choose(self).fair, self.analysis.verdicts().passages());
        let is_shown =
            |&unit: &usize| passages.origin(unit).0 < fair && self.analysis.points().point(unit).is_some();
        let units: Vec<usize> =
            (0..passages.units().distinct()).filter(is_shown).take(fair.max(CLAUSE_DOTS)).collect();
        Ok(Map(units.iter().copied().zip(self.analysis.map(&units, context)?).collect()))
    }

    /// The distinct texts that are on the map.
    pub(super) fn mapped(&self, map: &Map) -> std::collections::HashSet<usize> {
        map.0.iter().map(|&(unit, _)| self.analysis.verdicts().passages().origin(unit).0).collect()
    }

    pub(super) fn dots(&self, map: &Map) -> Vec<Dot> {
        let (verdicts, model) = (self.analysis.verdicts(), self.analysis.model());
        let dot = |&(unit, [x, y]): &(usize, [f32; 2])| {
            let (passages, found) = (verdicts.passages(), verdicts.of_unit(model, unit));
            let place =
                (passages.corpus().text(passages.origin(unit).0).first_row, found.map_or(0, |found| found.1));
            Dot(
                brief(x),
                brief(y),
                found.map(|found| found.0),
                passages.units().text(unit).copies,
                Some(place),
            )
        };
        map.0.iter().map(dot).collect()
    }
}
