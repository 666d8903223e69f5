//! Settings that are one of a few names.

/// Defines an enum whose first variant is the default. Each variant has a fixed name, and its doc is its help.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $(#[doc = $help:literal] $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub enum $name { #[default] $(#[doc = $help] $variant,)* }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that users give it, and that it is saved under.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }

            /// The choice of a name.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }

            /// What it means, in a line.
            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help.trim()),* }
            }
        }
    };
}
