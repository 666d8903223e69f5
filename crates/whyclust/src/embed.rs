//! Vectors alone, and fetching a model ahead of time.

use crate::features::{Features, Identity};
use crate::{Context, Corpus, Embedding, Error, Result};
use whyclust_explain::Vectors;

/// The unit vector of each distinct text, in the corpus's order; see [`Corpus::text_of`].
///
/// With `tf`, `tfidf` or GloVe, a text with no known word has a zero vector.
pub fn embed(corpus: &Corpus, options: &Embedding, context: &Context) -> Result<Vectors> {
    if corpus.texts.is_empty() {
        return Err(Error::NoTexts);
    }
    context.stage("embedding", || {
        Features::learn(options, &corpus.texts, context)?.vectors(&corpus.texts, "embedding")
    })
}

/// Fetches a transformer and the runtime and writes its graph, so that later runs need no network.
/// Returns the model's name and revision.
pub fn fetch(options: &Embedding, context: &Context) -> Result<String> {
    let identity =
        Identity::resolve(options.model.as_deref().unwrap_or(whyclust_hub::DEFAULT_MODEL), options, context)?;
    identity.load(context)?;
    Ok(identity.to_string())
}
