//! Prints two codes against three sites.

use whyclust_check::Line;
use whyclust_crosstab::{Crosstab, Stub};
use whyclust_tally::{Column, Role, Tally, TopicId};

fn main() {
    let names = ["North", "South", "West"].map(String::from).into();
    let site = Column::new("site", Role::Group, names, (0..300).map(|row| row / 100).collect());
    let rows = (0..300).map(|row| vec![(usize::from(row % 10 < 1 + row / 100), None)]);
    let tally = Tally::of_topics(2, rows, vec![site]);
    let stub = |id, name: &str| Stub { line: Line::Topic(id), name: name.into(), topics: vec![id] };
    let stubs = [stub(TopicId(0), "Pay"), stub(TopicId(1), "Parking")];
    let crosstab = Crosstab::new(&tally, &stubs, &|_| false, None);
    for line in &crosstab.lines {
        println!("{}", line.name);
        for (heading, figure) in crosstab.headings.iter().zip(&line.figures) {
            let percent = 100.0 * figure.value.unwrap_or_default();
            println!("  {:1} {:6} {percent:3.0}% {}", heading.letter, heading.value, figure.letters);
        }
    }
}
