//! A language model's codes in a frame. They give way to whatever a person says, and to topics that are made later.

use std::collections::BTreeMap;

use whyclust_glossary::{Row, TopicId};
use whyclust_model::{Correction, Frame, same_topics};
use whyclust_steps::ModelCodes;
use whyclust_texts::Key;

use crate::codes::commonest_first;
use crate::editor::Editor;
use crate::error::{Error, Result};

/// Takes a model's codes off a text, unless a person has moved a part of it since.
fn release(frame: &mut Frame, key: Key) {
    let Some(said) = frame.corrections.get_mut(&key) else { return };
    if !said.is_model_labelled || said.has_persons_topics() {
        return;
    }
    *said =
        Correction { tones: said.tones.clone(), has_new_tones: said.has_new_tones, ..Correction::default() };
    frame.inferred.remove(&key);
    if *said == Correction::default() {
        frame.corrections.remove(&key);
    }
}

impl Editor<'_> {
    /// Learns from a model's table, and from all that was said before.
    pub(crate) fn learn_from_model(&mut self, frame: &mut Frame, codes: &ModelCodes) -> Result<()> {
        let mut by_text = BTreeMap::<Key, Vec<&(Row, Vec<TopicId>)>>::new();
        for line @ (row, topics) in &codes.rows {
            for &topic in topics {
                frame.topic(topic)?;
            }
            by_text.entry(self.key(self.text_of(*row)?)).or_default().push(line);
        }
        let mut of_person = Vec::new();
        for (key, copies) in &by_text {
            let said = frame.corrections.entry(*key).or_default();
            if said.has_persons_topics() {
                of_person.extend(copies.iter().map(|(row, _)| *row));
                continue;
            }
            // Copies of a text get the codes that at least half of them were given.
            let given: Vec<TopicId> = copies.iter().flat_map(|(_, topics)| topics).copied().collect();
            let is_usual =
                |topic: &TopicId| 2 * given.iter().filter(|&other| other == topic).count() >= copies.len();
            let mut topics = commonest_first(&given);
            topics.retain(|topic| is_usual(topic) && !codes.unasked.contains(topic));
            said.is_taught &= said.codes.as_ref().is_some_and(|earlier| same_topics(earlier, &topics));
            said.codes = Some(topics);
            said.is_model_labelled = true;
            said.unasked.clone_from(&codes.unasked);
        }
        if of_person.len() == codes.rows.len() && codes.corrected.is_empty() {
            return Err(Error::NothingFromModel);
        }
        self.note_rows(&of_person, "a language model's never replace yours");
        self.learn(frame, &codes.corrected)
    }

    /// Lets the rules decide which part of a split topic a model-labelled text has.
    pub(crate) fn release_from_split(&self, frame: &mut Frame, topic: TopicId) {
        let has_topic = |said: &Correction| {
            said.is_model_labelled && !said.has_persons_topics() && said.topics().any(|other| other == topic)
        };
        let keys: Vec<Key> =
            frame.corrections.iter().filter(|(_, said)| has_topic(said)).map(|(key, _)| *key).collect();
        for key in keys {
            if !self.model.takes_codes() {
                release(frame, key);
                continue;
            }
            let said = frame.corrections.entry(key).or_default();
            said.codes.get_or_insert_default().retain(|&code| code != topic);
            said.leave_out(topic);
            if let Some(inferred) = frame.inferred.get_mut(&key) {
                inferred.retain(|_, code| *code != topic);
            }
        }
    }

    /// Lets a new topic of whole texts have the model-labelled ones that its rule takes. `topics` has each point's.
    pub(crate) fn release_to(&self, frame: &mut Frame, topic: TopicId, topics: &[Option<TopicId>]) {
        for text in self.verdicts.corpus().ids() {
            if self.points_of(text).any(|(_, point)| topics[point] == Some(topic)) {
                release(frame, self.key(text));
            }
        }
    }
}
