//! Values of a column that are counted as one.

use serde::{Deserialize, Serialize};

/// Values of a column that are counted as one, such as the sites of a region.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// The name of the column.
    pub column: String,
    /// What they are called together.
    pub name: String,
    /// Each is a value of the column, a range of its numbers, or the name of an earlier pool.
    pub values: Vec<String>,
}
