//! `explain`.

mod document;
mod topic;

use std::io::{Result as Io, Write};

use anyhow::{Result, bail};
use whyclust::{Document, Label, Model, Predictor, Text};
use whyclust_corpus::NoText;
use whyclust_run::{Run, write_line};

use crate::args::{Equation, Explain};
use crate::terminal::{self, plain};

/// A topic as it is spoken of: its id and name.
fn title(model: &Model, topic: usize) -> String {
    model
        .topic(topic)
        .map_or(format!("topic {topic}"), |info| format!("topic {topic} ({})", plain(&info.name)))
}

fn paragraph(out: &mut impl Write, text: &str) -> Io<()> {
    writeln!(out, "{}", textwrap::fill(text, terminal::width()))
}

pub fn run(args: &Explain) -> Result<()> {
    let model = whyclust_run::load_model(&args.run)?;
    if let Some(topic) = args.topic {
        return topic::run(args, &model, topic);
    }
    if args.equation.is_some_and(|equation| equation != Equation::Document) {
        bail!("equations 14 and 15 describe a topic; give --topic, or --equation 11");
    }
    let context = crate::progress::context();
    let document = match (&args.text, args.row) {
        (Some(text), _) if NoText::of(text).is_some() => {
            bail!("there is no text to explain; give some words")
        }
        (Some(text), _) => {
            Predictor::new(&model, &context)?.explain(Text::new(text), Label::Rule, args.versus)?
        }
        (None, row) if args.versus.is_none() => Run::open(&args.run)?.document(row.unwrap_or_default())?,
        (None, row) => Run::open(&args.run)?.explain(
            row.unwrap_or_default(),
            args.versus,
            &mut Predictor::new(&model, &context)?,
        )?,
    };
    let importances = match (&document.text, args.equation) {
        (Some(text), Some(_)) => Some(Predictor::new(&model, &context)?.word_importances(text)?),
        _ => None,
    };
    drop(context);
    let mut out = terminal::stdout();
    match importances {
        Some(parts) if args.json => {
            write_line(&mut out, &serde_json::json!({"parts": parts, "residual": document.residual}))?
        }
        Some(parts) => document::importances(&mut out, &parts, document.residual)?,
        None if args.json => write_line(&mut out, &document)?,
        None => document::print(&mut out, &model, &document, args.row.is_some(), args.versus.is_some())?,
    }
    Ok(())
}

/// What `whyclust explain` prints for a document, without colours.
pub fn explanation(model: &Model, document: &Document, is_row: bool, has_versus: bool) -> String {
    let mut printed = Vec::new();
    document::print(&mut printed, model, document, is_row, has_versus).expect("memory can be written to");
    anstream::adapter::strip_str(&String::from_utf8_lossy(&printed)).to_string()
}
