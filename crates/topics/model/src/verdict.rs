//! Applying a model to one passage. `fit` and `predict` both come through here, which is why they agree.

use std::ops::Range;

use whyclust_explain::{Direction, NO_TOPIC, Parts, TYPICAL_MARGIN, Vector};
use whyclust_features::Embedded;
use whyclust_methods::Method;
use whyclust_texts::Distinct;
use whyclust_words::{detect, foreign};

use crate::document::Sentence;
use crate::evidence::{Evidence, Lens};
use crate::frame::{Label, WHOLE};
use crate::model::Model;

/// A text is unreadable when more than this share of it is unknown to the embedder.
const MOSTLY_UNKNOWN: f32 = 0.5;
/// A shorter sentence has no subject of its own.
const LEAST_SENTENCE_WORDS: usize = 4;
/// A clause is two mentions if its halves then score this much higher.
const SECOND_SUBJECT: f64 = 0.5 * TYPICAL_MARGIN;
/// These belong to the word before them, as in "check in" and "value of".
const TAILS: [&str; 5] = ["in", "out", "up", "off", "of"];

/// Some words of a passage, their share of it, and their vector unless they are all of it.
type Run = (Range<usize>, f64, Option<Vector>);

/// What a vector alone decides.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Decision {
    pub topic: Option<usize>,
    pub rule_topic: Option<usize>,
    pub rival: Option<(usize, f64)>,
    pub cosine: Option<f64>,
    pub outlier: bool,
    pub pinned: bool,
}

/// The decision on a run of a passage's words.
#[derive(Debug, Clone, Default)]
pub(crate) struct Claim {
    pub decision: Decision,
    pub words: Range<u32>,
    /// The run's share of what the passage's rest adds to the margin.
    pub rest: f32,
}

impl Claim {
    pub fn words(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

/// All that a model says of a passage, small enough to keep for a million.
#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    pub first: Claim,
    pub second: Option<Box<Claim>>,
    /// What each word adds to the margin of its claim.
    pub scores: Box<[f32]>,
    /// What each word, and then the rest, adds to the score of tone.
    pub tones: Box<[f32]>,
    /// Its score by the rule of opinion.
    pub opinion: f32,
    pub evidence: Evidence,
    pub unreadable: bool,
    pub residual: Option<f32>,
    pub sentences: Box<[Sentence]>,
}

impl Verdict {
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        std::iter::once(&self.first).chain(self.second.as_deref())
    }
}

/// A model at work on one corpus.
pub(crate) struct Judge<'a> {
    pub model: &'a Model,
    /// For each term, whether it is a stop word.
    pub stop: Vec<bool>,
    /// The topic to explain against, in place of the runner-up.
    pub versus: Option<usize>,
    /// Each topic's lens; empty if no evidence is wanted.
    pub lenses: Vec<Lens>,
}

impl Model {
    /// Decides a vector, and gives its margin as a function of that.
    pub(crate) fn decide(
        &self,
        x: &Vector,
        label: Label,
        pin: Option<usize>,
        versus: Option<usize>,
    ) -> (Decision, Option<Direction>) {
        let Some(rule) = &self.frame.rule else {
            return (Decision { outlier: true, ..Decision::default() }, None);
        };
        let own = pin.or(if let Label::Topic(topic) = label { Some(topic) } else { None });
        let contest =
            rule.contest(x, own, versus).or_else(|| versus.and_then(|_| rule.contest(x, own, None)));
        let winner = contest.as_ref().map_or_else(|| rule.nearest(x), |contest| contest.winner);
        let is_refused =
            own.is_none() && (label == Label::Noise || (rule.can_refuse() && rule.decide(x) == NO_TOPIC));
        let (topic, cosine) = (own.unwrap_or(winner), self.cosine(x, own.unwrap_or(winner)));
        let fits_poorly = || match (self.frame.outliers, self.frame.topic(topic)) {
            (Some(outliers), Ok(info)) => outliers.includes(cosine, info.usual, rule.strength(x)),
            _ => cosine < self.frame.outlier_below,
        };
        let vouched_for = pin.is_some() || (self.reading.method == Method::Density && own.is_some());
        let decision = Decision {
            topic: (!is_refused).then_some(topic),
            rule_topic: Some(winner),
            rival: contest.as_ref().map(|contest| (contest.rival, contest.margin)),
            cosine: Some(cosine),
            outlier: is_refused || (!vouched_for && fits_poorly()),
            pinned: pin.is_some(),
        };
        (decision, contest.map(|contest| contest.direction))
    }

    fn cosine(&self, x: &Vector, topic: usize) -> f64 {
        self.frame.topic(topic).map_or(0.0, |topic| x.dot(topic.centroid.view()))
    }

    /// The topics of a text's sentences, if they clearly differ.
    fn sentences(&self, text: &Distinct, parts: &Parts) -> Vec<Sentence> {
        let Some(rule) =
            self.frame.rule.as_ref().filter(|_| !self.reading.cutter.clauses && has_sentences(text))
        else {
            return Vec::new();
        };
        let (mut runs, mut last, mut follows) = (Vec::<Sentence>::new(), 0, false);
        for words in text.scored().chunk_by(|_, next| !next.opens_sentence) {
            let first = last;
            last += words.len();
            if words.len() < LEAST_SENTENCE_WORDS {
                continue;
            }
            let x = parts.vector_of(first..last);
            let topic = rule.decide(&x);
            let fits = topic != NO_TOPIC && self.cosine(&x, topic) >= self.frame.outlier_below;
            match runs.last_mut() {
                Some(run) if fits && follows && run.topic == topic => run.end = last,
                _ if fits => runs.push(Sentence { start: first, end: last, topic }),
                _ => {}
            }
            follows = fits;
        }
        if runs.iter().all(|run| run.topic == runs[0].topic) { Vec::new() } else { runs }
    }
}

impl Judge<'_> {
    /// Decides and explains a passage. `pins` has the topics that the user gave to some of its words, or to all. The ends of
    /// the verdict's sentences count words.
    pub fn judge(
        &self,
        text: &Distinct,
        mut embedded: Embedded,
        label: Label,
        pins: &[(usize, usize)],
        weigh: bool,
    ) -> Verdict {
        let (model, parts) = (self.model, &mut embedded.parts);
        let x = parts.vector();
        let tones = model
            .reading
            .tone
            .iter()
            .flat_map(|rule| parts.attribute(&x, &rule.side))
            .map(|score| score as f32)
            .collect();
        let opinion = model.reading.tone.as_ref().map_or(0.0, |rule| rule.opinion.score(&x) as f32);
        let (x, count) = (model.reading.read(text, parts, x), parts.tokens.len() - 1);
        let pin = |words: &Range<usize>| {
            pins.iter().find(|(word, _)| *word == WHOLE || words.contains(word)).map(|&(_, topic)| topic)
        };
        let runs = match self.turn(text, parts, &x).filter(|_| pins.iter().all(|&(word, _)| word != WHOLE)) {
            Some(halves) => Vec::from(halves),
            None => vec![(0..count, 1.0, None)],
        };
        let (mut scores, mut evidence, mut claims) = (vec![0.0; count], Evidence::default(), Vec::new());
        for (words, share, own) in runs {
            let (mut decision, direction) =
                model.decide(own.as_ref().unwrap_or(&x), label, pin(&words), self.versus);
            if let Some(own) = own {
                // A half's vector is not of unit length, and says too little to be called an outlier.
                (decision.cosine, decision.outlier) =
                    (decision.cosine.map(|cosine| cosine / own.square().sqrt()), false);
                decision.rival.iter_mut().for_each(|(_, margin)| *margin *= share);
            }
            let all = direction.map_or_else(|| vec![0.0; count + 1], |to| parts.attribute(&x, &to));
            words.clone().for_each(|word| scores[word] = all[word] as f32);
            let lens =
                decision.topic.filter(|_| weigh).and_then(|id| self.lenses.get(model.frame.position(id)?));
            lens.into_iter().for_each(|lens| lens.look(parts, &x, words.clone(), &mut evidence));
            claims.push(Claim {
                decision,
                words: words.start as u32..words.end as u32,
                rest: (share * all[count]) as f32,
            });
        }
        let (second, first) = (claims.split_off(1).pop().map(Box::new), claims.remove(0));
        let is_foreign = || {
            let is_suspect =
                first.decision.outlier || text.text.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
            model.reading.recipe.is_english_only()
                && (foreign(text.terms()).is_some() || (is_suspect && !detect(&[text.text]).mostly_english))
        };
        Verdict {
            unreadable: model.frame.rule.is_some()
                && (embedded.unknown_share > MOSTLY_UNKNOWN || is_foreign()),
            sentences: model.sentences(text, &embedded.parts).into(),
            residual: embedded.residual,
            scores: scores.into(),
            first,
            second,
            tones,
            opinion,
            evidence,
        }
    }

    /// The halves of a clause that has two subjects.
    fn turn(&self, text: &Distinct, parts: &Parts, x: &Vector) -> Option<[Run; 2]> {
        let (frame, words) = (&self.model.frame, text.scored());
        let rule = frame.rule.as_ref().filter(|_| self.model.reading.cutter.clauses)?;
        let is_content = |word: &whyclust_texts::Word| word.is_content(&self.stop);
        let (first, last) = (
            words.iter().position(is_content)?,
            words.iter().rposition(is_content).filter(|_| words.len() > 1)?,
        );
        // A phrase ends where a small word or a mark follows a word with content.
        let ends_phrase = |at: usize| {
            let (gap, next) = (
                &text.text[words[at - 1].bytes().end..words[at].bytes().start],
                &text.text[words[at].bytes()],
            );
            is_content(&words[at - 1])
                && gap != "-"
                && (gap != " " || !is_content(&words[at]))
                && !TAILS.contains(&next)
        };
        let at = rule.turn(parts, x, SECOND_SUBJECT, |at| first < at && at <= last && ends_phrase(at))?;
        let halves = [0..at, at..words.len()].map(|words| {
            let (share, own) = parts.run(x, words.clone());
            (words, share, Some(own))
        });
        let is_subject = |topic: usize| topic != NO_TOPIC && !frame.is_general(topic);
        halves.iter().flat_map(|half| &half.2).all(|own| is_subject(rule.decide(own))).then_some(halves)
    }
}

/// Whether a text has two sentences that are long enough to have subjects.
pub(crate) fn has_sentences(text: &Distinct) -> bool {
    text.scored()
        .chunk_by(|_, next| !next.opens_sentence)
        .filter(|words| words.len() >= LEAST_SENTENCE_WORDS)
        .nth(1)
        .is_some()
}
