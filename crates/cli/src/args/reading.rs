//! The flags that say how to read a file of texts.

use std::path::PathBuf;

use clap::Args;
use whyclust_corpus::{Options, Source};

#[derive(Args)]
pub struct Reading {
    /// A table, a survey, literature or mail export, one text a line, a folder of texts, or - for standard input
    pub input: PathBuf,
    /// The column with the texts, by name or position from 1; repeat it to join columns [default: the prose]
    #[arg(long, value_name = "COL", help_heading = "Input")]
    pub text: Vec<String>,
    /// Make each text column a text of its own, as for several answer boxes
    #[arg(long, help_heading = "Input")]
    pub stack: bool,
    /// The sheet of a workbook, by name or position from 1
    #[arg(long, help_heading = "Input")]
    pub sheet: Option<String>,
    /// The file's encoding, such as windows-1250 [default: detected]
    #[arg(long, help_heading = "Input")]
    pub encoding: Option<String>,
    /// The row with the column names, from 1; 0 if there is none [default: detected]
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub header_row: Option<usize>,
}

impl Reading {
    pub fn source(&self) -> Source {
        if self.input.as_os_str() == "-" { Source::Stdin } else { Source::Path(self.input.clone()) }
    }

    /// The input's name, for a title.
    pub fn name(&self) -> String {
        match self.input.file_name() {
            Some(name) if name != "-" => name.to_string_lossy().into(),
            _ => "Texts".into(),
        }
    }

    pub fn options(&self) -> Options {
        self.options_over(Options::default())
    }

    /// These options on top of those that suit a run. The run's stacking holds only for the columns that it was fitted on.
    pub fn options_over(&self, of_run: Options) -> Options {
        Options {
            stack: self.stack || (of_run.stack && self.text.is_empty()),
            text: self.text.clone(),
            sheet: self.sheet.clone(),
            encoding: self.encoding.clone(),
            header_row: self.header_row,
            ..of_run
        }
    }
}
