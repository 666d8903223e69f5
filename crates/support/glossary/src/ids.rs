//! Numbers that count different things.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub usize);

        impl $name {
            /// The first `count` of them, from 0.
            pub fn first(count: usize) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
                (0..count).map(Self)
            }
        }

        impl From<usize> for $name {
            fn from(number: usize) -> Self {
                Self(number)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(digits: &str) -> Result<Self, ParseIntError> {
                digits.parse().map(Self)
            }
        }
    };
}

id! {
    /// A row of the input, counted from 0 through all waves.
    Row
}
id! {
    /// A distinct text of a corpus. Several rows can hold it.
    TextId
}
id! {
    /// A distinct clause of a corpus. Several texts can have it.
    ClauseId
}
id! {
    /// A topic's id, which users see. No edit changes or reuses one, so ids can have gaps.
    TopicId
}
id! {
    /// A topic's position in its frame's list, which changes when another topic goes.
    TopicPosition
}
id! {
    /// A statement's id, which users see. It is that of its clause, so it lasts as long as the statement does.
    StatementId
}
