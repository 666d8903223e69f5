//! What a model reads of a message.

use whyclust_mentions::Cutter;
use whyclust_texts::{Corpus, TextId};
use whyclust_words::{Language, StopList};

fn main() {
    let corpus = Corpus::from_texts([
        "<p>@airline the crew were kind, but we left late.</p> See https://example.com/a",
    ]);
    let cutter = Cutter { by_clause: true, ..Cutter::learn(&corpus) };
    let clauses = cutter.cut(corpus.into(), &StopList::new(&[Language::ENGLISH]));
    for clause in clauses.of(TextId(0)) {
        println!("{:?}", clauses.get(clause.id()).text);
    }
}
