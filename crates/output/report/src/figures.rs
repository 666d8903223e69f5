//! The topics beside the other columns.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use whyclust_glossary::{StatementId, Tone, TopicId, TopicPosition};

use crate::{Quote, ToneCode};

/// A place in [`crate::Report::breakdowns`], and a first and last bin there.
pub type Among = (usize, usize, usize);

/// A share that chance does not explain: a topic's id, a first and last bin, and whether it is higher in those together.
/// With a tone, it is the share who mention the topic in that tone.
pub type Mark = (TopicId, usize, usize, bool, Option<ToneCode>);

/// A sentence on what stands out, and the texts that it counts.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// What it is about, such as `rating`.
    pub kind: String,
    /// The sentence.
    pub text: String,
    /// Their topic, unless it is about all texts.
    pub topic: Option<TopicId>,
    /// The statement that they make.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<StatementId>,
    /// Their tone on it, or on any.
    pub tone: Option<ToneCode>,
    /// Their bins.
    pub among: Option<Among>,
    /// Their first and last day, counted from 1970.
    pub days: Option<[i32; 2]>,
    /// The parts of an overall change.
    pub account: Option<Account>,
    /// A quote from one of them.
    pub quote: Option<Quote>,
}

/// A change, in the units of its sentence. What its parts and its rest leave is that of the other topics.
#[derive(Debug, Clone, Serialize)]
pub struct Account {
    /// The change.
    pub change: f64,
    /// The parts of the topics that the sentence names.
    pub parts: Vec<(TopicId, f64)>,
    /// What no topic accounts for.
    pub rest: f64,
}

/// What holds of the rows in some bins, tested on them alone.
#[derive(Debug, Clone, Serialize)]
pub struct Slice {
    /// The bins.
    pub bins: Vec<Among>,
    /// What stands out.
    pub findings: Vec<Finding>,
    /// What was looked for and not found.
    pub caveats: Vec<String>,
    /// The marks of each of [`crate::Report::breakdowns`].
    pub marks: Vec<Vec<Mark>>,
    /// How the ratings stand, if costs apply.
    pub rating: Option<Rating>,
    /// The same for the outcome.
    pub outcome: Option<Outcome>,
    /// How each of [`crate::Report::topics`] goes with those ratings.
    pub ratings: Vec<Effect>,
    /// And with that outcome.
    pub outcomes: Vec<Effect>,
    /// As [`Changes::topics`].
    pub shifts: Option<Vec<(Shift, Option<Shift>)>>,
}

/// How the ratings stand as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct Rating {
    /// The column.
    pub column: String,
    /// The respondents who gave a rating, with a text or without.
    pub rated: usize,
    /// Their mean.
    pub mean: f64,
    /// The ends of the scale.
    pub scale: [f64; 2],
    /// The share of the variance that the topics explain on held-out rows.
    pub r2: Option<f64>,
    /// The net promoter score.
    pub nps: Option<f64>,
    /// Those of them who have a text, unless all have.
    pub commenters: Option<Commenters>,
}

/// The rated respondents who have a text, beside those who have none.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Commenters {
    /// How many have one.
    pub rated: usize,
    /// Their mean rating.
    pub mean: Option<f64>,
    /// The mean rating of the others.
    pub others_mean: f64,
}

/// How a yes-or-no outcome stands as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct Outcome {
    /// What it is to have it, as in "status is churned".
    pub name: String,
    /// The respondents of whom it is known, with a text or without.
    pub known: usize,
    /// The share of them who have it.
    pub share: f64,
    /// The share of them who have a text.
    pub commented: f64,
    /// The share of those who have it.
    pub commenters_share: Option<f64>,
    /// The share of the variance that the topics explain on held-out rows.
    pub r2: Option<f64>,
    /// Whether a cost is that of a topic's complaints. Otherwise it is that of all its mentions.
    pub by_tone: bool,
}

/// How a topic goes with the ratings.
#[derive(Debug, Clone, Serialize)]
pub struct Effect {
    /// The mean rating of its respondents.
    pub mean: Option<f64>,
    /// The points of the mean rating that go with its complaints, and the ends of their interval.
    pub cost: [f64; 3],
    /// The same for one person who complains.
    pub each: [f64; 3],
    /// The points that go with its praise.
    pub gain: [f64; 3],
}

/// A share before the last wave and in it, and whether chance does not explain the difference.
pub type Shift = (f64, f64, bool);

/// What the last wave changed.
#[derive(Debug, Clone, Serialize)]
pub struct Changes {
    /// The name of its file.
    pub source: String,
    /// Respondents with a text before it, and in it.
    pub respondents: [usize; 2],
    /// For each of [`crate::Report::topics`]: its share of those, and the share of complaints among its own.
    pub topics: Vec<(Shift, Option<Shift>)>,
    /// The statements that have moved by more than chance, the largest change first.
    pub statements: Vec<(StatementId, Shift)>,
    /// Its new subjects.
    pub subjects: Vec<Subject>,
}

/// A group of new texts that are unlike the old.
#[derive(Debug, Clone, Serialize)]
pub struct Subject {
    /// A phrase of its texts.
    pub name: String,
    /// How many rows it has.
    pub rows: usize,
    /// Its most typical clauses.
    pub quotes: Vec<Quote>,
}

/// Respondents who are alike to every filter.
#[derive(Debug, Clone)]
pub struct RowGroup {
    /// How many they are.
    pub respondents: usize,
    /// The sums of their weights and of the squares of those, if they are weighted.
    pub weights: Option<[f32; 2]>,
    /// The sum of their ratings, each times its weight.
    pub rating_sum: f32,
    /// Their bin in each of [`crate::Report::breakdowns`].
    pub bins: Vec<usize>,
    /// Their topics, each with their tone on it.
    pub topics: Vec<(TopicPosition, Tone)>,
    /// The rows of a single respondent, if they lie in different bins. [`Self::bins`] then has those of the first.
    pub boxes: Vec<AnswerBox>,
}

/// One of a respondent's rows.
#[derive(Debug, Clone, Serialize)]
pub struct AnswerBox {
    /// Its bin in each of [`crate::Report::breakdowns`].
    pub bins: Vec<usize>,
    /// A number that the respondent's rows with the same text share.
    pub text: usize,
    /// Its topics, each with the sum of its mentions' tones.
    pub scores: Vec<(TopicPosition, f32)>,
}

/// As a list, in which a topic and its tone are one number: three times the position, plus the [`ToneCode`]. The
/// weights come last, if there are any.
impl Serialize for RowGroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let topics: Vec<usize> =
            self.topics.iter().map(|&(position, tone)| 3 * position.0 + tone as usize).collect();
        let boxes = (!self.boxes.is_empty()).then_some(&self.boxes);
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.respondents)?;
        list.serialize_element(&self.rating_sum)?;
        list.serialize_element(&self.bins)?;
        list.serialize_element(&topics)?;
        if boxes.is_some() || self.weights.is_some() {
            list.serialize_element(&boxes)?;
        }
        for sum in self.weights.iter().flatten() {
            list.serialize_element(sum)?;
        }
        list.end()
    }
}

/// The respondents with a text, counted by topic and by the bins of a column.
#[derive(Debug, Clone, Serialize)]
pub struct Breakdown {
    /// The column's name.
    pub column: String,
    /// The name of each bin.
    pub names: Vec<String>,
    /// So many of the bins are real periods or values. Those of blanks and strays follow.
    pub regular: usize,
    /// The respondents of each bin. One can be in several.
    pub sizes: Vec<usize>,
    /// For each bin, those who mention each of [`crate::Report::topics`], then those who mention none.
    pub counts: Vec<Vec<usize>>,
    /// Its marks, the surest first.
    pub differences: Vec<Mark>,
    /// Whether it sorts people by their rating or outcome, so that costs do not apply under a filter on it.
    pub by_result: bool,
    /// What the column holds.
    #[serde(flatten)]
    pub role: Role,
}

/// What a column holds.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Role {
    /// Dates. Each bin is named by its ISO date, month, quarter or year.
    Date {
        /// `day`, `week`, `month`, `quarter` or `year`.
        unit: String,
    },
    /// Groups, such as products.
    Group,
    /// Ratings.
    Rating,
    /// Whether a respondent has the outcome.
    Outcome {
        /// That for each bin, where it is known.
        outcomes: Vec<Option<bool>>,
    },
    /// The files that the rows came in.
    Wave,
    /// True classes.
    Label {
        /// The id of the topic that each bin is matched to.
        matching: Vec<Option<TopicId>>,
        /// How well the topics agree with the classes.
        scores: Scores,
    },
}

/// Agreement of topics and labels, 1 at best.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Scores {
    /// Share of rows whose topic is matched to their label.
    pub accuracy: f64,
    /// Mean F1 of the labels.
    pub f1: f64,
    /// Normalised mutual information.
    pub nmi: f64,
    /// Adjusted mutual information.
    pub ami: f64,
    /// Adjusted Rand index.
    pub ari: f64,
}
