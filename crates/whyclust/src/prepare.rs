//! The first half of a fit: how to read the texts, and their vectors.

use std::collections::BTreeSet;
use std::sync::Arc;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{self as features, Embedder, Features};
use whyclust_mentions::{Cutter, Unit, erase_columns};
use whyclust_methods::Method;
use whyclust_model::{Error, Result};
use whyclust_space::Vectors;
use whyclust_texts::{Corpus, Distinct, Passages};

use crate::options::Options;

/// From so many distinct texts, a student that agrees so well with the transformer takes its place unasked.
const FAST_TEXTS: usize = 50_000;
const FAST_AGREEMENT: f32 = 0.7;

pub(crate) struct Prepared {
    pub cutter: Cutter,
    pub passages: Passages,
    pub features: Features,
    /// The vectors of the first units.
    pub vectors: Vectors,
    /// The terms that give an ignored column away.
    pub telling: BTreeSet<u32>,
}

pub(crate) fn prepare(
    corpus: Arc<Corpus>,
    ignored: &[Vec<String>],
    options: &Options,
    own: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Prepared> {
    let mut cutter = if options.read_all { Cutter::default() } else { Cutter::learn(&corpus) };
    let mut passages = cutter.passages(corpus.clone(), &Default::default());
    cutter.note(&passages).into_iter().for_each(|note| context.note(note));
    let mut features = Features::learn(
        &options.embedding,
        own,
        &Vec::from_iter(passages.units().texts().take(options.sample)),
        context,
    )?;
    let unused = |setting, features: &Features| {
        Err(features::Error::Unused { setting, embedder: features.recipe.source.to_string() }.into())
    };
    if !ignored.is_empty() && features.recipe.sparse_width() > 0 {
        return unused(Setting::Ignore, &features);
    }
    features.keep(context)?;
    cutter.clauses = match (
        options.unit,
        options.clustering.method == Method::Diffusion && !features.recipe.takes_vectors(),
    ) {
        (Unit::Clause, false) => return Err(Error::NoClauses),
        (Unit::Auto, true) => Unit::choose(&passages, &mut features, context).map(|(unit, note)| {
            context.note(note);
            unit == Unit::Clause
        })?,
        (unit, _) => unit == Unit::Clause,
    };
    if cutter.clauses {
        passages = cutter.passages(corpus, &features.stop);
    }
    let (units, has_tone) = (passages.units(), cutter.clauses || options.tone);
    let sample: Vec<Distinct> = units.texts().take(options.sample_of(cutter.clauses)).collect();
    if let Some(k) = options.k.filter(|&k| k > sample.len() + options.known.len()) {
        return Err(whyclust_methods::Error::TooManyTopics { k, distinct: sample.len() }.into());
    }
    announce(units, &sample, cutter.clauses, context);
    let is_large =
        units.distinct() >= FAST_TEXTS && !has_tone && options.clustering.method == Method::Diffusion;
    if options.fast.unwrap_or(is_large && features.recipe.plain_transformer().is_some()) {
        hasten(&mut features, &sample, options.fast.is_some(), has_tone, context)?;
    }
    features.take_reused();
    let mut vectors = features.vectors(&sample, "embedding", context)?;
    if let reused @ 1.. = features.take_reused() {
        context.note(Note::new(
            NoteKind::Speed,
            format!("Took {reused} of {} distinct texts from the vector store.", sample.len()),
        ));
    }
    let languages =
        features.is_mixed && !features.recipe.is_english_only() && features.recipe.reads_phrases();
    let erased = erase_columns(&passages, vectors.dense_block(), ignored, languages, options.seed);
    if !erased.eraser.is_empty() {
        features.recipe.eraser = erased.eraser;
        vectors = features.vectors(&sample, "embedding", context)?;
    } else if !ignored.is_empty() {
        context.note(Note::new(
            NoteKind::Choice,
            "The ignored columns hardly show in the texts, so nothing had to be taken out.",
        ));
    }
    Ok(Prepared { cutter, passages, features, vectors, telling: erased.terms })
}

/// Puts a student in the transformer's place, if it was asked for or agrees well.
fn hasten(
    features: &mut Features,
    sample: &[Distinct],
    is_asked: bool,
    has_tone: bool,
    context: &Context,
) -> Result<()> {
    let wanted = |agreement: f32| is_asked || agreement >= FAST_AGREEMENT;
    let agreement = features.distil(sample, wanted, context)?;
    let measured = if agreement.is_nan() {
        "too few texts to measure their agreement".into()
    } else {
        format!("agreement {agreement:.2} on other texts")
    };
    let tone = if has_tone { " Tones are less exact, since it does not see word order." } else { "" };
    context.note(match wanted(agreement) {
        true => Note::new(
            NoteKind::Choice,
            format!(
                "Fast mode: the transformer read a sample, and a student of it reads all ({measured}).{tone}"
            ),
        )
        .remedy(Setting::NoFast, "{} has the transformer read every text."),
        false => Note::new(
            NoteKind::Choice,
            format!("The transformer reads every text, since a student of it did poorly ({measured})."),
        )
        .remedy(Setting::Fast, "{} takes the student all the same."),
    });
    Ok(())
}

fn announce(units: &Corpus, sample: &[Distinct], clauses: bool, context: &Context) {
    if sample.first().is_some_and(|text| text.vector.is_some()) {
        let text =
            "With your own vectors there are no word attributions; topics are described by their keywords.";
        context.note(Note::new(NoteKind::Choice, text));
    }
    if sample.len() < units.distinct() {
        let (some, all, kind) = (sample.len(), units.distinct(), if clauses { "clauses" } else { "texts" });
        let text = format!("Learning from {some} of {all} distinct {kind}; the rule assigns the others.");
        context.note(Note::new(NoteKind::Choice, text).remedy(Setting::Sample, "{} sets how many."));
    }
}
