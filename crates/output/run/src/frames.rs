//! A run's frame after the fit and after each step.
//!
//! Undo goes back to a saved frame and never works an edit out again, so it is exact whatever a later release would make of
//! that edit. Only the fit's frame is saved whole. Each later one is saved as what differs from the one before.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use whyclust::{Corpus, Frame, Reading, Row, Step};
use whyclust_corpus::Boxes;
use whyclust_export::Revision;
use whyclust_files::{Snapshot, Staging};
use whyclust_readback::Version;
use whyclust_rows::Replaced;

use crate::error::{Error, Result};
use crate::names;

/// Zstandard looks back at most 2 to the power of this many bytes.
const WINDOW_BITS: std::ops::RangeInclusive<u32> = 10..=30;

/// A frame, and the bytes that it is saved as. The next frame's delta is of just these bytes.
#[derive(Clone)]
pub(crate) struct SavedFrame {
    pub frame: Arc<Frame>,
    bytes: Arc<[u8]>,
}

impl SavedFrame {
    pub fn new(frame: Frame) -> Self {
        Self { bytes: frame.to_bytes().into(), frame: frame.into() }
    }

    fn read(bytes: Vec<u8>, reading: &Reading) -> Result<Self> {
        Ok(Self { frame: Frame::from_bytes(&bytes, reading)?.into(), bytes: bytes.into() })
    }
}

/// The frame of the fit, and one for each step.
#[derive(Clone)]
pub(crate) struct Frames(pub Vec<SavedFrame>);

impl Frames {
    pub fn read(files: &Snapshot, steps: usize, reading: &Reading) -> Result<Self> {
        let mut frames = vec![SavedFrame::read(files.read(&names::frame(0))?, reading)?];
        for step in 1..=steps {
            let name = names::delta(step);
            let bytes = patched(&frames[step - 1].bytes, &files.read(&name)?)
                .map_err(|cause| Error::Damaged(files.path().join(&name), cause.to_string()))?;
            frames.push(SavedFrame::read(bytes, reading)?);
        }
        Ok(Self(frames))
    }

    /// Stages all but the first `saved` frames.
    pub fn write(&self, staging: &Staging, saved: usize) -> Result<()> {
        if saved == 0 {
            staging.write(&names::frame(0), |file| file.write_all(&self.0[0].bytes))?;
        }
        for step in saved.max(1)..self.0.len() {
            staging.write(&names::delta(step), |file| {
                write_delta(&self.0[step - 1].bytes, &self.0[step].bytes, file)
            })?;
        }
        Ok(())
    }

    /// The frame that is in force.
    pub fn last(&self) -> &Frame {
        &self.0[self.0.len() - 1].frame
    }

    /// Whether these are another run's frames, or those and more.
    pub fn starts_with(&self, other: &Self) -> bool {
        self.0.len() >= other.0.len()
            && self.0.iter().zip(&other.0).all(|(ours, theirs)| ours.frame == theirs.frame)
    }

    /// Each frame with its revision, which is a hash of it, of the texts that the rows came with until then, and of the
    /// rows that had been updated.
    pub fn versions(
        &self,
        corpus: &Corpus,
        steps: &[Step],
        replaced: &[Replaced],
        boxes: &Boxes,
    ) -> Vec<Version> {
        let first_keys: HashMap<Row, _> =
            replaced.iter().rev().map(|former| (former.row, former.key(boxes))).collect();
        let mut rows = blake3::Hasher::new();
        let mut hashed = Row(0);
        let mut updates = replaced.iter().peekable();
        let mut versions = Vec::<Version>::new();
        for (number, saved) in self.0.iter().enumerate() {
            let next_wave = steps[number..].iter().find_map(Step::wave);
            let end = next_wave.map_or(Row(corpus.rows()), |wave| wave.first_row);
            for row in (hashed.0..end.0).map(Row) {
                let present_key = || corpus.text_of(row).map(|text| corpus.text(text).key);
                rows.update(&first_keys.get(&row).copied().or_else(present_key).unwrap_or_default());
            }
            hashed = end;
            let mut rewritten = Vec::new();
            while let Some(update) = updates.next_if(|update| update.step < number) {
                if corpus.text_of(update.row).map(|text| corpus.text(text).key).unwrap_or_default()
                    != update.key(boxes)
                {
                    rewritten.push(update.row);
                }
                rows.update(&(update.row.0 as u64).to_le_bytes());
            }
            let hash = rows.clone().update(&saved.bytes).finalize();
            let state = u32::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"));
            let run = versions.first().map_or(state, |fit| fit.revision.run);
            versions.push(Version {
                revision: Revision { run, state },
                frame: saved.frame.clone(),
                rewritten,
            });
        }
        versions
    }
}

/// Compresses `new` with `old` as its dictionary, which leaves little more than what differs.
fn write_delta(old: &[u8], new: &[u8], file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = zstd::Encoder::with_ref_prefix(file, zstd::DEFAULT_COMPRESSION_LEVEL, old)?;
    let bits = (old.len() + new.len()).next_power_of_two().ilog2();
    encoder.window_log(bits.clamp(*WINDOW_BITS.start(), *WINDOW_BITS.end()))?;
    encoder.long_distance_matching(true)?;
    encoder.write_all(new)?;
    encoder.finish().map(drop)
}

fn patched(old: &[u8], delta: &[u8]) -> io::Result<Vec<u8>> {
    let mut decoder = zstd::Decoder::with_ref_prefix(delta, old)?;
    decoder.window_log_max(*WINDOW_BITS.end())?;
    let mut new = Vec::new();
    decoder.read_to_end(&mut new)?;
    Ok(new)
}

#[test]
fn a_small_change_to_many_bytes_has_a_small_delta() {
    for length in [0, 100, 200_000, 6_000_000] {
        let mut old = vec![0; length];
        blake3::Hasher::new().finalize_xof().fill(&mut old);
        let new = [&old[..length / 2], b"a new name", &old[length / 2..]].concat();
        let mut delta = Vec::new();
        write_delta(&old, &new, &mut delta).unwrap();
        assert!(delta.len() < 2000, "{} bytes for {length}", delta.len());
        assert!(patched(&old, &delta).unwrap() == new);
    }
}
