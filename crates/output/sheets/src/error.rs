//! What can go wrong.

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
