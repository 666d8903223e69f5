//! The first findings, and the notes on them.

use std::io::{self, Write};

use whyclust::Insights;
use whyclust::findings::RatingSummary;

use crate::terminal::{DIM, clip, paragraph, plain, width, with_commas};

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
    notes.extend(insights.rating.as_ref().map(rating_in_words));
    notes.extend(insights.notes.iter().map(|note| plain(note)));
    if !notes.is_empty() {
        paragraph(out, &notes.join(" "))?;
    }
    Ok(())
}

fn rating_in_words(rating: &RatingSummary) -> String {
    let RatingSummary { mean, low, high, .. } = rating;
    let rated = with_commas(rating.rated);
    let mut words = format!("The mean of {rated} ratings is {mean:.2} on a scale of {low} to {high}");
    if let Some(nps) = rating.nps {
        words += &format!(", and the net promoter score {nps:+.0}");
    }
    words.push('.');
    if let Some(r2) = rating.r2 {
        let percent = 100.0 * r2.max(0.0);
        words += &format!(" Topics and tones explain {percent:.0}% of its variance (cross-validated R²).");
    }
    words
}
