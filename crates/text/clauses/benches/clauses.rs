//! Cutting a long text.

use whyclust_clauses::{cut, plain_words};

#[divan::bench(args = [1_000, 10_000])]
fn sentences(bencher: divan::Bencher, count: usize) {
    let text = "The crew were kind, but we left late and the fee is absurd! ".repeat(count);
    let words = plain_words(&text);
    bencher.bench(|| cut(&text, &words));
}

fn main() {
    divan::main();
}
