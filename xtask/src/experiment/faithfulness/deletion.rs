//! Deleting words of a text, and what that does to its topic.

use anyhow::{Context as _, Result};
use whyclust::{Context, Document, Label, Predictor, Text, TopicId};

/// A text as it was fitted.
pub struct Original<'a> {
    pub text: &'a str,
    pub topic: TopicId,
    margin: f64,
    pub document: Document,
}

impl<'a> Original<'a> {
    /// `None` unless the text has two words or more, a topic, and a margin over another.
    pub fn new(text: &'a str, document: Document) -> Option<Self> {
        if document.words.len() < 2 {
            return None;
        }
        Some(Self { text, topic: document.topic?, margin: document.margin?, document })
    }

    pub fn word_count(&self) -> usize {
        self.document.words.len()
    }
}

/// A text with some of its words deleted.
pub struct Deletion<'a> {
    original: &'a Original<'a>,
    altered: String,
}

impl<'a> Deletion<'a> {
    /// Deletes the words at these places.
    pub fn new(original: &'a Original, words: &[usize]) -> Self {
        Self { original, altered: without(original.text, words) }
    }

    /// Deletes the `percentage` of the words that have the highest scores.
    pub fn of_top_words(original: &'a Original, scores: &[f64], percentage: usize) -> Self {
        Self::new(original, &top(scores, percentage))
    }
}

/// What one deletion did.
#[derive(Clone, Copy)]
pub struct Effect {
    topic_changed: bool,
    /// How far the original topic's margin over its best rival fell.
    pub margin_fall: f64,
}

impl Effect {
    /// 1 if the topic changed, else 0.
    pub fn change(&self) -> f64 {
        f64::from(self.topic_changed)
    }
}

pub fn effects(deletions: &[Deletion], predictor: &mut Predictor) -> Result<Vec<Effect>> {
    let context = Context::default();
    let rows: Vec<Option<Text>> =
        deletions.iter().map(|deletion| Some(Text::new(&deletion.altered))).collect();
    let documents = predictor.predict(&rows, &context)?;
    let mut effects = Vec::new();
    for (Deletion { original, altered }, predicted) in deletions.iter().zip(documents) {
        let topic_changed = predicted.topic != Some(original.topic);
        let under_original_topic = if topic_changed {
            predictor.explain(Text::new(altered), Label::Topic(original.topic), None, &context)?
        } else {
            predicted
        };
        let margin = under_original_topic.margin.context("an altered text has no margin")?;
        effects.push(Effect { topic_changed, margin_fall: original.margin - margin });
    }
    Ok(effects)
}

/// The places of the highest `percentage` of the scores, rounded up. The earlier word wins a tie.
fn top(scores: &[f64], percentage: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order.truncate((scores.len() * percentage).div_ceil(100));
    order
}

/// The text with a space in place of each of some words.
fn without(text: &str, deleted: &[usize]) -> String {
    let mut altered = text.to_owned();
    // From the end, so that the earlier words stay where they are.
    for (place, word) in whyclust_words::segment(text).into_iter().enumerate().rev() {
        if deleted.contains(&place) {
            altered.replace_range(word.bytes, " ");
        }
    }
    altered
}

#[test]
fn the_top_words_are_deleted() {
    let scores = [0.1, 2.0, -1.0, 2.0, 0.5];
    assert_eq!(
        super::PERCENTAGES.map(|percentage| top(&scores, percentage)),
        [vec![1], vec![1], vec![1, 3, 4]]
    );
    assert_eq!(without("My café card, never came!", &top(&scores, 50)), "My   card,    !");
}
