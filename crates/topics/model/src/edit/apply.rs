//! Making a table the frame.

use whyclust_methods::KnownTopic;

use super::Material;
use super::topics::NEXT_TOPIC;
use crate::error::{Error, Result};
use crate::frame::{Author, Frame, TopicInfo};

/// A line of a frame's table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    /// The topic that it stands for; `None` makes one. Lines with the same name are merged.
    pub id: Option<usize>,
    /// What it says. For a topic that there is, the words and examples are only those that are new.
    pub topic: KnownTopic,
}

impl Material<'_> {
    pub(super) fn apply(&mut self, frame: &mut Frame, entries: &[Entry]) -> Result<()> {
        let before = frame.clone();
        entries.iter().filter_map(|entry| entry.id).try_for_each(|id| frame.place(id).map(drop))?;
        entries.first().ok_or(Error::LastTopic)?;
        // Names may change places, so the old ones go first.
        frame.topics.iter_mut().for_each(|topic| topic.name = format!("\0{}", topic.id));
        let (mut listed, key) = (Vec::new(), |entry: &Entry| entry.topic.name.trim().to_lowercase());
        for (at, first) in entries
            .iter()
            .enumerate()
            .filter(|&(at, entry)| entries[..at].iter().all(|other| key(other) != key(entry)))
        {
            let same = || entries[at..].iter().filter(|other| key(other) == key(first));
            let mut ids: Vec<usize> = same()
                .filter_map(|entry| entry.id)
                .filter(|id| !listed.contains(id) && frame.position(*id).is_some())
                .collect();
            ids.dedup();
            let words = same().flat_map(|entry| entry.topic.words.clone()).collect();
            let topic = KnownTopic {
                words,
                examples: same().flat_map(|entry| entry.topic.examples.clone()).collect(),
                ..first.topic.clone()
            };
            if ids.len() > 1 {
                frame.merge(&ids, self.points)?;
            }
            if ids.is_empty() || !(topic.words.is_empty() && topic.examples.is_empty()) {
                self.add(frame, &topic, &[], ids.first().copied())?;
            }
            let (id, wanted) = (ids.first().copied().unwrap_or(frame.next_id - 1), TopicInfo::from(&topic));
            frame.free_name(Some(id), &wanted.name)?;
            let is_same =
                |old: &&TopicInfo| (&old.name, &old.description) == (&wanted.name, &wanted.description);
            let (author, place) = (
                before.topic(id).ok().filter(is_same).map_or(Author::User, |old| old.author),
                frame.place(id)?,
            );
            let TopicInfo { name, description, theme, general, .. } = wanted;
            frame.topics[place] =
                TopicInfo { name, author, description, theme, general, ..frame.topics[place].clone() };
            listed.push(id);
        }
        let unlisted: Vec<usize> =
            frame.topics.iter().map(|topic| topic.id).filter(|id| !listed.contains(id)).collect();
        unlisted.into_iter().try_for_each(|id| frame.drop_topic(id, NEXT_TOPIC, self.points))
    }
}
