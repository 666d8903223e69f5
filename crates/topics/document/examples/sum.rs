//! A decision on two words, as a sum.

use whyclust_document::{Document, ScoredWord, Wording};
use whyclust_glossary::TopicId;

fn main() {
    let late = ScoredWord { text: "late".into(), start: 0, end: 4, score: 0.5, ..ScoredWord::default() };
    let parcel = ScoredWord { text: "parcel".into(), start: 5, end: 11, score: 2.0, ..ScoredWord::default() };
    let document = Document {
        text: Some("late parcel".into()),
        topic: Some(TopicId(0)),
        runner_up: Some(TopicId(1)),
        margin: Some(2.75),
        confidence: Some(0.94),
        words: vec![late, parcel],
        rest: 0.25,
        ..Document::default()
    };
    let title = |topic: TopicId| ["Delivery", "Refunds"][topic.0].to_owned();
    let wording = Wording { title: &title, is_row: false, versus: None, takes_vectors: false };
    print!("{}", wording.explain(document));
}
