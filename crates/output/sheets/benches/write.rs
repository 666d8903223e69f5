//! Writing rows of an id, a text and a number.

use whyclust_sheets::{Cell, CsvWriter, Result, Workbook};

fn fill(rows: usize, mut write: impl FnMut([Cell; 3]) -> Result<()>) {
    for row in 0..rows {
        let id = format!("{row:07}");
        let text = format!("Parcel {row} came late, and \"broken\"");
        write([Cell::Text(&id), Cell::Text(&text), Cell::Number(1.0 / (1 + row) as f64)]).unwrap();
    }
}

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn csv(rows: usize) {
    let mut writer = CsvWriter::new(Vec::new());
    fill(rows, |row| writer.row(row));
    writer.finish().unwrap();
}

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn xlsx(rows: usize) {
    let mut workbook = Workbook::new();
    let folder = tempfile::tempdir().unwrap();
    workbook.sheet("Rows", &["id", "text", "share"]).unwrap();
    fill(rows, |row| workbook.row(row));
    workbook.save(folder.path().join("rows.xlsx")).unwrap();
}

fn main() {
    divan::main();
}
