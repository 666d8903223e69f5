//! Parsing a generated interview at two sizes.

use divan::{Bencher, counter::BytesCount};

#[divan::bench(args = [1_000, 20_000], sample_count = 10)]
fn interview(bencher: Bencher, count: usize) {
    let exchange =
        "00:01.000 --> 00:02.000\nMira: What went wrong?\n\n00:02.000 --> 00:03.000\nTom: The lift.\n\n";
    let text = exchange.repeat(count);
    bencher.counter(BytesCount::of_str(&text)).bench(|| whyclust_captions::parse(&text));
}

fn main() {
    divan::main();
}
