//! Reviews to distinct clauses.

use std::sync::Arc;

use whyclust_mentions::Cutter;
use whyclust_texts::Corpus;

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn passages(bencher: divan::Bencher, count: usize) {
    let corpus =
        Arc::new(Corpus::from_texts((0..count).map(|at| {
            format!("@airline flight {at} was late, but the crew were kind. Seat {} broke", at % 99)
        })));
    let cutter = Cutter { clauses: true, ..Cutter::learn(&corpus) };
    bencher.bench(|| cutter.passages(corpus.clone(), &Default::default()));
}

fn main() {
    divan::main();
}
