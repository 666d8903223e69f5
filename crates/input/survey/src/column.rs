//! What a header says.

/// A header of several rows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    /// How many rows it takes.
    pub rows: usize,
    /// What it says of each column, in order.
    pub columns: Vec<Column>,
}

/// One column of a survey.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Column {
    /// Its code, or else its question. It is empty if the header has neither.
    pub name: String,
    /// The question that it answers, if that is not its name. Several columns may share one.
    pub question: Option<String>,
    /// Other names that the header gives it.
    pub aliases: Vec<String>,
    /// The header says that respondents chose from a list.
    pub is_closed: bool,
}
