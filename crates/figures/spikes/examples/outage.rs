//! On one day of sixty, nearly everyone speaks of the same thing.

use whyclust_differences::Panel;
use whyclust_tally::{Day, Tally};

fn main() {
    let day_of = |row: usize| Day(20_000 + row as i32 / 20);
    let mentions = |row: usize| row.is_multiple_of(10) || day_of(row) == Day(20_040);
    let tally =
        Tally::of_topics(1, (0..1200).map(|row| vec![(0, None); usize::from(mentions(row))]), Vec::new())
            .with_facts(|row, facts| facts.day = Some(day_of(row.0)));
    for spike in whyclust_spikes::of_topics(&Panel::new(&tally)) {
        println!("{} to {}", spike.days.start(), spike.days.end());
    }
}
