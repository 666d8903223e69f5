//! Praise, complaint or neither.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a mention says of its topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Praise.
    Positive,
    /// A complaint.
    Negative,
    /// No opinion, or as much of one as of the other.
    Neutral,
}

impl Tone {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Positive, Self::Negative, Self::Neutral];
    /// A score this near to 0 is neutral.
    pub const NEUTRAL_WITHIN: f32 = 0.25;

    /// The tone of a score from -1 to 1, or of a sum of such scores.
    pub fn of(score: f32) -> Self {
        if score > Self::NEUTRAL_WITHIN {
            Self::Positive
        } else if score < -Self::NEUTRAL_WITHIN {
            Self::Negative
        } else {
            Self::Neutral
        }
    }

    /// The score of a mention that a person has given this tone.
    pub fn score(self) -> f32 {
        match self {
            Self::Positive => 1.0,
            Self::Negative => -1.0,
            Self::Neutral => 0.0,
        }
    }

    /// `positive`, `negative` or `neutral`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Positive => "positive",
            Self::Negative => "negative",
            Self::Neutral => "neutral",
        }
    }
}

impl fmt::Display for Tone {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A word that names no tone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownTone(pub String);

impl fmt::Display for UnknownTone {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a tone is positive, negative or neutral, not {:?}", self.0)
    }
}

impl std::error::Error for UnknownTone {}

impl FromStr for Tone {
    type Err = UnknownTone;

    fn from_str(word: &str) -> Result<Self, UnknownTone> {
        let named = Self::ALL.into_iter().find(|tone| tone.name().eq_ignore_ascii_case(word.trim()));
        named.ok_or_else(|| UnknownTone(word.into()))
    }
}
