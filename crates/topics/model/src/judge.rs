//! Applying a model to one clause. `fit` and `predict` both come through here, which is why they agree.

use std::ops::Range;

use whyclust_codes::{Codebook, Lead, Settled};
use whyclust_document::{Claim, ClauseVerdict, Decision, Rival};
use whyclust_explain::{Direction, Parts, TYPICAL_MARGIN, Vector};
use whyclust_features::Embedded;
use whyclust_glossary::TopicId;
use whyclust_mentions::ToneRule;
use whyclust_methods::Method;
use whyclust_texts::Distinct;
use whyclust_words::{detect, foreign};

use crate::evidence::Lens;
use crate::frame::Label;
use crate::model::Model;

/// A clause is unreadable when more than this share of it is unknown to the embedder.
const MOSTLY_UNKNOWN: f32 = 0.5;
/// A clause is two mentions if its halves then score this much higher.
const SECOND_SUBJECT: f64 = 0.5 * TYPICAL_MARGIN;
/// These belong to the word before them, as in "check in" and "value of".
const TAILS: [&str; 5] = ["in", "out", "up", "off", "of"];

/// Words of a clause that get a topic together.
struct Stretch {
    words: Range<usize>,
    /// Their share of the clause.
    share: f64,
    /// Their vector, unless they are all of the clause.
    half: Option<Vector>,
}

impl Stretch {
    /// A claim on these words that decides nothing yet. `scores` are of all parts of the clause, if they have any.
    fn claim(&self, parts: &Parts, scores: Option<Vec<f64>>) -> Claim {
        let scores = scores.unwrap_or_else(|| vec![0.0; parts.tokens.len()]);
        let claim = Claim { words: self.words.start as u32..self.words.end as u32, ..Claim::default() };
        Claim {
            scores: claim.of_its_words(&scores),
            rest: (self.share * scores[scores.len() - 1]) as f32,
            ..claim
        }
    }
}

/// A clause's vector, and the parts that it is the sum of.
#[derive(Clone, Copy)]
struct Read<'a> {
    parts: &'a Parts,
    x: &'a Vector,
}

/// A clause to judge, and what is settled about it beforehand.
pub(crate) struct Case<'a> {
    pub clause: &'a Distinct<'a>,
    pub label: Label,
    pub settled: &'a Settled,
    /// Whether its words are weighed for its topic's description.
    pub is_weighed: bool,
}

/// A model at work on one corpus.
pub(crate) struct Judge<'a> {
    pub model: &'a Model,
    pub codebook: Codebook<'a>,
    /// Its rule of tone, with what the frame has been taught.
    pub tone: Option<ToneRule>,
    /// For each term, whether it is a stop word.
    pub stop: Vec<bool>,
    /// The topic to explain against, in place of the runner-up.
    pub versus: Option<TopicId>,
    /// Each topic's lens; empty if no case is weighed.
    pub lenses: Vec<Lens>,
}

impl Model {
    /// Decides a vector among the found topics, and gives its margin as a linear function of that.
    pub fn decide(
        &self,
        x: &Vector,
        label: Label,
        pin: Option<TopicId>,
        versus: Option<TopicId>,
    ) -> (Decision, Option<Direction>) {
        let Some(rule) = &self.frame.rule else {
            return (Decision { outlier: !self.frame.is_closed(), ..Decision::default() }, None);
        };
        let given = match label {
            Label::Topic(topic) => pin.or(Some(topic)),
            Label::Rule | Label::Noise => pin,
        };
        let against = |rival: Option<TopicId>| rule.contest(x, given.map(|id| id.0), rival.map(|id| id.0));
        let contest = versus.and_then(|versus| against(Some(versus))).or_else(|| against(None));
        let winner = TopicId(contest.as_ref().map_or_else(|| rule.nearest(x), |contest| contest.winner));
        let is_refused =
            given.is_none() && (label == Label::Noise || (rule.can_refuse() && rule.decide(x).is_none()));
        let topic = given.unwrap_or(winner);
        let cosine = self.cosine(x, topic);
        let fits_poorly = || match (self.frame.outliers, self.frame.topic(topic)) {
            (Some(outliers), Ok(info)) => outliers.includes(cosine, info.usual, rule.strength(x)),
            _ => cosine < self.frame.outlier_below,
        };
        let is_vouched_for = pin.is_some() || (self.reading.method == Method::Density && given.is_some());
        let decision = Decision {
            topic: (!is_refused).then_some(topic),
            rule_topic: Some(winner),
            rival: contest
                .as_ref()
                .map(|contest| Rival { topic: TopicId(contest.rival), margin: contest.margin }),
            lead: None,
            cosine: Some(cosine),
            outlier: is_refused || (!is_vouched_for && fits_poorly()),
            pinned: pin.is_some(),
        };
        (decision, contest.map(|contest| contest.direction))
    }

    pub(crate) fn cosine(&self, x: &Vector, topic: TopicId) -> f64 {
        self.frame.topic(topic).map_or(0.0, |topic| x.dot(topic.centroid.view()))
    }

    fn cannot_read(&self, clause: &Distinct, embedded: &Embedded, is_outlier: bool) -> bool {
        let is_foreign = || {
            let is_suspect = is_outlier || clause.text.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
            foreign(clause.terms()).is_some() || (is_suspect && !detect(&[clause.text]).mostly_english)
        };
        !self.frame.topics.is_empty()
            && (embedded.unknown_share > MOSTLY_UNKNOWN
                || (self.reading.recipe.is_english_only() && is_foreign()))
    }
}

impl Judge<'_> {
    /// Decides and explains a clause.
    pub fn judge(&self, case: &Case, mut embedded: Embedded) -> ClauseVerdict {
        let reading = &self.model.reading;
        let mut verdict = ClauseVerdict { residual: embedded.residual, ..ClauseVerdict::default() };
        let x = embedded.parts.vector();
        if let Some(rule) = &self.tone {
            verdict.tones = rule.attribute(case.clause, &embedded.parts, &x).into();
            verdict.opinion = rule.opinion.score(&x) as f32;
            verdict.is_bare = rule.bareness.as_ref().is_some_and(|bareness| bareness.score(&x) > 0.0);
        }
        let x = reading.widen(case.clause, &mut embedded.parts, x);
        let read = Read { parts: &embedded.parts, x: &x };
        verdict.claims = self.claims(case, read).into();
        for claim in verdict.claims.iter_mut().filter(|_| case.is_weighed) {
            if let Some(position) = claim.decision.topic.and_then(|topic| self.model.frame.position(topic)) {
                self.lenses[position.0].weigh(read.parts, &x, claim);
            }
        }
        verdict.unreadable =
            self.model.cannot_read(case.clause, &embedded, verdict.claims[0].decision.outlier);
        verdict.sentences = self.model.sentences(case.clause, read.parts).into();
        verdict
    }

    /// What the user said comes first, then the codes' own rules, and then the found topics.
    fn claims(&self, case: &Case, read: Read) -> Vec<Claim> {
        let Settled { pins, codes } = case.settled;
        let leads = self.codebook.leads(read.x, || case.clause.terms().collect());
        let whole = Stretch { words: 0..read.parts.tokens.len() - 1, share: 1.0, half: None };
        let is_allowed = |lead: &&Lead| codes.as_ref().is_none_or(|codes| codes.contains(&lead.rule.topic));
        let taken: Vec<&Lead> = leads.iter().filter(|lead| lead.lead > 0.0).filter(is_allowed).collect();
        if pins.is_empty() && !taken.is_empty() {
            return taken
                .into_iter()
                .map(|lead| self.by_code(read, &whole, Some(lead), Some(lead.rule.topic)))
                .collect();
        }
        let is_pinned_whole = pins.iter().any(|(part, _)| part.half.is_none());
        let halves = if is_pinned_whole { None } else { self.halves(case.clause, read.parts, read.x) };
        let mut claims = Vec::new();
        for stretch in halves.map_or_else(|| vec![whole], Vec::from) {
            let covering = || pins.iter().filter(|(part, _)| part.covers(part.clause, &stretch.words));
            let is_pinned = covering().next().is_some();
            let mut topics: Vec<Option<TopicId>> =
                covering().flat_map(|(_, topics)| topics).copied().map(Some).collect();
            topics.dedup();
            if topics.is_empty() {
                topics.push(None);
            }
            for topic in topics {
                let lead = leads.iter().find(|lead| topic.is_none_or(|topic| lead.rule.topic == topic));
                let is_code =
                    topic.map_or(self.model.frame.is_closed(), |topic| self.model.frame.is_code(topic));
                let mut claim = if is_code {
                    self.by_code(read, &stretch, lead, topic)
                } else {
                    self.by_found(read, &stretch, case.label, topic)
                };
                if is_pinned {
                    claim.decision = Decision { topic, pinned: true, outlier: false, ..claim.decision };
                }
                claims.push(claim);
            }
        }
        claims
    }

    /// A claim that gives some words a `topic`, or none, and explains them by a code's rule.
    fn by_code(&self, read: Read, stretch: &Stretch, lead: Option<&Lead>, topic: Option<TopicId>) -> Claim {
        let scores = lead.map(|lead| lead.attribute(read.parts, read.x));
        let mut claim = stretch.claim(read.parts, scores);
        let of_half = || f64::from(claim.scores.iter().sum::<f32>() + claim.rest);
        claim.decision = Decision {
            topic,
            rule_topic: lead.filter(|lead| topic.is_none() || lead.lead > 0.0).map(|lead| lead.rule.topic),
            lead: lead.map(|lead| if stretch.half.is_some() { of_half() } else { lead.lead }),
            cosine: topic.map(|topic| self.model.cosine(read.x, topic)),
            ..Decision::default()
        };
        claim.must = lead.and_then(|lead| lead.matched.as_ref()).map(|&(phrase, _)| phrase.into());
        claim
    }

    /// A claim that gives some words one of the found topics.
    fn by_found(&self, read: Read, stretch: &Stretch, label: Label, pin: Option<TopicId>) -> Claim {
        let Stretch { share, half, .. } = stretch;
        let (mut decision, direction) =
            self.model.decide(half.as_ref().unwrap_or(read.x), label, pin, self.versus);
        if let Some(half) = half {
            // A half's vector is not of unit length, and says too little to be called an outlier.
            decision.cosine = decision.cosine.map(|cosine| cosine / half.square().sqrt());
            decision.outlier = false;
            decision.rival = decision.rival.map(|rival| Rival { margin: rival.margin * share, ..rival });
        }
        let scores = direction.map(|direction| read.parts.attribute(read.x, &direction));
        Claim { decision, ..stretch.claim(read.parts, scores) }
    }

    /// The halves of a clause that has two subjects.
    fn halves(&self, clause: &Distinct, parts: &Parts, x: &Vector) -> Option<[Stretch; 2]> {
        let frame = &self.model.frame;
        let words = clause.scored();
        if !self.model.reading.cutter.by_clause || words.len() < 2 {
            return None;
        }
        let rule = frame.rule.as_ref()?;
        let is_content = |word: usize| words[word].is_content(&self.stop);
        let first_content = (0..words.len()).find(|&word| is_content(word))?;
        let last_content = (0..words.len()).rfind(|&word| is_content(word))?;
        // A phrase ends where a small word or a mark follows a word with content.
        let starts_phrase = |word: usize| {
            let gap = &clause.text[words[word - 1].bytes().end..words[word].bytes().start];
            let is_tail = TAILS.contains(&&clause.text[words[word].bytes()]);
            is_content(word - 1) && gap != "-" && (gap != " " || !is_content(word)) && !is_tail
        };
        let may_cut = |word: usize| first_content < word && word <= last_content && starts_phrase(word);
        let cut = rule.turn(parts, x, SECOND_SUBJECT, may_cut)?;
        let halves = [0..cut, cut..words.len()].map(|words| {
            let (share, half) = parts.run(x, words.clone());
            Stretch { words, share, half: Some(half) }
        });
        let is_subject =
            |half: &Vector| rule.decide(half).is_some_and(|topic| !frame.is_general(TopicId(topic)));
        halves.iter().flat_map(|stretch| &stretch.half).all(is_subject).then_some(halves)
    }
}
