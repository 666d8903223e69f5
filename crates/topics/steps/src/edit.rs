//! The edits. Their JSON is what the fronts send and what runs save, so no name in it may change.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use whyclust_glossary::{Row, StatementId, Tone, TopicId, same_name};
use whyclust_learn::KnownTopic;
use whyclust_model::Frame;

/// The words that say that a row or a clause has no code.
const NO_CODE: [&str; 2] = ["none", "Not coded"];

/// A topic or a new subject, by its name or its number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Named<Id = TopicId> {
    /// Its name, or its number as typed.
    Name(String),
    /// Its number.
    Id(Id),
}

impl From<TopicId> for Named {
    fn from(id: TopicId) -> Self {
        Self::Id(id)
    }
}

impl<Id> From<&str> for Named<Id> {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl<Id> From<String> for Named<Id> {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl<Id: fmt::Display> fmt::Display for Named<Id> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(formatter),
            Self::Id(id) => id.fmt(formatter),
        }
    }
}

impl Named {
    /// The answer that there is no code, in a word that is no topic's name.
    pub fn none(frame: &Frame) -> Self {
        let [usual, other] = NO_CODE;
        if frame.named(usual).is_none() { usual } else { other }.into()
    }

    /// Whether it is a word for no code, and no topic's name.
    pub fn is_none(&self, frame: &Frame) -> bool {
        let is_word =
            |name: &str| NO_CODE.iter().any(|word| same_name(word, name)) && frame.named(name).is_none();
        matches!(self, Self::Name(name) if is_word(name))
    }

    /// The topic of a frame that it stands for.
    pub fn find(&self, frame: &Frame) -> whyclust_model::Result<TopicId> {
        match self {
            Self::Name(name) => frame.find(name),
            Self::Id(id) => Ok(frame.topic(*id)?.id),
        }
    }
}

/// A list of topics, or a single one, as earlier runs have saved it.
fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Named>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Saved {
        One(Named),
        More(Vec<Named>),
    }
    match Saved::deserialize(deserializer)? {
        Saved::One(topic) => Ok(vec![topic]),
        Saved::More(topics) if topics.is_empty() => {
            Err(serde::de::Error::invalid_length(0, &"at least one topic"))
        }
        Saved::More(topics) => Ok(topics),
    }
}

/// A row, and the codes that a person gave it. A name that no topic has makes one, except that `none` stands for no code.
pub type CodedRow = (Row, Vec<Named>);

/// A line of a frame's table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The topic that it stands for; `None` makes one. Lines with the same name are merged.
    pub id: Option<TopicId>,
    /// What it says. For a topic that there is, the words and examples are only those that are new.
    pub topic: KnownTopic,
}

/// What a language model wrote about a topic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelLabel {
    /// The topic.
    pub topic: TopicId,
    /// A name for it.
    pub name: String,
    /// What it covers.
    pub description: String,
}

/// A table of codes that a language model has filled in, and a person may have corrected. None of it counts as a check.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelCodes {
    /// The model, for the record.
    pub llm: String,
    /// The file, likewise.
    pub file: String,
    /// The rows that have the model's codes. A row with none has an empty list.
    pub rows: Vec<(Row, Vec<TopicId>)>,
    /// The topics that the model was not asked about.
    pub unasked: Vec<TopicId>,
    /// The rows whose codes a person has changed or filled in.
    pub corrected: Vec<CodedRow>,
}

/// A change to a frame. Rows count from 0, and so do the mentions of a row.
///
/// As JSON it is an object with one key, such as `{"merge": {"topics": [1, "Refunds"]}}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Edit {
    /// Gives a topic a name of the user's.
    Rename { topic: Named, name: String },
    /// Makes one topic of several. It keeps the first one's id. Its name is `name`, or else the first that the user chose.
    Merge { topics: Vec<Named>, name: Option<String> },
    /// Makes `k` topics of one. The largest keeps its id.
    Split { topic: Named, k: usize },
    /// Gives a mention of a row, and of every copy of its text, a topic, or `none`. With no mention it becomes the row's
    /// main topic.
    Move { row: Row, mention: Option<usize>, topic: Named },
    /// Sets the tone of a mention of a row, or of all its mentions.
    Tone { row: Row, mention: Option<usize>, tone: Tone },
    /// Puts some topics under a theme, which may be new.
    Theme {
        #[serde(alias = "topic", deserialize_with = "one_or_more")]
        topics: Vec<Named>,
        theme: String,
    },
    /// Makes a topic. It takes the mentions that suit its name, its `words` and the texts that it is `like`, and from each
    /// of `rows` the one that suits it best. With `must`, it takes only clauses that have one of those words and, if nothing
    /// else is said, all of them. It takes every mention that makes a `statement`.
    Add {
        name: String,
        words: Vec<String>,
        like: Vec<String>,
        rows: Vec<Row>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        must: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        statement: Option<StatementId>,
    },
    /// Makes a code of every topic, so that a clause which fits none has no topic.
    Close,
    /// Gives the mentions of some topics to their next topics, or to none where no other comes close.
    Drop {
        #[serde(alias = "topic", deserialize_with = "one_or_more")]
        topics: Vec<Named>,
    },
    /// Makes a topic of one of the waves' new subjects, which are numbered among those still on offer. The subjects of
    /// the clauses with no code are numbered after them.
    Accept { subject: Named<usize>, name: Option<String> },
    /// Learns from rows that a person has coded, and from all that was coded or corrected before. `file` is only for the record.
    Learn { rows: Vec<CodedRow>, file: Option<String> },
    /// The same from a language model's codes. They weigh less, and replace none of a person's.
    LearnFromModel(ModelCodes),
    /// Draws so many more respondents at random, for a person to code. The first draw's `seed`, by default the fit's,
    /// holds for all.
    Draw { count: usize, seed: Option<u64> },
    /// Counts some `values` of a column of groups, or of the ratings, as one. Each is a value, a range of numbers such as
    /// `0..6`, or an earlier pool. If the column has a value or a pool of this `name`, they join it.
    Pool { column: String, name: String, values: Vec<String> },
    /// Makes a table the frame. For the record: its `file`, and the `revision` of the run that it was exported from.
    Apply { entries: Vec<Entry>, file: String, revision: Option<String> },
    /// Takes names and descriptions from the language model `llm`.
    Describe { labels: Vec<ModelLabel>, llm: String },
}

impl Edit {
    /// Whether it teaches the rules.
    pub fn is_lesson(&self) -> bool {
        matches!(self, Self::Learn { .. } | Self::LearnFromModel(_))
    }

    /// The texts that it gives as examples.
    pub fn examples_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Add { like, .. } => like.iter_mut().collect(),
            Self::Apply { entries, .. } => {
                entries.iter_mut().flat_map(|entry| &mut entry.topic.examples).collect()
            }
            _ => Vec::new(),
        }
    }
}
