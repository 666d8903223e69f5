//! A model's mentions as a tally, and the counts that describe its topics.

use std::sync::Arc;

use rayon::prelude::*;
use whyclust_glossary::{TextId, Tone, TopicPosition, short};
use whyclust_model::{Frame, Model, Verdicts};
use whyclust_tally::{Filter, Rows, Tally, TextMentions, TextSpan};

use crate::topic::{Together, Tones, Topic};

/// So many texts' mentions are in memory at once, before the tally packs them.
const BLOCK: usize = 16_384;
/// Two topics go together if so many respondents mention both, and that is this many times what chance would give.
const LEAST_TOGETHER: usize = 5;
const LEAST_LIFT: f64 = 1.15;
const MOST_TOGETHER: usize = 5;

/// The table of a model's mentions in the rows of a corpus.
pub fn tally(model: &Model, verdicts: &Verdicts, rows: Arc<Rows>) -> Tally {
    let count = verdicts.corpus().distinct();
    let block_from = |start: usize| -> Vec<TextMentions> {
        (start..count.min(start + BLOCK))
            .into_par_iter()
            .map(|text| mentions_of(model, verdicts, TextId(text)))
            .collect()
    };
    let texts = (0..count).step_by(BLOCK).flat_map(block_from);
    Tally::new(rows, model.frame.ids().collect(), model.reading.tone.is_some(), texts)
}

fn mentions_of(model: &Model, verdicts: &Verdicts, text: TextId) -> TextMentions {
    let parts = verdicts.decided(model, text);
    let mut mentions = Vec::with_capacity(parts.len());
    for (part, span) in parts.iter().zip(verdicts.spans(text, &parts)) {
        mentions.push(TextSpan {
            span: span.start as u32..span.end as u32,
            topic: part.topic,
            tone: part.tone,
        });
    }
    let key = verdicts.corpus().text(text).key;
    let hash = u64::from_le_bytes(*key.first_chunk().expect("a key has 16 bytes"));
    let words = verdicts.corpus().text(text).words.len();
    let is_repost = verdicts.corpus().text(text).text.trim_start().starts_with("RT @");
    TextMentions { hash, words, is_repost, topics: verdicts.on_text(text).topics.to_vec(), mentions }
}

/// Notes each topic's counts in the frame, so that a model file has them too.
pub fn set_sizes(frame: &mut Frame, tally: &Tally) {
    for (topic, counts) in frame.topics.iter_mut().zip(tally.count(&Filter::default()).topics) {
        topic.size = counts.main_rows;
        topic.mentioned = counts.mentioned.respondents;
    }
}

/// Gives each topic its respondents by tone, and the topics that it goes with.
pub(crate) fn add_counts(topics: &mut [Topic], frame: &Frame, tally: &Tally) {
    let counts = tally.count(&Filter::default());
    let together = together(frame, tally);
    let is_stacked = tally.rows().is_stacked();
    for ((topic, counts), together) in topics.iter_mut().zip(counts.topics).zip(together) {
        topic.size = counts.main_rows;
        topic.mentioned = counts.mentioned.respondents;
        topic.stacked = is_stacked;
        topic.tone = tally.has_tone().then(|| Tones {
            positive: counts.with_tone(Tone::Positive).respondents,
            negative: counts.with_tone(Tone::Negative).respondents,
            neutral: counts.with_tone(Tone::Neutral).respondents,
        });
        topic.together = together;
    }
}

/// For each topic, the subjects that its respondents mention more often than chance would have it, the most telling first.
fn together(frame: &Frame, tally: &Tally) -> Vec<Vec<Together>> {
    let pairs = tally.count_pairs(&Filter::default());
    // Chance keeps how many pairs each topic is in, since long texts mention everything together.
    let mut degrees = vec![0.0; frame.topics.len()];
    for ((topic, _), count) in &pairs {
        degrees[topic.0] += count.weight;
    }
    let total: f64 = degrees.iter().sum();
    let mut lists = vec![Vec::new(); frame.topics.len()];
    for ((TopicPosition(topic), TopicPosition(other)), count) in pairs {
        let expected = degrees[topic] * degrees[other] / (total - degrees[topic].midpoint(degrees[other]));
        let lift = short(count.weight / expected);
        if count.respondents >= LEAST_TOGETHER && lift >= LEAST_LIFT && !frame.topics[other].general {
            lists[topic].push(Together { topic: frame.topics[other].id, rows: count.respondents, lift });
        }
    }
    let surprise = |pair: &Together| (pair.lift - 1.0) * (pair.rows as f64 / pair.lift).sqrt();
    for list in &mut lists {
        list.sort_by(|a, b| surprise(b).total_cmp(&surprise(a)));
        list.truncate(MOST_TOGETHER);
    }
    lists
}
