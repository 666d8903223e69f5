//! Says what each task would send of the demo reviews. Nothing is sent.

use whyclust::Context;
use whyclust_assist::{Plan, Task};
use whyclust_corpus::{Source, read};
use whyclust_llm::Client;
use whyclust_run::{Input, Job, Run};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/reviews.csv");
    let folder = tempfile::tempdir()?;
    let context = Context::default();
    let input = Input::new(read(&Source::Path(demo.into()), &Default::default())?, None)?;
    let run = Run::fit(folder.path(), input, Job::default(), &context)?;
    let client = Client::new("http://localhost:11434/v1", "any-model", None)?;
    for task in [Task::Draft { question: None }, Task::Code { count: 300, random: false }] {
        println!("Would send {}", Plan::new(&run, &client, task, None, &context)?.notice());
    }
    Ok(())
}
