//! The programs and files of a benchmark, and races between its jobs.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use whyclust::{Context, Embedding};
use whyclust_hub::{Cache, DEFAULT_MODEL};

use super::process::{Job, Kind, Runs};
use super::{Args, inputs};
use crate::sets::Set;

/// Command-line arguments of any mix of types.
pub type Arguments<'a> = &'a [&'a dyn AsRef<OsStr>];

pub struct Rig<'a> {
    pub args: &'a Args,
    /// Where inputs and outputs are kept.
    pub folder: PathBuf,
    /// The default model's checkpoint, which the peers load too.
    pub model: PathBuf,
    whyclust: PathBuf,
    python: PathBuf,
    /// Races so far, by the name of their first job.
    raced: HashMap<String, Vec<Runs>>,
    /// The runs behind the comparison in progress.
    pub used: Vec<Runs>,
}

pub fn scripts() -> PathBuf {
    crate::root().join("xtask/python")
}

/// Makes or updates a virtual environment with what pip is given, and returns its Python.
pub fn install(name: &str, wanted: Arguments) -> Result<PathBuf> {
    let folder = crate::scratch(name);
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        crate::run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    }
    crate::run(Command::new(&python).args(["-m", "pip", "install", "--quiet"]).args(wanted))?;
    Ok(python)
}

impl<'a> Rig<'a> {
    /// Builds and fetches everything, so that no run pays for it.
    pub fn new(args: &'a Args, folder: PathBuf) -> Result<Self> {
        let whyclust = super::build_whyclust()?;
        whyclust::features::fetch(&Embedding::default(), &Context::default())?;
        let model = Cache::from_env()?.model(DEFAULT_MODEL, None, &|_, _, _| {})?.folder;
        let python = match &args.python {
            Some(python) => python.clone(),
            None => install("peers", &[&"--requirement", &scripts().join("requirements.txt")])?,
        };
        let rig = Self { args, folder, model, whyclust, python, raced: HashMap::new(), used: Vec::new() };
        rig.peer("Preparing the peers", &[&"prepare", &rig.model]).run()?;
        Ok(rig)
    }

    /// `count`, or less under `--rows`.
    pub fn size(&self, count: usize) -> usize {
        count.min(self.args.rows.unwrap_or(count))
    }

    /// A shared set, and the file of its texts.
    pub fn set(&self, name: &str) -> Result<(Set, PathBuf)> {
        let set = Set::shared(name)?;
        let set = set.select(0..self.size(set.texts.len()));
        let file = self.texts(name, &set.texts)?;
        Ok((set, file))
    }

    /// A file of these texts.
    pub fn texts(&self, name: &str, texts: &[String]) -> Result<PathBuf> {
        let path = self.folder.join(format!("{name}.jsonl"));
        inputs::write_texts(&path, texts)?;
        Ok(path)
    }

    /// A file of so many generated texts.
    pub fn generated_texts(&self, count: usize) -> Result<PathBuf> {
        self.texts(&format!("combined-{count}"), &inputs::combined_texts(count, self.args.words)?)
    }

    /// What those are called in the tables.
    pub fn generated_name(&self, count: usize) -> String {
        format!("{count} texts of up to {} words", self.args.words)
    }

    /// A file of a set's default vectors.
    pub fn vectors(&self, set: &Set) -> Result<PathBuf> {
        let path = self.folder.join(format!("{}.npy", set.name));
        inputs::write_vectors(&path, set.vectors(&Embedding::default())?.dense_block())?;
        Ok(path)
    }

    /// A job of `peers.py`.
    pub fn peer(&self, name: impl Into<String>, arguments: Arguments) -> Job {
        let command = command_line(&[&self.python, &scripts().join("peers.py")], arguments);
        Job { name: name.into(), command, kind: Kind::Peer }
    }

    /// A job of the `whyclust` command.
    pub fn ours(&self, name: impl Into<String>, arguments: Arguments) -> Job {
        Job { name: name.into(), command: command_line(&[&self.whyclust], arguments), kind: Kind::Other }
    }

    /// `whyclust fit` into an empty folder.
    pub fn fit(&self, name: impl Into<String>, input: &Path, folder: &Path, flags: Arguments) -> Job {
        let command = command_line(&[&self.whyclust, &"fit", &input, &"-o", &folder], flags);
        Job { name: name.into(), command, kind: Kind::Fit { folder: folder.into(), cold: true } }
    }

    /// Runs the jobs in turn, `--repeats` times over. A race that two comparisons need is run once.
    pub fn race<const N: usize>(&mut self, jobs: [Job; N]) -> Result<[Runs; N]> {
        self.race_with_repeats(jobs, self.args.repeats)
    }

    pub fn race_with_repeats<const N: usize>(&mut self, jobs: [Job; N], repeats: u32) -> Result<[Runs; N]> {
        let race_name = &jobs[0].name;
        if !self.raced.contains_key(race_name) {
            self.raced.insert(race_name.clone(), run_in_turn(&jobs, repeats)?);
        }
        let runs_by_job = &self.raced[race_name];
        self.used.extend_from_slice(runs_by_job);
        Ok(std::array::from_fn(|job| runs_by_job[job].clone()))
    }
}

fn run_in_turn(jobs: &[Job], repeats: u32) -> Result<Vec<Runs>> {
    let mut runs_by_job: Vec<Runs> =
        jobs.iter().map(|job| Runs { name: job.name.clone(), runs: Vec::new() }).collect();
    for _ in 0..repeats {
        for (job, of_job) in jobs.iter().zip(&mut runs_by_job) {
            of_job.runs.push(job.run()?);
        }
    }
    Ok(runs_by_job)
}

pub fn command_line(start: Arguments, rest: Arguments) -> Vec<OsString> {
    let mut command: Vec<OsString> = start.iter().map(OsString::from).collect();
    command.extend(rest.iter().map(OsString::from));
    command
}
