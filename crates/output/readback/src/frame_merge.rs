//! Joining what a user changed in a table of topics with what has happened to the run since it was written.

use whyclust::{Author, Authors, Edit, Entry, Frame, KnownTopic, TopicId, TopicInfo, same_name};
use whyclust_corpus::Source;
use whyclust_export::required_words;

use crate::cells::revision_of;
use crate::error::{Result, unusable};
use crate::frame_base::Base;
use crate::frame_table::{FrameTable, TopicLine};
use crate::history::History;

/// One of the things that are written about a topic.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
    Description,
    Theme,
}

impl Field {
    const ALL: [Self; 3] = [Self::Name, Self::Description, Self::Theme];

    fn label(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Description => "description",
            Self::Theme => "theme",
        }
    }

    fn of(self, topic: &TopicInfo) -> (&str, Author) {
        match self {
            Self::Name => (&topic.name, topic.authors.name),
            Self::Description => (&topic.description, topic.authors.description),
            Self::Theme => (&topic.theme, topic.authors.theme),
        }
    }

    fn in_line(self, line: &mut KnownTopic) -> (&mut String, &mut Author) {
        let Authors { name, description, theme } = &mut line.authors;
        match self {
            Self::Name => (&mut line.name, name),
            Self::Description => (&mut line.description, description),
            Self::Theme => (&mut line.theme, theme),
        }
    }
}

/// Spreadsheets change spacing and line ends by themselves.
fn same_words(first: &str, second: &str) -> bool {
    first.split_whitespace().eq(second.split_whitespace())
}

/// A three-way merge of a table, its base and the present frame.
struct Merge<'a> {
    history: &'a History<'a>,
    table: &'a FrameTable,
    base: Base,
    /// The lines of the frame to be, each with the name that it has in the table, if it is there.
    entries: Vec<(Entry, Option<&'a str>)>,
    conflicts: Vec<String>,
}

impl History<'_> {
    /// The edit that a table of topics asks for. If it was exported from this run, that is only what was changed in it, and
    /// later edits stay. Any other table replaces the frame.
    pub fn new_frame(&self, source: &Source) -> Result<Edit> {
        let table = FrameTable::read(source)?;
        if table.lines.is_empty() {
            return Err(unusable(source, "lists no topic"));
        }
        if table.lines.iter().any(|line| line.topic.name.is_empty()) {
            return Err(unusable(source, "has a topic with no name; give each one"));
        }
        let revision = revision_of(&table.stamps, source)?;
        let base = self.base_of(&table, revision, source)?;
        let ids = base.topics_of(&table.lines);
        let mut merge =
            Merge { history: self, table: &table, base, entries: Vec::new(), conflicts: Vec::new() };
        for (line, &id) in table.lines.iter().zip(&ids) {
            merge.take_line(line, id, source)?;
        }
        for topic in self.frame().topics.iter().filter(|topic| !ids.contains(&Some(topic.id))) {
            merge.take_unlisted(topic);
        }
        merge.check_names();
        if !merge.conflicts.is_empty() {
            let conflicts = merge.conflicts.join("; ");
            let problem = format!(
                "conflicts with edits made since it was exported: {conflicts}. Nothing was changed; \
                 export the frame again, and make your changes there"
            );
            return Err(unusable(source, problem));
        }
        Ok(Edit::Apply {
            entries: merge.entries.into_iter().map(|(entry, _)| entry).collect(),
            file: source.to_string(),
            revision: revision.map(|revision| revision.to_string()),
        })
    }

    /// Who generated some words, if the run has ever had them from the program or a language model and does not have them
    /// from the user now.
    fn generator_of(&self, words: &str) -> Option<Author> {
        let authors_in = |frame: &Frame| {
            let fields = frame.topics.iter().flat_map(|topic| Field::ALL.map(|field| field.of(topic)));
            fields
                .filter(|(written, _)| same_name(written, words))
                .map(|(_, author)| author)
                .collect::<Vec<_>>()
        };
        if authors_in(self.frame()).contains(&Author::User) {
            return None;
        }
        self.versions
            .iter()
            .flat_map(|version| authors_in(&version.frame))
            .find(|&author| author != Author::User)
    }
}

impl<'a> Merge<'a> {
    fn take_line(&mut self, line: &'a TopicLine, id: Option<TopicId>, source: &Source) -> Result<()> {
        let mut wanted = line.topic.clone();
        for field in Field::ALL {
            let (words, author) = field.in_line(&mut wanted);
            if *author == Author::User && !words.is_empty() {
                *author = self.history.generator_of(words).unwrap_or(Author::User);
            }
        }
        if let Some(id) = id {
            for merged in line.ids_of_name(&self.table.lines).chain([id]) {
                self.base.keep_added(&mut wanted, merged, self.history.results.analysis.outcome());
            }
            let Ok(present) = self.history.frame().topic(id) else {
                self.take_line_of_gone(&mut wanted, id);
                return Ok(());
            };
            self.merge_fields(&mut wanted, present);
            self.merge_required_words(&mut wanted, id, source)?;
        }
        self.entries.push((Entry { id, topic: wanted }, Some(&line.topic.name)));
        Ok(())
    }

    /// Leaves in a line the words that its code is to require, if those have changed or it asks for more texts.
    fn merge_required_words(&self, line: &mut KnownTopic, id: TopicId, source: &Source) -> Result<()> {
        let present = required_words(self.history.frame(), id);
        let exported = required_words(&self.history.versions[self.base.version].frame, id);
        if !self.table.has_must || line.must == exported || line.must == present {
            let asks_for_texts = !line.words.is_empty() || !line.examples.is_empty();
            line.must = if asks_for_texts { present.into() } else { Vec::new() };
        } else if line.must.is_empty() {
            let problem =
                format!("empties the column must of “{}”; drop that code, and add it again", line.name);
            return Err(unusable(source, problem));
        }
        Ok(())
    }

    /// Whether the user has changed a field of a topic's line.
    fn is_changed(&self, field: Field, line: &mut KnownTopic, id: TopicId) -> bool {
        let has_column = match field {
            Field::Name => true,
            Field::Description => self.table.has_description,
            Field::Theme => self.table.has_theme,
        };
        let (words, _) = field.in_line(line);
        let (exported, _) = field.of(&self.base.topics[&id]);
        has_column && !same_words(words, exported)
    }

    /// Gives a line the present value of each field that the user has not changed in it.
    fn merge_fields(&mut self, line: &mut KnownTopic, present: &TopicInfo) {
        let exported = &self.base.topics[&present.id];
        for field in Field::ALL {
            let is_changed = self.is_changed(field, line, present.id);
            let (words, author) = field.in_line(line);
            let (now, present_author) = field.of(present);
            let (then, _) = field.of(exported);
            if !is_changed || same_words(words, now) {
                now.clone_into(words);
                *author = present_author;
            } else if now != then {
                let label = field.label();
                let name = &exported.name;
                self.conflicts.push(format!(
                    "the {label} of “{name}” is “{words}” in the table, and has become “{now}” in the run"
                ));
            }
        }
        if !self.table.has_general || line.general == exported.general {
            line.general = present.general;
        }
    }

    /// A line whose topic has been merged away or dropped is passed over, unless the user has changed it.
    fn take_line_of_gone(&mut self, line: &mut KnownTopic, id: TopicId) {
        let lines_with_name =
            self.table.lines.iter().filter(|other| same_name(&other.topic.name, &line.name)).count();
        let conflict = if self.base.removed.contains(&id) {
            // It was this table that merged it, by giving it another line's name.
            lines_with_name == 1
        } else {
            let asks_for_texts = !line.words.is_empty() || !line.examples.is_empty();
            asks_for_texts || Field::ALL.into_iter().any(|field| self.is_changed(field, line, id))
        };
        if conflict {
            let name = &self.base.topics[&id].name;
            self.conflicts
                .push(format!("“{name}” is changed in the table, and has been merged or dropped in the run"));
        }
    }

    /// A topic that has no line stays if it is newer than the table. Otherwise the user has deleted its line.
    fn take_unlisted(&mut self, present: &TopicInfo) {
        let Some(exported) = self.base.topics.get(&present.id) else {
            self.entries.push((Entry { id: Some(present.id), topic: KnownTopic::of(present) }, None));
            return;
        };
        let then = &self.history.versions[self.base.version].frame;
        let has_new_correction = self.history.frame().corrections.iter().any(|(key, correction)| {
            let names_it = |correction: &whyclust::model::Correction| {
                correction.topics().any(|topic| topic == present.id)
            };
            names_it(correction) && !then.corrections.get(key).is_some_and(names_it)
        });
        let is_reworded = Field::ALL.into_iter().any(|field| field.of(present).0 != field.of(exported).0);
        if is_reworded || has_new_correction || present.centroid != exported.centroid {
            self.conflicts
                .push(format!("“{}” is deleted in the table, and has been edited in the run", present.name));
        }
    }

    /// Lines with one name are merged, so two topics must share a name in the end just if they do in the table.
    fn check_names(&mut self) {
        for (number, (first, first_listed)) in self.entries.iter().enumerate() {
            for (second, second_listed) in &self.entries[number + 1..] {
                let is_asked =
                    first_listed.zip(*second_listed).is_some_and(|(first, second)| same_name(first, second));
                let name = &first.topic.name;
                match (is_asked, same_name(name, &second.topic.name)) {
                    (false, true) => self.conflicts.push(format!(
                        "the table gives a topic the name “{name}”, which another has in the run"
                    )),
                    (true, false) => {
                        let other = &second.topic.name;
                        self.conflicts.push(format!("the table merges “{name}” and “{other}”, of which one has been renamed in the run"));
                    }
                    _ => {}
                }
            }
        }
    }
}
