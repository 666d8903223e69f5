//! `explain --statement`: the texts that make a statement.

use std::io::Write;

use serde_json::json;
use whyclust::StatementId;
use whyclust_export::write_line;
use whyclust_run::Run;

use crate::args::Explain;
use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{BOLD, DIM, counted, plain, quoted};

pub fn run(args: &Explain, id: StatementId, console: &Console) -> Result<()> {
    let results = Run::read(&args.run, &console.context)?.results;
    let Some(entry) = results.statements().into_iter().find(|entry| entry.id == id) else {
        return Err(
            whyclust_run::Error::from(whyclust::Error::from(whyclust::edit::Error::NoStatement(id))).into()
        );
    };
    let clauses = results.clauses_that_say(id);
    let mut out = console.stdout();
    if args.json {
        return Ok(write_line(&mut out, &json!({"statement": entry, "clauses": clauses}))?);
    }
    writeln!(out, "{BOLD}{}{BOLD:#} ({})", plain(&entry.text), counted(entry.texts, "text"))?;
    writeln!(out, "{DIM}    row  clause{DIM:#}")?;
    for clause in clauses {
        writeln!(out, "{:7}  {}", clause.row, plain(&clause.text))?;
    }
    writeln!(out, "To make a topic of it: whyclust edit {} add NAME --statement {id}", quoted(&args.run))?;
    Ok(())
}
