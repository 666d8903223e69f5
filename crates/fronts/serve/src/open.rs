//! The run that is in memory, and what a tab is told of it.

use serde_json::{Value, json};
use whyclust::{Check, Context, Edit, TopicAgreement};
use whyclust_export::Map;
use whyclust_run::Run;

use crate::error::Result;

pub(crate) struct Open {
    /// What requests call it.
    pub name: String,
    pub run: Run,
}

/// Whether an edit is about the topics themselves, and not about some rows.
fn shapes_frame(edit: &Edit) -> bool {
    !edit.is_lesson()
        && !matches!(edit, Edit::Move { .. } | Edit::Tone { .. } | Edit::Draw { .. } | Edit::Pool { .. })
}

/// How the random sample stands, and what it shows of each topic.
fn check_state(check: &Check) -> Value {
    json!({
        "drawn": check.drawn,
        "waiting": check.progress.waiting,
        "progress": check.sentence_on_progress(),
        "speaksFor": check.speaks_for,
        "later": check.later,
        "toTopUp": check.rows_to_top_up(),
        "margin": check.margin(),
        "topics": check.topics().collect::<Vec<_>>(),
    })
}

impl Open {
    /// Fails if the run's map cannot be drawn, which every screen needs.
    pub fn new(name: String, mut run: Run) -> Result<Self> {
        run.defers = true;
        let open = Self { name, run };
        open.map()?;
        Ok(open)
    }

    /// A run must not be left without its map, so this cannot be cancelled.
    pub fn map(&self) -> Result<Map> {
        Ok(self.run.results.map(&self.run.context(&Context::default()))?)
    }

    /// Names the run's present state, alike whenever it is opened. The steps count too, since an edit may change nothing.
    pub fn revision(&self) -> String {
        let results = &self.run.results;
        format!("{}-{}", results.revision, results.record.steps.len())
    }

    pub fn state(&self) -> Result<Value> {
        let results = &self.run.results;
        let analysis = &results.analysis;
        let mut steps = Vec::new();
        for (words, step) in self.run.history().into_iter().zip(&results.record.steps) {
            let agreement = TopicAgreement::overall(&step.agreement);
            let wave = step.wave().map(|wave| json!({"onlyUpdates": wave.only_updates}));
            let merged = if let Some(Edit::Merge { topics, .. }) = step.edit() { &topics[..] } else { &[] };
            let is_of_frame = step.edit().is_some_and(shapes_frame);
            steps.push(json!({"words": words, "wave": wave, "agreement": agreement, "merged": merged, "isOfFrame": is_of_frame}));
        }
        let coded =
            analysis.corpus().texts().filter(|text| analysis.model().frame.is_coded_by_person(&text.key));
        let corrections = analysis.model().frame.corrections.values();
        let untaught = corrections.filter(|said| said.is_untaught());
        Ok(json!({
            "report": results.screens(&analysis.outcome().insights(), &self.map()?)?,
            "folder": self.name,
            "revision": self.revision(),
            "steps": steps,
            "redo": self.run.redoable(),
            "check": analysis.outcome().check.as_ref().map(check_state),
            "agreement": results.agreement(),
            "coded": coded.count(),
            "modelLabelled": analysis.outcome().model_labelled_rows(),
            "untaught": untaught.count(),
        }))
    }
}
