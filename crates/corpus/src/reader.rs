//! Records to rows, one at a time.

use std::collections::VecDeque;

use crate::columns::Columns;
use crate::error::quoted;
use crate::formats::{Layout, Opened, Record, Records};
use crate::header::{self, Known, Start};

use crate::{Error, Result, Row, Source, choose, source};

/// The head on which the header and the text column are decided ends at this many records or bytes.
const HEAD_RECORDS: usize = 5_000;
const HEAD_BYTES: usize = 8 << 20;

/// What the user said about the input. The default decides everything from the input itself.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// `--text`: the columns to join, as names in any letter case or as 1-based positions.
    pub text: Vec<String>,
    /// `--sheet`: the sheet of a workbook, as a name or a 1-based position.
    pub sheet: Option<String>,
    /// The text columns of a fitted run, used when `text` is empty and the input has them all.
    pub prefer: Vec<String>,
    /// Columns with another role, which are never guessed to be the text.
    pub exclude: Vec<String>,
    /// `--encoding`: a WHATWG label such as `windows-1250`.
    pub encoding: Option<String>,
    /// `--header-row`: the 1-based row of the column names in a sheet or delimited file; 0 if there is none.
    pub header_row: Option<usize>,
}

/// The rows of an input, in order. It ends after its first error.
pub struct Reader {
    records: Records,
    head: VecDeque<Vec<String>>,
    layout: Layout,
    columns: Columns,
    /// The width of a delimited file's header.
    header_width: Option<usize>,
    text_columns: Vec<usize>,
    notes: Vec<String>,
    /// Rows of empty cells that are held back: they count only if a filled row follows.
    held_empty: usize,
    /// The rows that were wider than the header: how many, and the first.
    wide_rows: Option<(usize, usize)>,
    row: usize,
}

impl Reader {
    /// Opens a source, and decides on its format, header and text column.
    pub fn open(source: &Source, options: &Options) -> Result<Self> {
        let Opened { records, layout, notes } = source::open(source, options)?;
        let mut reader = Self {
            records,
            head: VecDeque::new(),
            layout,
            columns: Columns::default(),
            header_width: None,
            text_columns: Vec::new(),
            notes,
            held_empty: 0,
            wide_rows: None,
            row: 0,
        };
        if options.sheet.is_some() && !reader.is_workbook() {
            return Err(Error::NotWorkbook { name: source.to_string() });
        }
        reader.read_head(options)?;
        match reader.next_cells()?.filter(|_| !reader.columns.names.is_empty()) {
            None => return Err(Error::NoRows { name: source.to_string() }),
            Some(first) if reader.is_filler(&first) => reader.held_empty += 1,
            Some(first) => reader.head.push_front(first),
        }
        reader.text_columns = match choose::given(reader.columns(), options)? {
            Some(columns) => columns,
            None => vec![reader.guess_text_column(options)?],
        };
        Ok(reader)
    }

    /// The names of the columns: unique, and none empty. Later rows may add to them.
    pub fn columns(&self) -> &[String] {
        &self.columns.names
    }

    /// The names of the columns that make the text.
    pub fn text_columns(&self) -> Vec<String> {
        self.text_columns.iter().map(|&column| self.columns.names[column].clone()).collect()
    }

    /// One-line notes for the user on what was decided. Later rows may add to them.
    pub fn notes(&self) -> Vec<String> {
        let wide = self.wide_rows.map(|(count, first)| {
            format!("Rows with more cells than the header: {count}, first row {first}. Check their quotes.")
        });
        self.notes.iter().cloned().chain(wide).collect()
    }

    /// Whether the input is an xlsx, xls or ods workbook.
    pub fn is_workbook(&self) -> bool {
        matches!(self.layout, Layout::Sheet)
    }

    fn pull(&mut self) -> Result<Option<Vec<String>>> {
        let Some(Record { cells, new_names, note }) = self.records.next().transpose()? else {
            return Ok(None);
        };
        new_names.iter().try_for_each(|name| self.columns.push(name))?;
        self.notes.extend(note.filter(|note| !self.notes.contains(note)));
        Ok(Some(cells))
    }

    fn read_head(&mut self, options: &Options) -> Result<()> {
        match &self.layout {
            Layout::Texts(names) => names.iter().try_for_each(|name| self.columns.push(name))?,
            Layout::Named(names) => names.iter().try_for_each(|name| self.columns.push(name))?,
            Layout::Delimited(_) | Layout::Sheet => {}
        }
        let (mut head, mut bytes) = (Vec::new(), 0);
        while head.len() < HEAD_RECORDS
            && (bytes < HEAD_BYTES || head.len() < 3)
            && let Some(cells) = self.pull()?
        {
            bytes += cells.iter().map(|cell| size_of::<String>() + cell.len()).sum::<usize>();
            head.push(cells);
        }
        if matches!(self.layout, Layout::Delimited(_) | Layout::Sheet) {
            let data = self.take_header(&head, options)?;
            head.drain(..data.min(head.len()));
        }
        for cells in &mut head {
            self.rejoin(cells);
            self.columns.widen(cells.len())?;
        }
        self.head = head.into();
        Ok(())
    }

    /// Names the columns, and returns the first row of data.
    fn take_header(&mut self, grid: &[Vec<String>], options: &Options) -> Result<usize> {
        let start = match options.header_row {
            Some(row) => Start { names: row.checked_sub(1), data: row, is_guess: false },
            None => header::find(grid, &Known::new(options)),
        };
        let Some((row, names)) = start.names.and_then(|row| Some((row, grid.get(row)?))) else {
            if start.is_guess {
                self.notes.push("The first row was read as data; --header-row 1 makes it the header.".into());
            }
            return Ok(start.data);
        };
        names.iter().try_for_each(|name| self.columns.push(name))?;
        self.header_width = matches!(self.layout, Layout::Delimited(_)).then_some(names.len());
        let (number, shown) = (row + 1, quoted(&names.join(", ")));
        if start.is_guess {
            self.notes.push(format!("{shown} was read as the header; --header-row 0 makes it data."));
        } else if options.header_row.is_none() && grid[..row].iter().any(|cells| header::filled(cells) > 0) {
            self.notes.push(format!("The header is row {number}; the rows above it were left out."));
        }
        Ok(start.data)
    }

    fn guess_text_column(&mut self, options: &Options) -> Result<usize> {
        if let Layout::Texts(names) = self.layout {
            return Ok(names.len() - 1);
        }
        let head: Vec<&[String]> = self.head.iter().map(Vec::as_slice).collect();
        let column = choose::guess(self.columns(), &head, &options.exclude)?;
        let name = &self.columns.names[column];
        if self.columns.names.len() > 1 {
            self.notes.push(format!("The text is the column {}; --text chooses another.", quoted(name)));
        }
        Ok(column)
    }

    /// Mends a row whose prose was cut at unquoted separators: each surplus cell then starts with a space.
    fn rejoin(&self, cells: &mut Vec<String>) {
        let (Layout::Delimited(Some(separator)), Some(width)) = (&self.layout, self.header_width) else {
            return;
        };
        if cells.len() > width
            && cells[1..].iter().filter(|c| c.starts_with(' ')).count() == cells.len() - width
        {
            cells.dedup_by(|cell, previous| {
                let continues = cell.starts_with(' ');
                if continues {
                    previous.push(char::from(*separator));
                    previous.push_str(cell);
                }
                continues
            });
        }
    }

    /// Whether a record may be only the spacing of a grid. A lone `""` is a cell that was written on purpose.
    fn is_filler(&self, cells: &[String]) -> bool {
        match self.layout {
            Layout::Delimited(None) | Layout::Sheet => cells.is_empty(),
            Layout::Delimited(_) => header::is_blank_line(cells) || cells.iter().all(String::is_empty),
            Layout::Texts(_) | Layout::Named(_) => false,
        }
    }

    fn next_cells(&mut self) -> Result<Option<Vec<String>>> {
        loop {
            let cells = match self.head.pop_front() {
                Some(cells) => cells,
                None if let Some(cells) = self.pull()? => cells,
                None => return Ok(None),
            };
            if self.is_filler(&cells) {
                let is_spacing = matches!(self.layout, Layout::Delimited(Some(_))) && cells.len() <= 1;
                self.held_empty += usize::from(!is_spacing);
            } else if self.held_empty > 0 {
                self.held_empty -= 1;
                self.head.push_front(cells);
                return Ok(Some(Vec::new()));
            } else {
                return Ok(Some(cells));
            }
        }
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        let Some(mut cells) = self.next_cells()? else { return Ok(None) };
        self.rejoin(&mut cells);
        if self.header_width.and_then(|width| cells.get(width..)).is_some_and(|rest| header::filled(rest) > 0)
        {
            self.wide_rows.get_or_insert((0, self.row)).0 += 1;
        }
        self.columns.widen(cells.len())?;
        cells.resize(self.columns.names.len(), String::new());
        let row = Row::new(self.row, cells, &self.text_columns)?;
        self.row += 1;
        Ok(Some(row))
    }
}

impl Iterator for Reader {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let row = self.next_row();
        if row.is_err() {
            self.head.clear();
            self.records = Box::new(std::iter::empty());
        }
        row.transpose()
    }
}
