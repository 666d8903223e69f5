//! `open`: the workbench in a browser.

use std::io::Write;

use whyclust_serve::Server;

use crate::args;
use crate::failure::Result;
use crate::progress::Console;

pub fn run(args: &args::Open, console: &Console) -> Result<()> {
    // Port 0 asks the system for a free one.
    let server = Server::bind(".".as_ref(), args.port.unwrap_or(0))?;
    if let Some(llm) = &args.llm {
        server.offer(crate::llm::client(llm)?);
    }
    if let Some(path) = &args.path {
        server.start_with(path, &console.context)?;
    }
    writeln!(console.stdout(), "{}", server.address())?;
    console.tell(
        "The workbench is at that address, on this computer only. \
         Ctrl-C stops it; every edit is saved as it is made.",
    );
    if !args.no_browser && open::that_detached(server.ticket()?).is_err() {
        console.tell("No browser could be started, so open the address yourself.");
    }
    Ok(server.run(&console.context)?)
}
