//! The ids of a new frame's topics.

use std::cmp::Reverse;

use whyclust_glossary::{TextId, TopicId};
use whyclust_model::{Frame, Result, Verdicts};

use crate::points::grow_tree;

/// Renumbers the topics of a frame that has been tallied: the most mentioned first, then those of the story, and general ones last. Ties go by their
/// first texts, whose order is fixed by content.
pub fn number_by_size(frame: &mut Frame, verdicts: &mut Verdicts) -> Result<()> {
    let mut first_text: Vec<Option<TextId>> = vec![None; frame.next_id.0];
    for text in verdicts.corpus().ids() {
        for topic in &verdicts.on_text(text).topics {
            first_text[topic.0].get_or_insert(text);
        }
    }
    // Topics that have given way to codes are still in the untaught rule, under ids after all others.
    let gone: Vec<TopicId> =
        TopicId::first(frame.next_id.0).filter(|&id| frame.position(id).is_none()).collect();
    frame.topics.sort_by_key(|topic| {
        (topic.general, topic.tells_story(), Reverse(topic.mentioned), first_text[topic.id.0])
    });
    let mut new_ids = vec![TopicId::default(); frame.next_id.0];
    for (new_id, old_id) in frame.ids().chain(gone).enumerate() {
        new_ids[old_id.0] = TopicId(new_id);
    }
    for topic in &mut frame.topics {
        topic.id = new_ids[topic.id.0];
    }
    frame.relabel(|id| new_ids[id.0]);
    verdicts.all.relabel(|id| new_ids[id.0]);
    if !frame.codes.is_empty() {
        // There is no untaught rule, so the ids of those that gave way are free.
        frame.next_id = TopicId(frame.topics.len());
    }
    grow_tree(frame)
}
