//! One text's explanation, for reading.

use std::fmt::Write as _;
use std::io::{Result, Write};

use anstyle::Style;
use whyclust::{Document, Model, Word, WordImportance};

use super::{paragraph, title};

use crate::terminal::{AGAINST, BOLD, DIM, FOR, clip, counted, inert, pad, width};

const LISTED_WORDS: usize = 10;
const BAR: f64 = 24.0;
/// Below this confidence the choice is called close.
const CLOSE_CALL: f64 = 0.7;

pub fn print(
    out: &mut impl Write,
    model: &Model,
    document: &Document,
    is_row: bool,
    has_versus: bool,
) -> Result<()> {
    let subject = if is_row { format!("Row {}", document.row) } else { "The text".into() };
    let (Some(text), Some(topic)) = (&document.text, document.explained_topic()) else {
        return writeln!(
            out,
            "{subject} has no topic: {}.",
            clip(document.reason.as_deref().unwrap_or_default(), 200)
        );
    };
    let own = title(model, topic);
    let heading = match document.topic {
        Some(_) if document.moved => format!("{subject} is in {own} because you moved it there."),
        Some(_) => format!("{subject} is in {own}."),
        None => format!("{subject} is an outlier with no topic. The nearest is {own}."),
    };
    paragraph(out, &format!("{BOLD}{heading}{BOLD:#}\n\n{}\n", shaded(text, &document.words)))?;
    if document.unreadable {
        paragraph(out, "The model cannot read this text's language or words, so the topic is a guess.")?;
    } else if document.outlier && document.topic.is_some() {
        paragraph(out, "It is an outlier: it fits no topic well, and this one is only the nearest.")?;
    }
    let (Some(rival), Some(margin)) = (document.runner_up, document.margin) else {
        return writeln!(out, "The run has one topic, so there is nothing to compare it with.");
    };
    let other = title(model, rival);
    let verdict = match document.confidence.unwrap_or(1.0) {
        _ if margin < 0.0 => format!("The linear rule would choose {other} instead, by {:.2}.", -margin),
        sure if has_versus => format!("It beats {other} by {margin:.2} (confidence {sure:.2})."),
        sure if sure < CLOSE_CALL => format!(
            "A close call: it beats the runner-up, {other}, by only {margin:.2} (confidence {sure:.2})."
        ),
        sure => format!("It beats the runner-up, {other}, by {margin:.2} (confidence {sure:.2})."),
    };
    if model.takes_vectors() {
        return paragraph(
            out,
            &format!("{verdict} The run was fitted on your own vectors, so its words have no scores."),
        );
    }
    let mut ranked: Vec<&Word> = document.words.iter().collect();
    ranked.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
    paragraph(out, &format!("{verdict}{}{}\n", pull(&ranked, 1.0, topic), pull(&ranked, -1.0, rival)))?;
    sum(out, ranked, document.rest, margin)?;

    if !document.sentences.is_empty() {
        writeln!(out, "\nIt covers several topics:")?;
    }
    for sentence in &document.sentences {
        let words: String = text.chars().take(sentence.end).skip(sentence.start).collect();
        writeln!(out, "  {BOLD}{}{BOLD:#}\n    {}", title(model, sentence.topic), clip(&words, width() - 4))?;
    }
    Ok(())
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
        let (style, written) =
            (style(word.score, most), chars.by_ref().take(word.end.saturating_sub(word.start)));
        _ = write!(shown, "{style}{}{style:#}", written.collect::<String>());
        at = word.end;
    }
    shown.extend(chars);
    shown.trim().into()
}

/// A sentence that names the words pulling hardest in one direction, if any do.
fn pull(ranked: &[&Word], sign: f64, topic: usize) -> String {
    let least = 0.15 * ranked.first().map_or(0.0, |top| top.score.abs());
    let mut words: Vec<String> = Vec::new();
    for word in ranked
        .iter()
        .filter(|word| sign * word.score > least)
        .map(|word| format!("\"{}\"", clip(&word.text, 30)))
    {
        if words.len() < 3 && !words.iter().any(|seen| seen.eq_ignore_ascii_case(&word)) {
            words.push(word);
        }
    }
    match &words[..] {
        [] => String::new(),
        [word] => format!(" {word} speaks for topic {topic}."),
        [first @ .., last] => format!(" {} and {last} speak for topic {topic}.", first.join(", ")),
    }
}

/// The strongest words as bars, and the sum that gives the margin.
fn sum(out: &mut impl Write, mut ranked: Vec<&Word>, rest: f64, margin: f64) -> Result<()> {
    let most = ranked.first().map_or(1.0, |top| top.score.abs().max(1e-9));
    let others = ranked.split_off(ranked.len().min(LISTED_WORDS));
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    for word in ranked {
        let (colour, mark) = if word.score > 0.0 { (FOR, "+") } else { (AGAINST, "-") };
        let bar = mark.repeat((BAR * word.score.abs() / most).round() as usize);
        writeln!(out, "{:+8.2}  {} {colour}{bar}{colour:#}", word.score, pad(&word.text, 20))?;
    }
    if !others.is_empty() {
        let sum: f64 = others.iter().map(|word| word.score).sum();
        writeln!(out, "{sum:+8.2}  {DIM}{}{DIM:#}", counted(others.len(), "other word"))?;
    }
    writeln!(out, "{rest:+8.2}  {DIM}the rest: punctuation and the model's start and end marks{DIM:#}")?;
    writeln!(out, "{BOLD}{margin:+8.2}  margin{BOLD:#}")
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
