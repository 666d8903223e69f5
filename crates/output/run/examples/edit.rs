//! Fits the demo corpus into a temporary run, merges two topics, and takes that back.

use whyclust::{Context, Edit, TopicId};
use whyclust_corpus::{Source, read};
use whyclust_run::{Input, Job, Run};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/support.csv");
    let folder = tempfile::tempdir()?;
    let context = Context::default();
    let input = Input::new(read(&Source::Path(demo.into()), &Default::default())?, None)?;
    let mut run = Run::fit(folder.path(), input, Job::default(), &context)?;
    run.edit(&Edit::Merge { topics: vec![TopicId(0).into(), TopicId(1).into()], name: None }, &context)?;
    println!("{} topics after the merge", run.results.analysis.topics().len());
    run.undo(&context)?;
    println!("{} topics before it", run.results.analysis.topics().len());
    Ok(())
}
