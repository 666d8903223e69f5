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
pub fn group(all: &[usize], wanted: impl Fn(usize) -> bool, tree: impl Iterator<Item = (usize, usize)>, count: usize) -> Vec<Vec<usize>> {
    let mut groups: std::collections::BTreeMap<usize, Vec<usize>> = all.iter().map(|&id| (id, Vec::from_iter(wanted(id).then_some(id)))).collect();
    for (kept, joined) in tree {
        if groups.values().filter(|group| !group.is_empty()).count() > count {
            let joined = groups.remove(&joined).unwrap_or_default();
            groups.entry(kept).or_default().extend(joined);
        }
    }
    groups.into_values().filter(|group| !group.is_empty()).collect()
}

/// A theme's name, from the names of its topics, the largest first.
pub fn theme_name(names: &[&str]) -> String {
    let head = |name: &str| {
        let before_link = name.split(" of ").next().and_then(|name| name.split(" for ").next()).unwrap_or(name);
        before_link.rsplit(' ').find(|word| word.chars().count() > 2).unwrap_or(before_link).to_owned()
    };
    let Some(&second) = names.iter().skip(1).find(|name| !head(name).eq_ignore_ascii_case(&head(names[0]))) else {
        return names.first().copied().unwrap_or_default().into();
    };
    let mut both = [names[0].to_owned(), second.to_owned()];
    for at in [1, 0] {
        if both.iter().map(|name| name.split(' ').count()).sum::<usize>() >= NAME_WORDS {
            let short = head(&both[at]);
            both[at] = short.chars().take(1).flat_map(char::to_uppercase).chain(short.chars().skip(1)).collect();
        }
    }
    both.join(" & ")
}
