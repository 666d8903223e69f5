//! Running a process, and what it took.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};
use wait4::Wait4;

use crate::statistics::median;

/// Settings that would slow a peer: a lesser BLAS kernel than it picks itself, or compiling on every import.
const HANDICAPS: [&str; 3] = ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE"];

/// One run of a process.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// Peak resident memory, in millions of bytes.
    pub megabytes: f64,
    /// Seconds in each stage, as the process reports them.
    pub stages: BTreeMap<String, f64>,
    /// Whatever else it reports, by name.
    pub figures: BTreeMap<String, f64>,
}

/// The runs of one job.
#[derive(Clone, Serialize, Deserialize)]
pub struct Runs {
    pub name: String,
    pub runs: Vec<Run>,
}

impl Runs {
    pub fn median(&self, value: impl Fn(&Run) -> f64) -> f64 {
        median(self.runs.iter().map(value))
    }

    pub fn seconds(&self) -> f64 {
        self.median(|run| run.seconds)
    }

    pub fn megabytes(&self) -> f64 {
        self.median(|run| run.megabytes)
    }

    /// The median of a stage's seconds, or of a figure.
    pub fn get(&self, name: &str) -> Result<f64> {
        let mut values = Vec::new();
        for run in &self.runs {
            let value = run.stages.get(name).or(run.figures.get(name));
            values.push(*value.with_context(|| format!("{} did not report {name:?}", self.name))?);
        }
        Ok(median(values))
    }
}

/// A command to measure.
pub struct Job {
    pub name: String,
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    pub kind: Kind,
}

pub enum Kind {
    /// A job of `peers.py`.
    Peer,
    /// `whyclust fit` into a folder, which is emptied first unless its store is to be reused.
    Fit {
        folder: PathBuf,
        cold: bool,
    },
    Other,
}

impl Job {
    pub fn run(&self) -> Result<Run> {
        eprintln!("{}", self.name);
        if let Kind::Fit { folder, cold: true } = &self.kind
            && folder.exists()
        {
            std::fs::remove_dir_all(folder)?;
        }
        // A child starts with its parent's peak memory as its own, so a small process of ours goes between.
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["bench", "measure", "--"]).args(&self.command).env("ORT_DISABLE_TELEMETRY", "1");
        for name in HANDICAPS {
            command.env_remove(name);
        }
        let output = command.output()?;
        ensure!(
            output.status.success(),
            "{} failed:\n{}",
            self.name,
            String::from_utf8_lossy(&output.stderr)
        );
        // The last line is that of `measure`. A peer prints its stages and figures just before it.
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut lines = printed.lines().rev();
        let mut run: Run = serde_json::from_str(lines.next().unwrap_or_default())?;
        match &self.kind {
            Kind::Peer => {
                let reported: Run = serde_json::from_str(lines.next().unwrap_or_default())?;
                run.stages = reported.stages;
                run.figures = reported.figures;
            }
            Kind::Fit { folder, .. } => {
                let mut metrics: serde_json::Value = crate::read_json(&folder.join("metrics.json"))?;
                run.stages = serde_json::from_value(metrics["seconds"].take())?;
                run.figures.insert("disk".into(), bytes_in(folder)? as f64 / 1e6);
            }
            Kind::Other => {}
        }
        Ok(run)
    }
}

fn bytes_in(path: &Path) -> Result<u64> {
    let metadata = path.symlink_metadata()?;
    if !metadata.is_dir() {
        return Ok(metadata.len());
    }
    path.read_dir()?.map(|entry| bytes_in(&entry?.path())).sum()
}

/// Runs a command, and prints a [`Run`] after its output.
pub fn measure(command: &[OsString]) -> Result<()> {
    let start = Instant::now();
    let child = Command::new(&command[0]).args(&command[1..]).stdin(Stdio::null()).spawn();
    let used = child.with_context(|| format!("cannot start {:?}", command[0]))?.wait4()?;
    let run = Run {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
        ..Run::default()
    };
    ensure!(used.status.success(), "{command:?} ended with {}", used.status);
    println!("{}", serde_json::to_string(&run)?);
    Ok(())
}
