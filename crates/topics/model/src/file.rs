//! Models and their two halves as bytes, and a model as a file.

use std::path::Path;
use std::sync::Arc;

use whyclust_explain::Rule;
use whyclust_files::{Destination, Found, Inputs};

use crate::error::{Error, Result};
use crate::frame::{Frame, Label};
use crate::model::{Model, Reading};
use crate::sealed::{MAGIC, parse, seal, unseal};
use crate::wire;

/// Tables that have an entry for each id stay small.
const MOST_IDS: usize = 1 << 22;
const INCONSISTENT: Error = Error::Damaged("inconsistent");

impl Reading {
    /// Its bytes, to keep beside those of frames.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&wire::Reading::from(self))
    }

    /// Reads [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        parse::<wire::Reading>(unseal(bytes)?.1)?.read().ok_or(INCONSISTENT)
    }
}

impl Frame {
    /// Its bytes, with the labels that a model file leaves out.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&wire::Frame::from(self))
    }

    /// Reads [`Self::to_bytes`], for a model with this reading.
    pub fn from_bytes(bytes: &[u8], reading: &Reading) -> Result<Self> {
        Self::from(parse::<wire::Frame>(unseal(bytes)?.1)?).checked(reading)
    }

    /// The frame of a model file, with the labels that were kept apart from it.
    pub fn with_labels(self, labels: Vec<Label>, reading: &Reading) -> Result<Self> {
        Self { labels, ..self }.checked(reading)
    }

    fn checked(self, reading: &Reading) -> Result<Self> {
        let features =
            reading.recipe.dense_width.and(reading.dense_width().checked_add(reading.recipe.sparse_width()));
        let ids: Vec<usize> = self.topics.iter().map(|topic| topic.id).collect();
        let sound = features.is_some_and(|features| {
            let is_sound = |rule: &Rule| {
                rule.validate(features, &Vec::from_iter(rule.topics())).is_ok()
                    && rule.topics().last() < Some(&self.next_id)
            };
            self.rule.as_ref().map_or(ids.is_empty(), |rule| rule.validate(features, &ids).is_ok())
                && self.untaught.iter().all(is_sound)
                && self.topics.iter().all(|topic| topic.centroid.len() == features && topic.id < self.next_id)
        }) && ids.is_sorted_by(|a, b| a < b)
            && self.next_id <= MOST_IDS
            && self.corrections.values().all(|own| {
                own.pins.values().chain(&own.main).chain(&own.codes).all(|topic| ids.contains(topic))
                    && own.tones.values().all(|tone| tone.abs() <= 1.0)
            })
            && !self
                .labels
                .iter()
                .any(|label| matches!(label, Label::Topic(id) if ids.binary_search(id).is_err()));
        if sound { Ok(self) } else { Err(INCONSISTENT) }
    }
}

impl Model {
    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let frame = wire::Frame { labels: Vec::new(), untaught: None, ..(&self.frame).into() };
        seal(&wire::Model { reading: (&*self.reading).into(), frame })
    }

    /// Reads and checks the bytes of a model file, of this format or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (reading, frame) = match unseal(bytes)? {
            (1, payload) => parse::<wire::v1::Model>(payload)?.migrate(),
            (_, payload) => parse(payload).map(|wire::Model { reading, frame }| (reading, frame))?,
        };
        let reading = Arc::new(reading.read().ok_or(INCONSISTENT)?);
        Ok(Self { frame: Frame::from(frame).checked(&reading)?, reading })
    }

    /// Writes a model file in one step. It replaces only another model file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let file = Destination::new(path, &Inputs::default(), "a whyclust model", |path| {
            Found::by_magic(path, MAGIC)
        })?;
        Ok(file.write(|file| file.write_all(&self.to_bytes())).map(drop)?)
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(
            &std::fs::read(path).map_err(|cause| whyclust_files::Error::Read(path.into(), cause))?,
        )
    }
}
