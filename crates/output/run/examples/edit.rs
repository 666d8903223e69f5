//! Fits the demo corpus into a temporary run, merges two topics, and takes that back.

use whyclust::Context;
use whyclust_corpus::{Source, read};
use whyclust_run::{Input, Job, Named, Request, Run};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/support.csv");
    let (folder, context) = (tempfile::tempdir()?, Context::default());
    let input = Input::new(read(&Source::Path(demo.into()), &Default::default())?, None)?;
    let mut run = Run::fit(folder.path(), input, Job::default(), &context)?;
    let merge = run.results.change(Request::Merge { topics: vec![Named::Id(0), Named::Id(1)] })?;
    run.edit(merge, &context)?;
    println!("{} topics after the merge", run.results.analysis.topics().len());
    run.undo(&context)?;
    println!("{} topics before it", run.results.analysis.topics().len());
    Ok(())
}
