//! One text's explanation, for a terminal.

use std::fmt::Write as _;
use std::io::{Result, Write};

use anstyle::Style;
use whyclust::{Explanation, Part, PartKind, Section, Word, WordImportance};

use crate::terminal::{AGAINST, BOLD, DIM, FOR, clip, inert, pad, paragraph, plain, width};

const BAR: f64 = 24.0;
/// With more mentions than this, each sum takes a line in place of a chart.
const CHARTED_MENTIONS: usize = 3;

pub fn print(out: &mut impl Write, explanation: &Explanation) -> Result<()> {
    paragraph(out, &format!("{BOLD}{}{BOLD:#}", plain(&explanation.heading)))?;
    let is_long = explanation.sections.len() > CHARTED_MENTIONS;
    explanation.sections.iter().filter(|_| is_long).try_for_each(|section| brief(out, section))?;
    for section in explanation.sections.iter().filter(|_| !is_long) {
        let title = section
            .title
            .as_ref()
            .map(|title| format!("{BOLD}{}{BOLD:#}\n", plain(title)))
            .unwrap_or_default();
        paragraph(out, &format!("\n{title}{}\n", shaded(&section.text, &section.words)))?;
        section.caution.into_iter().try_for_each(|caution| paragraph(out, caution))?;
        paragraph(
            out,
            &format!("{}{}", plain(&section.verdict), if section.parts.is_empty() { "" } else { "\n" }),
        )?;
        sum(out, &section.parts)?;
        if let Some((tone, parts)) = &section.tone {
            writeln!(out, "\n{tone}")?;
            sum(out, parts)?;
        }
    }
    if !explanation.subjects.is_empty() {
        writeln!(out, "\nIt covers several topics:")?;
    }
    for (topic, words) in &explanation.subjects {
        writeln!(out, "  {BOLD}{}{BOLD:#}\n    {}", plain(topic), clip(words, width() - 4))?;
    }
    Ok(())
}

/// A mention in a few lines.
fn brief(out: &mut impl Write, section: &Section) -> Result<()> {
    let equation = |(verdict, parts): (&String, &Vec<Part>)| {
        let term = |part: &Part| {
            format!("{} {:+.2}", clip(part.label.split(": ").next().unwrap_or_default(), 30), part.score)
        };
        let terms = Vec::from_iter(parts.iter().filter(|part| part.kind != PartKind::Total).map(term));
        format!("{} {DIM}{}{DIM:#}", plain(verdict), terms.join(", "))
    };
    writeln!(out, "\n{BOLD}{}{BOLD:#}", plain(section.title.as_deref().unwrap_or_default()))?;
    let sums = [(&section.verdict, &section.parts)]
        .into_iter()
        .chain(section.tone.iter().map(|(verdict, parts)| (verdict, parts)));
    let lines = [format!("\"{}\"", shaded(&section.text, &section.words))]
        .into_iter()
        .chain(section.caution.map(Into::into))
        .chain(sums.map(equation));
    let indented = textwrap::Options::new(width()).initial_indent("  ").subsequent_indent("    ");
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", textwrap::fill(line.trim_end(), &indented)))
}

fn style(score: f64, most: f64) -> Style {
    let colour = if score > 0.0 { FOR } else { AGAINST };
    match score.abs() / most {
        share if share >= 0.5 => colour.bold().underline(),
        share if share >= 0.15 => colour,
        _ => Style::new(),
    }
}

/// The text with each word coloured by its score.
fn shaded(text: &str, words: &[Word]) -> String {
    let most = words.iter().map(|word| word.score.abs()).fold(1e-9, f64::max);
    let (mut shown, mut chars, mut at) = (String::new(), text.chars().map(inert), 0);
    for word in words {
        shown.extend(chars.by_ref().take(word.start.saturating_sub(at)));
        let (style, written) = (
            if word.ignored { DIM } else { style(word.score, most) },
            chars.by_ref().take(word.end.saturating_sub(word.start)),
        );
        _ = write!(shown, "{style}{}{style:#}", written.collect::<String>());
        at = word.end;
    }
    shown.extend(chars);
    shown.trim().into()
}

/// The strongest words as bars, and the sum that they make with the rest.
fn sum(out: &mut impl Write, parts: &[Part]) -> Result<()> {
    let words = parts.iter().filter(|part| part.kind == PartKind::Word);
    let most = words.map(|word| word.score.abs()).fold(1e-9, f64::max);
    parts.iter().try_for_each(|&Part { kind, ref label, score }| match kind {
        PartKind::Word => {
            let (colour, mark) = if score > 0.0 { (FOR, "+") } else { (AGAINST, "-") };
            let bar = mark.repeat((BAR * score.abs() / most).round() as usize);
            writeln!(out, "{score:+8.2}  {} {colour}{bar}{colour:#}", pad(label, 20))
        }
        PartKind::Rest => writeln!(out, "{score:+8.2}  {DIM}{label}{DIM:#}"),
        PartKind::Total => writeln!(out, "{BOLD}{score:+8.2}  {label}{BOLD:#}"),
    })
}

pub fn importances(out: &mut impl Write, parts: &[WordImportance], residual: Option<f64>) -> Result<()> {
    writeln!(out, "{DIM}coefficient  importance  word{DIM:#}")?;
    for WordImportance { text, coefficient, importance } in parts {
        writeln!(
            out,
            "{coefficient:11.4} {importance:11.4}  {}",
            clip(text.as_deref().unwrap_or("(the rest)"), 40)
        )?;
    }
    writeln!(out, "{:23.4}  sum", parts.iter().map(|part| part.importance).sum::<f64>())?;
    residual.map_or(Ok(()), |residual| {
        writeln!(out, "The least-squares fit leaves a residual of {residual:.3}, counted in the rest.")
    })
}
