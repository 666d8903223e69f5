//! Topics, tones and findings on feedback, against people's codes and ratings.

mod answers;
mod ratings;
mod tones;

use anyhow::Result;
use clap::ValueEnum;
use whyclust::{Cells, Columns, Options, Unit, Whyclust};

use super::constants::{Variant, best_without};
use crate::feedback::{Feedback, NAMES};
use crate::sets::{LabelledText, Set, data};
use crate::statistics::mean;
use crate::table::{Table, bold_percent, percent};

const VARIANTS: &[Variant] = &[
    Variant::new("As they are", |_| {}),
    Variant::new("No words", |config| config.word_weight = 0.0),
    Variant::new("Word weight 1.8", |config| config.word_weight = 1.8),
    Variant::new("No smoothing", |config| config.steps = 0),
    Variant::new("Half the steps", |config| config.steps /= 2),
    Variant::new("Twice the steps", |config| config.steps *= 2),
    Variant::new("Balance 1", |config| config.balance = 1.0),
    Variant::new("One tree", |config| config.trees = 1),
];

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "codes,tones,answers,statements,ratings,ignoring"
    )]
    tables: Vec<Kind>,
    /// Seed of every fit
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use the student in place of the transformer
    #[arg(long)]
    fast: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Code F1 and single F1 on the six feedback sets, with no flags
    Codes,
    /// Their tones against people's
    Tones,
    /// Answers to open questions, read whole and by clauses
    Answers,
    /// Statements against an expert's key points
    Statements,
    /// Code F1 with other constants, and with those that are best on the other five sets
    LeftOut,
    /// How well topics and tones explain the ratings of airline reviews
    Ratings,
    /// How far the airline decides the topics of complaints
    Ignoring,
}

pub fn run(args: &Args) -> Result<()> {
    let options = Options { seed: args.seed, fast: args.fast.then_some(true), ..Options::default() };
    for kind in &args.tables {
        match kind {
            Kind::Codes => println!("People's codes, with no flags, %\n\n{}", codes(&options)?),
            Kind::Tones => println!("People's tones, %\n\n{}", tones::table(&options)?),
            Kind::Answers => println!("Code F1; single F1, %\n\n{}", answers::units(&options)?),
            Kind::Statements => {
                println!("The 15 largest statements, %\n\n{}", answers::statements(&options)?);
            }
            Kind::LeftOut => println!("Code F1, %\n\n{}", left_out(&options)?),
            Kind::Ratings => ratings::print(&options)?,
            Kind::Ignoring => println!("Complaints to airlines, %\n\n{}", ignoring(&options)?),
        }
    }
    Ok(())
}

fn codes(options: &Options) -> Result<Table> {
    let mut table = Table::new(["Set (texts; codes)", "Unit", "Topics", "Code F1", "Single F1"]);
    let mut f1_scores = Vec::new();
    let mut single_scores = Vec::new();
    for name in NAMES {
        eprintln!("{name}");
        let feedback = Feedback::shared(name)?;
        let analysis = feedback.set.fit(options)?;
        let f1 = feedback.code_f1(&analysis, &feedback.all_rows());
        let single_f1 = feedback.single_f1(&analysis);
        let unit = if analysis.model().reading.cutter.by_clause { Unit::Clause } else { Unit::Text };
        let cells =
            [unit.name().into(), analysis.topics().len().to_string(), percent(f1), percent(single_f1)];
        table.row(format!("{name} ({}; {})", feedback.rows.len(), feedback.codes.len()), cells);
        f1_scores.push(f1);
        single_scores.push(single_f1);
    }
    let means =
        [String::new(), String::new(), bold_percent(mean(f1_scores)), bold_percent(mean(single_scores))];
    table.row("**mean**", means);
    Ok(table)
}

fn left_out(options: &Options) -> Result<Table> {
    let mut scores = vec![Vec::new(); VARIANTS.len()];
    for name in NAMES {
        eprintln!("{name}");
        let feedback = Feedback::shared(name)?;
        for (variant, by_set) in VARIANTS.iter().zip(&mut scores) {
            let analysis = feedback.set.fit(&variant.applied_to(options))?;
            by_set.push(feedback.code_f1(&analysis, &feedback.all_rows()));
        }
    }
    let mut table = Table::new(["Constants"].into_iter().chain(NAMES).chain(["Mean"]));
    for (variant, by_set) in VARIANTS.iter().zip(&scores) {
        table.row(variant.name, with_mean(by_set));
    }
    let left_out: Vec<f64> = (0..NAMES.len()).map(|set| scores[best_without(&scores, set)][set]).collect();
    table.row("**The best on the other sets**", with_mean(&left_out));
    Ok(table)
}

/// A cell for each score, and one for their mean.
fn with_mean(scores: &[f64]) -> Vec<String> {
    let mean = mean(scores.iter().copied());
    scores.iter().copied().chain([mean]).map(percent).collect()
}

/// The same complaints are labelled twice: by their reason, which topics should follow, and by the airline.
fn ignoring(options: &Options) -> Result<Table> {
    let reasons = Set::read(&data("files").join("airline_complaints.jsonl"))?;
    let complaints = Feedback::read("files", "airline_complaints")?.rows;
    let by_airline = complaints
        .into_iter()
        .map(|row| LabelledText { text: row.text, label: row.airline.unwrap_or_default() });
    let airlines = Set::new(&reasons.name, by_airline.collect());

    let whole_texts = Options { unit: Unit::Text, k: Some(reasons.labels.len()), ..options.clone() };
    let read_all = Options { read_all: true, ..whole_texts.clone() };
    let no_columns = Columns::default();
    let ignore_airline =
        Columns { ignored: vec![Cells::new("airline", &airlines.classes)], ..Columns::default() };
    let cases = [
        ("None", options, &no_columns),
        ("`--unit text -k 9`", &whole_texts, &no_columns),
        ("And `--read-all`", &read_all, &no_columns),
        ("And `--read-all --ignore airline`", &read_all, &ignore_airline),
        ("And `--ignore airline`", &whole_texts, &ignore_airline),
    ];
    let mut table = Table::new(["Flags", "AMI with the airline", "Accuracy against the reasons"]);
    for (flags, options, columns) in cases {
        let analysis = Whyclust::builder()
            .options(options.clone())
            .columns(columns.clone())
            .context(&reasons.context())
            .fit(&reasons.texts)?;
        table.row(flags, [airlines.score(&analysis)?.ami, reasons.score(&analysis)?.accuracy].map(percent));
    }
    Ok(table)
}
