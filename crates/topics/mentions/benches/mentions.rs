//! Reviews to distinct clauses.

use std::sync::Arc;

use whyclust_mentions::Cutter;
use whyclust_texts::Corpus;

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn cut(bencher: divan::Bencher, count: usize) {
    let review = |row: usize| {
        format!("@airline flight {row} was late, but the crew were kind. Seat {} broke", row % 99)
    };
    let corpus = Arc::new(Corpus::from_texts((0..count).map(review)));
    let cutter = Cutter { by_clause: true, ..Cutter::learn(&corpus) };
    bencher.bench(|| cutter.cut(corpus.clone(), &Default::default()));
}

fn main() {
    divan::main();
}
