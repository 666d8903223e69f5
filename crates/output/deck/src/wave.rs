//! What the last wave changed.

use whyclust_glossary::{TopicPosition, percent, with_commas};
use whyclust_pptx::{Body, Chart, ChartKind, Colour, Content, NumberFormat, Paragraph, Series, Slide};

use crate::data::{Changes, Data, Shift};
use crate::shares::{SAMPLING_ONLY, sampled};
use crate::wording::{label, quoted, short};

const MOST_PAIRS: usize = 6;
const MOST_TOLD: usize = 3;

fn moved((before, after, _): Shift) -> String {
    let verb = if after > before { "rose" } else { "fell" };
    format!("{verb} to {}, from {}", percent(after), percent(before))
}

impl Data {
    /// What the chart of shares does not show.
    fn other_changes(&self, changes: &Changes) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        for subject in changes.subjects.iter().take(MOST_TOLD) {
            let texts = with_commas(subject.rows);
            paragraphs.push(Paragraph::bullet(format!(
                "“{}” is a new subject, in {texts} texts.",
                short(&subject.name)
            )));
        }
        for topic in self.subjects() {
            if let Some(shift) = changes.topics[topic.0].1.filter(|&(.., is_significant)| is_significant) {
                let sentence = format!("Complaints among those on {} {}.", self.name(topic), moved(shift));
                paragraphs.push(Paragraph::bullet(sentence));
            }
        }
        for &(id, shift) in changes.statements.iter().take(MOST_TOLD) {
            let Some(statement) = self.statements.iter().find(|statement| statement.id == id) else {
                continue;
            };
            let sentence = format!("{}, or the like, {}.", quoted(&statement.text).text, moved(shift));
            paragraphs.push(Paragraph::bullet(sentence));
        }
        paragraphs
    }

    pub fn wave_slide(&self) -> Option<Slide> {
        let changes = self.changes.as_ref()?;
        let shift = |topic: TopicPosition| changes.topics[topic.0].0;
        let rank = |topic: TopicPosition| {
            let (before, after, is_significant) = shift(topic);
            f64::from(is_significant) + (after - before).abs()
        };
        let mut topics = self.subjects();
        topics.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        topics.truncate(MOST_PAIRS);
        let first = *topics.first()?;

        let name_of = |&topic: &TopicPosition| {
            let (before, after, is_significant) = shift(topic);
            let arrow = if after > before { " ▲" } else { " ▼" };
            label(&self.topic(topic).name) + if is_significant { arrow } else { "" }
        };
        let series = |side: usize, name: &str, colour: Colour| {
            let size = self.effective(changes.respondents[side]);
            let point = |&topic: &TopicPosition| Some(sampled([shift(topic).0, shift(topic).1][side], size));
            Series { name: name.into(), colour, points: topics.iter().map(point).collect() }
        };
        let chart = Content::Chart(Chart {
            kind: ChartKind::Bars,
            title: "The subjects whose shares moved most".into(),
            format: NumberFormat::Percent,
            categories: topics.iter().map(name_of).collect(),
            series: vec![series(0, "Before", Colour::Grey), series(1, "Last wave", Colour::Blue)],
        });
        let others = self.other_changes(changes);
        let [before, after] = changes.respondents;
        let base = self.base(&format!(
            "{} before, and {} in the last wave",
            self.counted(before),
            with_commas(after)
        ));
        Some(Slide {
            title: if shift(first).2 {
                format!("In the last wave, {} {}", self.name(first), moved(shift(first)))
            } else {
                "No subject's share has clearly changed in the last wave".into()
            },
            body: if others.is_empty() { Body::One(chart) } else { Body::Two(chart, Content::Text(others)) },
            footnote: format!("{base} ▲ and ▼ are more than chance, like for like. {SAMPLING_ONLY}"),
        })
    }
}
