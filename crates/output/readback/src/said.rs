//! What one line of a table of codes says of its row's topics.

use whyclust::{Named, TopicId};

/// The codes in each of a line's columns. A column that is missing or blank has none.
#[derive(Debug, Default)]
pub(crate) struct Said {
    /// In the column `topic`.
    pub topic: Vec<Named>,
    /// In the column `topic_name`.
    pub topic_name: Vec<Named>,
    /// In the column `topics`.
    pub topics: Vec<Named>,
    /// For each topic that has a column of ones and zeros, whether it is ticked.
    pub ticks: Vec<(TopicId, bool)>,
}

impl Said {
    /// The codes of a line that a person filled in.
    pub fn codes(&self) -> &[Named] {
        [&self.topic, &self.topic_name, &self.topics]
            .into_iter()
            .find(|codes| !codes.is_empty())
            .map_or(&[], |codes| codes)
    }

    /// The row's codes, if a person has changed a line that was `written` with these topics, the main one first.
    pub fn corrected(&self, written: &[Named]) -> Option<Vec<Named>> {
        let old_main = written.first();
        let mut codes = if self.topics.is_empty() { written.to_vec() } else { self.topics.clone() };
        let is_changed = |main: &&Vec<Named>| main.len() > 1 || (main.len() == 1 && main.first() != old_main);
        if let Some(main) = [&self.topic, &self.topic_name].into_iter().find(is_changed) {
            codes.retain(|code| Some(code) != old_main && !main.contains(code));
            codes.splice(0..0, main.iter().cloned());
        }
        for &(topic, is_ticked) in &self.ticks {
            let code = Named::Id(topic);
            if written.contains(&code) != is_ticked {
                codes.retain(|other| *other != code);
                codes.extend(is_ticked.then_some(code));
            }
        }
        (!codes.is_empty() && codes != written).then_some(codes)
    }
}
