//! Topics and explanations for new texts.

use whyclust_context::Context;
use whyclust_features::{Embedder, Features};
use whyclust_texts::{Corpus, Text};

use crate::document::Document;
use crate::error::{Error, Result};
use crate::frame::Label;
use crate::model::Model;
use crate::verdicts::{Ask, Verdicts};

/// A model with its embedder. A text's answer does not depend on what it is predicted with.
pub struct Predictor {
    /// The model.
    pub model: Model,
    /// Its embedder.
    pub features: Features,
}

impl Predictor {
    /// Prepares a model for use. Texts in the context's store, if it has one, are not embedded again.
    pub fn new(model: Model, context: &Context) -> Result<Self> {
        Self::with_embedder(model, None, context)
    }

    /// The same for a model that may have been fitted with an embedder of the caller's own.
    pub fn with_embedder(model: Model, own: Option<Box<dyn Embedder>>, context: &Context) -> Result<Self> {
        Ok(Self { features: Features::open(model.reading.recipe.clone(), own, context)?, model })
    }

    fn judge(&mut self, rows: &[Option<Text>], ask: Ask, context: &Context) -> Result<Vec<Document>> {
        use rayon::prelude::*;
        let passages = self
            .model
            .reading
            .cutter
            .passages(Corpus::new(rows.iter().copied())?.into(), &self.features.stop);
        let (verdicts, model) =
            (Verdicts::ask(&self.model, passages.into(), ask, &mut self.features, context)?, &self.model);
        Ok((0..rows.len()).into_par_iter().map(|row| verdicts.document(model, row)).collect())
    }

    /// A document for each row, numbered from 0. `None` stands for a row with no text.
    pub fn predict(&mut self, rows: &[Option<Text>], context: &Context) -> Result<Vec<Document>> {
        self.judge(rows, Ask::Answer(Label::Rule, None), context)
    }

    /// Explains a text whose topic comes from `label` against `versus`, or else against the runner-up.
    pub fn explain(
        &mut self,
        text: Text,
        label: Label,
        versus: Option<usize>,
        context: &Context,
    ) -> Result<Document> {
        let usual = self.judge(&[Some(text)], Ask::Answer(label, None), context)?.remove(0);
        let Some(versus) = versus else { return Ok(usual) };
        self.model.frame.topic(versus)?;
        if usual.explained_topic() == Some(versus) {
            return Err(Error::SameTopic(versus));
        }
        // Other margins must not change which topic is the main one.
        let key = Corpus::new([Some(text)])?.text(0).key;
        let frame = self.model.frame.clone();
        self.model.frame.corrections.entry(key).or_default().main = usual.topic;
        let documents = self.judge(&[Some(text)], Ask::Answer(label, Some(versus)), context);
        self.model.frame = frame;
        Ok(documents?.remove(0))
    }
}

impl Model {
    /// A document for each text. Use a [`Predictor`] to load the embedder once for many calls.
    pub fn predict(&self, texts: &[&str]) -> Result<Vec<Document>> {
        let (rows, context) =
            (Vec::from_iter(texts.iter().map(|text| Some(Text::new(text)))), Context::default());
        Predictor::new(self.clone(), &context)?.predict(&rows, &context)
    }
}
