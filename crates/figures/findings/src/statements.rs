//! The statements that rose or fell.

use std::collections::HashSet;
use std::ops::Range;

use whyclust_differences::{Axis, Inquiry, Panel, Question, Share, Verdict};
use whyclust_tally::{Column, Count, Filter, Statement};

use crate::finding::{Finding, Kind};
use crate::study::Study;
use crate::wording::{place, rose_or_fell};

/// The chance of reporting any statement where none has moved, and that of marking one after a wave.
const LEVEL: f64 = 0.004;
const WAVE_LEVEL: f64 = 0.045;
/// A statement is tested if so many respondents make it.
const LEAST_RESPONDENTS: usize = 8;
const MOST_TOLD: usize = 2;

/// A statement's share in the later bins of a column, against the earlier ones.
pub(crate) struct Movement<'a> {
    pub statement: &'a Statement,
    pub bins: Range<usize>,
    pub inside: Share,
    pub outside: Share,
    /// Its tests, if neither chance nor a plainer cause explains it.
    pub verdict: Option<Verdict>,
}

/// Whether a difference is worth the full test. None with under 2.4 standard errors would pass that.
fn is_large(inside: Share, outside: Share) -> bool {
    let pooled = (inside.count + outside.count) as f64 / (inside.base + outside.base) as f64;
    let variance = pooled * (1.0 - pooled) * (1.0 / inside.base as f64 + 1.0 / outside.base as f64);
    (inside.share() - outside.share()).powi(2) > 6.0 * variance
}

impl<'a> Study<'a> {
    /// Each statement along a column of time, for each of some `sides`. All tests together have the `level`.
    fn movements(
        &self,
        axis: &Axis,
        column: &Column,
        sides: &[Range<usize>],
        level: f64,
    ) -> Vec<Movement<'a>> {
        let among = |bins: Range<usize>| Filter { among: vec![(column, bins)], ..Filter::default() };
        let by_id = |filter: &Filter| {
            let mut counts = self.tally.count_statements(filter);
            counts.sort_by_key(|count| count.statement.id);
            (counts, self.tally.total(filter))
        };
        let (overall, everyone) = by_id(&among(column.base()));
        let is_tested = |respondents: &Count| respondents.respondents >= LEAST_RESPONDENTS;
        let tests = sides.len() * overall.iter().filter(|count| is_tested(&count.respondents)).count();
        let mut movements = Vec::new();
        for bins in sides {
            let (counts, base) = by_id(&among(bins.clone()));
            for (of_all, count) in overall.iter().zip(counts) {
                let inside = Share::new(&count.respondents, &base);
                let outside = Share::new(&of_all.respondents, &everyone).without(inside);
                let verdict = (is_tested(&of_all.respondents) && is_large(inside, outside))
                    .then(|| self.verdict_on(count.statement, axis, bins))
                    .flatten()
                    .filter(|verdict| {
                        verdict.chance < level / tests as f64
                            && (verdict.plain.z > 0.0) == (inside.share() > outside.share())
                    });
                movements.push(Movement {
                    statement: count.statement,
                    bins: bins.clone(),
                    inside,
                    outside,
                    verdict,
                });
            }
        }
        movements
    }

    fn verdict_on(&self, statement: &Statement, axis: &Axis, bins: &Range<usize>) -> Option<Verdict> {
        let filter = Filter { statement: Some(statement.id), ..Filter::default() };
        let makers: HashSet<usize> =
            self.tally.respondents(&filter).map(|maker| maker.facts.respondent).collect();
        let topic = self.tally.position(statement.topic)?;
        let question = Question::within(topic, move |person| makers.contains(&person.facts.respondent));
        Some(Inquiry::new(axis, question).verdict(&bins.clone().into()))
    }

    /// Each statement in the second of a column's two bins, against the first.
    pub(crate) fn movements_in_wave(&self, panel: &Panel, column: &Column) -> Vec<Movement<'a>> {
        let Some(axis) = Axis::new(panel, column) else { return Vec::new() };
        self.movements(&axis, column, &[1..2; 1], WAVE_LEVEL)
    }

    /// The statements under subjects that have moved most over the dates or else the waves; one for a topic at most.
    pub(crate) fn statements(&self, panel: &Panel) -> Vec<Finding> {
        let mut columns = self.columns().iter().enumerate();
        let Some((index, column)) =
            columns.find(|(_, column)| column.is_time() && Axis::is_searched(panel, column))
        else {
            return Vec::new();
        };
        let Some(axis) = Axis::new(panel, column).filter(|_| !self.tally.said().is_empty()) else {
            return Vec::new();
        };
        let mut findings = Vec::new();
        for Movement { statement, bins, inside, outside, verdict } in
            self.movements(&axis, column, &axis.sides(), LEVEL)
        {
            let topic = self.tally.position(statement.topic).filter(|&topic| self.is_specific(topic));
            let Some((topic, verdict)) = topic.zip(verdict) else { continue };
            let text = format!(
                "“{}”, or the like, {} to {inside} of the {}s {}, from {outside} before. It is part of “{}”.",
                statement.quote.text,
                rose_or_fell(inside.share() > outside.share()),
                self.tally.rows().noun(),
                place(column, &bins),
                self.name(topic),
            );
            let finding = Finding {
                topic: Some(statement.topic),
                statement: Some(statement.id),
                worth: verdict.difference.abs() * verdict.sure_part(),
                ..Finding::new(Kind::Statement, text, inside)
            };
            findings.push(finding.within(index, column, bins, verdict.chance));
        }
        findings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let mut topics = HashSet::new();
        findings.retain(|finding| topics.insert(finding.topic));
        findings.truncate(MOST_TOLD);
        findings
    }
}
