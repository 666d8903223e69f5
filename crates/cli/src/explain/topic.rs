//! One topic's description, for reading.

use std::io::{self, Write};

use whyclust::check::Weakness;
use whyclust::{Document, Model, Row, Scored, Tone, Tones, Topic, percent};
use whyclust_export::{TopicEntry, TopicFigures};
use whyclust_run::Saved;

use crate::failure::Result;
use crate::summary::write_statement;
use crate::terminal::{BOLD, DIM, FOR, clip, counted, pad, paragraph, plain, width};

const LISTED_WORDS: usize = 15;
/// The columns that the top word's bar takes.
const LONGEST_BAR: f64 = 20.0;
/// The columns that a score, a word and its bar take together.
const BARS_WIDTH: usize = 50;

const TONE_HEADINGS: [(Tone, &str); 3] =
    [(Tone::Negative, "Complaints"), (Tone::Positive, "Praise"), (Tone::Neutral, "Neutral mentions")];

pub fn write_description(out: &mut impl Write, run: &Saved, model: &Model, entry: &TopicEntry) -> Result<()> {
    let topic = &entry.topic;
    let by_clause = model.reading.cutter.by_clause;
    write_heading(out, topic, by_clause)?;
    if let Some(figures) = &entry.figures {
        write_share(out, figures)?;
    }
    writeln!(out)?;
    writeln!(out, "{DIM}{:52}keywords (c-TF-IDF){DIM:#}", "What carries it against the other topics")?;
    write_bars(out, &topic.words, &topic.keywords)?;
    write_related_topics(out, model, topic)?;
    for subtopic in &topic.subtopics {
        let keywords = clip(&subtopic.keywords.join(", "), width() - 14);
        writeln!(out, "{:4.0}% of it: {keywords}", 100.0 * subtopic.share)?;
    }
    write_statements(out, run, topic)?;
    write_quotes(out, topic)?;
    if !by_clause {
        write_examples(out, run, topic)?;
    }
    Ok(())
}

fn write_statements(out: &mut impl Write, run: &Saved, topic: &Topic) -> Result<()> {
    let mut statements = run.statements()?;
    statements.retain(|entry| entry.topic == topic.id);
    if statements.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}What people say{BOLD:#}")?;
    for entry in &statements {
        write_statement(out, entry, &format!("statement {}", entry.id))?;
    }
    writeln!(out, "To read its texts: whyclust explain RUN --statement ID")?;
    Ok(())
}

/// What a topic's counts are of.
fn noun(topic: &Topic) -> &'static str {
    if topic.stacked { "respondent" } else { "text" }
}

/// The name and the size, then the description and the tones if it has those.
fn write_heading(out: &mut impl Write, topic: &Topic, by_clause: bool) -> io::Result<()> {
    let name = plain(&topic.name);
    let count = counted(topic.mentioned, noun(topic));
    let size = if by_clause || topic.stacked { format!("mentioned by {count}") } else { count };
    writeln!(out, "{BOLD}Topic {}: {name}{BOLD:#} ({size})", topic.id)?;
    if !topic.description.is_empty() {
        let author = if topic.model_written { " (model-written)" } else { "" };
        paragraph(out, &format!("{}{author}", plain(&topic.description)))?;
    }
    if let Some(Tones { positive, negative, neutral }) = topic.tone {
        writeln!(out, "Praise: {positive}. Complaints: {negative}. Neutral: {neutral}.")?;
    }
    Ok(())
}

/// The share to quote, and what it rests on.
fn write_share(out: &mut impl Write, figures: &TopicFigures) -> io::Result<()> {
    let reading = percent(figures.share);
    let Some(checked) = figures.checked else {
        return writeln!(
            out,
            "Share: {reading}, in the model's reading. To check it: whyclust ask RUN --random -o check.csv"
        );
    };
    writeln!(out, "Share: {checked}.")?;
    let [precision, recall] = [checked.precision, checked.recall].map(percent);
    writeln!(
        out,
        "The model reads it in {reading}, with a precision of {precision} and a recall of {recall}."
    )?;
    match checked.weak {
        Some(Weakness::Share) => writeln!(out, "It is too rare in the sample to quote."),
        Some(Weakness::Rule) => {
            writeln!(out, "Quote only the share, since the rule often picks the wrong texts.")
        }
        None => Ok(()),
    }
}

pub fn joined_words(words: &[Scored]) -> String {
    let words: Vec<String> = words.iter().map(|scored| plain(&scored.word)).collect();
    words.join(", ")
}

/// Words as bars, with keywords beside them.
pub fn write_bars(out: &mut impl Write, words: &[Scored], keywords: &[Scored]) -> io::Result<()> {
    let top_score = words.first().map_or(1.0, |top| top.score.abs().max(1e-9));
    let lines = words.len().max(keywords.len()).min(LISTED_WORDS);
    for line in 0..lines {
        let word_and_bar = match words.get(line) {
            Some(Scored { word, score }) => {
                let bar = "+".repeat((LONGEST_BAR * score / top_score).round() as usize);
                format!("{score:7.3}  {} {FOR}{bar:20}{FOR:#}", pad(word, 20))
            }
            None => " ".repeat(BARS_WIDTH),
        };
        let keyword = keywords.get(line).map(|keyword| clip(&keyword.word, 28)).unwrap_or_default();
        writeln!(out, "{word_and_bar}  {keyword}")?;
    }
    writeln!(out)
}

/// The nearest topic, and those that its respondents mention too.
fn write_related_topics(out: &mut impl Write, model: &Model, topic: &Topic) -> io::Result<()> {
    if let Some(nearest) = &topic.nearest {
        let mut sentences = format!("The nearest is {}.", plain(&model.title(nearest.topic)));
        if !nearest.words.is_empty() {
            sentences += &format!(" What sets this one apart: {}.", joined_words(&nearest.words));
        }
        paragraph(out, &format!("{sentences}\n"))?;
    }
    let mut companions = Vec::new();
    for other in &topic.together {
        companions.push(format!(
            "{} in {}",
            plain(&model.title(other.topic)),
            counted(other.rows, noun(topic))
        ));
    }
    if !companions.is_empty() {
        paragraph(out, &format!("It goes with {}.\n", companions.join(", ")))?;
    }
    Ok(())
}

/// The quotes that have a tone, under a heading for each.
fn write_quotes(out: &mut impl Write, topic: &Topic) -> io::Result<()> {
    for (tone, heading) in TONE_HEADINGS {
        let mut quotes = topic.quotes.iter().filter(|quote| quote.tone == Some(tone)).peekable();
        if quotes.peek().is_some() {
            writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
        }
        for quote in quotes {
            write_row(out, quote.row, &quote.text)?;
        }
    }
    Ok(())
}

/// Whole texts: the most typical ones, and the closest calls.
fn write_examples(out: &mut impl Write, run: &Saved, topic: &Topic) -> Result<()> {
    let is_shown = |row| topic.examples.contains(&row) || topic.borderline.contains(&row);
    let documents: Vec<Document> = run.documents(is_shown)?.collect::<whyclust_run::Result<_>>()?;
    for (heading, rows) in [("Typical texts", &topic.examples), ("Borderline texts", &topic.borderline)] {
        if !rows.is_empty() {
            writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
        }
        for &row in rows {
            if let Some(document) = documents.iter().find(|document| document.row == row) {
                write_row(out, row, document.text.as_deref().unwrap_or_default())?;
            }
        }
    }
    Ok(())
}

fn write_row(out: &mut impl Write, row: Row, text: &str) -> io::Result<()> {
    writeln!(out, "  {DIM}row {row:<7}{DIM:#} {}", clip(text, width() - 14))
}
