//! Standard error while a job runs: its notes, and one line that shows the current stage and its time left.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use whyclust::{Context, Progress};

use crate::failure::flag;
use crate::terminal;

const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// A progress bar, with the stage and the total that it is for.
struct StageBar {
    stage: String,
    total: Option<u64>,
    bar: ProgressBar,
}

impl StageBar {
    fn start(progress: Progress) -> Self {
        let template = match (progress.download, progress.total) {
            (true, Some(_)) => "downloading {msg} [{bar:24}] {bytes} of {total_bytes}, {eta} left",
            (true, None) => "downloading {msg} {spinner} {bytes}",
            (false, Some(_)) => "{msg} [{bar:32}] {percent}%, {eta} left",
            (false, None) => "{msg} {spinner} {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::new(progress.total.unwrap_or(0))
            .with_style(style.progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        bar.set_message(terminal::plain(progress.stage));
        bar.enable_steady_tick(REDRAW_EVERY);
        Self { stage: progress.stage.into(), total: progress.total, bar }
    }

    fn is_for(&self, progress: Progress) -> bool {
        self.stage == progress.stage && self.total == progress.total
    }
}

/// The line of standard error that shows progress. Its clones share one bar.
#[derive(Clone, Default)]
struct ProgressLine(Arc<Mutex<Option<StageBar>>>);

impl ProgressLine {
    fn lock(&self) -> MutexGuard<'_, Option<StageBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, progress: Progress) {
        let mut shown = self.lock();
        if let Some(earlier) = shown.take_if(|shown| !shown.is_for(progress)) {
            earlier.bar.finish_and_clear();
        }
        let current = shown.get_or_insert_with(|| StageBar::start(progress));
        current.bar.set_position(progress.done);
    }

    fn clear(&self) {
        if let Some(shown) = self.lock().take() {
            shown.bar.finish_and_clear();
        }
    }
}

/// A context whose notes are printed, and whose progress is drawn when standard error is a terminal.
pub struct Console {
    pub context: Context,
    line: ProgressLine,
}

impl Console {
    pub fn new() -> Self {
        let line = ProgressLine::default();
        let line_for_progress = line.clone();
        let line_for_notes = line.clone();
        let context = Context::default()
            .with_progress(move |progress| {
                line_for_progress.show(progress);
                // The job goes on: Ctrl-C ends the process, so nothing needs cancelling.
                true
            })
            .with_notes(move |note| {
                line_for_notes.clear();
                terminal::tell(&note.worded(flag));
            });
        Self { context, line }
    }

    /// Takes the progress line away.
    pub fn clear(&self) {
        self.line.clear();
    }

    /// Says something on standard error.
    pub fn tell(&self, message: &str) {
        self.clear();
        terminal::tell(message);
    }

    /// Standard output, which drops styles when it is no terminal or `NO_COLOR` is set.
    pub fn stdout(&self) -> impl Write + use<> {
        self.clear();
        anstream::stdout().lock()
    }
}
