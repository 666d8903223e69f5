//! Applying a fitted model to its rows again, or taking what it said of them from the store.

use std::sync::{Arc, OnceLock};

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_model::{Model, Predictor, Verdicts};
use whyclust_outcome::{Kept, Outcome};
use whyclust_prepare::Options;
use whyclust_texts::Corpus;

use crate::analysis::{Analysis, Layout};
use crate::basis::{Basis, Tallied};
use crate::error::Result;

/// The file in the store that [`Analysis::keep`] writes.
pub const OUTCOME_FILE: &str = "outcome.bin";

/// All that a fitted model says of a corpus. If that was `kept`, no vector is read, and so there is no basis yet.
pub(crate) fn apply(
    model: Model,
    corpus: Corpus,
    columns: &Columns,
    options: &Options,
    kept: Option<Kept>,
    features: &mut Features,
    context: &Context,
) -> Result<(OnceLock<Basis>, Outcome)> {
    let (rows, _) = columns.read_pooled(corpus.text_ids_by_row(), &model.frame.pools)?;
    let rows = Arc::new(rows);
    let clauses = Arc::new(model.reading.cutter.cut(corpus.into(), &features.stop));
    if let Some(outcome) = kept.and_then(|kept| kept.outcome(&model, &clauses, &rows)) {
        return Ok((OnceLock::new(), outcome));
    }
    let basis = Basis::read(&model, &clauses, options, features, context)?;
    let verdicts = Verdicts::new(&model, clauses, basis.points.sampled(), features, context)?;
    let tally = basis.tally(&model, &verdicts, rows, None, features, context)?;
    let tallied = Tallied { model, verdicts, tally, unchanged: Vec::new(), guesses: None, theme_count: None };
    let outcome = basis.describe(tallied, features, context)?;
    features.rest();
    Ok((basis.into(), outcome))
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
        let (basis, outcome) = apply(model, corpus, &columns, &options, kept, &mut features, context)?;
        let layout = layout.unwrap_or_default().into();
        Ok(Self { options, columns, basis, layout, features: features.into(), outcome, subjects: Vec::new() })
    }

    /// Keeps the outcome and the map in the context's store, for [`crate::Whyclust::kept_under`]. `key` must stand for the
    /// rows, their columns, the options and the model.
    pub fn keep(&self, key: [u8; 32], context: &Context) -> Result<()> {
        Ok(context.keep(OUTCOME_FILE, key, &(self.outcome.kept(), &*self.layout()))?)
    }
}
