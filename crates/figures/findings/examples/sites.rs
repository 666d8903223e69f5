//! Two sites, of which one speaks more of parking.

use whyclust_findings::{Column, Mark, Row, Study, Subject};

fn main() {
    let marks = [0, 1].map(|topic| [Mark { topic, tone: None }]);
    let rows: Vec<Row> =
        (0..200).map(|row| Row { text: row as u64, marks: &marks[usize::from(row % 10 < 4)] }).collect();
    let of_row = (0..200).map(|row| Some(row % 10 / 5)).collect();
    let site =
        Column { name: "site".into(), bins: vec!["North".into(), "South".into()], of_row, is_time: false };
    let study = Study { rows, topics: 2, columns: vec![site] };
    let subjects = ["Pay", "Parking"].map(|name| Subject { name, is_general: false });
    study
        .findings(&subjects, None, &study.differences())
        .iter()
        .for_each(|finding| println!("{}", finding.text));
}
