//! The embedder that a model remembers, and how a fit chooses it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use whyclust_embed_static::{Glove, Vectorizer, Weighting};
use whyclust_hub::{DEFAULT_MODEL, MULTILINGUAL_MODEL};
use whyclust_pooling::Reweighting;
use whyclust_words::{Language, StopList, detect};

use super::{Backend, Features, Identity, Transformer};
use crate::{Context, Embedding, Error, Layers, Pooling, Removal, Result, Text, WordVectors};

/// Where raw parts come from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Source {
    Transformer(Identity),
    Terms(Vectorizer),
    Glove {
        path: PathBuf,
        fingerprint: String,
    },
    /// The caller's own vectors.
    Given,
}

/// All that decides a text's parts.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Embedder {
    pub source: Source,
    /// Known once a text has been embedded.
    pub dense_width: Option<usize>,
    pub removal: Removal,
    pub reweighting: Reweighting,
    /// Codes of the corpus's languages, the main one first.
    languages: Vec<String>,
    extra_stop_words: Vec<String>,
}

impl Embedder {
    pub fn sparse_width(&self) -> usize {
        if let Source::Terms(vectorizer) = &self.source { vectorizer.len() } else { 0 }
    }

    fn languages(&self) -> Vec<Language> {
        self.languages.iter().filter_map(|code| Language::from_code(code)).collect()
    }

    pub fn language(&self) -> Language {
        self.languages().first().copied().unwrap_or(Language::ENGLISH)
    }

    pub fn stop_list(&self) -> StopList {
        let mut list = StopList::new(&self.languages());
        list.extend(&self.extra_stop_words);
        list
    }

    /// Whether this is a transformer that is known to read only English.
    pub fn is_english_only(&self) -> bool {
        matches!(&self.source, Source::Transformer(identity) if identity.name == DEFAULT_MODEL)
    }

    pub fn describe(&self) -> String {
        match &self.source {
            Source::Transformer(identity) => identity.to_string(),
            Source::Terms(vectorizer) => format!("counts of {} terms", vectorizer.len()),
            Source::Glove { path, .. } => format!("GloVe vectors from {}", path.display()),
            Source::Given => "own vectors".into(),
        }
    }
}

impl<'a> Features<'a> {
    /// Chooses an embedder for `texts`, and learns from them what its options need.
    pub fn learn(options: &Embedding, texts: &[Text], context: &'a Context<'a>) -> Result<Self> {
        let plain: Vec<&str> = texts.iter().map(|text| text.text).collect();
        let languages = detect(&plain);
        let given = texts.first().is_some_and(|text| text.vector.is_some());
        let default = if languages.mostly_english { DEFAULT_MODEL } else { MULTILINGUAL_MODEL };
        if !languages.mostly_english {
            let names: Vec<&str> = languages.present.iter().map(|language| language.name()).collect();
            let model =
                if options.model.is_none() && !given { format!("{default} and ") } else { String::new() };
            context.note(format!(
                "The texts are in {}: using {model}the matching stop words.",
                names.join(" and ")
            ));
        }
        let name = options.model.as_deref().unwrap_or(default);
        let (source, backend) = match (name, name.strip_prefix("glove:")) {
            _ if given => (Source::Given, Backend::Given),
            ("tf" | "tfidf", _) => {
                let vectorizer =
                    Vectorizer::fit(&plain, if name == "tf" { Weighting::Tf } else { Weighting::TfIdf })?;
                (Source::Terms(vectorizer.clone()), Backend::Terms(vectorizer))
            }
            (_, Some(path)) => {
                let (glove, path) = (Glove::load(path)?, std::path::absolute(path).map_err(Error::io(path))?);
                (Source::Glove { path, fingerprint: glove.fingerprint() }, Backend::Glove(glove))
            }
            _ => {
                let identity = Identity::resolve(name, options, context)?;
                (
                    Source::Transformer(identity.clone()),
                    Backend::Transformer(Transformer::new(identity, context).into()),
                )
            }
        };
        refuse_unused(options, &source)?;
        let embedder = Embedder {
            source,
            dense_width: None,
            removal: options.remove_stop_words,
            reweighting: Reweighting::default(),
            languages: languages.present.iter().map(|language| language.code().into()).collect(),
            extra_stop_words: options.extra_stop_words.clone(),
        };
        let mut features = Self { stop: embedder.stop_list(), embedder, backend, context };
        features.keep(context.store().is_some())?;
        features.reweight(options, texts)?;
        Ok(features)
    }

    fn reweight(&mut self, options: &Embedding, texts: &[Text]) -> Result<()> {
        let word_vectors = match options.word_vectors {
            WordVectors::Contextual => whyclust_pooling::WordVectors::Contextual,
            WordVectors::Averaged => whyclust_pooling::WordVectors::Averaged,
            WordVectors::AveragedPlusRegular => whyclust_pooling::WordVectors::AveragedPlusRegular,
        };
        let mut reweighting = Reweighting::new(options.pooling == Some(Pooling::Idf), word_vectors);
        if reweighting.uses_terms() {
            self.keep(true)?;
            self.chunks(texts, "weighing words", |indices, embedded| {
                for (&at, embedded) in indices.iter().zip(embedded) {
                    reweighting.learn(&embedded.terms(texts[at].text), embedded.parts.dense.view());
                }
            })?;
            self.embedder.reweighting = reweighting;
        }
        if options.standardize {
            self.keep(true)?;
            let vectors = self.vectors(texts, "measuring dimensions")?;
            self.embedder.reweighting.standardize(vectors.dense_block());
        }
        Ok(())
    }
}

/// An option that the embedder would ignore is an error, so that no run claims a setting that it did not use.
fn refuse_unused(options: &Embedding, source: &Source) -> Result<()> {
    let (transformer, given) = (matches!(source, Source::Transformer(_)), matches!(source, Source::Given));
    let word_vectors = transformer || matches!(source, Source::Glove { .. });
    let unused = [
        ("--model", options.model.is_some() && given),
        ("--remove-stop-words", options.remove_stop_words != Removal::Display && given),
        ("--layers", options.layers != Layers::Last && !transformer),
        ("--word-vectors", options.word_vectors != WordVectors::Contextual && !transformer),
        ("--pooling cls", options.pooling == Some(Pooling::Cls) && !transformer),
        ("--pooling idf", options.pooling == Some(Pooling::Idf) && !word_vectors),
        ("--standardize", options.standardize && matches!(source, Source::Terms(_))),
    ];
    let embedder = if given { "--vectors" } else { options.model.as_deref().unwrap_or_default() };
    match unused.into_iter().find(|(_, unused)| *unused) {
        Some((flag, _)) => Err(Error::Invalid(format!("{flag} does not apply to {embedder}; leave it out"))),
        None => Ok(()),
    }
}
