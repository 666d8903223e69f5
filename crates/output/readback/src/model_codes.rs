//! The lesson in a table that a language model has filled in. A line is the model's until a person changes its codes.

use std::collections::BTreeSet;

use whyclust::{Edit, Frame, ModelCodes, Named, Step, TopicId};
use whyclust_export::{LLM, MODEL_LABELLED, required_words};

use crate::cells::split_codes;
use crate::code_table::{CodeTable, code_of};
use crate::error::Result;
use crate::history::History;

impl History<'_> {
    /// The table's codes as the run has them now. It may have been written several edits ago.
    pub(crate) fn model_codes(&self, table: &CodeTable) -> Result<ModelCodes> {
        let stamped = table.revision.and_then(|revision| self.version_of(revision));
        let version = stamped.unwrap_or(self.versions.len() - 1);
        let then: &Frame = &self.versions[version].frame;
        let is_known = |name: &str| then.named(name).or(self.frame().named(name)).is_some();
        let codes_in = |column: &str| -> Vec<Vec<Named>> {
            let lists = split_codes(&table.cells(column), is_known).into_iter();
            lists.map(|names| self.present_codes(&names, version)).collect()
        };
        let given = codes_in("topic");
        let of_model = if table.has(MODEL_LABELLED) { codes_in(MODEL_LABELLED) } else { given.clone() };
        let llm = table.cells(LLM).into_iter().find(|cell| !cell.is_empty()).unwrap_or_default();
        let mut codes = ModelCodes {
            llm: llm.into(),
            file: table.source.clone(),
            unasked: self.unasked_since(version),
            ..ModelCodes::default()
        };
        for ((line, given), of_model) in table.lines.iter().zip(given).zip(of_model) {
            if given.iter().collect::<BTreeSet<_>>() != of_model.iter().collect() {
                codes.corrected.extend((!given.is_empty()).then_some((line.row, given)));
                continue;
            }
            let mut topics = Vec::new();
            for code in given.iter().filter(|code| !code.is_none(self.frame())) {
                let Named::Id(id) = *code else {
                    let problem = format!(
                        "has the code “{code}”, which the run lacks; a language model's codes make no topic"
                    );
                    return Err(table.refusal(problem));
                };
                topics.push(id);
            }
            // A row whose only code has been dropped may well have another now.
            codes.rows.extend((!given.is_empty()).then_some((line.row, topics)));
        }
        if codes.rows.is_empty() && codes.corrected.is_empty() {
            return Err(table.refusal("has no codes that the run still has"));
        }
        self.check_new_names(&codes.corrected)?;
        Ok(codes)
    }

    /// Some names from a version of the run, or from its present, as its present topics. Those that were dropped are left out.
    fn present_codes(&self, names: &[String], version: usize) -> Vec<Named> {
        let then = &self.versions[version].frame;
        let as_written =
            |name: &String| then.named(name).map_or_else(|| code_of(self.frame(), name, true), Named::Id);
        let mut codes: Vec<Named> = names.iter().map(as_written).collect();
        self.follow_merges(&mut codes, version);
        let is_gone = |code: &Named| matches!(code, Named::Id(id) if self.frame().position(*id).is_none());
        let mut seen = BTreeSet::new();
        codes.retain(|code| !is_gone(code) && seen.insert(code.clone()));
        codes
    }

    /// The present topics that a model which was asked at a version says nothing of: those that are newer or have been
    /// split, and those that go by required words.
    fn unasked_since(&self, version: usize) -> Vec<TopicId> {
        let then = &self.versions[version].frame;
        let is_split = |id: TopicId| {
            let mut edits = self.results.record.steps[version..].iter().filter_map(Step::edit);
            edits.any(|edit| matches!(edit, Edit::Split { topic, .. } if *topic == Named::Id(id)))
        };
        let is_unasked = |&id: &TopicId| {
            then.position(id).is_none() || is_split(id) || !required_words(then, id).is_empty()
        };
        self.frame().ids().filter(is_unasked).collect()
    }
}
