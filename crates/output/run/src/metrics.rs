//! `metrics.json`.

use serde::Serialize;
use serde_json::{Map, Value};
use whyclust::{TopicAgreement, Unit, WordQuality};

use crate::error::Result;
use crate::insights::{Insights, RatingSummary};
use crate::keys::{Key, Role};
use crate::results::Results;
use crate::wire::{SavedDiagnostics, Settings};

/// How a run was made, and how it came out.
#[derive(Debug, Clone, Serialize)]
pub struct Metrics {
    /// The version of whyclust.
    pub version: &'static str,
    /// The command that repeats the fit.
    pub command: String,
    /// The options as given.
    pub settings: Settings,
    /// The embedder that they came to.
    pub embedder: String,
    /// What has a topic: `text` or `clause`.
    pub unit: &'static str,
    /// Rows of the input.
    pub rows: usize,
    /// Those that have no text.
    pub rows_without_text: usize,
    /// Distinct texts.
    pub distinct_texts: usize,
    /// The distinct texts, or clauses, that the model was learnt from.
    pub sample: usize,
    /// Number of topics.
    pub topics: usize,
    /// Rows that fit no topic well.
    pub outliers: usize,
    /// Rows that the embedder cannot read.
    pub unreadable: usize,
    /// For a method that keeps its own labels: the share of rows with a topic to which the rule gives the same one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_agreement: Option<f64>,
    /// With CLS pooling: the mean share of a vector that its words leave unexplained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub residual: Option<f64>,
    /// What the method found, before any edit.
    #[serde(flatten)]
    diagnostics: SavedDiagnostics,
    /// How good the topics' words are.
    #[serde(flatten)]
    pub word_quality: WordQuality,
    /// How well the topics match the labels.
    #[serde(flatten)]
    pub scores: Option<LabelScores>,
    /// The share of the ratings' variance that the topics and their tones explain on held-out rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating_r2: Option<f64>,
    /// How the ratings stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<RatingSummary>,
    /// How well the codes could be told at the last lesson.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agreement: Vec<TopicAgreement>,
    /// The edits in force, oldest first.
    pub edits: Vec<String>,
    /// What the fit told the user.
    pub notes: Vec<String>,
    /// Seconds in each stage of the fit.
    pub seconds: Map<String, Value>,
}

/// Scores from 0 to 1 against a column of labels, over the rows that have both a text and a label.
#[derive(Debug, Clone, Serialize)]
pub struct LabelScores {
    /// Share of rows whose topic is matched to their label by the Hungarian method.
    pub accuracy: f64,
    /// Mean F1 of the labels under that matching.
    pub f1: f64,
    /// Normalised mutual information.
    pub nmi: f64,
    /// Adjusted mutual information.
    pub ami: f64,
    /// Adjusted Rand index.
    pub ari: f64,
    /// Rows by label and topic.
    pub confusion: Confusion,
}

/// Rows by label and topic.
#[derive(Debug, Clone, Serialize)]
pub struct Confusion {
    /// The label of each line of `counts`.
    pub labels: Vec<String>,
    /// The topic of each column; `None` is noise.
    pub topics: Vec<Option<usize>>,
    /// The rows of each label in each topic.
    pub counts: Vec<Vec<usize>>,
    /// The topic that each label is matched to.
    pub matching: Vec<Option<usize>>,
}

impl Results {
    /// The contents of `metrics.json`.
    pub fn metrics(&self, insights: &Insights) -> Result<Metrics> {
        let (rating, word_quality) = (insights.rating.clone(), self.analysis.word_quality());
        Ok(Metrics {
            word_quality,
            rating_r2: rating.as_ref().and_then(|rating| rating.r2),
            rating,
            ..self.counts()?
        })
    }

    /// The same without the ratings, and without the quality of the topics' words, which takes a pass over the texts.
    pub fn counts(&self) -> Result<Metrics> {
        let Self { analysis, keys, state, .. } = self;
        let (census, corpus, reading) =
            (analysis.verdicts().census(), analysis.corpus(), &analysis.model().reading);
        let assigned: usize = analysis.topics().iter().map(|topic| topic.size).sum();
        Ok(Metrics {
            version: env!("CARGO_PKG_VERSION"),
            command: state.command.clone(),
            settings: (&state.options).into(),
            embedder: reading.recipe.source.to_string(),
            unit: if reading.cutter.clauses { Unit::Clause } else { Unit::Text }.name(),
            rating_r2: None,
            rating: None,
            agreement: self.agreement(),
            rows: corpus.rows(),
            rows_without_text: corpus.by_row().filter(Option::is_none).count(),
            distinct_texts: corpus.distinct(),
            sample: reading.sample,
            topics: analysis.topics().len(),
            outliers: census.outliers,
            unreadable: census.unreadable,
            rule_agreement: (reading.method.keeps_labels() && assigned > 0)
                .then(|| census.agreeing as f64 / assigned as f64),
            residual: census.residual,
            diagnostics: (&state.diagnostics).into(),
            word_quality: WordQuality::default(),
            scores: keys.with(Role::Label).next().map(|labels| score(self, labels)).transpose()?.flatten(),
            edits: state.steps.iter().map(|step| step.words.clone()).collect(),
            notes: state.notes.iter().map(|(_, text)| text.clone()).collect(),
            seconds: self.seconds(),
        })
    }

    pub(crate) fn seconds(&self) -> Map<String, Value> {
        self.state.seconds.iter().map(|(stage, seconds)| (stage.clone(), (*seconds).into())).collect()
    }
}

fn score(results: &Results, Key { bins: labels, .. }: &Key) -> Result<Option<LabelScores>> {
    let pairs =
        (0..results.analysis.corpus().rows()).filter_map(|row| labels.filled(row).zip(results.class(row)));
    let (bins, places): (Vec<usize>, Vec<usize>) = pairs.unzip();
    if bins.is_empty() {
        return Ok(None);
    }
    // Only the labels and topics that occur get a line or a column.
    let compact = |ids: &[usize]| {
        let used: Vec<usize> =
            ids.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        (ids.iter().map(|id| used.partition_point(|other| other < id)).collect::<Vec<_>>(), used)
    };
    let ((classes, used_bins), (clusters, used_places)) = (compact(&bins), compact(&places));
    let topics: Vec<Option<usize>> =
        used_places.iter().map(|&place| results.analysis.topics().get(place).map(|t| t.id)).collect();
    let clusters: Vec<Option<usize>> =
        clusters.into_iter().map(|cluster| topics[cluster].map(|_| cluster)).collect();
    let found = whyclust_eval_hungarian::score_with_outliers(&classes, &clusters)?;
    let confusion = Confusion {
        labels: used_bins.into_iter().map(|bin| labels.names[bin].clone()).collect(),
        matching: found.matching.iter().map(|cluster| topics[(*cluster)?]).collect(),
        counts: found.confusion,
        topics,
    };
    Ok(Some(LabelScores {
        accuracy: found.accuracy,
        f1: found.f1,
        nmi: found.nmi,
        ami: found.ami,
        ari: found.ari,
        confusion,
    }))
}
