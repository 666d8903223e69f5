//! What later versions added: long names, long strings and their labels, and the encoding.

use std::collections::HashMap;

use encoding_rs::Encoding;

use crate::dictionary::Dictionary;
use crate::error::{Error, Result};
use crate::input::{Input, unpadded};
use crate::variable::Stored;

const MACHINE: i32 = 3;
const LONG_NAMES: i32 = 13;
const VERY_LONG_STRINGS: i32 = 14;
const ENCODING: i32 = 20;
const STRING_LABELS: i32 = 21;
const STRING_MISSING: i32 = 22;

/// The variables as a user knows them, and the encoding that the file states.
pub(crate) fn apply(dictionary: &mut Dictionary, is_big_endian: bool) -> Result<Option<&'static Encoding>> {
    let record = |wanted| {
        let found = dictionary.extensions.iter().find(|&&(subtype, _)| subtype == wanted);
        found.map_or(&[][..], |(_, data)| data)
    };
    let (names, widths) = (pairs(record(LONG_NAMES)), pairs(record(VERY_LONG_STRINGS)));
    let (mut stored, mut variables) = (std::mem::take(&mut dictionary.variables).into_iter(), Vec::new());
    while let Some(mut variable) = stored.next() {
        let short = variable.name.to_ascii_uppercase();
        let width = widths.get(&short).and_then(|width| str::from_utf8(width).ok()?.parse::<u16>().ok());
        if let Some(width) = width.map(usize::from).filter(|&width| width > 255 && variable.width > 0) {
            variable.width = width;
            for _ in 1..width.div_ceil(252) {
                variable.elements +=
                    stored.next().ok_or(Error::Damaged("a long string lacks a part"))?.elements;
            }
        }
        if let Some(long) = names.get(&short) {
            variable.name = long.to_vec();
        }
        variables.push(variable);
    }

    let mut by_name: HashMap<Vec<u8>, &mut Stored> =
        variables.iter_mut().map(|variable| (variable.name.to_ascii_uppercase(), variable)).collect();
    // Each loop ends with its record. Writers differ on these two, and the data is sound without them.
    let mut input = Input::new(record(STRING_LABELS), is_big_endian);
    while string_labels(&mut input, &mut by_name).is_ok() {}
    let mut input = Input::new(record(STRING_MISSING), is_big_endian);
    while string_missing(&mut input, &mut by_name).is_ok() {}

    let label = unpadded(record(ENCODING));
    let page = |number: &[u8]| str::from_utf8(number).ok()?.parse().ok();
    let numbered = page(label.to_ascii_lowercase().strip_prefix(b"cp").unwrap_or_default());
    let stated = Input::new(record(MACHINE).get(28..).unwrap_or_default(), is_big_endian).int().ok();
    let by_page = numbered.or(stated).and_then(|page| codepage::to_encoding(page.try_into().ok()?));
    let encoding = Encoding::for_label_no_replacement(label).or(by_page);
    dictionary.variables = variables;
    Ok(encoding)
}

/// Reads `NAME=value`, with tabs between them.
fn pairs(record: &[u8]) -> HashMap<Vec<u8>, &[u8]> {
    let pairs = record.split(|&byte| byte == b'\t').filter_map(|pair| {
        let at = pair.iter().position(|&byte| byte == b'=')?;
        Some((pair[..at].to_ascii_uppercase(), unpadded(&pair[at + 1..])))
    });
    pairs.collect()
}

fn string_labels(input: &mut Input<&[u8]>, variables: &mut HashMap<Vec<u8>, &mut Stored>) -> Result<()> {
    let (name, _width, mut labels) = (input.counted()?, input.int()?, HashMap::new());
    for _ in 0..input.count()? {
        labels.insert(unpadded(&input.counted()?).to_vec(), input.counted()?);
    }
    if let Some(variable) = variables.get_mut(&name.to_ascii_uppercase()) {
        variable.labels = labels.into();
    }
    Ok(())
}

fn string_missing(input: &mut Input<&[u8]>, variables: &mut HashMap<Vec<u8>, &mut Stored>) -> Result<()> {
    let (name, [count], length) = (input.counted()?, input.array()?, input.array::<4>()?);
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
