//! From the verdicts on a text's clauses to its mentions, their tones and its topics.

use std::ops::Range;

use whyclust_codes::{Correction, TextPart};
use whyclust_document::{Claim, ClauseVerdict, TextVerdict};
use whyclust_glossary::{TextId, TopicId};
use whyclust_mentions::{Answer, ToneParts};

use crate::model::Model;
use crate::verdicts::Verdicts;

/// A clause of a text, or a half of one, with what was decided of it.
#[derive(Debug, Clone, Copy)]
pub struct Decided<'a> {
    /// Which of the text's clauses.
    pub clause: usize,
    /// The verdict on that clause.
    pub verdict: &'a ClauseVerdict,
    /// The decision on these words.
    pub claim: &'a Claim,
    /// Its topic, if it is a mention of one. In a coded text, only decisions for its codes are.
    pub topic: Option<TopicId>,
    /// Its tone from -1 to 1, where tones are known.
    pub tone: Option<f32>,
    /// `None` if the user set the tone.
    pub(crate) tone_parts: Option<ToneParts>,
}

impl Decided<'_> {
    /// The part of its text that it is.
    pub fn part(&self) -> TextPart {
        TextPart { clause: self.clause, half: self.claim.is_half().then_some(self.claim.words().start) }
    }

    fn margin(&self) -> f64 {
        self.claim.decision.margin().unwrap_or(0.0)
    }

    /// Of all parts of a text: the clearest mention of a topic or, with none, the first part.
    pub fn clearest(parts: &[Self], topic: Option<TopicId>) -> &Self {
        let clarity = |part: &Self| (part.claim.decision.pinned, part.margin());
        let mentions = parts.iter().filter(|part| topic.is_some() && part.topic == topic);
        let clearest = mentions.reduce(|best, part| if clarity(part) > clarity(best) { part } else { best });
        clearest.unwrap_or(&parts[0])
    }
}

impl Verdicts {
    /// A text as the answer to the model's questions.
    pub fn answer<'a>(&'a self, model: &'a Model, text: TextId) -> Answer<'a> {
        let verdicts = (0..self.clauses.of(text).len()).map(|clause| self.on_clause(text, clause)).collect();
        Answer { clauses: &self.clauses, text, questions: &model.reading.questions, verdicts }
    }

    /// Every part of a text, in order. There is at least one.
    pub fn decided(&self, model: &Model, text: TextId) -> Vec<Decided<'_>> {
        let correction = model.frame.corrections.get(&self.corpus().text(text).key);
        let codes = correction.and_then(Correction::allowed_topics);
        let tones = if model.reading.tone.is_some() { self.answer(model, text).tones() } else { Vec::new() };
        let mut parts = Vec::new();
        for clause in 0..self.clauses.of(text).len() {
            let verdict = self.on_clause(text, clause);
            let by_rule = tones.get(clause);
            for claim in &verdict.claims {
                let by_user =
                    by_rule.and(correction).and_then(|correction| correction.tone_of(clause, &claim.words()));
                parts.push(Decided {
                    clause,
                    verdict,
                    claim,
                    topic: claim
                        .decision
                        .topic
                        .filter(|topic| codes.as_ref().is_none_or(|codes| codes.contains(topic))),
                    tone: by_user.or(by_rule.map(|&(tone, _)| tone)),
                    tone_parts: by_user.is_none().then_some(by_rule).flatten().map(|&(_, parts)| parts),
                });
            }
        }
        parts
    }

    pub(crate) fn sum_up(&self, model: &Model, text: TextId) -> TextVerdict {
        let parts = self.decided(model, text);
        let topics = ranked_topics(model, &parts, model.frame.corrections.get(&self.corpus().text(text).key));
        let clearest = Decided::clearest(&parts, topics.first().copied());
        let decision = clearest.claim.decision;
        let by_clause = || parts.chunk_by(|a, b| a.clause == b.clause);
        let clause_count = self.clauses.of(text).len();
        let share_of_tone = |halves: &[Decided]| {
            let sum: Option<f32> = halves.iter().map(|half| half.tone).sum();
            Some(sum? / halves.len() as f32 / clause_count as f32)
        };
        let is_coded_none = model.frame.codes_of(&self.corpus().text(text).key).is_some_and(<[_]>::is_empty);
        TextVerdict {
            topics,
            tone: by_clause().map(share_of_tone).sum(),
            rival: decision.rival,
            margin: decision.margin(),
            outlier: !is_coded_none && parts.iter().all(|part| part.claim.decision.outlier),
            unreadable: 2 * by_clause().filter(|halves| halves[0].verdict.unreadable).count() > clause_count,
            disputed: decision.topic.is_some() && decision.topic != decision.rule_topic,
            is_mixed: !clearest.verdict.sentences.is_empty(),
        }
    }

    /// For each word of a part: which word of its clause it is, and which of its text.
    pub fn words_of(&self, text: TextId, part: &Decided) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        let words = part.claim.words();
        self.clauses.sources(text, part.clause).enumerate().skip(words.start).take(words.len())
    }

    /// The words of the text that a part spans, ignored ones among them included.
    pub(crate) fn word_span(&self, text: TextId, part: &Decided) -> Range<usize> {
        let mut words = self.words_of(text, part).map(|(_, in_text)| in_text);
        match words.next() {
            Some(first) if part.claim.is_half() => first..words.last().unwrap_or(first) + 1,
            _ => self.clauses.of(text)[part.clause].words(),
        }
    }

    /// Where each of a text's parts lies in it, in Unicode scalar values. A lone clause is all of the text.
    pub fn spans(&self, text: TextId, parts: &[Decided]) -> Vec<Range<usize>> {
        let whole = self.corpus().text(text);
        let is_cut = parts.iter().any(|part| part.clause > 0 || part.claim.is_half());
        let words: Vec<Range<usize>> = if is_cut { whole.chars().collect() } else { Vec::new() };
        let span_of = |part: &Decided| match words.get(self.word_span(text, part)) {
            Some(spanned @ [first, ..]) => first.start..spanned[spanned.len() - 1].end,
            _ => 0..whole.text.chars().count(),
        };
        parts.iter().map(span_of).collect()
    }
}

/// A text's topics: the one that the user chose, then subjects before general topics, each by how much of the text clearly
/// speaks of it. Other codes that no clause has come last.
fn ranked_topics(model: &Model, parts: &[Decided], correction: Option<&Correction>) -> Box<[TopicId]> {
    let codes = correction.and_then(|correction| correction.codes.as_deref()).unwrap_or_default();
    let mut weights: Vec<(TopicId, Option<f64>)> = codes.iter().map(|&code| (code, None)).collect();
    for part in parts {
        let Some(topic) = part.topic else { continue };
        let clarity = part.margin().max(0.0).sqrt();
        match weights.iter_mut().find(|(listed, _)| *listed == topic) {
            Some((_, weight)) => *weight.get_or_insert(0.0) += clarity,
            None => weights.push((topic, Some(clarity))),
        }
    }
    let chosen = correction.and_then(|correction| correction.main).or(codes.first().copied());
    let rank = |&(topic, weight): &(TopicId, Option<f64>)| {
        (chosen == Some(topic), weight.is_some(), !model.frame.is_general(topic), weight)
    };
    weights.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).expect("weights are numbers"));
    weights.into_iter().map(|(topic, _)| topic).collect()
}
