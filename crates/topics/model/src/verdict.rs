//! What a model says of one clause.

use std::ops::Range;

use whyclust_document::Sentence;
use whyclust_glossary::TopicId;
use whyclust_texts::Distinct;

/// A shorter sentence has no subject of its own.
const LEAST_SENTENCE_WORDS: usize = 4;

/// The topic that a decision is explained against.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rival {
    /// That topic.
    pub topic: TopicId,
    /// How far the rule prefers the decided topic to it.
    pub margin: f64,
}

/// What a vector alone decides.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Decision {
    /// Its topic, unless it is noise or the rule refuses it.
    pub topic: Option<TopicId>,
    /// The rule's best topic, whatever a label or a pin says.
    pub rule_topic: Option<TopicId>,
    /// The runner-up, or the topic that was asked for.
    pub rival: Option<Rival>,
    /// The cosine with the topic's centroid.
    pub cosine: Option<f64>,
    /// Whether it fits no topic well.
    pub outlier: bool,
    /// Whether a correction gave it its topic.
    pub pinned: bool,
}

impl Decision {
    /// The margin over the rival, if there is one.
    pub fn margin(&self) -> Option<f64> {
        self.rival.map(|rival| rival.margin)
    }
}

/// The decision on all of a clause, or on one half.
#[derive(Debug, Clone, Default)]
pub struct Claim {
    /// The decision.
    pub decision: Decision,
    pub(crate) words: Range<u32>,
    /// Its share of what the clause's punctuation and special tokens add to the margin.
    pub rest: f32,
}

impl Claim {
    /// The words of the clause that it is about.
    pub fn words(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

/// All that a model says of a clause, small enough to keep for a million.
#[derive(Debug, Clone, Default)]
pub struct ClauseVerdict {
    /// The decision on it or, if it has two subjects, on its first half.
    pub first: Claim,
    /// The decision on its second half.
    pub second: Option<Box<Claim>>,
    /// What each word adds to the margin of its claim.
    pub scores: Box<[f32]>,
    /// What each word, and then the rest, adds to the score of tone.
    pub tones: Box<[f32]>,
    /// Its score by the rule of opinion.
    pub opinion: f32,
    /// What each word says for its topic against all others. Empty for a clause that was not learnt from.
    pub against_others: Box<[f32]>,
    /// The same against the nearest topic.
    pub against_nearest: Box<[f32]>,
    /// Whether the embedder cannot read it.
    pub unreadable: bool,
    /// With CLS pooling, what its words leave unexplained.
    pub residual: Option<f32>,
    /// The topics of its sentences, if they differ. Their ends count words.
    pub sentences: Box<[Sentence]>,
}

impl ClauseVerdict {
    /// Its one or two decisions.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        std::iter::once(&self.first).chain(self.second.as_deref())
    }

    pub(crate) fn relabel(&mut self, new_id: impl Fn(TopicId) -> TopicId) {
        for Claim { decision, .. } in std::iter::once(&mut self.first).chain(self.second.as_deref_mut()) {
            decision.topic = decision.topic.map(&new_id);
            decision.rule_topic = decision.rule_topic.map(&new_id);
            decision.rival = decision.rival.map(|rival| Rival { topic: new_id(rival.topic), ..rival });
        }
        for sentence in &mut self.sentences {
            sentence.topic = new_id(sentence.topic);
        }
    }
}

/// The words of each of a text's sentences that is long enough to have a subject.
pub(crate) fn long_sentences(text: &Distinct) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let sentences = text.scored().chunk_by(|_, next| !next.opens_sentence).map(move |words| {
        end += words.len();
        end - words.len()..end
    });
    sentences.filter(|words| words.len() >= LEAST_SENTENCE_WORDS)
}

/// Whether a text has two sentences that are long enough to have subjects.
pub fn has_sentences(text: &Distinct) -> bool {
    long_sentences(text).nth(1).is_some()
}
