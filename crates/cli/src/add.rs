//! `add`: a further wave of rows, and what it has changed.

use std::io::{self, Write};

use whyclust::NewSubject;
use whyclust::findings::{Changes, ShareChange, TopicChange};
use whyclust_corpus::read_vectors;
use whyclust_run::{Input, Run};

use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{BOLD, DIM, MOST_LINES, clip, counted, plain, quoted, width};
use crate::{args, summary};

pub fn run(args: &args::Add, console: &Console) -> Result<()> {
    let read_wave = |options_of_run| {
        let options = args.reading.options_over(options_of_run);
        let table = whyclust_corpus::read(&args.reading.source(), &options)?;
        let vectors = args.vectors.as_ref().map(read_vectors).transpose()?;
        Input::new(table, vectors)
    };
    let (run, added_rows) = Run::add(&args.run, &args.reading.name(), read_wave, &console.context)?;

    let mut out = console.stdout();
    if added_rows == 0 {
        writeln!(out, "Nothing was added: the run has all of these rows.")?;
        return Ok(());
    }
    let insights = run.results.analysis.outcome().insights();
    let wave = run.results.wave_changes(&insights).expect("a wave has just been added");
    let added = counted(added_rows, "row");
    let earlier = counted(wave.first_row.0, "row");
    let path = quoted(&args.run);
    writeln!(out, "{BOLD}Added {added} to {earlier}{BOLD:#}")?;
    write_shares(&mut out, wave.changes)?;
    write_new_subjects(&mut out, wave.new, &path)?;
    summary::files_to_open(&mut out, &run)?;
    writeln!(out, "To take the rows back: whyclust edit {path} undo")?;
    Ok(())
}

/// Each topic's share before the wave and in it: the significant changes first, then the largest.
fn write_shares(out: &mut impl Write, changes: &Changes) -> io::Result<()> {
    let mut topics: Vec<&TopicChange> = changes.topics.iter().collect();
    topics.sort_by(|a, b| {
        let by_significance = is_significant(b).cmp(&is_significant(a));
        by_significance.then(change_in_share(b).total_cmp(&change_in_share(a)))
    });

    let has_tones = topics.iter().any(|topic| topic.tone.is_some());
    let tone_heading = if has_tones { " complaints before   after  " } else { "" };
    writeln!(out, "\n{DIM}topic  before   after  {tone_heading}name{DIM:#}")?;
    for topic in topics.into_iter().take(MOST_LINES) {
        write!(out, "{:5} {} ", topic.id, before_and_after(topic.share))?;
        if has_tones {
            let complaints = topic.tone.map(before_and_after).unwrap_or_default();
            write!(out, "{complaints:>27} ")?;
        }
        writeln!(out, "{}", clip(&topic.name, 40))?;
    }
    writeln!(out, "{DIM}* More than chance would explain.{DIM:#}")
}

fn is_significant(topic: &TopicChange) -> bool {
    topic.share.significant || topic.tone.is_some_and(|tone| tone.significant)
}

fn change_in_share(topic: &TopicChange) -> f64 {
    (topic.share.after - topic.share.before).abs()
}

fn before_and_after(share: ShareChange) -> String {
    let mark = if share.significant { '*' } else { ' ' };
    format!("{:6.1}% {:6.1}%{mark}", 100.0 * share.before, 100.0 * share.after)
}

/// `path` is the run's, as a shell needs it.
fn write_new_subjects(out: &mut impl Write, subjects: &[NewSubject], path: &str) -> io::Result<()> {
    if subjects.is_empty() {
        return writeln!(out, "\n{BOLD}No new subject.{BOLD:#}");
    }
    writeln!(out, "\n{BOLD}New subjects{BOLD:#}")?;
    for (number, subject) in subjects.iter().enumerate() {
        let size = counted(subject.rows.len(), "text");
        writeln!(out, "{number:5}  {BOLD}{}{BOLD:#} ({size})", plain(&subject.name))?;
        for quote in &subject.quotes {
            writeln!(out, "       {DIM}\"{}\"{DIM:#}", clip(&quote.text, width() - 10))?;
        }
    }
    writeln!(out, "To make one a topic: whyclust edit {path} accept 0")
}
