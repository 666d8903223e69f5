//! Counting respondents by topic, tone and bin.

use std::collections::BTreeMap;
use std::ops::Index;

use whyclust_glossary::{Tone, TopicPosition};

use crate::column::Column;
use crate::filter::Filter;
use crate::mentions::Tally;
use crate::respondents::Respondent;

/// Some respondents, counted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    /// How many they are.
    pub respondents: usize,
    /// The sum of their weights.
    pub weight: f64,
    /// Those who have a rating.
    pub rated: usize,
    /// The sum of their ratings.
    pub rating_sum: f64,
}

impl Count {
    fn add(&mut self, respondent: &Respondent) {
        self.respondents += 1;
        self.weight += respondent.weight;
        if let Some(rating) = respondent.rating {
            self.rated += 1;
            self.rating_sum += rating;
        }
    }

    /// The mean of their ratings.
    pub fn mean_rating(&self) -> Option<f64> {
        (self.rated > 0).then(|| self.rating_sum / self.rated as f64)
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
        self.all.add(respondent);
        if respondent.topics.is_empty() {
            self.no_topic.add(respondent);
        }
        for main in respondent.rows.iter().filter_map(|&row| tally.topics_of(row).first()) {
            self.topics[main.position.0].main_rows += 1;
        }
        for topic in respondent.topics.iter() {
            let counts = &mut self.topics[topic.position.0];
            counts.mentioned.add(respondent);
            if let Some(tone) = topic.tone {
                counts.by_tone[tone as usize].add(respondent);
            }
        }
    }
}

impl Tally {
    /// The respondents who pass a filter, with no regard to their topics.
    pub fn total(&self, filter: &Filter) -> Count {
        let mut total = Count::default();
        for respondent in self.respondents(filter) {
            total.add(&respondent);
        }
        total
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
            picked.extend(rows.iter().copied().filter(|&row| filter.picks(row)));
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
                    pairs.entry((first.position, second.position)).or_default().add(&respondent);
                }
            }
        }
        pairs
    }
}
