//! Describing one topic from its texts.

use std::collections::BTreeSet;

use whyclust_keywords::{Counts, Index, Token, Weighting, coherence, diversity};
use whyclust_texts::{Corpus, Distinct, Passages};
use whyclust_words::{Language, StopList};

use crate::tally::{Ranker, Tally, WORDS};
use crate::topic::{Contrast, Scored, Topic, WordQuality, is_piece, short};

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

/// A text of a topic.
#[derive(Debug, Clone, Default)]
pub struct Member<'a> {
    /// Its place among the describer's texts.
    pub place: usize,
    /// The words that belong to the topic, if not all do.
    pub part: Option<std::ops::Range<usize>>,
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
    /// Its share of a list with an entry for each word.
    pub(crate) fn own<'t, T>(&self, all: &'t [T]) -> &'t [T] {
        self.part.clone().and_then(|part| all.get(part)).unwrap_or(all)
    }
}

/// What there is to say about a topic.
#[derive(Debug, Clone, Default)]
pub struct Subject<'a> {
    /// Its id.
    pub id: usize,
    /// Its texts.
    pub members: Vec<Member<'a>>,
    /// The nearest topic's id, and the cosine of their centroids.
    pub nearest: Option<(usize, f64)>,
}

/// The counts over a corpus that the descriptions of all its topics share.
#[derive(Debug)]
pub struct Describer {
    pub(crate) texts: Vec<usize>,
    pub(crate) ranker: Ranker,
    index: Index,
    weighting: Weighting,
}

impl Describer {
    /// Counts these distinct texts of a corpus, whose main language is the first of `languages`.
    pub fn new(
        corpus: &Corpus,
        texts: Vec<usize>,
        stop: &StopList,
        languages: &[Language],
        naming: &Naming,
    ) -> Self {
        let Naming { phrases, min_documents, bm25, reduce_frequent_words } = *naming;
        let stop = corpus.vocabulary().stops(stop);
        let mut counts = Counts::new(whyclust_keywords::Config { max_phrase: phrases, min_documents });
        let mut holders = vec![0; if min_documents > 1 { stop.len() } else { 0 }];
        for text in texts.iter().map(|&text| corpus.text(text)) {
            let follows_name = |at: usize| at > 0 && text.words[at - 1].can_name();
            let named =
                text.words.iter().zip(text.terms()).enumerate().filter(|(_, (word, _))| word.can_name());
            let token = |(at, (word, term)): (usize, (&whyclust_texts::Word, _))| Token {
                term,
                stop: word.is_minor(&stop),
                joined: word.joined && follows_name(at),
            };
            counts.add(0, &named.map(token).collect::<Vec<_>>());
            if min_documents > 1 {
                terms_of(&text).into_iter().for_each(|term| holders[term as usize] += 1);
            }
        }
        let rare = holders.into_iter().map(|count| count < min_documents).collect();
        let weighting = Weighting { bm25, reduce_frequent_words };
        let language = languages.first().copied().unwrap_or(Language::ENGLISH);
        let foreign = if languages.len() > 1 {
            foreign_terms(corpus, &texts, language, stop.len(), |text| corpus.text(text))
        } else {
            Vec::new()
        };
        Self { texts, ranker: Ranker { language, stop, rare, foreign }, index: counts.index(), weighting }
    }

    /// Tells each passage's language from its whole text, since a short clause often shows none.
    #[must_use]
    pub fn of_passages(mut self, passages: &Passages) -> Self {
        let (Ranker { language, foreign, .. }, source) =
            (&mut self.ranker, |unit| passages.corpus().text(passages.origin(unit).0));
        if !foreign.is_empty() {
            *foreign = foreign_terms(passages.units(), &self.texts, *language, foreign.len(), source);
        }
        self
    }

    /// Describes one of `classes` classes. Its name, size and stability are left to the caller.
    pub fn describe(&self, corpus: &Corpus, subject: &Subject, classes: usize) -> Topic {
        let (members, text) = (&subject.members, |member: &Member| corpus.text(self.texts[member.place]));
        let top = |weights: for<'a> fn(&Member<'a>) -> &'a [f32], limit| {
            let weighted =
                members.iter().map(|member| (member.own(text(member).words), member.own(weights(member))));
            self.ranker.top(corpus.vocabulary(), &Tally::new(corpus.vocabulary(), weighted), limit)
        };
        let mut typical: Vec<&Member> = members.iter().filter(|member| member.part.is_none()).collect();
        if typical.is_empty() {
            typical.extend(members);
        }
        let places: Vec<usize> = typical.iter().map(|member| member.place).collect();
        let ranked = self.index.keywords(&places, classes, &self.weighting, 2 * WORDS);
        let has_words = ranked.iter().any(|(word, _)| !is_piece(word));

        typical.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        let mut closest: Vec<(f64, &Member)> =
            members.iter().filter_map(|member| Some((member.margin?, member))).collect();
        closest.sort_by(|a, b| a.0.total_cmp(&b.0));
        closest.truncate(EXAMPLES.min(members.len() / 2));
        Topic {
            id: subject.id,
            words: top(|member| member.weights, WORDS),
            keywords: self.ranker.distinct(
                corpus.vocabulary(),
                ranked.into_iter().filter(|(word, _)| !(has_words && is_piece(word))),
                WORDS,
            ),
            examples: unlike(typical.into_iter().map(text)).iter().map(|text| text.first_row).collect(),
            borderline: closest.into_iter().map(|(_, member)| text(member).first_row).collect(),
            nearest: subject.nearest.map(|(topic, cosine)| Contrast {
                topic,
                cosine: short(cosine),
                words: top(|member| member.contrast, CONTRAST_WORDS),
            }),
            ..Topic::default()
        }
    }

    /// The top keywords of some of its texts, which are one of `classes` classes.
    pub fn keywords(&self, corpus: &Corpus, places: &[usize], classes: usize, count: usize) -> Vec<String> {
        let ranked = self.index.keywords(places, classes, &self.weighting, 4 * count);
        self.ranker
            .distinct(corpus.vocabulary(), ranked, count)
            .into_iter()
            .map(|scored| scored.word)
            .collect()
    }

    /// How good the topics' words are.
    pub fn word_quality(&self, corpus: &Corpus, topics: &[Topic]) -> WordQuality {
        let content = |&text: &usize| corpus.text(text).content(&self.ranker.stop).collect();
        let documents: Vec<Vec<&str>> = self.texts.iter().map(content).collect();
        let score = |list: fn(&Topic) -> &[Scored]| {
            let single =
                |topic| list(topic).iter().map(|scored| &*scored.word).filter(|word| !word.contains(' '));
            let tops: Vec<Vec<&str>> =
                topics.iter().map(|topic| single(topic).take(QUALITY_WORDS).collect()).collect();
            (
                coherence(&documents, &tops).mean,
                tops.iter().any(|top| !top.is_empty()).then(|| diversity(&tops)),
            )
        };
        let ((coherence, diversity), (keyword_coherence, keyword_diversity)) =
            rayon::join(|| score(|topic| &topic.words), || score(|topic| &topic.keywords));
        WordQuality { coherence, diversity, keyword_coherence, keyword_diversity }
    }
}

/// For each of `terms` terms, whether it is mostly used in texts that are not in the main language.
fn foreign_terms<'a>(
    corpus: &Corpus,
    texts: &[usize],
    main: Language,
    terms: usize,
    source: impl Fn(usize) -> Distinct<'a>,
) -> Vec<bool> {
    let mut votes = vec![0i32; terms];
    for (text, source) in texts.iter().map(|&text| (corpus.text(text), source(text))) {
        let is_foreign = whyclust_words::foreign(source.terms()).unwrap_or(Language::ENGLISH) != main;
        // A short text in another language often shows no sign of it, so one that does counts for more.
        text.words.iter().for_each(|word| {
            votes[word.term as usize] += if is_foreign == (main == Language::ENGLISH) { 3 } else { 1 }
                * if is_foreign { 1 } else { -1 }
        });
    }
    votes.into_iter().map(|votes| votes > 0).collect()
}

fn terms_of(text: &Distinct) -> BTreeSet<u32> {
    text.words.iter().map(|word| word.term).collect()
}

/// The first few texts, passing over any that repeat the words of one already taken.
fn unlike<'a>(texts: impl Iterator<Item = Distinct<'a>>) -> Vec<Distinct<'a>> {
    let (mut taken, mut rows) = (Vec::<BTreeSet<u32>>::new(), BTreeSet::new());
    let is_new = |text: &Distinct| {
        let words = terms_of(text);
        let repeats = |other: &BTreeSet<u32>| {
            words.intersection(other).count() as f64 > EXAMPLE_OVERLAP * words.union(other).count() as f64
        };
        (!taken.iter().any(repeats) && rows.insert(text.first_row)).then(|| taken.push(words)).is_some()
    };
    texts.filter(is_new).take(EXAMPLES).collect()
}
