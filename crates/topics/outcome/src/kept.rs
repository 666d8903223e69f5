//! An outcome as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use whyclust_check::Guesses;
use whyclust_describe::{Topic, WordQuality};
use whyclust_document::CorpusVerdict;
use whyclust_edit::check_again;
use whyclust_model::{Model, Verdicts};
use whyclust_tally::{Rows, Said, Statement};
use whyclust_texts::Clauses;

use crate::outcome::Outcome;

/// The parts of an outcome that are slow to work out. It is no file format: only the version that made it may read it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Kept {
    verdicts: CorpusVerdict,
    said: Vec<Said>,
    guesses: Option<Arc<Guesses>>,
    /// [`Descriptions`] as JSON. They leave out empty fields, which a format without field names could not read back.
    descriptions: String,
}

#[derive(Serialize, Deserialize)]
struct Descriptions {
    topics: Vec<Topic>,
    statements: Vec<Statement>,
    word_quality: Option<WordQuality>,
}

impl Outcome {
    /// What to keep of it.
    pub fn kept(&self) -> Kept {
        let (statements, said) = self.tally.statements_on(self.tally.topic_ids());
        let word_quality = self.word_quality.get().cloned();
        let descriptions = Descriptions { topics: self.topics.clone(), statements, word_quality };
        Kept {
            verdicts: self.verdicts.all.clone(),
            said,
            guesses: self.check.as_ref().map(|check| check.guesses.clone()),
            descriptions: serde_json::to_string(&descriptions).expect("plain data can be written to memory"),
        }
    }
}

impl Kept {
    /// The outcome again. The model, clauses and rows must be those that it had.
    pub fn outcome(self, model: &Model, clauses: &Arc<Clauses>, rows: &Arc<Rows>) -> Option<Outcome> {
        let Descriptions { topics, statements, word_quality } =
            serde_json::from_str(&self.descriptions).ok()?;
        let verdicts = Verdicts::restored(clauses.clone(), self.verdicts);
        let tally =
            whyclust_describe::tally(model, &verdicts, rows.clone()).with_statements(statements, self.said);
        let check = match &self.guesses {
            Some(guesses) => Some(check_again(&model.frame, &tally, guesses)?),
            None => None,
        };
        let word_quality = word_quality.map(Into::into).unwrap_or_default();
        Some(Outcome { word_quality, ..Outcome::new(model.clone(), verdicts, tally.into(), topics, check) })
    }
}
