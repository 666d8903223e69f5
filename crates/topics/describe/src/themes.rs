//! Broad themes: a high cut of the topic tree.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Author, TopicId, TopicPosition, same_name, short};
use whyclust_model::{Frame, TopicInfo};
use whyclust_tally::{Filter, Tally};

/// A theme's name has at most so many words, with its "&".
const NAME_WORDS: usize = 4;
/// With fewer topics than this, the list is its own overview.
const LEAST_TOPICS: usize = 6;
const LEAST_THEMES: usize = 3;
/// The names that owe nothing to the texts: of the general topics' theme, and of the one beside a user's first.
pub const STOCK_THEMES: [&str; 2] = ["General", "Other"];

/// A group of related topics.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    /// Its name.
    pub name: String,
    /// The rows whose main topic is one of its topics.
    pub size: usize,
    /// The respondents who mention one of them.
    #[serde(default)]
    pub mentioned: usize,
    /// Their weighted share of the respondents with a text.
    #[serde(default)]
    pub share: f64,
    /// Its topics.
    pub topics: Vec<TopicId>,
}

/// A frame's themes, the largest share first and the general one last.
pub fn themes(frame: &Frame, tally: &Tally) -> Vec<Theme> {
    let names: BTreeSet<&str> =
        frame.topics.iter().map(|topic| &*topic.theme).filter(|name| !name.is_empty()).collect();
    let all = tally.total(&Filter::default());
    let mut themes = Vec::new();
    for name in names {
        let members = || frame.topics.iter().filter(|topic| topic.theme == name);
        let positions = members().filter_map(|topic| frame.position(topic.id)).collect();
        let mentioned = tally.total(&Filter { topics: positions, ..Filter::default() });
        themes.push(Theme {
            name: name.into(),
            size: members().map(|topic| topic.size).sum(),
            mentioned: mentioned.respondents,
            share: short(mentioned.share_of(&all)),
            topics: members().map(|topic| topic.id).collect(),
        });
    }
    let is_general = |theme: &Theme| theme.topics.iter().all(|&id| frame.is_general(id));
    themes.sort_by(|a, b| is_general(a).cmp(&is_general(b)).then(b.share.total_cmp(&a.share)));
    themes
}

/// The number of themes that suits so many topics, if one of the other well supported numbers of clusters does.
pub fn theme_count(other_counts: &[usize], topics: usize) -> Option<usize> {
    other_counts.iter().copied().rfind(|&count| count >= LEAST_THEMES && 2 * count <= topics)
}

/// Gives each topic that lacks a theme that of its nearest topic. Where none has one, first cuts the tree into `count`.
pub fn fill_themes(frame: &mut Frame, count: Option<usize>) {
    let subjects = frame.topics.iter().filter(|topic| !topic.general).count();
    if frame.topics.iter().all(|topic| topic.theme.is_empty()) && subjects >= LEAST_TOPICS {
        for group in cut_tree(frame, count.unwrap_or(subjects.isqrt().max(LEAST_THEMES))) {
            name_theme(frame, group);
        }
    }
    let is_lender = |topic: &&TopicInfo| !topic.theme.is_empty() && !topic.general;
    let lenders: Vec<TopicInfo> = frame.topics.iter().filter(is_lender).cloned().collect();
    for topic in frame.topics.iter_mut().filter(|topic| topic.theme.is_empty()) {
        let cosine = |other: &TopicInfo| topic.centroid.dot(&other.centroid);
        let Some(nearest) = lenders.iter().max_by(|a, b| cosine(a).total_cmp(&cosine(b))) else { return };
        if topic.general {
            topic.theme = STOCK_THEMES[0].into();
            topic.authors.theme = Author::Program;
        } else {
            topic.theme.clone_from(&nearest.theme);
            topic.authors.theme = nearest.authors.theme;
        }
    }
}

/// The topics that name a subject, in so many groups.
fn cut_tree(frame: &Frame, count: usize) -> Vec<Vec<TopicPosition>> {
    let mut groups = BTreeMap::<TopicId, Vec<TopicPosition>>::new();
    for (position, topic) in frame.topics.iter().enumerate() {
        groups.insert(topic.id, if topic.general { Vec::new() } else { vec![TopicPosition(position)] });
    }
    for branch in &frame.tree {
        if groups.values().filter(|group| !group.is_empty()).count() > count {
            let joined = groups.remove(&branch.joined).unwrap_or_default();
            groups.entry(branch.kept).or_default().extend(joined);
        }
    }
    groups.into_values().filter(|group| !group.is_empty()).collect()
}

fn name_theme(frame: &mut Frame, mut group: Vec<TopicPosition>) {
    group.sort_by_key(|position| Reverse(frame.topics[position.0].mentioned));
    let names: Vec<&str> = group.iter().map(|position| &*frame.topics[position.0].name).collect();
    let mut name = theme_name(&names);
    if frame.topics.iter().any(|topic| same_name(&topic.theme, &name)) {
        name = names[0].into();
    }
    for position in group {
        frame.topics[position.0].theme.clone_from(&name);
        frame.topics[position.0].authors.theme = Author::Program;
    }
}

/// A theme's name, from the names of its topics, the largest first: the first, with the next that is short and has other words.
fn theme_name(names: &[&str]) -> String {
    let Some((first, others)) = names.split_first() else { return String::new() };
    let words_of = |name: &str| name.split(' ').map(str::to_lowercase).collect::<Vec<_>>();
    let first_words = words_of(first);
    let goes_with_first = |other: &str| {
        let words = words_of(other);
        first_words.len() + words.len() < NAME_WORDS && !words.iter().any(|word| first_words.contains(word))
    };
    match others.iter().find(|other| goes_with_first(other)) {
        Some(second) => format!("{first} & {second}"),
        None => (*first).into(),
    }
}

#[test]
fn a_theme_is_named_after_whole_topics() {
    assert_eq!(theme_name(&["Price", "Easy set up", "Ticket price", "Gift cards"]), "Price & Gift cards");
    assert_eq!(theme_name(&["Value for money", "Fees"]), "Value for money");
}
