//! An edit as a front asks for it: with topics by id or by name.

use serde::Deserialize;
use whyclust::{Code, Edit, KnownTopic, Tone};
use whyclust_corpus::Source;

use crate::error::{Error, Result};
use crate::lesson::Codes;
use crate::results::Results;
use crate::state::Step;

/// A topic by its id or its name.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
pub enum Named {
    /// Its id.
    Id(usize),
    /// Its id as typed or, if there is none such, its name.
    Name(String),
}

/// An edit. As JSON it is an object with one key, such as `{"merge": {"topics": [1, "Refunds"]}}`. None names a file.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each is the edit of that name")]
pub enum Request {
    Rename {
        topic: Named,
        name: String,
    },
    Merge {
        topics: Vec<Named>,
    },
    Split {
        topic: Named,
        k: usize,
    },
    Move {
        row: usize,
        mention: Option<usize>,
        topic: Named,
    },
    Tone {
        row: usize,
        mention: Option<usize>,
        tone: String,
    },
    Theme {
        topic: Named,
        theme: String,
    },
    Add {
        name: String,
        words: Vec<String>,
        like: Vec<String>,
        rows: Vec<usize>,
    },
    Drop {
        topic: Named,
    },
    /// Makes a topic of one of the last wave's new subjects, given by its place in their list or by its name.
    Accept {
        subject: Named,
        name: Option<String>,
    },
    /// Rows, each with its codes. A name that is new makes a topic.
    Learn {
        rows: Vec<(usize, Vec<Named>)>,
    },
}

/// An edit that is ready to be made, and the record of it.
#[derive(Debug, Clone)]
pub struct Change {
    pub(crate) plan: Plan,
    pub(crate) step: Step,
}

#[derive(Debug, Clone)]
pub(crate) enum Plan {
    Edit(Edit),
    /// A table of codes, whose corrections show only against the run's earlier states.
    Lesson(Box<Codes>),
}

pub(crate) fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

impl Change {
    pub(crate) fn new(edit: Edit, words: String) -> Self {
        Self { plan: Plan::Edit(edit), step: Step { words, ..Step::default() } }
    }

    /// The edits that format 1 had, and others that need no file.
    pub(crate) fn of(edit: Edit) -> Self {
        // A name that starts with a dash must not be read as a flag.
        let last = |word: &str| format!("{}{}", if word.starts_with('-') { "-- " } else { "" }, quoted(word));
        let mention =
            |mention: &Option<usize>| mention.map(|at| format!(" --mention {at}")).unwrap_or_default();
        let words = match &edit {
            Edit::Rename { topic, name } => format!("rename {topic} {}", last(name)),
            Edit::Merge { topics } => topics.iter().fold("merge".into(), |words, id| format!("{words} {id}")),
            Edit::Split { topic, k } => format!("split {topic} -k {k}"),
            Edit::Move { row, mention: at, topic } => format!("move {row} {topic}{}", mention(at)),
            Edit::Tone { row, mention: at, tone } => format!("tone {row} {}{}", tone.name(), mention(at)),
            Edit::Theme { topic, theme } => format!("theme {topic} {}", last(theme)),
            Edit::Drop { topic } => format!("drop {topic}"),
            Edit::Add { topic, rows } => {
                let listed = [
                    ("words", topic.words.join(",")),
                    ("rows", Vec::from_iter(rows.iter().map(usize::to_string)).join(",")),
                ];
                let flags = listed
                    .into_iter()
                    .chain(topic.examples.iter().map(|like| ("like", like.clone())))
                    .filter(|(_, value)| !value.is_empty());
                format!(
                    "add {}{}",
                    flags.map(|(flag, value)| format!("--{flag}={} ", quoted(&value))).collect::<String>(),
                    last(&topic.name)
                )
            }
            Edit::Learn { rows } => {
                format!("learn ({} coded row{})", rows.len(), if rows.len() == 1 { "" } else { "s" })
            }
            Edit::Apply { entries } => format!("apply ({} topics)", entries.len()),
            Edit::Describe { labels } => format!("name ({} model-written names)", labels.len()),
        };
        Self::new(edit, words)
    }

    /// What it does, as it is typed after `whyclust edit RUN`.
    pub fn words(&self) -> &str {
        &self.step.words
    }
}

impl Results {
    /// The id of a topic.
    pub fn find(&self, topic: &Named) -> Result<usize> {
        let frame = &self.analysis.model().frame;
        Ok(match topic {
            Named::Id(id) => frame.topic(*id)?.id,
            Named::Name(name) => frame.find(name)?,
        })
    }

    /// The change that a request asks for.
    pub fn change(&self, request: Request) -> Result<Change> {
        let tidy = |words: Vec<String>| {
            words.iter().map(|word| word.trim().to_owned()).filter(|word| !word.is_empty()).collect()
        };
        let code = |code| match code {
            Named::Id(id) => Code::Topic(id),
            Named::Name(name) => Code::Name(name),
        };
        Ok(Change::of(match request {
            Request::Rename { topic, name } => Edit::Rename { topic: self.find(&topic)?, name },
            Request::Merge { topics } => {
                Edit::Merge { topics: topics.iter().map(|topic| self.find(topic)).collect::<Result<_>>()? }
            }
            Request::Split { topic, k } => Edit::Split { topic: self.find(&topic)?, k },
            Request::Move { row, mention, topic } => Edit::Move { row, mention, topic: self.find(&topic)? },
            Request::Tone { row, mention, tone } => {
                let refuse = || Error::Value {
                    name: "tone",
                    value: format!("{tone:?}"),
                    allowed: "possible values: positive, negative, neutral".into(),
                };
                Edit::Tone { row, mention, tone: Tone::named(&tone).ok_or_else(refuse)? }
            }
            Request::Theme { topic, theme } => Edit::Theme { topic: self.find(&topic)?, theme },
            Request::Add { name, words, like, rows } => Edit::Add {
                topic: KnownTopic { name, words: tidy(words), examples: tidy(like), ..KnownTopic::default() },
                rows,
            },
            Request::Drop { topic } => Edit::Drop { topic: self.find(&topic)? },
            Request::Accept { subject, name } => return self.accept(&subject, name),
            Request::Learn { rows } => {
                let rows: Vec<(usize, Vec<Code>)> = rows
                    .into_iter()
                    .filter(|(_, codes)| !codes.is_empty())
                    .map(|(row, codes)| (row, codes.into_iter().map(code).collect()))
                    .collect();
                Edit::Learn {
                    rows: Some(rows).filter(|rows| !rows.is_empty()).ok_or(whyclust::Error::NoCodes)?,
                }
            }
        }))
    }

    fn accept(&self, wanted: &Named, name: Option<String>) -> Result<Change> {
        let wanted = match wanted {
            Named::Id(place) => place.to_string(),
            Named::Name(name) => name.trim().to_lowercase(),
        };
        let mut open = self.new_subjects().enumerate();
        let found = open.find(|(place, (_, subject))| {
            place.to_string() == wanted || subject.name.to_lowercase() == wanted
        });
        let (place, (at, subject)) = found.ok_or_else(|| {
            Error::NoSubject(self.new_subjects().map(|(_, subject)| format!("{:?}", subject.name)).collect())
        })?;
        let words = format!(
            "accept {place}{}",
            name.as_ref().map(|name| format!(" --name={}", quoted(name))).unwrap_or_default()
        );
        let topic =
            KnownTopic { name: name.unwrap_or_else(|| subject.name.clone()), ..KnownTopic::default() };
        Ok(Change {
            plan: Plan::Edit(Edit::Add { topic, rows: subject.rows.clone() }),
            step: Step { words, accepted: Some(at), ..Step::default() },
        })
    }

    /// The lesson in a table of codes.
    pub fn lesson(&self, source: &Source) -> Result<Change> {
        let step = Step { words: format!("learn {}", quoted(&source.to_string())), ..Step::default() };
        Ok(Change { plan: Plan::Lesson(Codes::read(source)?.into()), step })
    }

    /// The change that makes a table the frame.
    pub fn new_frame(&self, source: &Source) -> Result<Change> {
        Ok(Change::new(
            Edit::Apply { entries: self.entries(source)? },
            format!("apply {}", quoted(&source.to_string())),
        ))
    }
}
