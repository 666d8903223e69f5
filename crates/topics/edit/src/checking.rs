//! The random sample: drawing it, noting its answers, and checking the shares against them.

use std::sync::Arc;

use whyclust_check::{Check, Guesses, Line, Lines};
use whyclust_glossary::{Row, TopicId};
use whyclust_model::Frame;
use whyclust_steps::{CodedRow, Named};
use whyclust_tally::Tally;

use crate::editor::Editor;
use crate::error::{Error, Result};

/// Whether a coder's silence on a topic means that no row had it. They may not have thought of one that the program found.
fn is_answerable(frame: &Frame, topic: TopicId) -> bool {
    let is_of_user = frame.is_code(topic) || frame.topic(topic).is_ok_and(|topic| topic.is_chosen);
    (is_of_user && !frame.is_general(topic)) || frame.sample.has_used(topic)
}

fn lines(frame: &Frame, tally: &Tally) -> Lines {
    let mut lines: Lines = frame.ids().map(|topic| (Line::Topic(topic), vec![topic])).collect();
    for theme in whyclust_describe::themes(frame, tally) {
        lines.push((Line::Theme(theme.name), theme.topics));
    }
    if frame.is_closed() {
        lines.push((Line::NotCoded, frame.ids().collect()));
    }
    lines
}

fn topics_to_check(frame: &Frame, tally: &Tally) -> Vec<TopicId> {
    let answerable: Vec<TopicId> = frame.ids().filter(|&topic| is_answerable(frame, topic)).collect();
    Check::topics_with_answers(&frame.sample, tally, &answerable)
}

/// The check of a frame, if some earlier guesses are of just the topics that it needs.
pub fn check_again(frame: &Frame, tally: &Tally, guesses: &Arc<Guesses>) -> Option<Check> {
    let suffice = guesses.keys().eq(&topics_to_check(frame, tally));
    suffice.then(|| Check::new(&frame.sample, tally, lines(frame, tally), guesses.clone()))
}

impl Editor<'_> {
    pub(crate) fn draw(
        &self,
        frame: &mut Frame,
        count: usize,
        seed: Option<u64>,
        tally: &Tally,
    ) -> Result<()> {
        if frame.sample.is_empty() && !self.model.takes_codes() {
            frame.before_sample = frame.untaught.clone().or(frame.rule.clone());
        }
        let topics: Vec<TopicId> = frame.ids().collect();
        let drawn = frame.sample.draw(tally, &topics, count, seed.unwrap_or(self.points.space.seed));
        if drawn == 0 { Err(Error::NothingToDraw) } else { Ok(()) }
    }

    /// Notes the rows of a lesson that a frame has taken in. Copies that were coded apart keep their own answers.
    pub(crate) fn note_answers(&self, frame: &mut Frame, rows: &[CodedRow], tally: &Tally) {
        if frame.sample.is_empty() {
            return;
        }
        let mut answers = Vec::new();
        for (row, given) in rows {
            let said = self.text_of(*row).ok().and_then(|text| frame.corrections.get(&self.key(text)));
            let Some(said) = said else { continue };
            let is_given = |&topic: &TopicId| {
                given.iter().any(|code| match code {
                    Named::Id(id) => *id == topic,
                    Named::Name(name) => frame.named(name) == Some(topic),
                })
            };
            // Codes that have been corrected since were passed over.
            let mut codes = said.codes.clone().unwrap_or_default();
            codes.retain(|topic| said.overruled.is_some() || is_given(topic));
            answers.push((*row, codes));
        }
        frame.sample.answer(tally, &answers);
    }

    /// Lets the answers on a row's text follow a correction of it.
    pub(crate) fn correct_answers(&self, frame: &mut Frame, row: Row, tally: &Tally) -> Result<()> {
        let key = self.key(self.text_of(row)?);
        if let Some(codes) =
            frame.codes_of(&key).filter(|_| !frame.is_model_labelled(&key)).map(<[_]>::to_vec)
        {
            frame.sample.correct(tally.hash_of(row), &codes);
        }
        Ok(())
    }

    /// The check of the model, if anything has been drawn. `earlier` guesses are reused if they still hold.
    pub fn check(&mut self, tally: &Tally, earlier: Option<&Arc<Guesses>>) -> Result<Option<Check>> {
        let frame = &self.model.frame;
        if frame.sample.is_empty() {
            return Ok(None);
        }
        if let Some(check) = earlier.and_then(|guesses| check_again(frame, tally, guesses)) {
            return Ok(Some(check));
        }
        let topics = topics_to_check(frame, tally);
        let context = self.context;
        let guesses = if topics.is_empty() {
            Arc::default()
        } else {
            context.stage("checking", || self.guesses(&topics))?.into()
        };
        Ok(Some(Check::new(&frame.sample, tally, lines(frame, tally), guesses)))
    }

    fn guesses(&mut self, topics: &[TopicId]) -> Result<Guesses> {
        if self.model.takes_codes() {
            Ok(self.coder().guesses(topics)?)
        } else {
            self.guesses_on_whole_texts(topics)
        }
    }
}
