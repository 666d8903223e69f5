//! Why an edit cannot be made.

use whyclust_glossary::Row;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an edit cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("row {row} has no mention {mention}; it has {mentions}, counted from 0")]
    NoMention { row: Row, mention: usize, mentions: usize },
    #[error("a run must keep at least one topic")]
    LastTopic,
    #[error("this run found no topics, so there is no rule to add to; fit again with the default method")]
    NoRule,
    #[error("this run has no tones")]
    NoTone,
    #[error("no row with a text has a code")]
    NoCodes,
    #[error(
        "you have coded or corrected every row of the table, and a language model's codes never replace yours"
    )]
    NothingFromModel,
    #[error("there is no statement {0}; an edit may have changed its topic's statements")]
    NoStatement(whyclust_glossary::StatementId),
    #[error("there is nothing to learn from yet; correct some topics or tones, or give a table of codes")]
    NoCorrections,
    #[error("there is no row left to draw; all have been coded for the check")]
    NothingToDraw,
    #[error("a closed frame needs codes: give known topics, or a column of codes")]
    NothingToClose,
    #[error("the frame is closed already")]
    Closed,
    #[error("{0:?} has no word that a clause could have")]
    NoWord(String),
    #[error("{0:?} is a found topic, so it cannot require words; close the frame first, or add a new code")]
    FoundCannotRequire(String),
    #[error("row {0} has no text, so it cannot have a topic")]
    RowWithoutText(Row),
    #[error("a name cannot be blank")]
    BlankName,
    #[error("the topic “{0}” has that name; choose another, or merge the two")]
    NameTaken(String),
    #[error("give at least two different topics to merge")]
    NothingToMerge,
    #[error("cannot split “{topic}” into {k}: it takes at least 2 parts, and has {texts} distinct texts")]
    CannotSplit { topic: String, k: usize, texts: usize },
    #[error("there is no such new subject; {}", subjects_on_offer(.0))]
    NoSubject(Vec<String>),
    #[error("every topic has a name of yours, or is general, so there is none to name")]
    NothingToName,
    #[error("no topic was named: {0}")]
    NoName(whyclust_llm::Error),
    #[error(transparent)]
    Model(#[from] whyclust_model::Error),
}

fn subjects_on_offer(names: &[String]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    if quoted.is_empty() {
        "the last wave has none, and nor have the clauses with no code".into()
    } else {
        format!("they are, from 0: {}", quoted.join(", "))
    }
}

macro_rules! from_model {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::Model(error.into())
            }
        }
    )*};
}

from_model!(
    whyclust_context::Error,
    whyclust_explain::Error,
    whyclust_features::Error,
    whyclust_methods::Error,
    whyclust_space::Error
);
