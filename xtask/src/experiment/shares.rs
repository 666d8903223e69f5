//! Checked shares: their errors, and whether their intervals hold people's shares.

use anyhow::{Context as _, Result};
use clap::ValueEnum;
use whyclust::check::{Case, Guess, estimate};
use whyclust::{Analysis, Checked, Edit, Options, Row, Unit};

use super::frame::study::{Study, codes_of, name_of, names};
use crate::feedback::{Feedback, NAMES};
use crate::statistics::{mean, share, shuffled};
use crate::table::Table;

/// Smaller sets are left out, since a sample would be much of them.
const LEAST_ROWS: usize = 700;
/// A code is rare below this share.
const RARE: f64 = 0.05;

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "feedback,others,useless,whole")]
    tables: Vec<Kind>,
    /// Random draws a set
    #[arg(long, default_value_t = 20)]
    draws: u64,
    /// Rows a draw
    #[arg(long, default_value_t = 200)]
    rows: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// The feedback sets, under a closed frame of their codes' names
    Feedback,
    /// The same for answers to open questions, and for other languages
    Others,
    /// The feedback sets with people's codes shuffled among the texts, so that no rule can be of use
    Useless,
    /// The feedback sets as whole texts, each of which gets one topic
    Whole,
}

/// One code in one draw.
pub struct Trial {
    /// People's share of all rows.
    truth: f64,
    checked: Checked,
    /// The same from the sample alone.
    tally: Checked,
}

fn sets(kind: Kind) -> Result<Vec<Feedback>> {
    let mut sets = Vec::new();
    if kind == Kind::Others {
        sets.extend(super::frame::other_sets()?.into_iter().flatten());
    } else {
        for name in NAMES {
            sets.push(Feedback::shared(name)?);
        }
    }
    sets.retain(|feedback| feedback.rows.len() >= LEAST_ROWS);
    for feedback in sets.iter_mut().filter(|_| kind == Kind::Useless) {
        let labels: Vec<_> = feedback.rows.iter().map(|review| review.labels.clone()).collect();
        for (review, other) in feedback.rows.iter_mut().zip(shuffled(labels.len(), 0)) {
            review.labels.clone_from(&labels[other]);
        }
    }
    Ok(sets)
}

/// A plain count of some rows, with Wilson's interval for a finite population.
fn tally(has_code: &[bool], drawn: &[Row]) -> Checked {
    let in_sample = share(drawn.iter().map(|row| has_code[row.0]));
    let guess = Guess { probability: in_sample as f32, is_found: false };
    let mut cases = vec![Case { weight: 1.0, stratum: 0, guess, has_code: None }; has_code.len()];
    for row in drawn {
        cases[row.0].has_code = Some(has_code[row.0]);
    }
    estimate(&cases)
}

/// Draws a sample, gives it people's codes, and takes both back.
pub fn trials(feedback: &Feedback, analysis: &mut Analysis, count: usize, seed: u64) -> Result<Vec<Trial>> {
    let context = feedback.set.context();
    let draw = analysis.preview(&Edit::Draw { count, seed: Some(seed) }, &context)?;
    let before = analysis.adopt(draw.outcome);
    let drawn = analysis.model().frame.sample.last_drawn(analysis.tally());
    let rows = drawn.iter().map(|&row| (row, codes_of(feedback, row.0))).collect();
    let outcome = analysis.preview(&Edit::Learn { rows, file: None }, &context)?.outcome;
    analysis.adopt(before);

    let check = outcome.check.context("nothing was drawn")?;
    let mut trials = Vec::new();
    for (code, name) in feedback.codes.iter().enumerate() {
        // Without a frame, a code exists only if the sample has it.
        let Some(topic) = outcome.model.frame.named(name_of(name)) else { continue };
        let Some(checked) = check.of_topic(topic) else { continue };
        let has_code = feedback.is_coded(&feedback.all_rows(), code);
        trials.push(Trial {
            truth: share(has_code.iter().copied()),
            checked,
            tally: tally(&has_code, &drawn),
        });
    }
    Ok(trials)
}

impl Trial {
    /// Whether the interval holds people's share.
    pub fn holds(&self) -> bool {
        (self.checked.low..=self.checked.high).contains(&self.truth)
    }
}

/// The errors of the tally and the check, the share of all intervals that hold, of the rare codes', and the two margins.
fn figures(trials: &[Trial]) -> [f64; 6] {
    [
        mean(trials.iter().map(|trial| (trial.tally.share - trial.truth).abs())),
        mean(trials.iter().map(|trial| (trial.checked.share - trial.truth).abs())),
        share(trials.iter().map(Trial::holds)),
        share(trials.iter().filter(|trial| trial.truth < RARE).map(Trial::holds)),
        mean(trials.iter().map(|trial| trial.tally.margin())),
        mean(trials.iter().map(|trial| trial.checked.margin())),
    ]
}

fn cells(figures: [f64; 6]) -> Vec<String> {
    let in_points =
        |figure: &f64| if figure.is_nan() { String::new() } else { format!("{:.2}", 100.0 * figure) };
    let [.., of_tally, of_check] = figures;
    figures.iter().map(in_points).chain([format!("{:.3}", of_check / of_tally)]).collect()
}

fn table(kind: Kind, args: &Args) -> Result<Table> {
    let mut table = Table::new([
        "Set",
        "Error: tally",
        "Checked",
        "Intervals that hold, %",
        "Codes under 5%",
        "Margin: tally",
        "Checked",
        "Ratio",
    ]);
    let mut by_set = Vec::new();
    for feedback in sets(kind)? {
        let mut analysis = match kind {
            Kind::Whole => feedback.set.fit(&Options { unit: Unit::Text, ..Options::default() })?,
            _ => Study::fit(&feedback, names(&feedback))?.analysis,
        };
        let mut of_set = Vec::new();
        for seed in 0..args.draws {
            of_set.extend(trials(&feedback, &mut analysis, args.rows, seed)?);
        }
        by_set.push(figures(&of_set));
        table.row(&feedback.set.name, cells(figures(&of_set)));
    }
    let mean_of =
        |figure: usize| mean(by_set.iter().map(|figures| figures[figure]).filter(|value| !value.is_nan()));
    table.row("mean", cells(std::array::from_fn(mean_of)));
    Ok(table)
}

pub fn run(args: &Args) -> Result<()> {
    for &kind in &args.tables {
        let title = kind.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
        println!("{}: {} rows, in points\n\n{}", title.unwrap_or_default(), args.rows, table(kind, args)?);
    }
    Ok(())
}
