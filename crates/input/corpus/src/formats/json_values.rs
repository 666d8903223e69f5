//! JSON values, parsed one level at a time so that numbers keep their spelling.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A key of an object, and its unparsed value.
pub(crate) struct Member<'a> {
    pub key: String,
    pub value: &'a RawValue,
}

pub(crate) fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

pub(crate) fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

pub(crate) fn is_string(value: &RawValue) -> bool {
    value.get().starts_with('"')
}

/// The members of an object, in their order.
pub(crate) fn members(value: &RawValue) -> Option<Vec<Member<'_>>> {
    if !is_object(value) {
        return None;
    }
    serde_json::Deserializer::from_str(value.get()).deserialize_map(MembersVisitor).ok()
}

/// The elements of an array.
pub(crate) fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    if !is_array(value) {
        return None;
    }
    serde_json::from_str(value.get()).ok()
}

/// A value as a cell: a string without its quotes and escapes, nothing for null, and otherwise its JSON.
pub(crate) fn cell(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        // Read as bytes, because a text cut in the middle of an emoji ends in half a surrogate pair.
        raw if is_string(value) => {
            let string = serde_json::Deserializer::from_str(raw).deserialize_bytes(LossyStringVisitor);
            string.unwrap_or_else(|_| raw.into())
        }
        raw => raw.into(),
    }
}

/// The strings of a JSON list with nothing nested in it. Numbers alone, as in `[1]`, are no list of answers.
pub(crate) fn strings(text: &str) -> Option<Vec<String>> {
    if !text.trim_start().starts_with('[') {
        return None;
    }
    let elements: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    let is_flat = !elements.iter().any(|value| is_object(value) || is_array(value));
    let has_answers = elements.iter().any(|value| is_string(value) || value.get() == "null");
    let string = |value: &RawValue| if is_string(value) { cell(value) } else { String::new() };
    (is_flat && has_answers).then(|| elements.into_iter().map(string).collect())
}

struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            members.push(Member { key, value });
        }
        Ok(members)
    }
}

struct LossyStringVisitor;

impl Visitor<'_> for LossyStringVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

/// Puts quotes around the bare `NaN` and `Infinity` that Python writes.
pub(crate) fn quote_constants(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let mut quoted = String::with_capacity(text.len());
    let mut rest = text;
    let mut in_string = false;
    let mut is_escaped = false;
    while let Some(c) = rest.chars().next() {
        if !in_string
            && let Some(constant) =
                ["NaN", "Infinity", "-Infinity"].into_iter().find(|name| rest.starts_with(name))
        {
            quoted.extend(["\"", constant, "\""]);
            rest = &rest[constant.len()..];
            continue;
        }
        if c == '"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = c == '\\' && !is_escaped;
        quoted.push(c);
        rest = &rest[c.len_utf8()..];
    }
    quoted.into()
}
