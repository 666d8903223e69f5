//! The candidates of one topic.

use whyclust_naming::{Text, candidates};

#[divan::bench(args = [100, 1_000])]
fn texts(bencher: divan::Bencher, count: usize) {
    let texts: Vec<String> = (0..count)
        .map(|row| format!("the w{} w{} is a w{} of w{}", row % 7, row % 31, row % 101, row))
        .collect();
    let texts: Vec<Text> = texts.iter().map(|text| Text::plain(text, &["the", "is", "a", "of"])).collect();
    bencher.bench(|| candidates(&texts, |_| 1.0, 8));
}

fn main() {
    divan::main();
}
