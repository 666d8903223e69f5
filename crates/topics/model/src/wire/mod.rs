//! The saved form of a model, format 2. The names of these fields are the format, so none may change.

mod frame;
mod reading;
pub(crate) mod v1;

pub(crate) use frame::Frame;
pub(crate) use reading::Reading;

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Model {
    pub reading: Reading,
    pub frame: Frame,
}

/// Defines a saved struct whose fields are copies of a working one's, and the ways between the two.
macro_rules! twin {
    ($name:ident = $working:path { $($field:ident = $own:ident: $kind:ty),* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name { $($field: $kind),* }

        impl From<&$working> for $name {
            fn from(own: &$working) -> Self {
                Self { $($field: own.$own.to_owned()),* }
            }
        }

        impl From<$name> for $working {
            fn from(saved: $name) -> Self {
                Self { $($own: saved.$field),* }
            }
        }
    };
}
use twin;
