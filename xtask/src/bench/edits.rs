//! The time of each kind of edit on an open analysis, and of taking it back.

use std::time::Instant;

use anyhow::Result;
use whyclust::{Edit, Options, TopicId};

use crate::sets::Set;
use crate::statistics::median;
use crate::table::Table;

const REPEATS: usize = 5;

pub fn run() -> Result<()> {
    let set = Set::shared("stackoverflow")?;
    let mut analysis = set.fit(&Options::default())?;
    let context = set.context();
    let fitted_frame = analysis.model().frame.clone();
    let row = analysis.topics()[0].examples[0];
    let first = TopicId(0);
    let second = TopicId(1);
    let edits = [
        ("Rename", Edit::Rename { topic: first.into(), name: "Mine".into() }),
        ("Move", Edit::Move { row, mention: None, topic: second.into() }),
        ("Merge", Edit::Merge { topics: vec![first.into(), second.into()], name: None }),
        ("Split", Edit::Split { topic: first.into(), k: 2 }),
    ];
    let mut table = Table::new([&format!("Median of {REPEATS}, ms"), "The edit", "Its undoing"]);
    for (name, edit) in edits {
        let mut edit_seconds = Vec::new();
        let mut undo_seconds = Vec::new();
        for _ in 0..REPEATS {
            let edit_start = Instant::now();
            analysis.edit(&edit, &context)?;
            edit_seconds.push(edit_start.elapsed().as_secs_f64());

            let undo_start = Instant::now();
            let as_fitted = analysis.under(fitted_frame.clone(), &context)?;
            analysis.adopt(as_fitted);
            undo_seconds.push(undo_start.elapsed().as_secs_f64());
        }
        table.row(name, [edit_seconds, undo_seconds].map(|seconds| format!("{:.1}", 1e3 * median(seconds))));
    }
    println!("{table}");
    Ok(())
}
