//! What a model remembers of its embedder.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use whyclust_context::Context;
use whyclust_embed_static::{Glove, Vectorizer};
use whyclust_erase::Eraser;
use whyclust_pooling::Reweighting;
use whyclust_student::Correction;
use whyclust_words::{Language, StopList};

use crate::embedder::Embedder;
use crate::error::{Error, Result};
use crate::lookup::Given;
use crate::options::Removal;
use crate::student::{self, StudentEmbedder};
use crate::transformer::{Identity, Transformer, copy};

const EXPORTED_GLOVE: &str = "glove.txt";

/// Where raw parts come from.
#[derive(Debug, Clone)]
pub enum Source {
    /// A transformer.
    Transformer(Identity),
    /// A table of a transformer's tokens, corrected on one corpus.
    Student(Identity, Arc<Correction>),
    /// Counts of terms.
    Terms(Vectorizer),
    /// A file of word vectors, and its fingerprint.
    Glove(PathBuf, String),
    /// The caller's own vectors.
    Given,
    /// An outside [`Embedder`] of this name.
    Custom(String),
}

/// All that decides a text's parts.
#[derive(Debug, Clone)]
pub struct Recipe {
    /// Where raw parts come from.
    pub source: Source,
    /// The width of their dense block, once a text has been embedded.
    pub dense_width: Option<usize>,
    /// When stop words are removed.
    pub removal: Removal,
    /// What the corpus says about its words and dimensions.
    pub reweighting: Reweighting,
    /// The directions that are taken out of every dense part.
    pub eraser: Eraser,
    /// Whether accents are composed, and unknown emoji read by their names.
    pub tidies: bool,
    /// The corpus's languages, the main one first.
    pub languages: Vec<Language>,
    /// Stop words besides theirs.
    pub extra_stop_words: Vec<String>,
    /// Terms that the embedder is not shown. They are stop words too.
    pub ignored_terms: BTreeSet<String>,
}

impl Recipe {
    /// The width of the parts' sparse block.
    pub fn sparse_width(&self) -> usize {
        if let Source::Terms(vectorizer) = &self.source { vectorizer.len() } else { 0 }
    }

    /// The main language.
    pub fn language(&self) -> Language {
        self.languages.first().copied().unwrap_or(Language::ENGLISH)
    }

    /// The stop words.
    pub fn stop_list(&self) -> StopList {
        let mut list = StopList::new(&self.languages);
        list.extend(&self.extra_stop_words);
        list.extend(&self.ignored_terms);
        list
    }

    /// Whether each text must come with the caller's own vector.
    pub fn takes_vectors(&self) -> bool {
        matches!(self.source, Source::Given)
    }

    /// Whether this is a transformer that is known to read only English.
    pub fn is_english_only(&self) -> bool {
        match &self.source {
            Source::Transformer(identity) | Source::Student(identity, _) => {
                identity.name == whyclust_hub::DEFAULT_MODEL
            }
            _ => false,
        }
    }

    /// Whether it can tell what a short phrase means: it has a dense vector for any text.
    pub fn reads_phrases(&self) -> bool {
        !matches!(self.source, Source::Terms(_) | Source::Given)
    }

    /// The transformer, if a text's vector is the plain sum of what that makes of it.
    pub fn plain_transformer(&self) -> Option<&Identity> {
        let is_plain = self.removal == Removal::Display
            && !self.reweighting.uses_terms()
            && self.reweighting.scales.is_empty();
        match &self.source {
            Source::Transformer(identity) if is_plain => Some(identity),
            _ => None,
        }
    }

    /// Copies what the embedder needs into a folder, for [`Context::with_exported`].
    pub fn export(&self, folder: &Path, context: &Context) -> Result<()> {
        match &self.source {
            Source::Transformer(identity) => identity.export(folder, context),
            Source::Student(identity, _) => student::export(identity, folder, context),
            Source::Glove(path, _) => copy(path, &folder.join(EXPORTED_GLOVE)),
            Source::Custom(name) => Err(Error::Foreign(name.clone())),
            Source::Terms(_) | Source::Given => Ok(()),
        }
    }
}

impl Source {
    pub(crate) fn open(
        &self,
        custom: Option<Box<dyn Embedder>>,
        context: &Context,
    ) -> Result<Box<dyn Embedder>> {
        Ok(match self {
            Self::Transformer(identity) => Box::new(Transformer::new(identity.clone())),
            Self::Student(identity, correction) => {
                Box::new(StudentEmbedder::new(identity.clone(), correction.clone()))
            }
            Self::Terms(vectorizer) => Box::new(vectorizer.clone()),
            Self::Glove(path, fingerprint) => {
                let file = match context.exported() {
                    Some(folder) => folder.join(EXPORTED_GLOVE),
                    None => path.clone(),
                };
                let glove = Glove::load(file)?;
                if glove.fingerprint() != *fingerprint {
                    return Err(Error::Changed(path.display().to_string()));
                }
                Box::new(glove)
            }
            Self::Given => Box::new(Given),
            Self::Custom(name) => {
                custom.filter(|custom| custom.name() == *name).ok_or_else(|| Error::Foreign(name.clone()))?
            }
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Transformer(identity) => identity.fmt(f),
            Self::Student(identity, _) => write!(f, "a fast student of {identity}"),
            Self::Terms(vectorizer) => write!(f, "counts of {} terms", vectorizer.len()),
            Self::Glove(path, _) => write!(f, "GloVe vectors from {}", path.display()),
            Self::Given => f.write_str("own vectors"),
            Self::Custom(name) => f.write_str(name),
        }
    }
}
