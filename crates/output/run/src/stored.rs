//! A run's state as its folder holds it, in any format.

use std::sync::Arc;

use serde_json::Value;
use whyclust::{Frame, Model, Reading, Theme};
use whyclust_files::Snapshot;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::json;
use crate::names::{self, MODEL, READING, ROWS, STATE, TOPICS, VECTORS};
use crate::state::State;
use crate::wire::{FORMAT, SavedState, read_rows, v1};

pub(crate) struct Stored {
    pub state: State,
    pub reading: Arc<Reading>,
    /// The frame of the fit, and after each edit.
    pub frames: Vec<Arc<Frame>>,
    /// Whether the folder holds it in today's format.
    pub is_current: bool,
}

impl Stored {
    pub fn load(files: &Snapshot) -> Result<Self> {
        let path = files.path().join(STATE);
        if !files.contains(STATE) {
            return Err(whyclust_files::Error::NoRun(files.path().into()).into());
        }
        // The version comes before the checksum, which a later format may keep otherwise.
        let unchecked =
            serde_json::from_reader::<_, Value>(std::io::BufReader::new(files.open_unchecked(STATE)?));
        match unchecked.ok().and_then(|state| state["format"].as_u64()) {
            Some(format) if format > FORMAT.into() => Err(Error::Newer(files.path().into())),
            Some(1) => Self::migrate(json::parse(&files.read(STATE)?, &path)?, files),
            _ if !files.has_ledger() => Err(Error::Damaged(path, "its checksums are missing".into())),
            _ => {
                let state = State::try_from(json::parse::<SavedState>(&files.read(STATE)?, &path)?)?;
                let reading = Reading::from_bytes(&files.read(READING)?)?;
                let frame =
                    |edits| Ok(Frame::from_bytes(&files.read(&names::frame(edits))?, &reading)?.into());
                let frames = (0..=state.steps.len()).map(frame).collect::<Result<_>>()?;
                Ok(Self { state, reading: reading.into(), frames, is_current: true })
            }
        }
    }

    /// Format 1 kept a whole model from before each edit, and the labels in its state.
    fn migrate(old: v1::State, files: &Snapshot) -> Result<Self> {
        let (state, labels) = old.migrate();
        let Model { reading, frame: last } = Model::from_bytes(&files.read(MODEL)?)?;
        let before = (0..state.edits.len())
            .map(|edit| Ok(Model::from_bytes(&files.read(&names::model_before(edit))?)?.frame));
        // Themes were worked out afresh each time, so only the last frame's are known.
        let listed = files.read(TOPICS).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let themes: Vec<Theme> = listed
            .and_then(|mut file| serde_json::from_value(file.get_mut("themes")?.take()).ok())
            .unwrap_or_default();
        let labelled = |(frame, labels): (Result<Frame>, _)| {
            Ok(frame?
                .with_labels(labels, &reading)?
                .with_themes(themes.iter().map(|theme| (&*theme.name, &*theme.topics)))
                .into())
        };
        let frames = before.chain([Ok(last)]).zip(labels).map(labelled).collect::<Result<_>>()?;
        Ok(Self { state: state.try_into()?, reading, frames, is_current: false })
    }

    pub fn model(&self) -> Model {
        Model { reading: self.reading.clone(), frame: (*self.frames[self.state.steps.len()]).clone() }
    }
}

/// Whether a folder's run has edits, even if its state is damaged.
pub(crate) fn has_edits(folder: &std::path::Path) -> bool {
    [names::frame(1), names::model_before(0)].iter().any(|name| folder.join(name).exists())
}

/// Whether a run's results are from before its last edit.
pub(crate) fn is_stale(files: &Snapshot) -> bool {
    files
        .read(STATE)
        .is_ok_and(|state| state.starts_with(format!(r#"{{"format":{FORMAT},"stale":true"#).as_bytes()))
}

/// The vectors that the user gave for a run's rows.
pub(crate) fn vectors(files: &Snapshot) -> Result<Option<ndarray::Array2<f32>>> {
    let read = |file| whyclust_corpus::read_vectors_from(file, &files.path().join(VECTORS));
    Ok(files.contains(VECTORS).then(|| files.open(VECTORS)).transpose()?.map(read).transpose()?)
}

/// A run's rows.
pub(crate) fn input(files: &Snapshot) -> Result<Input> {
    Input::new(read_rows(&files.read(ROWS)?, &files.path().join(ROWS))?, vectors(files)?)
}
