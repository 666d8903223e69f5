//! Model-written English words that tell when, with whom and what happened next, and name no subject of feedback.

use std::collections::HashSet;
use std::sync::LazyLock;

static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../lists/story.txt").split_whitespace().collect());

/// Whether a word in lower case is one of the story.
pub fn is_story_word(term: &str) -> bool {
    WORDS.contains(term)
}
