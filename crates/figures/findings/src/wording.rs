//! Phrases that several kinds of finding share.

use std::ops::Range;

use whyclust_glossary::joined;
use whyclust_tally::Column;

/// A sentence names so many things.
const NAMED: usize = 3;

/// Which rows some bins have: "from 2018-Q1 on", "in 2024-03" or "where site is North".
pub(crate) fn place(column: &Column, bins: &Range<usize>) -> String {
    let bin = &column.bins[bins.start];
    if !column.is_time() {
        return format!("where {} is {bin}", column.name);
    }
    // Pooled periods are named by their range, and later ones follow on from its start.
    let bin = bin.split_once(" to ").filter(|_| bins.len() > 1).map_or(&**bin, |(start, _)| start);
    let period = if column.unit == "week" { format!("the week of {bin}") } else { bin.into() };
    if bins.len() == 1 { format!("in {period}") } else { format!("from {period} on") }
}

pub(crate) fn rose_or_fell(is_higher: bool) -> &'static str {
    if is_higher { "rose" } else { "fell" }
}

/// The first few different names, and how many more there are.
pub(crate) fn first_few(names: impl Iterator<Item = String>) -> String {
    let mut different = Vec::new();
    for name in names {
        if !different.contains(&name) {
            different.push(name);
        }
    }
    if different.len() > NAMED {
        let more = different.split_off(NAMED).len();
        different.push(format!("{more} more"));
    }
    joined(&different)
}

/// So many of something a day or a period. A small number gets a decimal.
pub(crate) fn rate(count: f64) -> String {
    if count < 10.0 { format!("{count:.1}") } else { whyclust_glossary::with_commas(count.round() as usize) }
}
