//! Columns of dates.

use whyclust_corpus::{Date, parse_dates};

/// Cells and results are joined by `|`.
fn dates(cells: &str, format: Option<&str>) -> String {
    match parse_dates(&cells.split('|').collect::<Vec<_>>(), format) {
        Ok(dates) => {
            let show = |date: &Option<Date>| date.as_ref().map_or("-".into(), Date::to_string);
            dates.iter().map(show).collect::<Vec<_>>().join("|")
        }
        Err(error) => crate::said(&error),
    }
}

#[test]
fn spellings_of_one_day() {
    let spellings = "2021-03-05|2021/3/5|2021-03-05T23:30:00-08:00|2021-03-05 10:00:00.123 UTC|March 5, 2021|\
        5th of March 2021|05-Mar-21|Fri, 05 Mar 2021 10:00:00 GMT|Fri Mar 05 20:19:24 +0000 2021|5. März 2021|\
        05.03.2021|5.3.21|2021年3月5日|20210305|20210305T101500Z|44260|44260.75|1614938400|1614938400000|\
        10:30 5 March 2021|Mar 5, 2021 3:53 PM|Mar 5 2021 3PM|2021-03-05T00:00:00+01:00[Europe/Paris]";
    for spelling in spellings.split('|') {
        assert_eq!(dates(spelling, None), "2021-03-05", "{spelling}");
    }
    assert_eq!(dates("2021-03|Mar 2021|03/2021|2021", None), "2021-03-01|2021-03-01|2021-03-01|2021-01-01");
}

#[test]
fn the_whole_column_decides_the_order() {
    assert_eq!(dates("01/02/2024| |13/02/2024|NaN", None), "2024-02-01|-|2024-02-13|-");
    assert_eq!(dates("1/2/24 9:05|2/13/24 10:00", None), "2024-01-02|2024-02-13");
    assert_eq!(dates("22-04-15|04-08-15", None), "2015-04-22|2015-08-04");
    assert_eq!(dates("24-03-01|24-03-28", None), "2024-03-01|2024-03-28");
    assert_eq!(dates("24/03/01|24/03/28", None), "2024-03-01|2024-03-28");
    assert_eq!(dates("01/01/2024|2024-05-06", None), "2024-01-01|2024-05-06");
    for cells in ["01/02/2024|03/04/2024", "22-04-15", "01 02 2024", "01/02/2024|5 March 2024"] {
        assert!(dates(cells, None).contains("Set <DateFormat> to dmy"), "{cells}");
    }
    assert!(dates("13/01/2024|01/01/2024|01/14/2024", None).starts_with("row 2 has \"01/14/2024\""));
    for cell in ["soon", "2023-02-29", "5", "inf", "1e300", "5 March", "é:é"] {
        assert!(dates(cell, None).contains("is not a date"), "{cell}");
    }
}

#[test]
fn a_format_settles_it() {
    assert_eq!(dates("01/02/03", Some("dmy")), "2003-02-01");
    assert_eq!(dates("01/02/03", Some("MDY")), "2003-01-02");
    assert_eq!(dates("01/02/03", Some("ymd")), "2001-02-03");
    assert_eq!(dates("01/02/2024|1/2/2024 10:30", Some("%m/%d/%Y")), "2024-01-02|2024-01-02");
    assert_eq!(dates("Mar-24", Some("%b-%y")), "2024-03-01");
    assert!(dates("01/02/2024", Some("%d/%m/%y")).contains("is not a date like"));
}
