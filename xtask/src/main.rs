//! `cargo xtask`: downloads, tests, experiments and benchmarks.

mod experiment;
mod sets;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use whyclust::{Context, Embedding, Precision};

/// Downloads, tests, experiments and benchmarks of whyclust
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Fetch a model and ONNX Runtime and write the model's graphs, so that later runs need no network
    FetchModel {
        /// A hub name or a folder [default: all-MiniLM-L6-v2]
        name: Option<String>,
    },
    /// Fetch what the tests need, then run them
    Test {
        /// Also run the tests that need ../shared or a browser
        #[arg(long)]
        all: bool,
    },
    /// Run an experiment and print its tables
    #[command(subcommand)]
    Experiment(experiment::Experiment),
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// A place under `target` for what tasks keep between runs.
fn scratch(name: &str) -> PathBuf {
    root().join("target/xtask").join(name)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|cause| anyhow::anyhow!("cannot start {command:?}: {cause}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root());
    cargo
}

fn fetch_model(name: Option<String>) -> Result<()> {
    let bar = indicatif::ProgressBar::no_length()
        .with_style(indicatif::ProgressStyle::with_template("{msg} {wide_bar} {bytes}, {eta} left")?);
    let context = Context::default().with_progress(|progress| {
        bar.set_message(progress.stage.to_owned());
        bar.set_length(progress.total.unwrap_or(0));
        bar.set_position(progress.done);
        true
    });
    for precision in [None, Some(Precision::F32)] {
        let ready =
            whyclust::fetch(&Embedding { model: name.clone(), precision, ..Embedding::default() }, &context)?;
        bar.suspend(|| println!("ready: {ready}"));
    }
    bar.finish_and_clear();
    Ok(())
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::FetchModel { name } => fetch_model(name),
        Task::Test { all } => {
            fetch_model(None)?;
            let ignored = all.then_some("--include-ignored");
            run(cargo().args(["test", "--release", "--locked", "--workspace", "--"]).args(ignored))
        }
        Task::Experiment(experiment) => experiment.run(),
    }
}
