//! Segmentation of English and Japanese text at two lengths.

use divan::{Bencher, counter::BytesCount};

fn main() {
    divan::main();
}

fn run(bencher: Bencher, text: &str) {
    bencher.counter(BytesCount::of_str(text)).bench(|| whyclust_words::segment(text));
}

#[divan::bench(args = [100, 10_000])]
fn english(bencher: Bencher, sentences: usize) {
    run(bencher, &"My parcel hasn't come, see https://example.com/42 for the status. ".repeat(sentences));
}

#[divan::bench(args = [100, 10_000])]
fn japanese(bencher: Bencher, sentences: usize) {
    run(bencher, &"注文した商品がまだ届いていません。".repeat(sentences));
}
