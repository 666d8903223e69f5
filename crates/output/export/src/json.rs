//! The JSON files of a run.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use whyclust::check::Line;
use whyclust::findings::Changes;
use whyclust::tally::Filter;
use whyclust::{Branch, Checked, Document, Insights, NewSubject, Row, Theme, Topic};
use whyclust_uncoded::{NotCoded, WaveShares};

use crate::figures::{Base, TopicFigures};
use crate::results::Results;

/// Compact JSON that also escapes the control characters above ASCII, which some terminals obey.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        for stretch in fragment.split_inclusive(char::is_control) {
            let plain = stretch.trim_end_matches(char::is_control);
            writer.write_all(plain.as_bytes())?;
            for control in stretch[plain.len()..].chars() {
                write!(writer, "\\u{:04x}", u32::from(control))?;
            }
        }
        Ok(())
    }
}

/// Writes a value as one line of JSON that is safe to show in a terminal.
pub fn write_line(writer: &mut (impl Write + ?Sized), value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *writer, Inert))?;
    writer.write_all(b"\n")
}

/// Writes a value as indented JSON.
pub fn write_pretty(writer: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *writer, value)?;
    writer.write_all(b"\n")
}

/// An entry of `topics.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TopicEntry {
    /// Its description.
    #[serde(flatten)]
    pub topic: Topic,
    /// Its figures. A file from before there were weights has none.
    #[serde(flatten)]
    pub figures: Option<TopicFigures>,
}

#[derive(Serialize)]
struct ThemeEntry {
    #[serde(flatten)]
    theme: Theme,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<Checked>,
}

/// `topics.json`.
#[derive(Serialize)]
struct Topics<'a> {
    topics: Vec<TopicEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_coded: Option<NotCoded>,
    themes: Vec<ThemeEntry>,
    tree: &'a [Branch],
}

/// `changes.json`.
#[derive(Debug, Serialize)]
pub struct WaveChanges<'a> {
    /// The name of the last wave's file.
    pub source: &'a str,
    /// Its first row in the run.
    pub first_row: Row,
    /// Each topic before it, and in it.
    #[serde(flatten)]
    pub changes: &'a Changes,
    /// The bases before it and in it, if the respondents are weighted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bases: Option<[Base; 2]>,
    /// The shares that are not coded, if anything can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_coded: Option<WaveShares>,
    /// Its new subjects that are not topics yet.
    pub new: &'a [NewSubject],
}

impl Results {
    /// Writes `documents.jsonl`.
    pub fn write_documents(&self, file: &mut dyn Write) -> io::Result<()> {
        let line_of = |document: Document| {
            let mut line = Vec::new();
            write_line(&mut line, &document).map(|()| line)
        };
        for line in self.map_documents(line_of) {
            file.write_all(&line?)?;
        }
        Ok(())
    }

    /// Writes `topics.json`.
    pub fn write_topics(&self, insights: &Insights, file: &mut dyn Write) -> io::Result<()> {
        let mut topics = Vec::new();
        for (topic, figures) in self.analysis.topics().iter().zip(self.topic_figures(insights)) {
            topics.push(TopicEntry { topic: topic.clone(), figures: Some(figures) });
        }
        let mut themes = Vec::new();
        for theme in self.analysis.themes() {
            let checked = self.check().and_then(|check| check.of(&Line::Theme(theme.name.clone())));
            themes.push(ThemeEntry { theme, checked });
        }
        let not_coded = NotCoded::of(self.analysis.outcome());
        let tree = &self.analysis.model().frame.tree;
        write_pretty(file, &Topics { topics, not_coded, themes, tree })
    }

    /// The contents of `findings.json`.
    pub fn findings_json(&self, insights: &Insights) -> serde_json::Value {
        serde_json::json!({"findings": insights.findings, "notes": self.notes(insights)})
    }

    /// What the last wave changed, if there has been one.
    pub fn wave_changes<'a>(&'a self, insights: &'a Insights) -> Option<WaveChanges<'a>> {
        let wave = self.record.waves().next_back()?;
        let changes = insights.changes.as_ref()?;
        let tally = self.analysis.tally();
        let base_where = |is_in_wave: bool| {
            Base::from(tally.total(&Filter::passing(&|row| (row >= wave.first_row) == is_in_wave)))
        };
        Some(WaveChanges {
            source: &wave.source,
            first_row: wave.first_row,
            changes,
            bases: tally.rows().weighted_by.is_some().then(|| [false, true].map(base_where)),
            not_coded: WaveShares::of(self.analysis.outcome()),
            new: self.analysis.new_subjects(),
        })
    }
}
