//! The time from a click or a key in the workbench until its result is on the screen, in Chromium.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::sets::Set;
use crate::statistics::{median, quantile};
use crate::table::Table;

const REPEATS: usize = 7;
/// The steps of `tests/browser/timing.js`, each with its target in seconds.
const TARGETS: [(&str, f64); 7] = [
    ("Rename", 0.3),
    ("Correction", 0.3),
    ("Merge: the preview", 1.5),
    ("Merge", 1.5),
    ("Undo of a merge", 1.5),
    ("Search by words", 1.5),
    ("Search by meaning", 1.5),
];

#[derive(clap::Args)]
pub struct Args {
    /// Cut the set to this many rows, to try the benchmark out
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let whyclust = super::build_whyclust()?;
    let folder = crate::scratch("workbench");
    let mut texts = Set::shared("stackoverflow")?.texts;
    if let Some(rows) = args.rows {
        texts.truncate(rows);
    }
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    super::inputs::write_texts(&folder.join("texts.jsonl"), &texts)?;
    let fit = ["fit", "texts.jsonl", "-o", "run"];
    crate::run(Command::new(&whyclust).args(fit).current_dir(&folder).stdout(Stdio::null()))?;

    let seconds_by_step = time_in_browser(&whyclust, &folder)?;
    let title = format!("{} texts, {REPEATS} times each", texts.len());
    let mut table = Table::new([&title, "Median, s", "Slowest, s", "Target, s", "Median within it"]);
    for (step, target) in TARGETS {
        let seconds = &seconds_by_step[step];
        let median = median(seconds.iter().copied());
        let slowest = quantile(seconds.iter().copied(), 1.0);
        let verdict = if median <= target { "yes" } else { "no" };
        table
            .row(step, [format!("{median:.2}"), format!("{slowest:.2}"), target.to_string(), verdict.into()]);
    }
    println!("{table}");
    Ok(())
}

/// The seconds of each repeat of each step, on the run in `folder`.
fn time_in_browser(whyclust: &Path, folder: &Path) -> Result<HashMap<String, Vec<f64>>> {
    let output = Command::new("node")
        .arg(crate::root().join("tests/browser/timing.js"))
        .args([whyclust, folder])
        .arg(REPEATS.to_string())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the browser's part failed; it needs Chromium, and `npm ci`");
    Ok(serde_json::from_slice(&output.stdout)?)
}
