//! What the page shows. `web/types.d.ts` describes the same data to the script.

use serde::Serialize;

use crate::Parts;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Everything on the page.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Report {
    /// The heading.
    pub title: String,
    /// Counts over the whole input, whatever [`Self::texts`] holds.
    pub totals: Totals,
    /// The topics, by rising id.
    pub topics: Vec<Topic>,
    /// Broad groups of topics, each a branch of the tree.
    pub themes: Vec<Theme>,
    /// The steps that join the topics into one group, closest first.
    pub tree: Vec<Join>,
    /// The distinct texts, or a sample of them.
    pub texts: Vec<Text>,
    /// The topics counted by other columns.
    pub breakdowns: Vec<Breakdown>,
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

/// A topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Topic {
    /// Its id.
    pub id: usize,
    /// Its name: the user's, or words joined by a comma and a space.
    pub name: String,
    /// Whether the name is the user's.
    pub named_by_user: bool,
    /// Its rows.
    pub size: usize,
    /// How well it comes back when half of the texts are clustered alone, from 0 to 1.
    pub stability: Option<f64>,
    /// Its words by attribution, heaviest first.
    pub words: Vec<Word>,
    /// Its words and phrases by c-TF-IDF.
    pub keywords: Vec<Word>,
    /// Its typical texts, as places in [`Report::texts`].
    pub examples: Vec<usize>,
    /// Its closest calls, likewise.
    pub borderline: Vec<usize>,
    /// What separates it from the nearest topic.
    pub nearest: Option<Contrast>,
}

/// A word that describes a topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Word {
    /// The word.
    pub word: String,
    /// Its score.
    pub score: f32,
    /// Each use that gave it that score: the text's place in [`Report::texts`], the word's place in the text, and
    /// its weight there.
    pub sources: Vec<(usize, usize, f32)>,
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
    /// Words joined by a comma and a space.
    pub name: String,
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

/// A distinct text.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Text {
    /// The first row that holds it.
    pub row: usize,
    /// How many rows hold it.
    pub copies: usize,
    /// Its topic's id; `None` for noise.
    pub topic: Option<usize>,
    /// For noise, the id of the topic that its words explain.
    #[serde(skip_serializing_if = "is_default")]
    pub nearest: Option<usize>,
    /// The id of the topic that it is compared with.
    #[serde(skip_serializing_if = "is_default")]
    pub rival: Option<usize>,
    /// Its place on the map, in any unit.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<[f32; 2]>,
    /// Whether it fits no topic well.
    #[serde(skip_serializing_if = "is_default")]
    pub outlier: bool,
    /// Whether the user moved it to its topic.
    #[serde(skip_serializing_if = "is_default")]
    pub moved: bool,
    /// Whether the rule would choose another topic.
    #[serde(skip_serializing_if = "is_default")]
    pub disputed: bool,
    /// Whether the embedder cannot read it.
    #[serde(skip_serializing_if = "is_default")]
    pub unreadable: bool,
    /// Where it covers several topics: the start and end of each run of sentences, and that run's topic.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<(usize, usize, usize)>,
    /// Where its rows are counted: a place in [`Report::breakdowns`], a bin of that, and a number of rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<(usize, usize, usize)>,
    /// The text and its words' scores.
    #[serde(flatten)]
    pub parts: Parts,
}

/// The rows with a text, counted by topic and by the bins of a column.
#[derive(Debug, Clone, Serialize)]
pub struct Breakdown {
    /// The column's name.
    pub column: String,
    /// The name of each bin.
    pub names: Vec<String>,
    /// For each bin, a count for each of [`Report::topics`], then one for noise.
    pub counts: Vec<Vec<usize>>,
    /// What the column holds.
    #[serde(flatten)]
    pub role: Role,
}

/// What a column holds.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Role {
    /// Dates. Each bin is named by its ISO date, month or year; a last bin of another name has the undated rows.
    Date {
        /// `day`, `week`, `month` or `year`.
        unit: String,
    },
    /// Groups, such as products.
    Group,
    /// True classes.
    Label {
        /// The id of the topic that each bin is matched to.
        matching: Vec<Option<usize>>,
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
