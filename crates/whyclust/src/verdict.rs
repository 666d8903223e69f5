//! Applying a model to one text. `fit` and `predict` both come through here, which is why they agree.

use serde::{Deserialize, Serialize};
use whyclust_explain::{Rule, Vector};
use whyclust_words::{detect, segment};

use crate::features::Embedded;
use crate::{Document, Method, Model, Sentence, Text, Word};

/// A text is unreadable when more than this share of it is unknown to the embedder.
const MOSTLY_UNKNOWN: f32 = 0.5;
/// A shorter sentence has no subject of its own.
const LEAST_SENTENCE_WORDS: usize = 4;

/// Where a text's topic comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    /// The rule decides.
    #[default]
    Rule,
    /// The method gave it this topic.
    Topic(usize),
    /// The density method gave it none.
    Noise,
}

/// A [`Document`] without its text, small enough to keep for a million texts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    pub topic: Option<usize>,
    pub rule_topic: Option<usize>,
    pub rival: Option<(usize, f64)>,
    /// One for each word, then the rest's.
    scores: Vec<f32>,
    pub cosine: Option<f64>,
    pub outlier: bool,
    pub moved: bool,
    pub unreadable: bool,
    pub residual: Option<f32>,
    pub sentences: Vec<Sentence>,
}

impl Model {
    /// Decides and explains a text whose vector is `x`, against `versus` or else the runner-up.
    pub(crate) fn judge(
        &self,
        text: &Text,
        embedded: &Embedded,
        x: &Vector,
        label: Label,
        versus: Option<usize>,
    ) -> Verdict {
        let mut verdict = Verdict {
            scores: vec![0.0; embedded.words.len() + 1],
            residual: embedded.residual,
            ..Verdict::default()
        };
        let Some(rule) = &self.rule else { return Verdict { outlier: true, ..verdict } };
        let key = (!self.moves.is_empty()).then(|| text.key());
        let moved = self.moves.iter().find(|(text, _)| Some(*text) == key).map(|&(_, topic)| topic);
        let own = moved.or(if let Label::Topic(topic) = label { Some(topic) } else { None });
        let contest = rule.contest(x, own, versus);
        let winner = contest.as_ref().map_or_else(|| rule.decide(x), |contest| contest.winner);
        let topic = own.unwrap_or(winner);
        if let Some(contest) = contest {
            verdict.scores =
                embedded.parts.attribute(x, &contest.direction).iter().map(|&score| score as f32).collect();
            verdict.rival = Some((contest.rival, contest.margin));
        }
        let cosine = self.cosine(x, topic);
        let vouched_for = moved.is_some() || (self.method == Method::Density && own.is_some());
        verdict.topic = Some(topic).filter(|_| label != Label::Noise || moved.is_some());
        verdict.outlier = verdict.topic.is_none() || (cosine < self.outlier_below && !vouched_for);
        verdict.unreadable = embedded.unknown_share > MOSTLY_UNKNOWN
            || (self.embedder.is_english_only()
                && (verdict.outlier || text.text.chars().any(|c| !c.is_ascii() && c.is_alphabetic()))
                && !detect(&[text.text]).mostly_english);
        Verdict {
            rule_topic: Some(winner),
            cosine: Some(cosine),
            moved: moved.is_some(),
            sentences: self.sentences(rule, embedded),
            ..verdict
        }
    }

    fn cosine(&self, x: &Vector, topic: usize) -> f64 {
        self.topic(topic).map_or(0.0, |topic| x.dot(topic.centroid.view()))
    }

    /// The topics of a text's sentences, if they clearly differ.
    fn sentences(&self, rule: &Rule, embedded: &Embedded) -> Vec<Sentence> {
        let mut runs: Vec<Sentence> = Vec::new();
        let (mut first, mut follows) = (0, false);
        for words in embedded.words.chunk_by(|a, b| a.sentence == b.sentence) {
            let parts = first..first + words.len();
            first = parts.end;
            if words.len() < LEAST_SENTENCE_WORDS || words.len() == embedded.words.len() {
                continue;
            }
            let x = embedded.parts.vector_of(parts);
            let (topic, end) = (rule.decide(&x), words[words.len() - 1].chars.end);
            let fits = self.cosine(&x, topic) >= self.outlier_below;
            match runs.last_mut() {
                Some(run) if fits && follows && run.topic == topic => run.end = end,
                _ if fits => runs.push(Sentence { start: words[0].chars.start, end, topic }),
                _ => {}
            }
            follows = fits;
        }
        if runs.iter().all(|run| run.topic == runs[0].topic) { Vec::new() } else { runs }
    }
}

/// Seven significant digits, which is all that the vectors hold.
pub(crate) fn short(value: impl Into<f64>) -> f64 {
    let value = value.into();
    let unit = 10f64.powi(6 - value.abs().max(1e-3).log10().floor() as i32);
    (value * unit).round() / unit
}

impl Verdict {
    pub fn document(&self, row: usize, text: &Text, method: Method) -> Document {
        let words = if text.vector.is_some() { Vec::new() } else { segment(text.text) };
        let word = |(word, &score): (whyclust_words::Word, &f32)| Word {
            text: text.text[word.bytes].into(),
            start: word.chars.start,
            end: word.chars.end,
            score: short(score),
        };
        let margin = self.rival.map(|(_, margin)| margin);
        let certain = self.rule_topic.map(|_| 1.0);
        Document {
            row,
            topic: self.topic,
            runner_up: self.rival.map(|(topic, _)| topic),
            margin: margin.map(short),
            confidence: margin.map(|margin| short((1.0 + (-margin).exp()).recip())).or(certain),
            outlier: self.outlier,
            words: words.into_iter().zip(&self.scores).map(word).collect(),
            rest: self.scores.last().map_or(0.0, |&rest| short(rest)),
            cosine: self.cosine.map(short),
            rule_topic: self.rule_topic.filter(|_| self.moved || method.keeps_labels()),
            rule_disagrees: self.topic.is_some() && self.topic != self.rule_topic,
            moved: self.moved,
            unreadable: self.unreadable,
            residual: self.residual.map(short),
            sentences: self.sentences.clone(),
            reason: self.topic.is_none().then(|| "the text lies in no dense group".into()),
            text: Some(text.text.into()),
        }
    }
}

impl Method {
    /// Whether the method's own labels are the topics, and the rule only approximates them.
    pub fn keeps_labels(self) -> bool {
        matches!(self, Self::Spectral | Self::Density)
    }
}
