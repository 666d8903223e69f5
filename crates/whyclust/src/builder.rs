//! Setting up a fit.

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_features::{Embedder, Masker};
use whyclust_mentions::Unit;
use whyclust_methods::Method;
use whyclust_model::{Model, masked_corpus};
use whyclust_prepare::Options;
use whyclust_texts::Corpus;

use crate::analysis::Analysis;
use crate::error::Result;
use crate::fit::{self, Fitted};

/// The settings and surroundings of a fit.
#[derive(Default)]
#[must_use]
pub struct Whyclust {
    options: Options,
    columns: Columns,
    context: Context,
    embedder: Option<Box<dyn Embedder>>,
    is_masked: bool,
    key: Option<[u8; 32]>,
}

impl Whyclust {
    /// The defaults: the model suits the language, and the number of topics suits the texts.
    pub fn builder() -> Self {
        Self::default()
    }

    /// Sets every option at once.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Sets the number of topics.
    pub fn topics(mut self, k: usize) -> Self {
        self.options.k = Some(k);
        self
    }

    /// Sets what gets a topic: whole texts, or their clauses.
    pub fn unit(mut self, unit: Unit) -> Self {
        self.options.unit = unit;
        self
    }

    /// Sets each text's rating: a number, stars, or a step of a worded scale. An empty one is missing.
    pub fn ratings(self, ratings: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { columns: self.columns.ratings(ratings), ..self }
    }

    /// Sets all that is known of the rows besides their texts: dates, groups, ratings, codes and more.
    pub fn columns(self, columns: Columns) -> Self {
        Self { columns, ..self }
    }

    /// Sets the method.
    pub fn method(mut self, method: Method) -> Self {
        self.options.clustering.method = method;
        self
    }

    /// Sets the model: a hub name, a folder, `tf`, `tfidf` or `glove:FILE`.
    pub fn model(mut self, name: &str) -> Self {
        self.options.embedding.model = Some(name.into());
        self
    }

    /// Sets the seed of every random step.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Takes an embedder of the caller's own.
    pub fn embedder(self, embedder: impl Embedder + 'static) -> Self {
        Self { embedder: Some(Box::new(embedder)), ..self }
    }

    /// Says that the texts have been through a [`Masker`], so that [`Options::mask`] need not mask them again.
    pub fn already_masked(self) -> Self {
        Self { is_masked: true, ..self }
    }

    /// Lets [`Self::restore`] take what [`Analysis::keep`] has kept under this key, and so score no text again.
    pub fn kept_under(self, key: Option<[u8; 32]>) -> Self {
        Self { key, ..self }
    }

    /// Lends the fit a store, and hears its progress and notes.
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Finds the topics of some texts, and explains each.
    pub fn fit(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Analysis> {
        Ok(self.fit_corpus(Corpus::from_texts(texts))?.analysis)
    }

    /// The same for rows that may lack a text or have their own vectors, with what else the method found.
    pub fn fit_corpus(mut self, mut corpus: Corpus) -> Result<Fitted> {
        if self.options.mask {
            let mut masker = Masker::default();
            let examples = self.options.known.iter_mut().flat_map(|topic| &mut topic.examples);
            masker.mask_in_place(examples, &self.context)?;
            if !self.is_masked {
                let rows = corpus.by_row().map(|row| row.map(|text| text.as_text()));
                corpus = masked_corpus(&rows.collect::<Vec<_>>(), &mut masker, &self.context)?;
            }
        }
        fit::fit(corpus, self.columns, self.options, self.embedder, &self.context)
    }

    /// Applies a saved model again to the corpus that it was fitted to with these options, and to any later waves.
    pub fn restore(self, corpus: Corpus, model: Model) -> Result<Analysis> {
        let predictor = whyclust_model::Predictor::with_embedder(model, self.embedder, &self.context)?;
        Analysis::restore(corpus, self.columns, predictor, self.options, self.key, &self.context)
    }
}
