//! The dictionary: the header and the records that come before the data and describe the variables.

use std::collections::HashMap;
use std::io::Read;

use crate::error::{Error, Result};
use crate::input::{Element, Input, float, unpadded};
use crate::variable::{PrintFormat, StoredLabel, StoredVariable};

// The kinds of records.
const VARIABLE: i32 = 2;
const VALUE_LABELS: i32 = 3;
const LABELLED_VARIABLES: i32 = 4;
const DOCUMENT: i32 = 6;
const EXTENSION: i32 = 7;
const END_OF_DICTIONARY: i32 = 999;

const DOCUMENT_LINE_BYTES: usize = 80;

/// How the cases are stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Packing {
    Plain,
    Codes,
    ZippedCodes,
}

pub(crate) struct Dictionary {
    pub packing: Packing,
    /// What is subtracted from a code to give its number.
    pub bias: f64,
    pub cases: Option<usize>,
    pub variables: Vec<StoredVariable>,
    pub extensions: Vec<Extension>,
}

/// A record of a kind that later versions of SPSS added.
pub(crate) struct Extension {
    pub subtype: i32,
    pub data: Vec<u8>,
}

/// Reads the dictionary, and sets the byte order of `input` to that of the file.
pub(crate) fn read(input: &mut Input<impl Read>) -> Result<Dictionary> {
    let _signature_and_product = input.bytes(64)?;
    // The layout code is 2 or 3 when it is read in the right byte order.
    input.is_big_endian = !matches!(input.int()?, 2 | 3);
    let _elements_per_case = input.int()?;
    let packing = match input.int()? {
        0 => Packing::Plain,
        1 => Packing::Codes,
        2 => Packing::ZippedCodes,
        _ => return Err(Error::Damaged("its compression is unknown")),
    };
    // The number of the record of the variable that the cases are weighted by, or 0.
    let weight_record = usize::try_from(input.int()?).unwrap_or(0);
    let cases = usize::try_from(input.int()?).ok();
    let bias = float(input.array()?, input.is_big_endian);
    let _date_and_file_label = input.bytes(84)?;

    let mut variables: Vec<StoredVariable> = Vec::new();
    let mut extensions = Vec::new();
    // Each element of a case has a variable record. Value labels refer to a variable by the number of its
    // first record, counted from 1.
    let mut variable_records = 0;
    let mut variable_of_record = HashMap::new();
    let mut labels = Vec::new();
    loop {
        match input.int()? {
            VARIABLE => {
                variable_records += 1;
                if let Some(variable) = variable(input)? {
                    variable_of_record.insert(variable_records, variables.len());
                    variables.push(variable);
                }
            }
            VALUE_LABELS => labels = value_labels(input)?,
            LABELLED_VARIABLES => {
                for _ in 0..input.count()? {
                    if let Some(&index) = variable_of_record.get(&input.count()?) {
                        // Each variable gets a copy, which counts towards the limit.
                        input.spend(
                            labels.iter().map(|stored| stored.value.len() + stored.label.len()).sum(),
                        )?;
                        variables[index].labels.extend_from_slice(&labels);
                    }
                }
            }
            DOCUMENT => {
                let lines = input.count()?;
                input.bytes(lines.saturating_mul(DOCUMENT_LINE_BYTES))?;
            }
            EXTENSION => {
                let subtype = input.int()?;
                let item_bytes = input.count()?;
                let items = input.count()?;
                let data = input.bytes(item_bytes.saturating_mul(items))?;
                extensions.push(Extension { subtype, data });
            }
            END_OF_DICTIONARY => break,
            _ => return Err(Error::Damaged("its dictionary has a record of an unknown kind")),
        }
    }
    let _filler = input.int()?;
    let elements: usize = variables.iter().map(|variable| variable.elements).sum();
    if elements != variable_records || variable_records == 0 {
        return Err(Error::Damaged("its variables do not add up"));
    }
    if let Some(&index) = variable_of_record.get(&weight_record) {
        variables[index].is_weight = variables[index].width == 0;
    }
    Ok(Dictionary { packing, bias, cases, variables, extensions })
}

/// A variable's record, or `None` for one that only continues a string.
fn variable(input: &mut Input<impl Read>) -> Result<Option<StoredVariable>> {
    let width = input.int()?;
    let has_label = input.int()? == 1;
    // The number of values that count as missing. If it is negative, the first two are the ends of a range.
    let missing_count = input.int()?;
    let [_, format_kind, format_width, _] = input.int()?.to_be_bytes();
    let _write_format = input.int()?;
    let name = unpadded(&input.bytes(8)?).to_vec();
    if !(-1..=255).contains(&width) || !matches!(missing_count, -3 | -2 | 0..=3) {
        return Err(Error::Damaged("a variable has an impossible type"));
    }

    let label = if has_label { input.counted()? } else { Vec::new() };
    let _padding = input.bytes(label.len().next_multiple_of(4) - label.len())?;

    let mut missing: Vec<Element> = (0..missing_count.abs()).map(|_| input.array()).collect::<Result<_>>()?;
    let mut missing_range = None;
    if missing_count < 0 {
        let low = float(missing.remove(0), input.is_big_endian);
        let high = float(missing.remove(0), input.is_big_endian);
        missing_range = Some(low..=high);
    }

    // A width of -1 marks the continuation of a string.
    let Ok(width) = usize::try_from(width) else { return Ok(None) };
    Ok(Some(StoredVariable {
        name,
        label,
        width,
        elements: width.div_ceil(8).max(1),
        format: PrintFormat { kind: format_kind, width: format_width },
        missing,
        missing_range,
        is_weight: false,
        labels: Vec::new(),
    }))
}

fn value_labels(input: &mut Input<impl Read>) -> Result<Vec<StoredLabel>> {
    let mut labels = Vec::new();
    for _ in 0..input.count()? {
        let value: Element = input.array()?;
        let [length] = input.array()?;
        // The label and its length byte are padded to a multiple of eight bytes.
        let mut label = input.bytes((usize::from(length) + 1).next_multiple_of(8) - 1)?;
        label.truncate(length.into());
        labels.push(StoredLabel { value: value.to_vec(), label });
    }
    Ok(labels)
}
