//! A given code frame: how right its codes and shares are from names alone and with coded rows, and how steady.

mod steadiness;
pub mod study;
mod tables;

use anyhow::Result;
use clap::ValueEnum;

use crate::feedback::{Feedback, NAMES};

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "feedback,others,described,asked,steadiness"
    )]
    tables: Vec<Kind>,
    /// Random draws of the coded rows
    #[arg(long, default_value_t = 5)]
    draws: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The six feedback sets, from names alone and with 100 and 300 coded rows
    Feedback,
    /// The same for answers to open questions, and for other languages
    Others,
    /// With words and examples in the frame
    Described,
    /// With rows that ask chose
    Asked,
    /// How many airline reviews move when one more is coded
    Steadiness,
}

/// The parts of one set, which are fitted apart.
type Parts = Vec<Feedback>;

fn feedback_sets() -> Result<Vec<Parts>> {
    NAMES.into_iter().map(|name| Ok(vec![Feedback::shared(name)?])).collect()
}

pub fn other_sets() -> Result<Vec<Parts>> {
    let files = [
        ("answers", "stressors"),
        ("answers", "happy_moments"),
        ("answers", "arguments"),
        ("languages", "spanish_reviews"),
        ("languages", "german_consultation"),
        ("languages", "chinese_reviews"),
    ];
    files.into_iter().map(|(folder, name)| Ok(Feedback::read(folder, name)?.by_question())).collect()
}

pub fn run(args: &Args) -> Result<()> {
    const SCORES: &str =
        "F1 on the rows that were not coded, %, and in brackets the mean error of a share, in points";
    for kind in &args.tables {
        let table = match kind {
            Kind::Feedback => tables::by_coded_rows(&feedback_sets()?, args.draws)?,
            Kind::Others => tables::by_coded_rows(&other_sets()?, args.draws)?,
            Kind::Described => tables::by_description(&feedback_sets()?, args.draws)?,
            Kind::Asked => tables::by_choice_of_rows(&feedback_sets()?, args.draws)?,
            Kind::Steadiness => {
                println!("Other reviews that move\n\n{}", steadiness::table()?);
                continue;
            }
        };
        println!("{SCORES}\n\n{table}");
    }
    Ok(())
}
