//! Single files of the user's choice. Each replaces only a file of its own kind.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use whyclust::{Context, Document, Note, NoteKind};
use whyclust_corpus::{Source, Table};
use whyclust_files::{Destination, Found, Inputs, Kept};
use whyclust_report::Origin;
use whyclust_sheets::Sheet;

use crate::error::{Error, Result};

/// Tells the user of each file of theirs that was moved aside.
pub fn note_kept(kept: impl IntoIterator<Item = Kept>, context: &Context) {
    for file in kept {
        context.note(Note::new(NoteKind::Files, file));
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Where to write vectors.
pub fn vectors_file(path: &Path, inputs: &Inputs) -> Result<Destination> {
    Ok(Destination::new(path, inputs, "a NumPy file", |path| Found::by_magic(path, b"\x93NUMPY"))?)
}

/// Where to write predictions as JSON Lines, if that is what the name asks for.
pub fn lines_file(path: &Path, inputs: &Inputs) -> Result<Option<Destination>> {
    if !["jsonl", "ndjson"].contains(&&*ending(path)) {
        return Ok(None);
    }
    let judge = |path: &Path| {
        let first_line = File::open(path).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        let is_ours = first_line.is_some_and(|line| serde_json::from_str::<Document>(&line).is_ok());
        if is_ours { Found::Changed } else { Found::Other }
    };
    Ok(Some(Destination::new(path, inputs, "a file of predictions", judge)?))
}

/// Where to write a report.
pub struct Page(Destination);

impl Page {
    /// Checks that a report may be written there.
    pub fn new(path: &Path) -> Result<Self> {
        if !["html", "htm"].contains(&&*ending(path)) {
            return Err(Error::PageName(path.into()));
        }
        let judge = |path: &Path| match std::fs::read(path).map(|page| whyclust_report::origin(&page)) {
            Ok(Origin::Rendered) => Found::Replaceable,
            Ok(Origin::Changed) => Found::Changed,
            Ok(Origin::Other) | Err(_) => Found::Other,
        };
        Ok(Self(Destination::new(path, &Inputs::default(), "a whyclust report", judge)?))
    }

    /// Writes it.
    pub fn write(self, page: &str, context: &Context) -> Result<()> {
        note_kept(self.0.write(|file| file.write_all(page.as_bytes()))?, context);
        Ok(())
    }
}

/// What a table that goes to a file of the user's choice holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableKind {
    /// Rows with their topics.
    Predictions,
    /// Texts to code.
    Questions,
    /// A run's frame.
    Frame,
}

impl TableKind {
    /// One of our tables may have been filled in since, so it is kept unless it is a list of questions with no answer.
    fn judge(self, path: &Path) -> Found {
        let rows = if self == Self::Questions { usize::MAX } else { 1 };
        match whyclust_corpus::preview(&Source::Path(path.into()), &Default::default(), rows) {
            Ok(preview) if !self.fits(&preview.table) => Found::Other,
            Ok(preview) if self == Self::Questions && is_unanswered(&preview.table) => Found::Replaceable,
            Ok(_) => Found::Changed,
            Err(_) => Found::Other,
        }
    }

    fn fits(self, table: &Table) -> bool {
        let has =
            |name: &str| table.columns.iter().any(|column| column.trim_start_matches("whyclust_") == name);
        match self {
            Self::Predictions => has("topic_name") && has("confidence"),
            Self::Questions => {
                table.columns.starts_with(&["row".into(), "text".into()]) && !has("confidence")
            }
            Self::Frame => has("name") && has("id") && (has("texts") || has("mentioned")),
        }
    }
}

fn is_unanswered(questions: &Table) -> bool {
    questions.columns.len() <= 3
        && questions.rows.iter().all(|row| row.cells.iter().skip(2).all(String::is_empty))
}

/// Where to write a table: as a workbook if its name ends in `.xlsx`, and as CSV if it ends in `.csv`.
pub struct TableFile {
    destination: Destination,
    is_workbook: bool,
}

impl TableFile {
    /// Checks that such a table may be written there.
    pub fn new(path: &Path, kind: TableKind, inputs: &Inputs) -> Result<Self> {
        if !["csv", "xlsx"].contains(&&*ending(path)) {
            let endings =
                if kind == TableKind::Predictions { ".csv, .xlsx or .jsonl" } else { ".csv or .xlsx" };
            return Err(Error::TableName(path.into(), endings));
        }
        let (name, judge): (_, fn(&Path) -> Found) = match kind {
            TableKind::Predictions => ("a table of predictions", |path| TableKind::Predictions.judge(path)),
            TableKind::Questions => ("a table of texts to code", |path| TableKind::Questions.judge(path)),
            TableKind::Frame => ("a table of topics", |path| TableKind::Frame.judge(path)),
        };
        Ok(Self {
            destination: Destination::new(path, inputs, name, judge)?,
            is_workbook: ending(path) == "xlsx",
        })
    }

    /// Writes it.
    pub fn write(self, sheet: Sheet, context: &Context) -> Result<()> {
        let kept = self.destination.write(|file| {
            if self.is_workbook { Sheet::write_xlsx([sheet], file) } else { sheet.write_csv(file) }
        })?;
        note_kept(kept, context);
        Ok(())
    }
}
