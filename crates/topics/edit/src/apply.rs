//! Making a table the frame.

use whyclust_context::{Note, NoteKind};
use whyclust_glossary::{TopicId, listed, same_name};
use whyclust_learn::KnownTopic;
use whyclust_model::Frame;
use whyclust_steps::Entry;

use crate::add::Seeds;
use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::topics::{NEXT_TOPIC, free_name, spelt_as_in};

/// All lines of a table that have one name.
struct Wanted {
    /// The topics that they stand for.
    ids: Vec<TopicId>,
    /// What the first line says, with the words and examples of all.
    topic: KnownTopic,
}

/// A table's lines by name, in the order of their first ones. A topic belongs to the first line that stands for it.
fn by_name(entries: &[Entry]) -> Vec<Wanted> {
    let mut groups = Vec::<Wanted>::new();
    for entry in entries {
        let id = entry.id.filter(|id| groups.iter().all(|group| !group.ids.contains(id)));
        match groups.iter_mut().find(|group| same_name(&group.topic.name, &entry.topic.name)) {
            Some(group) => {
                group.ids.extend(id);
                group.topic.words.extend_from_slice(&entry.topic.words);
                group.topic.must.extend_from_slice(&entry.topic.must);
                group.topic.examples.extend_from_slice(&entry.topic.examples);
            }
            None => groups.push(Wanted { ids: id.into_iter().collect(), topic: entry.topic.clone() }),
        }
    }
    groups
}

impl Editor<'_> {
    pub(crate) fn apply(&mut self, frame: &mut Frame, entries: &[Entry]) -> Result<()> {
        if entries.is_empty() {
            return Err(Error::LastTopic);
        }
        for id in entries.iter().filter_map(|entry| entry.id) {
            frame.topic(id)?;
        }
        // Names may change places, so the old ones go first. So do the themes, whose spelling may change.
        for topic in &mut frame.topics {
            topic.name.clear();
            topic.theme.clear();
        }
        let mut listed_ids = Vec::new();
        for wanted in by_name(entries) {
            let id = self.make_topic(frame, &wanted)?;
            self.write_fields(frame, id, &wanted.topic)?;
            listed_ids.push(id);
        }
        let unlisted: Vec<TopicId> = frame.ids().filter(|id| !listed_ids.contains(id)).collect();
        for &id in &unlisted {
            self.drop_topic(frame, id, NEXT_TOPIC)?;
        }
        if !unlisted.is_empty() {
            let dropped = self.model.frame.topics.iter().filter(|topic| unlisted.contains(&topic.id));
            let text =
                format!("Dropped {}, which the table leaves out.", listed(dropped.map(|topic| &*topic.name)));
            self.context.note(Note::new(NoteKind::Choice, text));
        }
        Ok(())
    }

    /// Makes, merges or extends what the lines of one name stand for, and returns the one topic that it then is.
    fn make_topic(&mut self, frame: &mut Frame, Wanted { ids, topic }: &Wanted) -> Result<TopicId> {
        if ids.len() > 1 {
            self.merge(frame, ids, None)?;
        }
        if let Some(&id) = ids.first().filter(|_| !topic.must.is_empty()) {
            if !frame.is_code(id) || frame.is_found(id) {
                return Err(Error::FoundCannotRequire(topic.name.clone()));
            }
            for rule in frame.codes.iter_mut().filter(|rule| rule.topic == id) {
                rule.must.clone_from(&topic.must);
            }
        }
        match ids.first() {
            Some(&id) if topic.words.is_empty() && topic.examples.is_empty() => Ok(id),
            id => self.add(frame, topic, Seeds { must: &topic.must, ..Seeds::default() }, id.copied()),
        }
    }

    /// Gives a topic the name, description and theme of its line. What the line leaves as it was keeps its author.
    fn write_fields(&self, frame: &mut Frame, id: TopicId, line: &KnownTopic) -> Result<()> {
        let mut wanted = line.info();
        free_name(frame, Some(id), &wanted.name)?;
        if let Ok(before) = self.model.frame.topic(id) {
            if before.name == wanted.name {
                wanted.authors.name = before.authors.name;
            }
            if before.description == wanted.description {
                wanted.authors.description = before.authors.description;
            }
            if before.theme == wanted.theme {
                wanted.authors.theme = before.authors.theme;
            }
            wanted.is_chosen =
                before.is_chosen || before.name != wanted.name || before.description != wanted.description;
        }
        frame.topic_mut(id)?.theme.clear();
        if !wanted.theme.is_empty()
            && let Some((spelling, author)) = spelt_as_in(frame, &wanted.theme)
        {
            wanted.theme = spelling;
            wanted.authors.theme = author;
        }
        let topic = frame.topic_mut(id)?;
        topic.name = wanted.name;
        topic.description = wanted.description;
        topic.theme = wanted.theme;
        topic.authors = wanted.authors;
        topic.is_chosen = wanted.is_chosen;
        topic.general = wanted.general;
        Ok(())
    }
}
