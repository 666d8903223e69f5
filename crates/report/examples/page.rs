//! Prints the page for two topics of one text each: `cargo run --example page > page.html`.

use whyclust_report::{Parts, Report, Text, Topic, Totals, render};

fn main() {
    let mut report = Report {
        title: "Two tickets".into(),
        totals: Totals { texts: 2, distinct: 2, ..Totals::default() },
        ..Report::default()
    };
    for (id, (name, text)) in [("refunds", "refund now"), ("parcels", "parcel due")].into_iter().enumerate() {
        let parts = Parts::new(text, &[(0..6, 3.0), (7..10, -0.5)], 0.25, Some(2.75), usize::MAX);
        let (topic, rival, at) = (Some(id), Some(1 - id), Some([id as f32; 2]));
        report.texts.push(Text { row: id, copies: 1, topic, rival, at, parts, ..Text::default() });
        report.topics.push(Topic { id, name: name.into(), size: 1, examples: vec![id], ..Topic::default() });
    }
    print!("{}", render(&report));
}
