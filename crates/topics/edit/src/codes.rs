//! Noting a person's codes in a frame, and learning from them.

use std::cmp::Reverse;

use whyclust_coder::Agreement;
use whyclust_context::{Note, NoteKind};
use whyclust_glossary::{Author, Row, TextId, TopicId, short};
use whyclust_learn::KnownTopic;
use whyclust_model::{Correction, Frame, same_topics};
use whyclust_steps::{CodedRow, Named, TopicAgreement};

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

pub(crate) fn commonest_first(given: &[TopicId]) -> Vec<TopicId> {
    let mut distinct = Vec::new();
    for &id in given {
        if !distinct.contains(&id) {
            distinct.push(id);
        }
    }
    distinct.sort_by_key(|id| Reverse(given.iter().filter(|&other| other == id).count()));
    distinct
}

/// Gives a text its codes. They are the user's later word, so a move to any other topic no longer holds.
fn recode(said: &mut Correction, codes: Vec<TopicId>) {
    let is_same = said.codes.as_ref().is_some_and(|earlier| same_topics(earlier, &codes));
    let is_news = !is_same || said.is_model_labelled || !said.unasked.is_empty();
    said.moves.retain(|_, topics| {
        let had_none = topics.is_empty();
        topics.retain(|topic| codes.contains(topic));
        had_none || !topics.is_empty()
    });
    said.main = None;
    said.codes = Some(codes);
    said.is_model_labelled = false;
    said.overruled = None;
    said.unasked.clear();
    said.is_taught &= !is_news;
}

impl Editor<'_> {
    pub(crate) fn note_rows(&self, rows: &[Row], why: &str) {
        let Some(first) = rows.iter().min() else { return };
        let which = match rows.len() {
            1 => format!("the codes of row {first}"),
            count => format!("the codes of {count} rows, the first of them row {first}"),
        };
        self.context.note(Note::new(NoteKind::Choice, format!("Passed over {which}: {why}.")));
    }

    /// Lets a row get back codes that were corrected. Those that are given for it alone do not come from an old table.
    pub(crate) fn take_as_meant(&self, frame: &mut Frame, row: Row) {
        if let Some(said) = self.text_of(row).ok().and_then(|text| frame.corrections.get_mut(&self.key(text)))
        {
            said.overruled = None;
        }
    }

    /// Notes each row's codes. Copies of a text that were coded apart get all their codes, the commonest first.
    pub(crate) fn take_codes(&self, frame: &mut Frame, rows: &[CodedRow]) -> Result<()> {
        let mut by_text = Vec::<(TextId, &[Named], Row)>::new();
        let mut without_text = Vec::new();
        for (row, codes) in rows {
            match self.text_of(*row) {
                Err(Error::RowWithoutText(row)) => without_text.push(row),
                text => by_text.push((text?, codes, *row)),
            }
        }
        if by_text.is_empty() && !rows.is_empty() {
            return Err(Error::NoCodes);
        }
        // New topics get their ids in this order, which must not be that of the rows.
        by_text.sort();
        let mut corrected = Vec::new();
        for copies in by_text.chunk_by(|a, b| a.0 == b.0) {
            let mut given = Vec::new();
            for code in copies.iter().flat_map(|&(_, codes, _)| codes) {
                if !code.is_none(frame) {
                    given.push(topic_of_code(frame, code)?);
                }
            }
            let codes = commonest_first(&given);
            let (text, _, row) = copies[0];
            let said = frame.corrections.entry(self.key(text)).or_default();
            let overruled = said.overruled.as_ref().filter(|_| !said.is_model_labelled);
            if overruled.is_some_and(|overruled| same_topics(overruled, &codes)) {
                corrected.push(row);
            } else {
                recode(said, codes);
            }
        }
        self.note_rows(&without_text, "there is no text");
        self.note_rows(&corrected, "you have corrected those same codes since");
        Ok(())
    }

    /// Learns from some coded rows, and from all that the user has said before.
    pub(crate) fn learn(&mut self, frame: &mut Frame, rows: &[CodedRow]) -> Result<()> {
        if !self.model.takes_codes() {
            return self.learn_whole_texts(frame, rows, Scope::Lesson);
        }
        let first_new = frame.next_id;
        self.take_codes(frame, rows)?;
        if !frame.corrections.values().any(Correction::has_topics) {
            return Err(Error::NoCodes);
        }
        let new = frame.topics.iter().filter(|topic| topic.id >= first_new);
        let new: Vec<_> = new.map(|topic| (topic.id, KnownTopic::named(&topic.name))).collect();
        let context = self.context;
        let mut coder = self.coder();
        context.stage("learning", || {
            coder.give(frame, &new)?;
            coder.teach(frame)?;
            if new.is_empty() { Ok(()) } else { Ok(coder.give_way(frame, None)?) }
        })
    }

    /// The cross-validated agreement of each topic that a person has given to some row in a frame.
    pub fn agreement(&mut self, frame: &Frame) -> Result<Vec<TopicAgreement>> {
        if !frame.corrections.values().any(Correction::is_coded_by_person) {
            return Ok(Vec::new());
        }
        let by_topic: Vec<(TopicId, Agreement)> = if self.model.takes_codes() {
            self.coder().agreement(frame)?
        } else {
            self.agreement_of_whole_texts(frame)?
        };
        let coded = by_topic.into_iter().filter(|(_, counts)| counts.coded > 0);
        Ok(coded
            .map(|(topic, counts)| TopicAgreement {
                topic,
                coded: counts.coded,
                agreement: short(counts.score()),
            })
            .collect())
    }
}
