//! `name`: names and descriptions from a language model.

use whyclust::edit::llm::Client;
use whyclust::edit::{ask_names, briefs};
use whyclust_export::write_line;
use whyclust_run::Run;

use crate::args;
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::counted;

const KEY_VARIABLE: &str = "WHYCLUST_API_KEY";

pub fn run(args: &args::Name, console: &Console) -> Result<()> {
    let context = &console.context;
    let client = Client::new(&args.endpoint, &args.llm, read_key(args)?)?;
    let mut run = if args.dry_run { Run::read(&args.run, context)? } else { Run::open(&args.run, context)? };
    let frame = &run.results.analysis.model().frame;
    let topics = run.results.analysis.topics();

    let briefs = briefs(frame, topics);
    let quote_count = briefs.iter().map(|(_, brief)| brief.quotes.len()).sum();
    let verb = if args.dry_run { "Would send" } else { "Sending" };
    console.tell(&format!(
        "{verb} the top words of {}, and {} from the texts, to {}.",
        counted(briefs.len(), "topic"),
        counted(quote_count, "quote"),
        client.address()
    ));
    if args.dry_run {
        let mut out = console.stdout();
        for (_, brief) in &briefs {
            write_line(&mut out, &client.request(brief))?;
        }
        return Ok(());
    }
    let edit = ask_names(frame, topics, &client, &args.llm, context)?;
    crate::edit::make(&mut run, &edit, console)
}

/// The server's key, from the environment. It may be missing, unless the user has named its variable.
fn read_key(args: &args::Name) -> Result<Option<String>> {
    let variable = args.key_from.as_deref().unwrap_or(KEY_VARIABLE);
    let key = std::env::var(variable).ok().filter(|key| !key.trim().is_empty());
    if key.is_none() && args.key_from.is_some() {
        return usage("the variable that --key-from names is not set; give its name, not the key itself");
    }
    Ok(key)
}
