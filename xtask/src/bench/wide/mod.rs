//! Every command and edit, through each front, as the input grows.

mod commands;
mod job;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use super::process::{Job, Kind, Run};
use super::rig::{command_line, install, scripts};
use crate::table::Table;

/// Times below this are mostly the start of a process, and say nothing about growth.
const LEAST_SECONDS: f64 = 0.1;

#[derive(clap::Args)]
pub struct Args {
    /// The numbers of reviews, rising
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1000,10000,100000")]
    sizes: Vec<usize>,
    /// The fronts to time
    #[arg(long, value_enum, value_delimiter = ',', default_value = "command,python,workbench")]
    fronts: Vec<Front>,
    /// A Python that has this whyclust and pandas [default: a new one in target/xtask/wide-python]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Front {
    Command,
    Python,
    Workbench,
}

/// What each step took through one front, by the step's name. A front that is one process has its peak for every step.
type Steps = BTreeMap<String, Run>;

/// Runs `wide.py`, which takes a front through the same steps as [`commands::time`].
fn time_script(front: Front, python: &Path, whyclust: &Path, folder: &Path) -> Result<Steps> {
    let name = format!("{front:?}").to_lowercase();
    let command = command_line(&[&python, &scripts().join("wide.py")], &[&name, &whyclust, &folder]);
    let whole = Job { name, command, kind: Kind::Peer }.run()?;
    let step = |(name, seconds)| (name, Run { seconds, megabytes: whole.megabytes, ..Run::default() });
    Ok(whole.stages.into_iter().map(step).collect())
}

pub fn run(args: &Args) -> Result<()> {
    let whyclust = super::build_whyclust()?;
    whyclust::features::fetch(&Default::default(), &Default::default())?;
    let python = match &args.python {
        Some(python) => python.clone(),
        None if args.fronts.contains(&Front::Python) => install("wide-python", &[&"pandas", &crate::root()])?,
        None => "python3".into(),
    };
    let mut by_front = vec![Vec::new(); args.fronts.len()];
    for &size in &args.sizes {
        for (&front, by_size) in args.fronts.iter().zip(&mut by_front) {
            let folder = crate::scratch("wide");
            job::write(&folder, size)?;
            by_size.push(match front {
                Front::Command => commands::time(&whyclust, &folder)?,
                _ => time_script(front, &python, &whyclust, &folder)?,
            });
        }
    }
    println!(
        "Seconds for {:?} reviews, and in brackets the peak MB of the last.\n\n{}",
        args.sizes,
        table(args, &by_front)
    );
    for (front, by_size) in args.fronts.iter().zip(&by_front) {
        for line in too_steep(&args.sizes, by_size) {
            println!("Faster than n log n: {front:?}, {line}");
        }
    }
    Ok(())
}

fn table(args: &Args, by_front: &[Vec<Steps>]) -> Table {
    let mut header = vec!["Step".to_owned()];
    header.extend(args.fronts.iter().map(|front| format!("{front:?}")));
    let mut table = Table::new(header);
    for step in commands::step_names() {
        let cell = |(&front, by_size): (&Front, &Vec<Steps>)| {
            let runs: Vec<&Run> = by_size.iter().filter_map(|steps| steps.get(step)).collect();
            let seconds: Vec<String> = runs.iter().map(|run| brief(run.seconds)).collect();
            let peak = runs.last().filter(|_| front == Front::Command);
            seconds.join("/") + &peak.map(|run| format!(" ({:.0})", run.megabytes)).unwrap_or_default()
        };
        table.row(step, args.fronts.iter().zip(by_front).map(cell));
    }
    let peaks = |by_size: &Vec<Steps>| {
        let peak = |steps: &Steps| steps.values().map(|run| run.megabytes).fold(0.0, f64::max);
        by_size.iter().map(|steps| format!("{:.0}", peak(steps))).collect::<Vec<_>>().join("/")
    };
    table.row("Peak MB", by_front.iter().map(peaks));
    table
}

/// Two digits, and no more than two decimals.
fn brief(seconds: f64) -> String {
    let decimals = usize::from(seconds < 10.0) + usize::from(seconds < 1.0);
    format!("{seconds:.decimals$}")
}

/// The steps whose time grew by more than n log n from one size to the next.
fn too_steep(sizes: &[usize], by_size: &[Steps]) -> Vec<String> {
    let work = |size: usize| size as f64 * (size as f64).ln();
    let mut lines = Vec::new();
    for (sizes, steps) in sizes.windows(2).zip(by_size.windows(2)) {
        for (name, larger) in &steps[1] {
            let growth = larger.seconds / steps[0][name].seconds.max(LEAST_SECONDS);
            if growth > work(sizes[1]) / work(sizes[0]) {
                lines.push(format!("{name}: {growth:.1} times from {} to {} rows", sizes[0], sizes[1]));
            }
        }
    }
    lines
}

#[test]
fn a_step_is_too_steep_if_it_outgrows_n_log_n() {
    let steps = |times: [f64; 3]| -> Steps {
        let run = |seconds| Run { seconds, ..Run::default() };
        ["linear", "square", "brief"].map(String::from).into_iter().zip(times.map(run)).collect()
    };
    let found = too_steep(&[1_000, 10_000], &[steps([1.0, 1.0, 0.001]), steps([12.0, 100.0, 0.5])]);
    assert_eq!(found, ["square: 100.0 times from 1000 to 10000 rows"]);
}
