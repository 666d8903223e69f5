//! Describing one topic from its clauses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use whyclust_glossary::{ClauseId, Row, TopicId, short};
use whyclust_keywords::{Counts, Index, Token, Weighting, coherence, diversity};
use whyclust_texts::{Clauses, Distinct};
use whyclust_words::{Language, StopList};

use crate::topic::{Contrast, Scored, Topic, WordQuality, is_lone_character};
use crate::weights::{Ranker, TermWeights, WORDS};

const CONTRAST_WORDS: usize = 10;
const QUALITY_WORDS: usize = 10;
const EXAMPLES: usize = 5;
/// Examples may share at most this much of their words.
const EXAMPLE_OVERLAP: f64 = 0.5;

/// How topics are described.
#[derive(Debug, Clone, PartialEq)]
pub struct Naming {
    /// The most words in a keyword phrase.
    pub phrases: usize,
    /// The fewest distinct texts that a topic word must be in.
    pub min_documents: usize,
    /// Weight keywords by BM25's idf.
    pub bm25: bool,
    /// Take the square root of keyword frequencies.
    pub reduce_frequent_words: bool,
}

impl Default for Naming {
    fn default() -> Self {
        Self { phrases: 3, min_documents: 1, bm25: false, reduce_frequent_words: false }
    }
}

/// A clause of a topic.
#[derive(Debug, Clone, Default)]
pub struct Member<'a> {
    /// Its place among the describer's clauses, which is its point.
    pub point: usize,
    /// The words that belong to the topic, if only a half of it does.
    pub half: Option<Range<usize>>,
    /// What each word says for the topic against all others.
    pub weights: &'a [f32],
    /// What each word says for it against the nearest topic.
    pub contrast: &'a [f32],
    /// The cosine with the topic's centroid.
    pub cosine: f64,
    /// The margin over its runner-up.
    pub margin: Option<f64>,
}

impl Member<'_> {
    /// Its part of a list that has an entry for each word of the clause.
    pub(crate) fn part_of<'t, T>(&self, by_word: &'t [T]) -> &'t [T] {
        self.half.clone().and_then(|half| by_word.get(half)).unwrap_or(by_word)
    }
}

/// What there is to say about a topic.
#[derive(Debug, Clone, Default)]
pub struct Subject<'a> {
    /// Its id.
    pub id: TopicId,
    /// Its clauses.
    pub members: Vec<Member<'a>>,
    /// The nearest topic, and the cosine of their centroids.
    pub nearest: Option<(TopicId, f64)>,
}

/// The counts over a corpus that the descriptions of all its topics share.
#[derive(Debug)]
pub struct Describer {
    /// The terms that may be words for the thing under review.
    pub(crate) things: BTreeMap<u32, whyclust_mentions::Thing>,
    /// The clause of each point.
    pub(crate) clause_ids: Vec<ClauseId>,
    pub(crate) ranker: Ranker,
    index: Index,
    weighting: Weighting,
}

impl Describer {
    /// Counts these clauses of a corpus, whose main language is the first of `languages`.
    pub fn new(
        clauses: &Clauses,
        clause_ids: Vec<ClauseId>,
        stop: &StopList,
        languages: &[Language],
        naming: &Naming,
    ) -> Self {
        let Naming { phrases, min_documents, bm25, reduce_frequent_words } = *naming;
        let stop = clauses.vocabulary().stops(stop);
        let things = whyclust_mentions::things(clauses.corpus(), &stop);
        let mut counts = Counts::new(whyclust_keywords::Config { max_phrase: phrases, min_documents });
        let mut clauses_with = vec![0; if min_documents > 1 { stop.len() } else { 0 }];
        for &id in &clause_ids {
            let clause = clauses.get(id);
            counts.add(0, &tokens(&clause, &stop));
            if min_documents > 1 {
                for term in terms_of(&clause) {
                    clauses_with[term as usize] += 1;
                }
            }
        }
        let rare = clauses_with.into_iter().map(|count| count < min_documents).collect();
        let language = languages.first().copied().unwrap_or(Language::ENGLISH);
        let foreign = if languages.len() > 1 {
            foreign_terms(clauses, &clause_ids, language, stop.len())
        } else {
            Vec::new()
        };
        Self {
            clause_ids,
            things,
            ranker: Ranker { language, stop, rare, foreign },
            index: counts.index(),
            weighting: Weighting { bm25, reduce_frequent_words },
        }
    }

    /// Describes one of `classes` classes. Its name, counts and quotes are left to the caller.
    pub fn describe(&self, clauses: &Clauses, subject: &Subject, classes: usize) -> Topic {
        let members = &subject.members;
        let vocabulary = clauses.vocabulary();
        let clause_of = |member: &Member| clauses.get(self.clause_ids[member.point]);
        let top_words = |weights: for<'a> fn(&Member<'a>) -> &'a [f32], limit| {
            let weighted = members
                .iter()
                .map(|member| (member.part_of(clause_of(member).words), member.part_of(weights(member))));
            self.ranker.top(vocabulary, &TermWeights::new(vocabulary, weighted), limit)
        };
        let mut typical: Vec<&Member> = members.iter().filter(|member| member.half.is_none()).collect();
        if typical.is_empty() {
            typical.extend(members);
        }
        let points: Vec<usize> = typical.iter().map(|member| member.point).collect();
        let mut keywords = self.index.keywords(&points, classes, &self.weighting, 2 * WORDS);
        if keywords.iter().any(|(word, _)| !is_lone_character(word)) {
            keywords.retain(|(word, _)| !is_lone_character(word));
        }
        typical.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        let mut closest_calls: Vec<(f64, &Member)> =
            members.iter().filter_map(|member| Some((member.margin?, member))).collect();
        closest_calls.sort_by(|a, b| a.0.total_cmp(&b.0));
        closest_calls.truncate(EXAMPLES.min(members.len() / 2));
        Topic {
            id: subject.id,
            words: top_words(|member| member.weights, WORDS),
            keywords: self.ranker.distinct(vocabulary, keywords, WORDS),
            examples: varied_examples(typical.into_iter().map(clause_of)),
            borderline: closest_calls.into_iter().map(|(_, member)| clause_of(member).first_row).collect(),
            nearest: subject.nearest.map(|(topic, cosine)| Contrast {
                topic,
                cosine: short(cosine),
                words: top_words(|member| member.contrast, CONTRAST_WORDS),
            }),
            ..Topic::default()
        }
    }

    /// The top keywords of some points, which are one of `classes` classes.
    pub(crate) fn keywords(
        &self,
        clauses: &Clauses,
        points: &[usize],
        classes: usize,
        count: usize,
    ) -> Vec<String> {
        let ranked = self.index.keywords(points, classes, &self.weighting, 4 * count);
        self.ranker
            .distinct(clauses.vocabulary(), ranked, count)
            .into_iter()
            .map(|scored| scored.word)
            .collect()
    }

    /// How good the topics' words are.
    pub fn word_quality(&self, clauses: &Clauses, topics: &[Topic]) -> WordQuality {
        let content_of = |&id: &ClauseId| clauses.get(id).content(&self.ranker.stop).collect();
        let contents: Vec<Vec<&str>> = self.clause_ids.iter().map(content_of).collect();
        let score = |list: fn(&Topic) -> &[Scored]| {
            let single_words =
                |topic| list(topic).iter().map(|scored| &*scored.word).filter(|word| !word.contains(' '));
            let tops: Vec<Vec<&str>> =
                topics.iter().map(|topic| single_words(topic).take(QUALITY_WORDS).collect()).collect();
            let has_words = tops.iter().any(|top| !top.is_empty());
            (coherence(&contents, &tops).mean, has_words.then(|| diversity(&tops)))
        };
        let ((coherence, diversity), (keyword_coherence, keyword_diversity)) =
            rayon::join(|| score(|topic| &topic.words), || score(|topic| &topic.keywords));
        WordQuality { coherence, diversity, keyword_coherence, keyword_diversity }
    }
}

/// The words of a clause that keywords can be made of.
fn tokens<'a>(clause: &Distinct<'a>, stop: &[bool]) -> Vec<Token<'a>> {
    let mut tokens = Vec::with_capacity(clause.words.len());
    let mut follows_token = false;
    for (word, term) in clause.words.iter().zip(clause.terms()) {
        if word.can_name() {
            tokens.push(Token { term, stop: word.is_minor(stop), joined: word.joined && follows_token });
        }
        follows_token = word.can_name();
    }
    tokens
}

/// For each of so many terms, whether it is mostly used in texts that are not in the main language. A clause's language is
/// told from all that is read of its text, since a short clause often shows none.
fn foreign_terms(clauses: &Clauses, clause_ids: &[ClauseId], main: Language, terms: usize) -> Vec<bool> {
    let mut votes = vec![0i32; terms];
    for &id in clause_ids {
        let (text, _) = clauses.origin(id);
        let read_terms = clauses.of(text).iter().flat_map(|clause| clauses.get(clause.id()).terms());
        let language = whyclust_words::foreign(read_terms).unwrap_or(Language::ENGLISH);
        let is_foreign = language != main;
        // A short text that is not English often shows no sign of it, so one that does counts for more.
        let weight = if is_foreign == (main == Language::ENGLISH) { 3 } else { 1 };
        for word in clauses.get(id).words {
            votes[word.term as usize] += if is_foreign { weight } else { -weight };
        }
    }
    votes.into_iter().map(|votes| votes > 0).collect()
}

fn terms_of(clause: &Distinct) -> BTreeSet<u32> {
    clause.words.iter().map(|word| word.term).collect()
}

/// The rows of the first few clauses, passing over any that repeat the row or the words of one already taken.
fn varied_examples<'a>(clauses: impl Iterator<Item = Distinct<'a>>) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut taken = Vec::<BTreeSet<u32>>::new();
    for clause in clauses {
        let terms = terms_of(&clause);
        let repeats = |other: &BTreeSet<u32>| {
            terms.intersection(other).count() as f64 > EXAMPLE_OVERLAP * terms.union(other).count() as f64
        };
        if !taken.iter().any(repeats) && !rows.contains(&clause.first_row) {
            rows.push(clause.first_row);
            taken.push(terms);
        }
        if rows.len() == EXAMPLES {
            break;
        }
    }
    rows
}
