//! Lines of cells to rows of data: the header above them, the gaps between them and the totals below them.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use crate::columns::Label;
use crate::error::Result;
use crate::footer;
use crate::header::{self, KnownNames, Start};
use crate::inert::quoted;
use crate::note::{NoteKind, Notes};
use crate::record::{self, Context, Opened, Record, Records};
use crate::returned::{is_our_header, restore_cells};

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
    /// Some row has several filled cells.
    is_wide: bool,
    /// A rule stands under the header, so the cells are padded to line up.
    is_drawn: bool,
    /// We wrote the file, so its cells may have apostrophes against formulas.
    is_defused: bool,
    /// Rows of empty cells that are held back: they count only if a filled row follows.
    empty_rows: usize,
    /// Rows that look like footers, and are data only if data follows.
    held: Vec<PendingRow>,
    /// Rows that are data.
    ready: VecDeque<PendingRow>,
    /// Words for a total that have also started rows of data.
    labels_in_data: HashSet<String>,
    wide_rows: Option<WideRows>,
}

struct PendingRow {
    /// How many empty rows stand before it.
    empty_before: usize,
    record: Record,
}

/// The rows that have more cells than the header.
struct WideRows {
    count: usize,
    first_row: usize,
}

pub(crate) fn open(mut records: Records, layout: Layout, context: &Context) -> Result<Opened> {
    let mut head = record::head(&mut records)?;
    // The cells are taken out of the records to find the header, and put back below.
    let mut lines: Vec<Vec<String>> = head.iter_mut().map(|record| take(&mut record.cells)).collect();
    let start = match context.options.header_row {
        Some(row) => header::on_row(&lines, row),
        None => header::find(&lines, &KnownNames::new(&context.options)),
    };
    add_header_notes(&start, &lines, context);

    let is_defused = matches!(layout, Layout::Delimited(_))
        && start.names.and_then(|row| lines.get(row)).is_some_and(|names| is_our_header(names));
    if let Some(row) = start.names.filter(|_| is_defused) {
        restore_cells(&mut lines[row]);
    }

    let names = start.names.and_then(|row| lines.get(row));
    let labels: Vec<Label> = match start.survey {
        Some(columns) => columns.into_iter().map(Label::from).collect(),
        None => names.into_iter().flatten().map(|name| Label::from(name.as_str())).collect(),
    };
    let header_width = match layout {
        Layout::Delimited(_) => names.map(|names| names.len().max(labels.len())),
        Layout::Sheet => None,
    };
    let is_wide = lines.iter().any(|cells| header::filled(cells) > 1);
    let is_drawn =
        is_wide && names.is_some() && lines.get(start.data).is_some_and(|cells| footer::is_rule(cells));

    let head = head.into_iter().zip(lines).map(|(record, cells)| Ok(Record { cells, ..record }));
    let numbered =
        head.chain(records).zip(1..).map(|(record, number)| Ok(Record { number: Some(number), ..record? }));
    let mut grid = Grid {
        records: Box::new(numbered.skip(start.data + usize::from(is_drawn))),
        layout,
        notes: context.notes.clone(),
        header_width,
        is_wide,
        is_drawn,
        is_defused,
        empty_rows: 0,
        held: Vec::new(),
        ready: VecDeque::new(),
        labels_in_data: HashSet::new(),
        wide_rows: None,
    };
    Ok(Opened::new(std::iter::from_fn(move || grid.next().transpose()), labels))
}

fn add_header_notes(start: &Start, lines: &[Vec<String>], context: &Context) {
    let Context { options, notes } = context;
    let Some(row) = start.names.filter(|&row| row < lines.len()) else {
        if start.is_guess {
            notes.add(NoteKind::NoHeader, "The first row was read as data.");
        }
        return;
    };
    let number = row + 1;
    if start.is_guess {
        let names = quoted(&lines[row].join(", "));
        notes.add(NoteKind::GuessedHeader, format!("{names} was read as the header."));
    } else if options.header_row.is_none() && lines[..row].iter().any(|cells| header::filled(cells) > 0) {
        let note = format!("The header is row {number}; the rows above it were left out.");
        notes.add(NoteKind::RowsLeftOut, note);
    }
    if start.survey.is_some() {
        let note = format!("Rows {number} to {} were read as a survey's header.", start.data);
        notes.add(NoteKind::Format, note);
    }
}

impl Grid {
    fn next(&mut self) -> Result<Option<Record>> {
        while self.ready.is_empty() {
            if let Some(record) = self.records.next().transpose()? {
                self.sort(record);
            } else if self.holds_only_statistics() {
                self.ready.extend(self.held.drain(..));
            } else {
                self.add_closing_notes();
                return Ok(None);
            }
        }
        let record = match self.ready.pop_front_if(|row| row.empty_before == 0) {
            Some(row) => row.record,
            None => {
                self.ready[0].empty_before -= 1;
                Record::default()
            }
        };
        if self.is_wider_than_header(&record) {
            let wide_rows = self
                .wide_rows
                .get_or_insert(WideRows { count: 0, first_row: record.number.unwrap_or_default() });
            wide_rows.count += 1;
        }
        Ok(Some(record))
    }

    /// Without a total beside it, a last row such as "Average" is somebody's answer.
    fn holds_only_statistics(&self) -> bool {
        !self.held.is_empty() && self.held.iter().all(|row| footer::is_statistic(&row.record.cells))
    }

    fn is_wider_than_header(&self, record: &Record) -> bool {
        let surplus = self.header_width.and_then(|width| record.cells.get(width..));
        surplus.is_some_and(|cells| header::filled(cells) > 0)
    }

    /// Counts a record as a gap, holds it back as a footer, or makes it and all that was held back ready.
    fn sort(&mut self, mut record: Record) {
        let cells = &mut record.cells;
        let has_separator = matches!(self.layout, Layout::Delimited(Some(_)));
        let is_gap = if has_separator {
            header::is_blank_line(cells) || cells.iter().all(String::is_empty)
        } else {
            // A lone `""` is a cell that was written on purpose.
            cells.is_empty()
        };
        if is_gap {
            // Where rows have separators, a line without any is no row.
            if !has_separator || cells.len() > 1 {
                self.empty_rows += 1;
            }
            return;
        }
        self.rejoin(cells);
        if self.is_defused {
            restore_cells(cells);
        }
        if self.is_drawn {
            for cell in cells.iter_mut() {
                *cell = cell.trim().into();
            }
        }
        let has_total_label =
            footer::total_label(cells).is_some_and(|label| !self.labels_in_data.contains(&label));
        let is_footer =
            (has_total_label && footer::is_totals(cells, self.is_wide)) || footer::is_closing(cells);
        self.held.push(PendingRow { empty_before: take(&mut self.empty_rows), record });
        if !is_footer || self.held.len() > MOST_FOOTERS {
            let labels = self.held.iter().filter_map(|row| footer::total_label(&row.record.cells));
            self.labels_in_data.extend(labels);
            self.ready.extend(self.held.drain(..));
        }
    }

    /// Mends a row whose prose was cut at unquoted separators: each surplus cell then starts with a space.
    fn rejoin(&self, cells: &mut Vec<String>) {
        let Layout::Delimited(Some(separator)) = self.layout else { return };
        let Some(width) = self.header_width.filter(|&width| cells.len() > width) else { return };
        let continuations = cells[1..].iter().filter(|cell| cell.starts_with(' ')).count();
        if continuations != cells.len() - width {
            return;
        }
        for cell in take(cells) {
            match cells.last_mut() {
                Some(previous) if cell.starts_with(' ') => {
                    previous.push(char::from(separator));
                    previous.push_str(&cell);
                }
                _ => cells.push(cell),
            }
        }
    }

    fn add_closing_notes(&mut self) {
        if let Some(WideRows { count, first_row }) = self.wide_rows.take() {
            let note = format!(
                "Rows with more cells than the header: {count}, first row {first_row}. Check their quotes."
            );
            self.notes.add(NoteKind::WideRows, note);
        }
        let footers = take(&mut self.held);
        if let Some(first) = footers.first() {
            let first_cells = quoted(&first.record.cells.join(" "));
            let note = format!("Rows below the data were left out: {}, from {first_cells}.", footers.len());
            self.notes.add(NoteKind::RowsLeftOut, note);
        }
    }
}
