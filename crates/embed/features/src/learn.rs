//! Choosing an embedder for a corpus, and learning from the corpus what its options need.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_embed_static::{Glove, Vectorizer, Weighting};
use whyclust_erase::Eraser;
use whyclust_explain::Vectors;
use whyclust_hub::{DEFAULT_MODEL, MULTILINGUAL_MODEL};
use whyclust_pooling::Reweighting;
use whyclust_texts::{Corpus, Distinct};
use whyclust_words::detect;

use crate::embedder::Embedder;
use crate::error::{Error, Result};
use crate::features::Features;
use crate::lookup::Given;
use crate::options::{Embedding, Layers, Pooling, Removal, WordVectors};
use crate::recipe::{Recipe, Source};
use crate::transformer::{Identity, Transformer};

impl Features {
    /// Takes `own`, or else chooses an embedder for `texts`, and learns from them what the options need.
    pub fn learn(
        options: &Embedding,
        own: Option<Box<dyn Embedder>>,
        texts: &[Distinct],
        context: &Context,
    ) -> Result<Self> {
        let given = texts.first().ok_or(Error::NoTexts)?.vector.is_some();
        let plain: Vec<&str> = texts.iter().map(|text| text.text).collect();
        let languages = detect(&plain);
        let is_english = languages.mostly_english && !languages.is_mixed;
        let default = if is_english { DEFAULT_MODEL } else { MULTILINGUAL_MODEL };
        if !is_english {
            let mut names: Vec<&str> = languages.present.iter().map(|language| language.name()).collect();
            names.extend((languages.is_mixed && names.len() == 1).then_some("other languages"));
            let is_chosen = options.model.is_none() && own.is_none() && !given;
            let model = if is_chosen { format!("{default} and ") } else { String::new() };
            let text =
                format!("The texts are in {}: using {model}the matching stop words.", names.join(" and "));
            context.note(Note::new(NoteKind::Choice, text));
        }
        let name = options.model.as_deref().unwrap_or(default);
        let (source, embedder): (_, Box<dyn Embedder>) = match (own, name, name.strip_prefix("glove:")) {
            (Some(own), ..) => (Source::Custom(own.name()), own),
            _ if given => (Source::Given, Box::new(Given)),
            (_, "tf" | "tfidf", _) => {
                let composed: Vec<_> = plain.iter().map(|text| whyclust_words::composed(text)).collect();
                let vectorizer = Vectorizer::fit(
                    &Vec::from_iter(composed.iter().map(|text| &**text)),
                    if name == "tf" { Weighting::Tf } else { Weighting::TfIdf },
                )?;
                (Source::Terms(vectorizer.clone()), Box::new(vectorizer))
            }
            (.., Some(path)) => {
                let (glove, path) = (Glove::load(path)?, std::path::absolute(path).map_err(Error::io(path))?);
                (Source::Glove(path, glove.fingerprint()), Box::new(glove))
            }
            _ => {
                let identity = Identity::resolve(name, options, context)?;
                (Source::Transformer(identity.clone()), Box::new(Transformer::new(identity)))
            }
        };
        if let Some(setting) = unused(options, &source) {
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
        };
        let mut features = Self::new(recipe, embedder, context)?;
        features.is_mixed = languages.is_mixed;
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
                for (&at, embedded) in indices.iter().zip(embedded) {
                    reweighting.learn(&Vec::from_iter(texts[at].terms()), embedded.parts.dense.view());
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

/// An option that the embedder would ignore is an error, so that no run claims a setting that it did not use.
fn unused(options: &Embedding, source: &Source) -> Option<Setting> {
    let (transformer, given) = (matches!(source, Source::Transformer(_)), matches!(source, Source::Given));
    let counts = matches!(source, Source::Terms(_));
    let unused = [
        (Setting::Model, options.model.is_some() && matches!(source, Source::Given | Source::Custom(_))),
        (Setting::RemoveStopWords, options.remove_stop_words != Removal::Display && given),
        (Setting::Layers, options.layers != Layers::Last && !transformer),
        (Setting::WordVectors, options.word_vectors != WordVectors::Contextual && !transformer),
        (Setting::Pooling, options.pooling == Some(Pooling::Cls) && !transformer),
        (Setting::Pooling, options.pooling == Some(Pooling::Idf) && (given || counts)),
        (Setting::Standardize, options.standardize && counts),
    ];
    unused.into_iter().find_map(|(setting, unused)| unused.then_some(setting))
}
