//! Time, memory and agreement against the Python packages that do the same jobs.

mod comparisons;
mod edits;
mod inputs;
mod modes;
mod process;
mod rig;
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
    /// Time each kind of edit on an open analysis of stackoverflow
    Edits,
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
struct Finding {
    name: String,
    ours: f64,
    other: Option<f64>,
}

impl Finding {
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
    findings: Vec<Finding>,
    jobs: Vec<Runs>,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Peers(args) => peers(&args),
            Self::Edits => edits::run(),
            Self::Workbench(args) => workbench::run(&args),
            Self::Measure { command } => process::measure(&command),
        }
    }
}

fn file(folder: &Path, comparison: &Comparison) -> PathBuf {
    let name = comparison.to_possible_value().expect("every comparison has a name");
    folder.join("results").join(format!("{}.json", name.get_name()))
}

fn peers(args: &Args) -> Result<()> {
    let folder = crate::scratch(&args.rows.map_or("bench".into(), |rows| format!("bench-{rows}")));
    let mut rig = rig::Rig::new(args, folder.clone())?;
    for comparison in if args.only.is_empty() { Comparison::value_variants() } else { &args.only } {
        let saved = Saved { findings: comparison.run(&mut rig)?, jobs: std::mem::take(&mut rig.used) };
        crate::write(&file(&folder, comparison), serde_json::to_vec_pretty(&saved)?)?;
    }
    let files = Comparison::value_variants().iter().map(|comparison| file(&folder, comparison));
    print(
        &files
            .filter(|file| file.exists())
            .map(|file| crate::read_json(&file))
            .collect::<Result<Vec<_>>>()?,
    )
}

/// Four digits, or all before the point.
fn figure(value: f64) -> String {
    let decimals = [1000.0, 100.0, 10.0, 1.0].into_iter().filter(|&limit| value < limit).count();
    format!("{value:.decimals$}")
}

fn print(all: &[Saved]) -> Result<()> {
    let mut findings = Table::new(["Measure", "whyclust", "Against", "Ratio"]);
    for Finding { name, ours, other } in all.iter().flat_map(|saved| &saved.findings) {
        let (other, ratio) =
            other.map(|other| (figure(other), format!("{:.2}", other / ours))).unwrap_or_default();
        findings.row(name, [figure(*ours), other, ratio]);
    }
    let mut jobs = Table::new(["Process", "Runs", "Wall, s", "CPU, s", "Peak, MB", "Stages, s"]);
    for job in all.iter().flat_map(|saved| &saved.jobs) {
        let stages = job.runs[0].stages.keys().map(|stage| Ok((job.get(stage)?, stage)));
        let mut stages = stages.collect::<Result<Vec<_>>>()?;
        stages.sort_by(|a, b| b.0.total_cmp(&a.0));
        let stages: Vec<String> =
            stages.iter().map(|(seconds, stage)| format!("{stage} {seconds:.2}")).collect();
        let seconds =
            [job.seconds(), job.median(|run| run.cpu_seconds)].map(|seconds| format!("{seconds:.2}"));
        let cells = [job.runs.len().to_string()].into_iter().chain(seconds);
        jobs.row(&job.name, cells.chain([figure(job.megabytes()), stages.join(", ")]));
    }
    let mut seen = HashSet::new();
    jobs.rows.retain(|row| seen.insert(row.clone()));
    println!("Medians. The ratio is the second figure over the first.\n\n{findings}\n{jobs}");
    Ok(())
}
