//! What the page shows of a run as a whole. `web/types.d.ts` describes the same data to the script.

use serde::Serialize;

use crate::{Breakdown, Changes, Finding, Rating, Tally, Text};

/// Everything on the page.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Report {
    /// The heading.
    pub title: String,
    /// Counts over the whole input, whatever [`Self::texts`] holds.
    pub totals: Totals,
    /// Whether a text can have several topics.
    pub clauses: bool,
    /// The topics, by rising id.
    pub topics: Vec<Topic>,
    /// Broad groups of topics.
    pub themes: Vec<Theme>,
    /// The steps that join the topics into one group, closest first.
    pub tree: Vec<Join>,
    /// What stands out, the most important first.
    pub findings: Vec<Finding>,
    /// What was looked for and not found, and how to read the findings.
    pub caveats: Vec<String>,
    /// How the ratings stand.
    pub rating: Option<Rating>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
    /// The map.
    pub dots: Vec<Dot>,
    /// The distinct texts, or a sample of them.
    pub texts: Vec<Text>,
    /// The topics counted by other columns.
    pub breakdowns: Vec<Breakdown>,
    /// The rows, or a fair sample of them, for figures under a filter.
    pub tallies: Vec<Tally>,
    /// What a reader must know before trusting the topics.
    pub warnings: Vec<String>,
    /// Lesser remarks on the run.
    pub notes: Vec<String>,
    /// How the run was made, as names and values.
    pub facts: Vec<(String, String)>,
    /// The commands that repeat the run.
    pub commands: Vec<String>,
    /// Whether [`Self::without_texts`] has been applied.
    pub redacted: bool,
}

/// Counts over the whole input.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Totals {
    /// Rows that have a text.
    pub texts: usize,
    /// Distinct texts.
    pub distinct: usize,
    /// Rows that have none.
    pub blank: usize,
    /// Rows that fit no topic well.
    pub outliers: usize,
    /// Rows that the embedder cannot read.
    pub unreadable: usize,
}

/// Praise, complaint or neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u8")]
#[allow(missing_docs)]
pub enum Tone {
    Positive,
    Negative,
    Neutral,
}

impl From<Tone> for u8 {
    fn from(tone: Tone) -> Self {
        tone as u8
    }
}

/// Who wrote a topic's name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// It is a phrase of the texts.
    #[default]
    Texts,
    /// A language model.
    Model,
    /// The user.
    User,
}

/// A topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Topic {
    /// Its id.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// What it covers.
    pub description: String,
    /// Who wrote those.
    pub author: Author,
    /// Whether it names no subject.
    pub general: bool,
    /// The rows that have it as their main topic.
    pub size: usize,
    /// The rows that mention it.
    pub mentioned: usize,
    /// Those rows by their [`Tone`] on it.
    pub tone: Option<[usize; 3]>,
    /// How it goes with the ratings.
    pub rating: Option<crate::Effect>,
    /// How well it comes back when half of the texts are clustered alone, from 0 to 1.
    pub stability: Option<f64>,
    /// Its words by attribution, heaviest first.
    pub words: Vec<Word>,
    /// Its words and phrases by c-TF-IDF.
    pub keywords: Vec<Word>,
    /// Typical passages, the most typical first.
    pub quotes: Vec<Quote>,
    /// The rows of its typical texts.
    pub examples: Vec<usize>,
    /// The rows of its closest calls.
    pub borderline: Vec<usize>,
    /// What separates it from the nearest topic.
    pub nearest: Option<Contrast>,
    /// Topics that go with it: the id, the rows that mention both, and how many times more that is than chance.
    pub together: Vec<(usize, usize, f32)>,
    /// The groups inside it: keywords, and a share of its texts.
    pub subtopics: Vec<(Vec<String>, f32)>,
}

/// A word that describes a topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Word {
    /// The word.
    pub word: String,
    /// Its score.
    pub score: f32,
}

/// A passage of a row.
#[derive(Debug, Clone, Serialize)]
pub struct Quote {
    /// The row.
    pub row: usize,
    /// Where it starts there, in Unicode scalar values.
    pub start: usize,
    /// The passage.
    pub text: String,
    /// Its tone.
    pub tone: Option<Tone>,
}

/// What separates a topic from another.
#[derive(Debug, Clone, Serialize)]
pub struct Contrast {
    /// The other topic's id.
    pub topic: usize,
    /// The cosine of their centroids.
    pub cosine: f32,
    /// The words that add most to the margin over it.
    pub words: Vec<Word>,
}

/// A group of related topics.
#[derive(Debug, Clone, Serialize)]
pub struct Theme {
    /// Its name.
    pub name: String,
    /// Whether that is the user's.
    pub named_by_user: bool,
    /// The ids of its topics.
    pub topics: Vec<usize>,
}

/// A step of the topic tree. Each group is known by its lowest topic id.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Join {
    /// The group whose id the two keep.
    pub kept: usize,
    /// The other group.
    pub joined: usize,
    /// How unlike they are.
    pub cost: f32,
}

/// A text or a clause on the map: its place in any unit, its topic, its copies, and its first row and mention there.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Dot(pub f32, pub f32, pub Option<usize>, pub usize, pub Option<(usize, usize)>);
