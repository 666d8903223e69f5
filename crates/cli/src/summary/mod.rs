//! What `fit` and `edit` end with: the findings, the statements, the table of topics, and what to do next.

mod check;
mod findings;
mod statements;
mod table;

use std::io::{self, Write};

use whyclust::{Insights, TopicAgreement};
use whyclust_export::{LabelScores, Metrics, Results};
use whyclust_run::Run;
use whyclust_uncoded::NotCoded;

use crate::failure::Result;
use crate::report::is_workbook;
use crate::terminal::{BOLD, DIM, clip, counted, paragraph, quoted, width, with_commas};
pub use check::write_check;
use findings::write_findings;
pub use statements::write_statement;
use statements::write_statements;
pub use table::base_in_words;
use table::write_table;

/// The counts, the findings, the table of topics, and the agreement with any codes.
pub fn after_fit(out: &mut impl Write, run: &Run) -> Result<()> {
    let results = &run.results;
    let metrics = results.counts()?;
    let insights = results.analysis.outcome().insights();
    write_counts(out, &metrics)?;
    write_findings(out, &insights)?;
    write_statements(out, results)?;
    write_topics(out, run, &insights)?;
    agreement(out, results)?;
    write_remarks(out, results, &metrics)?;
    Ok(())
}

/// The counts and the table of topics.
pub fn after_edit(out: &mut impl Write, run: &Run) -> Result<()> {
    let results = &run.results;
    let metrics = results.counts()?;
    write_counts(out, &metrics)?;
    write_topics(out, run, &results.analysis.outcome().insights())?;
    if results.check().is_some() {
        write_way_to_workbook(out, run)?;
    }
    write_remarks(out, results, &metrics)?;
    Ok(())
}

/// The table of topics, what its shares rest on and, in a closed frame, the way to what it leaves out.
pub fn write_topics(out: &mut impl Write, run: &Run, insights: &Insights) -> io::Result<()> {
    let model = run.results.analysis.model();
    let not_coded = NotCoded::of(run.results.analysis.outcome());
    write_table(out, &run.results, insights, not_coded.as_ref())?;
    if let Some(NotCoded { clauses: left @ 1.., .. }) = not_coded.filter(|_| model.frame.is_closed()) {
        let left = counted(left, if model.reading.cutter.by_clause { "clause" } else { "text" });
        writeln!(
            out,
            "To see what the {left} with no code say: whyclust edit {} uncoded",
            quoted(run.path())
        )?;
    }
    write_check(out, run)
}

fn write_counts(out: &mut impl Write, metrics: &Metrics) -> io::Result<()> {
    let rows_with_text = metrics.rows - metrics.rows_without_text;
    let mut asides = Vec::new();
    if metrics.distinct_texts < rows_with_text {
        asides.push(format!("{} distinct", with_commas(metrics.distinct_texts)));
    }
    if metrics.outliers > 0 {
        asides.push(counted(metrics.outliers, "outlier"));
    }
    if metrics.unreadable > 0 {
        asides.push(format!("{} that the model cannot read", with_commas(metrics.unreadable)));
    }
    if metrics.rows_without_text > 0 {
        asides.push(format!("{} without text", counted(metrics.rows_without_text, "more row")));
    }

    let topics = counted(metrics.topics, "topic");
    let texts = counted(rows_with_text, "text");
    write!(out, "{BOLD}{topics} in {texts}{BOLD:#}")?;
    if let Some(respondents) = metrics.respondents {
        write!(out, " from {}", counted(respondents, "respondent"))?;
    }
    if !asides.is_empty() {
        write!(out, " ({})", asides.join(", "))?;
    }
    writeln!(out)
}

/// How well the user's codes can be told, the worst first. Nothing if there are no codes, or if a check says it better.
pub fn agreement(out: &mut impl Write, results: &Results) -> io::Result<()> {
    if results.check().is_some() {
        return Ok(());
    }
    let mut topics = results.agreement();
    topics.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));
    let Some((_, mean)) = TopicAgreement::overall(&topics) else { return Ok(()) };
    let heading = format!(
        "\n{BOLD}Agreement with your codes: {:.0}%{BOLD:#}, each judged as if it had not been taught. \
         Code more until this stops rising.",
        100.0 * mean
    );
    paragraph(out, &heading)?;
    writeln!(out, "{DIM}topic  coded  agreement  name{DIM:#}")?;
    for TopicAgreement { topic, coded, agreement } in topics {
        let name = results.analysis.outcome().topic(topic).map_or("", |topic| &topic.name);
        writeln!(out, "{topic:5} {coded:6} {:9.0}%  {}", 100.0 * agreement, clip(name, width() - 25))?;
    }
    Ok(())
}

/// What only some fits have to say: other good numbers of topics, limits of the explanations, and scores.
fn write_remarks(out: &mut impl Write, results: &Results, metrics: &Metrics) -> io::Result<()> {
    let diffusion = &results.record.diagnostics.diffusion;
    let is_as_found = metrics.edits.is_empty() && !results.analysis.model().frame.is_closed();
    if !diffusion.other_k.is_empty() && !diffusion.is_weak() && is_as_found {
        let flags: Vec<String> = diffusion.other_k.iter().map(|k| format!("-k {k}")).collect();
        let flags = flags.join(", ");
        writeln!(out, "\nAlso well supported: {flags}. A second fit reuses the stored vectors.")?;
    }
    if let Some(agreement) = metrics.rule_agreement {
        let share = 100.0 * agreement;
        writeln!(
            out,
            "\nThe linear rule behind margins and predict agrees with {share:.1}% of the method's labels."
        )?;
    }
    if let Some(residual) = metrics.residual {
        writeln!(
            out,
            "\nThe words leave a mean residual of {residual:.2} of each CLS vector; it is counted in the rest."
        )?;
    }
    if let Some(LabelScores { accuracy, f1, nmi, ami, ari, .. }) = &metrics.scores {
        writeln!(
            out,
            "\nAgainst the labels: accuracy {accuracy:.3}, F1 {f1:.3}, NMI {nmi:.3}, AMI {ami:.3}, ARI {ari:.3}"
        )?;
    }
    Ok(())
}

/// The run's files that are for people to open.
pub fn files_to_open(out: &mut impl Write, run: &Run) -> io::Result<()> {
    let files: Vec<String> = run.files().map(quoted).collect();
    writeln!(out, "\n{BOLD}Open{BOLD:#} {}", files.join(", "))?;
    write_way_to_workbook(out, run)
}

/// How to get the workbook, if the run has none.
fn write_way_to_workbook(out: &mut impl Write, run: &Run) -> io::Result<()> {
    writeln!(out, "For slides: whyclust report {} -o slides.pptx", quoted(run.path()))?;
    if run.files().any(|file| is_workbook(&file)) {
        return Ok(());
    }
    writeln!(out, "For a workbook with a crosstab: whyclust report {} -o tables.xlsx", quoted(run.path()))
}

/// Commands to try on a new run. Nothing if it has no topic.
pub fn next_steps(out: &mut impl Write, run: &Run) -> io::Result<()> {
    let Some(topic) = run.results.analysis.topics().first() else { return Ok(()) };
    let path = quoted(run.path());
    let example_row = topic.examples.first().copied().unwrap_or_default();
    let steps = [
        (format!("open {path}"), "read and correct the topics in the browser"),
        (format!("explain {path} --row {example_row}"), "why a text is in its topic"),
        (format!("explain {path} --topic {}", topic.id), "what makes up a topic"),
        (format!("edit {path} --help"), "rename, merge, add or teach topics"),
        (format!("add {path} NEW_FILE"), "a new wave of rows, and what has changed"),
    ];
    let longest = steps.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    writeln!(out, "{BOLD}Next{BOLD:#}")?;
    for (command, purpose) in steps {
        writeln!(out, "  whyclust {command:longest$}  {DIM}# {purpose}{DIM:#}")?;
    }
    Ok(())
}
