//! Single files of the user's choice. Each replaces only a file of its own kind.

use std::path::Path;

use whyclust::{Context, Note, NoteKind};
use whyclust_corpus::{Preview, Source};
use whyclust_files::{Destination, Found, Inputs};
use whyclust_report::Origin;

use crate::error::{Error, Result};
use crate::sheet::Sheet;

/// Where to write vectors.
pub fn vectors_file(path: &Path, inputs: &Inputs) -> Result<Destination> {
    Ok(Destination::new(path, inputs, "a NumPy file", |path| Found::by_magic(path, b"\x93NUMPY"))?)
}

/// Where to write a report.
pub struct Page(Destination);

impl Page {
    /// Checks that a report may be written there.
    pub fn new(path: &Path) -> Result<Self> {
        if !path
            .extension()
            .is_some_and(|end| ["html", "htm"].iter().any(|html| end.eq_ignore_ascii_case(html)))
        {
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
        let kept = self.0.write(|file| file.write_all(page.as_bytes()))?;
        kept.iter().for_each(|kept| context.note(Note::new(NoteKind::Files, kept)));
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

/// Where to write a table: as a workbook if its name ends in `.xlsx`, and as CSV if it ends in `.csv`.
pub struct TableFile(Destination, bool);

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// One of our tables may have been filled in since, so it is kept unless it is a list of questions with no answer.
fn judge_table(path: &Path, kind: TableKind) -> Found {
    let Ok(Preview { table, .. }) = whyclust_corpus::preview(
        &Source::Path(path.into()),
        &Default::default(),
        if kind == TableKind::Questions { usize::MAX } else { 1 },
    ) else {
        return Found::Other;
    };
    let has = |name: &str| table.columns.iter().any(|column| column.trim_start_matches("whyclust_") == name);
    let is_unanswered = table.columns.len() <= 3
        && table.rows.iter().all(|row| row.cells.iter().skip(2).all(String::is_empty));
    match kind {
        TableKind::Predictions if has("topic_name") && has("confidence") => Found::Changed,
        TableKind::Frame if has("name") && has("id") && has("texts") => Found::Changed,
        TableKind::Questions
            if table.columns.starts_with(&["row".into(), "text".into()]) && !has("confidence") =>
        {
            if is_unanswered {
                Found::Replaceable
            } else {
                Found::Changed
            }
        }
        _ => Found::Other,
    }
}

impl TableFile {
    /// Checks that such a table may be written there.
    pub fn new(path: &Path, kind: TableKind, inputs: &Inputs) -> Result<Self> {
        if !["csv", "xlsx"].contains(&&*ending(path)) {
            return Err(Error::TableName(
                path.into(),
                if kind == TableKind::Predictions { ".csv, .xlsx or .jsonl" } else { ".csv or .xlsx" },
            ));
        }
        let (name, judge): (_, fn(&Path) -> Found) = match kind {
            TableKind::Predictions => {
                ("a table of predictions", |path| judge_table(path, TableKind::Predictions))
            }
            TableKind::Questions => {
                ("a table of texts to code", |path| judge_table(path, TableKind::Questions))
            }
            TableKind::Frame => ("a table of topics", |path| judge_table(path, TableKind::Frame)),
        };
        Ok(Self(Destination::new(path, inputs, name, judge)?, ending(path) == "xlsx"))
    }

    /// Writes it.
    pub fn write(self, sheet: Sheet, context: &Context) -> Result<()> {
        let kept = self
            .0
            .write(|file| if self.1 { Sheet::write_xlsx([sheet], file) } else { sheet.write_csv(file) })?;
        kept.iter().for_each(|kept| context.note(Note::new(NoteKind::Files, kept)));
        Ok(())
    }
}

/// Where to write predictions as JSON Lines, if that is what the name asks for.
pub fn lines_file(path: &Path, inputs: &Inputs) -> Result<Option<Destination>> {
    let judge = |path: &Path| {
        let first = std::fs::File::open(path)
            .ok()
            .and_then(|file| std::io::BufRead::lines(std::io::BufReader::new(file)).next()?.ok());
        if first.is_some_and(|line| serde_json::from_str::<whyclust::Document>(&line).is_ok()) {
            Found::Changed
        } else {
            Found::Other
        }
    };
    let is_lines = ["jsonl", "ndjson"].contains(&&*ending(path));
    Ok(is_lines.then(|| Destination::new(path, inputs, "a file of predictions", judge)).transpose()?)
}
