//! What has been done to a run. The JSON of these types is what runs save, so no name in it may change.

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Row, TopicId, same_name};
use whyclust_tally::Quote;

use crate::edit::{Edit, Named};

/// How well one topic's coded rows are told from the other coded rows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TopicAgreement {
    /// The topic.
    pub topic: TopicId,
    /// Distinct texts with this code.
    pub coded: usize,
    /// From 0 to 1: the F1 score when each fifth of the coded texts is judged from the others.
    pub agreement: f64,
}

impl TopicAgreement {
    /// The codes of some topics in all, and their mean agreement, if there are any.
    pub fn overall(topics: &[Self]) -> Option<(usize, f64)> {
        let coded: usize = topics.iter().map(|topic| topic.coded).sum();
        let sum: f64 = topics.iter().map(|topic| topic.agreement * topic.coded as f64).sum();
        (coded > 0).then(|| (coded, sum / coded as f64))
    }
}

/// A group of texts that could be a topic: new ones that are unlike the old, or ones with no code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewSubject {
    /// A phrase of its texts.
    pub name: String,
    /// Its rows.
    pub rows: Vec<Row>,
    /// Its most typical clauses.
    pub quotes: Vec<Quote>,
}

/// Rows that were added to a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    /// The name of their file.
    pub source: String,
    /// The first of them.
    pub first_row: Row,
    /// How many columns the run had before.
    pub columns: usize,
    /// Their new subjects.
    pub subjects: Vec<NewSubject>,
    /// Whether it only changed rows that the run had, and added none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_updates: bool,
}

/// What one step did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// It changed the frame.
    Edit(Edit),
    /// It added rows.
    Wave(Wave),
    /// It changed the frame in a run of format 2, whose only record of it was these words.
    Unrecorded(String),
}

/// One step of a run's history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What it did.
    pub action: Action,
    /// After a lesson: how well the codes can be told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agreement: Vec<TopicAgreement>,
}

impl Step {
    /// The rows that it added, if it is a wave.
    pub fn wave(&self) -> Option<&Wave> {
        if let Action::Wave(wave) = &self.action { Some(wave) } else { None }
    }

    /// Its edit, if it is one.
    pub fn edit(&self) -> Option<&Edit> {
        if let Action::Edit(edit) = &self.action { Some(edit) } else { None }
    }
}

/// Puts a wave's new subjects before those that are still on offer. One that it has found again is offered once.
pub fn offer_first(on_offer: &mut Vec<NewSubject>, of_wave: &[NewSubject]) {
    on_offer.retain(|earlier| of_wave.iter().all(|subject| !same_name(&subject.name, &earlier.name)));
    on_offer.splice(0..0, of_wave.iter().cloned());
}

/// The new subjects of a history's waves that have not been accepted since, the last wave's first.
pub fn open_subjects(steps: &[Step]) -> Vec<NewSubject> {
    let mut subjects = Vec::new();
    for step in steps {
        match &step.action {
            Action::Wave(wave) => offer_first(&mut subjects, &wave.subjects),
            Action::Edit(edit) => edit.take_accepted(&mut subjects),
            Action::Unrecorded(_) => {}
        }
    }
    subjects
}

impl Edit {
    /// Takes the subject that a resolved edit accepts, if any, out of those on offer.
    pub fn take_accepted(&self, subjects: &mut Vec<NewSubject>) {
        if let Self::Accept { subject: Named::Id(number), .. } = *self
            && number < subjects.len()
        {
            subjects.remove(number);
        }
    }
}
