//! The frame that a table of topics was written from, and which of its topics each line stands for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use whyclust::{Edit, Entry, Frame, KnownTopic, Outcome, Topic, TopicId, TopicInfo, same_name};
use whyclust_corpus::Source;
use whyclust_export::{Revision, as_example, listed_examples};

use crate::error::{Result, unusable};
use crate::frame_table::{FrameTable, TopicLine};
use crate::history::History;

/// One way to tell that a line stands for a topic.
type LineTest<'a> = &'a dyn Fn(&TopicLine, &TopicInfo) -> bool;

/// A line whose name was changed is still a topic's if most of its words are among so many of that topic's.
const TELLING_WORDS: usize = 24;

const TAKEN_BACK: &str = "was exported after an edit that has since been taken back, so it cannot show what you changed; export the \
                          frame again or, to replace the run's topics with it, delete its columns revision and id";

/// What a table said before the user changed it.
pub(crate) struct Base {
    /// The version of the run that it was written from, or that it is to replace.
    pub version: usize,
    /// That version's outcome, for the words and examples that it listed.
    outcome: Outcome,
    /// Its topics. If the same export has been applied before, they are as that left them.
    pub topics: BTreeMap<TopicId, TopicInfo>,
    /// The topics that such an earlier use merged away or dropped.
    pub removed: BTreeSet<TopicId>,
    /// What those uses asked for.
    applied: Vec<Entry>,
    /// Whether the table is known to be from another fit, whose ids say nothing by themselves.
    is_foreign: bool,
}

impl History<'_> {
    /// The base of a table with this stamp, if any.
    pub(crate) fn base_of(
        &self,
        table: &FrameTable,
        revision: Option<Revision>,
        source: &Source,
    ) -> Result<Base> {
        let stamp = revision.map(|revision| revision.to_string());
        let revision = revision.map(|stamped| self.results.record.present_revision(stamped));
        let is_foreign = revision.is_some_and(|revision| revision.run != self.results.revision.run);
        let version = match revision.filter(|_| !is_foreign) {
            Some(revision) => self.version_of(revision).ok_or_else(|| unusable(source, TAKEN_BACK))?,
            None if !is_foreign && self.is_export(table) => self.closest_version(table),
            None => self.versions.len() - 1,
        };
        let topics =
            self.versions[version].frame.topics.iter().map(|topic| (topic.id, topic.clone())).collect();
        let outcome = self.outcome_of(version)?;
        let mut base =
            Base { version, outcome, topics, removed: BTreeSet::new(), applied: Vec::new(), is_foreign };
        for (step, versions) in self.results.record.steps.iter().zip(self.versions.windows(2)).skip(version) {
            if let Some(Edit::Apply { entries, revision: applied, .. }) = step.edit()
                && stamp.is_some()
                && *applied == stamp
            {
                base.take_in(entries, &versions[0].frame, &versions[1].frame);
            }
        }
        Ok(base)
    }

    /// Whether a table with no stamp has our counts, or mostly the ids and names that the run has had.
    fn is_export(&self, table: &FrameTable) -> bool {
        let was_topic = |line: &&TopicLine| {
            let mut topics = self.versions.iter().filter_map(|version| version.frame.topic(line.id?).ok());
            line.id.is_some() && (line.texts.is_some() || topics.any(|topic| topic.name == line.topic.name))
        };
        2 * table.lines.iter().filter(was_topic).count() >= table.lines.len()
    }

    /// For an export that does not say where it is from: the first version with most of its counts and names, and with
    /// fewest topics that it lacks.
    fn closest_version(&self, table: &FrameTable) -> usize {
        let likeness = |&version: &usize| {
            let frame = &self.versions[version].frame;
            let listed = || table.lines.iter().filter_map(|line| Some((line, frame.topic(line.id?).ok()?)));
            let counts = listed().filter(|(line, topic)| line.texts == Some(topic.mentioned)).count();
            let names = listed().filter(|(line, topic)| line.topic.name == topic.name).count();
            (counts, Reverse(frame.topics.len().saturating_sub(listed().count())), names, Reverse(version))
        };
        (0..self.versions.len()).max_by_key(likeness).unwrap_or(0)
    }
}

impl Base {
    /// Takes in what an earlier use of the same export changed, so that changing a cell again is no conflict.
    fn take_in(&mut self, entries: &[Entry], before: &Frame, after: &Frame) {
        self.applied.extend_from_slice(entries);
        self.removed.extend(before.ids().filter(|&id| after.position(id).is_none()));
        for new in &after.topics {
            let Ok(old) = before.topic(new.id) else {
                self.topics.insert(new.id, new.clone());
                continue;
            };
            let Some(topic) = self.topics.get_mut(&new.id) else { continue };
            take_if_changed(&mut topic.name, &old.name, &new.name);
            take_if_changed(&mut topic.description, &old.description, &new.description);
            take_if_changed(&mut topic.theme, &old.theme, &new.theme);
            take_if_changed(&mut topic.general, &old.general, &new.general);
            take_if_changed(&mut topic.centroid, &old.centroid, &new.centroid);
        }
    }

    /// The topic that each line stands for: the one with its id and its name, or with its id and something else of it, or
    /// with its name; for an export that has lost its ids, also one with its words. No topic has two lines.
    pub fn topics_of(&self, lines: &[TopicLine]) -> Vec<Option<TopicId>> {
        let has_name = |line: &TopicLine, topic: &TopicInfo| same_name(&line.topic.name, &topic.name);
        let tests: [LineTest; 4] = [
            &|line, topic| line.id == Some(topic.id) && has_name(line, topic),
            &|line, topic| {
                line.id == Some(topic.id) && line.ids_of_name(lines).any(|id| self.resembles(&line.topic, id))
            },
            &|line, topic| has_name(line, topic) && !self.removed.contains(&topic.id),
            &|line, topic| {
                line.id.is_none()
                    && line.texts.is_some()
                    && !self.is_foreign
                    && !line.topic.words.is_empty()
                    && self.resembles(&line.topic, topic.id)
            },
        ];
        let mut ids = vec![None; lines.len()];
        for test in tests {
            for (number, line) in lines.iter().enumerate() {
                if ids[number].is_none() {
                    let is_match = |topic: &&TopicInfo| test(line, topic) && !ids.contains(&Some(topic.id));
                    ids[number] = self.topics.values().find(is_match).map(|topic| topic.id);
                }
            }
        }
        ids
    }

    /// Whether a line has a topic's words or one of its examples, or has neither words nor examples.
    fn resembles(&self, line: &KnownTopic, id: TopicId) -> bool {
        if line.words.is_empty() && line.examples.is_empty() {
            return !self.is_foreign;
        }
        let Some(topic) = self.outcome.topic(id) else { return false };
        let telling: Vec<&String> = words_of(topic).take(TELLING_WORDS).collect();
        let shared_words = line.words.iter().filter(|word| telling.contains(word)).count();
        2 * shared_words > line.words.len()
            || examples_of(topic, &self.outcome).iter().any(|example| line.examples.contains(example))
    }

    /// Leaves in a line only the words and examples that the user has added, since only those ask for more texts.
    pub fn keep_added(&self, line: &mut KnownTopic, id: TopicId, present: &Outcome) {
        for outcome in [&self.outcome, present] {
            let Some(topic) = outcome.topic(id) else { continue };
            let examples = examples_of(topic, outcome);
            line.words.retain(|word| words_of(topic).all(|known| known != word));
            line.examples
                .retain(|example| examples.iter().all(|known| unguarded(known) != unguarded(example)));
        }
        let is_its =
            |entry: &&Entry| entry.id.map_or(same_name(&entry.topic.name, &line.name), |other| other == id);
        let applied: Vec<&Entry> = self.applied.iter().filter(is_its).collect();
        line.words.retain(|word| !applied.iter().any(|entry| entry.topic.words.contains(word)));
        line.examples.retain(|example| !applied.iter().any(|entry| entry.topic.examples.contains(example)));
    }
}

fn take_if_changed<T: Clone + PartialEq>(value: &mut T, old: &T, new: &T) {
    if old != new {
        value.clone_from(new);
    }
}

fn words_of(topic: &Topic) -> impl Iterator<Item = &String> {
    topic.words.iter().chain(&topic.keywords).map(|scored| &scored.word)
}

/// The examples that an export or a draft may list for a topic: its quotes and its statements.
fn examples_of(topic: &Topic, outcome: &Outcome) -> Vec<String> {
    let (statements, _) = outcome.tally.statements_on(&[topic.id]);
    let of_statements = statements.iter().map(|statement| as_example(&statement.quote.text));
    listed_examples(topic).into_iter().chain(of_statements).collect()
}

/// A spreadsheet may add or drop an apostrophe.
fn unguarded(example: &str) -> String {
    example.replace('\'', "")
}
