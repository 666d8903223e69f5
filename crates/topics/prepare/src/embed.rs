//! The vectors that a fit of whole texts would cluster.

use std::sync::Arc;

use whyclust_context::Context;
use whyclust_glossary::Row;
use whyclust_mentions::Unit;
use whyclust_model::Result;
use whyclust_space::Vectors;
use whyclust_texts::{Clauses, Corpus, Distinct};

use crate::options::Options;
use crate::prepare::prepare;

/// A unit vector for each row of a corpus.
pub struct Embedded {
    clauses: Clauses,
    /// That of each distinct text as it is read, and last that of the empty text.
    vectors: Vectors,
}

impl Embedded {
    /// The length of a vector.
    pub fn width(&self) -> usize {
        self.vectors.features()
    }

    /// Adds a row's vector to some values. A row with no text has that of the empty text.
    pub fn add_to(&self, row: Row, values: &mut [f32]) {
        let clause = self.clauses.corpus().text_of(row).map(|text| self.clauses.of(text)[0].id().0);
        self.vectors.row(clause.unwrap_or(self.clauses.count())).add_to(1.0, values.into());
    }
}

/// Embeds a corpus as a fit of whole texts with these options does: the same parts hidden, and the same model or student.
pub fn embed(corpus: Arc<Corpus>, options: &Options, context: &Context) -> Result<Embedded> {
    let options = Options { unit: Unit::Text, ..options.clone() };
    let mut prepared = context.stage("embedding", || prepare(corpus, &[], &options, None, context))?;
    let (clauses, mut features) = if prepared.trial.is_some() {
        // Only its topics can show whether a student will do.
        let clustered = prepared.cluster(&options, context)?;
        (clustered.clauses, clustered.features)
    } else {
        if prepared.features.is_mixed {
            // This learns what to take out so that the languages do not show.
            prepared.embed_sample(options.seed, context)?;
        }
        (prepared.clauses, prepared.features)
    };
    let empty = Corpus::from_texts([""]);
    let texts: Vec<Distinct> = clauses.distinct().chain(empty.texts()).collect();
    let vectors = context.stage("embedding", || features.vectors(&texts, "embedding", context))?;
    Ok(Embedded { clauses, vectors })
}
