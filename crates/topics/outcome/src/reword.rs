//! An outcome under other names.

use whyclust_describe::fill_themes;
use whyclust_edit::check_again;
use whyclust_model::Frame;

use crate::outcome::Outcome;

/// Whether two frames differ at most in what their topics and themes are called.
fn differ_only_in_names(before: &Frame, after: &Frame) -> bool {
    let mut as_before = after.clone();
    for (topic, earlier) in as_before.topics.iter_mut().zip(&before.topics) {
        topic.name.clone_from(&earlier.name);
        topic.description.clone_from(&earlier.description);
        topic.theme.clone_from(&earlier.theme);
        topic.authors = earlier.authors;
        topic.is_chosen = earlier.is_chosen;
    }
    as_before == *before
}

impl Outcome {
    /// The outcome under a frame that differs only in its names. `None` if that needs the texts' words or vectors.
    pub fn reworded(&self, frame: &Frame) -> Option<Self> {
        if !differ_only_in_names(&self.model.frame, frame) {
            return None;
        }
        let mut frame = frame.clone();
        fill_themes(&mut frame, None);
        let mut topics = self.topics.clone();
        for ((topic, before), after) in topics.iter_mut().zip(&self.model.frame.topics).zip(&frame.topics) {
            // Only the texts can show whether a name that the user has not chosen is a word for the thing under review.
            let is_settled = after.is_chosen || (!before.is_chosen && before.name == after.name);
            if !is_settled || after.name.is_empty() {
                return None;
            }
            topic.follow(after);
            topic.names_the_thing &= !after.is_chosen;
        }
        let check = match &self.check {
            Some(check) => Some(check_again(&frame, &self.tally, &check.guesses)?),
            None => None,
        };
        let outcome =
            Self::new(self.model.with_frame(frame), self.verdicts.clone(), self.tally.clone(), topics, check);
        Some(Self { word_quality: self.word_quality.clone(), ..outcome })
    }
}
