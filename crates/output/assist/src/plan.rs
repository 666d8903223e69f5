//! A task for a language model, from saying what it would send to the table that it gives.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use whyclust::{Context, counted, with_commas};
use whyclust_export::Results;
use whyclust_llm::{Client, Prompt};
use whyclust_llm_coder::{Journal, Survey};
use whyclust_run::{Result, Run};
use whyclust_sheets::Sheet;

use crate::drafting;
use crate::labelling::Labelling;

/// So many requests are under way at once, unless the user says otherwise.
pub const USUAL_AT_ONCE: usize = 4;

/// What a language model is to do. As JSON it is an object with one key, such as `{"code": {"count": 500}}`.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    /// To draft a frame from the run's topics.
    Draft {
        /// What the user wants to know.
        question: Option<String>,
    },
    /// To code some texts that no one has coded.
    Code {
        /// How many.
        count: usize,
        /// Whether they are any texts, and not those that teach most. They are no check either way.
        #[serde(default)]
        random: bool,
    },
}

enum Work<'a> {
    Draft(Survey),
    Code(Box<Labelling<'a>>),
}

/// A task that is ready to be sent.
pub struct Plan<'a> {
    results: &'a Results,
    client: &'a Client,
    work: Work<'a>,
}

/// The table that a task has come to.
pub struct Filled<'a> {
    /// A frame to apply, or codes to learn from.
    pub sheet: Sheet<'a>,
    /// What it has, such as "12 codes".
    pub contents: String,
    /// The answers that were kept on the way, if the table has all that was asked. Once it is safe, they can go.
    pub journal: Option<Journal>,
}

/// How much some prompts come to, such as "3 requests, about 4,200 tokens".
pub fn amount(prompts: &[Prompt]) -> String {
    let tokens: usize = prompts.iter().map(Prompt::tokens).sum();
    format!(
        "{}, about {} tokens",
        counted(prompts.len(), "request"),
        with_commas(tokens.next_multiple_of(100))
    )
}

impl<'a> Plan<'a> {
    /// Answers on texts are kept in the file `journal` as they come, or else in the run's store.
    pub fn new(
        run: &'a Run,
        client: &'a Client,
        task: Task,
        journal: Option<&Path>,
        context: &Context,
    ) -> Result<Self> {
        let results = &run.results;
        let work = match task {
            Task::Draft { question } => Work::Draft(drafting::survey(results, question)?),
            Task::Code { count, random } => {
                let rows = results.analysis.ask_of_model(count, random, &run.context(context))?;
                let path = journal.map_or_else(|| run.answers_path(), |path| Ok(path.into()))?;
                Work::Code(Labelling::new(results, client, rows, Journal::open(&path)?)?.into())
            }
        };
        Ok(Self { results, client, work })
    }

    fn prompts(&self) -> Vec<Prompt> {
        match &self.work {
            Work::Draft(survey) => vec![survey.prompt()],
            Work::Code(labelling) => labelling.prompts(),
        }
    }

    /// The body of each request.
    pub fn requests(&self) -> Vec<Value> {
        self.prompts().iter().map(|prompt| self.client.request(prompt)).collect()
    }

    /// What goes where, and how much that is. It completes a sentence that starts with "Sending".
    pub fn notice(&self) -> String {
        let what = match &self.work {
            Work::Draft(survey) => drafting::what_goes(survey),
            Work::Code(labelling) => labelling.what_goes(),
        };
        let masking = if self.results.analysis.model().reading.masks() {
            "Names and numbers in the texts are masked."
        } else {
            "The texts are not masked."
        };
        let Self { client, .. } = self;
        format!(
            "{what} to {} at {}: {}. {masking}",
            client.model(),
            client.address(),
            amount(&self.prompts())
        )
    }

    /// Sends it, with so many requests at once.
    pub fn carry_out(self, at_once: usize, context: &Context) -> Result<Filled<'a>> {
        match self.work {
            Work::Draft(survey) => {
                Ok(drafting::table(self.results, survey.draft(self.client, context)?, context))
            }
            Work::Code(labelling) => labelling.carry_out(at_once, context),
        }
    }
}
