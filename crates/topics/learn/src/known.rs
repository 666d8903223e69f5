//! Topics that the user knows beforehand.

use serde::{Deserialize, Serialize};
use whyclust_context::Context;
use whyclust_erase::Eraser;
use whyclust_explain::Vectors;
use whyclust_features::Features;
use whyclust_glossary::Authors;
use whyclust_methods::Guides;
use whyclust_model::{Reading, Result, TopicInfo};
use whyclust_texts::Corpus;

use crate::points::{subjects_of, with_word_evidence};

/// A topic that the user already knows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KnownTopic {
    /// Its name, which it keeps.
    pub name: String,
    /// Words that describe it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
    /// Texts that belong to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<String>,
    /// Words of which each of its clauses must have one. With no other words or examples, it takes all such clauses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub must: Vec<String>,
    /// What it covers, for people to read.
    pub description: String,
    /// The theme that it stands under, if it has one.
    pub theme: String,
    /// Whether it names no subject.
    pub general: bool,
    /// Who wrote its name, description and theme: the user, unless they are copies of what a run made.
    pub authors: Authors,
}

impl Default for KnownTopic {
    fn default() -> Self {
        Self::named("")
    }
}

impl KnownTopic {
    /// A topic of which the user has given only the name.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            words: Vec::new(),
            examples: Vec::new(),
            must: Vec::new(),
            description: String::new(),
            theme: String::new(),
            general: false,
            authors: Authors::USER,
        }
    }

    /// What is written about a topic of a frame, with no words or examples.
    pub fn of(topic: &TopicInfo) -> Self {
        Self {
            description: topic.description.clone(),
            theme: topic.theme.clone(),
            general: topic.general,
            authors: topic.authors,
            ..Self::named(&topic.name)
        }
    }

    /// Texts that stand for the topic: its name with its words, and its examples.
    fn guides(&self) -> impl Iterator<Item = String> {
        let words: Vec<&str> = std::iter::once(&self.name).chain(&self.words).map(String::as_str).collect();
        std::iter::once(words.join(", ")).chain(self.examples.iter().cloned())
    }

    /// The topic as a frame first has it.
    pub fn info(&self) -> TopicInfo {
        TopicInfo {
            name: self.name.trim().into(),
            description: self.description.trim().into(),
            theme: self.theme.trim().into(),
            authors: self.authors,
            is_chosen: true,
            general: self.general,
            ..TopicInfo::default()
        }
    }
}

/// Known topics, with the vectors of the texts that stand for them.
#[derive(Debug)]
pub struct Known {
    pub(crate) topics: Vec<TopicInfo>,
    texts: Corpus,
    /// The embedder's vectors of those texts.
    vectors: Vectors,
    /// Their subjects, to compare with the points.
    pub guides: Guides,
}

impl Known {
    /// Embeds the texts that stand for the topics, if there are any.
    pub fn embed(
        topics: &[KnownTopic],
        subjects: &Eraser,
        features: &mut Features,
        context: &Context,
    ) -> Result<Option<Self>> {
        let mut owners = Vec::new();
        let mut guides = Vec::new();
        for (owner, topic) in topics.iter().enumerate() {
            for guide in topic.guides() {
                owners.push(owner);
                guides.push(guide);
            }
        }
        if guides.is_empty() {
            return Ok(None);
        }
        let texts = Corpus::from_texts(guides);
        let vectors =
            features.vectors(&texts.by_row().flatten().collect::<Vec<_>>(), "embedding", context)?;
        let guides =
            Guides { vectors: subjects_of(&vectors, subjects).unwrap_or_else(|| vectors.clone()), owners };
        Ok(Some(Self { topics: topics.iter().map(KnownTopic::info).collect(), texts, vectors, guides }))
    }

    /// The vectors that the rule takes for those texts.
    pub fn features(&self, reading: &Reading) -> Vectors {
        let texts: Vec<_> = self.texts.by_row().flatten().collect();
        with_word_evidence(reading, &self.vectors, texts.len(), |row| (row, texts[row]))
            .unwrap_or_else(|| self.vectors.clone())
    }
}
