//! Choosing 1,000 of 2,000 texts, and writing their requests.

use whyclust::Context;
use whyclust_assist::{Plan, Task};
use whyclust_corpus::Table;
use whyclust_llm::Client;
use whyclust_run::{Input, Job, Run};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10)]
fn requests(bencher: divan::Bencher) {
    let answers = ["The pay is too low", "Parking costs too much", "My team is kind"];
    let texts = (0..2000).map(|row| format!("{} in week {row}", answers[row % 3])).collect();
    let table = Table::from_columns_with(vec![("text".into(), texts)], &Default::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let context = Context::default();
    let run = Run::fit(folder.path(), Input::new(table, None).unwrap(), Job::default(), &context).unwrap();
    let client = Client::new("http://localhost:11434/v1", "any-model", None).unwrap();
    let task = Task::Code { count: 1000, random: false };
    bencher.bench_local(|| Plan::new(&run, &client, task.clone(), None, &context).unwrap().requests());
}
