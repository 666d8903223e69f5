//! Who wrote a name, a description or a theme.

use serde::{Deserialize, Serialize};

/// Who wrote some words about a topic. Only the user's are known to quote no text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// whyclust, from the topic's texts.
    #[default]
    Program,
    /// The user.
    User,
    /// A language model.
    Model,
}

/// The author of each thing that is written about a topic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Authors {
    /// Of its name.
    pub name: Author,
    /// Of its description.
    pub description: Author,
    /// Of the name of its theme.
    pub theme: Author,
}

impl Authors {
    /// The user wrote all three.
    pub const USER: Self = Self { name: Author::User, description: Author::User, theme: Author::User };
}
