//! What the page can ask for.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};
use whyclust::{CodedRow, Context, Edit, Label, Note, NoteKind, Row, Step, Terms, TextId};
use whyclust_assist::Task;
use whyclust_export::{Query, shown_document, shown_subject};
use whyclust_moves::Moves;
use whyclust_report::Among;
use whyclust_run::new_text;

use crate::choices::Choices;
use crate::desk::{Basis, Desk};
use crate::error::{Result, fit_controls, no_controls, starting_flags, wave_controls};
use crate::look::look;

/// The most rows that one answer shows.
const MOST_ROWS: usize = 1000;

/// A call, and the state of the run that the tab made it on.
#[derive(Deserialize)]
pub(crate) struct Envelope {
    #[serde(flatten)]
    basis: Basis,
    call: Call,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Call {
    State,
    Open {
        name: String,
    },
    Look {
        file: usize,
        choices: Choices,
    },
    Fit {
        file: usize,
        choices: Choices,
    },
    Plan {
        file: usize,
        choices: Choices,
    },
    Add {
        file: usize,
        choices: Choices,
    },
    Find(Query),
    /// The findings, marks and costs of the rows in some bins.
    Slice(Vec<Among>),
    Texts {
        rows: Vec<Row>,
    },
    Explain {
        text: String,
    },
    Ask {
        count: usize,
        seen: Vec<Row>,
    },
    /// How many more rows would bring the checked shares' margins down to this, from 0 to 1.
    RowsFor {
        margin: f64,
    },
    /// The last answers to a check, from a tab that is closing. It cannot learn the revision that its last lesson makes.
    Leave {
        rows: Vec<CodedRow>,
    },
    Uncoded,
    /// What a task would send to the language model.
    Notice(Task),
    /// Sends that, and gives the table that comes of it.
    Send(Task),
    Preview(Proposal),
    Edit(Proposal),
    Forget {
        rows: Vec<Row>,
    },
    Undo,
    Redo,
}

/// An edit, or an uploaded file as a table of codes or of topics.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Proposal {
    Request(Edit),
    Codes(usize),
    Frame(usize),
}

impl Envelope {
    /// The controls of the screen that makes the call.
    pub fn terms(&self) -> Terms {
        match self.call {
            Call::Look { .. } | Call::Fit { .. } => fit_controls,
            Call::Plan { .. } | Call::Add { .. } => wave_controls,
            Call::Send(_) => starting_flags,
            _ => no_controls,
        }
    }
}

impl Desk {
    /// The call's result, and the notes that were made on the way.
    pub(crate) fn answer(&mut self, envelope: Envelope, context: &Context) -> Result<Value> {
        let terms = envelope.terms();
        let Envelope { basis, call } = envelope;
        match call {
            Call::Open { .. } | Call::Look { .. } | Call::Fit { .. } => {}
            Call::State | Call::Leave { .. } => self.turn_to(basis.run.as_deref(), context)?,
            _ => self.require(&basis, context)?,
        }
        // A fit's notes stand in its report, and a plan's on its screen.
        let shows_its_notes = matches!(call, Call::Fit { .. } | Call::Plan { .. });
        let is_told = |note: &&Note| match note.kind {
            NoteKind::Files => true,
            NoteKind::Speed => false,
            _ => !shows_its_notes,
        };
        let result = self.call(call, context)?;
        let notes: Vec<String> =
            context.notes().iter().filter(is_told).map(|note| note.worded(terms)).collect();
        Ok(json!({"result": result, "notes": notes}))
    }

    /// A call that changes something is answered with the new state.
    fn call(&mut self, call: Call, context: &Context) -> Result<Value> {
        match call {
            Call::Look { file, choices } => return Ok(look(&self.file(file)?, &choices.reading())),
            Call::Plan { file, choices } => return self.plan(&self.file(file)?, &choices, context),
            Call::Find(query) => return self.find(&query, context),
            Call::Slice(bins) => {
                return Ok(json!(whyclust_slices::slice(self.open()?.run.results.analysis.outcome(), &bins)));
            }
            Call::Texts { mut rows } => {
                rows.truncate(MOST_ROWS);
                return Ok(json!(self.open()?.run.results.shown_rows(&rows)));
            }
            Call::Explain { text } => return self.explain(&text, context),
            Call::Ask { count, seen } => return self.ask(count, &seen, context),
            Call::RowsFor { margin } => {
                let check = self.open()?.run.results.analysis.outcome().check.as_ref();
                return Ok(json!(check.and_then(|check| check.rows_for(margin))));
            }
            Call::Leave { rows } => self.leave(rows, context)?,
            Call::Uncoded => return self.uncoded(context),
            Call::Notice(task) => return self.notice(task, context),
            Call::Send(task) => return self.send(task, context),
            Call::Preview(proposal) => {
                let edit = self.edit_of(proposal, context)?;
                let run = &self.open()?.run;
                let preview = run.preview(&edit, context)?;
                return Ok(json!(Moves::new(run.results.analysis.outcome(), &preview.outcome)));
            }
            Call::State => {}
            Call::Open { name } => self.open_listed(&name, context)?,
            Call::Fit { file, choices } => self.fit(&self.file(file)?, &choices, context)?,
            Call::Add { file, choices } => self.add(&self.file(file)?, &choices, context)?,
            Call::Edit(proposal) => {
                let edit = self.edit_of(proposal, context)?;
                self.open_mut()?.run.edit(&edit, context)?;
            }
            Call::Forget { rows } => self.forget(&rows, context)?,
            Call::Undo => _ = self.open_mut()?.run.undo(context)?,
            Call::Redo => {
                self.open_mut()?.run.redo(context)?;
            }
        }
        self.state()
    }

    /// Learns the rows, unless that would change nothing because the tab's last lesson has brought them.
    fn leave(&mut self, mut rows: Vec<CodedRow>, context: &Context) -> Result<()> {
        let run = &mut self.open_mut()?.run;
        if let Some(Edit::Learn { rows: learnt, .. }) = run.results.record.steps.last().and_then(Step::edit) {
            rows.retain(|row| !learnt.contains(row));
        }
        if !rows.is_empty() {
            run.edit(&Edit::Learn { rows, file: None }, context)?;
        }
        Ok(())
    }

    fn find(&self, query: &Query, context: &Context) -> Result<Value> {
        let open = self.open()?;
        Ok(json!(open.run.results.search(query, &open.map()?, &open.run.context(context))?))
    }

    fn explain(&self, text: &str, context: &Context) -> Result<Value> {
        let analysis = &self.open()?.run.results.analysis;
        let texts = [Some(new_text(text)?)];
        let documents =
            analysis.model().documents(&texts, Label::Rule, None, &mut analysis.features(), context)?;
        Ok(json!(shown_document(&documents[0])))
    }

    /// The texts most worth coding, other than those of the rows that the user has `seen`.
    fn ask(&self, count: usize, seen: &[Row], context: &Context) -> Result<Value> {
        let run = &self.open()?.run;
        let analysis = &run.results.analysis;
        let corpus = analysis.corpus();
        let mut skipped: BTreeSet<TextId> = seen.iter().filter_map(|&row| corpus.text_of(row)).collect();
        skipped.retain(|&text| !analysis.model().frame.is_coded_by_person(&corpus.text(text).key));
        let count = count.min(MOST_ROWS);
        let mut rows = analysis.ask(count + skipped.len(), &run.context(context))?;
        rows.retain(|&row| corpus.text_of(row).is_some_and(|text| !skipped.contains(&text)));
        rows.truncate(count);
        Ok(json!(run.results.shown_rows(&rows)))
    }

    /// What the clauses with no code are about. Each subject comes with the number that accepts it.
    fn uncoded(&self, context: &Context) -> Result<Value> {
        let run = &self.open()?.run;
        let subjects = whyclust_uncoded::subjects(&run.results.analysis, &run.context(context))?;
        Ok(subjects.iter().map(|subject| json!([subject.number, shown_subject(&subject.group)])).collect())
    }

    fn edit_of(&self, proposal: Proposal, context: &Context) -> Result<Edit> {
        let run = &self.open()?.run;
        Ok(match proposal {
            Proposal::Request(edit) => edit,
            Proposal::Codes(file) => run.lesson(&self.file(file)?, context)?,
            Proposal::Frame(file) => run.new_frame(&self.file(file)?, context)?,
        })
    }
}
