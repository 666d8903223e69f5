//! Where each topic's clauses are, and what they would be as statements.

use std::collections::BTreeMap;

use rayon::prelude::*;
use whyclust_glossary::{ClauseId, TextId, Tone, TopicId};
use whyclust_model::{Decided, Model, Verdicts};
use whyclust_tally::Quote;
use whyclust_texts::Clauses;

use crate::form::form;

/// A longer text says more than one thing.
const MOST_WORDS: usize = 60;
/// A statement starts after any of these.
const OPENERS: [&str; 6] = ["also", "so", "plus", "yet", "overall", "unfortunately"];

/// A clause of a text that mentions a topic.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Occurrence {
    pub clause: ClauseId,
    pub tone: Option<Tone>,
    pub text: TextId,
    /// Its place among the text's clauses.
    pub position: usize,
    /// Its place among the text's mentions.
    pub mention: usize,
}

/// The occurrences of each of the topics that are `wanted`, by their clauses and tones, and then by their texts. A clause with
/// several codes counts under the one that it is nearest to, and one that is cut in two under neither.
pub(crate) fn by_topic(
    model: &Model,
    verdicts: &Verdicts,
    is_wanted: impl Fn(TopicId) -> bool + Sync,
) -> BTreeMap<TopicId, Vec<Occurrence>> {
    let of_text = |text: usize| {
        let text = TextId(text);
        let mut found = Vec::new();
        if !verdicts.on_text(text).topics.iter().any(|&topic| is_wanted(topic)) {
            return found;
        }
        let parts: Vec<(usize, Decided)> = verdicts.decided(model, text).into_iter().enumerate().collect();
        for of_clause in parts.chunk_by(|(_, a), (_, b)| a.clause == b.clause) {
            let cosine = |part: &Decided| part.claim.decision.cosine.unwrap_or(0.0);
            let mentions = of_clause.iter().filter(|(_, part)| part.topic.is_some() && !part.claim.is_half());
            let Some((mention, part)) = mentions.max_by(|(_, a), (_, b)| cosine(a).total_cmp(&cosine(b)))
            else {
                continue;
            };
            let clause = verdicts.clauses().of(text)[part.clause];
            let Some(topic) = part.topic.filter(|&topic| is_wanted(topic)) else { continue };
            if clause.words().len() <= MOST_WORDS && !part.verdict.unreadable {
                let tone = part.tone.map(Tone::of);
                found.push((
                    topic,
                    Occurrence { clause: clause.id(), tone, text, position: part.clause, mention: *mention },
                ));
            }
        }
        found
    };
    let all: Vec<(TopicId, Occurrence)> =
        (0..verdicts.corpus().distinct()).into_par_iter().flat_map_iter(of_text).collect();
    let mut by_topic = BTreeMap::<TopicId, Vec<Occurrence>>::new();
    for (topic, occurrence) in all {
        by_topic.entry(topic).or_default().push(occurrence);
    }
    for occurrences in by_topic.values_mut() {
        occurrences.sort_by_key(|occurrence| (occurrence.clause, occurrence.tone));
    }
    by_topic
}

impl Occurrence {
    /// The words of its text that a statement would quote: those that are read, less any that link it to the last clause.
    fn quoted_words(&self, clauses: &Clauses) -> Vec<usize> {
        let whole = clauses.corpus().text(self.text);
        let is_opener = |&word: &usize| {
            let term = clauses.vocabulary().term(whole.words[word].term);
            whyclust_mentions::is_link(term) || OPENERS.contains(&term)
        };
        clauses.sources(self.text, self.position).skip_while(is_opener).collect()
    }

    /// How well it would do as a statement. A question would not, nor a clause with a hidden part inside.
    pub fn form(&self, clauses: &Clauses, is_english: bool) -> f32 {
        let whole = clauses.corpus().text(self.text);
        let words = self.quoted_words(clauses);
        let (Some(&first), Some(&last)) = (words.first(), words.last()) else { return 0.0 };
        let is_question = whole.text[whole.words[last].bytes().end..].trim_start().starts_with(['?', '？']);
        let follows_hidden = first > 0 && clauses.is_ignored(self.text, first - 1);
        if is_question || last + 1 - first != words.len() {
            return 0.0;
        }
        let terms: Vec<&str> =
            words.iter().map(|&word| clauses.vocabulary().term(whole.words[word].term)).collect();
        form(&terms, whole.words[first].opens_sentence || follows_hidden, is_english)
    }

    /// Its words as they are written.
    pub fn quote(&self, clauses: &Clauses) -> Quote {
        let whole = clauses.corpus().text(self.text);
        let words = self.quoted_words(clauses);
        let bytes = whole.words[words[0]].bytes().start..whole.words[words[words.len() - 1]].bytes().end;
        let start = whole.text[..bytes.start].chars().count();
        let text = whole.text[bytes].to_owned();
        Quote { row: whole.first_row, start, end: start + text.chars().count(), text, tone: self.tone }
    }
}
