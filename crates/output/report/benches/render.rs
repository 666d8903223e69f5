//! Rounding the scores of ten-word texts, and writing the page.

use whyclust_report::{Mention, Parts, Report, Text, render};

#[divan::bench(args = [2_000, 20_000], sample_count = 5)]
fn page(texts: usize) -> String {
    let text = |row: usize| {
        let scores = (0..12).map(|word| ((row + word) as f64).sin());
        let spans = Mention::spans((0..10).map(|word| 5 * word..5 * word + 4));
        let parts = Parts::new(scores.clone(), Some(scores.sum()));
        Text {
            row: row.into(),
            copies: 1,
            text: "word ".repeat(10),
            mentions: vec![Mention { spans, parts, ..Mention::default() }],
            ..Text::default()
        }
    };
    render(&Report { texts: (0..texts).map(text).collect(), ..Report::default() })
}

fn main() {
    divan::main();
}
