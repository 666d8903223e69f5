//! Reading generated CSV and JSON Lines at two sizes.

use divan::{Bencher, counter::BytesCount};
use whyclust_corpus::{Options, Source, read};

fn main() {
    divan::main();
}

fn run(bencher: Bencher, name: &str, content: String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, &content).unwrap();
    let source = Source::Path(path);
    bencher.counter(BytesCount::of_str(&content)).bench(|| read(&source, &Options::default()).unwrap());
}

#[divan::bench(args = [1_000, 100_000], sample_count = 10)]
fn csv(bencher: Bencher, rows: usize) {
    let lines: String = (0..rows).map(|id| format!("{id},\"Order {id} is late, where is it?\"\n")).collect();
    run(bencher, "input.csv", format!("id,message\n{lines}"));
}

#[divan::bench(args = [1_000, 100_000], sample_count = 10)]
fn json_lines(bencher: Bencher, rows: usize) {
    let line = |id| format!("{{\"id\": {id}, \"message\": \"Order {id} is late, where is it?\"}}\n");
    run(bencher, "input.jsonl", (0..rows).map(line).collect());
}
