//! The sizes past which input is refused.

use crate::error::{Error, Result};

const MIB: usize = 1 << 20;

/// The bytes of one text.
pub const TEXT_BYTES: usize = 4 * MIB;
/// The bytes of one row of a text file.
pub const ROW_BYTES: usize = 16 * MIB;
/// The columns of a table: as many as a spreadsheet has.
pub const COLUMNS: usize = 16_384;
/// The rows of a table that is read whole.
pub const ROWS: usize = 5_000_000;
/// The memory that the cells of a table take when it is read whole.
pub const TABLE_BYTES: usize = 2048 * MIB;
/// The bytes of a workbook, a zip archive or a JSON document, which cannot be streamed.
pub const DOCUMENT_BYTES: usize = 512 * MIB;
/// The bytes of a chat or a transcript.
pub const CHAT_BYTES: usize = 128 * MIB;
/// Objects and structs nested deeper than this stay JSON text in one cell.
pub const DEEPEST: usize = 4;
/// Compressed input may always unpack to this many bytes.
pub const UNPACKED_BYTES: usize = 256 * MIB;
/// Beyond [`UNPACKED_BYTES`], compressed input may unpack to this many times its size.
pub const UNPACKED_RATIO: usize = 100;

pub(crate) fn too_large(what: impl Into<String>, bytes: usize) -> Error {
    Error::Limit { what: what.into(), limit: format!("{} MiB", bytes.div_ceil(MIB)) }
}

pub(crate) fn check_columns(count: usize) -> Result<()> {
    if count > COLUMNS {
        return Err(Error::Limit { what: "a row".into(), limit: format!("{COLUMNS} columns") });
    }
    Ok(())
}

pub(crate) fn check_rows(count: usize) -> Result<()> {
    if count > ROWS {
        return Err(Error::Limit { what: "the table".into(), limit: format!("{ROWS} rows") });
    }
    Ok(())
}

/// The most that `packed` compressed bytes may unpack to.
pub(crate) fn unpacked(packed: usize) -> usize {
    UNPACKED_BYTES.max(packed.saturating_mul(UNPACKED_RATIO))
}

/// Counts the memory of the cells that are kept.
#[derive(Default)]
pub(crate) struct Budget {
    bytes_spent: usize,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        self.bytes_spent += cells * size_of::<String>() + bytes;
        if self.bytes_spent > TABLE_BYTES { Err(too_large("the table", TABLE_BYTES)) } else { Ok(()) }
    }
}
