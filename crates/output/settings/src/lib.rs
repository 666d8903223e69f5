//! The settings of a fit as JSON: as runs save them, as `metrics.json` shows them, and as Python gives them.
//!
//! Choices go by their names, and a value that is not allowed is refused with those that are.
//!
//! ```
//! use whyclust_settings::Settings;
//!
//! let settings: Settings = serde_json::from_str(r#"{"k": 12, "unit": "clause"}"#)?;
//! assert_eq!(settings.options()?.k, Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnostics;
mod options;
mod outputs;

pub use diagnostics::SavedDiagnostics;
pub use options::Settings;
pub use outputs::{Outputs, outcome_splits};

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, InvalidValue>;

/// A setting has a value that it does not allow.
#[derive(Debug, thiserror::Error)]
#[error("invalid value {value} for {name}; {allowed}")]
pub struct InvalidValue {
    name: &'static str,
    value: String,
    allowed: String,
}

/// The one of some choices that has a name.
fn choice<T: Copy>(
    name: &'static str,
    value: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T> {
    choices.iter().copied().find(|&choice| name_of(choice) == value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().copied().map(name_of).collect();
        InvalidValue {
            name,
            value: format!("{value:?}"),
            allowed: format!("possible values: {}", names.join(", ")),
        }
    })
}
