//! Rounding the scores of ten-word texts, and writing the page.

use whyclust_report::{Parts, Report, Text, render};

#[divan::bench(args = [2_000, 20_000], sample_count = 5)]
fn page(texts: usize) -> String {
    let text = |row: usize| {
        let words: Vec<_> =
            (0..10).map(|word| (5 * word..5 * word + 4, ((row + word) as f64).sin())).collect();
        let margin = words.iter().map(|word| word.1).sum();
        let parts = Parts::new(&"word ".repeat(10), &words, 0.0, Some(margin), usize::MAX);
        Text { row, copies: 1, parts, ..Text::default() }
    };
    render(&Report { texts: (0..texts).map(text).collect(), ..Report::default() })
}

fn main() {
    divan::main();
}
