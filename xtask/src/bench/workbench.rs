//! The time from a click or a key in the workbench until its result is on the screen, in Chromium.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::sets::Set;
use crate::table::{Table, quantile};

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
    crate::run(crate::cargo().args(["build", "--release", "--quiet", "--bin", "whyclust"]))?;
    let name = format!("whyclust{}", std::env::consts::EXE_SUFFIX);
    let (whyclust, folder) = (std::env::current_exe()?.with_file_name(name), crate::scratch("workbench"));
    let set = Set::shared("stackoverflow")?;
    let texts = &set.texts[..set.texts.len().min(args.rows.unwrap_or(usize::MAX))];
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    super::inputs::write_texts(&folder.join("texts.jsonl"), texts)?;
    let fit = ["fit", "texts.jsonl", "-o", "run"];
    crate::run(Command::new(&whyclust).args(fit).current_dir(&folder).stdout(Stdio::null()))?;

    let mut node = Command::new("node");
    node.arg(crate::root().join("tests/browser/timing.js")).arg(whyclust).arg(folder);
    let output = node.arg(REPEATS.to_string()).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the browser's part failed; it needs Chromium, and `npm ci`");
    let times: std::collections::HashMap<String, Vec<f64>> = serde_json::from_slice(&output.stdout)?;
    let title = format!("{} texts, {REPEATS} times each", texts.len());
    let mut table = Table::new([&title, "Median, s", "Slowest, s", "Target, s", "Median within it"]);
    for (name, target) in TARGETS {
        let [median, slowest] = [0.5, 1.0].map(|share| quantile(times[name].iter().copied(), share));
        let verdict = if median <= target { "yes" } else { "no" };
        table
            .row(name, [format!("{median:.2}"), format!("{slowest:.2}"), target.to_string(), verdict.into()]);
    }
    println!("{table}");
    Ok(())
}
