//! `report`: a run's web page again, with or without the texts; or its slides, or its workbook.

use std::io::Write;
use std::path::Path;

use whyclust_deck::DeckFile;
use whyclust_run::Run;
use whyclust_workbook::WorkbookFile;

use crate::args;
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::quoted;

fn ends_in(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
}

pub fn is_workbook(path: &Path) -> bool {
    ends_in(path, "xlsx")
}

pub fn run(args: &args::Report, console: &Console) -> Result<()> {
    let output = args.output.as_deref();
    let context = &console.context;
    let with_texts = !args.no_texts;
    let path = match output {
        Some(path) if is_workbook(path) => return write_workbook(args, path, console),
        Some(path) if ends_in(path, "pptx") => {
            let destination = DeckFile::new(path)?;
            destination.write(&Run::read(&args.run, context)?.results, with_texts, context)?;
            path.into()
        }
        _ => {
            let changes_run = output.is_none_or(|output| Run::is_own_report(&args.run, output));
            let open = if changes_run { Run::open } else { Run::read };
            open(&args.run, context)?.report(with_texts, output, context)?
        }
    };
    let contents = if with_texts { "with the texts" } else { "without the texts" };
    writeln!(console.stdout(), "Wrote {}, {contents}.", quoted(path))?;
    Ok(())
}

fn write_workbook(args: &args::Report, path: &Path, console: &Console) -> Result<()> {
    if args.no_texts {
        return usage("a workbook always has the texts; for --no-texts, end the name in .html or .pptx");
    }
    let destination = WorkbookFile::new(path)?;
    let run = Run::read(&args.run, &console.context)?;
    destination.write(&run.results, &console.context)?;
    writeln!(console.stdout(), "Wrote {}, with the crosstab and the texts.", quoted(path))?;
    Ok(())
}
