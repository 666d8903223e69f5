//! `report`.

use std::io::Write;

use anyhow::Result;

use crate::{args, progress, terminal};

pub fn run(args: &args::Report) -> Result<()> {
    let (path, notes) =
        whyclust_run::report(&args.run, !args.no_texts, args.output.as_deref(), progress::context())?;
    terminal::notes(&notes);
    let contents = if args.no_texts { "without the texts" } else { "with the texts" };
    Ok(writeln!(terminal::stdout(), "Wrote {}, {contents}.", terminal::quoted(path))?)
}
