//! What a model reads of a message.

use whyclust_mentions::Cutter;
use whyclust_texts::Corpus;
use whyclust_words::{Language, StopList};

fn main() {
    let corpus = Corpus::from_texts([
        "<p>@airline the crew were kind, but we left late.</p> See https://example.com/a",
    ]);
    let cutter = Cutter { clauses: true, ..Cutter::learn(&corpus) };
    let passages = cutter.passages(corpus.into(), &StopList::new(&[Language::ENGLISH]));
    passages.of(0).iter().for_each(|passage| println!("{:?}", passages.units().text(passage.unit()).text));
}
