//! `report`: a run's web page again, with or without the texts; or its workbook.

use std::io::Write;
use std::path::Path;

use whyclust_run::Run;
use whyclust_workbook::WorkbookFile;

use crate::args;
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::quoted;

pub fn is_workbook(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"))
}

pub fn run(args: &args::Report, console: &Console) -> Result<()> {
    if let Some(path) = args.output.as_deref().filter(|path| is_workbook(path)) {
        return write_workbook(args, path, console);
    }
    let with_texts = !args.no_texts;
    let changes_run = args.output.as_deref().is_none_or(|output| Run::is_own_report(&args.run, output));
    let open = if changes_run { Run::open } else { Run::read };
    let mut run = open(&args.run, &console.context)?;
    let path = run.report(with_texts, args.output.as_deref(), &console.context)?;
    let contents = if with_texts { "with the texts" } else { "without the texts" };
    writeln!(console.stdout(), "Wrote {}, {contents}.", quoted(path))?;
    Ok(())
}

fn write_workbook(args: &args::Report, path: &Path, console: &Console) -> Result<()> {
    if args.no_texts {
        return usage("a workbook always has the texts; for --no-texts, end the name in .html");
    }
    let destination = WorkbookFile::new(path)?;
    let run = Run::read(&args.run, &console.context)?;
    destination.write(&run.results, &console.context)?;
    writeln!(console.stdout(), "Wrote {}, with the crosstab and the texts.", quoted(path))?;
    Ok(())
}
