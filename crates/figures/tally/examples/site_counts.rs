//! How many respondents of each site complain about parking.

use whyclust_tally::{Column, Filter, Role, Tally, Tone, TopicPosition};

const PAY: usize = 0;
const PARKING: usize = 1;

fn main() {
    let rows = [
        vec![(PARKING, Some(Tone::Negative))],
        vec![(PAY, Some(Tone::Positive)), (PARKING, Some(Tone::Negative))],
        vec![(PARKING, Some(Tone::Positive))],
        vec![(PAY, Some(Tone::Negative))],
    ];
    let site = Column::new("site", Role::Group, vec!["City".into(), "Rural".into()], vec![0, 0, 1, 1]);
    let tally = Tally::of_topics(2, rows, Vec::new());
    for (name, counts) in site.bins.iter().zip(tally.count_by(&site, &Filter::default())) {
        let complaints = counts[TopicPosition(PARKING)].with_tone(Tone::Negative);
        println!("{name}: {} of {}", complaints.respondents, counts.all.respondents);
    }
}
