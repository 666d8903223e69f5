//! Why a model could not be made, used or read.

use whyclust_context::{Remedy, Setting};
use whyclust_glossary::{Row, TopicId};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be made, used or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("there is no topic {topic}; {known}")]
    NoTopic { topic: String, known: String },
    #[error("there is no row {row}; the rows are 0 to {}", rows.saturating_sub(1))]
    NoRow { row: Row, rows: usize },
    #[error("clauses need the default method, and a model that reads the texts")]
    NoClauses,
    #[error("there are {questions} questions, but {boxes} text column{}", if *.boxes == 1 { "" } else { "s" })]
    QuestionCount { questions: usize, boxes: usize },
    #[error("topic {0} cannot be compared with itself")]
    SameTopic(TopicId),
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

impl Error {
    /// What the user can do about it.
    pub fn remedy(&self) -> Option<Remedy> {
        use whyclust_features::Error::{NeedsVectors, NoTexts, TakesNoVectors, Unused};
        use whyclust_methods::Error::{TooFewLeft, TooFewTopics, TooManyTopics};
        Some(match self {
            Self::NoClauses => Remedy::new(Setting::Unit, "Leave out {}."),
            Self::QuestionCount { .. } => {
                Remedy::new(Setting::Question, "Give {} once for each, in their order, or once for all.")
            }
            Self::SameTopic(_) => Remedy::new(Setting::Versus, "Give {} another topic."),
            Self::Method(TooManyTopics { distinct: most, .. } | TooFewLeft(most)) => {
                Remedy::new(Setting::K, format!("Set {{}} to {most} or less."))
            }
            Self::Method(TooFewTopics(least)) => {
                Remedy::new(Setting::K, format!("Set {{}} to {least} or more."))
            }
            Self::Features(NoTexts) => Remedy::new(Setting::Text, "Check that {} names the right column."),
            Self::Features(Unused { setting, .. }) => Remedy::new(*setting, "Leave out {}."),
            Self::Features(NeedsVectors) => Remedy::new(Setting::Vectors, "Predict with {} too."),
            Self::Features(TakesNoVectors) => Remedy::new(Setting::Vectors, "Leave out {}."),
            _ => return None,
        })
    }
}
