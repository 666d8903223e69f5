//! Teaching the rule of tone what the user has corrected.

use whyclust_glossary::Tone;
use whyclust_mentions::ToneLesson;
use whyclust_model::{Frame, Result};
use whyclust_texts::Distinct;
use whyclust_tone::correction;

use crate::coder::Coder;

/// A lesson aims at this score on a corrected clause's side, and at this score of opinion.
const CLEAR_SCORE: f32 = 5.0;
const CLEAR_OPINION: f32 = 2.0;
/// So many other clauses hold the rule in place.
const OTHERS: usize = 3000;

/// A clause whose tone the user has set.
#[derive(Clone, Copy)]
struct Corrected<'a> {
    clause: Distinct<'a>,
    tone: Tone,
    /// What its question adds to its score.
    from_question: f32,
}

/// How far a score is short of a clear one with this tone. One that is clear already is short of nothing.
fn gap(score: f32, tone: Tone, clear: f32) -> f32 {
    match tone {
        Tone::Positive => (clear - score).max(0.0),
        Tone::Negative => (-clear - score).min(0.0),
        Tone::Neutral => -score,
    }
}

impl<'a> Coder<'a> {
    /// Learns from all corrected tones, starting from the rule of the fit. It does nothing unless there is a new one.
    pub fn teach_tones(&mut self, frame: &mut Frame) -> Result<()> {
        let Some(rule) = &self.model.reading.tone else { return Ok(()) };
        let corrected = self.corrected_clauses(frame);
        if corrected.is_empty() || !frame.corrections.values().any(|said| said.has_new_tones) {
            return Ok(());
        }
        let clauses: Vec<Distinct> = corrected.iter().map(|corrected| corrected.clause).collect();
        let gaps = self.features.map(&clauses, "learning", self.context, |number, embedded| {
            let Corrected { clause, tone, from_question } = corrected[number];
            let x = embedded.parts.vector();
            let score: f32 = rule.attribute(&clause, &embedded.parts, &x).iter().sum();
            let opinion = if tone == Tone::Neutral {
                0.0
            } else {
                gap(rule.opinion.score(&x) as f32, Tone::Positive, CLEAR_OPINION)
            };
            (gap(score + from_question, tone, CLEAR_SCORE), opinion)
        })?;
        let (side_gaps, opinion_gaps): (Vec<f32>, Vec<f32>) = gaps.into_iter().unzip();

        let vectors = self.features.vectors(&clauses, "learning", self.context)?;
        let others: Vec<Distinct> = self.verdicts.clauses().distinct().take(OTHERS).collect();
        let others = self.features.vectors(&others, "learning", self.context)?;
        let [side, opinion] = [side_gaps, opinion_gaps]
            .map(|gaps| correction(vectors.dense_block(), &gaps, others.dense_block()));
        frame.tone_lesson = Some(ToneLesson { side, opinion });
        for said in frame.corrections.values_mut() {
            said.has_new_tones = false;
        }
        Ok(())
    }

    /// The clauses whose tone, or that of a half, is set.
    fn corrected_clauses(&self, frame: &Frame) -> Vec<Corrected<'a>> {
        let verdicts = self.verdicts;
        let mut corrected = Vec::new();
        for text in verdicts.corpus().ids() {
            let Some(said) = frame.corrections.get(&verdicts.corpus().text(text).key) else { continue };
            let from_questions = verdicts.answer(self.model, text).added_by_questions();
            for (part, &tone) in &said.tones {
                let Some(clause) = verdicts.clauses().of(text).get(part.clause) else { continue };
                corrected.push(Corrected {
                    clause: verdicts.clauses().get(clause.id()),
                    tone: Tone::of(tone),
                    from_question: from_questions[part.clause],
                });
            }
        }
        corrected
    }
}
