//! Counting rows by topic, tone and bin.

use std::collections::BTreeMap;
use std::ops::Index;

use whyclust_glossary::{Tone, TopicPosition};

use crate::column::Column;
use crate::filter::Filter;
use crate::mentions::{RowTopic, Tally};
use crate::rows::RowFacts;

/// Some rows, counted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    /// How many they are.
    pub rows: usize,
    /// How many respondents wrote them.
    pub respondents: usize,
    /// The sum of those respondents' weights.
    pub weight: f64,
    /// The rows that have a rating.
    pub rated: usize,
    /// The sum of their ratings.
    pub rating_sum: f64,
    last_respondent: Option<usize>,
}

impl Count {
    fn add(&mut self, row: &RowFacts) {
        self.rows += 1;
        if self.last_respondent.replace(row.respondent) != Some(row.respondent) {
            self.respondents += 1;
            self.weight += row.weight;
        }
        if let Some(rating) = row.rating {
            self.rated += 1;
            self.rating_sum += rating;
        }
    }

    /// The mean rating of the rated rows.
    pub fn mean_rating(&self) -> Option<f64> {
        (self.rated > 0).then(|| self.rating_sum / self.rated as f64)
    }
}

/// The rows of one topic.
#[derive(Debug, Clone, Copy, Default)]
pub struct TopicCounts {
    /// Those that have it as their main topic.
    pub main: Count,
    /// Those that mention it.
    pub mentioned: Count,
    by_tone: [Count; 3],
}

impl TopicCounts {
    /// Those whose mentions of it add up to a tone. None has one where tones are not known.
    pub fn with_tone(&self, tone: Tone) -> &Count {
        &self.by_tone[tone as usize]
    }
}

/// Some rows, counted by topic.
#[derive(Debug, Clone)]
pub struct Counts {
    /// All of them, which is the base of a share.
    pub all: Count,
    /// Those that mention no topic.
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

    fn add(&mut self, row: &RowFacts, topics: &[RowTopic]) {
        self.all.add(row);
        match topics.first() {
            Some(main) => self.topics[main.position.0].main.add(row),
            None => self.no_topic.add(row),
        }
        for topic in topics {
            let counts = &mut self.topics[topic.position.0];
            counts.mentioned.add(row);
            if let Some(tone) = topic.tone {
                counts.by_tone[tone as usize].add(row);
            }
        }
    }
}

impl Tally {
    /// The rows that pass a filter, with no regard to their topics.
    pub fn total(&self, filter: &Filter) -> Count {
        let mut total = Count::default();
        for row in self.select(filter) {
            total.add(self.rows().get(row));
        }
        total
    }

    /// The rows that pass a filter, by topic.
    pub fn count(&self, filter: &Filter) -> Counts {
        let mut counts = Counts::new(self.topic_ids().len());
        for row in self.select(filter) {
            counts.add(self.rows().get(row), self.topics_of(row));
        }
        counts
    }

    /// The same for each bin of a column, that of blank cells included.
    pub fn count_by(&self, column: &Column, filter: &Filter) -> Vec<Counts> {
        let mut bins = vec![Counts::new(self.topic_ids().len()); column.bins.len()];
        for row in self.select(filter) {
            bins[column.bin(row)].add(self.rows().get(row), self.topics_of(row));
        }
        bins
    }

    /// The rows that mention both topics of a pair, for each pair that has any, in both orders.
    pub fn count_pairs(&self, filter: &Filter) -> BTreeMap<(TopicPosition, TopicPosition), Count> {
        let mut pairs = BTreeMap::<_, Count>::new();
        for row in self.select(filter) {
            let topics = self.topics_of(row);
            for first in topics {
                for second in topics.iter().filter(|second| second.position != first.position) {
                    pairs.entry((first.position, second.position)).or_default().add(self.rows().get(row));
                }
            }
        }
        pairs
    }
}
