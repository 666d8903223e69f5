//! Applying a fitted model to its rows again, or taking what it said of them from the store.

use std::sync::{Arc, OnceLock};

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_model::{Model, Predictor, Verdicts};
use whyclust_outcome::{Kept, Outcome};
use whyclust_prepare::Options;
use whyclust_tally::Rows;
use whyclust_texts::{Clauses, Corpus};

use crate::analysis::{Analysis, Layout};
use crate::basis::{Basis, Tallied};
use crate::error::Result;

/// The file in the store that [`Analysis::keep`] writes.
pub const OUTCOME_FILE: &str = "outcome.bin";

/// A corpus as a model reads it, with its rows' facts.
pub(crate) struct ReadCorpus {
    clauses: Arc<Clauses>,
    rows: Arc<Rows>,
}

impl ReadCorpus {
    pub fn new(model: &Model, corpus: Corpus, columns: &Columns, features: &Features) -> Result<Self> {
        let (rows, _) = columns.read_pooled(corpus.text_ids_by_row(), &model.frame.pools)?;
        let clauses = model.reading.cutter.cut(corpus.into(), &features.stop);
        Ok(Self { clauses: clauses.into(), rows: rows.into() })
    }

    /// All that the model says of it.
    pub fn judge(
        self,
        model: Model,
        options: &Options,
        features: &mut Features,
        context: &Context,
    ) -> Result<(Basis, Outcome)> {
        let basis = Basis::read(&model, &self.clauses, options, features, context)?;
        let verdicts = Verdicts::new(&model, self.clauses, basis.points.sampled(), features, context)?;
        let tally = basis.tally(&model, &verdicts, self.rows, None, features, context)?;
        let tallied =
            Tallied { model, verdicts, tally, unchanged: Vec::new(), guesses: None, theme_count: None };
        let outcome = basis.describe(tallied, features, context)?;
        features.rest();
        Ok((basis, outcome))
    }
}

impl Analysis {
    pub(crate) fn restore(
        corpus: Corpus,
        mut columns: Columns,
        predictor: Predictor,
        options: Options,
        key: Option<[u8; 32]>,
        context: &Context,
    ) -> Result<Self> {
        let Predictor { model, mut features } = predictor;
        columns.read_for_good()?;
        let (kept, layout) = key.and_then(|key| context.recall::<(Kept, Layout)>(OUTCOME_FILE, key)).unzip();
        let read = ReadCorpus::new(&model, corpus, &columns, &features)?;
        let (basis, outcome) = match kept.and_then(|kept| kept.outcome(&model, &read.clauses, &read.rows)) {
            // No vector has been read, so there is no basis yet.
            Some(outcome) => (OnceLock::new(), outcome),
            None => {
                let (basis, outcome) = read.judge(model, &options, &mut features, context)?;
                (basis.into(), outcome)
            }
        };
        let layout = layout.unwrap_or_default().into();
        Ok(Self { options, columns, basis, layout, features: features.into(), outcome, subjects: Vec::new() })
    }

    /// Keeps the outcome and the map in the context's store, for [`crate::Whyclust::kept_under`]. `key` must stand for the
    /// rows, their columns, the options and the model.
    pub fn keep(&self, key: [u8; 32], context: &Context) -> Result<()> {
        Ok(context.keep(OUTCOME_FILE, key, &(self.outcome.kept(), &*self.layout()))?)
    }
}
