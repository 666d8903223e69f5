//! One topic's description, for reading.

use std::collections::BTreeSet;
use std::io::{Result as Io, Write};

use whyclust::{Importance, Model, Predictor, Scored, Tones, Topic};
use whyclust_run::{Saved, write_line};

use crate::args::{Equation, Explain};
use crate::failure::{Result, usage};
use crate::progress::Console;
use crate::terminal::{BOLD, DIM, FOR, clip, counted, pad, paragraph, plain, width};

const LISTED_WORDS: usize = 15;

pub fn run(
    args: &Explain,
    model: &Model,
    (id, versus): (usize, Option<usize>),
    console: &Console,
) -> Result<()> {
    let run = Saved::open(&args.run, &console.context)?;
    let Some(topic) = run.topics()?.into_iter().find(|topic| topic.id == id) else {
        return usage("topics.json does not belong to this run's model; fit again");
    };
    let equation = match args.equation {
        Some(Equation::Document) => {
            return usage("equation 11 describes one text; give --row or a text, or --equation 14 or 15");
        }
        Some(Equation::Centroid) => Some(whyclust::Equation::Centroid),
        Some(Equation::Documents) => Some(whyclust::Equation::Documents),
        None => None,
    };
    if let Some(equation) = equation {
        let (found, mut out) = (weigh(&run, model, id, equation)?, console.stdout());
        if args.json {
            return Ok(write_line(&mut out, &found)?);
        }
        let Importance { words, with_stop_words, all_words, rest } = found;
        paragraph(
            &mut out,
            &format!("{BOLD}The words of {}{BOLD:#}\n{}\n", plain(&model.title(id)), listed(&words)),
        )?;
        paragraph(&mut out, &format!("{BOLD}With stop words{BOLD:#}\n{}\n", listed(&with_stop_words)))?;
        return Ok(writeln!(
            out,
            "All words sum to {all_words:.4}, and with the rest to {:.4}.",
            all_words + rest
        )?);
    }
    if let Some(other) = versus {
        let sides = [(id, other), (other, id)];
        let own = weigh(&run, model, id, whyclust::Equation::Versus(id, other))?;
        let theirs = weigh(&run, model, other, whyclust::Equation::Versus(other, id))?;
        let mut out = console.stdout();
        if args.json {
            let both = serde_json::json!({"topic": id, "versus": other, "words": own.words, "versus_words": theirs.words});
            return Ok(write_line(&mut out, &both)?);
        }
        for ((topic, other), found) in sides.into_iter().zip([own, theirs]) {
            let heading =
                format!("What puts texts in {} and not in topic {other}", plain(&model.title(topic)));
            paragraph(&mut out, &format!("{BOLD}{heading}{BOLD:#}"))?;
            bars(&mut out, &found.words[..found.words.len().min(10)], &[])?;
        }
        return Ok(());
    }
    let mut out = console.stdout();
    if args.json { Ok(write_line(&mut out, &topic)?) } else { describe(&mut out, &run, model, &topic) }
}

/// Weighs the words of a topic's distinct texts or clauses.
fn weigh(run: &Saved, model: &Model, topic: usize, equation: whyclust::Equation) -> Result<Importance> {
    let mut texts = BTreeSet::new();
    for document in run.documents(|_| true)? {
        let document = document?;
        let clauses =
            document.mentions.iter().filter(|mention| model.reading.cutter.clauses && mention.topic == topic);
        texts.extend(clauses.map(|mention| document.text_of(mention)));
        texts
            .extend(document.text.filter(|_| !model.reading.cutter.clauses && document.topic == Some(topic)));
    }
    let (texts, context) = (Vec::from_iter(texts.iter().map(String::as_str)), run.context());
    Ok(Predictor::new(model.clone(), context)?.importance(&texts, equation, context)?)
}

fn listed(words: &[Scored]) -> String {
    words.iter().map(|scored| plain(&scored.word)).collect::<Vec<_>>().join(", ")
}

/// Words as bars, with keywords beside them.
fn bars(out: &mut impl Write, words: &[Scored], keywords: &[Scored]) -> Io<()> {
    let most = words.first().map_or(1.0, |top| top.score.abs().max(1e-9));
    for line in 0..words.len().max(keywords.len()).min(LISTED_WORDS) {
        let left = words.get(line).map_or(" ".repeat(50), |Scored { word, score }| {
            let bar = "+".repeat((20.0 * score / most).round() as usize);
            format!("{score:7.3}  {} {FOR}{bar:20}{FOR:#}", pad(word, 20))
        });
        writeln!(
            out,
            "{left}  {}",
            keywords.get(line).map_or(String::new(), |keyword| clip(&keyword.word, 28))
        )?;
    }
    writeln!(out)
}

fn describe(out: &mut impl Write, run: &Saved, model: &Model, topic: &Topic) -> Result<()> {
    let size = format!(
        "{}{}",
        if model.reading.cutter.clauses { "mentioned by " } else { "" },
        counted(topic.mentioned, "text")
    );
    writeln!(out, "{BOLD}Topic {}: {}{BOLD:#} ({size})", topic.id, plain(&topic.name))?;
    if !topic.description.is_empty() {
        paragraph(
            out,
            &format!(
                "{}{}",
                plain(&topic.description),
                if topic.model_written { " (model-written)" } else { "" }
            ),
        )?;
    }
    if let Some(Tones { positive, negative, neutral }) = topic.tone {
        writeln!(out, "Praise: {positive}. Complaints: {negative}. Neutral: {neutral}.")?;
    }
    writeln!(out)?;
    writeln!(out, "{DIM}{:52}keywords (c-TF-IDF){DIM:#}", "What carries it against the other topics")?;
    bars(out, &topic.words, &topic.keywords)?;
    if let Some(nearest) = &topic.nearest {
        let apart = if nearest.words.is_empty() {
            String::new()
        } else {
            format!(" What sets this one apart: {}.", listed(&nearest.words))
        };
        paragraph(out, &format!("The nearest is {}.{apart}\n", plain(&model.title(nearest.topic))))?;
    }
    if !topic.together.is_empty() {
        let others =
            Vec::from_iter(topic.together.iter().map(|other| {
                format!("{} in {}", plain(&model.title(other.topic)), counted(other.rows, "text"))
            }));
        paragraph(out, &format!("It goes with {}.\n", others.join(", ")))?;
    }
    for part in &topic.subtopics {
        writeln!(
            out,
            "{:4.0}% of it: {}",
            100.0 * part.share,
            clip(&part.keywords.join(", "), width() - 14)
        )?;
    }
    for (tone, heading) in
        [("negative", "Complaints"), ("positive", "Praise"), ("neutral", "Neutral mentions")]
    {
        for (at, quote) in topic.quotes.iter().filter(|quote| quote.tone.as_deref() == Some(tone)).enumerate()
        {
            let heading = if at == 0 { format!("{BOLD}{heading}{BOLD:#}\n") } else { String::new() };
            writeln!(out, "{heading}  {DIM}row {:<7}{DIM:#} {}", quote.row, clip(&quote.text, width() - 14))?;
        }
    }
    if model.reading.cutter.clauses {
        return Ok(());
    }
    let wanted = |row| topic.examples.contains(&row) || topic.borderline.contains(&row);
    let documents = run.documents(wanted)?.collect::<whyclust_run::Result<Vec<_>>>()?;
    for (heading, rows) in [("Typical texts", &topic.examples), ("Borderline texts", &topic.borderline)] {
        if !rows.is_empty() {
            writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
        }
        for document in rows.iter().filter_map(|&row| documents.iter().find(|document| document.row == row)) {
            writeln!(
                out,
                "  {DIM}row {:<7}{DIM:#} {}",
                document.row,
                clip(document.text.as_deref().unwrap_or_default(), width() - 14)
            )?;
        }
    }
    Ok(())
}
