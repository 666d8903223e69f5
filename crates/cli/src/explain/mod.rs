//! `explain`.

mod document;
mod topic;

use whyclust::{Explanation, Label, Predictor};
use whyclust_run::{Saved, new_text, write_line};

use crate::args::{Equation, Explain};
use crate::failure::{Result, usage};
use crate::progress::Console;

pub fn run(args: &Explain, console: &Console) -> Result<()> {
    let context = &console.context;
    let model = whyclust_run::load_model(&args.run, context)?;
    let versus = args.versus.as_ref().map(|topic| model.frame.find(topic)).transpose()?;
    if let Some(topic) = &args.topic {
        return topic::run(args, &model, (model.frame.find(topic)?, versus), console);
    }
    if args.equation.is_some_and(|equation| equation != Equation::Document) {
        return usage("equations 14 and 15 describe a topic; give --topic, or --equation 11");
    }
    let predictor = || Predictor::new(model.clone(), context);
    let explanation = match &args.text {
        Some(text) => {
            let document = predictor()?.explain(new_text(text)?, Label::Rule, versus, context)?;
            Explanation::new(&model, document, false, versus)
        }
        None => Saved::open(&args.run, context)?.explain(args.row.unwrap_or_default(), versus, &model)?,
    };
    let text = explanation.document.text.as_ref().filter(|_| args.equation.is_some());
    let importances = text.map(|text| predictor()?.word_importances(text, context)).transpose()?;
    let (mut out, residual) = (console.stdout(), explanation.document.residual);
    Ok(match importances {
        Some(parts) if args.json => {
            write_line(&mut out, &serde_json::json!({"parts": parts, "residual": residual}))
        }
        Some(parts) => document::importances(&mut out, &parts, residual),
        None if args.json => write_line(&mut out, &explanation.document),
        None => document::print(&mut out, &explanation),
    }?)
}

/// What `whyclust explain` prints, without colours.
pub fn printed(explanation: &Explanation) -> String {
    let mut printed = Vec::new();
    document::print(&mut printed, explanation).expect("memory can be written to");
    anstream::adapter::strip_str(&String::from_utf8_lossy(&printed)).to_string()
}
