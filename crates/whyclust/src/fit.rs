//! From a corpus to an analysis.

use std::sync::Arc;

use whyclust_columns::Columns;
use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_describe::{set_sizes, tally, theme_count};
use whyclust_edit::{Brief, CodedRow, Named};
use whyclust_features::{Embedder, Features};
use whyclust_glossary::{ClauseId, Question, Tone};
use whyclust_learn::{Clusters, Known, Points, SampleVectors, number_by_size};
use whyclust_mentions::{
    Opinions, Surveyed, ToneRule, erase_brands, note_on_things, things, topics_for_clauses, unreadable,
};
use whyclust_methods::{Partition, settle};
use whyclust_model::{Model, Reading, Verdicts};
use whyclust_prepare::{Options, Prepared, prepare};
use whyclust_texts::{Clauses, Corpus};

use crate::analysis::Analysis;
use crate::basis::{Basis, Tallied};
use crate::error::Result;

/// An analysis, and what the method found on the way that no model keeps.
pub struct Fitted {
    /// The analysis.
    pub analysis: Analysis,
    /// The method's own labels, coordinates and figures, for each of [`Analysis::points`].
    pub partition: Partition,
}

/// A model whose topics are not numbered or described yet, and what it was made of.
struct Learnt {
    model: Model,
    clauses: Arc<Clauses>,
    points: Points,
    features: Features,
    partition: Partition,
}

pub(crate) fn fit(
    corpus: Corpus,
    mut columns: Columns,
    options: Options,
    embedder: Option<Box<dyn Embedder>>,
    context: &Context,
) -> Result<Fitted> {
    let decisions = columns.settle(corpus.text_ids_by_row())?;
    let (rows, notes) = columns.read(corpus.text_ids_by_row())?;
    let mut rows = Arc::new(rows);
    for note in decisions.into_iter().chain(notes) {
        context.note(note);
    }
    let options = Options { tone: options.tone || columns.wants_tone(), ..options };
    let ignored = columns.ignored_values()?;
    columns.ignored.clear();
    let prepared =
        context.stage("embedding", || prepare(corpus.into(), &ignored, &options, embedder, context))?;
    let Learnt { mut model, clauses, points, mut features, partition } = learn(prepared, &options, context)?;
    let theme_count = theme_count(&partition.diagnostics.diffusion.other_k, model.frame.topics.len());
    let mut verdicts = Verdicts::new(&model, clauses.clone(), points.sampled(), &mut features, context)?;
    let basis = Basis::new(points, &clauses, &model.reading, &options, &features, context)?;

    let as_codes = |(row, names): (_, Vec<String>)| (row, names.into_iter().map(Named::Name).collect());
    let coded: Vec<CodedRow> = std::mem::take(&mut columns.coded).into_iter().map(as_codes).collect();
    let brief = Brief { known: &options.known, coded: &coded, k: options.k, is_closed: options.closed };
    if let Some(briefed) = basis.editor(&model, &verdicts, &mut features, context).briefed(brief)? {
        (model, verdicts) = briefed;
    }
    let before_numbering = tally(&model, &verdicts, rows.clone());
    if let Some(note) = columns.settle_direction(&before_numbering)? {
        context.note(note);
        // The ratings may have been turned round only now.
        let (turned_rows, _) = columns.read(verdicts.corpus().text_ids_by_row())?;
        rows = Arc::new(turned_rows);
    }
    set_sizes(&mut model.frame, &before_numbering);
    drop(before_numbering);
    number_by_size(&mut model.frame, &mut verdicts)?;
    let tally = basis.tally(&model, &verdicts, rows, None, &mut features, context)?;
    let tallied = Tallied { model, verdicts, tally, unchanged: Vec::new(), guesses: None, theme_count };
    let outcome = basis.describe(tallied, &mut features, context)?;
    features.rest();
    let analysis =
        Analysis { options, columns, basis: basis.into(), layout: Default::default(), features: features.into(), outcome, subjects: Vec::new() };
    Ok(Fitted { analysis, partition })
}

/// Clusters the sample, and fits a rule to the clusters.
fn learn(prepared: Prepared, options: &Options, context: &Context) -> Result<Learnt> {
    let Prepared { cutter, is_feedback, clauses, mut features, vectors, mut stop } = prepared;
    let sample = vectors.rows();
    let clustering = options.clustering.for_unit(cutter.by_clause);
    let questions = options.questions_of_boxes()?;
    let wants_tone = cutter.by_clause || options.tone;
    let (opinions, tone) = learn_tone(&clauses, wants_tone, &questions, &mut features, context)?.unzip();
    // Only among clauses are opinions set apart from subjects.
    let opinions = if cutter.by_clause { opinions } else { None };
    let mut subjects = opinions.as_ref().map(Opinions::subjects).unwrap_or_default();
    let things = things(clauses.corpus(), &stop);
    // The survey of the clusters looks for the brands too.
    let stop_for_survey = stop.clone();
    if opinions.is_some() {
        erase_brands(&things, &clauses, vectors.dense_block(), &mut subjects, &mut stop);
    }
    // Known topics that get rules of their own take no part in the clustering.
    let mut guiding = options.known.clone();
    guiding.retain(|known| !cutter.by_clause && !options.closed && known.must.is_empty());
    let known = Known::embed(&guiding, &subjects, &mut features, context)?;
    features.rest_if_large(sample);

    let mut vectors = SampleVectors::new(vectors, &subjects, options.seed);
    // Words would keep the texts of each language together.
    if clustering.uses_words(options.k) && !features.is_mixed {
        vectors = vectors.with_words(&clauses, &stop);
    }
    let space = &vectors.space;
    let is_unreadable = unreadable(&clauses, sample, cutter.by_clause, &features.recipe, context);
    let copies = vectors.copies(&clauses, &is_unreadable);
    let k = cluster_count(options, guiding.len(), cutter.by_clause, space.points());
    let mut partition =
        settle(space, &copies, known.as_ref().map(|known| &known.guides), k, &clustering, context)?;
    let mut kinds = Vec::new();
    if let Some(opinions) = opinions {
        let whole = vectors.whole_points();
        let points = Surveyed {
            vectors: whole.as_ref().unwrap_or(&space.vectors).dense_block(),
            words: &vectors.terms(&clauses, &stop_for_survey),
            vocabulary: clauses.vocabulary(),
            things: is_feedback.then_some(&things),
        };
        let survey = opinions.survey(points, &partition.labels);
        kinds = match options.k {
            None => survey.regroup(&mut partition.labels, &mut features, context)?,
            Some(_) => survey.kinds(),
        };
    }
    let on_things = note_on_things(&things, clauses.corpus()).filter(|_| is_feedback);
    let doubt = partition.diagnostics.doubt(options.k.is_some());
    for note in on_things.into_iter().chain(doubt).filter(|_| !options.closed) {
        context.note(note);
    }
    let reading = Reading {
        method: clustering.method,
        text_columns: options.text_columns.clone(),
        stacked: options.stacked,
        questions,
        fillers: options.fillers.clone(),
        reads_lists: true,
        cutter,
        recipe: features.recipe.clone(),
        subjects,
        // The user's own vectors have no words to explain by, and term counts are word evidence already.
        lexicon: partition.lexicon.take().filter(|_| features.recipe.reads_phrases()),
        tone,
        finer: partition.finer_centres(space),
        sample,
    };
    let points = Points::new(vectors, ClauseId::first(sample).collect(), &reading, &clauses);
    let clusters = Clusters { labels: &partition.labels, kinds: &kinds, known: known.as_ref() };
    let frame = clusters.learn(&reading, &points, &clustering, context)?;
    let model = Model { reading: reading.into(), frame };
    Ok(Learnt { model, clauses: clauses.into(), points, features, partition })
}

/// How many clusters to make of so many points, unless the method chooses. `guiding` known topics take part in that.
fn cluster_count(options: &Options, guiding: usize, by_clause: bool, points: usize) -> Option<usize> {
    let has_codes = guiding < options.known.len();
    let k = options.k.map(|k| if has_codes { k.min(points) } else { k });
    k.or(by_clause.then(|| topics_for_clauses(points)))
}

/// The vectors of the phrases that show opinions, and the corpus's rule of tone, if the embedder can give them.
fn learn_tone(
    clauses: &Clauses,
    is_wanted: bool,
    questions: &[Question],
    features: &mut Features,
    context: &Context,
) -> Result<Option<(Opinions, ToneRule)>> {
    let is_asked = questions.iter().any(|question| question.asks_for != Tone::Neutral);
    if !(is_wanted || is_asked && features.recipe.reads_phrases()) {
        return Ok(None);
    }
    if !features.recipe.reads_phrases() {
        let text = "There are no tones: they need a model of words, such as the default one.";
        context.note(Note::new(NoteKind::Choice, text).remedy(Setting::Model, "Leave out {}."));
        return Ok(None);
    }
    let opinions = Opinions::embed(features, context)?;
    let rule = context.stage("learning tone", || opinions.tone(clauses, is_asked, features, context))?;
    Ok(Some((opinions, rule)))
}
