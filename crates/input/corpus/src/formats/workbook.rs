//! Workbooks: xlsx, xlsb, xls and ods.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use bytes::Bytes;
use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets};

use super::foreign;
use super::number_format::as_code;
use crate::error::{Error, Result, damaged};
use crate::grid::{self, Layout};
use crate::inert::{numbered, quoted};
use crate::limits::{self, Budget, check_columns, check_rows, too_large};
use crate::lookup::Lookup;
use crate::note::NoteKind;
use crate::record::{Context, Opened, Record};
use crate::types::{Kind, Look, clock};

type Workbook = Sheets<Cursor<Bytes>>;

fn unreadable(cause: impl ToString) -> Error {
    damaged("workbook", cause)
}

pub(crate) fn open(bytes: Bytes, unpacked_limit: usize, context: &Context) -> Result<Opened> {
    if bytes.starts_with(b"PK") {
        check_unpacked_size(&bytes, unpacked_limit.min(limits::TABLE_BYTES))?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes.clone())).map_err(|_| {
        foreign::office_document(&bytes)
            .unwrap_or_else(|| unreadable("it is damaged, locked by a password, or another kind of document"))
    })?;
    let names = workbook.sheet_names();
    let candidates: Vec<String> = match &context.options.sheet {
        Some(name) => {
            let missing = || Error::NoSheet { name: name.clone(), sheets: numbered(&names) };
            vec![names[Lookup::plain(&names).get(name).ok_or_else(missing)?].clone()]
        }
        None => (workbook.sheets_metadata().iter())
            .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect(),
    };

    // A later sheet must be clearly larger to win, as data is against a cover note or a summary.
    let (mut best, mut others) = ((String::new(), Grid::default()), Vec::new());
    for name in candidates {
        let mut sheet = (name.clone(), Grid::read(&mut workbook, &name)?);
        if sheet.1.filled > 2 * best.1.filled {
            std::mem::swap(&mut best, &mut sheet);
        }
        others.extend((sheet.1.filled > 0).then(|| quoted(&sheet.0)));
    }
    if !others.is_empty() {
        let (name, others) = (quoted(&best.0), others.join(", "));
        context.notes.add(NoteKind::Sheet, format!("Only the sheet {name} was read, not {others}."));
    }
    best.1.open(context)
}

/// Unpacks every part once without keeping it, since the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8], limit: usize) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = limit as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| too_large("the unpacked workbook", limit))?;
    }
    Ok(())
}

/// The filled cells of a sheet, row by row from the first, each with its column.
#[derive(Default)]
struct Grid {
    rows: Vec<Vec<(usize, String, Option<Look>)>>,
    filled: usize,
    budget: Budget,
}

impl Grid {
    fn read(workbook: &mut Workbook, name: &str) -> Result<Self> {
        let mut grid = Self::default();
        if let Sheets::Xlsx(xlsx) = workbook {
            // Cell by cell: one stray cell in a far corner would make a range enormous.
            let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
            let codes = cells
                .styles()
                .iter()
                .map(|style| style.number_format.as_ref().map(|format| &*format.format_code));
            let codes: Vec<Option<Arc<str>>> =
                codes.map(|code| code.filter(|&code| code != "General").map(Arc::from)).collect();
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                grid.put(
                    row as usize,
                    column as usize,
                    &cell.get_value().clone().into(),
                    codes.get(style).cloned().flatten(),
                )?;
            }
        } else {
            let range = workbook.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                grid.put(top as usize + row, left as usize + column, value, None)?;
            }
        }
        Ok(grid)
    }

    fn put(&mut self, row: usize, column: usize, value: &Data, code: Option<Arc<str>>) -> Result<()> {
        let (text, kind) = match value {
            Data::Float(number) if let Some(text) = code.as_ref().and_then(|code| as_code(*number, code)) => {
                (text, Some(Kind::Code))
            }
            Data::Float(_) | Data::Int(_) => (value.to_string(), Some(Kind::Number)),
            Data::DateTime(moment) => (iso(moment), Some(Kind::Date)),
            Data::DateTimeIso(moment) => (moment.clone(), Some(Kind::Date)),
            Data::Bool(value) => (value.to_string().to_uppercase(), Some(Kind::Bool)),
            other => (other.to_string(), None),
        };
        if text.is_empty() {
            return Ok(());
        }
        check_columns(column + 1)?;
        check_rows(row)?;
        self.budget.spend(3 + (row + 1).saturating_sub(self.rows.len()), text.len())?;
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        self.rows[row].push((column, text, kind.map(|kind| Look(kind, code))));
        self.filled += 1;
        Ok(())
    }

    /// The rows, each as long as its last filled cell, without the columns that are empty throughout.
    fn open(self, context: &Context) -> Result<Opened> {
        let used: BTreeSet<usize> = self.rows.iter().flatten().map(|&(column, ..)| column).collect();
        let used = Vec::from_iter(used);
        let positions = used.iter().map(|column| column + 1).collect();
        let records = self.rows.into_iter().map(move |filled| {
            let mut record = Record::default();
            for (column, text, look) in filled {
                record.put(used.partition_point(|&other| other < column), text, look);
            }
            Ok(record)
        });
        Ok(Opened { positions, is_workbook: true, ..grid::open(Box::new(records), Layout::Sheet, context)? })
    }
}

fn iso(moment: &ExcelDateTime) -> String {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..YEAR_10000).contains(&days) {
        return days.to_string();
    }
    if moment.is_duration() || days < 1.0 {
        return clock(days * 86_400.0);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second, milli) {
        (0, 0, 0, 0) => date,
        (.., 0) => format!("{date}T{hour:02}:{minute:02}:{second:02}"),
        _ => format!("{date}T{hour:02}:{minute:02}:{second:02}.{milli:03}"),
    }
}
