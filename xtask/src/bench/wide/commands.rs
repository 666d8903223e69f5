//! The job at the command line, a process a step.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::{Steps, job};
use crate::bench::process::{Job, Kind};

/// Each step's name and arguments, in order. `@` starts a file of the job. A step with none is only in other fronts.
const STEPS: [(&str, &str); 30] = [
    ("fit", "fit @rows.csv -o @run --text text --unit clause --rating rating --date date --group region"),
    ("open", ""),
    ("explain a row", "explain @run --row 5"),
    ("explain a text", "explain @run loud"),
    ("search by meaning", ""),
    ("rename", "edit @run rename 0 Mine"),
    ("theme", "edit @run theme 0 Ours"),
    ("move", "edit @run move 5 3"),
    ("tone", "edit @run tone 6 negative"),
    ("pool", "edit @run pool region Coast East West"),
    ("merge", "edit @run merge 1 2"),
    ("undo", "edit @run undo"),
    ("split", "edit @run split 1"),
    ("drop", "edit @run drop 2"),
    ("add a code", "edit @run add Alarms --words alarm,timer"),
    ("export", "edit @run export @topics.csv"),
    ("apply", "edit @run apply @frame.csv"),
    ("close", "edit @run close"),
    ("uncoded", "edit @run uncoded"),
    ("accept", "edit @run accept 0"),
    ("ask", "ask @run -o @asked.csv"),
    ("ask at random", "ask @run --random -o @sample.csv"),
    ("learn", "edit @run learn @codes.csv"),
    ("report", "report @run -o @report.html"),
    ("slides", "report @run -o @slides.pptx"),
    ("workbook", "report @run -o @book.xlsx"),
    ("predict", "predict @run @wave.csv -o @predicted.csv"),
    ("embed", "embed @wave.csv -o @wave.npy"),
    ("add a wave", "add @run @wave.csv"),
    ("forget", "edit @run forget 7 --yes"),
];

pub fn step_names() -> impl Iterator<Item = &'static str> {
    STEPS.iter().map(|&(name, _)| name)
}

pub fn time(whyclust: &Path, folder: &Path) -> Result<Steps> {
    let mut steps = Steps::new();
    for (name, arguments) in STEPS.into_iter().filter(|(_, arguments)| !arguments.is_empty()) {
        if name == "learn" {
            job::code_sample(folder)?;
        }
        let mut command = vec![OsString::from(whyclust)];
        for word in arguments.split(' ') {
            command.push(word.strip_prefix('@').map_or(word.into(), |file| folder.join(file).into()));
        }
        steps.insert(name.into(), Job { name: name.into(), command, kind: Kind::Other }.run()?);
    }
    Ok(steps)
}
