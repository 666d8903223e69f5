//! What the page shows of a run as a whole. `web/types.d.ts` describes the same data to the script.

use serde::{Serialize, Serializer};
use whyclust_glossary::{Author, Row, StatementId, Tone, TopicId};

use crate::{Breakdown, Changes, Check, Checked, Finding, Outcome, Rating, RowGroup, Slice, Text, Weights};

/// Everything on the page.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Report {
    /// The heading.
    pub title: String,
    /// Counts over the whole input, whatever [`Self::texts`] holds.
    pub totals: Totals,
    /// Whether a text can have several topics.
    pub clauses: bool,
    /// Which topics are codes.
    pub coding: Coding,
    /// The topics, by rising id.
    pub topics: Vec<Topic>,
    /// What people say again and again, the statement in most texts first.
    pub statements: Vec<Statement>,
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
    /// How the outcome stands.
    pub outcome: Option<Outcome>,
    /// Whether the shares are checked.
    pub check: Check,
    /// The shares, if they are weighted. Otherwise they follow from the counts.
    pub weights: Option<Weights>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
    /// The map.
    pub dots: Vec<Dot>,
    /// The distinct texts, or a sample of them.
    pub texts: Vec<Text>,
    /// The topics counted by other columns.
    pub breakdowns: Vec<Breakdown>,
    /// The respondents, or a fair sample of them, for figures under a filter.
    pub tallies: Vec<RowGroup>,
    /// What holds within single groups.
    pub slices: Vec<Slice>,
    /// What a reader must know before trusting the topics.
    pub warnings: Vec<String>,
    /// Lesser remarks on the run.
    pub notes: Vec<String>,
    /// How the run was made, as names and values.
    pub facts: Vec<(String, String)>,
    /// The commands that repeat the run.
    pub commands: Vec<String>,
}

/// How far the topics are a code frame.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Coding {
    /// The topics that have a rule of their own.
    pub codes: Vec<TopicId>,
    /// Whether there are no others.
    pub closed: bool,
    /// Whether some text has no topic because it is an outlier. Otherwise all that have none are "Not coded".
    pub has_noise: bool,
}

/// Counts over the whole input.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Totals {
    /// Rows that have a text.
    pub texts: usize,
    /// The respondents who wrote them, which is the base of a share.
    pub respondents: usize,
    /// Those who mention no topic.
    pub without_topic: usize,
    /// Distinct texts.
    pub distinct: usize,
    /// Rows that have none.
    pub blank: usize,
    /// Rows that fit no topic well.
    pub outliers: usize,
    /// Rows that the embedder cannot read.
    pub unreadable: usize,
}

/// A tone as the page has it: 0 for praise, 1 for a complaint and 2 for neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ToneCode(pub Tone);

impl Serialize for ToneCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.0 as u8)
    }
}

/// The page says of the program's names that they are from the texts.
pub fn author_name<S: Serializer>(author: &Author, serializer: S) -> Result<S::Ok, S::Error> {
    if *author == Author::Program { serializer.serialize_str("texts") } else { author.serialize(serializer) }
}

/// A topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Topic {
    /// Its id.
    pub id: TopicId,
    /// Its name.
    pub name: String,
    /// What it covers.
    pub description: String,
    /// Who wrote its name.
    #[serde(serialize_with = "author_name")]
    pub author: Author,
    /// Who wrote its description.
    #[serde(serialize_with = "author_name")]
    pub described_by: Author,
    /// Whether the user has made, named or accepted it.
    pub chosen: bool,
    /// Whether it names no subject.
    pub general: bool,
    /// Whether it only tells the story.
    pub story: bool,
    /// Whether it only names the thing under review.
    pub names_the_thing: bool,
    /// The rows that have it as their main topic.
    pub size: usize,
    /// The respondents who mention it.
    pub mentioned: usize,
    /// Their share, if it is checked.
    pub checked: Option<Checked>,
    /// Those by their [`ToneCode`] on it.
    pub tone: Option<[usize; 3]>,
    /// How it goes with the ratings.
    pub rating: Option<crate::Effect>,
    /// How it goes with the outcome. All its figures are shares, and a cost makes the outcome commoner.
    pub outcome: Option<crate::Effect>,
    /// How well it comes back when half of the texts are clustered alone, from 0 to 1.
    pub stability: Option<f64>,
    /// Its words by attribution, heaviest first.
    pub words: Vec<TopicWord>,
    /// Its words and phrases by c-TF-IDF.
    pub keywords: Vec<TopicWord>,
    /// Typical quotes, the most typical first.
    pub quotes: Vec<Quote>,
    /// The rows of its typical texts.
    pub examples: Vec<Row>,
    /// The rows of its closest calls.
    pub borderline: Vec<Row>,
    /// What separates it from the nearest topic.
    pub nearest: Option<Contrast>,
    /// Topics that go with it: the id, the respondents who mention both, and how many times more that is than chance.
    pub together: Vec<(TopicId, usize, f32)>,
    /// The groups inside it: keywords, and a share of its texts.
    pub subtopics: Vec<(Vec<String>, f32)>,
}

/// A clause that stands for others which say much the same.
#[derive(Debug, Clone, Serialize)]
pub struct Statement {
    /// Its id.
    pub id: StatementId,
    /// Its topic.
    pub topic: TopicId,
    /// Its words.
    pub text: String,
    /// Its tone.
    pub tone: Option<ToneCode>,
    /// The rows that make it.
    pub texts: usize,
}

/// A word that describes a topic.
#[derive(Debug, Clone, Default, Serialize)]
pub struct TopicWord {
    /// The word.
    pub word: String,
    /// Its score.
    pub score: f32,
}

/// Some words of a row.
#[derive(Debug, Clone, Serialize)]
pub struct Quote {
    /// The row.
    pub row: Row,
    /// Where it starts there, in Unicode scalar values.
    pub start: usize,
    /// The words.
    pub text: String,
    /// Its tone.
    pub tone: Option<ToneCode>,
}

/// What separates a topic from another.
#[derive(Debug, Clone, Serialize)]
pub struct Contrast {
    /// The other topic's id.
    pub topic: TopicId,
    /// The cosine of their centroids.
    pub cosine: f32,
    /// The words that add most to the margin over it.
    pub words: Vec<TopicWord>,
}

/// A group of related topics.
#[derive(Debug, Clone, Serialize)]
pub struct Theme {
    /// Its name.
    pub name: String,
    /// Whether that is the user's.
    pub named_by_user: bool,
    /// The ids of its topics.
    pub topics: Vec<TopicId>,
    /// The share who mention any of them, if it is checked.
    pub checked: Option<Checked>,
}

/// A step of the topic tree. Each group is known by its lowest topic id.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Join {
    /// The group whose id the two keep.
    pub kept: TopicId,
    /// The other group.
    pub joined: TopicId,
    /// How unlike they are.
    pub cost: f32,
}

/// A text or a clause on the map.
#[derive(Debug, Clone, Copy)]
pub struct Dot {
    /// Its place, in any unit.
    pub place: [f32; 2],
    /// Its topic.
    pub topic: Option<TopicId>,
    /// The rows that have it.
    pub copies: usize,
    /// The first of those rows, and which mention it is there.
    pub source: Option<(Row, usize)>,
}

/// As a list, since a page has thousands.
impl Serialize for Dot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.place[0], self.place[1], self.topic, self.copies, self.source).serialize(serializer)
    }
}
