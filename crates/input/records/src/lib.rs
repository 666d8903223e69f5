//! What literature databases export, as one [`Record`] a publication.
//!
//! [`Format::of`] tells the format from the head of a text. A [`Parser`] then takes the text a line at a time,
//! and holds only the current record. [`table_columns`] finds the title and the abstract in an export that is a
//! table. Time is linear in the input.
//!
//! ```
//! use whyclust_records::{Format, parse};
//!
//! let text = "TY  - JOUR\nTI  - Parking at work\nAB  - We asked staff.\nPY  - 2021/03//\nER  - \n";
//! assert_eq!(Format::of(text), Some(Format::Ris));
//! let records = parse(text, Format::Ris)?;
//! assert_eq!((&*records[0].title, &*records[0].year), ("Parking at work", "2021"));
//! # Ok::<(), whyclust_records::Error>(())
//! ```

mod bibtex;
mod copyright;
mod doi;
mod error;
mod format;
mod parser;
mod record;
mod table;
mod tagged;

pub use error::{Error, RECORD_BYTES, Result};
pub use format::Format;
pub use parser::{Parser, parse};
pub use record::{COLUMNS, Record};
pub use table::{TableColumns, table_columns};
