//! `add`: a further wave of rows, and what it has changed.

use std::io::{self, Write};

use whyclust::findings::{Changes, ShareChange, TopicChange};
use whyclust::{NOT_CODED, NewSubject};
use whyclust_corpus::{Options, read_vectors};
use whyclust_run::waves::{MatchedColumn, Summary, WaveScale};
use whyclust_run::{Addition, Input, Run};
use whyclust_uncoded::WaveShares;

use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{BOLD, DIM, MOST_LINES, clip, counted, plain, quoted, width};
use crate::{args, summary};

const MOST_STATEMENTS: usize = 5;

pub fn run(args: &args::Add, console: &Console) -> Result<()> {
    let read_wave = |options_of_run: Options| {
        // The wave of a stacked run has boxes too, whatever they are called, unless it has one text.
        let stack = args.reading.stack || (options_of_run.stack && args.reading.text.len() != 1);
        let options = Options { stack, ..args.reading.options_over(options_of_run) };
        let table = whyclust_corpus::read(&args.reading.source(), &options)?;
        let vectors = args.vectors.as_ref().map(read_vectors).transpose()?;
        Ok(Input::new(table, vectors)?)
    };
    let addition = Addition { source: args.reading.name(), choices: args.choices(), read: read_wave };
    if args.dry_run {
        let summary = addition.dry_run(&args.run, &console.context)?;
        return Ok(write_plan(&mut console.stdout(), &summary)?);
    }
    let (run, summary) = Run::add(&args.run, addition, &console.context)?;

    let mut out = console.stdout();
    if summary.new + summary.updated == 0 {
        writeln!(out, "Nothing was added: the run has all of these rows.")?;
        return Ok(());
    }
    let path = quoted(&args.run);
    if summary.updated > 0 {
        writeln!(out, "{BOLD}Updated {} that the run had{BOLD:#}", counted(summary.updated, "row"))?;
    }
    let insights = run.results.analysis.outcome().insights();
    if summary.new > 0 {
        let wave = run.results.wave_changes(&insights).expect("a wave has just been added");
        let added = counted(summary.new, "row");
        let earlier = counted(wave.first_row.0, "row");
        writeln!(out, "{BOLD}Added {added} to {earlier}{BOLD:#}")?;
        write_shares(&mut out, wave.changes)?;
        if let Some([before, after]) = wave.bases.map(|bases| bases.map(summary::base_in_words)) {
            writeln!(out, "{DIM}Shares are weighted. Base before: {before}; after: {after}.{DIM:#}")?;
        }
        if let Some(WaveShares { before, after }) = wave.not_coded {
            let shares = format!("{:.1}% before, {:.1}% after", 100.0 * before, 100.0 * after);
            writeln!(out, "{NOT_CODED}: {shares}. To see what that is about: whyclust edit {path} uncoded")?;
        }
        write_statements(&mut out, wave.changes)?;
        write_new_subjects(&mut out, wave.new, &path)?;
    }
    if run.results.check().is_some() {
        summary::write_topics(&mut out, &run, &insights)?;
    } else {
        summary::write_check(&mut out, &run)?;
    }
    summary::files_to_open(&mut out, &run)?;
    writeln!(out, "To take the rows back: whyclust edit {path} undo")?;
    Ok(())
}

/// What a dry run has found.
fn write_plan(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    writeln!(out, "{BOLD}Columns{BOLD:#}\n{DIM}{:8}{:32}in the file{DIM:#}", "", "in the run")?;
    for MatchedColumn { run, wave, part } in &summary.columns {
        let in_file = wave.as_deref().map_or("(none)".into(), |name| clip(name, 40));
        writeln!(out, "{:8}{:31} {in_file}", part.unwrap_or_default(), clip(run, 31))?;
    }
    for name in &summary.new_columns {
        writeln!(out, "{:8}{:32}{}", "", "(new)", clip(name, 40))?;
    }
    writeln!(out)?;
    if let Some(WaveScale { wave: [worst, best], run: [low, high], mean_before, mean }) = summary.scale {
        write!(out, "{BOLD}Scale{BOLD:#}   {worst}..{best} in the file, {low}..{high} in the run")?;
        if let Some((mean, before)) = mean.zip(mean_before) {
            write!(out, "; the new rows' mean is {mean:.2}, against {before:.2} so far")?;
        }
        writeln!(out)?;
    }
    if let (Some([first, last]), Some([first_before, last_before])) = (&summary.dates, &summary.dates_before)
    {
        writeln!(
            out,
            "{BOLD}Dates{BOLD:#}   {first} to {last}; the run has {first_before} to {last_before}"
        )?;
    }
    let Summary { new, updated, left_out, .. } = summary;
    writeln!(out, "{BOLD}Rows{BOLD:#}    {new} new, {updated} updated, {left_out} left out")?;
    writeln!(out, "\nNothing was changed. To add them, leave out --dry-run.")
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
    writeln!(out, "{DIM}* More than chance would explain, like for like.{DIM:#}")
}

/// The statements that have moved most.
fn write_statements(out: &mut impl Write, changes: &Changes) -> io::Result<()> {
    if !changes.statements.is_empty() {
        writeln!(out, "\n{DIM}   id  before   after  statement{DIM:#}")?;
    }
    for change in changes.statements.iter().take(MOST_STATEMENTS) {
        writeln!(
            out,
            "{:5} {} {}",
            change.id,
            before_and_after(change.share),
            clip(&change.text, width() - 25)
        )?;
    }
    Ok(())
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
