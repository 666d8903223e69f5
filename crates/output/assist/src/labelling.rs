//! From some rows of a run to the table of a model's codes for them.

use whyclust::{Context, Named, Note, NoteKind, Row, counted};
use whyclust_export::{LLM, MODEL_LABELLED, REVISION, Results};
use whyclust_llm::{Client, Prompt};
use whyclust_llm_coder::{Code, Coded, Coding, Journal, Scheme, Text};
use whyclust_run::{Error, Result};
use whyclust_sheets::Sheet;

use crate::plan::Filled;

/// A code with no description is shown by so many of its words.
const WORDS: usize = 5;
/// A model is doubted if it gives so many times as many codes as the rules do.
const TOO_MANY_CODES: f64 = 2.5;

pub(crate) struct Labelling<'a> {
    results: &'a Results,
    llm: &'a str,
    rows: Vec<Row>,
    /// The names of the scheme's codes.
    names: Vec<String>,
    coding: Coding<'a>,
    journal: Journal,
}

/// The run's topics, without those that go by required words.
fn scheme_of(results: &Results) -> Scheme {
    let mut codes = Vec::new();
    for topic in
        results.frame_lines().into_iter().map(|line| line.topic).filter(|topic| topic.must.is_empty())
    {
        let word_count = if topic.description.is_empty() { WORDS } else { 0 };
        let words = topic.words.into_iter().take(word_count).collect();
        codes.push(Code { name: topic.name, description: topic.description, words });
    }
    let questions = results.record.options.questions.clone();
    Scheme { codes, questions, is_single: !results.analysis.model().takes_codes() }
}

impl<'a> Labelling<'a> {
    pub fn new(results: &'a Results, client: &'a Client, rows: Vec<Row>, journal: Journal) -> Result<Self> {
        let scheme = scheme_of(results);
        if scheme.codes.is_empty() {
            return Err(Error::NoTopicToSend);
        }
        if rows.is_empty() {
            return Err(Error::NoTextToSend);
        }
        let names = scheme.codes.iter().map(|code| code.name.clone()).collect();
        let texts = rows.iter().map(|&row| Text { row: row.0, text: results.written(row) }).collect();
        Ok(Self {
            results,
            llm: client.model(),
            rows,
            names,
            coding: Coding::new(client, scheme, texts),
            journal,
        })
    }

    pub fn prompts(&self) -> Vec<Prompt> {
        self.coding.prompts(&self.journal)
    }

    fn answered(&self) -> usize {
        self.rows.len() - self.coding.unanswered(&self.journal).len()
    }

    pub fn what_goes(&self) -> String {
        let answered = self.answered();
        let texts = counted(self.rows.len() - answered, "whole text");
        let earlier =
            if answered > 0 { format!(" (the other {answered} have their answers)") } else { String::new() };
        format!("{texts}{earlier} and the frame's {}", counted(self.names.len(), "code"))
    }

    pub fn carry_out(mut self, at_once: usize, context: &Context) -> Result<Filled<'a>> {
        let coded = self.coding.run(&mut self.journal, at_once, context);
        let answered = self.answered();
        if coded.is_err() && answered > 0 {
            let text = format!(
                "The answers on {} are kept. Ask the same again to carry on.",
                counted(answered, "text")
            );
            context.note(Note::new(NoteKind::Files, text));
        }
        let Coded { answers, trouble } = coded?;
        let is_complete = answered == self.rows.len();
        if let Some(cause) = trouble.filter(|_| !is_complete) {
            let texts = counted(self.rows.len() - answered, "text");
            let text =
                format!("There is no answer on {texts}: {cause}. Asking the same again sends only those.");
            context.note(Note::new(NoteKind::Doubt, text));
        }
        if let Some(note) = self.doubt_on(&answers) {
            context.note(note);
        }
        Ok(Filled {
            sheet: self.sheet(&answers),
            contents: counted(answered, "model-labelled text"),
            journal: is_complete.then_some(self.journal),
        })
    }

    /// A model that is too small for the job tends to give a text most of the codes.
    fn doubt_on(&self, answers: &[Option<Vec<usize>>]) -> Option<Note> {
        let outcome = self.results.analysis.outcome();
        let answered =
            || self.rows.iter().zip(answers).filter_map(|(&row, codes)| Some((row, codes.as_ref()?)));
        let texts = answered().count() as f64;
        let by_model = answered().map(|(_, codes)| codes.len()).sum::<usize>() as f64 / texts;
        let by_rules = answered().map(|(row, _)| outcome.topics_of(row).len()).sum::<usize>() as f64 / texts;
        let text = format!(
            "The model gave {by_model:.1} codes a text, where the run has {by_rules:.1}. If most are wrong, do not learn from it."
        );
        (by_model > TOO_MANY_CODES * by_rules.max(1.0)).then(|| Note::new(NoteKind::Doubt, text))
    }

    /// The model's codes stand twice, so that a line which a person changes shows that.
    fn sheet(&self, answers: &[Option<Vec<usize>>]) -> Sheet<'a> {
        let results = self.results;
        let mut lines = Vec::new();
        for (&row, answer) in self.rows.iter().zip(answers) {
            let codes = answer.as_deref().map(|positions| self.cell(positions)).unwrap_or_default();
            lines.push(vec![
                row.0.into(),
                results.written(row).into(),
                codes.clone().into(),
                codes.into(),
                self.llm.into(),
                results.revision.to_string().into(),
            ]);
        }
        Sheet::new("Documents", ["row", "text", "topic", MODEL_LABELLED, LLM, REVISION], lines)
    }

    /// Some codes with `;` between them or, if a name has a sign that parts codes, as a JSON list.
    fn cell(&self, positions: &[usize]) -> String {
        let names: Vec<&str> = positions.iter().map(|&position| &*self.names[position]).collect();
        if names.is_empty() {
            Named::none(&self.results.analysis.model().frame).to_string()
        } else if names.iter().any(|name| name.contains([';', '|'])) {
            serde_json::json!(names).to_string()
        } else {
            names.join("; ")
        }
    }
}
