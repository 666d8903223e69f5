//! Drawing 200 respondents.

use whyclust_sample::Sample;
use whyclust_tally::{Tally, TopicId};

#[divan::bench(args = [10_000, 200_000], sample_count = 5)]
fn draw(bencher: divan::Bencher, rows: usize) {
    let tally = Tally::of_topics(1, vec![Vec::new(); rows], Vec::new());
    bencher.bench(|| Sample::default().draw(&tally, &[TopicId(0)], 200, 0));
}

fn main() {
    divan::main();
}
