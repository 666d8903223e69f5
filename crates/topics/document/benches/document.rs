//! Putting a decision on many words into sentences.

use whyclust_document::{Document, ScoredWord, Wording};
use whyclust_glossary::TopicId;

#[divan::bench(args = [20, 2000])]
fn explain(bencher: divan::Bencher, words: usize) {
    let word =
        |nth: usize| ScoredWord { text: nth.to_string(), score: (nth as f64).sin(), ..ScoredWord::default() };
    let document = Document {
        text: Some(String::new()),
        topic: Some(TopicId(0)),
        runner_up: Some(TopicId(1)),
        margin: Some(1.0),
        words: (0..words).map(word).collect(),
        ..Document::default()
    };
    let wording =
        Wording { title: &|topic| topic.to_string(), is_row: true, versus: None, takes_vectors: false };
    bencher.with_inputs(|| document.clone()).bench_local_values(|document| wording.explain(document));
}

fn main() {
    divan::main();
}
