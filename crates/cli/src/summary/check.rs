//! What the shares rest on, and the commands that check them.

use std::io::{self, Write};

use whyclust::check::UNCHECKED;
use whyclust_export::sentence_on_model_labels;
use whyclust_run::Run;

use crate::ask::USUAL_SAMPLE;
use crate::terminal::{paragraph, plain, quoted};

/// One line for a run with no sample. With one: its sentences, and the next thing to do.
pub fn write_check(out: &mut impl Write, run: &Run) -> io::Result<()> {
    let ask = format!("whyclust ask {}", quoted(run.path()));
    let draw = |count: usize| format!("{ask} --random -n {count} -o check.csv");
    let Some(check) = &run.results.analysis.outcome().check else {
        if let Some(sentence) = sentence_on_model_labels(run.results.analysis.outcome()) {
            paragraph(out, &sentence)?;
        }
        return writeln!(out, "{UNCHECKED} To check them: {}", draw(USUAL_SAMPLE));
    };
    writeln!(out)?;
    for sentence in run.results.check_sentences() {
        paragraph(out, &plain(&sentence))?;
    }
    if !check.progress.waiting.is_empty() {
        writeln!(out, "To get the rows that are still to code: {ask} --waiting -o check.csv")
    } else if !check.has_shares() {
        writeln!(out, "To draw more: {}", draw(USUAL_SAMPLE))
    } else if check.later > 0 {
        writeln!(out, "To top up the check for the added rows: {}", draw(check.rows_to_top_up()))
    } else if check.sentence_on_margins().is_some() {
        writeln!(out, "To draw more: {ask} --random --within POINTS -o check.csv")
    } else {
        Ok(())
    }
}
