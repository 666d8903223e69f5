//! Edits of one text, which change no other.

use whyclust_glossary::{Row, Tone, TopicId};
use whyclust_model::{Decided, Frame, TextPart};
use whyclust_steps::Named;

use crate::editor::Editor;
use crate::error::{Error, Result};

impl Editor<'_> {
    /// One of the parts of a row's text, as its document numbers them.
    fn nth_mention<'a>(&self, parts: &[Decided<'a>], row: Row, mention: usize) -> Result<Decided<'a>> {
        let mentions: Vec<&Decided> =
            parts.iter().filter(|part| part.topic.is_some() || self.model.has_parts()).collect();
        mentions.get(mention).map(|&&part| part).ok_or(Error::NoMention {
            row,
            mention,
            mentions: mentions.len(),
        })
    }

    /// Gives a mention another topic, or none. Its clause keeps any other codes.
    pub(crate) fn move_mention(
        &self,
        frame: &mut Frame,
        row: Row,
        mention: Option<usize>,
        topic: Option<TopicId>,
    ) -> Result<()> {
        let text = self.text_of(row)?;
        let parts = self.verdicts.decided(self.model, text);
        let moved = match (mention, topic) {
            (Some(mention), _) => self.nth_mention(&parts, row, mention)?,
            (None, None) => {
                self.take_as_meant(frame, row);
                let no_code = Named::none(frame);
                return self.take_codes(frame, &[(row, vec![no_code])]);
            }
            (None, _) if parts.iter().any(|part| part.topic == topic) => *Decided::clearest(&parts, topic),
            (None, _) => *Decided::clearest(&parts, self.verdicts.on_text(text).main()),
        };
        let beside = parts
            .iter()
            .filter(|part| part.part() == moved.part() && part.topic != moved.topic && part.topic != topic);
        let correction = frame.correction_of_clause(self.key(text), moved.clause);
        correction.moves.retain(|part, _| !part.covers(moved.clause, &moved.claim.words()));
        correction
            .moves
            .insert(moved.part(), topic.into_iter().chain(beside.filter_map(|part| part.topic)).collect());
        correction.unasked.retain(|&other| ![topic, moved.topic].contains(&Some(other)));
        let was_only_mention = parts.iter().filter(|part| part.topic == moved.topic).count() == 1;
        if mention.is_none() {
            correction.main = topic;
        }
        correction.change_codes(|codes| {
            codes.retain(|&code| Some(code) != topic && !(was_only_mention && Some(code) == moved.topic));
            let position = if mention.is_none() { 0 } else { codes.len() };
            codes.splice(position..position, topic);
        });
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
        let said = frame.corrections.entry(self.key(text)).or_default();
        said.has_new_tones = true;
        let tones = &mut said.tones;
        let Some(mention) = mention else {
            *tones = parts.iter().map(|part| (TextPart::whole(part.clause), tone.score())).collect();
            return Ok(());
        };
        let chosen = self.nth_mention(&parts, row, mention)?;
        // The tone of a whole clause stays, since it still holds for the other half.
        tones.retain(|part, _| part.half.is_none() || !part.covers(chosen.clause, &chosen.claim.words()));
        tones.insert(chosen.part(), tone.score());
        Ok(())
    }
}
