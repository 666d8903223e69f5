//! The records before the data.

use std::collections::HashMap;
use std::io::Read;

use crate::error::{Error, Result};
use crate::input::{Element, Input, float, unpadded};
use crate::variable::{Labels, Stored};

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
    pub variables: Vec<Stored>,
    /// The extension records, each with its subtype.
    pub extensions: Vec<(i32, Vec<u8>)>,
}

pub(crate) fn read(input: &mut Input<impl Read>) -> Result<Dictionary> {
    input.bytes(64)?;
    input.is_big_endian = !matches!(input.int()?, 2 | 3);
    input.int()?;
    let packing = match input.int()? {
        0 => Packing::Plain,
        1 => Packing::Codes,
        2 => Packing::ZippedCodes,
        _ => return Err(Error::Damaged("its compression is unknown")),
    };
    input.int()?;
    let cases = usize::try_from(input.int()?).ok();
    let bias = float(input.array()?, input.is_big_endian);
    input.bytes(84)?;

    let (mut variables, mut extensions) = (Vec::<Stored>::new(), Vec::new());
    // Value labels name a variable by the place of its first element, from 1.
    let (mut places, mut records) = (HashMap::new(), 0);
    let mut labels = Labels::default();
    loop {
        match input.int()? {
            2 => {
                records += 1;
                if let Some(variable) = variable(input)? {
                    places.insert(records, variables.len());
                    variables.push(variable);
                }
            }
            3 => labels = value_labels(input)?,
            4 => {
                for _ in 0..input.count()? {
                    if let Some(&at) = places.get(&input.count()?) {
                        variables[at].labels = labels.clone();
                    }
                }
            }
            6 => {
                let lines = input.count()?;
                input.bytes(lines.saturating_mul(80))?;
            }
            7 => {
                let (subtype, size, count) = (input.int()?, input.count()?, input.count()?);
                extensions.push((subtype, input.bytes(size.saturating_mul(count))?));
            }
            999 => break,
            _ => return Err(Error::Damaged("its dictionary has a record of an unknown kind")),
        }
    }
    input.int()?;
    if variables.iter().map(|variable| variable.elements).sum::<usize>() != records || records == 0 {
        return Err(Error::Damaged("its variables do not add up"));
    }
    Ok(Dictionary { packing, bias, cases, variables, extensions })
}

/// A variable's record, or `None` for one that only continues a string.
fn variable(input: &mut Input<impl Read>) -> Result<Option<Stored>> {
    let (width, has_label, missing, format) = (input.int()?, input.int()?, input.int()?, input.int()?);
    input.int()?;
    let name = unpadded(&input.bytes(8)?).to_vec();
    if !(-1..=255).contains(&width) || !matches!(missing, -3 | -2 | 0..=3) {
        return Err(Error::Damaged("a variable has an impossible type"));
    }
    let label = if has_label == 1 { input.counted()? } else { Vec::new() };
    input.bytes(label.len().next_multiple_of(4) - label.len())?;
    let is_range = missing < 0;
    let mut missing: Vec<Element> = (0..missing.abs()).map(|_| input.array()).collect::<Result<_>>()?;
    let mut end = || float(missing.remove(0), input.is_big_endian);
    let missing_range = is_range.then(|| (end(), end()));
    let [_, kind, shown, _] = format.to_be_bytes();
    Ok(usize::try_from(width).ok().map(|width| Stored {
        name,
        label,
        width,
        elements: width.div_ceil(8).max(1),
        format: (kind, shown),
        missing,
        missing_range,
        labels: Labels::default(),
    }))
}

fn value_labels(input: &mut Input<impl Read>) -> Result<Labels> {
    let mut labels = HashMap::new();
    for _ in 0..input.count()? {
        let (value, [length]) = (input.array::<8>()?, input.array()?);
        let mut label = input.bytes((usize::from(length) + 1).next_multiple_of(8) - 1)?;
        label.truncate(length.into());
        labels.insert(unpadded(&value).to_vec(), label);
    }
    Ok(labels.into())
}
