//! What can go wrong, in words fit for a user.

use jiff::civil::Date;

use crate::inert::printable;
use crate::remedy::{Remedy, Setting};

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why input could not be read. Text quoted from the input holds no control characters.
///
/// The message names no setting. Where one would help, [`Error::remedies`] gives the sentences to put after it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    /// Columns that were given one by one differ in length.
    #[error("the {column} column has {cells} values for {rows} texts; give one for each text")]
    Uneven {
        /// The column's name.
        column: String,
        /// Its length.
        cells: usize,
        /// The length of the text column.
        rows: usize,
    },
    #[error("{path} does not exist; check the path")]
    Missing { path: String },
    #[error("cannot open {path}: {cause}")]
    Open { path: String, cause: std::io::Error },
    #[error("the input cannot be read to its end: {0}; copy or export it again")]
    Read(std::io::Error),
    #[error("{name} is empty; export it again")]
    Empty { name: String },
    #[error("{name} has no rows of data, at most a header; export it again with its rows")]
    NoRows { name: String },
    #[error(
        "all the mail in {name} is marked as deleted; restore it in the mail program, and export it again"
    )]
    AllDeleted { name: String },
    #[error("{name} holds no tables, e-mails or text files; check the path")]
    NoFiles { name: String },
    #[error("{name} holds several tables: {tables}.")]
    SeveralTables { name: String, tables: String },
    #[error("there is no table {name} in the archive; the tables are {tables}")]
    NoTable { name: String, tables: String },
    #[error(
        "the files in {name} are not one table: {file} has other columns than those before it; choose one file"
    )]
    OtherColumns { name: String, file: String },
    #[error("the input is {kind}, which whyclust does not read; {advice}")]
    Foreign { kind: &'static str, advice: &'static str },
    #[error(transparent)]
    Records(#[from] whyclust_records::Error),
    #[error("at row {row}, {cause}")]
    Mail { row: usize, cause: whyclust_messages::Error },
    #[error("the column {name} cannot be read ({cause}); save it again as plain strings or numbers")]
    UnreadableColumn { name: String, cause: String },
    #[error("{file}: {cause}")]
    InFile { file: String, cause: Box<Error> },
    #[error(
        "the input is binary data, not text; whyclust reads CSV, TSV, xlsx, ods, JSON, Parquet, SPSS and plain text."
    )]
    Binary,
    #[error(
        "{label:?} is not a known encoding; use a name such as utf-8, utf-16le, windows-1252 or shift_jis"
    )]
    UnknownEncoding { label: String },
    #[error("the input is {encoding}, but line {line} has bytes that are not; save it again as UTF-8.")]
    Encoding { encoding: &'static str, line: usize },
    #[error(
        "a quote opened in the row on line {line} is not closed; close it, and double each quote inside a cell"
    )]
    UnclosedQuote { line: usize },
    #[error("line {line} is not valid JSON ({cause}): {sample}; correct or remove it")]
    Json { line: usize, cause: String, sample: String },
    #[error("the input is not a readable {format} ({cause}); save it again, or export it as CSV")]
    Damaged { format: &'static str, cause: String },
    #[error("there is no sheet {name:?}; the sheets are {sheets}")]
    NoSheet { name: String, sheets: String },
    #[error("the run was read from the sheet {name}, which this workbook lacks; its sheets are {sheets}.")]
    NoSheetOfRun { name: String, sheets: String },
    #[error("a sheet was named, but {name} is not a workbook.")]
    NotWorkbook { name: String },
    #[error("there is no column {name:?}; the columns are {columns}")]
    NoColumn { name: String, columns: String },
    #[error("{name} is the question of several columns; name one of {columns}")]
    AmbiguousColumn { name: String, columns: String },
    #[error("several columns are called {name}; give the position of one in place of the name:{samples}")]
    SharedHeader { name: String, samples: String },
    #[error("no column holds free text, only answers chosen from a list. The columns are {columns}.")]
    NoFreeText { columns: String },
    #[error("no column looks like text. The columns are {columns}.")]
    NoTextColumn { columns: String },
    #[error("several columns could be the text:{samples}")]
    AmbiguousText { samples: String },
    #[error("{what} is over the limit of {limit}; split the input into smaller parts")]
    Limit { what: String, limit: String },
    #[error("cannot read vectors from {path}: {cause}; save a 2-D float array with numpy.save")]
    Vectors { path: String, cause: String },
    #[error("row {row} has {value}, which is not a date{expected}; correct it.")]
    Date { row: usize, value: String, expected: String },
    #[error("the date {value} could be {first} or {second}.")]
    AmbiguousDate { value: String, first: Date, second: Date },
}

impl Error {
    /// Each setting that helps, the likeliest first. Where several columns could be the text, there are two.
    pub fn remedies(&self) -> Vec<Remedy> {
        let one = |setting, sentence| vec![Remedy::new(setting, sentence)];
        match self {
            Self::InFile { cause, .. } => cause.remedies(),
            Self::Binary => {
                one(Setting::Encoding, "If it is UTF-16 without a byte-order mark, set {} to utf-16le.")
            }
            Self::Encoding { .. } => {
                one(Setting::Encoding, "Or name its encoding with {}, which reads such bytes as \u{fffd}.")
            }
            Self::NotWorkbook { .. } => one(Setting::Sheet, "Leave out {}."),
            Self::NoSheetOfRun { .. } => one(Setting::Sheet, "Choose one with {}."),
            Self::SeveralTables { .. } => one(Setting::Sheet, "Choose one with {}, or unpack the archive."),
            Self::NoFreeText { .. } => one(Setting::Text, "To group one of them anyway, name it with {}."),
            Self::NoTextColumn { .. } => one(Setting::Text, "Choose one with {}."),
            Self::AmbiguousText { .. } => vec![
                Remedy::new(Setting::Text, "Choose one with {}, or several to join them."),
                Remedy::new(Setting::Stack, "If they are separate answers, {} makes each a text of its own."),
            ],
            Self::Date { .. } => {
                one(Setting::DateFormat, "Or give the spelling with {}, such as \"%d/%m/%Y\".")
            }
            Self::AmbiguousDate { .. } => one(Setting::DateFormat, "Set {} to dmy, mdy or ymd."),
            _ => Vec::new(),
        }
    }

    /// The first of [`Error::remedies`].
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedies().into_iter().next()
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

pub(crate) fn damaged(format: &'static str, cause: impl ToString) -> Error {
    Error::Damaged { format, cause: printable(&cause.to_string(), 200) }
}
