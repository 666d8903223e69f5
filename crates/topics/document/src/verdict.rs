//! What a model says of a clause, of a text and of a corpus.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use whyclust_glossary::{TextId, TopicId};

use crate::document::Sentence;

/// The topic that a decision is explained against.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// That topic.
    pub topic: TopicId,
    /// How far the rule prefers the decided topic to it.
    pub margin: f64,
}

/// What a vector alone decides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// Its topic, unless it is noise or the rule refuses it.
    pub topic: Option<TopicId>,
    /// The rule's best topic, whatever a label or a pin says. For a clause with no code: the code that came nearest.
    pub rule_topic: Option<TopicId>,
    /// The runner-up, or the topic that was asked for.
    pub rival: Option<Rival>,
    /// By a code's own rule, which has no rival: the lead over its line.
    pub lead: Option<f64>,
    /// The cosine with the topic's centroid.
    pub cosine: Option<f64>,
    /// Whether it fits no topic well.
    pub outlier: bool,
    /// Whether a correction gave it its topic.
    pub pinned: bool,
}

impl Decision {
    /// The margin over the rival or the line, if there is one.
    pub fn margin(&self) -> Option<f64> {
        self.rival.map(|rival| rival.margin).or(self.lead)
    }
}

/// The decision on all of a clause, or on one half.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Claim {
    /// The decision.
    pub decision: Decision,
    /// The words of the clause that it is about: see [`Self::words`].
    pub words: Range<u32>,
    /// What each word of the clause adds to the margin; 0 for those of another half.
    pub scores: Box<[f32]>,
    /// What each says for the topic against all others. Empty for a clause that was not learnt from.
    pub against_others: Box<[f32]>,
    /// The same against the nearest topic.
    pub against_nearest: Box<[f32]>,
    /// The word that its code requires.
    pub must: Option<Box<str>>,
    /// Its share of what the clause's punctuation and special tokens add to the margin.
    pub rest: f32,
}

impl Claim {
    /// The words of the clause that it is about.
    pub fn words(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }

    /// Of a score for each word of its clause and then the rest: those of its own words, and 0 for the others.
    pub fn of_its_words(&self, scores: &[f64]) -> Box<[f32]> {
        (0..scores.len() - 1)
            .map(|word| if self.words().contains(&word) { scores[word] as f32 } else { 0.0 })
            .collect()
    }

    /// Whether it is about only a half of its clause.
    pub fn is_half(&self) -> bool {
        self.words.len() < self.scores.len()
    }
}

/// All that a model says of a clause, small enough to keep for a million.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ClauseVerdict {
    /// Its decisions: one for each of its codes or halves. There is at least one.
    pub claims: Box<[Claim]>,
    /// What each word, and then the rest, adds to the score of tone.
    pub tones: Box<[f32]>,
    /// Its score by the rule of opinion.
    pub opinion: f32,
    /// Whether it is an answer that names nothing, so that a question does not set its tone.
    pub is_bare: bool,
    /// Whether the embedder cannot read it.
    pub unreadable: bool,
    /// With CLS pooling, what its words leave unexplained.
    pub residual: Option<f32>,
    /// The topics of its sentences, if they differ. Their ends count words.
    pub sentences: Box<[Sentence]>,
}

impl ClauseVerdict {
    /// The topics that it has.
    pub fn topics(&self) -> impl Iterator<Item = TopicId> {
        self.claims.iter().filter_map(|claim| claim.decision.topic)
    }

    fn relabel(&mut self, new_id: impl Fn(TopicId) -> TopicId) {
        for Claim { decision, .. } in &mut self.claims {
            decision.topic = decision.topic.map(&new_id);
            decision.rule_topic = decision.rule_topic.map(&new_id);
            decision.rival = decision.rival.map(|rival| Rival { topic: new_id(rival.topic), ..rival });
        }
        for sentence in &mut self.sentences {
            sentence.topic = new_id(sentence.topic);
        }
    }
}

/// What a model says of a text as a whole.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TextVerdict {
    /// Its topics, the main one first.
    pub topics: Box<[TopicId]>,
    /// The mean tone of its clauses, where tones are known.
    pub tone: Option<f32>,
    /// The rival of the main topic's clearest mention.
    pub rival: Option<Rival>,
    /// That mention's margin over its rival or its line.
    pub margin: Option<f64>,
    /// Whether it fits no topic well.
    pub outlier: bool,
    /// Whether the embedder cannot read most of it.
    pub unreadable: bool,
    /// Whether the rule would give that mention another topic.
    pub disputed: bool,
    /// Whether it is one clause whose sentences would go to different topics.
    pub is_mixed: bool,
}

impl TextVerdict {
    /// The main topic.
    pub fn main(&self) -> Option<TopicId> {
        self.topics.first().copied()
    }

    /// Whether it has no topic because it is an outlier.
    pub fn is_noise(&self) -> bool {
        self.outlier && self.topics.is_empty()
    }
}

/// For a text and one of its clauses that a correction bears on: the verdict in place of the one that all texts share.
pub type Pinned = BTreeMap<(TextId, usize), ClauseVerdict>;

/// What a model says of a corpus. A copy shares the long lists.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CorpusVerdict {
    /// The verdict on each distinct clause.
    pub shared: Arc<Vec<ClauseVerdict>>,
    /// Those that corrections bear on.
    pub pinned: Pinned,
    /// What they come to for each text.
    pub texts: Arc<Vec<TextVerdict>>,
}

impl CorpusVerdict {
    /// Gives every topic a new id.
    pub fn relabel(&mut self, new_id: impl Fn(TopicId) -> TopicId) {
        for verdict in Arc::make_mut(&mut self.shared).iter_mut().chain(self.pinned.values_mut()) {
            verdict.relabel(&new_id);
        }
        for text in Arc::make_mut(&mut self.texts) {
            text.topics = text.topics.iter().copied().map(&new_id).collect();
            text.rival = text.rival.map(|rival| Rival { topic: new_id(rival.topic), ..rival });
        }
    }
}
