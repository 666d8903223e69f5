//! The shares that the charts show, each with its interval.

use whyclust_glossary::{TopicId, TopicPosition, counted};
use whyclust_pptx::{Colour, Point};
use whyclust_significance::wilson;

use crate::data::{COMPLAINTS, Checked, Data, NEUTRAL, PRAISE, Topic};

/// The most bars of a chart.
pub(crate) const MOST_BARS: usize = 12;

/// The tones in the order in which they are drawn, with their names and colours.
pub(crate) const TONES: [(usize, &str, Colour); 3] = [
    (COMPLAINTS, "Complain", Colour::Orange),
    (NEUTRAL, "Neutral", Colour::Grey),
    (PRAISE, "Praise", Colour::Green),
];

/// A share of an effective sample of this size, with the interval that sampling leaves.
pub(crate) fn sampled(share: f64, size: f64) -> Point {
    Point { value: share, interval: (size > 0.0).then(|| wilson(share, size)), colour: None }
}

fn part(count: usize, base: usize) -> f64 {
    count as f64 / base.max(1) as f64
}

impl Checked {
    pub fn is_too_rare(&self) -> bool {
        self.weak.as_deref() == Some("share")
    }
}

impl Data {
    pub fn topic(&self, position: TopicPosition) -> &Topic {
        &self.topics[position.0]
    }

    pub fn position(&self, id: TopicId) -> Option<TopicPosition> {
        self.topics.iter().position(|topic| topic.id == id).map(TopicPosition)
    }

    /// The place of those with no topic, in the lists that have one for each topic.
    pub fn no_topic(&self) -> TopicPosition {
        TopicPosition(self.topics.len())
    }

    pub fn checked(&self, position: TopicPosition) -> Option<&Checked> {
        self.topics.get(position.0).map_or(&self.check.not_coded, |topic| &topic.checked).as_ref()
    }

    /// What so many respondents are worth as a sample, if their weights vary as those of all do.
    pub fn effective(&self, respondents: usize) -> f64 {
        let Some(weights) = &self.weights else { return respondents as f64 };
        weights.all.effective * part(respondents, self.totals.respondents)
    }

    /// The share to quote: the checked one, or else the model's reading.
    pub fn share(&self, position: TopicPosition) -> Point {
        if let Some(checked) = self.checked(position) {
            return Point { value: checked.share, interval: Some([checked.low, checked.high]), colour: None };
        }
        let count = self.topics.get(position.0).map_or(self.totals.without_topic, |topic| topic.mentioned);
        let share = match &self.weights {
            Some(weights) => weights.all.shares[position.0],
            None => part(count, self.totals.respondents),
        };
        sampled(share, self.effective(self.totals.respondents))
    }

    /// A topic's share in one bin of a column.
    pub fn share_in(&self, column: usize, bin: usize, position: TopicPosition) -> Point {
        if let Some(weights) = &self.weights {
            let base = &weights.breakdowns[column][bin];
            return sampled(base.shares[position.0], base.effective);
        }
        let breakdown = &self.breakdowns[column];
        sampled(part(breakdown.counts[bin][position.0], breakdown.sizes[bin]), breakdown.sizes[bin] as f64)
    }

    /// The share of each tone among those who mention a topic.
    pub fn tone_shares(&self, position: TopicPosition) -> Option<[f64; 3]> {
        let topic = self.topics.get(position.0).filter(|topic| topic.mentioned > 0)?;
        let plain = topic.tone?.map(|count| part(count, topic.mentioned));
        Some(self.weights.as_ref().map_or(plain, |weights| weights.tones[position.0]))
    }

    /// The subjects, the largest first. Where no topic is one, all count.
    pub fn subjects(&self) -> Vec<TopicPosition> {
        let mut subjects: Vec<TopicPosition> = TopicPosition::first(self.topics.len()).collect();
        let is_subject = |&position: &TopicPosition| {
            let topic = self.topic(position);
            !(topic.general || topic.story || topic.names_the_thing)
        };
        if subjects.iter().any(is_subject) {
            subjects.retain(is_subject);
        }
        subjects.sort_by(|&a, &b| self.share(b).value.total_cmp(&self.share(a).value));
        subjects
    }

    /// The largest subjects whose shares a title may give.
    pub fn largest(&self, count: usize) -> Vec<TopicPosition> {
        let can_be_quoted = |&position: &TopicPosition| {
            self.share(position).value > 0.0 && !self.checked(position).is_some_and(Checked::is_too_rare)
        };
        self.subjects().into_iter().take_while(can_be_quoted).take(count).collect()
    }

    /// What the figures count.
    pub fn noun(&self) -> &'static str {
        if self.totals.respondents < self.totals.texts { "respondent" } else { "text" }
    }

    /// So many of those.
    pub fn counted(&self, count: usize) -> String {
        counted(count, self.noun())
    }

    /// The sentence that gives a chart's base.
    pub fn base(&self, counted: &str) -> String {
        format!("Base: {counted}{}.", if self.weights.is_some() { ", weighted" } else { "" })
    }
}

/// What the intervals of the model's own counts leave out.
pub(crate) const SAMPLING_ONLY: &str =
    "Shares are the model's reading. Their 95% intervals allow for sampling, and not for its mistakes.";
