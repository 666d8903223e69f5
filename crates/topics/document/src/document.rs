//! The answer for one row: a line of `documents.jsonl`.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Row, StatementId, TopicId};

/// What lists and tables call a row or a clause that has no code.
pub const NOT_CODED: &str = "Not coded";

/// One word of a text, and what it adds to a decision.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoredWord {
    /// The word as written.
    pub text: String,
    /// Where it starts, in Unicode scalar values.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// What it adds to the margin.
    pub score: f64,
    /// In a mention with a tone: what it adds to that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone: Option<f64>,
    /// Whether it was kept from the model, and so scores 0.
    #[serde(default, skip_serializing_if = "is_false")]
    pub ignored: bool,
}

/// A part of a text that speaks of one topic. Its words' scores and `rest` add up to `margin`, and its words' tones,
/// `tone_rest`, `tone_context` and `tone_question` to `tone`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// Where it starts in the row's text, in Unicode scalar values.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its topic; `None` for a clause with no code. A clause with two codes is two mentions.
    pub topic: Option<TopicId>,
    /// For a clause with no code: the topic that came nearest, which the words explain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearest: Option<TopicId>,
    /// The word that the code requires of a clause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub must: Option<String>,
    /// The topic that it is compared with; `None` for a code's own rule.
    pub runner_up: Option<TopicId>,
    /// How far the rule prefers the topic to that one or, by a code's own rule, the lead over its line.
    pub margin: Option<f64>,
    /// The logistic function of the margin.
    pub confidence: f64,
    /// From -1 for a complaint to 1 for praise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone: Option<f64>,
    /// Its words. Their places are in the row's text.
    pub words: Vec<ScoredWord>,
    /// What special tokens and punctuation add to the margin.
    pub rest: f64,
    /// What they add to the tone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_rest: Option<f64>,
    /// What the text's other words add to the tone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_context: Option<f64>,
    /// What the question adds to the tone, if it asks for praise or complaints.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_question: Option<f64>,
    /// Whether it fits no topic well.
    #[serde(default, skip_serializing_if = "is_false")]
    pub outlier: bool,
    /// Whether the user gave it its topic.
    #[serde(default, skip_serializing_if = "is_false")]
    pub moved: bool,
    /// Whether the user gave it its tone, which then has no parts.
    #[serde(default, skip_serializing_if = "is_false")]
    pub tone_corrected: bool,
}

/// A run of sentences that would go to one topic if it stood alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// Where its first word starts, in Unicode scalar values.
    pub start: usize,
    /// Where its last word ends.
    pub end: usize,
    /// The topic of its words' summed vectors.
    pub topic: TopicId,
}

/// A row's topics, and why. The words' scores and `rest` add up to `margin`. With clauses, those are of the main topic's
/// clearest mention, and the text's other words score 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// The row, counted from 0.
    pub row: Row,
    /// Its main topic; `None` for a row with no text, for the density method's noise, and for one whose topic was dropped.
    pub topic: Option<TopicId>,
    /// Every topic that it mentions, the main one first.
    #[serde(default)]
    pub topics: Vec<TopicId>,
    /// The topic that it is compared with.
    pub runner_up: Option<TopicId>,
    /// How far the rule prefers the topic to that one; negative if it prefers that one.
    pub margin: Option<f64>,
    /// The logistic function of the margin: 0.5 is a tie. It ranks texts, and is no calibrated probability.
    pub confidence: Option<f64>,
    /// Whether the text fits no topic well.
    pub outlier: bool,
    /// The mean tone of its clauses, from -1 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone: Option<f64>,
    /// Every word, in text order.
    pub words: Vec<ScoredWord>,
    /// What special tokens and punctuation add to the margin.
    pub rest: f64,
    /// With clauses or tone: its mentions, in text order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mentions: Vec<Mention>,
    /// In a run's own documents: the statements that the row makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statements: Option<Vec<StatementId>>,
    /// The cosine with the topic's centroid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cosine: Option<f64>,
    /// The rule's own choice, where the topic comes from the method's labels or from the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_topic: Option<TopicId>,
    /// Whether the rule's choice is another than the topic.
    #[serde(default, skip_serializing_if = "is_false")]
    pub rule_disagrees: bool,
    /// Whether the user moved the text to its topic.
    #[serde(default, skip_serializing_if = "is_false")]
    pub moved: bool,
    /// Whether its topics are codes that the user gave.
    #[serde(default, skip_serializing_if = "is_false")]
    pub coded: bool,
    /// Whether they are codes that a language model gave.
    #[serde(default, skip_serializing_if = "is_false")]
    pub model_labelled: bool,
    /// Whether the embedder cannot read the text's language or words, which makes the topic a guess.
    #[serde(default, skip_serializing_if = "is_false")]
    pub unreadable: bool,
    /// With CLS pooling, the length of what the words leave unexplained of the vector, relative to its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub residual: Option<f64>,
    /// Where the text covers several topics: which sentences belong to which.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<Sentence>,
    /// Why the row has no topic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The text as read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Up to `count` different words that speak most for a topic, strongest first.
fn deciding_words(words: &[ScoredWord], count: usize) -> Vec<&str> {
    let mut words: Vec<&ScoredWord> = words.iter().filter(|word| word.score > 0.0).collect();
    words.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut seen = HashSet::new();
    words
        .into_iter()
        .map(|word| &*word.text)
        .filter(|text| seen.insert(text.to_lowercase()))
        .take(count)
        .collect()
}

impl Mention {
    /// Whether it has no topic, and is no outlier.
    pub fn is_not_coded(&self) -> bool {
        self.topic.is_none() && !self.outlier
    }

    /// Its confidence, unless it is not coded: that is of the nearest code, which a table does not name.
    pub fn listed_confidence(&self) -> Option<f64> {
        (!self.is_not_coded()).then_some(self.confidence)
    }

    /// Up to `count` different words that speak most for its topic, strongest first. None if it is not coded.
    pub fn deciding_words(&self, count: usize) -> Vec<&str> {
        if self.is_not_coded() { Vec::new() } else { deciding_words(&self.words, count) }
    }
}

impl Document {
    /// The answer for a row that has no text.
    pub fn without_text(row: Row) -> Self {
        Self { row, reason: Some("the row has no text".into()), ..Self::default() }
    }

    /// The topic that the words explain: the row's own or, for noise, the rule's.
    pub fn explained_topic(&self) -> Option<TopicId> {
        self.topic.or(self.rule_topic)
    }

    /// The decision on the whole text as one mention, for a document that lists none.
    pub fn as_mention(&self) -> Option<Mention> {
        Some(Mention {
            end: self.text.as_ref()?.chars().count(),
            topic: Some(self.explained_topic()?),
            runner_up: self.runner_up,
            margin: self.margin,
            confidence: self.confidence.unwrap_or(1.0),
            words: self.words.clone(),
            rest: self.rest,
            outlier: self.outlier && self.topic.is_some(),
            moved: self.moved,
            ..Mention::default()
        })
    }

    /// The sum of its mentions' tones on a topic, where tones are known.
    pub fn tone_on(&self, topic: TopicId) -> Option<f64> {
        let on_topic = self.mentions.iter().filter(|mention| mention.topic == Some(topic));
        let sum: f64 = on_topic.filter_map(|mention| mention.tone).sum();
        // Adding 0 turns -0 into 0.
        self.tone.is_some().then_some(sum + 0.0)
    }

    /// The part of its text that a mention spans.
    pub fn text_of(&self, mention: &Mention) -> String {
        self.text_between(mention.start, mention.end)
    }

    pub(crate) fn text_between(&self, start: usize, end: usize) -> String {
        self.text.as_deref().unwrap_or_default().chars().take(end).skip(start).collect()
    }

    /// Whether it has a text and no topic, and is no outlier.
    pub fn is_not_coded(&self) -> bool {
        self.text.is_some() && self.topic.is_none() && !self.outlier
    }

    /// Its confidence, unless it is not coded: that is of the nearest code, which a table does not name.
    pub fn listed_confidence(&self) -> Option<f64> {
        self.confidence.filter(|_| !self.is_not_coded())
    }

    /// Up to `count` different words that speak most for the topic, strongest first. None if it is not coded.
    pub fn deciding_words(&self, count: usize) -> Vec<&str> {
        if self.is_not_coded() { Vec::new() } else { deciding_words(&self.words, count) }
    }
}
