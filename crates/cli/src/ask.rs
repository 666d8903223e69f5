//! `ask`: a table of the texts most worth coding, or of a random sample.

use std::collections::BTreeSet;
use std::io::{self, Write};

use whyclust::tally::Filter;
use whyclust::{Edit, Named, Row};
use whyclust_export::{TableFile, TableKind};
use whyclust_files::Error as FileError;
use whyclust_run::{Error as RunError, Inputs, Run};

use crate::args;
use crate::failure::{Result, flag, usage};
use crate::progress::Console;
use crate::terminal::{BOLD, counted, paragraph, plain, quoted, with_commas};

/// How many texts are asked for by default: to teach, and to check.
pub const USUAL_LESSON: usize = 100;
pub const USUAL_SAMPLE: usize = 200;

const HOW_TO_CODE: &str =
    "Fill in \"topic\" with a topic's name or id, a new name, or none; put ; between several.";

pub fn run(args: &args::Ask, console: &Console) -> Result<()> {
    if let Some(llm) = &args.llm {
        return crate::llm::code(args, llm, console);
    }
    let destination = TableFile::new(&args.output, TableKind::Questions, &Inputs::default())?;
    if args.waiting {
        write_waiting(args, destination, console)
    } else if args.random || args.within.is_some() {
        draw(args, destination, console)
    } else {
        write_most_useful(args, destination, console)
    }
}

fn write_most_useful(args: &args::Ask, destination: TableFile, console: &Console) -> Result<()> {
    let run = Run::read(&args.run, &console.context)?;
    let context = run.context(&console.context);
    let rows = run.results.analysis.ask(args.count.map_or(USUAL_LESSON, usize::from), &context)?;
    let texts = counted(rows.len(), "text");
    destination.write(run.results.questions_sheet(rows), &context)?;

    let path = quoted(&args.run);
    let file = quoted(&args.output);
    let mut out = console.stdout();
    writeln!(out, "Wrote {texts} to {file}. {HOW_TO_CODE} Then: whyclust edit {path} learn {file}")?;
    Ok(())
}

fn waiting_rows(run: &Run) -> &[Row] {
    run.results.analysis.outcome().check.as_ref().map_or(&[], |check| &check.progress.waiting)
}

fn write_waiting(args: &args::Ask, destination: TableFile, console: &Console) -> Result<()> {
    let run = Run::read(&args.run, &console.context)?;
    let rows = waiting_rows(&run).to_vec();
    if rows.is_empty() {
        return usage("no drawn row is waiting to be coded; --random draws more");
    }
    let count = counted(rows.len(), "drawn row");
    destination.write(run.results.questions_sheet(rows), &console.context)?;
    let mut out = console.stdout();
    writeln!(out, "Wrote the {count} still to code to {}.", quoted(&args.output))?;
    Ok(write_how_to_check(&mut out, args, &run)?)
}

/// How many respondents are asked for.
fn wanted(args: &args::Ask, run: &Run) -> Result<usize> {
    let Some(points) = args.within else { return Ok(args.count.map_or(USUAL_SAMPLE, usize::from)) };
    match run.results.check().and_then(|check| check.rows_for(points / 100.0)) {
        Some(count) => Ok(count),
        None => usage(format!(
            "--within needs a first check, which shows how good the rules are; code a sample of --random -n {USUAL_SAMPLE} first"
        )),
    }
}

fn draw(args: &args::Ask, destination: TableFile, console: &Console) -> Result<()> {
    let context = &console.context;
    let path = quoted(&args.run);
    let file = quoted(&args.output);
    let mut run = Run::open(&args.run, context)?;
    let wanted = wanted(args, &run)?;
    if wanted == 0 {
        return Ok(writeln!(console.stdout(), "Every interval is that narrow already. Nothing was drawn.")?);
    }
    let mut preview = run.preview(&Edit::Draw { count: wanted, seed: None }, context)?;
    let tally = &preview.outcome.tally;
    let rows = preview.outcome.model.frame.sample.last_drawn(tally);
    let in_file: BTreeSet<Row> = rows.iter().copied().collect();
    let drawn = tally.total(&Filter::passing(&|row| in_file.contains(&row))).respondents;
    preview.edit = Edit::Draw { count: drawn, seed: None };

    // The file comes first, so that the run is as it was if that cannot be written.
    destination.write(run.results.questions_sheet(rows), context)?;
    match run.make(preview, context) {
        Ok(_) => {}
        Err(error @ RunError::File(FileError::Unfinished(..))) => return Err(error.into()),
        Err(error) => {
            let cause = error.worded(flag);
            return usage(format!(
                "the run has not saved the draw, so {file} checks nothing until this command succeeds: {cause}"
            ));
        }
    }

    let mut out = console.stdout();
    let is_stacked = run.results.analysis.tally().rows().is_stacked();
    let count = counted(drawn, if is_stacked { "respondent" } else { "row" });
    let written =
        if is_stacked { format!("their {}", counted(in_file.len(), "text")) } else { "them".into() };
    writeln!(out, "Drew {count} at random, and wrote {written} to {file}.")?;
    if drawn < wanted {
        writeln!(out, "That is all that were left, of the {} asked for.", with_commas(wanted))?;
    }
    let earlier = waiting_rows(&run).iter().filter(|row| !in_file.contains(row)).count();
    if earlier > 0 {
        let earlier = counted(earlier, "row");
        writeln!(
            out,
            "Still to code from earlier draws: {earlier}. To get all: whyclust ask {path} --waiting -o FILE"
        )?;
    }
    Ok(write_how_to_check(&mut out, args, &run)?)
}

/// The codes are listed by name, since their order by size would be a hint.
fn write_how_to_check(out: &mut impl Write, args: &args::Ask, run: &Run) -> io::Result<()> {
    let frame = &run.results.analysis.model().frame;
    let none = Named::none(frame);
    let how = format!(
        "Code every row, from the top: rows after a skipped one do not count. Fill in \"topic\" with all codes that \
         apply, with ; between them, and write {none} where no code fits."
    );
    paragraph(out, &how)?;
    writeln!(out, "Then: whyclust edit {} learn {}", quoted(&args.run), quoted(&args.output))?;
    let mut names: Vec<String> = frame.topics.iter().map(|topic| plain(&topic.name)).collect();
    names.sort_by_key(|name| name.to_lowercase());
    writeln!(out, "\n{BOLD}The codes{BOLD:#}")?;
    for name in names {
        writeln!(out, "  {name}")?;
    }
    Ok(())
}
