//! Runs two stages, and prints their progress and times.

use whyclust_context::{Context, Error};

fn main() -> Result<(), Error> {
    let context = Context::default().with_progress(|progress| {
        println!("{}: {}", progress.stage, progress.done);
        true
    });
    for stage in ["reading", "counting"] {
        context.stage(stage, || context.report(stage, 1, Some(1)))?;
    }
    println!("{:?}", context.seconds());
    Ok(())
}
