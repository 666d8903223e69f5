//! The files that can be downloaded. They are made from the open run, and never read from a path.

use whyclust::Context;
use whyclust_run::Run;
use whyclust_workbook::write_workbook;

use crate::error::{Error, Result};

pub(crate) fn make(run: &Run, name: &str, context: &Context) -> Result<Vec<u8>> {
    let results = &run.results;
    let mut file = Vec::new();
    match name {
        "topics.xlsx" => write_workbook(results, &results.analysis.outcome().insights(), &mut file)?,
        "documents.csv" => results.documents_sheet(false).write_csv(&mut file)?,
        "mentions.csv" => results.mentions_sheet().write_csv(&mut file)?,
        "frame.csv" => results.frame_table().write_csv(&mut file)?,
        "slides.pptx" => file = whyclust_deck::deck(results, true)?,
        "slides-no-texts.pptx" => file = whyclust_deck::deck(results, false)?,
        "report.html" => file = run.page(true, context)?.into(),
        "report-no-texts.html" => file = run.page(false, context)?.into(),
        _ => return Err(Error::Refused("there is no such download")),
    }
    Ok(file)
}
