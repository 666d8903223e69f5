//! Lines of cells to rows of data: the header above them, the gaps between them and the totals below them.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use crate::columns::Label;
use crate::error::Result;
use crate::footer;
use crate::header::{self, Known, Start};
use crate::inert::quoted;
use crate::note::{NoteKind, Notes};
use crate::record::{self, Context, Opened, Record, Records};

/// More rows than this that look like totals are data.
const MOST_FOOTERS: usize = 10;

/// Where a grid comes from.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Lines of cells with this separator, or of one cell.
    Delimited(Option<u8>),
    Sheet,
}

struct Grid {
    records: Records,
    layout: Layout,
    notes: Notes,
    /// The width of a delimited file's header.
    header_width: Option<usize>,
    is_wide: bool,
    /// A rule stands under the header, so the cells are padded to line up.
    is_drawn: bool,
    /// Rows of empty cells that are held back: they count only if a filled row follows.
    empty: usize,
    /// Rows that are data only if data follows, and then rows that are; each after so many empty ones.
    held: Vec<(usize, Record)>,
    ready: VecDeque<(usize, Record)>,
    /// Words for a total that have also started rows of data.
    ordinary: HashSet<String>,
    /// The rows that were wider than the header: how many, and the first.
    wide_rows: Option<(usize, usize)>,
    row: usize,
}

pub(crate) fn open(mut records: Records, layout: Layout, context: &Context) -> Result<Opened> {
    let mut head = record::head(&mut records)?;
    let grid: Vec<Vec<String>> = head.iter_mut().map(|record| take(&mut record.cells)).collect();
    let start = match context.options.header_row {
        Some(row) => header::at(&grid, row),
        None => header::find(&grid, &Known::new(&context.options)),
    };
    let names = start.names.and_then(|row| grid.get(row));
    explain(&start, &grid, context);
    let header_width = names.map(Vec::len).filter(|_| matches!(layout, Layout::Delimited(_)));
    let labels: Vec<Label> = match start.survey {
        Some(columns) => columns.into_iter().map(Label::from).collect(),
        None => names.into_iter().flatten().map(|name| Label::from(&**name)).collect(),
    };
    let is_wide = grid.iter().any(|cells| header::filled(cells) > 1);
    let is_drawn =
        is_wide && names.is_some() && grid.get(start.data).is_some_and(|cells| footer::is_rule(cells));
    let head = head.into_iter().zip(grid).map(|(record, cells)| Ok(Record { cells, ..record }));
    let mut grid = Grid {
        records: Box::new(head.skip(start.data + usize::from(is_drawn)).chain(records)),
        layout,
        notes: context.notes.clone(),
        header_width: header_width.map(|width| width.max(labels.len())),
        is_wide,
        is_drawn,
        empty: 0,
        held: Vec::new(),
        ready: VecDeque::new(),
        ordinary: HashSet::new(),
        wide_rows: None,
        row: 0,
    };
    Ok(Opened::new(std::iter::from_fn(move || grid.next().transpose()), labels))
}

fn explain(start: &Start, grid: &[Vec<String>], Context { options, notes }: &Context) {
    let Some((row, names)) = start.names.and_then(|row| Some((row, grid.get(row)?))) else {
        if start.is_guess {
            notes.add(NoteKind::NoHeader, "The first row was read as data.");
        }
        return;
    };
    let number = row + 1;
    if start.is_guess {
        notes.add(NoteKind::GuessedHeader, format!("{} was read as the header.", quoted(&names.join(", "))));
    } else if options.header_row.is_none() && grid[..row].iter().any(|cells| header::filled(cells) > 0) {
        notes.add(
            NoteKind::RowsLeftOut,
            format!("The header is row {number}; the rows above it were left out."),
        );
    }
    if start.survey.is_some() {
        notes.add(
            NoteKind::Format,
            format!("Rows {number} to {} were read as a survey's header.", start.data),
        );
    }
}

impl Grid {
    fn next(&mut self) -> Result<Option<Record>> {
        while self.ready.is_empty() {
            match self.records.next().transpose()? {
                Some(record) => self.sort(record),
                None if !self.held.is_empty()
                    && self.held.iter().all(|(_, row)| footer::is_statistic(&row.cells)) =>
                {
                    self.ready.extend(self.held.drain(..));
                }
                None => {
                    self.finish();
                    return Ok(None);
                }
            }
        }
        let record = match self.ready.pop_front_if(|(empty, _)| *empty == 0) {
            Some((_, record)) => record,
            None => {
                self.ready[0].0 -= 1;
                Record::default()
            }
        };
        if self
            .header_width
            .and_then(|width| record.cells.get(width..))
            .is_some_and(|rest| header::filled(rest) > 0)
        {
            self.wide_rows.get_or_insert((0, self.row)).0 += 1;
        }
        self.row += 1;
        Ok(Some(record))
    }

    /// Counts a record as a gap, holds it back as a footer, or makes it and all that was held back ready.
    fn sort(&mut self, mut record: Record) {
        let cells = &mut record.cells;
        // A lone `""` is a cell that was written on purpose.
        let (is_gap, is_row) = match self.layout {
            Layout::Delimited(None) | Layout::Sheet => (cells.is_empty(), true),
            Layout::Delimited(_) => {
                (header::is_blank_line(cells) || cells.iter().all(String::is_empty), cells.len() > 1)
            }
        };
        if is_gap {
            self.empty += usize::from(is_row);
            return;
        }
        self.rejoin(cells);
        if self.is_drawn {
            cells.iter_mut().for_each(|cell| *cell = cell.trim().into());
        }
        let is_totals = footer::total_label(cells).is_some_and(|label| !self.ordinary.contains(&label));
        let is_footer = (is_totals && footer::is_totals(cells, self.is_wide)) || footer::is_closing(cells);
        self.held.push((take(&mut self.empty), record));
        if !is_footer || self.held.len() > MOST_FOOTERS {
            self.ordinary
                .extend(self.held.iter().filter_map(|(_, record)| footer::total_label(&record.cells)));
            self.ready.extend(self.held.drain(..));
        }
    }

    /// Mends a row whose prose was cut at unquoted separators: each surplus cell then starts with a space.
    fn rejoin(&self, cells: &mut Vec<String>) {
        let (Layout::Delimited(Some(separator)), Some(width)) = (self.layout, self.header_width) else {
            return;
        };
        if cells.len() > width
            && cells[1..].iter().filter(|c| c.starts_with(' ')).count() == cells.len() - width
        {
            cells.dedup_by(|cell, previous| {
                let continues = cell.starts_with(' ');
                if continues {
                    previous.push(char::from(separator));
                    previous.push_str(cell);
                }
                continues
            });
        }
    }

    fn finish(&mut self) {
        if let Some((count, first)) = self.wide_rows.take() {
            let text = format!(
                "Rows with more cells than the header: {count}, first row {first}. Check their quotes."
            );
            self.notes.add(NoteKind::WideRows, text);
        }
        let footers = take(&mut self.held);
        if let Some((_, first)) = footers.first() {
            let (count, first) = (footers.len(), quoted(&first.cells.join(" ")));
            self.notes.add(
                NoteKind::RowsLeftOut,
                format!("Rows below the data were left out: {count}, from {first}."),
            );
        }
    }
}
