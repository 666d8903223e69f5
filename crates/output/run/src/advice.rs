//! What a user can do about an error. Each front calls the settings by its own names.

use std::io::ErrorKind;

use whyclust::{Error as Model, Note, NoteKind, Remedy, Setting, Terms, features, methods};
use whyclust_files::Error as File;

use crate::error::Error;

fn translate(remedy: whyclust_corpus::Remedy) -> Remedy {
    use whyclust_corpus::Setting as Own;
    let setting = match remedy.setting {
        Own::Text => Setting::Text,
        Own::Stack => Setting::Stack,
        Own::Sheet => Setting::Sheet,
        Own::Encoding => Setting::Encoding,
        Own::HeaderRow => Setting::HeaderRow,
        Own::DateFormat => Setting::DateFormat,
    };
    Remedy::new(setting, remedy.sentence)
}

/// A reader's note as a job's.
pub fn input_note(note: &whyclust_corpus::Note) -> Note {
    Note { remedy: note.remedy().map(translate), ..Note::new(NoteKind::Choice, note) }
}

impl Error {
    /// The message, with its remedies in a front's terms.
    pub fn worded(&self, terms: Terms) -> String {
        Remedy::after(&self.to_string(), &self.remedies(), terms)
    }

    fn remedies(&self) -> Vec<Remedy> {
        let one = |setting, sentence: &str| vec![Remedy::new(setting, sentence)];
        match self {
            Self::Input(error) => error.remedies().into_iter().map(translate).collect(),
            Self::Edited(_) | Self::OtherEdits(_) => {
                one(Setting::DiscardEdits, "Write to another folder, or use {} to give them up.")
            }
            Self::VectorCount { .. } => one(Setting::Vectors, "{} needs one for each row."),
            Self::EmptyColumn(_, setting) => one(*setting, "Give {} another."),
            Self::TooManyGroups { .. } => one(Setting::Group, "Give {} another."),
            Self::TooManyValues { .. } => one(Setting::Ignore, "Give {} another."),
            Self::Ratings(..) => one(Setting::Rating, "Give {} another column, or correct that cell."),
            Self::Periods(_) => one(Setting::Period, "Set {} to a longer one."),
            Self::Model(Model::NoClauses) => one(Setting::Unit, "Leave out {}."),
            Self::Model(Model::NoTone) => one(Setting::Tone, "Fit with {} to get them."),
            Self::File(error) | Self::Model(Model::File(error)) => match error {
                File::Occupied(_) => one(Setting::Output, "Give {} a new or empty folder."),
                File::OwnInput(_) | File::OtherKind { .. } => one(Setting::Output, "Give {} another name."),
                _ => Vec::new(),
            },
            Self::Model(Model::SameTopic(_)) => one(Setting::Versus, "Give {} another topic."),
            Self::Model(Model::Method(error)) => match error {
                methods::Error::TooManyTopics { distinct: most, .. } | methods::Error::TooFewLeft(most) => {
                    one(Setting::K, &format!("Set {{}} to {most} or less."))
                }
                methods::Error::TooFewTopics(least) => {
                    one(Setting::K, &format!("Set {{}} to {least} or more."))
                }
                _ => Vec::new(),
            },
            Self::Model(Model::Features(error)) => match error {
                features::Error::NoTexts => one(Setting::Text, "Check that {} names the right column."),
                features::Error::Unused { setting, .. } => one(*setting, "Leave out {}."),
                features::Error::NeedsVectors => one(Setting::Vectors, "Predict with {} too."),
                features::Error::TakesNoVectors => one(Setting::Vectors, "Leave out {}."),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// What kind of failure of the disk or the network this is; `None` if the fault lies in what was asked.
    pub fn io_kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Llm(whyclust_llm::Error::Server(_)) => Some(ErrorKind::Other),
            Self::OtherEdits(_) => Some(ErrorKind::AlreadyExists),
            Self::File(error) | Self::Model(Model::File(error)) => match error {
                File::NoRun(_) => Some(ErrorKind::NotFound),
                File::Occupied(_) | File::OtherKind { .. } | File::OwnInput(_) => {
                    Some(ErrorKind::AlreadyExists)
                }
                File::Read(_, cause) | File::Write(_, cause) | File::Blocked(_, cause) => Some(cause.kind()),
                File::Changed(_) => None,
                _ => Some(ErrorKind::Other),
            },
            Self::Model(Model::Features(error)) if error.is_external() => Some(ErrorKind::Other),
            _ => None,
        }
    }
}
