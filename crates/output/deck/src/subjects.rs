//! The subjects by share and tone.

use whyclust_glossary::{TopicPosition, percent, with_commas};
use whyclust_pptx::{Body, Chart, ChartKind, Colour, Content, NumberFormat, Point, Series, Slide};

use crate::data::{Checked, Data};
use crate::shares::{MOST_BARS, SAMPLING_ONLY, TONES};
use crate::wording::label;

const TOO_RARE: &str = " *";
const NOT_CHECKED: &str = " †";

impl Data {
    /// What a reader must know of one share in a run that is checked.
    fn mark(&self, position: TopicPosition) -> &'static str {
        match self.checked(position) {
            Some(checked) if checked.is_too_rare() => TOO_RARE,
            None if self.check.rows > 0 => NOT_CHECKED,
            _ => "",
        }
    }

    fn note_on_shares(&self, lines: &[TopicPosition]) -> String {
        if self.check.rows == 0 {
            return SAMPLING_ONLY.into();
        }
        let rows = with_commas(self.check.rows);
        let mut note = format!("Shares and their 95% intervals are checked on {rows} random rows.");
        if lines.iter().any(|&line| self.tone_shares(line).is_some()) {
            note += " Tones are the model's reading.";
        }
        if lines.iter().any(|&line| self.checked(line).is_some_and(Checked::is_too_rare)) {
            note += &format!("{TOO_RARE} Too rare to quote.");
        }
        if lines.iter().any(|&line| self.checked(line).is_none()) {
            note += &format!("{NOT_CHECKED} Not checked.");
        }
        note
    }

    fn title_on_largest(&self) -> String {
        let with_share = |topic| (self.name(topic), percent(self.share(topic).value));
        let noun = self.noun();
        match &self.largest(2).into_iter().map(with_share).collect::<Vec<_>>()[..] {
            [(first, share), (second, next)] => {
                format!("{first} comes up in {share} of the {noun}s, and {second} in {next}")
            }
            [(only, share)] => format!("{only} comes up in {share} of the {noun}s"),
            _ => "No subject is common enough to quote".into(),
        }
    }

    pub fn subjects_slide(&self) -> Option<Slide> {
        let subjects = self.subjects();
        let mut lines: Vec<TopicPosition> = subjects.iter().copied().take(MOST_BARS).collect();
        lines.first()?;
        let mut footnote = self.base(&self.counted(self.totals.respondents));
        if lines.len() < subjects.len() {
            footnote += &format!(" The {} largest of {} subjects.", lines.len(), subjects.len());
        }
        if self.coding.closed {
            lines.push(self.no_topic());
        }
        let none = if self.coding.has_noise { "No topic" } else { "Not coded" };
        let name_of = |&line: &TopicPosition| {
            label(self.topics.get(line.0).map_or(none, |topic| &topic.name)) + self.mark(line)
        };
        let share_of = |&line: &TopicPosition| {
            Some(Point { colour: (line == self.no_topic()).then_some(Colour::Grey), ..self.share(line) })
        };
        let shares = Chart {
            kind: ChartKind::Bars,
            title: format!("Share of the {}s that mention it", self.noun()),
            format: NumberFormat::Percent,
            categories: lines.iter().map(name_of).collect(),
            series: vec![Series {
                name: "Share".into(),
                colour: Colour::Blue,
                points: lines.iter().map(share_of).collect(),
            }],
        };
        let in_tone = |(tone, name, colour): (usize, &str, Colour)| {
            let point = |&line: &TopicPosition| {
                Some(Point { value: self.tone_shares(line)?[tone], interval: None, colour: None })
            };
            Series { name: name.into(), colour, points: lines.iter().map(point).collect() }
        };
        let body = if self.tone_shares(lines[0]).is_some() {
            let tones = Chart {
                kind: ChartKind::Parts,
                title: "Tone among those".into(),
                series: TONES.map(in_tone).into(),
                ..shares.clone()
            };
            Body::Two(Content::Chart(shares), Content::Chart(tones))
        } else {
            Body::One(Content::Chart(shares))
        };
        Some(Slide {
            title: self.title_on_largest(),
            body,
            footnote: footnote + " " + &self.note_on_shares(&lines),
        })
    }
}
