//! A text and its explanations. Places in it count Unicode scalar values.

use std::ops::Range;

use serde::{Serialize, Serializer};
use whyclust_glossary::{Row, StatementId, TopicId};

use crate::{Parts, ToneCode};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Rows of one text that no filter tells apart: how many, the first of them, their bin in each of
/// [`crate::Report::breakdowns`], and their day, counted from 1970.
pub type Cell = (usize, Row, Vec<usize>, Option<i32>);

/// A distinct text.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Text {
    /// The first row that holds it.
    pub row: Row,
    /// How many rows hold it.
    pub copies: usize,
    /// Some or all of the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Row>,
    /// Its rows by their bins and days.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<Cell>,
    /// The text.
    pub text: String,
    /// Whether that is only its start.
    #[serde(skip_serializing_if = "is_default")]
    pub cut: bool,
    /// The id of each of its topics, the main one first, with its tone on that.
    pub topics: Vec<(TopicId, Option<ToneCode>)>,
    /// The decisions on it. A clause with two codes has two, and one with no code has one.
    pub mentions: Vec<Mention>,
    /// The statements that it makes, each with the start and end of the clause.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<(StatementId, usize, usize)>,
    /// Which of them is the main topic's clearest.
    #[serde(skip_serializing_if = "is_default")]
    pub lead: usize,
    /// What is special about it: `outliers`, `close`, `mixed`, `moved`, `coded`, `model` or `unreadable`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<&'static str>,
    /// The start and end of each run of words that was kept from the model.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<(usize, usize)>,
    /// Where a whole text covers several topics: the start and end of each run of sentences, and that run's topic.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<(usize, usize, TopicId)>,
    /// Its uses of its topics' words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<WordUse>,
}

/// A text's use of one of a topic's listed words.
#[derive(Debug, Clone)]
pub struct WordUse {
    /// The topic.
    pub topic: TopicId,
    /// The word's place in its list.
    pub word: usize,
    /// Where the text has it.
    pub span: Range<usize>,
    /// What it adds for the topic against all others.
    pub weight: f32,
}

/// As a list, since a page has thousands.
impl Serialize for WordUse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.topic, self.word, self.span.start, self.span.end, self.weight).serialize(serializer)
    }
}

impl Text {
    /// About how much a text of so many bytes and clauses adds to the page.
    pub fn estimated_bytes(text_bytes: usize, clauses: usize, has_tone: bool) -> usize {
        (3 + usize::from(has_tone)) * text_bytes + (100 + 30 * usize::from(has_tone)) * clauses + 90
    }
}

/// A decision on a text or a clause of it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Mention {
    /// Its topic's id; `None` for a clause with no code.
    pub topic: Option<TopicId>,
    /// For such a clause, the topic that came nearest, which its parts explain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<TopicId>,
    /// The word that its code requires.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must: Option<String>,
    /// The id of the topic that it is compared with.
    pub rival: Option<TopicId>,
    /// Its words: see [`Self::spans`].
    pub spans: Vec<usize>,
    /// Its margin's parts: each word shown, the words cut off, and the rest.
    pub parts: Parts,
    /// Its tone, and the parts of that: the same, then what the other clauses add. One that the user set has only a total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<(ToneCode, Parts)>,
    /// How many of its words are cut off.
    #[serde(skip_serializing_if = "is_default")]
    pub later: usize,
    /// Whether the user gave it its topic.
    #[serde(skip_serializing_if = "is_default")]
    pub moved: bool,
}

impl Mention {
    /// For each word, the characters since the word before or the text's start, then its own length.
    pub fn spans(words: impl IntoIterator<Item = Range<usize>>) -> Vec<usize> {
        let mut spans = Vec::new();
        let mut end = 0;
        for word in words {
            spans.extend([word.start.saturating_sub(end), word.len()]);
            end = word.end;
        }
        spans
    }
}
