//! One review in five complains of a delay, and gives three points less.

use whyclust_tally::{Tally, Tone};

fn main() {
    let is_delayed = |row: usize| row.is_multiple_of(5);
    let tone_of = |row: usize| if is_delayed(row) { Tone::Negative } else { Tone::Neutral };
    let rating_of = |row: usize| (6 + row % 3 - 3 * usize::from(is_delayed(row))) as f64;
    let tally = Tally::of_topics(1, (0..600).map(|row| vec![(0, Some(tone_of(row)))]), Vec::new())
        .with_facts(|row, facts| facts.rating = Some(rating_of(row.0)));
    println!("{:#?}", whyclust_costs::ratings(&tally));
}
