//! `name`, `draft` and `ask --endpoint`: the commands that send texts to a language model.

use std::io::Write;
use std::path::Path;

use serde_json::Value;
use whyclust::edit::{ask_names, briefs};
use whyclust_assist::{Filled, Plan, Task, USUAL_AT_ONCE, amount};
use whyclust_export::{TableFile, TableKind, write_line};
use whyclust_llm::{Client, KEY_VARIABLE, USUAL_TIMEOUT};
use whyclust_run::{Inputs, Run};

use crate::args;
use crate::ask::USUAL_LESSON;
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::{counted, paragraph, quoted};

/// The server's key comes from the environment. It may be missing, unless the user has named its variable.
pub fn client(args: &args::Llm) -> Result<Client> {
    let variable = args.key_from.as_deref().unwrap_or(KEY_VARIABLE);
    let key = std::env::var(variable).ok().filter(|key| !key.trim().is_empty());
    if key.is_none() && args.key_from.is_some() {
        return usage("the variable that --key-from names is not set; give its name, not the key itself");
    }
    Ok(Client::new(&args.endpoint, &args.llm, key)?.with_timeout(args.timeout.unwrap_or(USUAL_TIMEOUT)))
}

fn show_requests(notice: &str, requests: &[Value], console: &Console) -> Result<()> {
    let mut out = console.stdout();
    for request in requests {
        write_line(&mut out, request)?;
    }
    console.tell(&format!("Would send {notice}"));
    Ok(())
}

pub fn name(args: &args::Name, console: &Console) -> Result<()> {
    let context = &console.context;
    let client = client(&args.llm)?;
    let mut run = if args.dry_run { Run::read(&args.run, context)? } else { Run::open(&args.run, context)? };
    let frame = &run.results.analysis.model().frame;
    let topics = run.results.analysis.topics();

    let briefs = briefs(frame, topics);
    let prompts: Vec<_> = briefs.iter().map(|(_, brief)| brief.prompt()).collect();
    let notice = format!(
        "the top words of {}, and {} from the texts, to {}: {}.",
        counted(briefs.len(), "topic"),
        counted(briefs.iter().map(|(_, brief)| brief.quotes.len()).sum(), "quote"),
        client.address(),
        amount(&prompts)
    );
    if args.dry_run {
        let requests: Vec<Value> = prompts.iter().map(|prompt| client.request(prompt)).collect();
        return show_requests(&notice, &requests, console);
    }
    console.tell(&format!("Sending {notice}"));
    let edit = ask_names(frame, topics, &client, context)?;
    crate::edit::make(&mut run, &edit, console)
}

/// A table that a model is to fill in.
struct Order<'a> {
    run: &'a Path,
    llm: &'a args::Llm,
    task: Task,
    output: &'a Path,
    at_once: usize,
    dry_run: bool,
}

impl Order<'_> {
    /// Writes the table, and returns what it has. A dry run only shows the requests.
    fn fill(self, kind: TableKind, console: &Console) -> Result<Option<String>> {
        let context = &console.context;
        let client = client(self.llm)?;
        // A name that cannot be written must be found before anything is paid for. The file itself is begun afterwards, so
        // that a kill leaves no draft of it behind.
        let destination = || TableFile::new(self.output, kind, &Inputs::default());
        destination()?;
        let run = Run::read(self.run, context)?;
        let journal = self.output.with_added_extension("answers");
        let plan = Plan::new(&run, &client, self.task, Some(&journal), context)?;
        if self.dry_run {
            return show_requests(&plan.notice(), &plan.requests(), console).map(|()| None);
        }
        console.tell(&format!("Sending {}", plan.notice()));
        let Filled { sheet, contents, journal } = plan.carry_out(self.at_once, context)?;
        destination()?.write(sheet, context)?;
        if let Some(journal) = journal {
            journal.discard();
        }
        Ok(Some(contents))
    }
}

pub fn draft(args: &args::Draft, console: &Console) -> Result<()> {
    let args::Draft { run, llm, output, dry_run, question } = args;
    let task = Task::Draft { question: question.clone() };
    let order = Order { run, llm, task, output, at_once: 1, dry_run: *dry_run };
    let Some(codes) = order.fill(TableKind::Frame, console)? else { return Ok(()) };
    let file = quoted(output);
    let mut out = console.stdout();
    writeln!(
        out,
        "Wrote {codes} to {file}. Read and change it, then: whyclust edit {} apply {file}",
        quoted(run)
    )?;
    Ok(())
}

pub fn code(args: &args::Ask, llm: &args::Llm, console: &Console) -> Result<()> {
    let args::Ask { run, output, .. } = args;
    let task = Task::Code { count: args.count.map_or(USUAL_LESSON, usize::from), random: args.random };
    let at_once = args.parallel.map_or(USUAL_AT_ONCE, usize::from);
    let order = Order { run, llm, task, output, at_once, dry_run: args.dry_run };
    let Some(texts) = order.fill(TableKind::Questions, console)? else { return Ok(()) };
    let file = quoted(output);
    let mut out = console.stdout();
    let advice = "Read them: a line whose \"topic\" you change becomes yours. Nothing in this table counts as a check.";
    paragraph(&mut out, &format!("Wrote {texts} to {file}. {advice}"))?;
    writeln!(out, "Then: whyclust edit {} learn {file}", quoted(run))?;
    Ok(())
}
