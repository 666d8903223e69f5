//! Where a JSON document keeps its rows.

use serde_json::value::RawValue;

use super::json_values::{Member, cell, elements, is_array, is_object, is_string, members};
use crate::names::is_text_name;

/// The named values of each row. They are parsed one row at a time.
pub(crate) type Rows<'a> = Box<dyn Iterator<Item = Vec<Member<'a>>> + 'a>;

/// Finds the rows of a document: an array, an array inside an object, or the shapes that pandas writes.
pub(crate) fn of_document(document: &RawValue) -> Rows<'_> {
    let Some(top) = members(document) else { return of_array_or_value(document) };
    // {"0": "a", "1": "b"}
    if let Some(cells) = column(document)
        && cells.iter().copied().any(is_string)
    {
        return of_values(cells);
    }
    if let Some(rows) = of_names_and_data(&top) {
        return rows;
    }
    match equal_columns(&top) {
        Some(columns) => of_columns(top, columns),
        None => of_largest_member(top),
    }
}

/// One row for each value.
pub(crate) fn of_values(values: Vec<&RawValue>) -> Rows<'_> {
    Box::new(values.into_iter().map(fields))
}

/// The named values of one row.
pub(crate) fn fields(row: &RawValue) -> Vec<Member<'_>> {
    if let Some(members) = members(row) {
        members
    } else if let Some(elements) = elements(row) {
        let by_position = |(index, value)| Member { key: format!("column {}", index + 1), value };
        elements.into_iter().enumerate().map(by_position).collect()
    } else if row.get() == "null" {
        Vec::new()
    } else {
        vec![Member { key: "text".into(), value: row }]
    }
}

fn of_array_or_value(value: &RawValue) -> Rows<'_> {
    of_values(elements(value).unwrap_or(vec![value]))
}

/// `{"columns": ["id", "text"], "data": [[1, "a"], [2, "b"]]}`
fn of_names_and_data<'a>(top: &[Member<'a>]) -> Option<Rows<'a>> {
    let array = |key: &str| elements(top.iter().find(|member| member.key == key)?.value);
    let names = array("columns")?;
    let rows = array("data")?;
    Some(Box::new(rows.into_iter().map(move |row| {
        let mut fields = fields(row);
        for (field, name) in fields.iter_mut().zip(&names) {
            field.key = cell(name);
        }
        fields
    })))
}

/// The cells of each member, if there are members and all are columns of one length.
fn equal_columns<'a>(top: &[Member<'a>]) -> Option<Vec<Vec<&'a RawValue>>> {
    let columns: Vec<Vec<&RawValue>> =
        top.iter().map(|member| column(member.value)).collect::<Option<_>>()?;
    let length = columns.first()?.len();
    columns.iter().all(|cells| cells.len() == length).then_some(columns)
}

/// `{"id": [1, 2], "text": ["a", "b"]}`
fn of_columns<'a>(top: Vec<Member<'a>>, columns: Vec<Vec<&'a RawValue>>) -> Rows<'a> {
    Box::new((0..columns[0].len()).map(move |row| {
        let mut fields = Vec::with_capacity(top.len());
        for (member, cells) in top.iter().zip(&columns) {
            fields.push(Member { key: member.key.clone(), value: cells[row] });
        }
        fields
    }))
}

/// The rows in the largest member of an object, unless the object is itself the only row.
fn of_largest_member(top: Vec<Member<'_>>) -> Rows<'_> {
    // An API's reply often has a "message" beside its rows.
    let is_text =
        |member: &Member| member.key != "message" && is_text_name(&member.key) && is_string(member.value);
    let values: Vec<&RawValue> = top.iter().map(|member| member.value).collect();
    let largest = match values.iter().max_by_key(|value| value.get().len()) {
        Some(&largest) if (is_array(largest) || is_object(largest)) && !top.iter().any(is_text) => largest,
        _ => return Box::new(std::iter::once(top)),
    };
    // {"result": {"count": 2, "items": [{"text": "a"}, {"text": "b"}]}}
    if let Some(rows) = wrapped_array(largest) {
        return of_values(rows);
    }
    // {"0": {"text": "a"}, "1": {"text": "b"}}
    if values.len() > 1 && values.iter().copied().all(is_object) {
        return of_values(values);
    }
    of_array_or_value(largest)
}

/// The elements of the longest array in an object that is mostly one array.
fn wrapped_array(object: &RawValue) -> Option<Vec<&RawValue>> {
    let members = members(object)?;
    let is_bulk =
        |member: &Member| is_array(member.value) && 2 * member.value.get().len() > object.get().len();
    if !members.iter().any(is_bulk) {
        return None;
    }
    let arrays = members.iter().filter_map(|member| elements(member.value));
    Some(arrays.max_by_key(Vec::len).unwrap_or_default())
}

/// The cells of a column, which is an array of plain values or an object keyed by row number.
fn column(value: &RawValue) -> Option<Vec<&RawValue>> {
    if let Some(members) = members(value) {
        let is_numbered = members.iter().all(|member| member.key.parse::<u64>().is_ok());
        return is_numbered.then(|| members.iter().map(|member| member.value).collect());
    }
    let cells = elements(value)?;
    (!cells.iter().copied().any(is_object)).then_some(cells)
}
