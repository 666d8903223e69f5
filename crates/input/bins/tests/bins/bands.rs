//! Numbers as they are written, ranges as they are typed, and bands for amounts.

use whyclust_bins::{Bands, Interval, Notation};

use crate::split;

fn numbers(cells: &str) -> Vec<f64> {
    let cells = split(cells);
    cells.iter().filter_map(|cell| Notation::of(&cells).number(cell)).collect()
}

/// The names of the bands that some cells are in.
fn bands(name: &str, cells: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
    let bands = Bands::of_column(name, &cells)?;
    let mut used: Vec<usize> =
        cells.iter().filter_map(|cell| bands.band(bands.notation.number(cell)?)).collect();
    used.sort_unstable();
    used.dedup();
    Some(used.into_iter().map(|band| bands.name(band)).collect::<Vec<_>>().join("|"))
}

#[test]
fn a_comma_is_read_by_its_whole_column() {
    assert_eq!(numbers("1,250|0,875|2"), [1.25, 0.875, 2.0]);
    assert_eq!(numbers("1,250|950|25,000"), [1250.0, 950.0, 25000.0]);
    assert_eq!(numbers("1.250|1.250,5|12,5"), [1250.0, 1250.5, 12.5]);
    assert_eq!(numbers("$1,250.50|12 500 €|-$3|1e-2"), [1250.5, 12500.0, -3.0, 0.01]);
    assert!(numbers("inf|NaN|1 2|two|").is_empty());
}

#[test]
fn ranges_hold_their_ends_unless_they_say_otherwise() {
    for (typed, held) in [
        ("0..2", "0|1|2"),
        ("0-2", "0|1|2"),
        ("-2--1", "-2|-1"),
        ("1 to under 3", "1|2"),
        ("Under 0", "-2|-1"),
        ("..-2", "-2"),
        ("2+", "2|3"),
        ("2..", "2|3"),
        (">2", "3"),
        ("1.0", "1"),
    ] {
        let range = Interval::parse(typed).unwrap();
        let inside: Vec<f64> = (-2..=3).map(f64::from).filter(|&number| range.holds(number)).collect();
        assert_eq!(inside, numbers(held), "{typed}");
    }
    assert_eq!(Interval::parse("North-East"), None);
}

#[test]
fn amounts_get_bands_with_round_ends() {
    let ages = "Under 30|30 to 39|40 to 49|50 to 59|60 to 69|70 or more";
    assert_eq!(bands("Q3", 18..=80).unwrap(), ages);
    assert_eq!(bands("age", (18..=80).chain([999, -1])).unwrap(), ages);
    assert_eq!(
        bands("x", (0..100).map(|step| f64::from(step) / 100.0)).unwrap(),
        "Under 0.2|0.2 to under 0.4|0.4 to under 0.6|0.6 to under 0.8|0.8 or more"
    );
    let skewed = (0..200).map(|step| (1.05f64.powi(step) * 100.0).round() / 100.0);
    assert_eq!(
        bands("spend", skewed).unwrap(),
        "Under 10|10 to under 100|100 to under 500|500 to under 5000|5000 or more"
    );
    assert!(bands("change", -20..=35).unwrap().contains("|-10 to -1|0 to 9|"));
    let few_have_any = [0; 500].into_iter().chain(25..45);
    assert_eq!(bands("spend", few_have_any).unwrap(), "Under 20|20 or more");
}

#[test]
fn ids_years_and_codes_get_none() {
    assert_eq!(bands("customer_id", (0..200).map(|step| 7 * step)), None);
    assert_eq!(bands("store", (1..60).map(|step| 3 * step)), None);
    assert_eq!(bands("Q1", 1..=50), None);
    assert_eq!(bands("Q1", (1..25).map(|step| 2 * step)), None);
    assert_eq!(bands("Q1", (0..200).map(|step| 10_115 + 37 * step)), None);
    assert_eq!(bands("Q1", (5..200).map(|code| format!("{code:04}"))), None);
    assert_eq!(bands("joined", 1980..2025), None);
    assert_eq!(bands("age", 18..30), None);
    assert!(bands("year of birth", 1950..2005).unwrap().contains("|1970 to 1979|"));
}
