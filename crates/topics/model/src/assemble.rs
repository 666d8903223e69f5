//! From verdicts to a row's document.

use std::ops::Range;

use whyclust_describe::short;

use crate::document::{Document, Mention, Sentence, Word};
use crate::marks::{Found, lead};
use crate::model::Model;
use crate::verdicts::Verdicts;

fn confidence(margin: Option<f64>) -> f64 {
    margin.map_or(1.0, |margin| short((1.0 + (-margin).exp()).recip()))
}

impl Verdicts {
    /// For each word that a decision is about, which word of the passage's unit and of the text it is.
    pub(crate) fn words_of(
        &self,
        text: usize,
        found: &Found,
    ) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        let words = found.claim.words();
        self.passages.sources(text, found.passage).enumerate().skip(words.start).take(words.len())
    }

    /// The words of the text that a decision spans, ignored ones among them included.
    pub(crate) fn span(&self, text: usize, found: &Found) -> Range<usize> {
        let (mut own, passage) =
            (self.words_of(text, found).map(|(_, word)| word), self.passages.of(text)[found.passage].words());
        match (found.verdict.second.is_some(), own.next()) {
            (true, Some(first)) => first..own.last().unwrap_or(first) + 1,
            _ => passage,
        }
    }

    /// A row's topics and their explanations.
    pub fn document(&self, model: &Model, row: usize) -> Document {
        let Some(at) = self.passages.corpus().text_of(row) else { return Document::without_text(row) };
        let (text, marks, all) = (self.passages.corpus().text(at), self.marks(at), self.found(model, at));
        let word = |(index, (word, chars)): (usize, (&whyclust_texts::Word, Range<usize>))| Word {
            text: text.text[word.bytes()].into(),
            start: chars.start,
            end: chars.end,
            ignored: self.passages.is_ignored(at, index),
            ..Word::default()
        };
        let mut words: Vec<Word> = text.scored().iter().zip(text.chars()).enumerate().map(word).collect();
        let is_coded = model.frame.is_coded(&text.key);
        let has_mentions = model.reading.cutter.clauses || model.reading.tone.is_some();
        let mention = |found: &Found| self.mention(at, found, &words, all.len() == 1, is_coded);
        let mentions = all.iter().filter(|_| has_mentions).filter_map(mention).collect();

        let lead = lead(&all, marks.main());
        let (decision, verdict) = (lead.claim.decision, lead.verdict);
        self.words_of(at, lead).for_each(|(own, word)| words[word].score = short(verdict.scores[own]));
        let sources: Vec<usize> =
            self.passages.sources(at, 0).filter(|_| !verdict.sentences.is_empty()).collect();
        let sentence = |run: &Sentence| Sentence {
            start: words[sources[run.start]].start,
            end: words[sources[run.end - 1]].end,
            topic: run.topic,
        };
        let margin = decision.rival.map(|(_, margin)| margin);
        let is_dropped = model.frame.rule.as_ref().is_some_and(|rule| rule.can_refuse());
        Document {
            row,
            topic: marks.main(),
            topics: marks.ids().collect(),
            runner_up: decision.rival.map(|(topic, _)| topic),
            margin: margin.map(short),
            confidence: decision.rule_topic.map(|_| confidence(margin)),
            outlier: marks.outlier,
            tone: marks.tone.map(short),
            rest: short(lead.claim.rest),
            mentions,
            cosine: decision.cosine.map(short),
            rule_topic: decision
                .rule_topic
                .filter(|_| decision.pinned || marks.main().is_none() || model.reading.method.keeps_labels()),
            rule_disagrees: marks.disputed,
            moved: decision.pinned && !is_coded,
            coded: is_coded,
            unreadable: marks.unreadable,
            residual: verdict.residual.map(short),
            sentences: verdict.sentences.iter().map(sentence).collect(),
            reason: marks.main().is_none().then(|| {
                if is_dropped {
                    "it fits none of the topics that are left"
                } else {
                    "the text lies in no dense group"
                }
                .into()
            }),
            text: Some(text.text.into()),
            words,
        }
    }

    fn mention(
        &self,
        text: usize,
        found: &Found,
        all: &[Word],
        is_all: bool,
        is_coded: bool,
    ) -> Option<Mention> {
        let (Found { verdict, claim, tone, .. }, topic, span) = (found, found.topic?, self.span(text, found));
        let (mut words, parts) =
            (all.get(span.clone()).unwrap_or_default().to_vec(), tone.and_then(|tone| tone.parts));
        words.iter_mut().for_each(|word| word.tone = parts.map(|_| 0.0));
        for (own, word) in self.words_of(text, found) {
            let word = &mut words[word - span.start];
            (word.score, word.tone) =
                (short(verdict.scores[own]), parts.map(|(_, factor)| short(factor * verdict.tones[own])));
        }
        let length = || self.passages.corpus().text(text).text.chars().count();
        let chars = words
            .first()
            .zip(words.last())
            .filter(|_| !is_all)
            .map_or_else(|| 0..length(), |(first, last)| first.start..last.end);
        let (margin, count) = (claim.decision.rival.map(|(_, margin)| margin), verdict.scores.len());
        let other_half = || {
            (0..count)
                .filter(|word| !claim.words().contains(word))
                .map(|word| verdict.tones[word])
                .sum::<f32>()
        };
        Some(Mention {
            start: chars.start,
            end: chars.end,
            topic,
            runner_up: claim.decision.rival.map(|(rival, _)| rival),
            margin: margin.map(short),
            confidence: confidence(margin),
            tone: tone.map(|tone| short(tone.value)),
            words,
            rest: short(claim.rest),
            tone_rest: parts.map(|(_, factor)| short(factor * verdict.tones[count])),
            tone_context: parts.map(|(around, factor)| short(factor * (around + other_half())) + 0.0),
            outlier: claim.decision.outlier,
            moved: claim.decision.pinned && !is_coded,
            tone_corrected: tone.is_some() && parts.is_none(),
        })
    }

    /// For each word of a distinct text that has them: its place, its mention's topic, and what it adds to that topic
    /// against all others. These are the weights that [`whyclust_describe::Topic::words`] averages.
    pub fn word_weights(&self, model: &Model, text: usize) -> Vec<(usize, usize, f32)> {
        let is_origin = |found: &Found| {
            self.passages.origin(self.passages.of(text)[found.passage].unit()) == (text, found.passage)
        };
        let mut weights = Vec::new();
        for found in self.found(model, text).into_iter().filter(is_origin) {
            let weight = |(own, word): (usize, usize)| {
                Some((word, found.topic?, *found.verdict.evidence.against_others.get(own)?))
            };
            weights.extend(self.words_of(text, &found).filter_map(weight));
        }
        weights
    }

    /// The topic of a unit where it first stands, and which mention of its text that is.
    pub fn of_unit(&self, model: &Model, unit: usize) -> Option<(usize, usize)> {
        let (text, passage) = self.passages.origin(unit);
        let mentions =
            self.found(model, text).into_iter().filter_map(|found| Some((found.passage, found.topic?)));
        mentions
            .enumerate()
            .find(|(_, (own, _))| *own == passage)
            .map(|(mention, (_, topic))| (topic, mention))
    }

    /// The unit of a distinct text that has its main topic's clearest mention.
    pub fn lead_unit(&self, model: &Model, text: usize) -> usize {
        self.passages.of(text)[lead(&self.found(model, text), self.marks(text).main()).passage].unit()
    }
}
