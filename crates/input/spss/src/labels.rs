//! The labels of a variable's values, decoded.

use std::collections::HashMap;

use encoding_rs::Encoding;

use crate::input::{float, unpadded};
use crate::variable::{StoredVariable, decode};

/// The labels of the values that are not declared missing. No two are equal, and none is blank.
pub(crate) struct Labels {
    /// By the eight bytes of a number, or by a string without its padding.
    pub by_value: HashMap<Vec<u8>, String>,
    /// Each label whose value is a number or spells one, by rising number.
    pub codes: Vec<(String, f64)>,
}

impl Labels {
    pub fn of(variable: &StoredVariable, is_big_endian: bool, encoding: &'static Encoding) -> Self {
        let mut labelled: HashMap<&[u8], LabelledValue> = HashMap::new();
        for stored in &variable.labels {
            let label = decode(unpadded(&stored.label), encoding).trim().to_owned();
            if label.is_empty() {
                continue;
            }
            if variable.width > 0 {
                let value = unpadded(&stored.value);
                if !variable.is_missing_string(value) {
                    labelled.insert(value, LabelledValue { code: decode(value, encoding), label });
                }
            } else if let Ok(element) = stored.value[..].try_into() {
                let number = float(element, is_big_endian);
                if !variable.is_missing_number(number, is_big_endian) {
                    labelled.insert(&stored.value, LabelledValue { code: number.to_string(), label });
                }
            }
        }
        Self::kept_apart(labelled)
    }

    /// Values that share a label, in any letter case, get their codes after it.
    fn kept_apart(labelled: HashMap<&[u8], LabelledValue>) -> Self {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for value in labelled.values() {
            *uses.entry(value.label.to_lowercase()).or_default() += 1;
        }
        let mut by_value = HashMap::new();
        let mut codes = Vec::new();
        for (value, LabelledValue { code, mut label }) in labelled {
            if uses[&label.to_lowercase()] > 1 {
                label = format!("{label} ({})", code.trim());
            }
            if let Ok(number) = code.trim().parse::<f64>()
                && number.is_finite()
            {
                codes.push((label.clone(), number));
            }
            by_value.insert(value.to_vec(), label);
        }
        codes.sort_by(|first, second| first.1.total_cmp(&second.1).then_with(|| first.0.cmp(&second.0)));
        Self { by_value, codes }
    }
}

struct LabelledValue {
    /// The value, written out.
    code: String,
    label: String,
}
