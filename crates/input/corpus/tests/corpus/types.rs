//! The types of cells in workbooks and Parquet.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use whyclust_corpus::{Options, Source, Types, Value, parse_dates, read};

use crate::{cells, fixture, notes, open, read_with, table, texts, with_text};

#[test]
fn a_workbooks_cells_keep_their_type_and_look() {
    let loaded = open("cases/typed.xlsx");
    assert_eq!(loaded.rows[0].cells[1..5], ["1", "2024-03-05T10:00:00", "02134", "0.25"]);
    let expected = [
        Value::Text("unsubcribe"),
        Value::Number(1.0, ""),
        Value::Number(45_356.0 + 10.0 / 24.0, "yyyy-mm-dd"),
        Value::Number(2134.0, "00000"),
        Value::Number(0.25, "0%"),
        Value::Number(0.1 + 0.2, ""),
        Value::Number(123_456_789_012_345.0, ""),
    ];
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|column| loaded.value(0, column)), expected);
    assert!(loaded.types.columns.iter().all(|runs| runs.len() <= 1));
    let saved = serde_json::to_string(&(&loaded.types, &loaded.headings)).unwrap();
    assert_eq!(serde_json::from_str::<(Types, Vec<_>)>(&saved).unwrap(), (loaded.types, loaded.headings));
    assert_eq!(open("cases/stray_right.xlsx").columns, ["text", "column 16384"]);
}

#[test]
fn types_may_change_down_a_column_and_survive_stacking() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let format = |code| Format::new().set_num_format(code);
    sheet.write_row(0, 0, ["mixed", "a", "b"]).unwrap();
    sheet.write(1, 0, "007").unwrap().write(2, 0, true).unwrap();
    sheet.write_with_format(3, 0, 12_345_678, &format("000\\-00\\-0000")).unwrap();
    sheet.write_with_format(4, 0, 1_234_567, &format("\"A\"00000")).unwrap();
    sheet.write_with_format(5, 0, ExcelDateTime::from_hms(6, 0, 0).unwrap(), &format("hh:mm")).unwrap();
    sheet.write_with_format(6, 0, 1.5, &format("00.00")).unwrap();
    let saved = workbook.save_to_buffer().unwrap();
    let loaded = read_with("a.xlsx", &saved, &with_text(&["a"])).unwrap();
    assert_eq!(cells(&loaded, "mixed"), "007|TRUE|012-34-5678|A1234567|06:00:00|1.5");
    let expected = [
        Value::Text("007"),
        Value::Bool(true),
        Value::Number(12_345_678.0, "000\\-00\\-0000"),
        Value::Number(1_234_567.0, "\"A\"00000"),
        Value::Number(0.25, "hh:mm"),
        Value::Number(1.5, "00.00"),
    ];
    assert_eq!([0, 1, 2, 3, 4, 5].map(|row| loaded.value(row, 0)), expected);
    let stacked = read_with("a.xlsx", &saved, &Options { stack: true, ..with_text(&["a", "b"]) }).unwrap();
    assert_eq!([1, 3, 5, 7, 9, 11].map(|row| stacked.value(row, 0)), expected);
    assert_eq!(stacked.value(5, 1), Value::Number(2.0, ""));

    for name in ["inputs/tickets.ods", "inputs/tickets.xlsx", "inputs/tickets.parquet"] {
        let loaded = open(name);
        assert!(matches!(
            [0, 1, 2].map(|column| loaded.value(1, column)),
            [Value::Text("008"), Value::Number(45_718.0, _), Value::Number(2.5, "")]
        ));
    }
    assert_eq!(table("a.csv", "n,text\n1,a\n").value(0, 0), Value::Text("1"));
}

#[test]
fn a_struct_gives_columns_and_a_list_gives_json() {
    let nested = open("cases/nested.parquet");
    assert_eq!(nested.columns, ["id", "review.text", "review.stars"]);
    assert_eq!(
        (nested.rows[1].text.as_deref(), &*nested.rows[1].cells[2]),
        (Ok("I want my money back."), "3")
    );
    let loaded = open("exports/types.parquet");
    assert_eq!(texts(&loaded), "The lift is slow|-");
    assert_eq!(loaded.rows[0].cells[3..6], [r#"["a","b\"c"]"#, r#"[{"n":1,"ok":true}]"#, r#"{"a":1.5}"#]);
    let expected = [Value::Number(-0.05, ""), Value::Text("4611686018427387904"), Value::Bool(true)];
    assert_eq!([6, 7, 8].map(|column| loaded.value(0, column)), expected);
    assert_eq!(cells(&loaded, "key"), "00000000-0000-0000-0000-0000000000ff|");
}

#[test]
fn a_timestamp_is_in_its_columns_zone() {
    let tokyo = open("cases/tokyo_time.parquet");
    assert_eq!(parse_dates(&[&tokyo.rows[0].cells[2]], None).unwrap()[0].unwrap().to_string(), "2024-01-01");
    let loaded = open("exports/types.parquet");
    assert_eq!(cells(&loaded, "review.meta.at"), "2024-06-30T22:30:00|");
    assert_eq!(cells(&loaded, "offset"), "2024-07-01T08:00:00|");
}

#[test]
fn only_a_column_that_is_used_can_stop_a_run() {
    let loaded = open("cases/interval.parquet");
    assert_eq!((loaded.rows.len(), &*loaded.rows[0].cells[3]), (60, "P0M0DT10800S"));

    let loaded = open("exports/unreadable.parquet");
    assert_eq!((cells(&loaded, "packed"), cells(&loaded, "agent")), ("|||".into(), "ok|ok||".into()));
    assert!(texts(&loaded).ends_with("I think|The lift is slow"));
    assert!(notes(&loaded).contains("The column \"agent\" was left empty where it cannot be read."));
    for options in [with_text(&["agent"]), Options { exclude: vec!["agent".into()], ..Options::default() }] {
        let error = read(&Source::Path(fixture("exports/unreadable.parquet")), &options).unwrap_err();
        assert!(error.to_string().starts_with("the column \"agent\" cannot be read"), "{error}");
    }
}
