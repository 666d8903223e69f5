//! Edits of one text, which change no other.

use whyclust_glossary::{Row, Tone, TopicId};
use whyclust_model::{Decided, Frame, TextPart};

use crate::editor::Editor;
use crate::error::{Error, Result};

/// One of the parts of a row's text that have a topic.
fn nth_mention<'a>(parts: &[Decided<'a>], row: Row, mention: usize) -> Result<Decided<'a>> {
    let mentions: Vec<&Decided> = parts.iter().filter(|part| part.topic.is_some()).collect();
    mentions.get(mention).map(|&&part| part).ok_or(Error::NoMention {
        row,
        mention,
        mentions: mentions.len(),
    })
}

impl Editor<'_> {
    pub(crate) fn move_mention(
        &self,
        frame: &mut Frame,
        row: Row,
        mention: Option<usize>,
        topic: TopicId,
    ) -> Result<()> {
        let text = self.text_of(row)?;
        let parts = self.verdicts.decided(self.model, text);
        let moved = match mention {
            Some(mention) => nth_mention(&parts, row, mention)?,
            None if parts.iter().any(|part| part.topic == Some(topic)) => {
                *Decided::clearest(&parts, Some(topic))
            }
            None => *Decided::clearest(&parts, self.verdicts.on_text(text).main()),
        };
        let correction = frame.correction_of_clause(self.key(text), moved.clause);
        correction.moves.retain(|part, _| !part.covers(moved.clause, &moved.claim.words()));
        correction.moves.insert(moved.part(), topic);
        if mention.is_none() {
            correction.main = Some(topic);
        }
        if !correction.codes.is_empty() {
            let was_only_mention = parts.iter().filter(|part| part.topic == moved.topic).count() == 1;
            correction
                .codes
                .retain(|&code| code != topic && !(was_only_mention && Some(code) == moved.topic));
            let position = if mention.is_none() { 0 } else { correction.codes.len() };
            correction.codes.insert(position, topic);
        }
        Ok(())
    }

    pub(crate) fn set_tone(
        &self,
        frame: &mut Frame,
        row: Row,
        mention: Option<usize>,
        tone: Tone,
    ) -> Result<()> {
        let text = self.text_of(row)?;
        if self.model.reading.tone.is_none() {
            return Err(Error::NoTone);
        }
        let parts = self.verdicts.decided(self.model, text);
        let tones = &mut frame.corrections.entry(self.key(text)).or_default().tones;
        let Some(mention) = mention else {
            *tones = parts.iter().map(|part| (TextPart::whole(part.clause), tone.score())).collect();
            return Ok(());
        };
        let chosen = nth_mention(&parts, row, mention)?;
        // The tone of a whole clause stays, since it still holds for the other half.
        tones.retain(|part, _| part.half.is_none() || !part.covers(chosen.clause, &chosen.claim.words()));
        tones.insert(chosen.part(), tone.score());
        Ok(())
    }
}
