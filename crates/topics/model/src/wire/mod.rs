//! The saved form of a model, format 3. The names of these fields are the format, so none may change.

pub(crate) mod earlier;
mod frame;
mod reading;
mod sealed;

pub(crate) use frame::Frame;
pub(crate) use reading::Reading;
pub(crate) use sealed::{MAGIC, parse, seal, unseal};

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Model<SavedFrame = Frame> {
    pub reading: Reading,
    pub frame: SavedFrame,
}

/// Defines a saved struct with the same fields as a working one, and the ways between the two.
macro_rules! twin {
    ($name:ident = $working:path { $($field:ident: $kind:ty),* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name { $($field: $kind),* }

        impl From<&$working> for $name {
            fn from(working: &$working) -> Self {
                Self { $($field: working.$field.to_owned()),* }
            }
        }

        impl From<$name> for $working {
            fn from(saved: $name) -> Self {
                Self { $($field: saved.$field),* }
            }
        }
    };
}
use twin;
