//! Tables out, for people who open them in a spreadsheet, or in NumPy.
//!
//! Text stays text and nothing is cut. [`CsvWriter`] streams, in constant memory. [`Workbook`] holds its cells
//! until it is saved. A [`Sheet`] goes into either. All take time linear in the table.
//!
//! ```
//! use whyclust_sheets::{Cell, CsvWriter};
//!
//! let mut csv = CsvWriter::new(Vec::new());
//! csv.row([Cell::Text("007"), Cell::Text("=1+1"), Cell::Number(0.5), Cell::Empty])?;
//! assert_eq!(csv.finish()?, "\u{feff}007,'=1+1,0.5,\r\n".as_bytes());
//! # Ok::<(), whyclust_sheets::Error>(())
//! ```

mod cell;
mod delimited;
mod error;
mod layout;
mod look;
mod npy;
mod sheet;
mod workbook;

pub use cell::{Cell, Mark, PERCENT};
pub use delimited::CsvWriter;
pub use error::{Error, Result};
pub use layout::{Layout, Place, Style};
pub use npy::write_npy;
pub use sheet::{Sheet, Value};
pub use workbook::Workbook;
