//! SPSS system files, `.sav` and `.zsav`, as a stream of cases.
//!
//! A labelled value is given as its label, and one that the file declares missing as [`Value::Missing`]. A
//! [`Reader`] holds the dictionary and one case, or 4 MiB of cases to guess an encoding by. Time is linear in the
//! unpacked file. The layout is the one that GNU PSPP's developer guide describes.
//!
//! ```
//! use whyclust_spss::{Config, Reader, Value};
//!
//! let file = std::fs::read("../../../fixtures/cases/survey.sav")?;
//! let mut reader = Reader::new(&file[..], &Config::default())?;
//! assert_eq!(reader.variables()[1].label, "What one thing would you change about working here?");
//! let case = reader.next().unwrap()?;
//! assert_eq!(case[1], Value::Text("There is never a free parking space after nine".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod data;
mod dictionary;
mod error;
mod extensions;
mod input;
mod labels;
mod reader;
mod variable;

pub use error::{DICTIONARY_BYTES, Error, Result};
pub use reader::{Config, Reader, is_spss};
pub use variable::{Value, Variable};
