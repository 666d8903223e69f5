//! A row of codes over a row of questions, as Qualtrics writes them.

use crate::cells::{bare, cell, column, is_value, tidy};
use crate::column::{Column, Header};

/// The fields that Qualtrics puts before the questions.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "startdate", "enddate", "ipaddress", "progress", "durationinseconds", "finished", "recordeddate",
    "responseid", "responseset", "recipientlastname", "recipientfirstname", "recipientemail",
    "externalreference", "externaldatareference", "locationlatitude", "locationlongitude",
    "distributionchannel", "userlanguage",
];

/// The header that starts at the first of these rows, if a row of import ids marks its end beyond doubt.
pub fn labelled_header(rows: &[Vec<String>]) -> Option<Header> {
    let is_import_id =
        |cell: &String| cell.trim_start_matches(['{', '"', '\'', ' ', '\\']).starts_with("ImportId");
    let is_labels = |row: &Vec<String>| row.iter().find(|cell| !cell.is_empty()).is_some_and(is_import_id);
    match rows {
        [names, second, ..] if is_labels(second) => Some(Header { rows: 2, columns: columns(names, &[]) }),
        [codes, questions, third, ..] if is_labels(third) && filled(codes) >= filled(third) => {
            Some(Header { rows: 3, columns: columns(codes, questions) })
        }
        _ => None,
    }
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// Two rows, if the second is clearly no answer.
pub(crate) fn header(rows: &[Vec<String>]) -> Option<Header> {
    let [codes, questions, answers @ ..] = rows else { return None };
    let is_field = |name: &str| FIELDS.contains(&&*bare(name));
    if !codes.iter().any(|code| is_field(code) || is_numbered(code, 'q') || is_numbered(code, 'v'))
        || codes.iter().chain(questions).any(|name| is_value(name.trim()))
        || (0..questions.len()).any(|at| cell(codes, at).is_empty() && !cell(questions, at).is_empty())
        || 5 * filled(questions) < 4 * filled(codes)
    {
        return None;
    }
    let evidence = |at: usize| {
        let (code, question, below) = (cell(codes, at), cell(questions, at), column(answers, at));
        let share = |test: fn(&str) -> bool| {
            below.iter().filter(|cell| test(cell)).count() * 100 / below.len().max(1)
        };
        // An answer such as "Don't know" may stand above numbers too, but then it stands elsewhere as well.
        let is_unique =
            || !below.contains(&question) && questions.iter().filter(|q| q.trim() == question).count() == 1;
        match question {
            "" => 0,
            _ if is_field(question) && (is_field(code) || is_numbered(code, 'v')) => 2,
            _ if bare(code) == bare(question) => 1,
            _ if share(is_value) >= 90 => usize::from(question.len() > 4 && is_unique()),
            _ => usize::from(
                is_numbered(code, 'q') && question.contains('?') && share(|c| c.contains('?')) < 20,
            ),
        }
    };
    // A few columns settle it, however wide the table is.
    let points: usize = (0..codes.len().min(200)).map(evidence).sum();
    (points >= 2).then(|| Header { rows: 2, columns: columns(codes, questions) })
}

/// A code such as `Q1`, `QID4_TEXT` or `V8`.
fn is_numbered(code: &str, letter: char) -> bool {
    let code = code.trim().to_lowercase();
    let rest = code.strip_prefix(letter).map(|rest| rest.trim_start_matches("id"));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains(' '))
}

fn columns(codes: &[String], questions: &[String]) -> Vec<Column> {
    // The older export calls its ten fields V1 to V10, and names them in the second row.
    let is_old = (0..questions.len().min(10))
        .any(|at| is_numbered(cell(codes, at), 'v') && FIELDS.contains(&&*bare(cell(questions, at))));
    let named = |at: usize| {
        let (code, question) = (tidy(cell(codes, at)), tidy(cell(questions, at)));
        if code.is_empty() || (is_old && at < 10 && is_numbered(&code, 'v')) {
            let aliases = Vec::from_iter((!code.is_empty()).then_some(code));
            return Column { name: question, aliases, ..Column::default() };
        }
        let stem = question.strip_suffix(" - Selected Choice").map(String::from);
        let question = (!question.is_empty() && question != code).then_some(question);
        Column { name: code, question, is_closed: stem.is_some(), aliases: Vec::from_iter(stem) }
    };
    (0..codes.len().max(questions.len())).map(named).collect()
}
