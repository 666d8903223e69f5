//! Why a command failed, in the command line's terms.

use whyclust::Setting;

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    /// The library refused, or could not finish.
    Job(whyclust_run::Error),
    /// The command cannot be carried out as it was given.
    Usage(String),
    /// Standard output could not be written.
    Output(std::io::Error),
}

/// The flag of a setting.
pub fn flag(setting: Setting) -> Option<String> {
    Some(match setting {
        Setting::K => "-k".into(),
        Setting::Output => "-o".into(),
        _ => format!("--{}", setting.name().replace('_', "-")),
    })
}

pub fn usage<T>(message: impl Into<String>) -> Result<T> {
    Err(Failure::Usage(message.into()))
}

macro_rules! from_jobs {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Job(error.into())
            }
        }
    )*};
}

from_jobs!(
    whyclust_run::Error,
    whyclust::Error,
    whyclust::edit::Error,
    whyclust::features::Error,
    whyclust::model::Error,
    whyclust_corpus::Error,
    whyclust_export::Error,
    whyclust_files::Error,
    whyclust_llm::Error,
    whyclust_readback::Error,
    whyclust_run::RowsError
);

impl From<whyclust_serve::Error> for Failure {
    fn from(error: whyclust_serve::Error) -> Self {
        Self::Usage(error.worded(flag))
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// What to tell the user. A closed pipe, as after `| head`, is no failure and has no message.
    pub fn message(&self) -> Option<String> {
        match self {
            Self::Job(error) => Some(error.worded(flag)),
            Self::Usage(message) => Some(message.clone()),
            Self::Output(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => None,
            Self::Output(cause) => Some(format!("cannot write to standard output: {cause}")),
        }
    }
}
