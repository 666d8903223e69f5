//! From an edit to the frame that it leads to.

use std::collections::BTreeSet;

use whyclust_coder::{Coder, GroundCache};
use whyclust_context::Context;
use whyclust_describe::Describer;
use whyclust_features::Features;
use whyclust_glossary::{Author, Pool, Row, TextId, same_name};
use whyclust_learn::{KnownTopic, Points};
use whyclust_methods::Clustering;
use whyclust_model::{Correction, Frame, Model, Verdicts};
use whyclust_steps::{Edit, Named, NewSubject};
use whyclust_tally::Tally;
use whyclust_texts::Key;

use crate::add::Seeds;
use crate::error::{Error, Result};
use crate::explore::UncodedCache;
use crate::lesson::PlacesCache;
use crate::topics;
use crate::wording::{reword, with_topic_ids};

/// What an edit works on.
pub struct Editor<'a> {
    /// The model before the edit.
    pub model: &'a Model,
    /// Its verdicts.
    pub verdicts: &'a Verdicts,
    /// The points that it learns from.
    pub points: &'a Points,
    /// Where the last lesson placed those.
    pub places: &'a PlacesCache,
    /// The groups of those that last had no code.
    pub uncoded: &'a UncodedCache,
    /// What the codes' rules need of them.
    pub ground: &'a GroundCache,
    /// The counts of their words.
    pub describer: &'a Describer,
    /// The waves' new subjects that are on offer.
    pub subjects: &'a [NewSubject],
    /// The embedder.
    pub features: &'a mut Features,
    /// The settings of the fit.
    pub clustering: &'a Clustering,
    /// The surroundings.
    pub context: &'a Context,
}

/// A subject that can be made a topic.
struct Offer {
    number: usize,
    subject: NewSubject,
    /// Its points, if it is one of the clauses with no code.
    points: Vec<usize>,
}

impl Editor<'_> {
    /// An edit as it is saved: with topics and subjects by their numbers, without blank words and rows, and with its
    /// examples masked if the model masks.
    pub fn resolve(&mut self, edit: &Edit) -> Result<Edit> {
        let frame = &self.model.frame;
        let mut edit = with_topic_ids(edit, frame)?;
        let has_corrections =
            || frame.corrections.values().any(|said| said.has_topics() || !said.tones.is_empty());
        match &mut edit {
            Edit::Add { words, like, must, .. } => {
                for list in [words, like, must] {
                    *list = list
                        .iter()
                        .map(|item| item.trim().to_owned())
                        .filter(|item| !item.is_empty())
                        .collect();
                }
            }
            Edit::Accept { subject, .. } => *subject = Named::Id(self.find_subject(subject)?.number),
            Edit::Learn { rows, .. } if rows.is_empty() && !has_corrections() => {
                return Err(Error::NoCorrections);
            }
            Edit::Learn { rows, .. } if !rows.is_empty() => {
                rows.retain(|(_, codes)| !codes.is_empty());
                if rows.is_empty() {
                    return Err(Error::NoCodes);
                }
            }
            _ => {}
        }
        if self.model.reading.masks() {
            self.features.masker.mask_in_place(edit.examples_mut(), self.context)?;
        }
        Ok(edit)
    }

    /// The frame after an edit. Topics that the edit leaves without a name are named when they are described.
    pub fn frame_after(&mut self, edit: &Edit, tally: &Tally) -> Result<Frame> {
        let before = &self.model.frame;
        let mut edited = before.clone();
        let frame = &mut edited;
        let ids_of =
            |topics: &[Named]| topics.iter().map(|topic| topic.find(before)).collect::<Result<Vec<_>, _>>();
        match edit {
            Edit::Rename { .. } | Edit::Theme { .. } => reword(frame, edit)?,
            Edit::Merge { topics, name } => self.merge_and_name(frame, &ids_of(topics)?, name.as_deref())?,
            Edit::Split { topic, k } => self.split(frame, topic.find(before)?, *k)?,
            Edit::Move { row, mention, topic } => {
                let topic = if topic.is_none(before) { None } else { Some(topic.find(before)?) };
                self.move_mention(frame, *row, *mention, topic)?;
                self.correct_answers(frame, *row, tally)?;
            }
            Edit::Tone { row, mention, tone } => self.set_tone(frame, *row, *mention, *tone)?,
            Edit::Add { name, words, like, rows, must, statement } => {
                let topic =
                    KnownTopic { words: words.clone(), examples: like.clone(), ..KnownTopic::named(name) };
                let clauses = statement.map(|id| self.clauses_of(id, tally)).transpose()?.unwrap_or_default();
                self.add(frame, &topic, Seeds { rows, must, clauses: &clauses, ..Seeds::default() }, None)?;
            }
            Edit::Close => self.close(frame)?,
            Edit::Drop { topics } => {
                for id in ids_of(topics)?.into_iter().collect::<BTreeSet<_>>() {
                    self.drop_topic(frame, id, topics::NEXT_TOPIC)?;
                }
            }
            Edit::Accept { subject, name } => {
                let Offer { subject, points, .. } = self.find_subject(subject)?;
                let mut topic = KnownTopic::named(name.as_ref().unwrap_or(&subject.name));
                if topic.name == subject.name {
                    topic.authors.name = Author::Program;
                }
                let rows = if points.is_empty() { &subject.rows[..] } else { &[] };
                self.add(frame, &topic, Seeds { rows, points: &points, ..Seeds::default() }, None)?;
            }
            Edit::Learn { rows, file } => {
                if let ([(row, _)], None) = (&rows[..], file) {
                    self.take_as_meant(frame, *row);
                }
                if !rows.is_empty() || frame.corrections.values().any(Correction::has_topics) {
                    self.learn(frame, rows)?;
                }
                self.coder().teach_tones(frame)?;
                self.note_answers(frame, rows, tally);
            }
            Edit::LearnFromModel(codes) => self.learn_from_model(frame, codes)?,
            Edit::Draw { count, seed } => self.draw(frame, *count, *seed, tally)?,
            Edit::Pool { column, name, values } => {
                frame.pools.push(Pool { column: column.clone(), name: name.clone(), values: values.clone() });
            }
            Edit::Apply { entries, .. } => self.apply(frame, entries)?,
            Edit::Describe { labels, .. } => topics::take_labels(frame, labels)?,
        }
        Ok(edited)
    }

    /// One of the waves' new subjects or, failing that, of the clauses with no code.
    fn find_subject(&self, wanted: &Named<usize>) -> Result<Offer> {
        let wanted = wanted.to_string();
        let is_wanted = |number: usize, subject: &NewSubject| {
            wanted.trim() == number.to_string() || same_name(&wanted, &subject.name)
        };
        let mut subjects: Vec<_> =
            self.subjects.iter().map(|subject| (subject.clone(), Vec::new())).collect();
        if !self.subjects.iter().enumerate().any(|(number, subject)| is_wanted(number, subject)) {
            subjects.extend(self.uncoded_subjects()?);
        }
        let names = subjects.iter().map(|(subject, _)| subject.name.clone()).collect();
        let mut offers = subjects.into_iter().enumerate().map(|(number, (subject, points))| Offer {
            number,
            subject,
            points,
        });
        offers.find(|offer| is_wanted(offer.number, &offer.subject)).ok_or(Error::NoSubject(names))
    }

    pub(crate) fn coder(&mut self) -> Coder<'_> {
        let Self { model, verdicts, points, ground, context, .. } = *self;
        Coder { model, verdicts, points, cache: ground, features: self.features, context }
    }

    pub(crate) fn text_of(&self, row: Row) -> Result<TextId> {
        let corpus = self.verdicts.corpus();
        if row.0 >= corpus.rows() {
            return Err(whyclust_model::Error::NoRow { row, rows: corpus.rows() }.into());
        }
        corpus.text_of(row).ok_or(Error::RowWithoutText(row))
    }

    pub(crate) fn key(&self, text: TextId) -> Key {
        self.verdicts.corpus().text(text).key
    }

    /// For each clause of a text that has a point: which clause it is, and the point.
    pub(crate) fn points_of(&self, text: TextId) -> impl Iterator<Item = (usize, usize)> {
        self.points.of_text(self.verdicts.clauses(), text)
    }
}
