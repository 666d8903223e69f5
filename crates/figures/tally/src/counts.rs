//! Counting respondents by topic, tone and bin.

use std::collections::BTreeMap;
use std::ops::Index;

use whyclust_glossary::{Tone, TopicPosition};

use crate::column::Column;
use crate::filter::Filter;
use crate::mentions::Tally;
use crate::respondents::Respondent;
use crate::rows::RowFacts;

/// The weighted mean of a value that some respondents have.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    /// How many have it.
    pub respondents: usize,
    /// The sum of their weights.
    pub weight: f64,
    /// The sum of their values, each times its weight.
    pub sum: f64,
}

impl Mean {
    /// Takes in one respondent, if they have the value.
    pub fn add(&mut self, value: Option<f64>, weight: f64) {
        let Some(value) = value else { return };
        self.respondents += 1;
        self.weight += weight;
        self.sum += weight * value;
    }

    /// The mean, if any respondent with a weight has the value.
    pub fn value(&self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

/// Some respondents, counted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    /// How many they are.
    pub respondents: usize,
    /// The sum of their weights.
    pub weight: f64,
    /// The sum of the squares of their weights.
    pub squared_weights: f64,
    /// Their ratings.
    pub rating: Mean,
    /// Their outcomes, as 1 for yes and 0 for no.
    pub outcome: Mean,
}

impl Count {
    /// Counts one more respondent, by the facts of one of their rows.
    pub fn add(&mut self, facts: &RowFacts) {
        self.respondents += 1;
        self.weight += facts.weight;
        self.squared_weights += facts.weight * facts.weight;
        self.rating.add(facts.rating, facts.weight);
        self.outcome.add(facts.outcome.map(f64::from), facts.weight);
    }

    /// Their weighted share of some base, from 0 to 1; 0 if that is empty.
    pub fn share_of(&self, base: &Self) -> f64 {
        if base.weight > 0.0 { self.weight / base.weight } else { 0.0 }
    }

    /// Kish's effective sample size: so many respondents of equal weight would be as precise.
    pub fn effective(&self) -> f64 {
        if self.weight > 0.0 { self.weight * self.weight / self.squared_weights } else { 0.0 }
    }
}

impl<'a> FromIterator<&'a RowFacts> for Count {
    fn from_iter<Facts: IntoIterator<Item = &'a RowFacts>>(respondents: Facts) -> Self {
        let mut count = Self::default();
        for facts in respondents {
            count.add(facts);
        }
        count
    }
}

/// The respondents of one topic.
#[derive(Debug, Clone, Copy, Default)]
pub struct TopicCounts {
    /// Their rows that have it as the main topic.
    pub main_rows: usize,
    /// Those who mention it.
    pub mentioned: Count,
    by_tone: [Count; 3],
}

impl TopicCounts {
    /// Those whose mentions of it add up to a tone. None has one where tones are not known.
    pub fn with_tone(&self, tone: Tone) -> &Count {
        &self.by_tone[tone as usize]
    }
}

/// Some respondents, counted by topic.
#[derive(Debug, Clone)]
pub struct Counts {
    /// All of them, which is the base of a share.
    pub all: Count,
    /// Those who mention no topic.
    pub no_topic: Count,
    /// Those of each topic, by its position.
    pub topics: Vec<TopicCounts>,
}

impl Index<TopicPosition> for Counts {
    type Output = TopicCounts;

    fn index(&self, topic: TopicPosition) -> &TopicCounts {
        &self.topics[topic.0]
    }
}

impl Counts {
    fn new(topics: usize) -> Self {
        Self {
            all: Count::default(),
            no_topic: Count::default(),
            topics: vec![TopicCounts::default(); topics],
        }
    }

    fn add(&mut self, respondent: &Respondent, tally: &Tally) {
        self.all.add(respondent.facts);
        if respondent.topics.is_empty() {
            self.no_topic.add(respondent.facts);
        }
        for main in respondent.rows.iter().filter_map(|&row| tally.topics_of(row).first()) {
            self.topics[main.position.0].main_rows += 1;
        }
        for topic in respondent.topics.iter() {
            let counts = &mut self.topics[topic.position.0];
            counts.mentioned.add(respondent.facts);
            if let Some(tone) = topic.tone {
                counts.by_tone[tone as usize].add(respondent.facts);
            }
        }
    }
}

impl Tally {
    /// The respondents who pass a filter, with no regard to their topics.
    pub fn total(&self, filter: &Filter) -> Count {
        self.respondents(filter).map(|respondent| respondent.facts).collect()
    }

    /// The respondents who pass a filter, by topic.
    pub fn count(&self, filter: &Filter) -> Counts {
        let mut counts = Counts::new(self.topic_ids().len());
        for respondent in self.respondents(filter) {
            counts.add(&respondent, self);
        }
        counts
    }

    /// The same for each bin of a column, that of blank cells included. A respondent counts once in each bin that they
    /// have a text in, with what they say there.
    pub fn count_by(&self, column: &Column, filter: &Filter) -> Vec<Counts> {
        let mut bins = vec![Counts::new(self.topic_ids().len()); column.bins.len()];
        let mut picked = Vec::new();
        for rows in self.rows().by_respondent() {
            picked.clear();
            picked.extend(rows.iter().copied().filter(|&row| filter.picks(row, self)));
            picked.sort_by_key(|&row| column.bin(row));
            for in_bin in picked.chunk_by(|&a, &b| column.bin(a) == column.bin(b)) {
                let respondent = self.respondent(in_bin.into());
                if filter.takes(&respondent.topics) {
                    bins[column.bin(in_bin[0])].add(&respondent, self);
                }
            }
        }
        bins
    }

    /// The respondents who mention both topics of a pair, for each pair that has any, in both orders.
    pub fn count_pairs(&self, filter: &Filter) -> BTreeMap<(TopicPosition, TopicPosition), Count> {
        let mut pairs = BTreeMap::<_, Count>::new();
        for respondent in self.respondents(filter) {
            let topics = &*respondent.topics;
            for first in topics {
                for second in topics.iter().filter(|second| second.position != first.position) {
                    pairs.entry((first.position, second.position)).or_default().add(respondent.facts);
                }
            }
        }
        pairs
    }
}
