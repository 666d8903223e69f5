//! `name`.

use whyclust_run::{Client, Run, write_line};

use crate::args;
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::counted;

const KEY: &str = "WHYCLUST_API_KEY";

pub fn run(args: &args::Name, console: &Console) -> Result<()> {
    let key =
        std::env::var(args.key_from.as_deref().unwrap_or(KEY)).ok().filter(|key| !key.trim().is_empty());
    if key.is_none() && args.key_from.is_some() {
        return usage("the variable that --key-from names is not set; give its name, not the key itself");
    }
    let client = Client::new(&args.endpoint, &args.llm, key).map_err(whyclust_run::Error::from)?;
    let mut run = if args.dry_run { Run::read } else { Run::open }(&args.run, &console.context)?;
    let briefs = run.results.briefs();
    let (what, quotes) = (
        if args.dry_run { "Would send" } else { "Sending" },
        briefs.iter().map(|(_, brief)| brief.quotes.len()).sum(),
    );
    console.tell(&format!(
        "{what} the top words of {}, and {} from the texts, to {}.",
        counted(briefs.len(), "topic"),
        counted(quotes, "quote"),
        client.address()
    ));
    if args.dry_run {
        return Ok(briefs
            .iter()
            .try_for_each(|(_, brief)| write_line(&mut console.stdout(), &client.request(brief)))?);
    }
    let change = run.results.ask_names(&client, &args.llm, &console.context)?;
    crate::edit::make(&mut run, change, false, console)
}
