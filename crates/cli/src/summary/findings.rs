//! The first findings, and the notes on them.

use std::io::{self, Write};

use whyclust::Insights;
use whyclust::findings::RatingSummary;

use crate::terminal::{DIM, clip, paragraph, plain, width};

const MOST_FINDINGS: usize = 6;

pub fn write_findings(out: &mut impl Write, insights: &Insights) -> io::Result<()> {
    writeln!(out)?;
    let bulleted = textwrap::Options::new(width()).initial_indent("- ").subsequent_indent("  ");
    for finding in insights.findings.iter().take(MOST_FINDINGS) {
        writeln!(out, "{}", textwrap::fill(&plain(&finding.text), &bulleted))?;
        if let Some(quote) = &finding.quote {
            writeln!(out, "  {DIM}\"{}\" (row {}){DIM:#}", clip(&quote.text, width() - 20), quote.row)?;
        }
    }

    let mut notes = Vec::new();
    if insights.findings.len() > MOST_FINDINGS {
        notes.push(format!("The report has {} more.", insights.findings.len() - MOST_FINDINGS));
    }
    let rating = insights.rating.as_ref();
    let mut remarks: Vec<String> = insights.notes.iter().map(|note| plain(note)).collect();
    if rating.is_some_and(|rating| rating.commenters.is_some()) {
        // The first remark has the mean already, with how those who commented differ.
        remarks.extend(variance_explained(rating, "the variance among those who commented"));
    } else {
        notes.extend(rating.map(RatingSummary::sentence));
        notes.extend(variance_explained(rating, "its variance"));
    }
    notes.extend(remarks);
    if !notes.is_empty() {
        paragraph(out, &notes.join(" "))?;
    }
    Ok(())
}

fn variance_explained(rating: Option<&RatingSummary>, variance: &str) -> Option<String> {
    let percent = 100.0 * rating?.r2?.max(0.0);
    Some(format!("Topics and tones explain {percent:.0}% of {variance} (cross-validated R²)."))
}
