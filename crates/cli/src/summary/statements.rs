//! What people say most under the subjects.

use std::io::{self, Write};

use whyclust::Tone;
use whyclust_export::{Results, StatementEntry};

use crate::terminal::{BOLD, DIM, clip, width, with_commas};

/// So many are listed, and so many of one topic.
const LISTED: usize = 10;
const OF_TOPIC: usize = 2;

/// A line for a statement: its texts, its tone, its words, and an `aside`.
pub fn write_statement(out: &mut impl Write, entry: &StatementEntry, aside: &str) -> io::Result<()> {
    let sign = match entry.tone {
        Some(Tone::Positive) => '+',
        Some(Tone::Negative) => '-',
        _ => ' ',
    };
    let aside = clip(aside, 24);
    let words = clip(&entry.text, width().saturating_sub(14 + aside.chars().count()).max(20));
    writeln!(out, "{:>7} {sign} {words}  {DIM}({aside}){DIM:#}", with_commas(entry.texts))
}

/// The largest statements, but for those that are neutral, only give a verdict or tell the story.
pub fn write_statements(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let outcome = results.analysis.outcome();
    let mut listed = Vec::<(StatementEntry, &str)>::new();
    for entry in results.statements().into_iter().filter(|entry| entry.tone != Some(Tone::Neutral)) {
        let of_its_topic = listed.iter().filter(|(other, _)| other.topic == entry.topic).count();
        let topic = outcome.topic(entry.topic).filter(|topic| !topic.general && !topic.story);
        if let Some(topic) = topic.filter(|_| listed.len() < LISTED && of_its_topic < OF_TOPIC) {
            listed.push((entry, &topic.name));
        }
    }
    if listed.is_empty() {
        return Ok(());
    }
    let key = if outcome.tally.has_tone() { "; + is praise, - a complaint" } else { "" };
    writeln!(out, "\n{BOLD}What people say{BOLD:#} {DIM}(texts that say it or the like{key}){DIM:#}")?;
    for (entry, topic) in listed {
        write_statement(out, &entry, topic)?;
    }
    Ok(())
}
