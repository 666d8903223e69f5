//! What the slides read of a page's data. The crate `whyclust-report` documents each field.
//!
//! The report and the copy for sharing have types of their own, and are alike only as JSON.

use serde::Deserialize;
use whyclust_glossary::{StatementId, TopicId};

/// The places of the tones in a list of three.
pub(crate) const PRAISE: usize = 0;
pub(crate) const COMPLAINTS: usize = 1;
pub(crate) const NEUTRAL: usize = 2;

#[derive(Debug, Deserialize)]
pub(crate) struct Data {
    pub title: String,
    pub totals: Totals,
    pub clauses: bool,
    pub coding: Coding,
    pub topics: Vec<Topic>,
    #[serde(default)]
    pub statements: Vec<Statement>,
    pub findings: Vec<Finding>,
    pub caveats: Vec<String>,
    pub rating: Option<Rating>,
    pub outcome: Option<Outcome>,
    pub check: Check,
    pub weights: Option<Weights>,
    pub changes: Option<Changes>,
    pub breakdowns: Vec<Breakdown>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub facts: Vec<(String, String)>,
    #[serde(default)]
    pub redacted: bool,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Totals {
    pub texts: usize,
    pub respondents: usize,
    pub without_topic: usize,
    pub blank: usize,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Coding {
    pub closed: bool,
    pub has_noise: bool,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Topic {
    pub id: TopicId,
    pub name: String,
    pub description: String,
    pub general: bool,
    pub story: bool,
    pub names_the_thing: bool,
    pub mentioned: usize,
    pub checked: Option<Checked>,
    pub tone: Option<[usize; 3]>,
    pub rating: Option<Effect>,
    pub outcome: Option<Effect>,
    pub keywords: Vec<Word>,
    pub quotes: Vec<Quote>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Checked {
    pub share: f64,
    pub low: f64,
    pub high: f64,
    pub weak: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Effect {
    pub cost: Option<[Option<f64>; 3]>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Word {
    pub word: String,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Quote {
    pub text: String,
    pub tone: Option<usize>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Statement {
    pub id: StatementId,
    pub topic: TopicId,
    pub text: String,
    pub tone: Option<usize>,
    pub texts: usize,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Finding {
    pub kind: String,
    pub text: String,
    pub topic: Option<TopicId>,
    pub tone: Option<usize>,
    pub among: Option<(usize, usize, usize)>,
    pub quote: Option<Quote>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Rating {
    pub rated: usize,
    pub mean: f64,
    pub scale: [f64; 2],
    pub nps: Option<f64>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Outcome {
    pub name: String,
    pub known: usize,
    pub share: f64,
    pub by_tone: bool,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Check {
    pub rows: usize,
    pub sentences: Vec<String>,
    pub not_coded: Option<Checked>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Weights {
    pub column: String,
    pub all: Base,
    pub tones: Vec<[f64; 3]>,
    pub breakdowns: Vec<Vec<Base>>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Base {
    pub effective: f64,
    pub shares: Vec<f64>,
}

/// A share before the last wave and in it, and whether they differ by more than chance.
pub(crate) type Shift = (f64, f64, bool);

#[derive(Debug, Deserialize)]
pub(crate) struct Changes {
    pub respondents: [usize; 2],
    pub topics: Vec<(Shift, Option<Shift>)>,
    #[serde(default)]
    pub statements: Vec<(StatementId, Shift)>,
    pub subjects: Vec<Subject>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Subject {
    pub name: String,
    pub rows: usize,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Breakdown {
    pub column: String,
    pub role: String,
    /// The kind of period, for dates.
    pub unit: Option<String>,
    pub names: Vec<String>,
    pub regular: usize,
    pub sizes: Vec<usize>,
    pub counts: Vec<Vec<usize>>,
}
