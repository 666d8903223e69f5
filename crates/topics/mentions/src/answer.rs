//! From the scores of a text's clauses to their tones.

use whyclust_document::ClauseVerdict;
use whyclust_glossary::{Asked, Question, TextId, Tone};
use whyclust_texts::Clauses;
use whyclust_tone::FROM_QUESTION;

/// How the rule came to a clause's tone.
#[derive(Debug, Clone, Copy)]
pub struct ToneParts {
    /// What the text's other clauses add to its score.
    pub context: f32,
    /// The factor from scores to the tone.
    pub factor: f32,
    /// What the question adds to the tone.
    pub question: f32,
}

/// A text as the answer to its questions.
pub struct Answer<'a> {
    /// The clauses of its corpus.
    pub clauses: &'a Clauses,
    /// Which text it is there.
    pub text: TextId,
    /// The question of each box.
    pub questions: &'a [Question],
    /// The verdict on each of its clauses.
    pub verdicts: Vec<&'a ClauseVerdict>,
}

fn from_question(verdict: &ClauseVerdict, asked_for: Tone) -> f32 {
    if verdict.is_bare { 0.0 } else { FROM_QUESTION * asked_for.score() }
}

impl Answer<'_> {
    /// The tone that each clause was asked for. A whole text that answers opposed questions has none.
    fn asked_for(&self) -> Vec<Tone> {
        let clauses = self.clauses.of(self.text);
        if let Some(tone) = Question::shared_tone(self.questions) {
            return vec![tone; clauses.len()];
        }
        let whole = self.clauses.corpus().text(self.text);
        let mut paragraph = 0;
        let mut counted_to = 0;
        // The words come in order, so the text is gone through once.
        let mut at_word = |word: usize| {
            let start = whole.words.get(word).map_or(0, |word| word.bytes().start);
            let first_letter = whole.text[start..].chars().next().map_or(0, char::len_utf8);
            paragraph += Asked::paragraphs(&whole.text[counted_to..start + first_letter]).saturating_sub(1);
            counted_to = start;
            whole.asked.of(paragraph)
        };
        let mut tones = Vec::with_capacity(clauses.len());
        for clause in clauses {
            let first = at_word(clause.words().start);
            let last = at_word(clause.words().end.saturating_sub(1));
            tones.push(if first == last { first } else { Tone::Neutral });
        }
        tones
    }

    /// What its question adds to the score of each clause.
    pub fn added_by_questions(&self) -> Vec<f32> {
        let asked_for = self.asked_for().into_iter().enumerate();
        asked_for.map(|(clause, tone)| from_question(self.verdicts[clause], tone)).collect()
    }

    /// The rule's tone for each clause.
    pub fn tones(&self) -> Vec<(f32, ToneParts)> {
        let clauses = self.clauses.of(self.text);
        let asked_for = self.asked_for();
        let scores: Vec<f32> = self.verdicts.iter().map(|verdict| verdict.tones.iter().sum()).collect();
        let contrasts: Vec<bool> = clauses.iter().map(|clause| clause.contrasts).collect();
        // The answer to one question is no context for the answer to its opposite.
        let mut contexts = Vec::with_capacity(clauses.len());
        for answer in asked_for.chunk_by(Tone::eq) {
            let within = contexts.len()..contexts.len() + answer.len();
            contexts.extend(whyclust_tone::context(&scores[within.clone()], &contrasts[within]));
        }

        let mut tones = Vec::with_capacity(clauses.len());
        for (clause, context) in contexts.into_iter().enumerate() {
            let verdict = self.verdicts[clause];
            let conviction = whyclust_tone::conviction(scores[clause], verdict.opinion);
            let question = from_question(verdict, asked_for[clause]);
            let total = conviction * (scores[clause] + context) + question;
            let tone = whyclust_tone::tone(total);
            let scale = if total == 0.0 { 0.0 } else { tone / total };
            tones.push((tone, ToneParts { context, factor: scale * conviction, question: scale * question }));
        }
        tones
    }
}
