//! From the verdicts on a text's passages to its mentions, its topics and their tones.

use whyclust_tone::Class;

use crate::model::Model;
use crate::verdict::{Claim, Verdict};
use crate::verdicts::Verdicts;

/// The topics that a text mentions.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Marks {
    /// Each topic with the sum of its mentions' tones, the main one first.
    pub topics: Box<[(usize, f32)]>,
    /// The mean tone of its passages, where tones are known.
    pub tone: Option<f32>,
    /// The runner-up of the main topic's clearest mention, and the margin over it.
    pub rival: Option<(usize, f32)>,
    /// Whether it fits no topic well.
    pub outlier: bool,
    /// Whether the embedder cannot read most of it.
    pub unreadable: bool,
    /// Whether the rule would give that mention another topic.
    pub disputed: bool,
    /// Whether it is one passage whose sentences would go to different topics.
    pub is_mixed: bool,
}

impl Marks {
    /// The main topic.
    pub fn main(&self) -> Option<usize> {
        self.ids().next()
    }

    /// The topics, the main one first.
    pub fn ids(&self) -> impl Iterator<Item = usize> + '_ {
        self.topics.iter().map(|&(id, _)| id)
    }

    /// Each topic with what its mentions come to, where tones are known.
    pub fn classes(&self) -> impl Iterator<Item = (usize, Option<Class>)> + '_ {
        self.topics.iter().map(|&(id, tone)| (id, self.tone.map(|_| Class::of(tone))))
    }
}

/// A passage's tone.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tone {
    pub value: f32,
    /// What the text's other passages add to its score, and the factor from scores to the tone. `None` if the user set it.
    pub parts: Option<(f32, f32)>,
}

/// A decision on a part of a text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Found<'a> {
    pub passage: usize,
    pub verdict: &'a Verdict,
    pub claim: &'a Claim,
    pub tone: Option<Tone>,
    /// Its topic, if it is a mention. In a coded text, only decisions for its codes are.
    pub topic: Option<usize>,
}

impl Found<'_> {
    pub fn margin(&self) -> f64 {
        self.claim.decision.rival.map_or(0.0, |(_, margin)| margin)
    }
}

/// The clearest mention of a topic or, with none, the first decision.
pub(crate) fn lead<'a, 'b>(all: &'b [Found<'a>], main: Option<usize>) -> &'b Found<'a> {
    let own = all.iter().filter(|found| main.is_some() && found.topic == main);
    own.reduce(|best, found| {
        if (found.claim.decision.pinned, found.margin()) > (best.claim.decision.pinned, best.margin()) {
            found
        } else {
            best
        }
    })
    .unwrap_or(&all[0])
}

impl Verdicts {
    /// Every decision on a distinct text, in order.
    pub(crate) fn found(&self, model: &Model, text: usize) -> Vec<Found<'_>> {
        let (passages, corrections) = (self.passages.of(text), &model.frame.corrections);
        let correction = corrections.get(&self.passages.corpus().text(text).key);
        let verdicts = || (0..passages.len()).map(|passage| self.verdict(text, passage));
        let scores: Vec<f32> = verdicts()
            .filter(|_| model.reading.tone.is_some())
            .map(|verdict| verdict.tones.iter().sum())
            .collect();
        let around = whyclust_tone::context(
            &scores,
            &Vec::from_iter(passages.iter().take(scores.len()).map(|passage| passage.contrasts)),
        );
        let tone = |passage: usize| {
            let score = scores.get(passage)? + around[passage];
            let value = whyclust_tone::tone(
                score * whyclust_tone::conviction(scores[passage], self.verdict(text, passage).opinion),
            );
            let own = Tone {
                value,
                parts: Some((around[passage], if score == 0.0 { 0.0 } else { value / score })),
            };
            Some(
                correction
                    .and_then(|correction| correction.tones.get(&passage))
                    .map_or(own, |&value| Tone { value, parts: None }),
            )
        };
        let is_allowed = |topic: &usize| {
            correction
                .is_none_or(|correction| correction.codes.is_empty() || correction.codes.contains(topic))
        };
        let claims = verdicts()
            .enumerate()
            .flat_map(|(passage, verdict)| verdict.claims().map(move |claim| (passage, verdict, claim)));
        claims
            .map(|(passage, verdict, claim)| Found {
                passage,
                verdict,
                claim,
                tone: tone(passage),
                topic: claim.decision.topic.filter(is_allowed),
            })
            .collect()
    }

    pub(crate) fn mark(&self, model: &Model, text: usize) -> Marks {
        let (all, frame) = (self.found(model, text), &model.frame);
        let correction = frame.corrections.get(&self.passages.corpus().text(text).key);
        // Each topic with its tone, and how much of the text clearly speaks of it; nothing for a code that no passage has.
        let codes = correction.iter().flat_map(|correction| &correction.codes);
        let mut topics: Vec<(usize, f32, Option<f64>)> = codes.map(|&id| (id, 0.0, None)).collect();
        for (found, id) in all.iter().filter_map(|found| Some((found, found.topic?))) {
            let at = topics.iter().position(|topic| topic.0 == id).unwrap_or(topics.len());
            topics.resize(topics.len().max(at + 1), (id, 0.0, None));
            let (_, tone, weight) = &mut topics[at];
            *tone += found.tone.map_or(0.0, |tone| tone.value);
            *weight.get_or_insert(0.0) += found.margin().max(0.0).sqrt();
        }
        let asked = correction.and_then(|correction| correction.main.or(correction.codes.first().copied()));
        let rank = |&(id, _, weight): &(usize, f32, Option<f64>)| {
            (weight.is_some(), weight.is_some() && asked == Some(id), !frame.is_general(id), weight)
        };
        topics.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).expect("weights are numbers"));
        let lead = lead(&all, topics.first().map(|topic| topic.0));
        let (decision, passages) =
            (lead.claim.decision, all.chunk_by(|a, b| a.passage == b.passage).map(|own| &own[0]));
        let count = self.passages.of(text).len();
        Marks {
            topics: topics.into_iter().map(|(id, tone, _)| (id, tone)).collect(),
            tone: passages.clone().map(|found| found.tone.map(|tone| tone.value / count as f32)).sum(),
            rival: decision.rival.map(|(rival, margin)| (rival, margin as f32)),
            outlier: all.iter().all(|found| found.claim.decision.outlier),
            unreadable: 2 * passages.filter(|found| found.verdict.unreadable).count() > count,
            disputed: decision.topic.is_some() && decision.topic != decision.rule_topic,
            is_mixed: !lead.verdict.sentences.is_empty(),
        }
    }
}
