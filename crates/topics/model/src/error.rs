//! Why a model could not be made, edited, used or read.

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be made, edited, used or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("there is no topic {topic}; {known}")]
    NoTopic { topic: String, known: String },
    #[error("row {row} has no mention {mention}; it has {mentions}, counted from 0")]
    NoMention { row: usize, mention: usize, mentions: usize },
    #[error("a run must keep at least one topic")]
    LastTopic,
    #[error("this run found no topics, so there is no rule to add to; fit again with the default method")]
    NoRule,
    #[error("this run has no tones")]
    NoTone,
    #[error("clauses need the default method, and a model that reads the texts")]
    NoClauses,
    #[error("no row with a text has a code")]
    NoCodes,
    #[error("there is no row {row}; the rows are 0 to {}", rows.saturating_sub(1))]
    NoRow { row: usize, rows: usize },
    #[error("row {0} has no text, so it cannot have a topic")]
    RowWithoutText(usize),
    #[error("a name cannot be blank")]
    BlankName,
    #[error("topic {0} has that name; choose another, or merge the two")]
    NameTaken(usize),
    #[error("give at least two different topics to merge")]
    NothingToMerge,
    #[error("cannot split topic {topic} into {k}: it takes at least 2 parts, and has {texts} distinct texts")]
    CannotSplit { topic: usize, k: usize, texts: usize },
    #[error("topic {0} cannot be compared with itself")]
    SameTopic(usize),
    #[error("this run was fitted on your own vectors, so its words have no weights")]
    NoWordWeights,
    #[error("the model file is {0}; restore it from a copy, or fit again")]
    Damaged(&'static str),
    #[error("the model file has format {0}, from a newer whyclust; upgrade whyclust to read it")]
    Newer(u32),
    #[error(transparent)]
    File(#[from] whyclust_files::Error),
    #[error(transparent)]
    Vector(#[from] whyclust_texts::BadVector),
    #[error(transparent)]
    Features(#[from] whyclust_features::Error),
    #[error(transparent)]
    Method(#[from] whyclust_methods::Error),
    #[error(transparent)]
    Rule(#[from] whyclust_explain::Error),
    #[error(transparent)]
    Context(#[from] whyclust_context::Error),
}

impl From<whyclust_space::Error> for Error {
    fn from(error: whyclust_space::Error) -> Self {
        Self::Method(error.into())
    }
}
