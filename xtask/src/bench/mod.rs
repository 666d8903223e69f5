//! Time, memory and agreement against the Python packages that do the same jobs.

mod comparisons;
mod fits;
mod inputs;
mod modes;
mod process;
mod rig;
mod vectors;
mod wide;
mod workbench;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::table::Table;
use comparisons::Comparison;
use process::Runs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run whyclust and its Python peers in turn, on the same files and cores
    Peers(Args),
    /// Time each command and edit through the command line, Python and the workbench, as the input grows
    Wide(wide::Args),
    /// Time edits and searches in the workbench on stackoverflow, until Chromium shows them
    Workbench(workbench::Args),
    #[command(hide = true)]
    Measure {
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
}

#[derive(clap::Args)]
pub struct Args {
    /// The comparisons to run; the others are printed as they were last saved [default: all]
    #[arg(long, value_enum, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Comparison>,
    /// Runs of each job
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// A Python that has xtask/python/requirements.txt [default: a new one in target/xtask/peers]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// Cut every input to this many rows, to try the benchmark out; such results are saved apart
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// Most words in a generated text
    #[arg(long, value_name = "N", default_value_t = 6)]
    words: usize,
}

/// One of our figures, and what it is compared with.
#[derive(Serialize, Deserialize)]
struct Measurement {
    name: String,
    ours: f64,
    other: Option<f64>,
}

impl Measurement {
    fn alone(name: impl Into<String>, ours: f64) -> Self {
        Self { name: name.into(), ours, other: None }
    }

    fn pair(name: impl Into<String>, ours: f64, other: f64) -> Self {
        Self { name: name.into(), ours, other: Some(other) }
    }
}

/// A comparison's file.
#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(rename = "findings")]
    measurements: Vec<Measurement>,
    jobs: Vec<Runs>,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Peers(args) => peers(&args),
            Self::Wide(args) => wide::run(&args),
            Self::Workbench(args) => workbench::run(&args),
            Self::Measure { command } => process::measure(&command),
        }
    }
}

/// Builds the `whyclust` command, and returns its path.
fn build_whyclust() -> Result<PathBuf> {
    crate::run(crate::cargo().args(["build", "--release", "--quiet", "--bin", "whyclust"]))?;
    let name = format!("whyclust{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(name))
}

fn results_file(folder: &Path, comparison: Comparison) -> PathBuf {
    let name = comparison.to_possible_value().expect("every comparison has a name");
    folder.join("results").join(format!("{}.json", name.get_name()))
}

fn peers(args: &Args) -> Result<()> {
    let folder = match args.rows {
        Some(rows) => crate::scratch(&format!("bench-{rows}")),
        None => crate::scratch("bench"),
    };
    let mut rig = rig::Rig::new(args, folder.clone())?;
    let to_run = if args.only.is_empty() { Comparison::value_variants() } else { &args.only };
    for &comparison in to_run {
        let measurements = comparison.run(&mut rig)?;
        let saved = Saved { measurements, jobs: std::mem::take(&mut rig.used) };
        crate::write(&results_file(&folder, comparison), serde_json::to_vec_pretty(&saved)?)?;
    }

    let mut results: Vec<Saved> = Vec::new();
    for &comparison in Comparison::value_variants() {
        let file = results_file(&folder, comparison);
        if file.exists() {
            results.push(crate::read_json(&file)?);
        }
    }
    let measurements = measurement_table(&results);
    let jobs = job_table(&results)?;
    println!("Medians. The ratio is the second figure over the first.\n\n{measurements}\n{jobs}");
    Ok(())
}

/// Four digits, or all before the point.
fn figure(value: f64) -> String {
    let decimals = [1000.0, 100.0, 10.0, 1.0].into_iter().filter(|&limit| value < limit).count();
    format!("{value:.decimals$}")
}

fn measurement_table(results: &[Saved]) -> Table {
    let mut table = Table::new(["Measure", "whyclust", "Against", "Ratio"]);
    for Measurement { name, ours, other } in results.iter().flat_map(|saved| &saved.measurements) {
        let cells = match other {
            Some(other) => [figure(*ours), figure(*other), format!("{:.2}", other / ours)],
            None => [figure(*ours), String::new(), String::new()],
        };
        table.row(name, cells);
    }
    table
}

fn job_table(results: &[Saved]) -> Result<Table> {
    let mut table = Table::new(["Process", "Runs", "Wall, s", "CPU, s", "Peak, MB", "Stages, s"]);
    for job in results.iter().flat_map(|saved| &saved.jobs) {
        let cells = [
            job.runs.len().to_string(),
            format!("{:.2}", job.seconds()),
            format!("{:.2}", job.median(|run| run.cpu_seconds)),
            figure(job.megabytes()),
            stages_slowest_first(job)?,
        ];
        table.row(&job.name, cells);
    }
    // A job that two comparisons share is saved with both.
    let mut seen = HashSet::new();
    table.rows.retain(|row| seen.insert(row.clone()));
    Ok(table)
}

fn stages_slowest_first(job: &Runs) -> Result<String> {
    let mut stages = Vec::new();
    for stage in job.runs[0].stages.keys() {
        stages.push((stage, job.get(stage)?));
    }
    stages.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let listed: Vec<String> = stages.iter().map(|(stage, seconds)| format!("{stage} {seconds:.2}")).collect();
    Ok(listed.join(", "))
}
