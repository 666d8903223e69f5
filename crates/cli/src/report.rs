//! `report`: a run's web page again, with or without the texts.

use std::io::Write;

use whyclust_run::Run;

use crate::args;
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::quoted;

pub fn run(args: &args::Report, console: &Console) -> Result<()> {
    let with_texts = !args.no_texts;
    let mut run = Run::open(&args.run, &console.context)?;
    let path = run.report(with_texts, args.output.as_deref(), &console.context)?;
    let contents = if with_texts { "with the texts" } else { "without the texts" };
    writeln!(console.stdout(), "Wrote {}, {contents}.", quoted(path))?;
    Ok(())
}
