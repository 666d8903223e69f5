//! A run's state as its folder holds it, in any format.

use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use whyclust::{Model, Reading};
use whyclust_export::Record;
use whyclust_files::Snapshot;
use whyclust_rows::{Input, check_vectors, read_rows};

use crate::error::{Error, Result};
use crate::frames::Frames;
use crate::names::{self, READING, ROWS, STATE, VECTORS};
use crate::wire::{FORMAT, Head, SavedState, parse, v1, v2};

pub(crate) struct Stored {
    pub record: Record,
    pub reading: Arc<Reading>,
    pub frames: Frames,
    /// Whether the folder holds it in today's format.
    pub is_current: bool,
    /// Whether the results in the folder are from before its last step.
    pub is_stale: bool,
}

/// The version comes before the checksum, which a later format may keep otherwise.
fn head(files: &Snapshot) -> Option<Head> {
    serde_json::from_reader(BufReader::new(files.open_unchecked(STATE).ok()?)).ok()
}

impl Stored {
    pub fn load(files: &Snapshot) -> Result<Self> {
        let path = files.path().join(STATE);
        if !files.contains(STATE) {
            return Err(whyclust_files::Error::NoRun(files.path().into()).into());
        }
        match head(files).map(|head| head.format) {
            Some(format) if format > FORMAT.into() => Err(Error::Newer(files.path().into())),
            Some(1) => v1::load(files),
            _ if !files.has_ledger() => Err(Error::Damaged(path, "its checksums are missing".into())),
            Some(2) => v2::load(files),
            _ => {
                let state: SavedState = parse(&files.read(STATE)?, &path)?;
                let is_stale = state.stale;
                let record = state.into_record()?;
                let reading = Reading::from_bytes(&files.read(READING)?)?;
                let frames = Frames::read(files, record.steps.len(), &reading)?;
                Ok(Self { record, reading: reading.into(), frames, is_current: true, is_stale })
            }
        }
    }

    pub fn model(&self) -> Model {
        Model { reading: self.reading.clone(), frame: self.frames.last().clone() }
    }
}

/// Whether a folder's run has edits, even if its state is damaged.
pub(crate) fn has_edits(folder: &Path) -> bool {
    !names::history_beyond(folder, 0).is_empty()
}

/// Whether a run's results are from before its last edit.
pub(crate) fn is_stale(files: &Snapshot) -> bool {
    head(files).is_some_and(|head| head.stale)
}

/// The vectors that the user gave for a run's rows.
fn vectors(files: &Snapshot) -> Result<Option<ndarray::Array2<f32>>> {
    if !files.contains(VECTORS) {
        return Ok(None);
    }
    Ok(Some(whyclust_corpus::read_vectors_from(files.open(VECTORS)?, &files.path().join(VECTORS))?))
}

/// A run's rows.
pub(crate) fn input(files: &Snapshot) -> Result<Input> {
    let input = read_rows(&files.read(ROWS)?)
        .map_err(|cause| Error::Damaged(files.path().join(ROWS), cause.to_string()))?;
    let vectors =
        vectors(files)?.map(|vectors| check_vectors(vectors, input.table.rows.len())).transpose()?;
    Ok(Input { vectors, ..input })
}

/// A run's state and rows.
pub(crate) fn with_input(files: &Snapshot) -> Result<(Stored, Input)> {
    let stored = Stored::load(files)?;
    let input = Input { questions: stored.reading.questions.clone(), ..input(files)? };
    Ok((stored, input))
}

/// The same, as they were at one moment.
pub(crate) fn load_with_input(path: &Path) -> Result<(Stored, Input)> {
    Snapshot::lend(path, with_input)
}

/// A hash of all that a run's results are made from.
pub(crate) fn state_key(files: &Snapshot) -> [u8; 32] {
    let state = files.names().filter(|name| name.starts_with("state/"));
    let hashes: String = state.filter_map(|name| files.hash(name)).collect();
    blake3::hash(hashes.as_bytes()).into()
}
