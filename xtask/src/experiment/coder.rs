//! Learning from a language model's codes: a simulated coder's, or a real model's.

use std::collections::BTreeSet;

use anyhow::{Context as _, Result};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust::{Edit, ModelCodes, Outcome, Row};
use whyclust_llm::{Client, KEY_VARIABLE};
use whyclust_llm_coder::{Code, Coding, Journal, Scheme, Text};

use super::frame::study::{Study, codes_of, name_of, names};
use super::shares::{Trial, trials};
use crate::feedback::{Feedback, Overlap};
use crate::statistics::{column_means, mean, share, shuffled};
use crate::table::Table;

/// The simulated coder finds this share of each code's rows, and gives it wrongly to as many as it misses.
const SIMULATED_F1: f64 = 0.8;
const TRUE_ROWS: usize = 100;
const CHECKED_ROWS: usize = 200;
/// The random checks after each draw of coded rows.
const CHECKS: u64 = 4;
/// A small model on a small machine is slow.
const TIMEOUT: u32 = 900;

#[derive(clap::Args)]
pub struct Args {
    /// Feedback sets
    #[arg(long, value_delimiter = ',', default_value = "patients,apps,dining")]
    sets: Vec<String>,
    /// The rows that the model codes
    #[arg(long, default_value_t = 1000)]
    rows: usize,
    /// Random draws of those rows
    #[arg(long, default_value_t = 5)]
    draws: u64,
    /// A server to send them to, in place of the simulated coder
    #[arg(long, requires = "llm")]
    endpoint: Option<String>,
    /// Its model
    #[arg(long)]
    llm: Option<String>,
}

/// Rows, each with the places of its codes in [`Feedback::codes`].
type Labelled = Vec<(usize, Vec<usize>)>;

/// A coder whose errors fall at random.
fn simulated(feedback: &Feedback, rows: &[usize], seed: u64) -> Labelled {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut labelled: Labelled = rows.iter().map(|&row| (row, Vec::new())).collect();
    for code in 0..feedback.codes.len() {
        let usual = share(feedback.is_coded(&feedback.all_rows(), code));
        let false_rate = (1.0 - SIMULATED_F1) * usual / (1.0 - usual);
        for ((_, codes), has_code) in labelled.iter_mut().zip(feedback.is_coded(rows, code)) {
            let chance = if has_code { SIMULATED_F1 } else { false_rate.min(1.0) };
            codes.extend(random.gen_bool(chance).then_some(code));
        }
    }
    labelled
}

/// A real model's codes, from their names alone. Its answers are kept, so a second run sends nothing.
fn asked(feedback: &Feedback, rows: &[usize], client: &Client) -> Result<Labelled> {
    let codes = feedback.codes.iter().map(|code| Code { name: name_of(code).into(), ..Code::default() });
    let scheme = Scheme { codes: codes.collect(), ..Scheme::default() };
    let texts = rows.iter().map(|&row| Text { row, text: &feedback.rows[row].text }).collect();
    let mut journal = Journal::open(&crate::scratch("store").join("coder.answers"))?;
    let coded = Coding::new(client, scheme, texts).run(&mut journal, 4, &whyclust::Context::default())?;
    Ok(rows.iter().zip(coded.answers).filter_map(|(&row, codes)| Some((row, codes?))).collect())
}

fn f1_of_coder(feedback: &Feedback, labelled: &Labelled) -> f64 {
    let rows: Vec<usize> = labelled.iter().map(|&(row, _)| row).collect();
    let of_code = |code: usize| {
        let is_given: Vec<bool> = labelled.iter().map(|(_, codes)| codes.contains(&code)).collect();
        Overlap::new(&is_given, &feedback.is_coded(&rows, code)).f1()
    };
    mean((0..feedback.codes.len()).map(of_code))
}

fn lesson_of_model(feedback: &Feedback, labelled: &Labelled, outcome: &Outcome) -> Result<Edit> {
    let topic_of =
        |&code: &usize| outcome.model.frame.named(name_of(&feedback.codes[code])).context("no such code");
    let mut rows = Vec::new();
    for (row, codes) in labelled {
        rows.push((Row(*row), codes.iter().map(topic_of).collect::<Result<_>>()?));
    }
    Ok(Edit::LearnFromModel(ModelCodes { rows, ..ModelCodes::default() }))
}

/// The table's figures for one draw. Every F1 of a rule is on the rows that neither the model nor people have coded.
fn figures(
    feedback: &Feedback,
    study: &mut Study,
    labelled: &Labelled,
    true_rows: &[usize],
    seed: u64,
) -> Result<[f64; 6]> {
    let context = feedback.set.context();
    let told: Vec<usize> = labelled.iter().map(|&(row, _)| row).chain(true_rows.iter().copied()).collect();
    let rows = true_rows.iter().map(|&row| (Row(row), codes_of(feedback, row))).collect();
    let of_people = Edit::Learn { rows, file: None };
    let f1_after = |study: &Study, edit: &Edit| {
        anyhow::Ok(study.score(&study.analysis.preview(edit, &context)?.outcome, &told).f1)
    };
    let untaught = study.analysis.outcome().clone();
    let from_names = study.score(&untaught, &told).f1;
    let from_people = f1_after(study, &of_people)?;

    study.analysis.edit(&lesson_of_model(feedback, labelled, &untaught)?, &context)?;
    let from_model = study.score(study.analysis.outcome(), &told).f1;
    let from_both = f1_after(study, &of_people)?;
    let mut checked = Vec::new();
    for check in 0..CHECKS {
        checked.extend(trials(feedback, &mut study.analysis, CHECKED_ROWS, seed * CHECKS + check)?);
    }
    study.analysis.adopt(untaught);
    let holding = share(checked.iter().map(Trial::holds));
    Ok([f1_of_coder(feedback, labelled), from_names, from_model, from_people, from_both, holding])
}

pub fn run(args: &Args) -> Result<()> {
    let key = std::env::var(KEY_VARIABLE).ok();
    let named = args.endpoint.as_ref().zip(args.llm.as_ref());
    let client = named.map(|(endpoint, llm)| Client::new(endpoint, llm, key)).transpose()?;
    let client = client.map(|client| client.with_timeout(TIMEOUT));
    let header = [
        "Set",
        "The coder",
        "Rule: names alone",
        "Coder's rows",
        "100 true rows",
        "Both",
        "Intervals that hold",
    ];
    let mut table = Table::new(header);
    let cells = |figures: [f64; 6]| figures.map(|figure| format!("{:.1}", 100.0 * figure));
    let mut by_set = Vec::new();
    for name in &args.sets {
        let feedback = Feedback::shared(name)?;
        let mut study = Study::fit(&feedback, names(&feedback))?;
        let mut by_draw = Vec::new();
        for seed in 0..args.draws {
            // `ask` sends each text once.
            let mut seen = BTreeSet::new();
            let mut order = shuffled(feedback.rows.len(), seed);
            order.retain(|&row| {
                study.analysis.corpus().text_of(Row(row)).is_some_and(|text| seen.insert(text))
            });
            let drawn = order.get(..TRUE_ROWS + args.rows).context("the set has too few rows")?;
            let (true_rows, rows) = drawn.split_at(TRUE_ROWS);
            let labelled = match &client {
                Some(client) => asked(&feedback, rows, client)?,
                None => simulated(&feedback, rows, seed),
            };
            by_draw.push(figures(&feedback, &mut study, &labelled, true_rows, seed)?);
        }
        by_set.push(column_means(&by_draw));
        table.row(name, cells(column_means(&by_draw)));
    }
    table.row("mean", cells(column_means(&by_set)));
    println!("F1 after {} rows of the coder, and checks of {CHECKED_ROWS} rows, %\n\n{table}", args.rows);
    Ok(())
}
