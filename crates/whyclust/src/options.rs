//! The settings of a fit.

use whyclust_describe::Naming;
use whyclust_features::Embedding;
use whyclust_mentions::Unit;
use whyclust_methods::{Clustering, KnownTopic};

const SAMPLE: usize = 200_000;
/// Unless the user sets another, the sample of clauses. More add time, and change little.
const CLAUSE_SAMPLE: usize = 40_000;

/// Everything that shapes a fit.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// The number of topics; by default it is chosen from the texts.
    pub k: Option<usize>,
    /// What gets a topic.
    pub unit: Unit,
    /// Whether to find tones for whole texts too. Clauses always have them.
    pub tone: bool,
    /// Whether the model reads handles, addresses, markup and boilerplate too.
    pub read_all: bool,
    /// Whether a student stands in for the transformer; by default only where it saves much and loses little.
    pub fast: Option<bool>,
    /// The seed of every random step.
    pub seed: u64,
    /// The most distinct passages to learn from. The others get their topics from the rule.
    pub sample: usize,
    /// Topics that are known beforehand.
    pub known: Vec<KnownTopic>,
    /// How texts become vectors.
    pub embedding: Embedding,
    /// How vectors become clusters.
    pub clustering: Clustering,
    /// How topics are described.
    pub naming: Naming,
    /// The columns that the texts come from, for the model to remember.
    pub text_columns: Vec<String>,
    /// Whether each of those is a text of its own, likewise.
    pub stacked: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (
            k,
            unit,
            tone,
            read_all,
            fast,
            seed,
            known,
            embedding,
            clustering,
            naming,
            text_columns,
            stacked,
        ) = Default::default();
        Self {
            k,
            unit,
            tone,
            read_all,
            fast,
            seed,
            sample: SAMPLE,
            known,
            embedding,
            clustering,
            naming,
            text_columns,
            stacked,
        }
    }
}

impl Options {
    /// The most passages of one wave to learn from.
    pub(crate) fn sample_of(&self, clauses: bool) -> usize {
        if clauses && self.sample == SAMPLE { CLAUSE_SAMPLE } else { self.sample }
    }

    /// The method's settings for clauses, or for whole texts.
    pub(crate) fn clustering_of(&self, clauses: bool) -> Clustering {
        let diffusion =
            if clauses { self.clustering.diffusion.for_clauses() } else { self.clustering.diffusion.clone() };
        Clustering { diffusion, ..self.clustering.clone() }
    }
}

/// What a fit is told of each row besides its text.
#[derive(Debug, Clone, Default)]
pub struct Columns {
    /// For each column that must not decide topics, its value in each row.
    pub ignored: Vec<Vec<String>>,
    /// The rows that a person has coded, each with the names of its codes.
    pub coded: Vec<(usize, Vec<String>)>,
}
