//! Broad themes: a high cut of the topic tree.

use serde::{Deserialize, Serialize};

/// A theme's name has at most so many words, with its "&".
const NAME_WORDS: usize = 4;

/// A group of related topics.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    /// Its name.
    pub name: String,
    /// The rows whose main topic is one of its topics.
    pub size: usize,
    /// The rows that mention one of them.
    #[serde(default)]
    pub mentioned: usize,
    /// The ids of its topics.
    pub topics: Vec<usize>,
}

/// Some topics in `count` groups. In each step of `tree`, the group of the second topic joins that of the first; the tree
/// may have other topics too.
pub fn group(
    all: &[usize],
    wanted: impl Fn(usize) -> bool,
    tree: impl Iterator<Item = (usize, usize)>,
    count: usize,
) -> Vec<Vec<usize>> {
    let mut groups: std::collections::BTreeMap<usize, Vec<usize>> =
        all.iter().map(|&id| (id, Vec::from_iter(wanted(id).then_some(id)))).collect();
    for (kept, joined) in tree {
        if groups.values().filter(|group| !group.is_empty()).count() > count {
            let joined = groups.remove(&joined).unwrap_or_default();
            groups.entry(kept).or_default().extend(joined);
        }
    }
    groups.into_values().filter(|group| !group.is_empty()).collect()
}

/// A theme's name, from the names of its topics, the largest first: the first, with the next that is short and has other words.
pub fn theme_name(names: &[&str]) -> String {
    let Some((first, others)) = names.split_first() else { return String::new() };
    let words = |name: &str| Vec::from_iter(name.split(' ').map(str::to_lowercase));
    let fits = |other: &str| {
        let (own, theirs) = (words(first), words(other));
        own.len() + theirs.len() < NAME_WORDS && !theirs.iter().any(|word| own.contains(word))
    };
    others
        .iter()
        .find(|other| fits(other))
        .map_or_else(|| (*first).into(), |second| format!("{first} & {second}"))
}

#[test]
fn a_theme_is_named_after_whole_topics() {
    assert_eq!(theme_name(&["Price", "Easy set up", "Ticket price", "Gift cards"]), "Price & Gift cards");
    assert_eq!(theme_name(&["Value for money", "Fees"]), "Value for money");
}
