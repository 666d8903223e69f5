//! Edits of one text, which change no other.

use whyclust_tone::Class;

use super::Material;
use crate::error::{Error, Result};
use crate::frame::{Frame, WHOLE};
use crate::marks::{Found, lead};

impl Material<'_> {
    fn mention<'a>(all: &[Found<'a>], row: usize, mention: usize) -> Result<Found<'a>> {
        let mut mentions = all.iter().filter(|found| found.topic.is_some());
        mentions.clone().nth(mention).copied().ok_or_else(|| Error::NoMention {
            row,
            mention,
            mentions: mentions.by_ref().count(),
        })
    }

    pub(super) fn move_mention(
        &self,
        frame: &mut Frame,
        row: usize,
        mention: Option<usize>,
        topic: usize,
    ) -> Result<()> {
        frame.place(topic)?;
        let text = self.text_of(row)?;
        let all = self.verdicts.found(self.model, text);
        let found = match mention {
            Some(mention) => Self::mention(&all, row, mention)?,
            None if all.iter().any(|found| found.topic == Some(topic)) => *lead(&all, Some(topic)),
            None => *lead(&all, self.verdicts.marks(text).main()),
        };
        let (correction, words) = (frame.corrections.entry(self.key(text)).or_default(), found.claim.words());
        correction.pins.retain(|&(passage, word), _| {
            passage != found.passage || !(word == WHOLE || words.contains(&word))
        });
        correction
            .pins
            .insert((found.passage, if found.verdict.second.is_some() { words.start } else { WHOLE }), topic);
        correction.main =
            correction.main.filter(|_| mention.is_some()).or(mention.is_none().then_some(topic));
        if !correction.codes.is_empty() {
            let is_only = all.iter().filter(|other| other.topic == found.topic).count() == 1;
            correction.codes.retain(|&code| code != topic && !(is_only && Some(code) == found.topic));
            correction.codes.insert(if mention.is_none() { 0 } else { correction.codes.len() }, topic);
        }
        Ok(())
    }

    pub(super) fn set_tone(
        &self,
        frame: &mut Frame,
        row: usize,
        mention: Option<usize>,
        tone: Class,
    ) -> Result<()> {
        let text = self.text_of(row)?;
        self.model.reading.tone.as_ref().ok_or(Error::NoTone)?;
        let all = self.verdicts.found(self.model, text);
        let chosen = mention
            .map(|mention| Self::mention(&all, row, mention))
            .transpose()?
            .map_or(all, |found| vec![found]);
        frame
            .corrections
            .entry(self.key(text))
            .or_default()
            .tones
            .extend(chosen.iter().map(|found| (found.passage, tone.tone())));
        Ok(())
    }
}
