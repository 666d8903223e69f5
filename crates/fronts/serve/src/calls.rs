//! What the page can ask for.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use whyclust::{Context, Label, Marks, NoteKind};
use whyclust_run::{Change, Moved, Query, Request, Results, new_text, shown_document};

use crate::desk::Desk;
use crate::error::{Error, Result, label};
use crate::intake::Choices;

/// So many of the texts that an edit moves are shown beforehand.
const MOVES: usize = 200;
const EXCERPT_CHARS: usize = 300;
const MOST_ROWS: usize = 1000;

#[derive(Deserialize)]
pub(crate) struct Envelope {
    /// The one that the tab last saw.
    version: Option<u64>,
    call: Call,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Call {
    State,
    Open { name: String },
    Look { file: usize, choices: Choices },
    Fit { file: usize, choices: Choices },
    Add { file: usize },
    Find(Query),
    Texts { rows: Vec<usize> },
    Explain { text: String },
    Ask { count: usize },
    Preview(Proposal),
    Edit(Proposal),
    Undo,
    Redo,
}

/// An edit, or the last file as a table of codes or of topics.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Proposal {
    Request(Request),
    Codes(usize),
    Frame(usize),
}

impl Desk {
    /// The call's result, and the notes that were made on the way.
    pub(crate) fn answer(
        &mut self,
        Envelope { version, call }: Envelope,
        context: &Context,
    ) -> Result<Value> {
        if version != Some(self.version)
            && !matches!(call, Call::State | Call::Open { .. } | Call::Look { .. } | Call::Fit { .. })
        {
            return Err(Error::Stale);
        }
        // A fit's own notes stand in its report.
        let is_fit = matches!(call, Call::Fit { .. });
        let result = self.call(call, context)?;
        let notes = context
            .notes()
            .into_iter()
            .filter(|note| note.kind == NoteKind::Files || !(is_fit || note.kind == NoteKind::Speed));
        Ok(json!({"result": result, "notes": Vec::from_iter(notes.map(|note| note.worded(label)))}))
    }

    fn call(&mut self, call: Call, context: &Context) -> Result<Value> {
        let is_edit = matches!(call, Call::Edit(_) | Call::Undo | Call::Redo);
        match call {
            Call::State => {}
            Call::Open { name } => self.open_listed(&name, context)?,
            Call::Look { file, choices } => return choices.look(&self.file(file)?),
            Call::Fit { file, choices } => self.fit(&self.file(file)?, choices, context)?,
            Call::Add { file } => self.add(&self.file(file)?, context)?,
            Call::Find(query) => {
                let open = self.open()?;
                let context = open.run.context(context);
                return Ok(json!(open.run.results.search(&query, &open.map, &context)?));
            }
            Call::Texts { rows } => {
                return Ok(json!(self.open()?.run.results.shown_rows(&rows[..rows.len().min(MOST_ROWS)])));
            }
            Call::Explain { text } => {
                let document = self.open()?.run.results.analysis.predictor().explain(
                    new_text(&text)?,
                    Label::Rule,
                    None,
                    context,
                )?;
                return Ok(json!(shown_document(&document)));
            }
            Call::Ask { count } => {
                let run = &mut self.open()?.run;
                let context = run.context(context);
                let rows = run.results.analysis.material(&context).ask(count.min(MOST_ROWS))?;
                return Ok(json!(run.results.shown_rows(&rows)));
            }
            Call::Preview(proposal) => {
                let (change, run) = (self.change(proposal)?, &mut self.open()?.run);
                let before = counts(&run.results);
                return Ok(run.preview(&change, context, |results, moved| moves(&before, results, &moved))?);
            }
            Call::Edit(proposal) => {
                let change = self.change(proposal)?;
                self.open()?.run.edit(change, context)?;
            }
            Call::Undo => {
                let open = self.open()?;
                let last = open.run.history().pop();
                let step = open.run.undo(context)?;
                open.undone.extend(last);
                if step.wave.is_some() {
                    open.map = open.run.results.map(&open.run.context(&Context::default()))?;
                }
            }
            Call::Redo => {
                let open = self.open()?;
                open.run.redo(context)?;
                open.undone.pop();
            }
        }
        self.version += u64::from(is_edit);
        self.state()
    }

    fn change(&mut self, proposal: Proposal) -> Result<Change> {
        Ok(match proposal {
            Proposal::Request(request) => self.open()?.run.results.change(request),
            Proposal::Codes(file) => {
                self.file(file).and_then(|file| Ok(self.open()?.run.results.lesson(&file)))?
            }
            Proposal::Frame(file) => {
                self.file(file).and_then(|file| Ok(self.open()?.run.results.new_frame(&file)))?
            }
        }?)
    }
}

/// Each topic's name, and the rows that mention it.
type Counts = BTreeMap<usize, (String, usize)>;

fn counts(results: &Results) -> Counts {
    results.analysis.topics().iter().map(|topic| (topic.id, (topic.name.clone(), topic.mentioned))).collect()
}

/// What an edit does: the topics whose counts change, and some of the texts with the topics that they lose and gain.
fn moves(before: &Counts, results: &Results, moved: &Moved) -> Value {
    let (after, analysis) = (counts(results), &results.analysis);
    let all: Counts = before.clone().into_iter().chain(after.clone()).collect();
    let rows = |counts: &Counts, id: &usize| counts.get(id).map(|own| own.1);
    let topics = all
        .iter()
        .filter(|(id, _)| rows(before, id) != rows(&after, id))
        .map(|(id, (name, _))| json!([name, rows(before, id), rows(&after, id)]));
    let text = |(text, was): &(usize, Marks)| {
        let (own, is) = (analysis.corpus().text(*text), analysis.verdicts().marks(*text));
        let only =
            |a: &Marks, b: &Marks| Vec::from_iter(a.ids().filter(|id| b.ids().all(|other| other != *id)));
        let (lost, gained, document) = (only(was, is), only(is, was), analysis.document(own.first_row));
        // Of a text with clauses, the one that has moved says most.
        let clause = document
            .mentions
            .iter()
            .find(|mention| gained.contains(&mention.topic))
            .map(|mention| document.text_of(mention));
        let (lost, gained) = (
            Vec::from_iter(lost.iter().map(|id| &before[id].0)),
            Vec::from_iter(gained.iter().map(|id| &after[id].0)),
        );
        json!({"row": own.first_row, "text": String::from_iter(clause.as_deref().unwrap_or(own.text).chars().take(EXCERPT_CHARS)), "lost": lost, "gained": gained})
    };
    json!({"rows": results.rows_of(moved), "distinct": moved.len(), "topics": Vec::from_iter(topics), "texts": Vec::from_iter(moved.iter().take(MOVES).map(text))})
}
