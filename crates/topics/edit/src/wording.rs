//! What an edit needs no vectors for: finding the topics that it names, and changing names.

use whyclust_glossary::Author;
use whyclust_model::Frame;
use whyclust_steps::Edit;

use crate::error::Result;
use crate::topics::{rename, set_theme};

/// An edit with its topics by their ids, however they were typed.
pub(crate) fn with_topic_ids(edit: &Edit, frame: &Frame) -> Result<Edit> {
    let mut edit = edit.clone();
    let topics = match &mut edit {
        Edit::Move { topic, .. } if topic.is_none(frame) => &mut [],
        Edit::Rename { topic, .. } | Edit::Split { topic, .. } | Edit::Move { topic, .. } => {
            std::slice::from_mut(topic)
        }
        Edit::Merge { topics, .. } | Edit::Theme { topics, .. } | Edit::Drop { topics } => &mut topics[..],
        _ => &mut [],
    };
    for topic in topics {
        *topic = topic.find(frame)?.into();
    }
    Ok(edit)
}

/// Gives a topic its name, or some their theme, if that is what the edit does.
pub(crate) fn reword(frame: &mut Frame, edit: &Edit) -> Result<()> {
    if let Edit::Rename { topic, name } = edit {
        rename(frame, topic.find(frame)?, name, Author::User)?;
    }
    if let Edit::Theme { topics, theme } = edit {
        for topic in topics {
            set_theme(frame, topic.find(frame)?, theme)?;
        }
    }
    Ok(())
}

/// An edit of names or themes as it is saved, and the frame after it. `None` for any other edit.
pub fn reworded(edit: &Edit, before: &Frame) -> Result<Option<(Edit, Frame)>> {
    if !matches!(edit, Edit::Rename { .. } | Edit::Theme { .. }) {
        return Ok(None);
    }
    let mut frame = before.clone();
    reword(&mut frame, edit)?;
    Ok(Some((with_topic_ids(edit, before)?, frame)))
}
