//! From a prepared corpus to its clusters.

use std::collections::BTreeMap;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{Eraser, Features};
use whyclust_learn::{Known, SampleVectors};
use whyclust_mentions::{
    About, Opinions, Surveyed, Thing, ToneRule, erase_brands, note_on_things, things, topics_for_clauses,
    unreadable,
};
use whyclust_methods::{Partition, settle};
use whyclust_model::{Reading, Result};
use whyclust_texts::Clauses;

use crate::options::Options;
use crate::prepare::Prepared;

/// A corpus whose sample is in clusters.
pub struct Clustered {
    /// How a text is read.
    pub reading: Reading,
    /// What is read of the texts.
    pub clauses: Clauses,
    /// The embedder.
    pub features: Features,
    /// The vectors of the first clauses, which are the sample.
    pub vectors: SampleVectors,
    /// The cluster of each of their points.
    pub partition: Partition,
    /// What each cluster of clauses is about.
    pub kinds: Vec<About>,
    /// The known topics that took part.
    pub known: Option<Known>,
}

/// The clusters by one embedder, and what was learnt on the way to them.
struct Attempt {
    vectors: SampleVectors,
    partition: Partition,
    kinds: Vec<About>,
    known: Option<Known>,
    things: BTreeMap<u32, Thing>,
    /// What is taken out of a vector to leave its subject.
    subjects: Eraser,
    tone: Option<ToneRule>,
}

impl Prepared {
    /// Embeds and clusters the sample. That is done again if a student's clusters are not the transformer's.
    pub fn cluster(mut self, options: &Options, context: &Context) -> Result<Clustered> {
        let by_clause = self.cutter.by_clause;
        let is_unreadable = unreadable(&self.clauses, self.sample, by_clause, &self.features.recipe, context);
        let Attempt { vectors, mut partition, kinds, known, things, subjects, tone } = loop {
            let attempt = self.attempt(&is_unreadable, options, context)?;
            if self.approves(&attempt.vectors.space, &attempt.partition.labels, options, context)? {
                break attempt;
            }
        };
        let Self { cutter, is_feedback, questions, clauses, sample, features, ignored, .. } = self;
        if !ignored.is_empty() && features.recipe.eraser.is_empty() {
            let text = "The ignored columns hardly show in the texts, so nothing had to be taken out.";
            context.note(Note::new(NoteKind::Choice, text));
        }
        let on_things = note_on_things(&things, clauses.corpus()).filter(|_| is_feedback);
        let doubt = partition.diagnostics.doubt(options.k.is_some());
        for note in on_things.into_iter().chain(doubt).filter(|_| !options.closed) {
            context.note(note);
        }
        let reading = Reading {
            method: options.clustering.method,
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
            finer: partition.finer_centres(&vectors.space),
            sample,
        };
        Ok(Clustered { reading, clauses, features, vectors, partition, kinds, known })
    }

    fn attempt(&mut self, is_unreadable: &[bool], options: &Options, context: &Context) -> Result<Attempt> {
        let (vectors, mut stop) = context.stage("embedding", || self.embed_sample(options.seed, context))?;
        let (opinions, tone) = self.learn_tone(options, context)?.unzip();
        let Self { clauses, features, .. } = self;
        let by_clause = self.cutter.by_clause;
        let clustering = options.clustering.for_unit(by_clause);
        // Only among clauses are opinions set apart from subjects.
        let opinions = if by_clause { opinions } else { None };
        let mut subjects = opinions.as_ref().map(Opinions::subjects).unwrap_or_default();
        let things = things(clauses.corpus(), &stop);
        // The survey of the clusters looks for the brands too.
        let stop_for_survey = stop.clone();
        if opinions.is_some() {
            erase_brands(&things, clauses, vectors.dense_block(), &mut subjects, &mut stop);
        }
        // Known topics that get rules of their own take no part in the clustering.
        let mut guiding = options.known.clone();
        guiding.retain(|known| !by_clause && !options.closed && known.must.is_empty());
        let known = Known::embed(&guiding, &subjects, features, context)?;
        features.rest_if_large(self.sample);

        let mut vectors = SampleVectors::new(vectors, &subjects, options.seed);
        // Words would keep the texts of each language together.
        if clustering.uses_words(options.k) && !features.is_mixed {
            vectors = vectors.with_words(clauses, &stop);
        }
        let space = &vectors.space;
        let copies = vectors.copies(clauses, is_unreadable);
        let k = cluster_count(options, guiding.len(), by_clause, space.points());
        let mut partition =
            settle(space, &copies, known.as_ref().map(|known| &known.guides), k, &clustering, context)?;
        let mut kinds = Vec::new();
        if let Some(opinions) = opinions {
            let whole = vectors.whole_points();
            let points = Surveyed {
                vectors: whole.as_ref().unwrap_or(&space.vectors).dense_block(),
                words: &vectors.terms(clauses, &stop_for_survey),
                vocabulary: clauses.vocabulary(),
                things: self.is_feedback.then_some(&things),
            };
            let survey = opinions.survey(points, &partition.labels);
            kinds = match options.k {
                None => survey.regroup(&mut partition.labels, features, context)?,
                Some(_) => survey.kinds(),
            };
        }
        Ok(Attempt { vectors, partition, kinds, known, things, subjects, tone })
    }

    /// The vectors of the phrases that show opinions, and the corpus's rule of tone, if the embedder can give them.
    fn learn_tone(&mut self, options: &Options, context: &Context) -> Result<Option<(Opinions, ToneRule)>> {
        let is_wanted = self.cutter.by_clause || options.tone;
        let is_asked = self.asks_for_tone();
        let Self { clauses, features, .. } = self;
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
}

/// How many clusters to make of so many points, unless the method chooses. `guiding` known topics take part in that.
fn cluster_count(options: &Options, guiding: usize, by_clause: bool, points: usize) -> Option<usize> {
    let has_codes = guiding < options.known.len();
    let k = options.k.map(|k| if has_codes { k.min(points) } else { k });
    k.or(by_clause.then(|| topics_for_clauses(points)))
}
