//! The questions that texts answer.

use serde::{Deserialize, Serialize};

use crate::tone::Tone;

/// The question of an answer box.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The name of the box's column.
    pub column: String,
    /// The tone that it asks for; neutral if it takes any answer.
    pub asks_for: Tone,
}

impl Question {
    /// What all of some questions ask for, unless they differ.
    pub fn shared_tone(questions: &[Self]) -> Option<Tone> {
        let first = questions.first().map_or(Tone::Neutral, |question| question.asks_for);
        questions.iter().all(|question| question.asks_for == first).then_some(first)
    }
}

/// The tone that each paragraph of a text was asked for. By default none was.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Asked {
    /// A bit for each paragraph. The last one stands for all later paragraphs too.
    praise: u64,
    complaints: u64,
}

impl Asked {
    const LAST: usize = u64::BITS as usize - 1;

    /// The number of paragraphs of a text: the parts between blank lines that are not blank themselves.
    pub fn paragraphs(text: &str) -> usize {
        text.split("\n\n").filter(|part| !part.trim().is_empty()).count()
    }

    /// Notes the tone of a paragraph, counted from 0, and of all that follow it.
    pub fn set_from(&mut self, paragraph: usize, tone: Tone) {
        let later = u64::MAX << paragraph.min(Self::LAST);
        self.praise &= !later;
        self.complaints &= !later;
        match tone {
            Tone::Positive => self.praise |= later,
            Tone::Negative => self.complaints |= later,
            Tone::Neutral => {}
        }
    }

    /// The tone of a paragraph.
    pub fn of(self, paragraph: usize) -> Tone {
        let bit = 1 << paragraph.min(Self::LAST);
        if self.praise & bit != 0 {
            Tone::Positive
        } else if self.complaints & bit != 0 {
            Tone::Negative
        } else {
            Tone::Neutral
        }
    }

    /// What to hash with the text, so that equal answers to different questions differ. Nothing by default.
    pub fn bytes(self) -> Vec<u8> {
        if self == Self::default() {
            return Vec::new();
        }
        [self.praise, self.complaints].into_iter().flat_map(u64::to_le_bytes).collect()
    }
}

#[test]
fn paragraphs_keep_their_tones_and_the_last_tone_goes_on() {
    let mut asked = Asked::default();
    asked.set_from(0, Tone::Positive);
    asked.set_from(2, Tone::Neutral);
    asked.set_from(3, Tone::Negative);
    let tones = [0, 1, 2, 3, 500].map(|paragraph| asked.of(paragraph));
    assert_eq!(tones, [Tone::Positive, Tone::Positive, Tone::Neutral, Tone::Negative, Tone::Negative]);
    assert_eq!(Asked::paragraphs("pay\n\n\n\n\nhours\nshifts\n\n "), 2);
}
