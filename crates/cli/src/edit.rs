//! `edit`: changing a run's topics, and taking that back.

use std::io::{self, Write};
use std::path::Path;

use whyclust::{Edit, Frame};
use whyclust_corpus::Source;
use whyclust_export::{TableFile, TableKind};
use whyclust_run::{Inputs, Run};

use crate::args::{self, Change};
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{counted, paragraph, plain, quoted};
use crate::{dry_run, summary};

pub fn run(args: args::Edit, console: &Console) -> Result<()> {
    let path = &args.run;
    let context = &console.context;
    // A dry run takes no lock and stores no vector.
    let open = || if args.dry_run { Run::read(path, context) } else { Run::open(path, context) };
    let make_or_show = |read_edit: &dyn Fn(&Run) -> whyclust_run::Result<Edit>| {
        let mut run = open()?;
        let edit = read_edit(&run)?;
        if args.dry_run { dry_run::edit(&run, &edit, console) } else { make(&mut run, &edit, console) }
    };
    let edit = match args.change {
        Change::Export { file } => return export(path, &file, args.dry_run, console),
        Change::Uncoded => return crate::uncoded::run(path, console),
        Change::Forget { rows, .. } if args.dry_run => return dry_run::forget(&open()?, &rows, console),
        Change::Forget { rows, yes } => return crate::forget::run(path, &rows, yes, console),
        Change::Undo if args.dry_run => return dry_run::undo(&open()?, console),
        Change::Undo => return undo(open()?, console),
        Change::Learn { file: Some(file) } => {
            return make_or_show(&|run| run.lesson(&Source::Path(file.clone()), context));
        }
        Change::Apply { file } => {
            return make_or_show(&|run| run.new_frame(&Source::Path(file.clone()), context));
        }
        Change::Learn { file: None } => Edit::Learn { rows: Vec::new(), file: None },
        Change::Rename { topic, name } => Edit::Rename { topic, name },
        Change::Merge { topics, name } => Edit::Merge { topics, name },
        Change::Split { topic, k } => Edit::Split { topic, k },
        Change::Add { name, words, like, rows, must, statement } => {
            Edit::Add { name, words, like, rows, must, statement }
        }
        Change::Close => Edit::Close,
        Change::Drop { topics } => Edit::Drop { topics },
        Change::Theme { topics, theme } => Edit::Theme { topics, theme },
        Change::Move { row, topic, mention } => Edit::Move { row, mention, topic },
        Change::Tone { row, tone, mention } => Edit::Tone { row, mention, tone },
        Change::Pool { column, name, values } => Edit::Pool { column, name, values },
        Change::Accept { subject, name } => Edit::Accept { subject, name },
    };
    make_or_show(&|_| Ok(edit.clone()))
}

/// Makes an edit, and says what came of it.
pub fn make(run: &mut Run, edit: &Edit, console: &Console) -> Result<()> {
    let frame_before = run.results.analysis.model().frame.clone();
    let moved_rows = run.edit(edit, &console.context)?;
    let results = &run.results;
    let is_lesson = edit.is_lesson();

    let mut out = console.stdout();
    summary::after_edit(&mut out, run)?;
    if is_lesson {
        summary::agreement(&mut out, results)?;
        write_replaced_topics(&mut out, &frame_before, &results.analysis.model().frame)?;
    }
    // The saved step has its topics by id, however they were typed.
    let step = results.record.steps.last().expect("an edit adds a step");
    write!(out, "\nDone: {}.", plain(&step.words()))?;
    if moved_rows > 0 || is_lesson {
        write!(out, " {} changed topics.", counted(moved_rows, "row"))?;
    }
    writeln!(out, " To take it back: whyclust edit {} undo", quoted(run.path()))?;
    Ok(())
}

/// Names the topics that a lesson has done away with.
fn write_replaced_topics(out: &mut impl Write, before: &Frame, after: &Frame) -> io::Result<()> {
    let replaced = before.topics.iter().filter(|topic| after.position(topic.id).is_none());
    let names: Vec<String> = replaced.map(|topic| plain(&topic.name)).collect();
    if names.is_empty() {
        return Ok(());
    }
    paragraph(out, &format!("\nYour codes took the place of: {}.", names.join("; ")))
}

fn undo(mut run: Run, console: &Console) -> Result<()> {
    let step = run.undo(&console.context)?;
    let mut out = console.stdout();
    summary::after_edit(&mut out, &run)?;
    writeln!(out, "\nTook back: {}", plain(&step.words()))?;
    Ok(())
}

fn export(path: &Path, file: &Path, is_dry_run: bool, console: &Console) -> Result<()> {
    let destination = TableFile::new(file, TableKind::Frame, &Inputs::default())?;
    let run = Run::read(path, &console.context)?;
    if is_dry_run {
        let topics = counted(run.results.analysis.topics().len(), "topic");
        return Ok(writeln!(
            console.stdout(),
            "Would write {topics} to {}. Nothing was written.",
            quoted(file)
        )?);
    }
    destination.write(run.results.frame_table(), &console.context)?;
    let path = quoted(path);
    let file = quoted(file);
    writeln!(console.stdout(), "Wrote {file}. Change it, then: whyclust edit {path} apply {file}")?;
    Ok(())
}
