//! Applying a fitted model to its rows again, and to further waves of them.

use std::sync::Arc;

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_edit::{NewSubject, offer_first};
use whyclust_features::Features;
use whyclust_learn::{Points, SampleVectors, sampled_in_waves};
use whyclust_model::{Model, Predictor, Verdicts};
use whyclust_prepare::Options;
use whyclust_texts::{Corpus, Distinct, Text};

use crate::analysis::Analysis;
use crate::basis::{Basis, Tallied};
use crate::error::Result;
use crate::outcome::Outcome;

/// The points of a corpus under a fitted model, and all that the model says of it.
fn apply(
    model: Model,
    corpus: Corpus,
    columns: &Columns,
    options: &Options,
    features: &mut Features,
    context: &Context,
) -> Result<(Basis, Outcome)> {
    let (rows, _) = columns.read_pooled(corpus.text_ids_by_row(), &model.frame.pools)?;
    let reading = &model.reading;
    let clauses = Arc::new(reading.cutter.cut(corpus.into(), &features.stop));
    let sampled = sampled_in_waves(&clauses, &model, options.sample)?;
    let vectors = context.stage("reading vectors", || {
        features.keep(context)?;
        let sample: Vec<Distinct> = sampled.iter().map(|&id| clauses.get(id)).collect();
        features.vectors(&sample, "reading vectors", context)
    })?;
    let points =
        Points::new(SampleVectors::new(vectors, &reading.subjects, options.seed), sampled, reading, &clauses);
    let verdicts = Verdicts::new(&model, clauses.clone(), points.sampled(), features, context)?;
    let basis = Basis::new(points, &clauses, reading, options, features, context)?;
    let tally = basis.tally(&model, &verdicts, rows.into(), None, features, context)?;
    let tallied = Tallied { model, verdicts, tally, unchanged: Vec::new(), guesses: None, theme_count: None };
    let outcome = basis.describe(tallied, features, context)?;
    features.rest();
    Ok((basis, outcome))
}

/// The new subjects of the last wave, if there have been several.
fn new_subjects(
    basis: &Basis,
    outcome: &Outcome,
    columns: &Columns,
    features: &mut Features,
    context: &Context,
) -> Result<Vec<NewSubject>> {
    let Some(&first_row) = columns.later_waves.last() else { return Ok(Vec::new()) };
    let editor = basis.editor(&outcome.model, &outcome.verdicts, features, context);
    Ok(context.stage("looking for new subjects", || editor.new_subjects(first_row))?)
}

impl Analysis {
    pub(crate) fn restore(
        corpus: Corpus,
        mut columns: Columns,
        predictor: Predictor,
        options: Options,
        context: &Context,
    ) -> Result<Self> {
        let Predictor { model, mut features } = predictor;
        columns.read_for_good()?;
        let (basis, outcome) = apply(model, corpus, &columns, &options, &mut features, context)?;
        Ok(Self { options, columns, basis, features: features.into(), outcome, subjects: Vec::new() })
    }

    /// Adds a wave of texts under the same topics, and looks for its new subjects. `columns` has the wave's own ratings,
    /// dates and groups. Its ratings are read on the earlier scale. Earlier rows keep their numbers and topics,
    /// and a failure changes nothing.
    pub fn add(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
        columns: &Columns,
        context: &Context,
    ) -> Result<()> {
        let texts: Vec<_> = texts.into_iter().collect();
        let rows: Vec<Option<Text>> = texts.iter().map(|text| Some(Text::new(text.as_ref()))).collect();
        self.add_rows(&rows, columns, context)
    }

    /// The same for rows that may lack a text or have their own vectors.
    pub fn add_rows(&mut self, rows: &[Option<Text>], columns: &Columns, context: &Context) -> Result<()> {
        if rows.iter().all(Option::is_none) {
            return Err(whyclust_features::Error::NoTexts.into());
        }
        let mut later = columns.clone();
        let has_text: Vec<bool> = rows.iter().map(Option::is_some).collect();
        for note in self.columns.settle_wave(&mut later, &has_text, |_| true)? {
            context.note(note);
        }
        let columns = self.columns.followed_by(self.corpus().rows(), &later, rows.len())?;
        let mut features = self.features();
        let wave = self.model().reading.corpus(rows, &mut features.masker, context)?;
        let all_rows = self.corpus().by_row().chain(wave.by_row());
        let texts = all_rows.map(|row| row.map(|text| text.as_text()));
        let corpus = Corpus::in_waves(texts, &columns.later_waves)?;
        let (basis, outcome) =
            apply(self.model().clone(), corpus, &columns, &self.options, &mut features, context)?;
        columns.check_direction(&outcome.tally)?;
        let subjects = new_subjects(&basis, &outcome, &columns, &mut features, context)?;
        drop(features);
        self.columns = columns;
        self.basis = basis;
        self.outcome = outcome;
        offer_first(&mut self.subjects, &subjects);
        Ok(())
    }

    /// Looks for the new subjects of the last wave of a restored analysis.
    pub fn find_new_subjects(&self, context: &Context) -> Result<Vec<NewSubject>> {
        new_subjects(&self.basis, &self.outcome, &self.columns, &mut self.features(), context)
    }
}
