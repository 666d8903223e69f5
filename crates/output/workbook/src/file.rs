//! A workbook in a file of the user's choice.

use std::path::Path;

use whyclust::Context;
use whyclust_corpus::{Options, Source};
use whyclust_export::{Result, Results, note_kept};
use whyclust_files::{Destination, Found, Inputs};

use crate::workbook::{FINDINGS, write_workbook};

/// Where to write a run's workbook.
pub struct WorkbookFile(Destination);

/// One of our workbooks may have been worked on since, so it is kept.
fn judge(path: &Path) -> Found {
    let options = Options { sheet: Some(FINDINGS.into()), header_row: Some(1), ..Options::default() };
    match whyclust_corpus::preview(&Source::Path(path.into()), &options, 1) {
        Ok(preview) if preview.table.columns.starts_with(&["finding".into(), "quote".into()]) => {
            Found::Changed
        }
        _ => Found::Other,
    }
}

impl WorkbookFile {
    /// Checks that the workbook may be written there.
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self(Destination::new(path, &Inputs::default(), "a whyclust workbook", judge)?))
    }

    /// Writes it.
    pub fn write(self, results: &Results, context: &Context) -> Result<()> {
        let insights = results.analysis.outcome().insights();
        note_kept(self.0.write(|file| write_workbook(results, &insights, file))?, context);
        Ok(())
    }
}
