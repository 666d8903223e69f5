//! One line on standard error that shows the current stage and its time left.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use whyclust::{Context, Progress};

fn start(progress: Progress) -> ProgressBar {
    let template = match (progress.download, progress.total) {
        (true, Some(_)) => "downloading {msg} [{bar:24}] {bytes} of {total_bytes}, {eta} left",
        (true, None) => "downloading {msg} {spinner} {bytes}",
        (false, Some(_)) => "{msg} [{bar:32}] {percent}%, {eta} left",
        (false, None) => "{msg} {spinner} {elapsed}",
    };
    let style =
        ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ");
    let bar =
        ProgressBar::new(progress.total.unwrap_or(0)).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.set_message(crate::terminal::plain(progress.stage));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// A context whose progress is drawn when standard error is a terminal. Dropping it clears the line.
pub fn context() -> Context<'static> {
    let current = Mutex::new(None::<((String, Option<u64>), ProgressBar)>);
    Context::default().with_progress(move |progress| {
        let (mut current, stage) =
            (current.lock().unwrap_or_else(PoisonError::into_inner), (progress.stage.into(), progress.total));
        if let Some((_, bar)) = current.take_if(|(shown, _)| *shown != stage) {
            bar.finish_and_clear();
        }
        current.get_or_insert_with(|| (stage, start(progress))).1.set_position(progress.done);
        true
    })
}
