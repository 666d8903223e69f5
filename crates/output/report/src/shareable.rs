//! The report without the texts, for wider sharing.
//!
//! Its types list all that such a page may hold, and each field is copied by name. So a field that is added to [`Report`]
//! stays out until someone adds it here.

use serde::Serialize;
use whyclust_glossary::{Author, TopicId};

use crate::data::author_name;
use crate::{Breakdown, Dot, Effect, Join, Rating, Report, Shift, ToneCode, TopicWord, Totals};

/// A name that may not be shown is made of so many of the topic's words.
const NAME_WORDS: usize = 3;

/// A list that the script expects, and that can hold nothing.
type Empty = [(); 0];

/// All that a report without the texts shows.
#[derive(Debug, Clone, Serialize)]
pub struct Shareable {
    title: &'static str,
    totals: Totals,
    clauses: bool,
    topics: Vec<Topic>,
    themes: Vec<Theme>,
    tree: Vec<Join>,
    findings: Vec<Finding>,
    caveats: Vec<String>,
    rating: Option<Rating>,
    changes: Option<Changes>,
    dots: Vec<Dot>,
    texts: Empty,
    breakdowns: Vec<Breakdown>,
    tallies: Empty,
    warnings: Vec<String>,
    notes: Empty,
    facts: Vec<(String, String)>,
    commands: Empty,
    redacted: bool,
}

#[derive(Debug, Clone, Serialize)]
struct Topic {
    id: TopicId,
    name: String,
    description: String,
    #[serde(serialize_with = "author_name")]
    author: Author,
    general: bool,
    size: usize,
    mentioned: usize,
    tone: Option<[usize; 3]>,
    rating: Option<Effect>,
    stability: Option<f64>,
    words: Vec<TopicWord>,
    keywords: Vec<TopicWord>,
    quotes: Empty,
    examples: Empty,
    borderline: Empty,
    nearest: Option<Contrast>,
    together: Vec<(TopicId, usize, f32)>,
    subtopics: Vec<(Vec<String>, f32)>,
}

#[derive(Debug, Clone, Serialize)]
struct Contrast {
    topic: TopicId,
    cosine: f32,
    words: Vec<TopicWord>,
}

#[derive(Debug, Clone, Serialize)]
struct Theme {
    name: String,
    named_by_user: bool,
    topics: Vec<TopicId>,
}

#[derive(Debug, Clone, Serialize)]
struct Finding {
    kind: String,
    text: String,
    topic: TopicId,
    tone: Option<ToneCode>,
    among: Option<(usize, usize, usize)>,
    quote: (),
}

#[derive(Debug, Clone, Serialize)]
struct Changes {
    source: &'static str,
    respondents: [usize; 2],
    topics: Vec<(Shift, Option<Shift>)>,
    subjects: Vec<Subject>,
}

#[derive(Debug, Clone, Serialize)]
struct Subject {
    name: String,
    rows: usize,
    quotes: Empty,
}

/// Tells which words and phrases from the texts may be shown.
struct Censor<'a>(&'a dyn Fn(&str) -> bool);

impl Censor<'_> {
    fn allows_word(&self, word: &str) -> bool {
        self.0(word) && !word.contains(' ')
    }

    fn allows_name(&self, name: &str) -> bool {
        phrases_of(name).all(self.0)
    }

    fn words(&self, words: &[TopicWord]) -> Vec<TopicWord> {
        words.iter().filter(|word| self.allows_word(&word.word)).cloned().collect()
    }

    fn topic(&self, topic: &crate::Topic) -> Topic {
        let words = self.words(&topic.words);
        let keywords = self.words(&topic.keywords);
        let keeps_name = topic.author == Author::User || self.allows_name(&topic.name);
        let name_words = if words.is_empty() { &keywords } else { &words };
        let subtopic = |(keywords, share): &(Vec<String>, f32)| {
            (keywords.iter().filter(|word| self.allows_word(word)).cloned().collect(), *share)
        };
        Topic {
            id: topic.id,
            name: if keeps_name { topic.name.clone() } else { name_of_words(topic.id, name_words) },
            description: if topic.described_by == Author::User {
                topic.description.clone()
            } else {
                String::new()
            },
            author: if keeps_name { topic.author } else { Author::Program },
            general: topic.general,
            size: topic.size,
            mentioned: topic.mentioned,
            tone: topic.tone,
            rating: topic.rating.clone(),
            stability: topic.stability,
            words,
            keywords,
            quotes: [],
            examples: [],
            borderline: [],
            nearest: topic.nearest.as_ref().map(|nearest| Contrast {
                topic: nearest.topic,
                cosine: nearest.cosine,
                words: self.words(&nearest.words),
            }),
            together: topic.together.clone(),
            subtopics: topic.subtopics.iter().map(subtopic).collect(),
        }
    }

    /// A theme whose name may not be shown takes that of its first topic.
    fn theme(&self, theme: &crate::Theme, topics: &[Topic]) -> Theme {
        let name = if theme.named_by_user || self.allows_name(&theme.name) {
            theme.name.clone()
        } else {
            topics
                .iter()
                .find(|topic| theme.topics.contains(&topic.id))
                .map(|topic| topic.name.clone())
                .unwrap_or_default()
        };
        Theme { name, named_by_user: theme.named_by_user, topics: theme.topics.clone() }
    }

    fn changes(&self, changes: &crate::Changes) -> Changes {
        let subject = |(number, subject): (usize, &crate::Subject)| Subject {
            name: if self.allows_name(&subject.name) {
                subject.name.clone()
            } else {
                format!("Subject {number}")
            },
            rows: subject.rows,
            quotes: [],
        };
        Changes {
            source: "the last wave",
            respondents: changes.respondents,
            topics: changes.topics.clone(),
            subjects: changes.subjects.iter().enumerate().map(subject).collect(),
        }
    }
}

fn name_of_words(id: TopicId, words: &[TopicWord]) -> String {
    let words: Vec<&str> = words.iter().take(NAME_WORDS).map(|word| &*word.word).collect();
    if words.is_empty() { format!("Topic {id}") } else { words.join(", ") }
}

/// The phrases of a name, between its commas and ampersands.
fn phrases_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(", ").flat_map(|phrase| phrase.split(" & "))
}

impl Shareable {
    /// Takes from a report what may be shown without the texts. What the user typed stays. Any other name or word stays if
    /// `may_show` takes it, and a name is otherwise made again, in the findings too. `facts` must quote no text and name no path.
    pub fn new(report: &Report, facts: Vec<(String, String)>, may_show: impl Fn(&str) -> bool) -> Self {
        let censor = Censor(&may_show);
        let topics: Vec<Topic> = report.topics.iter().map(|topic| censor.topic(topic)).collect();
        let finding = |finding: &crate::Finding| {
            let mut text = finding.text.clone();
            for (original, shown) in
                report.topics.iter().zip(&topics).filter(|(topic, _)| topic.id == finding.topic)
            {
                text = text.replace(&format!("“{}”", original.name), &format!("“{}”", shown.name));
            }
            Finding {
                kind: finding.kind.clone(),
                text,
                topic: finding.topic,
                tone: finding.tone,
                among: finding.among,
                quote: (),
            }
        };
        let dot = |dot: &Dot| Dot { place: dot.place, topic: dot.topic, copies: dot.copies, source: None };
        Self {
            title: "Topics",
            totals: report.totals.clone(),
            clauses: report.clauses,
            themes: report.themes.iter().map(|theme| censor.theme(theme, &topics)).collect(),
            tree: report.tree.clone(),
            findings: report.findings.iter().map(finding).collect(),
            topics,
            caveats: report.caveats.clone(),
            rating: report.rating.clone(),
            changes: report.changes.as_ref().map(|changes| censor.changes(changes)),
            dots: report.dots.iter().map(dot).collect(),
            texts: [],
            breakdowns: report.breakdowns.clone(),
            tallies: [],
            warnings: report.warnings.clone(),
            notes: [],
            facts,
            commands: [],
            redacted: true,
        }
    }

    /// Every word and phrase of a report that [`Self::new`] asks about.
    pub fn phrases(report: &Report) -> Vec<&str> {
        let mut names: Vec<&String> = report.themes.iter().map(|theme| &theme.name).collect();
        for topic in &report.topics {
            let contrast = topic.nearest.iter().flat_map(|nearest| &nearest.words);
            names.extend(topic.words.iter().chain(&topic.keywords).chain(contrast).map(|word| &word.word));
            names.extend(topic.subtopics.iter().flat_map(|(keywords, _)| keywords));
            names.push(&topic.name);
        }
        names
            .extend(report.changes.iter().flat_map(|changes| &changes.subjects).map(|subject| &subject.name));
        names.into_iter().flat_map(|name| phrases_of(name)).collect()
    }

    /// The HTML page.
    pub fn render(&self) -> String {
        crate::page::page_of(self)
    }
}
