//! Which row of a grid names its columns, if any does.

use whyclust_survey::{Column, Header};

use crate::dates::is_date;
use crate::names::{is_text_name, suggests_text};
use crate::options::Options;
use crate::row::NoText;

/// How far down a header is looked for.
const DEEPEST: usize = 30;
/// How many rows below a candidate it is compared with.
const COMPARED: usize = 200;

/// The names that mark a row as the header: the usual names of text columns, and those that the user gave.
pub(crate) struct KnownNames {
    /// In lower case.
    given: Vec<String>,
}

impl KnownNames {
    pub fn new(options: &Options) -> Self {
        let given = options.text.iter().chain(&options.prefer).chain(&options.exclude);
        let names = given.filter(|name| !is_value(name));
        Self { given: names.map(|name| name.trim().to_lowercase()).collect() }
    }

    pub fn is_exact(&self, name: &str) -> bool {
        is_text_name(name) || self.given.contains(&name.trim().to_lowercase())
    }

    fn is_in(&self, row: &[String]) -> bool {
        row.iter().any(|name| self.is_exact(name))
    }
}

/// Where a table starts in a grid.
#[derive(Default)]
pub(crate) struct Start {
    /// The row of column names.
    pub names: Option<usize>,
    /// The first row of data.
    pub data: usize,
    /// The evidence was weak, so the user should be told.
    pub is_guess: bool,
    /// The columns of a survey, whose header has several rows.
    pub survey: Option<Vec<Column>>,
}

/// The header of a survey that starts on this row. Empty rows may stand within it.
fn survey(grid: &[Vec<String>], row: usize, find: fn(&[Vec<String>]) -> Option<Header>) -> Option<Start> {
    let rows: Vec<usize> = (row..grid.len()).filter(|&row| filled(&grid[row]) > 0).take(COMPARED).collect();
    let header = match rows.get(..3) {
        Some(&[first, _, third]) if third == first + 2 => find(&grid[first..])?,
        _ => {
            let without_gaps: Vec<Vec<String>> = rows.iter().map(|&row| grid[row].clone()).collect();
            find(&without_gaps)?
        }
    };
    Some(Start {
        names: Some(rows[0]),
        data: rows[header.rows - 1] + 1,
        is_guess: false,
        survey: Some(header.columns),
    })
}

/// The header on the row that the user named, from 1. Rows below it belong to it only if they say so themselves.
pub(crate) fn on_row(grid: &[Vec<String>], number: usize) -> Start {
    let Some(row) = number.checked_sub(1) else { return Start::default() };
    let single_row = Start { names: Some(row), data: number, ..Start::default() };
    survey(grid, row, whyclust_survey::labelled_header).unwrap_or(single_row)
}

/// A line with nothing on it, not even separators.
pub(crate) fn is_blank_line(cells: &[String]) -> bool {
    cells.len() <= 1 && filled(cells) == 0
}

/// How many cells are not blank.
pub(crate) fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A number, an amount, a date or a time.
fn is_value(cell: &str) -> bool {
    cell.contains(char::is_numeric) && (!cell.contains(char::is_alphabetic) || is_date(cell))
}

fn has_value(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_value(cell))
}

/// Finds the header from the cells alone.
pub(crate) fn find(grid: &[Vec<String>], known: &KnownNames) -> Start {
    let mut rows = (0..grid.len()).filter(|&row| filled(&grid[row]) > 0).take(DEEPEST);
    let Some(first) = rows.next() else { return Start::default() };
    // The likeliest row so far to be the top of the table.
    let mut top = first;
    for row in rows {
        if displaces(grid, row, top, known) {
            top = row;
        } else if filled(&grid[row]) > 2 && filled(&grid[top]) > 2 && has_value(&grid[row]) {
            // The data has begun.
            break;
        }
    }
    // A survey's header has several rows, and any of them may be the one that was found.
    let mut starts = (first..=top).filter(|&row| filled(&grid[row]) > 0);
    if let Some(start) = starts.find_map(|row| survey(grid, row, whyclust_survey::header)) {
        return start;
    }
    let Verdict { is_header, is_guess } = if top > first { SURELY_HEADER } else { judge(grid, top, known) };
    Start {
        names: is_header.then_some(top),
        data: if is_header { top + 1 } else { 0 },
        is_guess,
        survey: None,
    }
}

/// Whether `row` is the header, and `top` a title, a detail of the export or a row of group names above it.
fn displaces(grid: &[Vec<String>], row: usize, top: usize, known: &KnownNames) -> bool {
    let cells = &grid[row];
    let above = &grid[top];
    let width_above = filled(above);
    if has_value(cells) && !(known.is_in(cells) && width_above == 1) {
        return false;
    }
    let is_named = known.is_in(cells) && !recurs(grid, row);
    if filled(cells) <= width_above {
        let stands_apart = filled(&grid[row - 1]) == 0
            || above[0].trim_end().ends_with(':')
            || above[0].starts_with(['#', '`']);
        return is_named && stands_apart && !known.is_in(above);
    }
    if is_named {
        return true;
    }
    if !are_mostly_wider(&grid[row..], width_above) {
        return false;
    }
    let rows_between = &grid[top + 1..row];
    let follows_title =
        width_above == 1 && !known.is_in(above) && rows_between.iter().all(|cells| filled(cells) <= 1);
    contrasts(grid, row) || (follows_title && !recurs(grid, row) && !has_sentence(cells))
}

/// Whether most of the first rows that are filled at all have more than `width` filled cells.
fn are_mostly_wider(rows: &[Vec<String>], width: usize) -> bool {
    let widths: Vec<usize> =
        rows.iter().take(COMPARED).map(|cells| filled(cells)).filter(|&count| count > 0).collect();
    2 * widths.iter().filter(|&&count| count > width).count() > widths.len()
}

/// What the first row is.
struct Verdict {
    is_header: bool,
    is_guess: bool,
}

const SURELY_HEADER: Verdict = Verdict { is_header: true, is_guess: false };

/// Whether the first filled row is a header.
fn judge(grid: &[Vec<String>], row: usize, known: &KnownNames) -> Verdict {
    let cells = &grid[row];
    let names = || cells.iter().filter(|cell| !cell.trim().is_empty());
    // pandas calls columns without names 0, 1, 2 and so on.
    let counts_columns = names().enumerate().all(|(index, name)| *name == index.to_string());
    if (known.is_in(cells) && !recurs(grid, row)) || contrasts(grid, row) || counts_columns {
        return SURELY_HEADER;
    }
    if recurs(grid, row) || has_value(cells) {
        return Verdict { is_header: known.is_in(cells), is_guess: true };
    }
    if grid.iter().take(COMPARED).any(|cells| filled(cells) > 1) {
        return Verdict {
            is_header: !has_sentence(cells),
            is_guess: !names().any(|name| suggests_text(name)),
        };
    }
    let column = cells.iter().position(|cell| !cell.trim().is_empty()).unwrap_or(0);
    Verdict { is_header: names_only_column(cells[column].trim(), &below(grid, row, column)), is_guess: true }
}

/// Whether the first cell of a table's only column is unlike the texts below it, as a name is.
fn names_only_column(name: &str, texts: &[&str]) -> bool {
    let percent_of_texts =
        |test: fn(&str) -> bool| texts.iter().filter(|text| test(text)).count() * 100 / texts.len().max(1);
    let is_identifier = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_word_above_phrases = is_identifier && percent_of_texts(|text| text.contains(' ')) > 75;
    let is_question_above_answers =
        name.ends_with('?') && texts.len() >= 10 && percent_of_texts(|text| text.ends_with('?')) < 2;
    let is_label = suggests_text(name) && name.split_whitespace().count() <= 2;
    is_word_above_phrases || is_question_above_answers || is_label
}

/// The filled cells of a column in the first rows below this one.
fn below(grid: &[Vec<String>], row: usize, column: usize) -> Vec<&str> {
    let cells = grid[row + 1..].iter().take(COMPARED).filter_map(|cells| cells.get(column));
    cells.map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).collect()
}

/// Whether any filled cell of the row passes a test together with the cells below it.
fn any_column(grid: &[Vec<String>], row: usize, test: impl Fn(&str, &[&str]) -> bool) -> bool {
    let mut names = grid[row].iter().map(|name| name.trim()).enumerate();
    names.any(|(column, name)| !name.is_empty() && test(name, &below(grid, row, column)))
}

/// A word stands above a column of numbers or dates.
fn contrasts(grid: &[Vec<String>], row: usize) -> bool {
    any_column(grid, row, |name, cells| {
        let is_word = !is_value(name) && NoText::of(name).is_none();
        is_word && 5 * cells.iter().filter(|cell| is_value(cell)).count() > 3 * cells.len()
    })
}

/// A cell of the row appears again in its column, as a label does, and not as part of a repeated header.
fn recurs(grid: &[Vec<String>], row: usize) -> bool {
    let copies = grid[row + 1..].iter().filter(|&cells| *cells == grid[row]).count();
    let is_repeated_header = filled(&grid[row]) > 1 && copies == 1;
    !is_repeated_header && any_column(grid, row, |name, cells| cells.contains(&name))
}

fn has_sentence(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.split_whitespace().count() >= 4 && cell.trim_end().ends_with(['.', '!']))
}
