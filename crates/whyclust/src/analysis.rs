//! A model together with the rows that it was fitted to.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_describe::{Theme, Topic, WordQuality};
use whyclust_document::{Document, Explanation};
use whyclust_edit::NewSubject;
use whyclust_features::Features;
use whyclust_findings::Finding;
use whyclust_glossary::{ClauseId, Row, TopicId};
use whyclust_learn::{Points, sampled_in_waves};
use whyclust_model::{Label, Model, Predictor};
use whyclust_outcome::Outcome;
use whyclust_prepare::Options;
use whyclust_tally::{Filter, Mention, StatementCount, Tally};
use whyclust_texts::{Corpus, Text};

use crate::basis::Basis;
use crate::error::Result;

/// Some clauses, and the place of each on the map.
pub(crate) type Layout = (Vec<ClauseId>, Vec<[f32; 2]>);

/// Rows, their vectors, a model, and all that it says about them. An edit redoes only what it changes.
pub struct Analysis {
    pub(crate) options: Options,
    pub(crate) columns: Columns,
    /// Read when it is first needed, if the outcome came from the store.
    pub(crate) basis: OnceLock<Basis>,
    /// The map that was last drawn.
    pub(crate) layout: Mutex<Layout>,
    /// Embedding fills caches, but changes no result, so it needs no exclusive access to the analysis.
    pub(crate) features: Mutex<Features>,
    pub(crate) outcome: Outcome,
    pub(crate) subjects: Vec<NewSubject>,
}

impl Analysis {
    /// The topics, by rising id.
    pub fn topics(&self) -> &[Topic] {
        &self.outcome.topics
    }

    /// Broad groups of topics, largest first. Empty when there are few topics.
    pub fn themes(&self) -> Vec<Theme> {
        self.outcome.themes()
    }

    /// Every mention, row by row: its span, its topic and its tone.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.tally().mentions()
    }

    /// What people say again and again under each topic, the statement in most texts first.
    pub fn statements(&self) -> Vec<StatementCount<'_>> {
        self.tally().count_statements(&Filter::default())
    }

    /// What stands out, the most important first. [`Outcome::insights`] has the figures behind them.
    pub fn findings(&self) -> Vec<Finding> {
        self.outcome.insights().findings
    }

    /// A row's main topic.
    pub fn topic_of(&self, row: impl Into<Row>) -> Option<TopicId> {
        self.outcome.topics_of(row.into()).first().copied()
    }

    /// A row's topics, and each word's score.
    pub fn document(&self, row: impl Into<Row>) -> Document {
        self.outcome.document(row.into())
    }

    /// Why a row has its topics, for reading.
    pub fn explain(&self, row: impl Into<Row>) -> Explanation {
        self.model().explanation(self.document(row), true, None)
    }

    /// A document for each of some new rows, which do not join the analysis.
    pub fn predict(&self, rows: &[Option<Text>], context: &Context) -> Result<Vec<Document>> {
        Ok(self.model().documents(rows, Label::Rule, None, &mut self.features(), context)?)
    }

    /// How good the topics' words are.
    pub fn word_quality(&self, context: &Context) -> Result<WordQuality> {
        if let Some(known) = self.outcome.word_quality.get() {
            return Ok(known.clone());
        }
        let describer = &self.basis(context)?.describer;
        let quality = describer.word_quality(self.outcome.verdicts.clauses(), self.topics());
        Ok(self.outcome.word_quality.get_or_init(|| quality).clone())
    }

    /// A place in the plane for each of some clauses that were learnt from.
    pub fn map(&self, clauses: &[ClauseId], context: &Context) -> Result<Vec<[f32; 2]>> {
        let (drawn, places) = self.layout().clone();
        if drawn == clauses {
            return Ok(places);
        }
        let points = self.points(context)?;
        let shown: Vec<usize> = clauses.iter().filter_map(|&clause| points.point(clause)).collect();
        let places = whyclust_methods::map(&points.space, &shown, context)?;
        *self.layout() = (clauses.into(), places.clone());
        Ok(places)
    }

    pub(crate) fn layout(&self) -> MutexGuard<'_, Layout> {
        self.layout.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The model, and all that it says of the rows.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.outcome.model
    }

    /// The table of mentions, to filter and count.
    pub fn tally(&self) -> &Tally {
        &self.outcome.tally
    }

    /// The rows and their distinct texts.
    pub fn corpus(&self) -> &Corpus {
        self.outcome.verdicts.corpus()
    }

    /// The clauses that were learnt from, by rising id.
    pub fn sampled(&self) -> Result<Vec<ClauseId>> {
        Ok(sampled_in_waves(self.outcome.verdicts.clauses(), self.model(), self.options.sample)?)
    }

    /// Their vectors. This may need the embedder, so [`Self::features`] must not be held.
    pub fn points(&self, context: &Context) -> Result<&Points> {
        Ok(&self.basis(context)?.points)
    }

    pub(crate) fn basis(&self, context: &Context) -> Result<&Basis> {
        if let Some(basis) = self.basis.get() {
            return Ok(basis);
        }
        let clauses = self.outcome.verdicts.clauses();
        let basis = Basis::read(self.model(), clauses, &self.options, &mut self.features(), context)?;
        Ok(self.basis.get_or_init(|| basis))
    }

    /// What is known of the rows besides their texts.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// The settings of the fit.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The embedder. Other calls that embed wait until this is dropped.
    pub fn features(&self) -> MutexGuard<'_, Features> {
        self.features.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The model with its embedder, without the rows.
    pub fn into_predictor(self) -> Predictor {
        let features = self.features.into_inner().unwrap_or_else(PoisonError::into_inner);
        Predictor { model: self.outcome.model, features }
    }
}
