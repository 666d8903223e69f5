//! Models and their two halves as bytes, and a model as a file.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use whyclust_codes::Linear;
use whyclust_explain::Rule;
use whyclust_files::{Destination, Found, Inputs};
use whyclust_glossary::TopicId;

use crate::error::{Error, Result};
use crate::frame::{Frame, Label};
use crate::model::{Model, Reading};
use crate::wire::{self, MAGIC, parse, seal, unseal};

/// Tables that have an entry for each id stay small.
const MOST_IDS: TopicId = TopicId(1 << 22);
const INCONSISTENT: Error = Error::Damaged("inconsistent");

impl Reading {
    /// Its bytes, to keep beside those of frames.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&wire::Reading::from(self))
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (_, payload) = unseal(bytes)?;
        parse::<wire::Reading>(payload)?.read().ok_or(INCONSISTENT)
    }
}

impl Frame {
    /// Its bytes, with the labels that a model file leaves out.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&wire::Frame::from(self))
    }

    /// Reads [`Self::to_bytes`] of this format or an earlier one, for a model with this reading.
    pub fn from_bytes(bytes: &[u8], reading: &Reading) -> Result<Self> {
        let frame: wire::Frame = match unseal(bytes)? {
            (2, payload) => parse::<wire::earlier::Frame2>(payload)?.migrate(),
            (_, payload) => parse(payload)?,
        };
        Self::from(frame).checked(reading)
    }

    /// The frame, if it is consistent and suits a reading.
    pub fn checked(self, reading: &Reading) -> Result<Self> {
        let features =
            reading.recipe.dense_width.and(reading.dense_width().checked_add(reading.recipe.sparse_width()));
        let fits = |change: &Linear| Some(change.weights.len()) == reading.recipe.dense_width;
        let is_sound = features.is_some_and(|features| self.has_sound_topics(features))
            && self.has_sound_texts()
            && self.tone_lesson.as_ref().is_none_or(|lesson| fits(&lesson.side) && fits(&lesson.opinion));
        if is_sound { Ok(self) } else { Err(INCONSISTENT) }
    }

    fn has_sound_topics(&self, features: usize) -> bool {
        let ids: Vec<usize> = self.ids().map(|id| id.0).collect();
        let is_sound_untaught = |rule: &Rule| {
            let classes: Vec<usize> = rule.topics().into_iter().collect();
            rule.validate(features, &classes).is_ok() && classes.last() < Some(&self.next_id.0)
        };
        let found: Vec<usize> = self.rule.iter().flat_map(Rule::topics).collect();
        let ruled: BTreeSet<usize> =
            self.codes.iter().map(|rule| rule.topic.0).chain(found.clone()).collect();
        ruled.iter().eq(&ids)
            && self.rule.as_ref().is_none_or(|rule| rule.validate(features, &found).is_ok())
            && self.codes.iter().all(|rule| rule.is_sound(features))
            && self.untaught.iter().chain(&self.before_sample).all(is_sound_untaught)
            && self.topics.iter().all(|topic| topic.centroid.len() == features && topic.id < self.next_id)
            && ids.is_sorted_by(|a, b| a < b)
            && self.next_id <= MOST_IDS
    }

    fn has_sound_texts(&self) -> bool {
        let exists = |id: TopicId| self.position(id).is_some();
        let mut tones = self.corrections.values().flat_map(|correction| correction.tones.values());
        self.corrections.values().all(|correction| correction.topics().all(exists))
            && tones.all(|tone| tone.abs() <= 1.0)
            && self.inferred.values().all(|clauses| clauses.values().copied().all(exists))
            && self.labels.iter().all(|label| !matches!(*label, Label::Topic(id) if !exists(id)))
    }
}

impl Model {
    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let frame = wire::Frame {
            labels: Vec::new(),
            untaught: None,
            before_sample: None,
            sample: Default::default(),
            pools: Vec::new(),
            ..(&self.frame).into()
        };
        seal(&wire::Model { reading: (&*self.reading).into(), frame })
    }

    /// Reads and checks the bytes of a model file, of this format or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let saved: wire::Model = match unseal(bytes)? {
            (1, payload) => parse::<wire::earlier::Model1>(payload)?.migrate().migrate(),
            (2, payload) => parse::<wire::earlier::Model2>(payload)?.migrate(),
            (_, payload) => parse(payload)?,
        };
        let reading = Arc::new(saved.reading.read().ok_or(INCONSISTENT)?);
        Ok(Self { frame: Frame::from(saved.frame).checked(&reading)?, reading })
    }

    /// Writes a model file in one step. It replaces only another model file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let judge = |path: &Path| Found::by_magic(path, MAGIC);
        Destination::new(path, &Inputs::default(), "a whyclust model", judge)?
            .write(|file| file.write_all(&self.to_bytes()))?;
        Ok(())
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|cause| whyclust_files::Error::Read(path.into(), cause))?;
        Self::from_bytes(&bytes)
    }
}
