//! The first half of a fit: how to read the texts, and their vectors.

use std::sync::Arc;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{Embedder, Features, Haste};
use whyclust_learn::{note_on_sample, sample_size};
use whyclust_mentions::{Cutter, Genre, Unit, erase_columns};
use whyclust_methods::Method;
use whyclust_model::{Error, Result};
use whyclust_space::Vectors;
use whyclust_texts::{Clauses, Corpus, Distinct};

use crate::options::Options;

/// A corpus that is ready to be clustered.
pub struct Prepared {
    /// How a text is read.
    pub cutter: Cutter,
    /// Whether the texts are cut into clauses, and are feedback.
    pub is_feedback: bool,
    /// What is read of the texts.
    pub clauses: Clauses,
    /// The embedder.
    pub features: Features,
    /// The vectors of the first clauses, which are the sample.
    pub vectors: Vectors,
    /// For each term, whether it is a stop word or gives an ignored column away.
    pub stop: Vec<bool>,
}

/// Reads and embeds a corpus. `ignored` has each row's value in each column that must not decide topics.
pub fn prepare(
    corpus: Arc<Corpus>,
    ignored: &[Vec<String>],
    options: &Options,
    embedder: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Prepared> {
    let mut cutter = if options.read_all { Cutter::default() } else { Cutter::learn(&corpus) };
    cutter.is_masked = options.mask;
    let mut clauses = cutter.cut(corpus.clone(), &Default::default());
    if let Some(note) = cutter.note(&clauses) {
        context.note(note);
    }
    let whole_texts: Vec<Distinct> = clauses.distinct().take(sample_size(options.sample, false)).collect();
    let mut features = Features::learn(&options.embedding, embedder, &whole_texts, context)?;
    if !ignored.is_empty() && features.recipe.sparse_width() > 0 {
        let embedder = features.recipe.source.to_string();
        return Err(whyclust_features::Error::Unused { setting: Setting::Ignore, embedder }.into());
    }
    features.keep(context)?;
    let genre = genre_if_cut(&clauses, options, &mut features, context)?;
    cutter.by_clause = genre.is_some();
    if cutter.by_clause {
        clauses = cutter.cut(corpus, &features.stop);
    }
    let sample: Vec<Distinct> =
        clauses.distinct().take(sample_size(options.sample, cutter.by_clause)).collect();
    if let Some(k) = options.k.filter(|&k| k > sample.len() + options.known.len()) {
        return Err(whyclust_methods::Error::TooManyTopics { k, distinct: sample.len() }.into());
    }
    note_on_sample(&clauses, sample.len(), cutter.by_clause, context);
    let haste = Haste {
        asked: options.fast,
        texts: clauses.count(),
        has_tone: cutter.by_clause || options.tone,
        is_default_method: options.clustering.method == Method::Diffusion,
    };
    features.hasten(&sample, haste, context)?;
    let mut vectors = embed_sample(&sample, &mut features, context)?;

    let erases_language =
        features.is_mixed && !features.recipe.is_english_only() && features.recipe.reads_phrases();
    let erased = erase_columns(&clauses, vectors.dense_block(), ignored, erases_language, options.seed);
    if !erased.eraser.is_empty() {
        features.recipe.eraser = erased.eraser;
        vectors = features.vectors(&sample, "embedding", context)?;
    } else if !ignored.is_empty() {
        let text = "The ignored columns hardly show in the texts, so nothing had to be taken out.";
        context.note(Note::new(NoteKind::Choice, text));
    }
    let mut stop = clauses.vocabulary().stops(&features.stop);
    for term in erased.terms {
        stop[term as usize] = true;
    }
    Ok(Prepared { cutter, is_feedback: genre == Some(Genre::Feedback), clauses, features, vectors, stop })
}

/// The kind of the texts, unless they are read whole. `whole` has each text as one clause.
fn genre_if_cut(
    whole: &Clauses,
    options: &Options,
    features: &mut Features,
    context: &Context,
) -> Result<Option<Genre>> {
    let can_have_clauses = options.clustering.method == Method::Diffusion && !features.recipe.takes_vectors();
    match options.unit {
        Unit::Clause if !can_have_clauses => Err(Error::NoClauses),
        Unit::Clause => Ok(Some(Genre::of(whole, features, context)?)),
        Unit::Auto if can_have_clauses => {
            let genre = Genre::of(whole, features, context)?;
            let (unit, note) = genre.unit();
            context.note(note);
            Ok((unit == Unit::Clause).then_some(genre))
        }
        Unit::Auto | Unit::Text => Ok(None),
    }
}

fn embed_sample(sample: &[Distinct], features: &mut Features, context: &Context) -> Result<Vectors> {
    features.take_reused();
    let vectors = features.vectors(sample, "embedding", context)?;
    let reused = features.take_reused();
    if reused > 0 {
        let text = format!("Took {reused} of {} distinct texts from the vector store.", sample.len());
        context.note(Note::new(NoteKind::Speed, text));
    }
    Ok(vectors)
}
