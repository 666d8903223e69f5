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
use crate::lookup::{Lookup, is_same_name};
use crate::note::NoteKind;
use crate::options::Options;
use crate::record::{Cell, Context, Opened, Record};
use crate::types::{Kind, clock};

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

    let Options { sheet: wanted, prefer_sheet, .. } = &context.options;
    let preferred = prefer_sheet.as_deref().filter(|_| wanted.is_none());
    if let Some(preferred) = preferred
        && let Some(name) = workbook.sheet_names().into_iter().find(|name| is_same_name(name, preferred))
    {
        return Sheet::read(&mut workbook, &name)?.open(context);
    }

    // A later sheet must be clearly larger to win, as data is against a cover note or a summary.
    let mut best = Sheet::default();
    let mut left_out = Vec::new();
    for name in candidates(&workbook, wanted.as_deref())? {
        let sheet = Sheet::read(&mut workbook, &name)?;
        let loser = if sheet.filled > 2 * best.filled { std::mem::replace(&mut best, sheet) } else { sheet };
        if loser.filled > 0 {
            left_out.push(quoted(&loser.name));
        }
    }
    if !left_out.is_empty() {
        if let Some(preferred) = preferred {
            let sheets = numbered(&workbook.sheet_names());
            return Err(Error::NoSheetOfRun { name: quoted(preferred), sheets });
        }
        let note = format!("Only the sheet {} was read, not {}.", quoted(&best.name), left_out.join(", "));
        context.notes.add(NoteKind::Sheet, note);
    }
    best.open(context)
}

/// The name of the sheet that the user asked for, or else those of all visible worksheets.
fn candidates(workbook: &Workbook, wanted: Option<&str>) -> Result<Vec<String>> {
    let Some(wanted) = wanted else {
        let sheets = workbook.sheets_metadata().iter();
        let visible = sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
        return Ok(visible.map(|sheet| sheet.name.clone()).collect());
    };
    let names = workbook.sheet_names();
    match Lookup::plain(&names).get(wanted) {
        Some(index) => Ok(vec![names[index].clone()]),
        None => Err(Error::NoSheet { name: wanted.into(), sheets: numbered(&names) }),
    }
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

/// The filled cells of a sheet, row by row from the first.
#[derive(Default)]
struct Sheet {
    name: String,
    rows: Vec<Vec<FilledCell>>,
    /// How many cells are filled.
    filled: usize,
    budget: Budget,
}

struct FilledCell {
    column: usize,
    cell: Cell,
}

impl Sheet {
    fn read(workbook: &mut Workbook, name: &str) -> Result<Self> {
        let mut sheet = Self { name: name.into(), ..Self::default() };
        if let Sheets::Xlsx(xlsx) = workbook {
            // Cell by cell: one stray cell in a far corner would make a range enormous.
            let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
            let mut format_of_style: Vec<Option<Arc<str>>> = Vec::new();
            for style in cells.styles() {
                let code = style.number_format.as_ref().map(|format| &*format.format_code);
                format_of_style.push(code.filter(|&code| code != "General").map(Arc::from));
            }
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                let value = Data::from(cell.get_value().clone());
                let format = format_of_style.get(style).cloned().flatten();
                sheet.put(row as usize, column as usize, to_cell(&value, format))?;
            }
        } else {
            let range = workbook.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.put(top as usize + row, left as usize + column, to_cell(value, None))?;
            }
        }
        Ok(sheet)
    }

    fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<()> {
        if cell.text.is_empty() {
            return Ok(());
        }
        check_columns(column + 1)?;
        check_rows(row)?;
        // A filled cell takes about the memory of three strings, and a row that of one.
        let new_rows = (row + 1).saturating_sub(self.rows.len());
        self.budget.spend(3 + new_rows, cell.text.len())?;
        self.rows.resize_with(self.rows.len() + new_rows, Vec::new);
        self.rows[row].push(FilledCell { column, cell });
        self.filled += 1;
        Ok(())
    }

    /// The rows, each as long as its last filled cell, without the columns that are empty throughout.
    fn open(self, context: &Context) -> Result<Opened> {
        let used: BTreeSet<usize> = self.rows.iter().flatten().map(|filled| filled.column).collect();
        let used: Vec<usize> = used.into_iter().collect();
        let positions = used.iter().map(|column| column + 1).collect();
        let records = self.rows.into_iter().map(move |filled| {
            let mut record = Record::default();
            for FilledCell { column, cell } in filled {
                record.put(used.partition_point(|&other| other < column), cell);
            }
            Ok(record)
        });
        let opened = grid::open(Box::new(records), Layout::Sheet, context)?;
        Ok(Opened { positions, is_workbook: true, sheet: Some(self.name), ..opened })
    }
}

fn to_cell(value: &Data, format: Option<Arc<str>>) -> Cell {
    if let Data::Float(number) = *value
        && let Some(code) = format.as_ref().and_then(|format| as_code(number, format))
    {
        return Cell::typed(code, Kind::Code, format);
    }
    match value {
        Data::Float(_) | Data::Int(_) => Cell::typed(value.to_string(), Kind::Number, format),
        Data::DateTime(moment) => Cell::typed(iso(moment), Kind::Date, format),
        Data::DateTimeIso(moment) => Cell::typed(moment.clone(), Kind::Date, format),
        Data::Bool(value) => Cell::typed(value.to_string().to_uppercase(), Kind::Bool, format),
        other => Cell::plain(other.to_string()),
    }
}

/// A date in ISO 8601, with as much of its time as is not zero. A time of day or a duration has no date.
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
