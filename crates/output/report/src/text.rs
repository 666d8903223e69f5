//! A text and its explanations. Places in it count Unicode scalar values.

use std::ops::Range;

use serde::Serialize;

use crate::{Parts, Tone};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A distinct text.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Text {
    /// The first row that holds it.
    pub row: usize,
    /// How many rows hold it.
    pub copies: usize,
    /// Some or all of the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<usize>,
    /// Its rows by their bins: how many, then a bin of each of [`crate::Report::breakdowns`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<Vec<usize>>,
    /// The text.
    pub text: String,
    /// Whether that is only its start.
    #[serde(skip_serializing_if = "is_default")]
    pub cut: bool,
    /// The id of each of its topics, the main one first, with its tone on that.
    pub topics: Vec<(usize, Option<Tone>)>,
    /// The decisions on it. A text with no topic has one, for the nearest.
    pub mentions: Vec<Mention>,
    /// Which of them is the main topic's clearest.
    #[serde(skip_serializing_if = "is_default")]
    pub lead: usize,
    /// What is special about it: `outliers`, `close`, `mixed`, `moved`, `coded` or `unreadable`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<&'static str>,
    /// The start and end of each run of words that was kept from the model.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<(usize, usize)>,
    /// Where a whole text covers several topics: the start and end of each run of sentences, and that run's topic.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<(usize, usize, usize)>,
    /// Its uses of its topics' words: the topic's id, the word's place in its list, its start and end here, and its weight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<(usize, usize, usize, usize, f32)>,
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
    /// Its topic's id.
    pub topic: usize,
    /// The id of the topic that it is compared with.
    pub rival: Option<usize>,
    /// Its words: see [`Self::spans`].
    pub spans: Vec<usize>,
    /// Its margin's parts: each word shown, the words cut off, and the rest.
    pub parts: Parts,
    /// Its tone, and the parts of that: the same, then what the other clauses add. One that the user set has only a total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<(Tone, Parts)>,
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
        let mut end = 0;
        words
            .into_iter()
            .flat_map(|word| [word.start.saturating_sub(std::mem::replace(&mut end, word.end)), word.len()])
            .collect()
    }
}
