//! Taking the traces out of the record of a fit and its steps. No step is ever made again from its record, so that may change.

use whyclust::{Action, Author, Edit, KnownTopic, NewSubject};
use whyclust_export::Record;

use crate::traces::Traces;

impl Traces<'_> {
    /// Drops the quotes, examples, codes and notes that come from the erased rows, and strikes out their words.
    pub fn take_out_of_record(&self, record: &mut Record) {
        record.notes.retain(|(_, note)| !self.have_word_of(note));
        for topic in &mut record.options.known {
            self.take_out_of_topic(topic);
        }
        for step in &mut record.steps {
            match &mut step.action {
                Action::Edit(edit) => self.take_out_of_edit(edit),
                Action::Wave(wave) => {
                    for subject in &mut wave.subjects {
                        self.take_out_of_subject(subject);
                    }
                }
                Action::Unrecorded(words) => self.strike(words),
            }
        }
    }

    fn take_out_of_edit(&self, edit: &mut Edit) {
        match edit {
            Edit::Add { words, like, rows, .. } => {
                words.retain(|word| !self.are_in(word));
                like.retain(|text| !self.are_in(text));
                rows.retain(|row| !self.rows.contains(row));
            }
            Edit::Learn { rows, .. } => rows.retain(|(row, _)| !self.rows.contains(row)),
            Edit::LearnFromModel(codes) => {
                codes.rows.retain(|(row, _)| !self.rows.contains(row));
                codes.corrected.retain(|(row, _)| !self.rows.contains(row));
            }
            Edit::Apply { entries, .. } => {
                for entry in entries {
                    self.take_out_of_topic(&mut entry.topic);
                }
            }
            Edit::Describe { labels, .. } => {
                labels.retain(|label| !self.are_in(&label.name) && !self.are_in(&label.description));
            }
            Edit::Pool { column, values, .. } => self.take_out_of_pool(column, values),
            // These hold only numbers, and names that the user typed.
            Edit::Rename { .. }
            | Edit::Merge { .. }
            | Edit::Split { .. }
            | Edit::Move { .. }
            | Edit::Tone { .. }
            | Edit::Theme { .. }
            | Edit::Close
            | Edit::Draw { .. }
            | Edit::Drop { .. }
            | Edit::Accept { .. } => {}
        }
    }

    fn take_out_of_topic(&self, topic: &mut KnownTopic) {
        topic.words.retain(|word| !self.are_in(word));
        topic.examples.retain(|example| !self.are_in(example));
        let KnownTopic { name, description, theme, authors, .. } = topic;
        for (words, author) in
            [(name, authors.name), (description, authors.description), (theme, authors.theme)]
        {
            if author != Author::User {
                self.strike(words);
            }
        }
    }

    /// A subject keeps its place even if it has no row left, since later steps name it by its number.
    fn take_out_of_subject(&self, subject: &mut NewSubject) {
        subject.rows.retain(|row| !self.rows.contains(row));
        subject.quotes.retain(|quote| !self.rows.contains(&quote.row));
        self.strike(&mut subject.name);
    }
}
