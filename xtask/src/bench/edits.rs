//! The time of each kind of edit on an open analysis, and of taking it back.

use std::time::Instant;

use anyhow::Result;
use whyclust::{Edit, Options};

use crate::sets::Set;
use crate::table::{Table, quantile};

const REPEATS: usize = 5;

pub fn run() -> Result<()> {
    let set = Set::shared("stackoverflow")?;
    let ((mut analysis, _), context) = (set.fit(&Options::default())?, set.context());
    let (fitted, row) = (analysis.model().frame.clone(), analysis.topics()[0].examples[0]);
    let edits = [
        ("Rename", Edit::Rename { topic: 0, name: "Mine".into() }),
        ("Move", Edit::Move { row, mention: None, topic: 1 }),
        ("Merge", Edit::Merge { topics: vec![0, 1] }),
        ("Split", Edit::Split { topic: 0, k: 2 }),
    ];
    let mut table = Table::new([&format!("Median of {REPEATS}, ms"), "The edit", "Its undoing"]);
    for (name, edit) in edits {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..REPEATS {
            let start = Instant::now();
            analysis.edit(&edit, &context)?;
            let done = start.elapsed();
            analysis.set_frame(fitted.clone(), &context)?;
            times
                .iter_mut()
                .zip([done, start.elapsed() - done])
                .for_each(|(all, time)| all.push(time.as_secs_f64()));
        }
        table.row(name, times.map(|all| format!("{:.1}", 1e3 * quantile(all, 0.5))));
    }
    println!("{table}");
    Ok(())
}
