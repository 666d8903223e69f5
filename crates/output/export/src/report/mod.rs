//! `report.html`: choosing and arranging what the page shows.

mod about;
mod columns;
mod sample;
mod search;
mod text;
mod topics;

pub use sample::Map;
use sample::Sample;
pub use search::{Query, SearchHits};
pub use text::shown_document;
use whyclust::tally::Filter;
use whyclust::{Context, Insights, NewSubject};
use whyclust_report::{Changes, Join, Report, Subject, Totals, render};
use whyclust_share::{
    Origin, Shareable, coding, shown_check, shown_outcome, shown_quote, shown_rating, shown_weights,
};
use whyclust_slices::{marks, of_groups, shown_findings, shown_shifts, sorts_by_result};

use crate::error::Result;
use crate::json::WaveChanges;
use crate::results::Results;

/// How many of a topic's words, and of its keywords, the page shows.
const WORDS: usize = 12;
/// The decimals of a weighted share.
const SHARE_DECIMALS: i32 = 6;

/// Three decimals, which keep the page small.
fn brief(value: f32) -> f32 {
    (value * 1e3).round() / 1e3
}

/// A subject that could be a topic, as the page shows it.
pub fn shown_subject(subject: &NewSubject) -> Subject {
    Subject {
        name: subject.name.clone(),
        rows: subject.rows.len(),
        quotes: subject.quotes.iter().map(shown_quote).collect(),
    }
}

fn shown_changes(wave: WaveChanges) -> Changes {
    let moved = wave.changes.statements.iter().filter(|change| change.share.significant);
    Changes {
        source: wave.source.into(),
        respondents: wave.changes.respondents.unwrap_or(wave.changes.texts),
        topics: shown_shifts(wave.changes),
        statements: moved
            .map(|change| (change.id, (change.share.before, change.share.after, true)))
            .collect(),
        subjects: wave.new.iter().map(shown_subject).collect(),
    }
}

impl Results {
    /// The page, with or without the texts.
    pub fn page(&self, insights: &Insights, texts: bool, context: &Context) -> Result<String> {
        if !texts {
            return context.stage("writing the report", || Ok(self.shareable()?.render()));
        }
        let map = self.map(context)?;
        context.stage("writing the report", || {
            let mut report = self.screens(insights, &map)?;
            report.slices = of_groups(self.analysis.outcome());
            let (shown, most_bytes) = Sample::choose(self).texts(self, &report);
            report.texts = self.shown_texts(&shown, most_bytes);
            Ok(render(&report))
        })
    }

    /// All that may be shown to people who must not learn who said what.
    pub fn shareable(&self) -> Result<Shareable> {
        let metrics = self.counts()?;
        let origin = Origin {
            id_column: self.record.outputs.id.as_deref(),
            facts: about::facts(&self.record, &metrics, false),
            warnings: about::about(&self.record, &metrics).warnings,
            unreadable: metrics.unreadable,
        };
        Ok(Shareable::new(&self.analysis, &self.table, origin))
    }

    /// All that the page shows but the texts themselves and the slices.
    pub fn screens(&self, insights: &Insights, map: &Map) -> Result<Report> {
        Ok(Report {
            dots: self.dots(map),
            tallies: self.row_groups(&self.page_columns()),
            ..self.figures(insights)?
        })
    }

    /// The same without the map, and without what only filters need.
    pub fn figures(&self, insights: &Insights) -> Result<Report> {
        let metrics = self.counts()?;
        let tally = self.analysis.tally();
        let counts = tally.count(&Filter::default());
        let model = self.analysis.model();
        let columns = self.page_columns();
        let mut breakdowns = Vec::new();
        let (marks, by_result) =
            rayon::join(|| marks(tally, &insights.differences, &columns), || sorts_by_result(tally));
        for ((column, marks), by_result) in columns.iter().zip(marks).zip(by_result) {
            breakdowns.push(self.breakdown(column, marks, by_result, metrics.scores.as_ref()));
        }
        let join = |branch: &whyclust::Branch| Join {
            kept: branch.kept,
            joined: branch.joined,
            cost: branch.cost as f32,
        };
        let name_of = |id| self.analysis.outcome().topic(id).map(|topic| topic.name.as_str());
        let by_bin = columns.iter().map(|shown| tally.count_by(&shown.column, &Filter::default()));
        Ok(Report {
            totals: Totals {
                texts: metrics.rows - metrics.rows_without_text,
                respondents: counts.all.respondents,
                without_topic: counts.no_topic.respondents,
                distinct: metrics.distinct_texts,
                blank: metrics.rows_without_text,
                outliers: metrics.outliers,
                unreadable: metrics.unreadable,
            },
            clauses: model.reading.cutter.by_clause,
            coding: coding(self.analysis.outcome()),
            topics: self.shown_topics(insights),
            statements: self.shown_statements(),
            themes: self.shown_themes(),
            tree: model.frame.tree.iter().map(join).collect(),
            findings: shown_findings(&insights.findings, &columns),
            caveats: insights.notes.clone(),
            rating: insights.rating.as_ref().map(shown_rating),
            outcome: shown_outcome(insights, tally),
            check: shown_check(self.analysis.outcome(), self.analysis.outcome().check.as_ref(), name_of),
            weights: shown_weights(tally, by_bin, SHARE_DECIMALS),
            changes: self.wave_changes(insights).map(shown_changes),
            breakdowns,
            ..about::about(&self.record, &metrics)
        })
    }
}
