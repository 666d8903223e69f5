//! `metrics.json`.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value};
use whyclust::findings::{OutcomeSummary, RatingSummary};
use whyclust::model::TextVerdict;
use whyclust::tally::{Column, Filter, Role, Tally};
use whyclust::{Check, Insights, Row, Step, TopicAgreement, TopicId, Unit, WordQuality};
use whyclust_settings::{SavedDiagnostics, Settings};

use crate::error::Result;
use crate::figures::Base;
use crate::results::Results;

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
    /// The respondents who have a text, where any wrote several. They are then the base of every share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub respondents: Option<usize>,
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
    /// How the outcome stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<OutcomeSummary>,
    /// The weights, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
    /// The random sample, if one has been drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<CheckSummary>,
    /// Rows that have a language model's codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_labelled: Option<usize>,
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

/// The weights of the respondents with a text.
#[derive(Debug, Clone, Serialize)]
pub struct Weights {
    /// The column that holds them.
    pub column: String,
    /// What they come to.
    #[serde(flatten)]
    pub base: Base,
}

/// How the random sample stands.
#[derive(Debug, Clone, Serialize)]
pub struct CheckSummary {
    /// Its counts.
    #[serde(flatten)]
    pub check: Check,
    /// The drawn rows that are still to be coded.
    pub waiting: usize,
    /// The same in words, with the codes that should not be quoted.
    pub sentences: Vec<String>,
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
    pub topics: Vec<Option<TopicId>>,
    /// The rows of each label in each topic.
    pub counts: Vec<Vec<usize>>,
    /// The topic that each label is matched to.
    pub matching: Vec<Option<TopicId>>,
}

impl Results {
    /// The contents of `metrics.json`.
    pub fn metrics(&self, insights: &Insights, context: &whyclust::Context) -> Result<Metrics> {
        Ok(Metrics {
            word_quality: self.analysis.word_quality(context)?,
            rating_r2: insights.rating.as_ref().and_then(|rating| rating.r2),
            rating: insights.rating.clone(),
            outcome: insights.outcome.clone(),
            ..self.counts()?
        })
    }

    /// The same without the ratings and the outcome, and without the quality of the topics' words, which takes a pass over the texts.
    pub fn counts(&self) -> Result<Metrics> {
        let Self { analysis, record, .. } = self;
        let corpus = analysis.corpus();
        let reading = &analysis.model().reading;
        let tally = analysis.tally();
        let labels = tally.rows().columns_of(Role::Label).next();
        Ok(Metrics {
            version: env!("CARGO_PKG_VERSION"),
            command: record.command.clone(),
            settings: (&record.options).into(),
            embedder: reading.recipe.source.to_string(),
            unit: if reading.cutter.by_clause { Unit::Clause } else { Unit::Text }.name(),
            rows: corpus.rows(),
            rows_without_text: corpus.rows() - self.rows_with_text(),
            respondents: tally.rows().is_stacked().then(|| tally.total(&Filter::default()).respondents),
            distinct_texts: corpus.distinct(),
            sample: reading.sample,
            topics: analysis.topics().len(),
            outliers: self.rows_where(|verdict| verdict.outlier),
            unreadable: self.rows_where(|verdict| verdict.unreadable),
            rule_agreement: if reading.method.keeps_labels() { self.rule_agreement() } else { None },
            residual: self.mean_residual(),
            diagnostics: (&record.diagnostics).into(),
            word_quality: WordQuality::default(),
            scores: labels.map(|labels| score(tally, labels)).transpose()?.flatten(),
            rating_r2: None,
            rating: None,
            outcome: None,
            weights: self.weights(),
            check: analysis.outcome().check.as_ref().map(|check| CheckSummary {
                check: check.clone(),
                waiting: check.progress.waiting.len(),
                sentences: self.check_sentences(),
            }),
            model_labelled: Some(analysis.outcome().model_labelled_rows()).filter(|&rows| rows > 0),
            agreement: self.agreement(),
            edits: record.steps.iter().map(Step::words).collect(),
            notes: record.notes.iter().map(|(_, text)| text.clone()).collect(),
            seconds: record.seconds_by_stage(),
        })
    }

    /// The weights, if there are any.
    pub fn weights(&self) -> Option<Weights> {
        let tally = self.analysis.tally();
        let column = tally.rows().weighted_by.clone()?;
        Some(Weights { column, base: tally.total(&Filter::default()).into() })
    }

    fn rows_where(&self, is_counted: fn(&TextVerdict) -> bool) -> usize {
        let verdicts = &self.analysis.outcome().verdicts;
        let test =
            |row: Row| verdicts.corpus().text_of(row).is_some_and(|text| is_counted(verdicts.on_text(text)));
        self.analysis.tally().select(&Filter::passing(&test)).count()
    }

    fn rule_agreement(&self) -> Option<f64> {
        let assigned = self.rows_where(|verdict| verdict.main().is_some());
        let agreeing = self.rows_where(|verdict| verdict.main().is_some() && !verdict.disputed);
        (assigned > 0).then(|| agreeing as f64 / assigned as f64)
    }

    fn mean_residual(&self) -> Option<f64> {
        let verdicts = self.analysis.outcome().verdicts.on_clauses();
        let sum: Option<f64> = verdicts.iter().map(|verdict| verdict.residual.map(f64::from)).sum();
        Some(sum? / verdicts.len() as f64)
    }
}

/// The values that occur, rising, and the place of each of `values` among them.
fn numbered<T: Copy + Ord>(values: &[T]) -> (Vec<T>, Vec<usize>) {
    let occurring: Vec<T> = values.iter().copied().collect::<BTreeSet<T>>().into_iter().collect();
    let places = values.iter().map(|value| occurring.partition_point(|other| other < value)).collect();
    (occurring, places)
}

/// Scores the rows' main topics against their labels. Only the labels and topics that occur get a line or a column.
fn score(tally: &Tally, labels: &Column) -> Result<Option<LabelScores>> {
    let mut bins = Vec::new();
    let mut main_topics = Vec::new();
    for row in tally.select(&Filter { among: vec![(labels, 0..labels.regular)], ..Filter::default() }) {
        let main = tally.topics_of(row).first().map(|main| tally.topic_ids()[main.position.0]);
        bins.push(labels.bin(row));
        // Noise comes after the topics.
        main_topics.push((main.is_none(), main));
    }
    if bins.is_empty() {
        return Ok(None);
    }
    let (occurring_bins, classes) = numbered(&bins);
    let (occurring_topics, clusters) = numbered(&main_topics);
    let topics: Vec<Option<TopicId>> = occurring_topics.into_iter().map(|(_, topic)| topic).collect();
    let clusters: Vec<Option<usize>> =
        clusters.into_iter().map(|cluster| topics[cluster].and(Some(cluster))).collect();
    let scores = whyclust_eval_hungarian::score_with_outliers(&classes, &clusters)?;
    Ok(Some(LabelScores {
        accuracy: scores.accuracy,
        f1: scores.f1,
        nmi: scores.nmi,
        ami: scores.ami,
        ari: scores.ari,
        confusion: Confusion {
            labels: occurring_bins.into_iter().map(|bin| labels.bins[bin].clone()).collect(),
            matching: scores.matching.iter().map(|cluster| topics[(*cluster)?]).collect(),
            counts: scores.confusion,
            topics,
        },
    }))
}
