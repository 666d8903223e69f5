//! From a corpus to an analysis: by fitting it, or from a saved model.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{Embedder, Eraser};
use whyclust_mentions::{Opinions, erase_brands, topics_for_clauses, unreadable};
use whyclust_methods::{Method, Partition, settle};
use whyclust_model::{Code, Error, Frame, Known, Model, Points, Predictor, Reading, Result, subjects_of};
use whyclust_space::{Space, Vectors};
use whyclust_texts::Corpus;

use crate::analysis::Analysis;
use crate::options::{Columns, Options};
use crate::prepare::{Prepared, prepare};

/// An analysis, and what the method found on the way that no model keeps.
pub struct Fitted {
    /// The analysis.
    pub analysis: Analysis,
    /// The method's own labels, coordinates and figures, for each of [`Analysis::points`].
    pub partition: Partition,
}

/// The space in which subjects are found, and the embedder's own vectors if that has others.
fn space_of(vectors: Vectors, subjects: &Eraser, seed: u64) -> (Space, Option<Vectors>) {
    match subjects_of(&vectors, subjects) {
        Some(own) => (Space::new(own, seed), Some(vectors)),
        None => (Space::new(vectors, seed), None),
    }
}

pub(crate) fn fit(
    corpus: Corpus,
    columns: Columns,
    options: Options,
    own: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Fitted> {
    let Prepared { cutter, passages, mut features, vectors, telling } =
        context.stage("embedding", || prepare(corpus.into(), &columns.ignored, &options, own, context))?;
    let (units, clauses, sample, clustering) =
        (passages.units(), cutter.clauses, vectors.rows(), options.clustering_of(cutter.clauses));
    let wants_tone = clauses || options.tone;
    if wants_tone && !features.recipe.reads_phrases() {
        context.note(
            Note::new(
                NoteKind::Choice,
                "There are no tones: they need a model of words, such as the default one.",
            )
            .remedy(Setting::Model, "Leave out {}."),
        );
    }
    let opinions = (wants_tone && features.recipe.reads_phrases())
        .then(|| Opinions::embed(&mut features, context))
        .transpose()?;
    let tone = opinions
        .as_ref()
        .map(|opinions| context.stage("learning tone", || opinions.tone(&passages, &mut features, context)))
        .transpose()?;
    let opinions = opinions.filter(|_| clauses);
    let (mut subjects, mut stop) = (
        opinions.as_ref().map(Opinions::subjects).unwrap_or_default(),
        units.vocabulary().stops(&features.stop),
    );
    telling.iter().for_each(|&term| stop[term as usize] = true);
    if opinions.is_some() {
        erase_brands(&passages, vectors.dense_block(), &mut subjects, &mut stop);
    }
    let known = Known::embed(&options.known, &subjects, &mut features, context)?;
    features.rest_if_large(sample);

    let (space, whole) = space_of(vectors, &subjects, options.seed);
    // Words would keep the texts of each language together.
    let diffuses = clustering.method == Method::Diffusion
        || (options.k.is_none() && clustering.method != Method::Density);
    let space = if diffuses && !features.is_mixed {
        space.with_words(|unit| units.text(unit).content(&stop))
    } else {
        space
    };
    let mut copies = vec![0; space.points()];
    let is_unread = unreadable(units, sample, &features.recipe, context);
    (0..sample)
        .filter(|&unit| !is_unread[unit])
        .for_each(|unit| copies[space.point_of[unit]] += units.text(unit).copies);
    let fixed = options.known.len();
    let asked = options.k.or(clauses.then(|| topics_for_clauses(space.points(), fixed)));
    let mut partition =
        settle(&space, &copies, known.as_ref().map(|known| &known.guides), asked, &clustering, context)?;
    let mut general = Vec::new();
    if let Some(opinions) = &opinions {
        let own = whole.as_ref().map(|whole| whole.select(&space.texts));
        let x = own.as_ref().unwrap_or(&space.vectors).dense_block();
        let clusters = opinions.survey(x, &space.words, &partition.labels, fixed);
        general =
            if options.k.is_none() { clusters.regroup(&mut partition.labels) } else { clusters.kinds() };
    }

    partition.diagnostics.doubt(options.k.is_some()).into_iter().for_each(|note| context.note(note));

    // Own vectors have no words to explain by, and term counts are word evidence already.
    let recipe = features.recipe.clone();
    let lexicon = partition.lexicon.take().filter(|_| recipe.reads_phrases());
    let (method, text_columns, finer) =
        (clustering.method, options.text_columns.clone(), partition.finer_centres(&space));
    let reading = Reading {
        method,
        text_columns,
        stacked: options.stacked,
        cutter,
        recipe,
        subjects,
        lexicon,
        tone,
        finer,
        sample,
    };
    let points = Points::new(space, whole, (0..sample).collect(), &reading, units);
    let frame = Frame::learn(
        (&reading, &points),
        (&partition.labels, &general),
        known.as_ref(),
        &clustering,
        context,
    )?;
    let codes: Vec<_> = columns
        .coded
        .into_iter()
        .map(|(row, names)| (row, names.into_iter().map(Code::Name).collect()))
        .collect();
    let themes = partition
        .diagnostics
        .diffusion
        .other_k
        .iter()
        .copied()
        .rfind(|&other| other > 2 && 2 * other <= frame.topics().len());
    let predictor = Predictor { model: Model { reading: reading.into(), frame }, features };
    Ok(Fitted {
        analysis: Analysis::new(passages, options, points, predictor, Some((&codes, themes)), context)?,
        partition,
    })
}

pub(crate) fn restore(
    corpus: Corpus,
    model: Model,
    options: Options,
    own: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Analysis> {
    let mut predictor = Predictor::with_embedder(model, own, context)?;
    let Predictor { model: Model { reading, .. }, features } = &mut predictor;
    let passages = reading.cutter.passages(corpus.into(), &features.stop);
    let (units, most) = (passages.units(), options.sample_of(reading.cutter.clauses));
    if units.waves().next().is_none_or(|first| first.len() < reading.sample) {
        return Err(Error::Damaged("not the one that belongs to these rows"));
    }
    let sampled: Vec<usize> = units
        .waves()
        .enumerate()
        .flat_map(|(wave, own)| own.take(if wave == 0 { reading.sample } else { most }))
        .collect();
    let vectors = context.stage("reading vectors", || {
        features.keep(context)?;
        features.vectors(
            &Vec::from_iter(sampled.iter().map(|&unit| units.text(unit))),
            "reading vectors",
            context,
        )
    })?;
    let (space, whole) = space_of(vectors, &reading.subjects, options.seed);
    let points = Points::new(space, whole, sampled, reading, units);
    Analysis::new(passages, options, points, predictor, None, context)
}
