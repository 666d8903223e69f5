//! A topic seems to fall, but only because the site that speaks of it has stopped answering.

use whyclust_differences::{Panel, differences};
use whyclust_tally::{Column, Role, Tally};

fn main() {
    let is_north = |row: usize| row < 500 && row.is_multiple_of(2);
    let column = |name: &str, role, bins: [&str; 2], is_second: &dyn Fn(usize) -> bool| {
        Column::new(
            name,
            role,
            bins.map(String::from).into(),
            (0..1000).map(is_second).map(usize::from).collect(),
        )
    };
    let columns = vec![
        column("year", Role::Date, ["2025", "2026"], &|row| row >= 500),
        column("site", Role::Group, ["South", "North"], &is_north),
    ];
    let mentions = |row: usize| row.is_multiple_of(if is_north(row) { 4 } else { 11 });
    let tally =
        Tally::of_topics(1, (0..1000).map(|row| vec![(0, None); usize::from(mentions(row))]), columns);
    for difference in differences(&Panel::new(&tally)).explained {
        println!("{} against {}: {:?}", difference.inside, difference.outside, difference.verdict.cause);
    }
}
