//! Near-duplicates among ranked words.

use std::collections::HashSet;

/// Keeps the first `limit` entries whose stems differ from those of every earlier entry.
///
/// `stem` is called on single words. Phrases are near-duplicates when they have the same stems in any order:
/// "new card" and "new cards", or "card declined" and "declined card".
pub fn distinct(
    ranked: impl IntoIterator<Item = (String, f64)>,
    stem: impl Fn(&str) -> String,
    limit: usize,
) -> Vec<(String, f64)> {
    let mut seen = HashSet::new();
    let is_new = |(phrase, _): &(String, f64)| {
        let mut stems: Vec<String> = phrase.split(' ').map(&stem).collect();
        stems.sort_unstable();
        stems.dedup();
        seen.insert(stems)
    };
    ranked.into_iter().filter(is_new).take(limit).collect()
}
