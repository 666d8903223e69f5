//! Reading a further workbook or archive from the sheet that a run was read from.

use whyclust_corpus::Options;

use crate::{read_with, said, texts, zip};

/// A workbook in which each sheet has its own name as its only text.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for &name in sheets {
        workbook.add_worksheet().set_name(name).unwrap().write_column(0, 0, ["text", name]).unwrap();
    }
    workbook.add_worksheet().set_name("Unused").unwrap();
    workbook.save_to_buffer().unwrap()
}

fn of_run(sheet: &str) -> Options {
    Options { prefer_sheet: Some(sheet.into()), ..Options::default() }
}

#[test]
fn a_further_workbook_is_read_from_the_sheet_of_the_run() {
    let read = |sheets: &[&str], options: &Options| read_with("a.xlsx", workbook(sheets), options);
    let by_position = Options { sheet: Some("2".into()), ..of_run("Theirs") };
    assert_eq!(read(&["Theirs", "Mine"], &by_position).unwrap().sheet.as_deref(), Some("Mine"));
    assert_eq!(texts(&read(&["Theirs", "MINE"], &of_run("Mine")).unwrap()), "MINE");
    assert_eq!(texts(&read(&["March"], &of_run("Mine")).unwrap()), "March");
    let message = said(&read(&["March", "April"], &of_run("2")).unwrap_err());
    assert!(message.contains("1 \"March\", 2 \"April\"") && message.contains("<Sheet>"), "{message}");
    assert_eq!(read_with("a.csv", "text\nlate\n", &of_run("Mine")).unwrap().sheet, None);
}

#[test]
fn a_further_archive_is_read_from_the_table_of_the_run() {
    let archive = zip(&[("may/a.csv", b"text\nfirst\n"), ("may/b.csv", b"text\nsecond\n")]);
    let loaded = read_with("a.zip", &archive, &of_run("april/b.csv")).unwrap();
    assert_eq!((texts(&loaded), loaded.sheet), ("second".into(), Some("may/b.csv".into())));
    assert!(said(&read_with("a.zip", &archive, &of_run("c.csv")).unwrap_err()).contains("2 \"may/b.csv\""));

    let packed_workbook = zip(&[("a.xlsx", &workbook(&["Theirs", "Mine"]))]);
    assert_eq!(read_with("a.zip", packed_workbook, &of_run("Mine")).unwrap().sheet.as_deref(), Some("Mine"));
}
