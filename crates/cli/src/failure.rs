//! Why a command failed, in the command line's terms.

use whyclust::Setting;

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    Job(whyclust_run::Error),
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
    whyclust::features::Error,
    whyclust_corpus::Error,
    whyclust_files::Error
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
    /// `None` if the reader of our output merely has all that it wants.
    pub fn message(&self) -> Option<String> {
        match self {
            Self::Job(error) => Some(error.worded(flag)),
            Self::Usage(message) => Some(message.clone()),
            Self::Output(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => None,
            Self::Output(cause) => Some(format!("cannot write to standard output: {cause}")),
        }
    }
}
