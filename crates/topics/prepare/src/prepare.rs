//! How to read the texts, and their vectors.

use std::sync::Arc;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{Embedder, Eraser, Features};
use whyclust_glossary::{Question, Tone};
use whyclust_learn::{note_on_sample, sample_size};
use whyclust_mentions::{Cutter, Genre, Unit, erase_columns};
use whyclust_methods::Method;
use whyclust_model::{Error, Result};
use whyclust_space::Vectors;
use whyclust_texts::{Clauses, Corpus, Distinct};

use crate::options::Options;
use crate::student::Trial;

/// A corpus that is ready to be embedded and clustered.
pub struct Prepared {
    pub(crate) cutter: Cutter,
    /// Whether the texts are cut into clauses, and are feedback.
    pub(crate) is_feedback: bool,
    /// What each box asks for.
    pub(crate) questions: Vec<Question>,
    /// What is read of the texts.
    pub(crate) clauses: Clauses,
    /// So many of the first clauses are learnt from.
    pub(crate) sample: usize,
    pub(crate) features: Features,
    /// Each row's value in each column that must not decide topics.
    pub(crate) ignored: Vec<Vec<String>>,
    /// The trial of the student that is the embedder, until that is over.
    pub(crate) trial: Option<Trial>,
}

/// Reads a corpus, and chooses its embedder. `ignored` has each row's value in each column that must not decide topics.
pub fn prepare(
    corpus: Arc<Corpus>,
    ignored: &[Vec<String>],
    options: &Options,
    embedder: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Prepared> {
    let questions = options.questions_of_boxes()?;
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
    let sample = clauses.count().min(sample_size(options.sample, cutter.by_clause));
    if let Some(k) = options.k.filter(|&k| k > sample + options.known.len()) {
        return Err(whyclust_methods::Error::TooManyTopics { k, distinct: sample }.into());
    }
    note_on_sample(&clauses, sample, cutter.by_clause, context);
    let is_feedback = genre == Some(Genre::Feedback);
    let mut prepared = Prepared {
        cutter,
        is_feedback,
        questions,
        clauses,
        sample,
        features,
        ignored: ignored.into(),
        trial: None,
    };
    prepared.try_student(options, context)?;
    Ok(prepared)
}

impl Prepared {
    /// Whether a box asks for praise or for complaints.
    pub(crate) fn asks_for_tone(&self) -> bool {
        self.questions.iter().any(|question| question.asks_for != Tone::Neutral)
    }

    /// The vectors of the sample, without what the ignored columns put into them. With them, for each term, whether it is a
    /// stop word or gives such a column away.
    pub(crate) fn embed_sample(&mut self, seed: u64, context: &Context) -> Result<(Vectors, Vec<bool>)> {
        let Self { clauses, features, .. } = self;
        let sample: Vec<Distinct> = clauses.distinct().take(self.sample).collect();
        let mut vectors = embed_and_note_reuse(&sample, features, context)?;
        let erases_language =
            features.is_mixed && !features.recipe.is_english_only() && features.recipe.reads_phrases();
        let erased = erase_columns(clauses, vectors.dense_block(), &self.ignored, erases_language, seed);
        if !erased.eraser.is_empty() {
            features.recipe.eraser = erased.eraser;
            vectors = features.vectors(&sample, "embedding", context)?;
        }
        let mut stop = clauses.vocabulary().stops(&features.stop);
        for term in erased.terms {
            stop[term as usize] = true;
        }
        Ok((vectors, stop))
    }

    /// Puts the transformer back in a student's place, as it was before any text was embedded.
    pub(crate) fn dismiss_student(&mut self) {
        self.features.dismiss_student();
        self.features.recipe.eraser = Eraser::default();
    }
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

fn embed_and_note_reuse(sample: &[Distinct], features: &mut Features, context: &Context) -> Result<Vectors> {
    features.take_reused();
    let vectors = features.vectors(sample, "embedding", context)?;
    let reused = features.take_reused();
    if reused > 0 {
        let text = format!("Took {reused} of {} distinct texts from the vector store.", sample.len());
        context.note(Note::new(NoteKind::Speed, text));
    }
    Ok(vectors)
}
