//! The frame of a fit that is given known topics or coded rows.

use std::collections::BTreeSet;

use whyclust_glossary::TopicId;
use whyclust_learn::KnownTopic;
use whyclust_model::{Frame, Model, TopicInfo, Verdicts};
use whyclust_steps::CodedRow;

use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::lesson::Scope;

/// What a fit is told of its topics.
#[derive(Debug, Clone, Copy)]
pub struct Brief<'a> {
    /// Topics that are known beforehand.
    pub known: &'a [KnownTopic],
    /// Rows that are coded.
    pub coded: &'a [CodedRow],
    /// The number of topics in all.
    pub k: Option<usize>,
    /// Whether there are no others than those.
    pub is_closed: bool,
}

impl Editor<'_> {
    /// The model and its verdicts once it has taken in a brief. `None` if that changes nothing.
    pub fn briefed(&mut self, brief: Brief) -> Result<Option<(Model, Verdicts)>> {
        let says_something = !(brief.coded.is_empty() && brief.known.is_empty());
        if brief.is_closed || (self.model.takes_codes() && says_something) {
            let frame = self.frame_with_codes(brief)?;
            return self.judged(frame).map(Some);
        }
        // Among whole texts, only the known topics that require a word get rules of their own.
        let by_words: Vec<_> = brief.known.iter().filter(|known| !known.must.is_empty()).cloned().collect();
        let mut briefed = None;
        if !by_words.is_empty() {
            let frame = self.frame_with_codes(Brief { known: &by_words, coded: &[], ..brief })?;
            briefed = Some(self.judged(frame)?);
        }
        if brief.coded.is_empty() {
            return Ok(briefed);
        }
        let (model, verdicts) =
            briefed.as_ref().map_or((self.model, self.verdicts), |(model, verdicts)| (model, verdicts));
        let mut editor = Editor { model, verdicts, features: self.features, ..*self };
        let frame = editor.frame_from_whole_texts(brief.coded, brief.k)?;
        editor.judged(frame).map(Some)
    }

    fn judged(&mut self, frame: Frame) -> Result<(Model, Verdicts)> {
        let model = self.model.with_frame(frame);
        let verdicts = self.revise(&model)?.verdicts;
        Ok((model, verdicts))
    }

    /// The model's frame with a code for each known topic and each name among the coded rows. Its found topics share out what
    /// those leave.
    fn frame_with_codes(&mut self, brief: Brief) -> Result<Frame> {
        let mut frame = self.model.frame.clone();
        let is_replaced = |topic: &TopicInfo| {
            brief.is_closed
                || brief.known.iter().any(|known| self.model.frame.named(&known.name) == Some(topic.id))
        };
        for topic in self.model.frame.topics.iter().filter(|topic| is_replaced(topic)) {
            frame.withdraw(topic.id);
            frame.forget(topic.id);
        }
        let first_code = frame.next_id;
        let mut codes: Vec<_> =
            brief.known.iter().map(|known| (frame.open(known.info()), known.clone())).collect();
        self.take_codes(&mut frame, brief.coded)?;
        let named = frame.topics.iter().filter(|topic| topic.id.0 >= first_code.0 + codes.len());
        codes.extend(named.map(|topic| (topic.id, KnownTopic::named(&topic.name))).collect::<Vec<_>>());
        if codes.is_empty() {
            return if brief.is_closed { Err(Error::NothingToClose) } else { Ok(frame) };
        }
        if brief.k.is_some_and(|k| k < codes.len()) {
            return Err(whyclust_methods::Error::TooFewTopics(codes.len()).into());
        }
        if brief.is_closed {
            frame.labels.clear();
        }
        let mut coder = self.coder();
        coder.give(&mut frame, &codes)?;
        if !brief.coded.is_empty() {
            coder.teach(&mut frame)?;
        }
        coder.give_way(&mut frame, brief.k)?;
        Ok(frame)
    }

    /// The frame that coded whole texts make of the model's topics: `k` topics in all, if that is given.
    fn frame_from_whole_texts(&mut self, rows: &[CodedRow], k: Option<usize>) -> Result<Frame> {
        let mut frame = self.model.frame.clone();
        for topic in frame.topics.iter_mut().filter(|topic| !topic.is_chosen) {
            topic.theme.clear();
            if !topic.general {
                topic.name.clear();
            }
        }
        let mut with_codes = frame.clone();
        self.take_codes(&mut with_codes, rows)?;
        let mut codes: BTreeSet<TopicId> =
            with_codes.corrections.values().flat_map(|said| said.codes.iter().flatten().copied()).collect();
        codes.extend(with_codes.topics.iter().filter(|topic| topic.is_chosen).map(|topic| topic.id));
        if k.is_some_and(|k| k < codes.len()) {
            return Err(whyclust_methods::Error::TooFewTopics(codes.len()).into());
        }
        self.learn_whole_texts(
            &mut frame,
            rows,
            if k == Some(codes.len()) { Scope::Only } else { Scope::Frame },
        )?;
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

fn closest_pair(topics: &[TopicInfo]) -> Option<[TopicId; 2]> {
    let mut pairs = Vec::new();
    for (position, first) in topics.iter().enumerate() {
        for second in &topics[position + 1..] {
            pairs.push((first.centroid.dot(&second.centroid), [first.id, second.id]));
        }
    }
    pairs.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pair)| pair)
}
