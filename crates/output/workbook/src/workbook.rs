//! `topics.xlsx`.

use std::io::{self, Write};

use whyclust::tally::Role;
use whyclust::{Insights, TopicPosition};
use whyclust_export::Results;
use whyclust_sheets::{Sheet, Workbook};

use crate::crosstab::crosstab;
use crate::crosstab_sheet::crosstab_sheet;
use crate::shares_sheet::shares_sheet;
use crate::topics_sheet::topics_sheet;

pub(crate) const FINDINGS: &str = "Findings";

/// Writes the workbook.
pub fn write_workbook(results: &Results, insights: &Insights, file: &mut dyn Write) -> io::Result<()> {
    file.write_all(&workbook(results, insights).map_err(io::Error::other)?)
}

fn workbook(results: &Results, insights: &Insights) -> whyclust_sheets::Result<Vec<u8>> {
    let rows = results.analysis.tally().rows();
    let figures = results.topic_figures(insights);
    // Ids follow the counts of the fit, which weights and a check put in another order.
    let order = if rows.weighted_by.is_some() || results.check().is_some() {
        results.largest_first(&figures)
    } else {
        TopicPosition::first(figures.len()).collect()
    };

    let mut workbook = Workbook::new();
    topics_sheet(results, &figures, &order).add_to(&mut workbook)?;
    let (added, crosstab) =
        rayon::join(|| add_texts(results, insights, &mut workbook), || crosstab(results, insights));
    added?;
    workbook.layout(&crosstab_sheet(&crosstab))?;
    for (index, column) in rows.columns.iter().enumerate() {
        if matches!(column.role, Role::Date | Role::Group | Role::Wave) {
            let differences = insights.differences.iter().filter(|difference| difference.column == index);
            shares_sheet(results, column, &differences.collect::<Vec<_>>(), &order).add_to(&mut workbook)?;
        }
    }
    workbook.into_bytes()
}

/// The sheets of the rows, findings, statements and mentions.
fn add_texts(results: &Results, insights: &Insights, workbook: &mut Workbook) -> whyclust_sheets::Result<()> {
    results.documents_sheet(true).add_to(workbook)?;
    findings_sheet(results, insights).add_to(workbook)?;
    results.statements_sheet().add_to(workbook)?;
    if results.has_mentions() {
        results.mentions_sheet().add_to(workbook)?;
    }
    Ok(())
}

fn findings_sheet<'a>(results: &Results, insights: &'a Insights) -> Sheet<'a> {
    let mut lines = Vec::new();
    for finding in &insights.findings {
        let quote = finding.quote.as_ref().map_or("", |quote| &quote.text);
        lines.push(vec![
            finding.text.as_str().into(),
            quote.into(),
            finding.topic.map(|topic| topic.0 as f64).into(),
            finding.count.into(),
            finding.base.into(),
        ]);
    }
    lines.extend(results.notes(insights).into_iter().map(|note| vec![note.into()]));
    let noun = results.analysis.tally().rows().noun();
    Sheet::new(FINDINGS, ["finding", "quote", "topic", &format!("{noun}s"), "base"], lines)
}
