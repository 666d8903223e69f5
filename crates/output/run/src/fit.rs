//! Fitting a table into a run folder.

use std::path::Path;

use whyclust::{Context, Fitted, Method, Note, NoteKind, Options, Terms, Whyclust};
use whyclust_files::{Error as FileError, Folder, Inputs, Snapshot};

use crate::advice::input_note;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::keys::{Keys, columns};
use crate::names::{ROWS, STATE, STORE};
use crate::publish::{Publisher, wanted};
use crate::results::Results;
use crate::run::Run;
use crate::state::{Outputs, State};
use crate::stored;

/// A fit, and what to make of it.
#[derive(Debug)]
pub struct Job {
    /// The settings of the fit.
    pub options: Options,
    /// The parts that columns play, and the optional files.
    pub outputs: Outputs,
    /// Replace the run in the folder even if it has edits.
    pub discard_edits: bool,
    /// The input's name, for the report's title.
    pub source: String,
    /// The command that repeats the fit, for the report's footer.
    pub command: String,
    /// The files that the fit reads, which it must not replace.
    pub inputs: Inputs,
    /// What the front calls the settings, for the notes that the run keeps.
    pub terms: Terms,
}

impl Default for Job {
    fn default() -> Self {
        let (options, outputs, discard_edits, command, inputs) = Default::default();
        Self { options, outputs, discard_edits, source: "Texts".into(), command, inputs, terms: |_| None }
    }
}

impl Run {
    /// Fits a table and publishes the run. Vectors that the folder holds from earlier runs are reused.
    pub fn fit(path: &Path, input: Input, job: Job, context: &Context) -> Result<Self> {
        let (table, corpus) = input.into_corpus(&[])?;
        let Job { mut options, mut outputs, discard_edits, source, command, inputs, terms } = job;
        outputs.xlsx |= table.is_workbook;
        options.tone |= outputs.rating.is_some();
        options
            .text_columns
            .clone_from(table.stack.as_ref().map_or(&table.text_columns, |stack| &stack.boxes));
        options.stacked = table.stack.is_some();
        table.notes.iter().for_each(|note| context.note(input_note(note)));
        let (keys, columns) = (Keys::read(&table, &outputs, [].into_iter())?, columns(&table, &outputs)?);
        keys.notes.iter().for_each(|note| context.note(note.clone()));
        match corpus.texts().next() {
            None => return Err(whyclust::features::Error::NoTexts.into()),
            Some(text) if text.vector.is_some() && !options.known.is_empty() => {
                return Err(Error::KnownWithVectors);
            }
            _ if outputs.coordinates && options.clustering.method == Method::Kmeans => {
                return Err(Error::NoCoordinates);
            }
            _ => {}
        }
        let mut folder = Folder::create(path, inputs)?;
        if stored::has_edits(path) && !discard_edits {
            return Err(Error::Edited(path.into()));
        }
        wanted(&outputs, options.unit != whyclust::Unit::Text || options.tone, false)
            .try_for_each(|name| folder.check(name))?;
        let (replaced, context) = (origin(path), &context.clone().with_store(path.join(STORE)));
        let Fitted { mut analysis, partition } = Whyclust::builder()
            .options(options.clone())
            .columns(columns)
            .context(context)
            .fit_corpus(corpus)?;
        let agreement = analysis.material(context).agreement()?;
        let notes = context.notes().into_iter().filter(|note| note.kind != NoteKind::Files);
        let notes = notes.map(|note| (note.kind, note.worded(terms))).collect();
        let (seconds, diagnostics, steps) = (Vec::new(), partition.diagnostics, Vec::new());
        let state = State {
            source,
            command,
            options,
            outputs,
            notes,
            seconds,
            diagnostics,
            agreement,
            steps,
            is_stale: false,
        };
        let (frames, mut results) =
            (vec![analysis.model().frame.clone().into()], Results { analysis, table, keys, state });

        let publisher = Publisher { staging: folder.stage()?, context, is_fit: true };
        publisher.foundation(&results)?;
        publisher.coordinates(&results, partition.coordinates.as_ref())?;
        drop(partition.coordinates);
        publisher.outputs(&mut results)?;
        publisher.state(&results, &frames, 0, path)?;
        publisher.publish()?;
        if let Some((source, _)) = replaced.filter(|old| Some(old) != origin(path).as_ref()) {
            context.note(Note::new(
                NoteKind::Files,
                format!("This replaced the run of {source} in {}.", path.display()),
            ));
        }
        results.analysis.predictor().features.prune(context)?;
        crate::store::sweep(&path.join(STORE), context)
            .map_err(|cause| FileError::Write(path.join(STORE), cause))?;
        Ok(Self::new(results, path, Some(folder), frames, 1))
    }

    /// Removes what a failed fit has left in a folder that holds no run: the vectors that a second try would reuse.
    pub fn abandon(path: &Path) {
        if !crate::Saved::is_run(path) {
            _ = std::fs::remove_dir_all(path.join(STORE));
            Folder::remove_unused(path);
        }
    }
}

/// The name of the input of a folder's run, and a hash of its rows.
fn origin(path: &Path) -> Option<(String, Option<String>)> {
    let files = Snapshot::new(path).ok()?;
    let state: serde_json::Value = serde_json::from_slice(&files.read(STATE).ok()?).ok()?;
    Some((state["source"].as_str()?.into(), files.hash(ROWS).map(Into::into)))
}
