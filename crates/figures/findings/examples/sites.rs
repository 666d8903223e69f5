//! Two sites, of which one speaks more of parking.

use whyclust_findings::{Study, Subject};
use whyclust_tally::{Column, Role, Tally};

fn main() {
    let sites = (0..200).map(|row| row % 10 / 5).collect();
    let site = Column::new("site", Role::Group, vec!["North".into(), "South".into()], sites);
    let rows = (0..200).map(|row| vec![(usize::from(row % 10 < 4), None)]);
    let tally = Tally::of_topics(2, rows, vec![site]);
    let subjects = ["Pay", "Parking"].map(|name| Subject { name, is_general: false });
    let study = Study { tally: &tally, subjects: &subjects, check: None };
    for finding in study.insights().findings {
        println!("{}", finding.text);
    }
}
