//! Editing an analysis.

use whyclust_context::Context;
use whyclust_describe::Topic;
use whyclust_edit::{Action, Edit, Editor, NewSubject, Step, TopicAgreement};
use whyclust_glossary::{Pool, Row, TextId, TopicId};
use whyclust_model::{Frame, same_topics};
use whyclust_outcome::Outcome;

use crate::analysis::Analysis;
use crate::basis::Tallied;
use crate::error::Result;

/// What an edit would do.
#[derive(Debug, Clone)]
pub struct Preview {
    /// The edit, with its topics by their ids.
    pub edit: Edit,
    /// All that the edited model says of the rows.
    pub outcome: Outcome,
    /// The texts that have other topics then.
    pub moved: Vec<TextId>,
}

impl Preview {
    /// The rows that have other topics then.
    pub fn moved_rows(&self) -> usize {
        self.moved.iter().map(|&text| self.outcome.verdicts.corpus().text(text).copies).sum()
    }
}

impl Analysis {
    fn with_editor<T>(
        &self,
        context: &Context,
        work: impl FnOnce(&mut Editor) -> whyclust_edit::Result<T>,
    ) -> Result<T> {
        let basis = self.basis(context)?;
        let mut features = self.features();
        let editor = basis.editor(&self.outcome.model, &self.outcome.verdicts, &mut features, context);
        Ok(work(&mut Editor { subjects: &self.subjects, ..editor })?)
    }

    /// Works out what an edit would do, and changes nothing.
    pub fn preview(&self, edit: &Edit, context: &Context) -> Result<Preview> {
        let (edit, frame) = match whyclust_edit::reworded(edit, &self.model().frame)? {
            Some(reworded) => reworded,
            None => self.frame_after(edit, context)?,
        };
        let outcome = self.under(frame, context)?;
        let has_moved = |&text: &TextId| {
            let before = &self.outcome.verdicts.on_text(text).topics;
            let after = &outcome.verdicts.on_text(text).topics;
            !same_topics(before, after)
        };
        let moved = self.corpus().ids().filter(has_moved).collect();
        Ok(Preview { edit, outcome, moved })
    }

    /// An edit as it is saved, and the frame that it leads to.
    fn frame_after(&self, edit: &Edit, context: &Context) -> Result<(Edit, Frame)> {
        let mut edit = self.with_editor(context, |editor| editor.resolve(edit))?;
        if let Edit::Pool { column, name, values } = edit {
            let earlier = &self.model().frame.pools;
            let (pool, note) = self.columns.check_pool(&Pool { column, name, values }, earlier)?;
            context.note(note);
            edit = Edit::Pool { column: pool.column, name: pool.name, values: pool.values };
        }
        let frame = self.with_editor(context, |editor| editor.frame_after(&edit, self.tally()))?;
        Ok((edit, frame))
    }

    /// Makes an edit, and returns the record of it. A failure changes nothing.
    pub fn edit(&mut self, edit: &Edit, context: &Context) -> Result<Step> {
        let preview = self.preview(edit, context)?;
        let step = self.step_of(&preview, context)?;
        preview.edit.take_accepted(&mut self.subjects);
        self.outcome = preview.outcome;
        Ok(step)
    }

    /// The record of an edit that is about to be made.
    pub fn step_of(&self, preview: &Preview, context: &Context) -> Result<Step> {
        let is_lesson = preview.edit.is_lesson();
        let agreement =
            if is_lesson { self.agreement(&preview.outcome.model.frame, context)? } else { Vec::new() };
        Ok(Step { action: Action::Edit(preview.edit.clone()), agreement })
    }

    /// All that another frame of this analysis says of the rows, such as one from before an edit.
    pub fn under(&self, frame: Frame, context: &Context) -> Result<Outcome> {
        if let Some(outcome) = self.outcome.reworded(&frame) {
            return Ok(outcome);
        }
        let basis = self.basis(context)?;
        let model = self.model().with_frame(frame);
        let revised = self.with_editor(context, |editor| editor.revise(&model))?;
        let unchanged: Vec<&Topic> =
            self.topics().iter().filter(|topic| !revised.touched.contains(&topic.id)).collect();
        let mut tally = self.outcome.tally.clone();
        let has_other_pools = model.frame.pools != self.model().frame.pools;
        if has_other_pools || !revised.texts.is_empty() {
            let mut rows = tally.rows().clone();
            if has_other_pools {
                rows =
                    self.columns.read_pooled(self.corpus().text_ids_by_row(), &model.frame.pools)?.0.into();
            }
            let kept: Vec<TopicId> = unchanged
                .iter()
                .map(|topic| topic.id)
                .filter(|&id| model.frame.position(id).is_some())
                .collect();
            let earlier = Some((self.tally(), &kept[..]));
            tally = basis.tally(&model, &revised.verdicts, rows, earlier, &mut self.features(), context)?;
        }
        let guesses =
            self.outcome.check.as_ref().filter(|_| revised.texts.is_empty()).map(|check| &check.guesses);
        let tallied =
            Tallied { model, verdicts: revised.verdicts, tally, unchanged, guesses, theme_count: None };
        basis.describe(tallied, &mut self.features(), context)
    }

    /// Goes to an outcome of [`Self::under`] or [`Self::preview`], and returns the one that it had.
    pub fn adopt(&mut self, outcome: Outcome) -> Outcome {
        std::mem::replace(&mut self.outcome, outcome)
    }

    /// The waves' new subjects that are not topics yet.
    pub fn new_subjects(&self) -> &[NewSubject] {
        &self.subjects
    }

    /// What the clauses with no topic are about, the subject with most rows first. [`Edit::Accept`] numbers them after the
    /// waves' new subjects.
    pub fn uncoded_subjects(&self, context: &Context) -> Result<Vec<NewSubject>> {
        let subjects = self.with_editor(context, |editor| editor.uncoded_subjects())?;
        Ok(subjects.into_iter().map(|(subject, _)| subject).collect())
    }

    /// Sets the waves' new subjects, for a caller that keeps a history.
    pub fn offer_subjects(&mut self, subjects: Vec<NewSubject>) {
        self.subjects = subjects;
    }

    /// How well each topic's coded texts in a frame are told from the other coded texts.
    pub fn agreement(&self, frame: &Frame, context: &Context) -> Result<Vec<TopicAgreement>> {
        self.with_editor(context, |editor| editor.agreement(frame))
    }

    /// The rows most worth coding next, the most useful first.
    pub fn ask(&self, count: usize, context: &Context) -> Result<Vec<Row>> {
        self.with_editor(context, |editor| editor.ask(count))
    }

    /// Rows for a language model to code: the most useful, or some at random. No one has coded their texts, or moved a part.
    pub fn ask_of_model(&self, count: usize, at_random: bool, context: &Context) -> Result<Vec<Row>> {
        self.with_editor(context, |editor| editor.ask_of_model(count, at_random))
    }

    /// For each text, the highest cosine of one of its clauses with a query; `None` for a text beyond the sample.
    pub fn likeness(&self, query: &str, context: &Context) -> Result<Vec<Option<f32>>> {
        self.with_editor(context, |editor| editor.likeness(query))
    }
}
