//! `explain`.

mod document;
mod topic;

use std::io::{Result as Io, Write};

use anyhow::{Result, bail};
use whyclust::{Context, Document, Label, Model, Predictor, Text};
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
        (None, row) => row_document(args, &model, row.unwrap_or_default(), &context)?,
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
        None => document::print(&mut out, &model, &document, args)?,
    }
    Ok(())
}

/// A row as the run has it or, with `--versus`, explained again against that topic.
fn row_document(args: &Explain, model: &Model, row: usize, context: &Context) -> Result<Document> {
    let run = Run::open(&args.run)?;
    let saved = run.document(row)?;
    let (Some(text), Some(_)) = (&saved.text, args.versus) else { return Ok(saved) };
    let label = match saved.topic {
        Some(topic) if model.method.keeps_labels() => Label::Topic(topic),
        Some(_) => Label::Rule,
        None => Label::Noise,
    };
    let vector = model.takes_vectors().then(|| run.vector(row)).transpose()?;
    let text = Text { text, vector: vector.as_deref() };
    Ok(Document { row, ..Predictor::new(model, context)?.explain(text, label, args.versus)? })
}
