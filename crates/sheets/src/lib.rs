//! Tables out, for people who open them in a spreadsheet.
//!
//! Text stays text and nothing is cut. [`CsvWriter`] streams, in constant memory. [`Workbook`] holds its cells
//! until it is saved. Both take time linear in the table.
//!
//! ```
//! use whyclust_sheets::{Cell, CsvWriter};
//!
//! let mut csv = CsvWriter::new(Vec::new());
//! csv.row([Cell::Text("007"), Cell::Text("=1+1"), Cell::Number(0.5), Cell::Empty])?;
//! assert_eq!(csv.finish()?, "\u{feff}007,'=1+1,0.5,\r\n".as_bytes());
//! # Ok::<(), whyclust_sheets::Error>(())
//! ```

mod delimited;
mod workbook;

pub use delimited::CsvWriter;
pub use workbook::Workbook;

/// One cell of a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    /// Text, which is never run as a formula.
    Text(&'a str),
    /// A number. One that is not finite is left empty.
    Number(f64),
    /// Nothing.
    Empty,
}

/// Why a table could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The output refused the bytes.
    #[error("cannot write the table: {0}; check the free space and the folder's permissions")]
    Write(#[from] std::io::Error),
    /// The table does not fit the xlsx format.
    #[error("cannot make the workbook: {0}; use the CSV file instead")]
    Workbook(String),
}

/// The result of writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;
