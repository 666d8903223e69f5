//! What later versions added: long names, long strings and their labels, and the encoding.

use std::collections::HashMap;
use std::str::FromStr;

use encoding_rs::Encoding;

use crate::dictionary::Dictionary;
use crate::error::{Error, Result};
use crate::input::{Input, unpadded};
use crate::variable::{StoredLabel, StoredVariable};

// The subtypes of extension records.
const MACHINE: i32 = 3;
const LONG_NAMES: i32 = 13;
const VERY_LONG_STRINGS: i32 = 14;
const ENCODING: i32 = 20;
const STRING_LABELS: i32 = 21;
const STRING_MISSING: i32 = 22;

/// Where the machine record has its code page, in bytes.
const CODE_PAGE_OFFSET: usize = 28;

/// Gives the variables their long names, widths and labels, and returns the encoding that the file states.
pub(crate) fn apply(dictionary: &mut Dictionary, is_big_endian: bool) -> Result<Option<&'static Encoding>> {
    let record = |subtype| {
        let extension = dictionary.extensions.iter().find(|extension| extension.subtype == subtype);
        extension.map_or(&[][..], |extension| &extension.data)
    };
    let stored = std::mem::take(&mut dictionary.variables);
    let mut variables = join_long_strings(stored, &by_short_name(record(VERY_LONG_STRINGS)))?;

    let long_names = by_short_name(record(LONG_NAMES));
    for variable in &mut variables {
        if let Some(long_name) = long_names.get(&variable.name.to_ascii_uppercase()) {
            variable.name = long_name.to_vec();
        }
    }

    let mut by_name: HashMap<Vec<u8>, &mut StoredVariable> =
        variables.iter_mut().map(|variable| (variable.name.to_ascii_uppercase(), variable)).collect();
    for extension in &dictionary.extensions {
        // Each loop stops at its first error, which is normally the end of its record. Other errors are ignored too:
        // writers lay these two records out differently, and the data can be read without them.
        let mut input = Input::new(&extension.data[..], is_big_endian);
        match extension.subtype {
            STRING_LABELS => while string_labels(&mut input, &mut by_name).is_ok() {},
            STRING_MISSING => while string_missing(&mut input, &mut by_name).is_ok() {},
            _ => {}
        }
    }

    let encoding = stated_encoding(unpadded(record(ENCODING)), record(MACHINE), is_big_endian);
    dictionary.variables = variables;
    Ok(encoding)
}

/// Makes one variable of each string of more than 255 bytes, which the file stores as several.
fn join_long_strings(
    stored: Vec<StoredVariable>,
    widths: &HashMap<Vec<u8>, &[u8]>,
) -> Result<Vec<StoredVariable>> {
    let mut stored = stored.into_iter();
    let mut variables = Vec::new();
    while let Some(mut variable) = stored.next() {
        if let Some(digits) = widths.get(&variable.name.to_ascii_uppercase())
            && let Some(width) = parse::<u16>(digits)
            && width > 255
            && variable.width > 0
        {
            variable.width = width.into();
            // SPSS counts one segment for every 252 bytes, although a segment holds 255.
            for _ in 1..variable.width.div_ceil(252) {
                let segment = stored.next().ok_or(Error::Damaged("a long string lacks a part"))?;
                variable.elements += segment.elements;
            }
        }
        variables.push(variable);
    }
    Ok(variables)
}

/// The encoding with this name, or else that of the code page in the name or in the machine record.
fn stated_encoding(name: &[u8], machine_record: &[u8], is_big_endian: bool) -> Option<&'static Encoding> {
    if let Some(encoding) = Encoding::for_label_no_replacement(name) {
        return Some(encoding);
    }
    let named_page = name.to_ascii_lowercase().strip_prefix(b"cp").and_then(parse);
    let page_field = machine_record.get(CODE_PAGE_OFFSET..).unwrap_or_default();
    let machine_page = Input::new(page_field, is_big_endian).int().ok();
    let page = named_page.or(machine_page)?;
    codepage::to_encoding(page.try_into().ok()?)
}

fn parse<T: FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Reads a record of `NAME=value` pairs with tabs between them. The names are put in upper case.
fn by_short_name(record: &[u8]) -> HashMap<Vec<u8>, &[u8]> {
    let mut values = HashMap::new();
    for pair in record.split(|&byte| byte == b'\t') {
        if let Some(equals_sign) = pair.iter().position(|&byte| byte == b'=') {
            values.insert(pair[..equals_sign].to_ascii_uppercase(), unpadded(&pair[equals_sign + 1..]));
        }
    }
    values
}

/// Reads the value labels of one long string variable.
fn string_labels(
    input: &mut Input<&[u8]>,
    variables: &mut HashMap<Vec<u8>, &mut StoredVariable>,
) -> Result<()> {
    let name = input.counted()?;
    let _width = input.int()?;
    let mut labels = Vec::new();
    for _ in 0..input.count()? {
        let value = input.counted()?;
        let label = input.counted()?;
        labels.push(StoredLabel { value, label });
    }
    if let Some(variable) = variables.get_mut(&name.to_ascii_uppercase()) {
        variable.labels.extend(labels);
    }
    Ok(())
}

/// Reads the missing values of one long string variable.
fn string_missing(
    input: &mut Input<&[u8]>,
    variables: &mut HashMap<Vec<u8>, &mut StoredVariable>,
) -> Result<()> {
    let name = input.counted()?;
    let [count] = input.array()?;
    let length = input.array::<4>()?;
    let mut missing = Vec::new();
    for _ in 0..count.min(3) {
        // Some writers repeat the length before each value.
        input.source = input.source.strip_prefix(&length).unwrap_or(input.source);
        missing.push(input.array()?);
    }
    if let Some(variable) = variables.get_mut(&name.to_ascii_uppercase()) {
        variable.missing = missing;
    }
    Ok(())
}
