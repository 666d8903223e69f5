//! A row of codes over a row of questions, as Qualtrics writes them.

use crate::cells::{bare, cell, filled_cells, is_value, tidy};
use crate::column::{Column, Header};

/// The fields that Qualtrics puts before the questions.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "startdate", "enddate", "ipaddress", "progress", "durationinseconds", "finished", "recordeddate",
    "responseid", "responseset", "recipientlastname", "recipientfirstname", "recipientemail",
    "externalreference", "externaldatareference", "locationlatitude", "locationlongitude",
    "distributionchannel", "userlanguage",
];

/// The older export calls this many fields `V1`, `V2` and so on, and names them in the second row.
const OLD_FIELDS: usize = 10;
/// This many columns settle whether the second row holds questions, however wide the table is.
const WEIGHED_COLUMNS: usize = 200;

/// The header that starts at the first of these rows, if a row of import ids marks its end beyond doubt.
pub fn labelled_header(rows: &[Vec<String>]) -> Option<Header> {
    match rows {
        [names, second, ..] if holds_import_ids(second) => {
            Some(Header { rows: 2, columns: columns(names, &[]) })
        }
        [codes, questions, third, ..]
            if holds_import_ids(third) && count_filled(codes) >= count_filled(third) =>
        {
            Some(Header { rows: 3, columns: columns(codes, questions) })
        }
        _ => None,
    }
}

/// Whether the first filled cell starts like `{"ImportId":"QID1"}`.
fn holds_import_ids(row: &[String]) -> bool {
    let first_filled = row.iter().find(|cell| !cell.is_empty());
    first_filled
        .is_some_and(|cell| cell.trim_start_matches(['{', '"', '\'', ' ', '\\']).starts_with("ImportId"))
}

fn count_filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A header of two rows, if the second row clearly holds questions and not answers.
pub(crate) fn header(rows: &[Vec<String>]) -> Option<Header> {
    let [codes, questions, answers @ ..] = rows else { return None };
    if !may_be_header(codes, questions) {
        return None;
    }
    let weighed = 0..codes.len().min(WEIGHED_COLUMNS);
    let total_evidence: usize = weighed.map(|column| evidence(column, codes, questions, answers)).sum();
    (total_evidence >= 2).then(|| Header { rows: 2, columns: columns(codes, questions) })
}

/// Whether two rows have the shape of codes over questions.
fn may_be_header(codes: &[String], questions: &[String]) -> bool {
    let is_code = |name: &String| is_field(name) || is_numbered(name, 'q') || is_numbered(name, 'v');
    let lacks_code = |column| cell(codes, column).is_empty() && !cell(questions, column).is_empty();
    codes.iter().any(is_code)
        && !codes.iter().chain(questions).any(|name| is_value(name.trim()))
        && !(0..questions.len()).any(lacks_code)
        && 5 * count_filled(questions) >= 4 * count_filled(codes)
}

/// How strongly a column suggests that the second row holds questions, from 0 to 2.
fn evidence(column: usize, codes: &[String], questions: &[String], answers: &[Vec<String>]) -> usize {
    let code = cell(codes, column);
    let question = cell(questions, column);
    if question.is_empty() {
        return 0;
    }
    if is_field(question) && (is_field(code) || is_numbered(code, 'v')) {
        return 2;
    }
    if bare(code) == bare(question) {
        return 1;
    }
    let below = filled_cells(answers, column);
    if percent_of(&below, is_value) >= 90 {
        // An answer such as "Don't know" may stand above numbers too, but then it stands elsewhere as well.
        let is_unique = !below.contains(&question)
            && questions.iter().filter(|other| other.trim() == question).count() == 1;
        return usize::from(question.len() > 4 && is_unique);
    }
    let asks = |cell: &str| cell.contains('?');
    usize::from(is_numbered(code, 'q') && asks(question) && percent_of(&below, asks) < 20)
}

/// The percentage of cells that pass a test, rounded down.
fn percent_of(cells: &[&str], test: impl Fn(&str) -> bool) -> usize {
    cells.iter().filter(|cell| test(cell)).count() * 100 / cells.len().max(1)
}

fn is_field(name: &str) -> bool {
    FIELDS.contains(&bare(name).as_str())
}

/// A code such as `Q1`, `QID4_TEXT` or `V8`.
fn is_numbered(code: &str, letter: char) -> bool {
    let code = code.trim().to_lowercase();
    let Some(rest) = code.strip_prefix(letter) else { return false };
    let rest = rest.trim_start_matches("id");
    rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains(' ')
}

fn columns(codes: &[String], questions: &[String]) -> Vec<Column> {
    let is_old_export = (0..questions.len().min(OLD_FIELDS))
        .any(|column| is_numbered(cell(codes, column), 'v') && is_field(cell(questions, column)));
    let mut columns = Vec::new();
    for column in 0..codes.len().max(questions.len()) {
        let code = tidy(cell(codes, column));
        let question = tidy(cell(questions, column));
        columns.push(if code.is_empty() {
            Column { name: question, ..Column::default() }
        } else if is_old_export && column < OLD_FIELDS && is_numbered(&code, 'v') {
            Column { name: question, aliases: vec![code], ..Column::default() }
        } else {
            named_by_code(code, question)
        });
    }
    columns
}

fn named_by_code(code: String, question: String) -> Column {
    let stem = question.strip_suffix(" - Selected Choice").map(String::from);
    let question = (!question.is_empty() && question != code).then_some(question);
    Column { name: code, question, is_closed: stem.is_some(), aliases: stem.into_iter().collect() }
}
