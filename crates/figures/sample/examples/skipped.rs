//! A coder skips the eleventh of 50 rows.

use whyclust_sample::Sample;
use whyclust_tally::{Tally, TopicId};

fn main() {
    let tally = Tally::of_topics(1, vec![Vec::new(); 1000], Vec::new());
    let mut sample = Sample::default();
    sample.draw(&tally, &[TopicId(0)], 50, 0);
    let mut answers: Vec<_> = sample.last_drawn(&tally).into_iter().map(|row| (row, Vec::new())).collect();
    answers.remove(10);
    sample.answer(&tally, &answers);
    println!("{:?}", sample.progress(&tally));
}
