//! Prints the page for two topics of one text each: `cargo run --example page > page.html`.

use whyclust_report::{Dot, Mention, Parts, Report, Text, Topic, Totals, render};

fn main() {
    let mut report = Report {
        title: "Two tickets".into(),
        totals: Totals { texts: 2, distinct: 2, ..Totals::default() },
        ..Report::default()
    };
    for (id, (name, text)) in [("Refunds", "refund now"), ("Parcels", "parcel due")].into_iter().enumerate() {
        let (spans, parts) = (Mention::spans([0..6, 7..10]), Parts::new([3.0, -0.5, 0.0, 0.25], Some(2.75)));
        let mentions = vec![Mention { topic: id, rival: Some(1 - id), spans, parts, ..Mention::default() }];
        report.texts.push(Text {
            row: id,
            copies: 1,
            text: text.into(),
            topics: vec![(id, None)],
            mentions,
            ..Text::default()
        });
        report.dots.push(Dot(id as f32, id as f32, Some(id), 1, Some((id, 0))));
        report.topics.push(Topic {
            id,
            name: name.into(),
            size: 1,
            mentioned: 1,
            examples: vec![id],
            ..Topic::default()
        });
    }
    print!("{}", render(&report));
}
