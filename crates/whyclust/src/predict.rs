//! Topics and explanations for new texts.

use crate::features::Features;
use crate::{Context, Corpus, Document, Error, Label, Model, Result, Text};

/// A model with its embedder loaded. A text's answer does not depend on what it is predicted with.
pub struct Predictor<'a> {
    pub(crate) model: &'a Model,
    pub(crate) features: Features<'a>,
}

impl<'a> Predictor<'a> {
    /// Prepares a model for use. Texts in the context's store, if it has one, are not embedded again.
    pub fn new(model: &'a Model, context: &'a Context<'a>) -> Result<Self> {
        let mut features = Features::open(model.embedder.clone(), context)?;
        features.keep(context.store().is_some())?;
        Ok(Self { model, features })
    }

    /// The model.
    pub fn model(&self) -> &'a Model {
        self.model
    }

    /// A document for each row, numbered from 0. `None` stands for a row with no text.
    pub fn predict(&mut self, rows: &[Option<Text>]) -> Result<Vec<Document>> {
        let (model, corpus) = (self.model, Corpus::new(rows.iter().copied())?);
        let verdicts = self.features.map(&corpus.texts, "predicting", |text, mut embedded| {
            let x = model.read(corpus.texts[text].text, &mut embedded);
            model.judge(&corpus.texts[text], &embedded, &x, Label::Rule, None)
        })?;
        let document = |row| match corpus.text_of(row) {
            Some(text) => verdicts[text].document(row, &corpus.texts[text], model.method),
            None => Document::without_text(row),
        };
        Ok((0..rows.len()).map(document).collect())
    }

    /// Explains a text whose topic comes from `label` against `versus`, or else against the runner-up.
    pub fn explain(&mut self, text: Text, label: Label, versus: Option<usize>) -> Result<Document> {
        let model = self.model;
        versus.map(|versus| model.topic(versus)).transpose()?;
        let judge = |_, mut embedded| {
            let x = model.read(text.text, &mut embedded);
            model.judge(&text, &embedded, &x, label, versus)
        };
        let document = self.features.map(&[text], "predicting", judge)?[0].document(0, &text, model.method);
        match versus {
            Some(versus) if document.explained_topic() == Some(versus) => Err(Error::Invalid(format!(
                "the text is in topic {versus} already; give --versus another topic"
            ))),
            _ => Ok(document),
        }
    }
}

impl Model {
    /// A document for each text. Use a [`Predictor`] to load the embedder once for many calls.
    pub fn predict(&self, texts: &[&str]) -> Result<Vec<Document>> {
        let rows: Vec<Option<Text>> = texts.iter().map(|text| Some(Text::new(text))).collect();
        Predictor::new(self, &Context::default())?.predict(&rows)
    }
}
