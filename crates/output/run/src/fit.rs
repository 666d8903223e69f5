//! Fitting a table into a run folder.

use std::path::Path;

use ndarray::Array2;
use whyclust::{Context, Corpus, Fitted, Method, Note, NoteKind, Options, Terms, Unit, Whyclust};
use whyclust_export::{Record, Results, Revision};
use whyclust_files::{Error as FileError, Folder, Inputs, Snapshot};
use whyclust_rows::Input;
use whyclust_settings::Outputs;

use crate::error::{Error, Result};
use crate::frames::{Frames, SavedFrame};
use crate::names::{ROWS, STATE, STORE};
use crate::publish::{Publisher, Renewal, wanted};
use crate::run::{Run, lend_store};
use crate::{columns, masking, stored};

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
        Self {
            options: Options::default(),
            outputs: Outputs::default(),
            discard_edits: false,
            source: "Texts".into(),
            command: String::new(),
            inputs: Inputs::default(),
            terms: |_| None,
        }
    }
}

/// Refuses a job that cannot work, before any folder is made.
fn check(corpus: &Corpus, options: &Options, outputs: &Outputs) -> Result<()> {
    let first = corpus.texts().next().ok_or(whyclust::features::Error::NoTexts)?;
    if first.vector.is_some() && !options.known.is_empty() {
        return Err(Error::KnownWithVectors);
    }
    if outputs.coordinates && options.clustering.method == Method::Kmeans {
        return Err(Error::NoCoordinates);
    }
    Ok(())
}

impl Run {
    /// Fits a table and publishes the run. Vectors that the folder holds from earlier runs are reused.
    pub fn fit(path: &Path, mut input: Input, job: Job, context: &Context) -> Result<Self> {
        let numbers = std::mem::take(&mut input.table.row_numbers);
        Self::fit_table(path, input, job, context).map_err(|error| error.placed(&numbers))
    }

    fn fit_table(path: &Path, mut input: Input, mut job: Job, context: &Context) -> Result<Self> {
        if let Some(note) = whyclust_waves::find_measures(&input.table, &mut job.outputs)? {
            context.note(note);
        }
        let mask_key = masking::before_fit(&mut input.table, &mut job, context)?;
        job.options.text_columns = input.table.box_names().into();
        job.options.take_headers(input.table.box_questions());
        input.questions = job.options.questions_of_boxes()?;
        let corpus = input.corpus(&[])?;
        let columns = columns::for_fit(&input, &job.outputs)?;
        let Input { table, .. } = input;
        let Job { mut options, mut outputs, discard_edits, source, command, inputs, terms } = job;
        outputs.xlsx |= table.is_workbook;
        options.stacked = table.stack.is_some();
        options.fillers.clone_from(&table.fillers);
        columns.check(corpus.text_ids_by_row())?;
        check(&corpus, &options, &outputs)?;

        let mut folder = Folder::create(path, inputs)?;
        if stored::has_edits(path) && !discard_edits {
            return Err(Error::Edited(path.into()));
        }
        let may_have_mentions = options.unit != Unit::Text
            || options.tone
            || columns.wants_tone()
            || !options.questions.is_empty();
        for name in wanted(&outputs, may_have_mentions, false) {
            folder.check(name)?;
        }
        let replaced = origin(path);
        let context = &lend_store(path, true, context);
        let builder = Whyclust::builder().options(options).columns(columns).context(context);
        let Fitted { analysis, partition } = builder.already_masked().fit_corpus(corpus)?;
        outputs.keep_decisions(analysis.columns());
        let agreement = analysis.agreement(&analysis.model().frame, context)?;
        let notes = context.notes().into_iter().filter(|note| note.kind != NoteKind::Files);
        let record = Record {
            source,
            command,
            options: analysis.options().clone(),
            outputs,
            notes: notes.map(|note| (note.kind, note.worded(terms))).collect(),
            diagnostics: partition.diagnostics,
            agreement,
            mask_key,
            ..Record::default()
        };
        let frames = Frames(vec![SavedFrame::new(analysis.model().frame.clone())]);
        let mut run = Self::new(
            path,
            Results { analysis, table, record, revision: Revision::default() },
            frames,
            Vec::new(),
        );
        run.publish_fit(&mut folder, partition.coordinates, context)?;
        run.folder = Some(folder);

        if let Some((source, _)) = replaced.filter(|old| Some(old) != origin(path).as_ref()) {
            context.note(Note::new(
                NoteKind::Files,
                format!("This replaced the run of {source} in {}.", path.display()),
            ));
        }
        run.results.analysis.features().prune(context)?;
        crate::store::remove_memos(&path.join(STORE), |name| !context.has_used(name))
            .map_err(|cause| FileError::Write(path.join(STORE), cause))?;
        Ok(run)
    }

    /// Writes all files of a new fit, with the times that it has taken until then.
    fn publish_fit(
        &mut self,
        folder: &mut Folder,
        coordinates: Option<Array2<f32>>,
        context: &Context,
    ) -> Result<()> {
        let publisher = Publisher { staging: folder.stage()?, results: &self.results, context, is_fit: true };
        publisher.foundation(&[])?;
        publisher.coordinates(coordinates.as_ref())?;
        drop(coordinates);
        let mut metrics = publisher.outputs(Renewal::All)?;
        let rounded = |(stage, seconds): (&str, f64)| (stage.into(), (seconds * 1e3).round() / 1e3);
        let record = Record {
            seconds: context.seconds().into_iter().map(rounded).collect(),
            ..self.results.record.clone()
        };
        metrics.seconds = record.seconds_by_stage();
        publisher.metrics(&metrics)?;
        publisher.state(&record, &self.frames, 0, false, &self.path)?;
        publisher.publish()?;
        self.results.record = record;
        self.saved = 1;
        self.keep_outcome(&self.path, context);
        Ok(())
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
