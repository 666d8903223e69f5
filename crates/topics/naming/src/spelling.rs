//! How a phrase is written as a name.

use foldhash::HashMap;

use crate::occurrence::Occurrence;
use crate::text::Text;

/// So many words of a text show whether it is in capitals.
const WORDS_CHECKED: usize = 30;

/// Each word as it is most often written inside a sentence, so that names and acronyms keep their capitals.
pub(crate) fn spelling(occurrences: &[Occurrence]) -> String {
    let mut name = String::new();
    for offset in 0..occurrences[0].words.len() {
        let mut gap_votes = HashMap::<&str, usize>::default();
        let mut word_votes = HashMap::<&str, usize>::default();
        for Occurrence { text, words, .. } in occurrences {
            let position = words.start + offset;
            *gap_votes.entry(text.gap(position)).or_default() += 1;
            *word_votes.entry(text.written(&text.words[position])).or_default() += votes(text, position);
        }
        if offset > 0 {
            name += winner(gap_votes);
        }
        name += winner(word_votes);
    }
    capitalized(name)
}

/// How much one use of a word says about its spelling.
fn votes(text: &Text, position: usize) -> usize {
    let word = &text.words[position];
    if text.is_joined(position) && !is_mostly_capitalized(text) {
        100
    } else if text.written(word) == word.term {
        2
    } else {
        1
    }
}

/// A text in capitals or in title case says nothing of how one word is written.
fn is_mostly_capitalized(text: &Text) -> bool {
    let words = &text.words[..text.words.len().min(WORDS_CHECKED)];
    let capitals = words.iter().filter(|word| text.written(word).starts_with(char::is_uppercase)).count();
    2 * capitals > words.len() + 1
}

fn winner(votes: HashMap<&str, usize>) -> &str {
    votes.into_iter().max_by_key(|&(spelling, count)| (count, spelling)).map_or("", |(spelling, _)| spelling)
}

/// A name with a capital first, unless its first word has one already, as "iPhone" does.
fn capitalized(name: String) -> String {
    let first_word = name.split(' ').next().unwrap_or_default();
    if first_word.chars().any(char::is_uppercase) {
        return name;
    }
    let mut letters = name.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => name,
    }
}
