//! Periods and stray dates.

use whyclust_bins::{Bins, Date, Period, by_period};

use crate::split;

fn dates(cells: &str) -> Vec<Option<Date>> {
    split(cells).iter().map(|date| date.parse().ok()).collect()
}

fn periods(cells: &str) -> Bins {
    by_period(&dates(cells), None).unwrap()
}

#[test]
fn periods_have_no_gaps_and_suit_the_span() {
    let days = periods("2024-03-01||2024-02-28");
    assert_eq!(days.names, ["2024-02-28", "2024-02-29", "2024-03-01", "(no date)"]);
    assert_eq!((days.of_row, days.regular), (vec![2, 3, 0], 3));
    let weeks = periods("2024-01-07|2024-01-08|2024-06-01");
    assert_eq!((weeks.unit(), &*weeks.names[0], &weeks.of_row[..]), ("week", "2024-01-01", &[0, 1, 21][..]));
    assert_eq!(periods("2023-01-31|2024-01-01").names.len(), 13);
    assert_eq!(periods("2019-12-31|2024-01-01").names[..3], ["2019-Q4", "2020-Q1", "2020-Q2"]);
    assert_eq!(periods("2004-12-31|2024-01-01").unit(), "year");
    assert_eq!(periods("2022-01-01|2024-01-01").names, ["2022", "2023", "2024"]);
    assert_eq!(periods("2024-02-01|2024-03-01").names, ["2024-02", "2024-03"]);
    assert_eq!(periods("|").names, ["(no date)"]);
}

#[test]
fn a_stray_date_is_counted_apart() {
    let table = include_str!("../../../../../fixtures/cases/date_1970.csv");
    let dates: Vec<Option<Date>> = table.lines().skip(1).map(|line| line[..10].parse().ok()).collect();
    let bins = by_period(&dates, None).unwrap();
    assert_eq!((bins.unit(), bins.regular, &*bins.names[0]), ("month", 12, "2025-01"));
    assert_eq!((&*bins.names[bins.of_row[5]], bins.names.len()), ("(other dates)", 13));
    let strays = bins.strays.unwrap();
    assert_eq!((strays.count, strays.first_row, strays.earliest.to_string()), (1, 5, "1970-01-01".into()));
    let quarters = by_period(&dates, Period::named("Quarter")).unwrap();
    assert_eq!(quarters.names, ["2025-Q1", "2025-Q2", "2025-Q3", "2025-Q4", "(other dates)"]);
}

#[test]
fn typing_errors_and_defaults_are_strays_but_an_earlier_wave_is_not() {
    let march = "2024-03-01|2024-03-09|2024-03-20|2024-03-31|".repeat(10);
    let strays = |more: &str| periods(&format!("{march}{more}")).strays.map_or(0, |strays| strays.count);
    assert_eq!(strays("2042-03-05|0224-03-05|"), 2);
    assert_eq!(strays(&"1970-01-01|9999-12-31|".repeat(30)), 60);
    assert_eq!(strays(&"2023-03-05|".repeat(8)), 0);
    assert_eq!(strays("2024-04-25"), 0);
    assert_eq!(periods("1970-01-01|2024-03-01|2024-03-02").regular, 2);
    assert_eq!(periods("1970-01-01|1969-12-31").regular, 2);
}

#[test]
fn an_absurd_number_of_periods_is_refused() {
    let dates = dates("2001-02-03|2024-05-06");
    let message = by_period(&dates, Some(Period::Day)).unwrap_err().to_string();
    assert!(message.contains("make 8494 days, which is over the limit of 2000"), "{message}");
    assert_eq!(by_period(&dates, Some(Period::Month)).unwrap().names.len(), 280);
    for period in Period::ALL {
        for date in [Date::MIN, Date::MAX] {
            assert_eq!(by_period(&[Some(date)], Some(period)).unwrap().of_row, [0]);
        }
    }
}
