//! The phrases that could name a topic.

use foldhash::HashMap;
use whyclust_naming::{Candidate, Text, Word, candidates};
use whyclust_texts::Clauses;
use whyclust_words::{Kind, stem};

use crate::describer::{Describer, Member};
use crate::topic::{Topic, is_lone_character};

/// Phrases are taken from so many words of a topic's clauses, and from so many of each.
const MOST_WORDS: usize = 6000;
const MOST_OF_CLAUSE: usize = MOST_WORDS / 20;

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// A name of the topic's top words, for when none of its phrases will do.
pub fn plain_name(topic: &Topic, mut is_free: impl FnMut(&str) -> bool) -> String {
    let words = topic.naming_words().map(|scored| &*scored.word);
    let words = words.filter(|word| !is_lone_character(word) && !word.contains(',')).map(capitalised);
    let numbered = (topic.id.0..).map(|number| format!("Topic {number}"));
    words.chain(numbered).find(|name| is_free(name)).expect("the numbers do not end")
}

impl Describer {
    /// The best `count` phrases to name a topic by.
    pub fn candidates(
        &self,
        clauses: &Clauses,
        topic: &Topic,
        members: &[Member],
        count: usize,
    ) -> Vec<Candidate> {
        let vocabulary = clauses.vocabulary();
        let stem = |word: &str| stem(word, self.ranker.language);
        let top_score = topic.naming_words().map(|scored| scored.score).fold(1e-9, f64::max);
        let mut stem_weights = HashMap::<String, f32>::default();
        for scored in topic.naming_words() {
            stem_weights.insert(stem(&scored.word), (scored.score / top_score).max(0.0) as f32);
        }
        let is_foreign = |term: u32| self.ranker.foreign.get(term as usize) == Some(&true);
        // Words of another language name a topic only if it has none in the main one.
        let has_native_words = topic
            .naming_words()
            .filter_map(|scored| vocabulary.number(&scored.word))
            .any(|term| !is_foreign(term));
        let mut term_weights = HashMap::<&str, f32>::default();
        let mut texts = Vec::new();
        let mut words_taken = 0;
        for member in members {
            let clause = clauses.get(self.clause_ids[member.point]);
            let member_words = member.part_of(clause.words).iter().take(MOST_OF_CLAUSE);
            words_taken += member_words.len();
            if words_taken > MOST_WORDS {
                break;
            }
            let mut words = Vec::new();
            for word in member_words {
                let term = vocabulary.term(word.term);
                let counts = !(has_native_words && is_foreign(word.term));
                term_weights.entry(term).or_insert_with(|| {
                    if counts { stem_weights.get(&stem(term)).copied().unwrap_or(0.0) } else { 0.0 }
                });
                words.push(Word {
                    bytes: word.bytes(),
                    term,
                    is_stop: self.ranker.stop[word.term as usize],
                    can_name: matches!(word.kind, Kind::Word | Kind::Hashtag),
                });
            }
            texts.push(Text { text: clause.text, words });
        }
        candidates(&texts, |term| term_weights[term], count)
    }
}
