//! What stays the same through all edits, and the way from a frame to its outcome.

use std::sync::Arc;

use whyclust_check::Guesses;
use whyclust_context::Context;
use whyclust_describe::{Describer, Sources, Topic};
use whyclust_edit::{Editor, GroundCache, PlacesCache, UncodedCache};
use whyclust_features::Features;
use whyclust_glossary::TopicId;
use whyclust_learn::{Points, SampleVectors, sampled_in_waves};
use whyclust_methods::Clustering;
use whyclust_model::{Model, Reading, Verdicts};
use whyclust_outcome::Outcome;
use whyclust_prepare::Options;
use whyclust_statements::Finder;
use whyclust_tally::{Rows, Tally};
use whyclust_texts::{Clauses, Distinct};

use crate::error::{Error, Result};

/// The points of a corpus, and what is worked out from them once.
pub(crate) struct Basis {
    pub points: Points,
    pub describer: Describer,
    clustering: Clustering,
    places: PlacesCache,
    uncoded: UncodedCache,
    ground: GroundCache,
    statements: whyclust_statements::Ground,
}

/// A frame whose mentions are known, and whose topics are still to be described.
pub(crate) struct Tallied<'a> {
    pub model: Model,
    pub verdicts: Verdicts,
    pub tally: Arc<Tally>,
    /// Earlier descriptions that still hold.
    pub unchanged: Vec<&'a Topic>,
    /// Likewise, the guesses of an earlier check.
    pub guesses: Option<&'a Arc<Guesses>>,
    /// For a frame with no themes yet: how many suit the texts, if some number does.
    pub theme_count: Option<usize>,
}

impl Basis {
    pub fn new(
        points: Points,
        clauses: &Clauses,
        reading: &Reading,
        options: &Options,
        features: &Features,
        context: &Context,
    ) -> Result<Self> {
        let describer = context.stage("describing", || {
            let clause_ids = (0..points.count()).map(|point| points.clause(point)).collect();
            Ok::<_, Error>(Describer::new(
                clauses,
                clause_ids,
                &features.stop,
                &reading.recipe.languages,
                &options.naming,
            ))
        })?;
        let clustering = options.clustering.for_unit(reading.cutter.by_clause);
        Ok(Self {
            statements: context.stage("finding statements", || {
                Ok::<_, Error>(whyclust_statements::Ground::new(&points, clauses, features))
            })?,
            points,
            describer,
            clustering,
            places: PlacesCache::default(),
            uncoded: UncodedCache::default(),
            ground: GroundCache::default(),
        })
    }

    /// Reads the vectors of the clauses that a fitted model learnt from, and of its waves.
    pub fn read(
        model: &Model,
        clauses: &Clauses,
        options: &Options,
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        let reading = &model.reading;
        let sampled = sampled_in_waves(clauses, model, options.sample)?;
        let vectors = context.stage("reading vectors", || {
            features.keep(context)?;
            let sample: Vec<Distinct> = sampled.iter().map(|&id| clauses.get(id)).collect();
            features.vectors(&sample, "reading vectors", context)
        })?;
        let vectors = SampleVectors::new(vectors, &reading.subjects, options.seed);
        Self::new(
            Points::new(vectors, sampled, reading, clauses),
            clauses,
            reading,
            options,
            features,
            context,
        )
    }

    /// An editor with no new subjects on offer.
    pub fn editor<'a>(
        &'a self,
        model: &'a Model,
        verdicts: &'a Verdicts,
        features: &'a mut Features,
        context: &'a Context,
    ) -> Editor<'a> {
        let Self { points, describer, clustering, places, uncoded, ground, .. } = self;
        Editor {
            model,
            verdicts,
            points,
            places,
            uncoded,
            ground,
            describer,
            subjects: &[],
            features,
            clustering,
            context,
        }
    }

    /// The table of a model's mentions in some rows, with their statements. Those of an `earlier` table are kept for some topics.
    pub fn tally(
        &self,
        model: &Model,
        verdicts: &Verdicts,
        rows: Arc<Rows>,
        earlier: Option<(&Tally, &[TopicId])>,
        features: &mut Features,
        context: &Context,
    ) -> Result<Arc<Tally>> {
        let tally = whyclust_describe::tally(model, verdicts, rows);
        let finder = Finder { model, verdicts, points: &self.points, ground: &self.statements };
        Ok(context.stage("finding statements", || finder.add_to(tally, earlier, features, context))?.into())
    }

    pub fn describe(&self, tallied: Tallied, features: &mut Features, context: &Context) -> Result<Outcome> {
        let Tallied { mut model, verdicts, tally, unchanged, guesses, theme_count } = tallied;
        let sources = Sources {
            verdicts: &verdicts,
            tally: &tally,
            points: &self.points,
            describer: &self.describer,
            unchanged: &unchanged,
            theme_count,
        };
        let topics = context.stage("describing", || sources.describe(&mut model, features, context))?;
        let check = self.editor(&model, &verdicts, features, context).check(&tally, guesses)?;
        Ok(Outcome::new(model, verdicts, tally, topics, check))
    }
}
