//! What a user can change, apart from the name that a front gives it.

/// Something that a user can set about the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Setting {
    /// The columns that make the text.
    Text,
    /// Whether each answer box is a separate row.
    Stack,
    /// The sheet of a workbook, or the table in a zip archive.
    Sheet,
    /// The encoding of a text file.
    Encoding,
    /// The row of the column names.
    HeaderRow,
    /// The spelling of dates.
    DateFormat,
}

/// A sentence that follows an error or a note, and says which setting helps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remedy {
    /// The setting to change.
    pub setting: Setting,
    /// A whole sentence, with `{}` where the setting's name goes. It holds nothing from the input.
    pub sentence: String,
}

impl Remedy {
    pub(crate) fn new(setting: Setting, sentence: &str) -> Self {
        Self { setting, sentence: sentence.into() }
    }

    /// The sentence, with this name for the setting.
    pub fn worded(&self, name: &str) -> String {
        self.sentence.replace("{}", name)
    }
}
