//! Prints a small table as CSV, and saves it as a workbook if a path is given.

use whyclust_sheets::{Cell, CsvWriter, Result, Workbook};

fn main() -> Result<()> {
    let header = ["id", "message", "confidence"];
    let rows = [
        [Cell::Text("007"), Cell::Text("Très bonne qualité"), Cell::Number(0.97)],
        [Cell::Text("008"), Cell::Text("=SUM(A1:A2)"), Cell::Empty],
    ];
    let mut csv = CsvWriter::new(std::io::stdout());
    let mut workbook = Workbook::new();
    csv.row(header.map(Cell::Text))?;
    workbook.sheet("Rows", &header)?;
    for row in rows {
        csv.row(row)?;
        workbook.row(row)?;
    }
    csv.finish()?;
    if let Some(path) = std::env::args_os().nth(1) {
        workbook.save(path)?;
    }
    Ok(())
}
