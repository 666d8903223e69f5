//! `explain`: why a text is in its topic, or what makes up a topic.

mod document;
mod statement;
mod topic;
mod topic_words;

use whyclust::{Explanation, Label, Model, Predictor, TopicId, word_importances};
use whyclust_export::write_line;
use whyclust_run::{Saved, load_model, new_text};

use crate::args::{Equation, Explain};
use crate::failure::{Result, usage};
use crate::progress::Console;
use topic_words::TopicWords;

pub fn run(args: &Explain, console: &Console) -> Result<()> {
    if let Some(id) = args.statement {
        return statement::run(args, id, console);
    }
    let model = load_model(&args.run, &console.context)?;
    let versus = args.versus.as_ref().map(|topic| model.frame.find(topic)).transpose()?;
    match &args.topic {
        Some(topic) => explain_topic(args, &model, model.frame.find(topic)?, versus, console),
        None => explain_text(args, &model, versus, console),
    }
}

/// Explains a row of the run, or a new text.
fn explain_text(args: &Explain, model: &Model, versus: Option<TopicId>, console: &Console) -> Result<()> {
    if args.equation.is_some_and(|equation| equation != Equation::Document) {
        return usage("equations 14 and 15 describe a topic; give --topic, or --equation 11");
    }
    let context = &console.context;
    let explanation = match &args.text {
        Some(text) => {
            let mut predictor = Predictor::new(model.clone(), context)?;
            let document = predictor.explain(new_text(text)?, Label::Rule, versus, context)?;
            model.explanation(document, false, versus)
        }
        None => Saved::open(&args.run, context)?.explain(args.row.unwrap_or_default(), versus, model)?,
    };

    if args.equation.is_some()
        && let Some(text) = &explanation.document.text
    {
        let mut predictor = Predictor::new(model.clone(), context)?;
        let parts = word_importances(&mut predictor, text, context)?;
        let residual = explanation.document.residual;
        let mut out = console.stdout();
        if args.json {
            write_line(&mut out, &serde_json::json!({"parts": parts, "residual": residual}))?;
        } else {
            document::write_importances(&mut out, &parts, residual)?;
        }
    } else if args.json {
        write_line(&mut console.stdout(), &explanation.document)?;
    } else {
        document::write_explanation(&mut console.stdout(), &explanation)?;
    }
    Ok(())
}

fn explain_topic(
    args: &Explain,
    model: &Model,
    id: TopicId,
    versus: Option<TopicId>,
    console: &Console,
) -> Result<()> {
    let run = Saved::open(&args.run, &console.context)?;
    let Some(entry) = run.topics()?.into_iter().find(|entry| entry.topic.id == id) else {
        return usage("topics.json does not belong to this run's model; fit again");
    };
    let words = TopicWords { run: &run, model, as_json: args.json, console };
    match (args.equation, versus) {
        (Some(Equation::Document), _) => {
            usage("equation 11 describes one text; give --row or a text, or --equation 14 or 15")
        }
        (Some(Equation::Centroid), _) => words.print_by_equation(id, whyclust::Equation::Centroid),
        (Some(Equation::Documents), _) => words.print_by_equation(id, whyclust::Equation::Documents),
        (None, Some(rival)) => words.print_contrast(id, rival),
        (None, None) if args.json => Ok(write_line(&mut console.stdout(), &entry)?),
        (None, None) => topic::write_description(&mut console.stdout(), &run, model, &entry),
    }
}

/// What `whyclust explain` prints, without colours.
pub fn printed(explanation: &Explanation) -> String {
    let mut printed = Vec::new();
    document::write_explanation(&mut printed, explanation).expect("memory can be written to");
    anstream::adapter::strip_str(&String::from_utf8_lossy(&printed)).to_string()
}
