//! Noting a person's codes in a frame, and making them the frame of a fit.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use whyclust_glossary::{Author, TextId, TopicId};
use whyclust_learn::KnownTopic;
use whyclust_model::{Frame, TopicInfo};

use crate::edit::{CodedRow, Named};
use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::lesson::Scope;
use crate::topics::{free_name, rename};

/// The topic of a code, which is made if there is none.
fn topic_of_code(frame: &mut Frame, code: &Named) -> Result<TopicId> {
    let name = match code {
        Named::Id(id) => return Ok(frame.topic(*id)?.id),
        Named::Name(name) => name,
    };
    let Some(id) = frame.named(name) else {
        let topic = KnownTopic::named(free_name(frame, None, name)?).info();
        return Ok(frame.open(topic));
    };
    let topic = frame.topic(id)?;
    // A name of the program's takes the user's spelling.
    if !topic.is_chosen && topic.authors.name == Author::Program {
        rename(frame, id, name, Author::User)?;
    }
    Ok(id)
}

impl Editor<'_> {
    /// Notes each row's codes. Copies of a text that were coded apart get all their codes, the commonest first.
    pub(crate) fn take_codes(&self, frame: &mut Frame, rows: &[CodedRow], scope: Scope) -> Result<()> {
        if scope != Scope::Lesson {
            for topic in frame.topics.iter_mut().filter(|topic| !topic.is_chosen && !topic.general) {
                topic.name.clear();
            }
        }
        let mut by_text = Vec::<(TextId, &[Named])>::new();
        for (row, codes) in rows {
            by_text.push((self.text_of(*row)?, codes));
        }
        // New topics get their ids in this order, which must not be that of the rows.
        by_text.sort();
        for copies in by_text.chunk_by(|a, b| a.0 == b.0) {
            let mut given = Vec::new();
            for code in copies.iter().flat_map(|&(_, codes)| codes) {
                given.push(topic_of_code(frame, code)?);
            }
            let (text, _) = copies[0];
            let correction = frame.corrections.entry(self.key(text)).or_default();
            correction.codes = commonest_first(&given);
            correction.main = None;
            // The codes are the user's later word, so a move to any other topic no longer holds.
            correction.moves.retain(|_, topic| given.contains(topic));
        }
        Ok(())
    }

    /// The frame that a fit's coded rows make of its topics: `k` topics in all, if that is given.
    pub fn frame_from_codes(&mut self, rows: &[CodedRow], k: Option<usize>) -> Result<Frame> {
        let mut frame = self.model.frame.clone();
        for topic in frame.topics.iter_mut().filter(|topic| !topic.is_chosen) {
            topic.theme.clear();
        }
        let mut with_codes = frame.clone();
        self.take_codes(&mut with_codes, rows, Scope::Frame)?;
        let mut codes: BTreeSet<TopicId> =
            with_codes.corrections.values().flat_map(|said| said.codes.clone()).collect();
        codes.extend(with_codes.topics.iter().filter(|topic| topic.is_chosen).map(|topic| topic.id));
        if k.is_some_and(|k| k < codes.len()) {
            return Err(whyclust_methods::Error::TooFewTopics(codes.len()).into());
        }
        self.learn(&mut frame, rows, if k == Some(codes.len()) { Scope::Only } else { Scope::Frame })?;
        let Some(k) = k else { return Ok(frame) };
        while frame.topics.len() != k {
            let others: Vec<TopicInfo> =
                frame.topics.iter().filter(|topic| !codes.contains(&topic.id)).cloned().collect();
            if frame.topics.len() < k {
                let largest = self.topic_to_split(&frame, &others).ok_or(Error::NoRule)?;
                self.split(&mut frame, largest, 2)?;
            } else if let Some(pair) = closest_pair(&others).filter(|_| k > codes.len()) {
                self.merge(&mut frame, &pair, None)?;
            } else {
                self.drop_topic(&mut frame, others[0].id, 0.0)?;
            }
        }
        Ok(frame)
    }

    /// The largest of the `others` that has several points or, with none such, the largest of all topics.
    fn topic_to_split(&self, frame: &Frame, others: &[TopicInfo]) -> Option<TopicId> {
        let topics = self.points.topics(frame);
        let size = |id: &TopicId| topics.iter().filter(|&&topic| topic == Some(*id)).count();
        let splittable = others.iter().map(|topic| topic.id).filter(|id| size(id) > 1);
        splittable.max_by_key(size).or_else(|| frame.ids().max_by_key(size))
    }
}

fn commonest_first(given: &[TopicId]) -> Vec<TopicId> {
    let mut distinct = Vec::new();
    for &id in given {
        if !distinct.contains(&id) {
            distinct.push(id);
        }
    }
    distinct.sort_by_key(|id| Reverse(given.iter().filter(|&other| other == id).count()));
    distinct
}

fn closest_pair(topics: &[TopicInfo]) -> Option<[TopicId; 2]> {
    let mut pairs = Vec::new();
    for (position, first) in topics.iter().enumerate() {
        for second in &topics[position + 1..] {
            pairs.push((first.centroid.dot(&second.centroid), [first.id, second.id]));
        }
    }
    pairs.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pair)| pair)
}
