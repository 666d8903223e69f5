//! One text's explanation, for a terminal.

use std::io::{Result, Write};

use anstyle::Style;
use whyclust::{Explanation, Part, PartKind, ScoredWord, Section, WordImportance};

use crate::terminal::{AGAINST, BOLD, DIM, FOR, clip, inert, pad, paragraph, plain, width};

/// The columns that the strongest word's bar takes.
const LONGEST_BAR: f64 = 24.0;
/// With more mentions than this, each sum takes a line in place of a chart.
const CHARTED_MENTIONS: usize = 3;
/// From this share of the strongest score on, a word is coloured.
const COLOURED_FROM: f64 = 0.15;
/// From this share on, it is bold and underlined too.
const STRESSED_FROM: f64 = 0.5;

pub fn write_explanation(out: &mut impl Write, explanation: &Explanation) -> Result<()> {
    paragraph(out, &format!("{BOLD}{}{BOLD:#}", plain(&explanation.heading)))?;
    let has_charts = explanation.sections.len() <= CHARTED_MENTIONS;
    for section in &explanation.sections {
        if has_charts {
            write_with_charts(out, section)?;
        } else {
            write_briefly(out, section)?;
        }
    }
    if !explanation.subjects.is_empty() {
        writeln!(out, "\nIt covers several topics:")?;
    }
    for (topic, sentences) in &explanation.subjects {
        writeln!(out, "  {BOLD}{}{BOLD:#}", plain(topic))?;
        writeln!(out, "    {}", clip(sentences, width() - 4))?;
    }
    Ok(())
}

/// A mention, with a chart of its topic's sum and one of its tone's.
fn write_with_charts(out: &mut impl Write, section: &Section) -> Result<()> {
    let title = match &section.title {
        Some(title) => format!("{BOLD}{}{BOLD:#}\n", plain(title)),
        None => String::new(),
    };
    paragraph(out, &format!("\n{title}{}\n", shaded(&section.text, &section.words)))?;
    if let Some(caution) = section.caution {
        paragraph(out, caution)?;
    }
    let gap = if section.parts.is_empty() { "" } else { "\n" };
    paragraph(out, &format!("{}{gap}", plain(&section.verdict)))?;
    write_chart(out, &section.parts)?;
    if let Some((verdict, parts)) = &section.tone {
        writeln!(out, "\n{verdict}")?;
        write_chart(out, parts)?;
    }
    Ok(())
}

/// A mention in a few lines.
fn write_briefly(out: &mut impl Write, section: &Section) -> Result<()> {
    let title = section.title.as_deref().unwrap_or_default();
    writeln!(out, "\n{BOLD}{}{BOLD:#}", plain(title))?;

    let mut lines = vec![format!("\"{}\"", shaded(&section.text, &section.words))];
    lines.extend(section.caution.map(String::from));
    lines.push(sum_on_one_line(&section.verdict, &section.parts));
    if let Some((verdict, parts)) = &section.tone {
        lines.push(sum_on_one_line(verdict, parts));
    }
    let indented = textwrap::Options::new(width()).initial_indent("  ").subsequent_indent("    ");
    for line in lines {
        writeln!(out, "{}", textwrap::fill(line.trim_end(), &indented))?;
    }
    Ok(())
}

fn sum_on_one_line(verdict: &str, parts: &[Part]) -> String {
    let mut terms = Vec::new();
    for part in parts.iter().filter(|part| part.kind != PartKind::Total) {
        // What follows a colon only explains the label.
        let label = part.label.split(": ").next().unwrap_or_default();
        terms.push(format!("{} {:+.2}", clip(label, 30), part.score));
    }
    format!("{} {DIM}{}{DIM:#}", plain(verdict), terms.join(", "))
}

/// The largest size among some scores. It is never 0, so that it can be divided by.
fn strongest(scores: impl Iterator<Item = f64>) -> f64 {
    scores.map(f64::abs).fold(1e-9, f64::max)
}

fn style_of(word: &ScoredWord, strongest_score: f64) -> Style {
    let colour = if word.score > 0.0 { FOR } else { AGAINST };
    let share = word.score.abs() / strongest_score;
    if word.ignored {
        DIM
    } else if share >= STRESSED_FROM {
        colour.bold().underline()
    } else if share >= COLOURED_FROM {
        colour
    } else {
        Style::new()
    }
}

/// The text with each word coloured by its score.
fn shaded(text: &str, words: &[ScoredWord]) -> String {
    let strongest_score = strongest(words.iter().map(|word| word.score));
    let mut characters = text.chars().map(inert);
    let mut shaded = String::new();
    let mut previous_end = 0;
    for word in words {
        let gap = word.start.saturating_sub(previous_end);
        shaded.extend(characters.by_ref().take(gap));

        let length = word.end.saturating_sub(word.start);
        let written: String = characters.by_ref().take(length).collect();
        let style = style_of(word, strongest_score);
        shaded += &format!("{style}{written}{style:#}");
        previous_end = word.end;
    }
    shaded.extend(characters);
    shaded.trim().into()
}

/// The strongest words as bars, and the sum that they make with the rest.
fn write_chart(out: &mut impl Write, parts: &[Part]) -> Result<()> {
    let words = parts.iter().filter(|part| part.kind == PartKind::Word);
    let strongest_score = strongest(words.map(|word| word.score));
    for Part { kind, label, score } in parts {
        match kind {
            PartKind::Word => {
                let colour = if *score > 0.0 { FOR } else { AGAINST };
                let mark = if *score > 0.0 { "+" } else { "-" };
                let bar = mark.repeat((LONGEST_BAR * score.abs() / strongest_score).round() as usize);
                writeln!(out, "{score:+8.2}  {} {colour}{bar}{colour:#}", pad(label, 20))?;
            }
            PartKind::Rest => writeln!(out, "{score:+8.2}  {DIM}{label}{DIM:#}")?,
            PartKind::Total => writeln!(out, "{BOLD}{score:+8.2}  {label}{BOLD:#}")?,
        }
    }
    Ok(())
}

/// The paper's equations 10 and 11, word by word.
pub fn write_importances(
    out: &mut impl Write,
    parts: &[WordImportance],
    residual: Option<f64>,
) -> Result<()> {
    writeln!(out, "{DIM}coefficient  importance  word{DIM:#}")?;
    for WordImportance { text, coefficient, importance } in parts {
        let word = clip(text.as_deref().unwrap_or("(the rest)"), 40);
        writeln!(out, "{coefficient:11.4} {importance:11.4}  {word}")?;
    }
    let sum: f64 = parts.iter().map(|part| part.importance).sum();
    writeln!(out, "{sum:23.4}  sum")?;
    if let Some(residual) = residual {
        writeln!(out, "The least-squares fit leaves a residual of {residual:.3}, counted in the rest.")?;
    }
    Ok(())
}
