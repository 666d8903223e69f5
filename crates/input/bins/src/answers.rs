//! One cell of a column that says whether something came about.

use crate::groups::value_key;
use crate::words::{among, is_no_answer, plain};

const YES: &str = "yes y true t 1 x ✓ ✔ checked selected ja wahr oui vrai sí si sì sim verdadero";
const NO: &str = "no n false f 0 unchecked notselected nein falsch non faux não nee falso";
/// How programs write an empty cell.
const EMPTY: &str = "na n/a #n/a <na> nan null (blank) - – — .";
/// Among ratings these are no answers, but they may well be the state of a refund or of a ticket.
const STATES: &str = "none nil declined refused offered unoffered skipped";

/// What a cell says, before it is known which values mean yes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// It is empty.
    Blank,
    /// It says that nobody knows.
    Unknown,
    /// It is yes or no, true or false, 1 or 0.
    Plain(bool),
    /// It is any other value.
    Other,
}

impl Answer {
    /// Reads a cell.
    pub fn of(cell: &str) -> Self {
        let key = value_key(cell);
        if key.is_empty() || among(&key, EMPTY) {
            Self::Blank
        } else if among(&key, YES) || among(&key, NO) {
            Self::Plain(among(&key, YES))
        } else if is_no_answer(cell) && !among(&plain(cell), STATES) {
            Self::Unknown
        } else {
            Self::Other
        }
    }
}
