//! An outcome, and what follows from it.

use std::sync::{Arc, OnceLock};

use whyclust_check::Check;
use whyclust_describe::{Quoter, Theme, Topic, WordQuality};
use whyclust_document::Document;
use whyclust_findings::{Insights, Study, Subject};
use whyclust_glossary::{Row, TopicId};
use whyclust_model::{Model, Verdicts};
use whyclust_tally::Tally;

/// A model, and all that it says of the rows of an analysis.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The model.
    pub model: Model,
    /// Its verdict on each text and clause.
    pub verdicts: Verdicts,
    /// The rows and their mentions, from which every figure is counted.
    pub tally: Arc<Tally>,
    /// The topics, by rising id.
    pub topics: Vec<Topic>,
    /// What a random sample shows of their shares, if one has been drawn.
    pub check: Option<Check>,
    /// How good the topics' words are, once that has been asked.
    pub word_quality: OnceLock<WordQuality>,
    pub(crate) insights: OnceLock<Insights>,
}

impl Outcome {
    /// Puts an outcome together.
    pub fn new(
        model: Model,
        verdicts: Verdicts,
        tally: Arc<Tally>,
        topics: Vec<Topic>,
        check: Option<Check>,
    ) -> Self {
        Self {
            model,
            verdicts,
            tally,
            topics,
            check,
            word_quality: OnceLock::new(),
            insights: OnceLock::new(),
        }
    }

    /// One topic, if the frame has it.
    pub fn topic(&self, id: TopicId) -> Option<&Topic> {
        Some(&self.topics[self.model.frame.position(id)?.0])
    }

    /// Broad groups of topics, largest first. Empty when there are few topics.
    pub fn themes(&self) -> Vec<Theme> {
        whyclust_describe::themes(&self.model.frame, &self.tally)
    }

    /// A row's topics, the main one first.
    pub fn topics_of(&self, row: Row) -> &[TopicId] {
        self.verdicts.corpus().text_of(row).map_or(&[], |text| &self.verdicts.on_text(text).topics)
    }

    /// How many rows have a language model's codes.
    pub fn model_labelled_rows(&self) -> usize {
        let texts = self.verdicts.corpus().texts();
        texts.filter(|text| self.model.frame.is_model_labelled(&text.key)).map(|text| text.copies).sum()
    }

    /// A row's topics, and each word's score.
    pub fn document(&self, row: Row) -> Document {
        self.verdicts.document(&self.model, row)
    }

    /// The findings, each with a quote, and all else that is worked out from the topics and the other columns.
    pub fn insights(&self) -> Insights {
        if let Some(known) = self.insights.get() {
            return known.clone();
        }
        // This work is parallel, and a thread that waits for it inside the lock could be given a job that needs the lock.
        let insights = self.insights_on(&self.tally, self.check.as_ref());
        self.insights.get_or_init(|| insights).clone()
    }

    /// The same, tested again on a [restricted](Tally::restricted) copy of its tally. The check does not speak for a part of
    /// the rows.
    pub fn insights_among(&self, restricted: &Tally) -> Insights {
        self.insights_on(restricted, None)
    }

    fn insights_on(&self, tally: &Tally, check: Option<&Check>) -> Insights {
        let subjects: Vec<Subject> = self
            .topics
            .iter()
            .map(|topic| Subject { name: &topic.name, is_general: !topic.is_subject() })
            .collect();
        let mut insights = Study { tally, subjects: &subjects, check }.insights();
        Quoter { model: &self.model, verdicts: &self.verdicts }.support(&mut insights.findings, tally);
        insights
    }
}
