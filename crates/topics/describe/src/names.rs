//! The phrases that could name a topic.

use foldhash::HashMap;
use whyclust_naming::{Candidate, Text, Word, candidates};
use whyclust_texts::Corpus;
use whyclust_words::{Kind, Language, stem, term};

use crate::describer::{Describer, Member};
use crate::topic::{Topic, is_piece};

/// Phrases are taken from so many words of a topic's texts.
const MOST_WORDS: usize = 6000;

/// What two names share if they say the same.
pub fn name_key(name: &str, language: Language) -> String {
    stem(&term(name).replace('-', " "), language)
}

/// A name of the topic's top words, for when none of its phrases will do.
pub fn plain_name(topic: &Topic, mut is_free: impl FnMut(&str) -> bool) -> String {
    let capital = |word: &str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
    };
    let words = topic
        .naming_words()
        .filter(|scored| !is_piece(&scored.word) && !scored.word.contains(','))
        .map(|scored| capital(&scored.word));
    words
        .chain((topic.id..).map(|number| format!("Topic {number}")))
        .find(|name| is_free(name))
        .expect("the numbers do not end")
}

impl Describer {
    /// The best `count` phrases to name a topic by.
    pub fn candidates(
        &self,
        corpus: &Corpus,
        topic: &Topic,
        members: &[Member],
        count: usize,
    ) -> Vec<Candidate> {
        let top = topic.naming_words().map(|scored| scored.score).fold(1e-9, f64::max);
        let stem = |word: &str| stem(word, self.ranker.language);
        let stems: HashMap<String, f32> = topic
            .naming_words()
            .map(|scored| (stem(&scored.word), (scored.score / top).max(0.0) as f32))
            .collect();
        let is_foreign = |term: u32| self.ranker.foreign.get(term as usize) == Some(&true);
        // Words of another language name a topic only if it has none in the main one.
        let has_own = topic
            .naming_words()
            .any(|scored| corpus.vocabulary().number(&scored.word).is_some_and(|term| !is_foreign(term)));
        let (mut room, mut weights) = (MOST_WORDS, HashMap::<&str, f32>::default());
        let text = |member: &Member| {
            let text = corpus.text(self.texts[member.place]);
            let words = member.own(text.words).iter().take(MOST_WORDS / 20);
            room = room.checked_sub(words.len())?;
            let word = |word: &whyclust_texts::Word| {
                let (term, is_foreign) =
                    (corpus.vocabulary().term(word.term), has_own && is_foreign(word.term));
                let can_name = matches!(word.kind, Kind::Word | Kind::Hashtag);
                weights.entry(term).or_insert_with(|| {
                    stems.get(&stem(term)).map_or(0.0, |weight| if is_foreign { 0.0 } else { *weight })
                });
                Word { bytes: word.bytes(), term, is_stop: self.ranker.stop[word.term as usize], can_name }
            };
            Some(Text { text: text.text, words: words.map(word).collect() })
        };
        let texts: Vec<Text> = members.iter().map_while(text).collect();
        candidates(&texts, |term| weights[term], count)
    }
}
