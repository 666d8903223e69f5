//! `add`.

use std::io::Write;

use whyclust_run::{Changes, Input, Run, TopicChange};

use crate::args;
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{BOLD, DIM, clip, counted, plain, quoted, width};

const MOST_LINES: usize = 45;

pub fn add(args: &args::Add, console: &Console) -> Result<()> {
    let read = |suited| {
        let table = whyclust_corpus::read(&args.reading.source(), &args.reading.over(suited))?;
        Input::new(table, args.vectors.as_ref().map(whyclust_corpus::read_vectors).transpose()?)
    };
    let ((run, added), path) =
        (Run::add(&args.run, &args.reading.name(), read, &console.context)?, quoted(&args.run));
    let mut out = console.stdout();
    let Some(changes) = (added > 0).then(|| run.results.insights().changes).flatten() else {
        return Ok(writeln!(out, "Nothing was added: the run has all of these rows.")?);
    };
    writeln!(out, "{BOLD}Added {} to {}{BOLD:#}", counted(added, "row"), counted(changes.first_row, "row"))?;
    shares(&mut out, &changes)?;
    writeln!(
        out,
        "\n{BOLD}{}{BOLD:#}",
        if changes.new.is_empty() { "No new subject." } else { "New subjects" }
    )?;
    for (at, subject) in changes.new.iter().enumerate() {
        writeln!(
            out,
            "{at:5}  {BOLD}{}{BOLD:#} ({})",
            plain(&subject.name),
            counted(subject.rows.len(), "text")
        )?;
        subject.quotes.iter().try_for_each(|quote| {
            writeln!(out, "       {DIM}\"{}\"{DIM:#}", clip(&quote.text, width() - 10))
        })?;
    }
    if !changes.new.is_empty() {
        writeln!(out, "To make one a topic: whyclust edit {path} accept 0")?;
    }
    Ok(writeln!(
        out,
        "\n{BOLD}Open{BOLD:#} {}\nTo take the rows back: whyclust edit {path} undo",
        Vec::from_iter(run.files().map(quoted)).join(", ")
    )?)
}

/// The significant changes first, then the largest.
fn shares(out: &mut impl Write, changes: &Changes) -> std::io::Result<()> {
    let mut topics: Vec<&TopicChange> = changes.topics.iter().collect();
    let is_clear = |topic: &TopicChange| topic.significant || topic.tone.is_some_and(|tone| tone.significant);
    topics.sort_by(|a, b| {
        is_clear(b).cmp(&is_clear(a)).then((b.after - b.before).abs().total_cmp(&(a.after - a.before).abs()))
    });
    let has_tone = topics.iter().any(|topic| topic.tone.is_some());
    writeln!(
        out,
        "\n{DIM}topic  before   after  {}name{DIM:#}",
        if has_tone { " complaints before   after  " } else { "" }
    )?;
    let pair = |before: f64, after: f64, significant: bool| {
        format!("{:6.1}% {:6.1}%{}", 100.0 * before, 100.0 * after, if significant { '*' } else { ' ' })
    };
    for topic in topics.into_iter().take(MOST_LINES) {
        let tone = topic.tone.map(|tone| pair(tone.before, tone.after, tone.significant)).unwrap_or_default();
        writeln!(
            out,
            "{:5} {} {tone:>3$}{}",
            topic.id,
            pair(topic.before, topic.after, topic.significant),
            format_args!("{}{}", if has_tone { " " } else { "" }, clip(&topic.name, 40)),
            if has_tone { 27 } else { 0 }
        )?;
    }
    writeln!(out, "{DIM}* More than chance would explain.{DIM:#}")
}
