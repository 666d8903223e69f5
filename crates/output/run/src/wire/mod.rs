//! The saved forms of a run's state. The names of these fields are the format, so none may change.

mod rows;
mod settings;
mod state;
pub(crate) mod v1;

pub(crate) use rows::{read_rows, write_rows};
pub use settings::Settings;
pub use state::Roles;
pub(crate) use state::{FORMAT, SavedDiagnostics, SavedState};
