//! Choosing an embedder for a corpus, and learning from the corpus what its options need.

use std::collections::BTreeSet;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_embed_static::{Glove, Vectorizer, Weighting};
use whyclust_erase::Eraser;
use whyclust_explain::Vectors;
use whyclust_hub::{DEFAULT_MODEL, MULTILINGUAL_MODEL};
use whyclust_pooling::Reweighting;
use whyclust_texts::{Corpus, Distinct};
use whyclust_words::{Language, composed, detect};

use crate::embedder::Embedder;
use crate::error::{Error, Result};
use crate::features::Features;
use crate::lookup::Given;
use crate::options::{Embedding, Layers, Pooling, Removal, WordVectors};
use crate::recipe::{Recipe, Source};
use crate::transformer::{Identity, Transformer};

impl Features {
    /// Takes the `custom` embedder, or else chooses one for `texts`, and learns from them what the options need.
    pub fn learn(
        options: &Embedding,
        custom: Option<Box<dyn Embedder>>,
        texts: &[Distinct],
        context: &Context,
    ) -> Result<Self> {
        let has_vectors = texts.first().ok_or(Error::NoTexts)?.vector.is_some();
        let strings: Vec<&str> = texts.iter().map(|text| text.text).collect();
        let languages = detect(&strings);
        let is_english = languages.mostly_english && !languages.is_mixed;
        let default_model = if is_english { DEFAULT_MODEL } else { MULTILINGUAL_MODEL };
        if !is_english {
            let uses_default = options.model.is_none() && custom.is_none() && !has_vectors;
            let chosen_model = uses_default.then_some(default_model);
            context.note(language_note(&languages.present, languages.is_mixed, chosen_model));
        }

        let (source, embedder): (Source, Box<dyn Embedder>) = match custom {
            Some(custom) => (Source::Custom(custom.name()), custom),
            None if has_vectors => (Source::Given, Box::new(Given)),
            None => {
                let name = options.model.as_deref().unwrap_or(default_model);
                named_embedder(name, options, &strings, context)?
            }
        };
        if let Some(setting) = unused_setting(options, &source) {
            return Err(Error::Unused { setting, embedder: embedder.name() });
        }
        let recipe = Recipe {
            source,
            dense_width: None,
            removal: options.remove_stop_words,
            reweighting: Reweighting::default(),
            eraser: Eraser::default(),
            tidies: true,
            languages: languages.present,
            extra_stop_words: options.extra_stop_words.clone(),
            ignored_terms: BTreeSet::new(),
        };
        let mut features = Self::new(recipe, embedder, context);
        features.is_mixed = languages.is_mixed;
        features.ignore(&options.ignore_words);
        features.reweight(options, texts, context)?;
        Ok(features)
    }

    /// The unit vector of each of a corpus's distinct texts.
    pub fn embed_all(corpus: &Corpus, options: &Embedding, context: &Context) -> Result<Vectors> {
        let texts: Vec<Distinct> = corpus.texts().collect();
        context.stage("embedding", || {
            Self::learn(options, None, &texts, context)?.vectors(&texts, "embedding", context)
        })
    }

    fn reweight(&mut self, options: &Embedding, texts: &[Distinct], context: &Context) -> Result<()> {
        let mut reweighting =
            Reweighting::new(options.pooling == Some(Pooling::Idf), options.word_vectors.into());
        if reweighting.uses_terms() {
            self.keep(context)?;
            self.chunks(texts, "weighing words", context, |indices, embedded| {
                for (&index, embedded) in indices.iter().zip(embedded) {
                    let terms: Vec<&str> = texts[index].terms().collect();
                    reweighting.learn(&terms, embedded.parts.dense.view());
                }
            })?;
            self.recipe.reweighting = reweighting;
        }
        if options.standardize {
            self.keep(context)?;
            let vectors = self.vectors(texts, "measuring dimensions", context)?;
            self.recipe.reweighting.standardize(vectors.dense_block());
        }
        Ok(())
    }
}

/// Tells the user what follows from texts that are not all English.
fn language_note(languages: &[Language], is_mixed: bool, chosen_model: Option<&str>) -> Note {
    let mut names: Vec<&str> = languages.iter().map(|language| language.name()).collect();
    if is_mixed && names.len() == 1 {
        names.push("other languages");
    }
    let names = names.join(" and ");
    let model = chosen_model.map(|model| format!("{model} and ")).unwrap_or_default();
    Note::new(NoteKind::Choice, format!("The texts are in {names}: using {model}the matching stop words."))
}

/// The embedder that [`Embedding::model`] calls `name`, and what a recipe remembers of it.
fn named_embedder(
    name: &str,
    options: &Embedding,
    texts: &[&str],
    context: &Context,
) -> Result<(Source, Box<dyn Embedder>)> {
    if matches!(name, "tf" | "tfidf") {
        let weighting = if name == "tf" { Weighting::Tf } else { Weighting::TfIdf };
        let composed_texts: Vec<_> = texts.iter().map(|text| composed(text)).collect();
        let texts: Vec<&str> = composed_texts.iter().map(|text| &**text).collect();
        let vectorizer = Vectorizer::fit(&texts, weighting)?;
        return Ok((Source::Terms(vectorizer.clone()), Box::new(vectorizer)));
    }
    if let Some(path) = name.strip_prefix("glove:") {
        let glove = Glove::load(path)?;
        let path = std::path::absolute(path).map_err(Error::io(path))?;
        return Ok((Source::Glove(path, glove.fingerprint()), Box::new(glove)));
    }
    let identity = Identity::resolve(name, options, context)?;
    Ok((Source::Transformer(identity.clone()), Box::new(Transformer::new(identity))))
}

/// An option that the embedder would ignore is an error, so that no run claims a setting that it did not use.
fn unused_setting(options: &Embedding, source: &Source) -> Option<Setting> {
    let is_transformer = matches!(source, Source::Transformer(_));
    let is_given = matches!(source, Source::Given);
    let is_counts = matches!(source, Source::Terms(_));
    let checks = [
        (Setting::Model, options.model.is_some() && matches!(source, Source::Given | Source::Custom(_))),
        (Setting::RemoveStopWords, options.remove_stop_words != Removal::Display && is_given),
        (Setting::IgnoreWords, !options.ignore_words.is_empty() && is_given),
        (Setting::Layers, options.layers != Layers::Last && !is_transformer),
        (Setting::WordVectors, options.word_vectors != WordVectors::Contextual && !is_transformer),
        (Setting::Pooling, options.pooling == Some(Pooling::Cls) && !is_transformer),
        (Setting::Pooling, options.pooling == Some(Pooling::Idf) && (is_given || is_counts)),
        (Setting::Standardize, options.standardize && is_counts),
    ];
    checks.into_iter().find_map(|(setting, is_unused)| is_unused.then_some(setting))
}
