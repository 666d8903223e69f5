//! The topics of a whole text's sentences.

use whyclust_document::Sentence;
use whyclust_explain::Parts;
use whyclust_glossary::TopicId;
use whyclust_texts::Distinct;

use crate::model::Model;

impl Model {
    /// The topics of a whole text's sentences, if they clearly differ.
    pub(crate) fn sentences(&self, text: &Distinct, parts: &Parts) -> Vec<Sentence> {
        let Some(rule) = &self.frame.rule else { return Vec::new() };
        if self.reading.cutter.by_clause || !text.has_sentences() {
            return Vec::new();
        }
        let mut runs = Vec::<Sentence>::new();
        let mut previous_topic = None;
        for words in text.long_sentences() {
            let x = parts.vector_of(words.clone());
            let topic = rule
                .decide(&x)
                .map(TopicId)
                .filter(|&topic| self.cosine(&x, topic) >= self.frame.outlier_below);
            match (topic, runs.last_mut()) {
                (Some(_), Some(run)) if topic == previous_topic => run.end = words.end,
                (Some(topic), _) => runs.push(Sentence { start: words.start, end: words.end, topic }),
                (None, _) => {}
            }
            previous_topic = topic;
        }
        if runs.iter().all(|run| run.topic == runs[0].topic) { Vec::new() } else { runs }
    }
}
