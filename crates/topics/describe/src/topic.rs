//! A topic's description: an entry of `topics.json`.

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Author, Row, TopicId};
use whyclust_model::TopicInfo;
use whyclust_tally::Quote;

/// A word or phrase with a score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    /// The word, in lower case.
    pub word: String,
    /// Its score.
    pub score: f64,
}

/// What separates a topic from another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The other topic.
    pub topic: TopicId,
    /// The cosine of their centroids.
    pub cosine: f64,
    /// The words that add most to the margin over it, on average over this topic's texts.
    pub words: Vec<Scored>,
}

/// A topic's description.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    /// Its id.
    pub id: TopicId,
    /// The user's name for it, a language model's, or a phrase of its texts.
    pub name: String,
    /// What it covers, if the user or a language model has said.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// Whether its name or description is a language model's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub model_written: bool,
    /// The rows that have it as their main topic, copies included.
    pub size: usize,
    /// The respondents who mention it.
    #[serde(default)]
    pub mentioned: usize,
    /// Whether any respondent of the run wrote several texts. If none did, a count of respondents is one of rows too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stacked: bool,
    /// Whether it names no subject: bare praise or blame, thanks, non-answers.
    #[serde(default)]
    pub general: bool,
    /// Whether it only tells the story: when, with whom, or with which product.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub story: bool,
    /// Whether its name is only a word for the thing under review, such as "Airline", or has a very common proper name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub names_the_thing: bool,
    /// Those respondents by their summed tone on it, where tones are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone: Option<Tones>,
    /// One short quote that is typical of it.
    #[serde(default)]
    pub quote: Option<String>,
    /// Typical quotes: a few of each tone, where tones are known.
    #[serde(default)]
    pub quotes: Vec<Quote>,
    /// The words that carry it against the other topics: what each adds, on average over its distinct texts.
    pub words: Vec<Scored>,
    /// Its words and phrases by c-TF-IDF.
    pub keywords: Vec<Scored>,
    /// Rows of typical texts that differ from each other, the most typical first.
    pub examples: Vec<Row>,
    /// Rows of its closest calls.
    pub borderline: Vec<Row>,
    /// From 0 to 1: how well it comes back when half of the texts are clustered alone. Only the diffusion method
    /// measures it, and a merge or split voids it.
    #[serde(default)]
    pub stability: Option<f64>,
    /// What separates it from the nearest topic.
    pub nearest: Option<Contrast>,
    /// The topics that its respondents mention more often than others do, the most telling first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub together: Vec<Together>,
    /// The groups inside it, where the texts have a well supported finer level.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subtopics: Vec<Subtopic>,
}

/// Respondents by their tone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tones {
    /// Those who praise.
    pub positive: usize,
    /// Those who complain.
    pub negative: usize,
    /// Those who do neither.
    pub neutral: usize,
}

/// Another topic that a topic's respondents mention too.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Together {
    /// The other topic.
    pub topic: TopicId,
    /// The respondents who mention both.
    pub rows: usize,
    /// How many times more that is than respondents with so many topics would have by chance, both weighted.
    pub lift: f64,
}

/// A group inside a topic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subtopic {
    /// Its top keywords.
    pub keywords: Vec<String>,
    /// Its share of the topic's distinct texts.
    pub share: f64,
}

impl Topic {
    /// Takes over what a frame says of the topic.
    pub fn follow(&mut self, info: &TopicInfo) {
        self.name.clone_from(&info.name);
        self.description.clone_from(&info.description);
        self.model_written = info.authors.name == Author::Model
            || (info.authors.description == Author::Model && !info.description.is_empty());
        self.general = info.general;
        self.story = info.tells_story();
        self.stability = info.stability;
    }

    /// Whether it is a subject that a finding can be about.
    pub fn is_subject(&self) -> bool {
        !self.general && !self.story && !self.names_the_thing
    }

    /// Its words by attribution or, where it has none, by c-TF-IDF. The best come first.
    pub fn best_words(&self) -> &[Scored] {
        if self.words.is_empty() { &self.keywords } else { &self.words }
    }

    /// The single words among those, which can name the topic.
    pub(crate) fn naming_words(&self) -> impl Iterator<Item = &Scored> {
        self.best_words().iter().filter(|scored| !scored.word.contains(' '))
    }
}

/// A lone Chinese or Japanese character, which is more often a piece of a word than a word.
pub(crate) fn is_lone_character(word: &str) -> bool {
    word.chars().count() == 1 && ("\u{3040}".."\u{a000}").contains(&word)
}

/// Scores of the topics' top ten words.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct WordQuality {
    /// Mean NPMI of the attribution words, from -1 to 1.
    pub coherence: Option<f64>,
    /// The number of different words among them, as a share of all.
    pub diversity: Option<f64>,
    /// Mean NPMI of the single-word keywords.
    pub keyword_coherence: Option<f64>,
    /// Their diversity.
    pub keyword_diversity: Option<f64>,
}
