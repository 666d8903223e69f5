//! Files as people save them, and the rows that they must give.

mod answers;
mod binary;
mod dates;
mod delimited;
mod failures;
mod fillers;
mod folders;
mod fuzz;
mod literature;
mod messages;
mod sheets;
mod surveys;
mod texts;
mod types;

use std::path::{Path, PathBuf};

use whyclust_corpus::{Error, Options, Result, Source, Table, read};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures").join(name)
}

fn read_with(name: &str, content: impl AsRef<[u8]>, options: &Options) -> Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    read(&Source::Path(folder.path().join(name)), options)
}

/// A file or a folder under `fixtures`.
fn open(name: &str) -> Table {
    read(&Source::Path(fixture(name)), &Options::default()).unwrap()
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(fixture("cases").join(name)).unwrap()
}

/// The 48 texts that most of the cases hold, joined as [`texts`] joins them.
fn control() -> String {
    texts(&open("cases/control.csv"))
}

/// The cells of a column, joined by `|`.
fn cells(table: &Table, name: &str) -> String {
    let column = table.column(name).unwrap();
    table.rows.iter().map(|row| &*row.cells[column]).collect::<Vec<_>>().join("|")
}

/// A workbook with these tab-separated lines.
fn workbook(lines: &str) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, lines.lines().map(|line| line.split('\t'))).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn table(name: &str, content: impl AsRef<[u8]>) -> Table {
    read_with(name, content, &Options::default()).unwrap()
}

fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    said(&read_with(name, content, &Options::default()).map(|table| table.rows.len()).unwrap_err())
}

/// An error with its remedies, each setting named like `<Text>`.
fn said(error: &Error) -> String {
    let remedies =
        error.remedies().into_iter().map(|remedy| remedy.worded(&format!("<{:?}>", remedy.setting)));
    std::iter::once(error.to_string()).chain(remedies).collect::<Vec<_>>().join(" ")
}

fn notes(table: &Table) -> String {
    table.notes.iter().map(|note| note.to_string()).collect::<Vec<_>>().join(" ")
}

/// The texts joined by `|`, with `-` for a row that has none.
fn texts(table: &Table) -> String {
    table.rows.iter().map(|row| row.text.as_deref().unwrap_or("-")).collect::<Vec<_>>().join("|")
}

/// Checks every case before failing, so that one run shows all that are wrong.
fn check(cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(name, content, expected) in cases {
        let actual = match read_with(name, content, &Options::default()) {
            Ok(table) => texts(&table),
            Err(error) => error.to_string(),
        };
        if actual != expected {
            wrong.push(format!("{name} {content:?} gave {actual:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn with_text(columns: &[&str]) -> Options {
    Options { text: columns.iter().map(|&name| name.into()).collect(), ..Options::default() }
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut encoder, content).unwrap();
    encoder.finish().unwrap()
}
