//! Why a request failed, in the page's terms.

use whyclust::Setting;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why the workbench could not start, or refuses a request.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("cannot listen on port {0} of 127.0.0.1: {1}")]
    Listen(u16, std::io::Error),
    #[error("the run has been changed in another tab, so nothing was done; this tab now shows it as it is")]
    Stale,
    #[error("{0}")]
    Refused(&'static str),
    #[error("the request is not one of the workbench's: {0}")]
    Call(#[from] serde_json::Error),
    #[error(transparent)]
    Scale(whyclust_bins::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Run(#[from] whyclust_run::Error),
}

macro_rules! from_run {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::Run(error.into())
            }
        }
    )*};
}

from_run!(
    whyclust::Error,
    whyclust::model::Error,
    whyclust_corpus::Error,
    whyclust_export::Error,
    whyclust_readback::Error,
    whyclust_run::RowsError
);

/// The label of a setting's control, where the set-up screens of a fit and of a wave both have it.
fn shared_control(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Text => "Text",
        Setting::Stack => "Each column is an answer of its own",
        Setting::Sheet => "Sheet",
        Setting::Encoding => "Encoding",
        Setting::HeaderRow => "Header row",
        Setting::Date => "Date",
        Setting::DateFormat => "Date format",
        Setting::Group => "Groups",
        Setting::Rating => "Rating",
        Setting::Scale => "Scale",
        Setting::Weight | Setting::NoWeight => "Weight",
        Setting::Outcome => "Outcome",
        Setting::Id => "Id",
        _ => return None,
    })
}

/// The same on the screen that sets up a fit.
pub(crate) fn fit_controls(setting: Setting) -> Option<String> {
    let name = match setting {
        Setting::K => "Number of topics",
        Setting::Unit => "Unit",
        Setting::Mask => "Mask names and numbers",
        Setting::Ignore => "Ignore",
        Setting::Coded => "Codes",
        Setting::Question => "Question",
        Setting::IgnoreWords => "Ignore words",
        _ => shared_control(setting)?,
    };
    Some(format!("“{name}”"))
}

/// The same on the screen that sets up a wave.
pub(crate) fn wave_controls(setting: Setting) -> Option<String> {
    let name = match setting {
        Setting::Label => "Classes",
        Setting::Blank => "Not in the file",
        _ => shared_control(setting)?,
    };
    Some(format!("“{name}”"))
}

/// What the workbench is told of a language model when it starts.
pub(crate) fn starting_flags(setting: Setting) -> Option<String> {
    (setting == Setting::Timeout).then(|| "“whyclust open --timeout”".into())
}

/// The other screens have no control for any setting.
pub(crate) fn no_controls(_: Setting) -> Option<String> {
    None
}

impl Error {
    /// The message, with its remedies in a front's terms.
    pub fn worded(&self, terms: whyclust::Terms) -> String {
        if let Self::Run(error) = self { error.worded(terms) } else { self.to_string() }
    }

    /// Whether the same request will fail again until the user changes one of the page's controls.
    pub(crate) fn needs_a_choice(&self, terms: whyclust::Terms) -> bool {
        matches!(self, Self::Scale(_)) || self.worded(terms) != self.worded(no_controls)
    }
}
