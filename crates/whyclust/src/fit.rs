//! From a corpus to an analysis.

use std::sync::Arc;

use whyclust_columns::Columns;
use whyclust_context::Context;
use whyclust_describe::{set_sizes, tally, theme_count};
use whyclust_edit::{Brief, CodedRow, Named};
use whyclust_features::{Embedder, Features};
use whyclust_glossary::ClauseId;
use whyclust_learn::{Clusters, Points, number_by_size};
use whyclust_methods::Partition;
use whyclust_model::{Model, Verdicts};
use whyclust_prepare::{Clustered, Options, prepare};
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
    let clustered = prepared.cluster(&options, context)?;
    let Learnt { mut model, clauses, points, mut features, partition } = learn(clustered, &options, context)?;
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
    let analysis = Analysis {
        options,
        columns,
        basis: basis.into(),
        layout: Default::default(),
        features: features.into(),
        outcome,
        subjects: Vec::new(),
    };
    Ok(Fitted { analysis, partition })
}

/// Fits a rule to the clusters.
fn learn(clustered: Clustered, options: &Options, context: &Context) -> Result<Learnt> {
    let Clustered { reading, clauses, features, vectors, partition, kinds, known } = clustered;
    let points = Points::new(vectors, ClauseId::first(reading.sample).collect(), &reading, &clauses);
    let clusters = Clusters { labels: &partition.labels, kinds: &kinds, known: known.as_ref() };
    let clustering = options.clustering.for_unit(reading.cutter.by_clause);
    let frame = clusters.learn(&reading, &points, &clustering, context)?;
    let model = Model { reading: reading.into(), frame };
    Ok(Learnt { model, clauses: clauses.into(), points, features, partition })
}
