//! From verdicts to a row's document.

use std::ops::Range;

use whyclust_codes::Correction;
use whyclust_document::{Claim, Document, Mention, ScoredWord, Sentence};
use whyclust_glossary::{Row, TextId, short};

use crate::model::Model;
use crate::text::Decided;
use crate::verdicts::Verdicts;

fn confidence(margin: Option<f64>) -> f64 {
    margin.map_or(1.0, |margin| short((1.0 + (-margin).exp()).recip()))
}

/// Whether the user has moved a part. Where they have coded its text, that says it all.
fn is_moved(part: &Decided, said: Option<&Correction>) -> bool {
    match said.filter(|said| said.codes.is_some()) {
        Some(said) => said.is_model_labelled && said.has_moved(part.clause, &part.claim.words()),
        None => part.claim.decision.pinned,
    }
}

fn reason_for_no_topic(model: &Model, part: &Decided, said: Option<&Correction>) -> &'static str {
    if is_moved(part, said) || said.is_some_and(Correction::is_coded_by_person) {
        "you gave it no code"
    } else if said.is_some_and(|said| said.is_model_labelled) {
        "a language model gave it no code"
    } else if model.frame.is_closed() {
        "it fits none of the codes"
    } else if model.frame.rule.as_ref().is_some_and(|rule| rule.can_refuse()) {
        "it fits none of the topics that are left"
    } else {
        "the text lies in no dense group"
    }
}

impl Verdicts {
    /// A row's topics and their explanations.
    pub fn document(&self, model: &Model, row: Row) -> Document {
        let Some(text) = self.corpus().text_of(row) else { return Document::without_text(row) };
        let whole = self.corpus().text(text);
        let verdict = self.on_text(text);
        let parts = self.decided(model, text);
        let said = model.frame.corrections.get(&whole.key);
        let mut words = self.unscored_words(text);
        let mut mentions = Vec::new();
        if model.has_mentions() {
            let placed = parts.iter().zip(self.spans(text, &parts));
            for (part, span) in placed.filter(|(part, _)| part.topic.is_some() || model.has_parts()) {
                mentions.push(self.mention(text, part, span, &words, said));
            }
        }
        let clearest = Decided::clearest(&parts, verdict.main());
        // Nothing explains a code that a person gave to the text, and that no clause has.
        let is_explained = clearest.topic == verdict.main();
        let unexplained = Claim::default();
        let claim = if is_explained { clearest.claim } else { &unexplained };
        for (in_clause, in_text) in self.words_of(text, clearest).filter(|_| is_explained) {
            words[in_text].score = short(claim.scores[in_clause]);
        }
        let decision = claim.decision;
        let is_not_by_rule =
            decision.pinned || verdict.main().is_none() || model.reading.method.keeps_labels();
        Document {
            row,
            topic: verdict.main(),
            topics: verdict.topics.to_vec(),
            runner_up: decision.rival.map(|rival| rival.topic),
            margin: decision.margin().map(short),
            confidence: decision.rule_topic.or(decision.topic).map(|_| confidence(decision.margin())),
            outlier: verdict.outlier,
            tone: verdict.tone.map(short),
            rest: short(claim.rest),
            mentions,
            statements: None,
            cosine: decision.cosine.map(short),
            rule_topic: if is_not_by_rule { decision.rule_topic } else { None },
            rule_disagrees: verdict.disputed,
            moved: is_moved(clearest, said),
            coded: said.is_some_and(Correction::is_coded_by_person),
            model_labelled: model.frame.is_model_labelled(&whole.key),
            unreadable: verdict.unreadable,
            residual: clearest.verdict.residual.map(short),
            sentences: self.placed(text, &clearest.verdict.sentences, &words),
            reason: verdict.main().is_none().then(|| reason_for_no_topic(model, clearest, said).into()),
            text: Some(whole.text.into()),
            words,
        }
    }

    fn unscored_words(&self, text: TextId) -> Vec<ScoredWord> {
        let whole = self.corpus().text(text);
        let mut words = Vec::with_capacity(whole.scored().len());
        for (index, (word, chars)) in whole.scored().iter().zip(whole.chars()).enumerate() {
            words.push(ScoredWord {
                text: whole.text[word.bytes()].into(),
                start: chars.start,
                end: chars.end,
                ignored: self.clauses.is_ignored(text, index),
                ..ScoredWord::default()
            });
        }
        words
    }

    /// A verdict's sentences count the words that the model read. A document's count the text's characters.
    fn placed(&self, text: TextId, runs: &[Sentence], words: &[ScoredWord]) -> Vec<Sentence> {
        if runs.is_empty() {
            return Vec::new();
        }
        let read: Vec<&ScoredWord> = self.clauses.sources(text, 0).map(|word| &words[word]).collect();
        let placed =
            |run: &Sentence| Sentence { start: read[run.start].start, end: read[run.end - 1].end, ..*run };
        runs.iter().map(placed).collect()
    }

    fn mention(
        &self,
        text: TextId,
        part: &Decided,
        span: Range<usize>,
        text_words: &[ScoredWord],
        said: Option<&Correction>,
    ) -> Mention {
        let is_coded = said.is_some_and(|said| said.codes.is_some());
        let Decided { verdict, claim, tone_parts, topic, .. } = *part;
        let word_span = self.word_span(text, part);
        let mut words = text_words.get(word_span.clone()).unwrap_or_default().to_vec();
        for word in &mut words {
            word.tone = tone_parts.map(|_| 0.0);
        }
        for (in_clause, in_text) in self.words_of(text, part) {
            let word = &mut words[in_text - word_span.start];
            word.score = short(claim.scores[in_clause]);
            word.tone = tone_parts.map(|parts| short(parts.factor * verdict.tones[in_clause]));
        }
        let word_count = claim.scores.len();
        let other_half = (0..word_count).filter(|word| !claim.words().contains(word));
        let other_tones = other_half.map(|word| verdict.tones[word]);
        Mention {
            start: span.start,
            end: span.end,
            topic,
            nearest: claim.decision.topic.or(claim.decision.rule_topic).filter(|_| topic.is_none()),
            must: claim.must.as_deref().map(Into::into),
            runner_up: claim.decision.rival.map(|rival| rival.topic),
            margin: claim.decision.margin().map(short),
            confidence: confidence(claim.decision.margin()),
            tone: part.tone.map(short),
            words,
            rest: short(claim.rest),
            tone_rest: tone_parts.map(|parts| short(parts.factor * verdict.tones[word_count])),
            // Adding 0 turns -0 into 0.
            tone_context: tone_parts
                .map(|parts| short(parts.factor * (parts.context + other_tones.sum::<f32>())) + 0.0),
            tone_question: tone_parts.map(|parts| short(parts.question)).filter(|&part| part != 0.0),
            outlier: claim.decision.outlier && !(is_coded && topic.is_none()),
            moved: is_moved(part, said),
            tone_corrected: part.tone.is_some() && tone_parts.is_none(),
        }
    }
}
