//! Findings: how often a false one is reported, how often a planted one is found, and whether the costs' intervals hold.

mod costs;
mod false_findings;
mod planted;

use anyhow::Result;
use clap::ValueEnum;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use whyclust::Finding;
use whyclust::findings::{Study, Subject};
use whyclust::tally::{Column, Day, Role, RowFacts, Rows, Tally};

/// Planted dates lie in so many months, of so many days each.
const MONTHS: usize = 24;
const MONTH: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "false,planted,costs")]
    tables: Vec<Kind>,
    /// Seeds a cell
    #[arg(long, default_value_t = 500)]
    seeds: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Real texts with shuffled columns, or with a planted change of mix, length or mood
    False,
    /// A planted gap, rise or spike
    Planted,
    /// The intervals of costs, in a simulation
    Costs,
}

/// In how many of 100 seeds something holds.
fn of_a_hundred(seeds: u64, holds: impl Fn(&mut ChaCha8Rng) -> bool + Sync) -> String {
    let count =
        (0..seeds).into_par_iter().filter(|&seed| holds(&mut ChaCha8Rng::seed_from_u64(seed))).count();
    format!("{:.1}", 100.0 * count as f64 / seeds as f64)
}

/// The columns that some rows are given.
#[derive(Default)]
struct Design {
    days: Vec<usize>,
    groups: Vec<usize>,
    ratings: Vec<Option<f64>>,
}

fn column(role: Role, of_row: Vec<usize>) -> Option<Column> {
    let bins = (0..=*of_row.iter().max()?).map(|bin| bin.to_string()).collect();
    Some(Column::new(&format!("{role:?}"), role, bins, of_row))
}

impl Design {
    /// The findings on a tally's texts under these columns. `subjects` has each topic.
    fn findings(&self, tally: &Tally, subjects: &[Subject]) -> Vec<Finding> {
        let with_columns = |(row, facts): (usize, &RowFacts)| RowFacts {
            day: self.days.get(row).map(|&day| Day(day as i32)),
            rating: self.ratings.get(row).copied().flatten(),
            ..*facts
        };
        let facts = tally.rows().all().iter().enumerate().map(with_columns).collect();
        let months = column(Role::Date, self.days.iter().map(|day| day / MONTH).collect());
        let columns = months.into_iter().chain(column(Role::Group, self.groups.clone())).collect();
        let scale = tally.rows().scale.filter(|_| !self.ratings.is_empty());
        let tally = tally.narrowed(Rows::new(facts, columns, scale), tally.topic_ids().into());
        Study { tally: &tally, subjects, check: None }.insights().findings
    }
}

pub fn run(args: &Args) -> Result<()> {
    for kind in &args.tables {
        let (title, table) = match kind {
            Kind::False => ("Seeds of 100 with a false finding", false_findings::table(args.seeds)?),
            Kind::Planted => ("Seeds of 100 in which it is found", planted::table(args.seeds)?),
            Kind::Costs => ("Intervals of 100 that hold the true cost", costs::table(args.seeds)),
        };
        println!("{title}\n\n{table}");
    }
    Ok(())
}
