//! Topic descriptions: the words that carry a topic, keywords, examples, names and themes.

mod evidence;
mod tally;
mod themes;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use whyclust_keywords::{Counts, Token, Weighting, coherence, diversity};
use whyclust_words::StopList;

pub(crate) use evidence::{Evidence, Lenses};
pub(crate) use tally::{Ranker, Tally, Term, terms};
pub use themes::Theme;

use crate::{Corpus, Fit, Result};

pub(crate) const WORDS: usize = 50;
const CONTRAST_WORDS: usize = 10;
const QUALITY_WORDS: usize = 10;
const NAME_WORDS: usize = 3;
/// A word that makes a poor name is used only if it far outweighs the others.
const POOR_NAME: f64 = 0.15;
const EXAMPLES: usize = 5;
/// Examples may share at most this much of their words.
const EXAMPLE_OVERLAP: f64 = 0.5;

/// A word or phrase with a score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    /// The word, in lower case.
    pub word: String,
    /// Its score.
    pub score: f64,
}

/// What separates a topic from another.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Contrast {
    /// The other topic.
    pub topic: usize,
    /// The cosine of their centroids.
    pub cosine: f64,
    /// The words that add most to the margin over it, on average over this topic's texts.
    pub words: Vec<Scored>,
}

/// A topic's description: an entry of `topics.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Topic {
    /// Its id.
    pub id: usize,
    /// The user's name for it, or its top words.
    pub name: String,
    /// Its rows, copies included.
    pub size: usize,
    /// The words that carry it against the other topics: what each adds, on average over its distinct texts.
    pub words: Vec<Scored>,
    /// Its words and phrases by c-TF-IDF.
    pub keywords: Vec<Scored>,
    /// Rows of typical texts that differ from each other, the most typical first.
    pub examples: Vec<usize>,
    /// Rows of its closest calls.
    pub borderline: Vec<usize>,
    /// From 0 to 1: how well it comes back when half of the texts are clustered alone. Only the diffusion method
    /// measures it, and a merge or split voids it.
    #[serde(default)]
    pub stability: Option<f64>,
    /// What separates it from the nearest topic.
    pub nearest: Option<Contrast>,
}

/// Scores of the topics' top ten words.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct WordQuality {
    /// Mean NPMI of the attribution words, from -1 to 1.
    pub coherence: Option<f64>,
    /// The number of different words among them, as a share of all.
    pub diversity: Option<f64>,
    /// Mean NPMI of the single-word keywords.
    pub keyword_coherence: Option<f64>,
    /// Their diversity.
    pub keyword_diversity: Option<f64>,
}

/// Describes the topics from the distinct texts that were learnt from, and names those that have no name.
pub(crate) fn describe(fit: &mut Fit, corpus: &Corpus, stop: &StopList) -> Result<()> {
    let (model, texts) = (&fit.model, &fit.space.texts);
    let terms: Vec<Vec<Term>> =
        corpus.texts[..model.sample].par_iter().map(|text| terms(text.text, stop)).collect();
    // One text stands for each point, unless the user moved it away from its equals.
    let mut counted: Vec<usize> =
        (0..model.sample).filter(|&text| fit.verdicts[text].moved).chain(texts.clone()).collect();
    counted.sort_unstable();
    counted.dedup();
    let noise = model.topics.len();
    let mut members = vec![Vec::new(); noise + 1];
    for &text in &counted {
        members[fit.verdicts[text].topic.map_or(Ok(noise), |topic| model.place(topic))?].push(text);
    }
    let ranker = Ranker::new(model, counted.iter().map(|&text| &terms[text][..]));
    let tally = |texts: &[usize], weights: fn(&Evidence) -> &[f32]| {
        Tally::new(texts.iter().map(|&text| (&terms[text][..], weights(&fit.evidence[text]))))
    };
    let (keywords, tallies) = rayon::join(
        || keywords(fit, &members, &terms, &ranker),
        || members[..noise].par_iter().map(|texts| tally(texts, |e| &e.against_others)).collect::<Vec<_>>(),
    );
    let nearest = evidence::nearest(model);
    let topic = |(place, keywords): (usize, Vec<Scored>)| {
        let (info, texts) = (&model.topics[place], &members[place]);
        let contrast = |(other, cosine): (usize, f64)| Contrast {
            topic: model.topics[other].id,
            cosine: crate::verdict::short(cosine),
            words: ranker.top(&tally(texts, |e| &e.against_nearest), CONTRAST_WORDS),
        };
        let mut by_margin: Vec<(f64, usize)> =
            texts.iter().filter_map(|&t| Some((fit.verdicts[t].rival?.1, t))).collect();
        by_margin.sort_by(|a, b| a.0.total_cmp(&b.0));
        Topic {
            id: info.id,
            name: info.name.clone(),
            size: info.size,
            words: ranker.top(&tallies[place], WORDS),
            keywords,
            examples: examples(fit, texts, &terms).into_iter().map(|text| corpus.first_rows[text]).collect(),
            borderline: by_margin
                .iter()
                .take(EXAMPLES.min(texts.len() / 2))
                .map(|&(_, t)| corpus.first_rows[t])
                .collect(),
            stability: info.stability,
            nearest: nearest[place].map(contrast),
        }
    };
    let mut topics: Vec<Topic> = keywords.into_par_iter().take(noise).enumerate().map(topic).collect();
    name(&mut topics);
    fit.word_quality = word_quality(&topics, counted.iter().map(|&text| &terms[text][..]));
    fit.model.topics.iter_mut().zip(&topics).for_each(|(info, topic)| info.name.clone_from(&topic.name));
    fit.themes = fit.model.grow_tree()?.map(|tree| themes::themes(&tree, &topics)).unwrap_or_default();
    fit.topics = topics;
    Ok(())
}

/// c-TF-IDF keywords of each class. As in BERTopic, noise counts as a class where there is any.
fn keywords(fit: &Fit, members: &[Vec<usize>], terms: &[Vec<Term>], ranker: &Ranker) -> Vec<Vec<Scored>> {
    let naming = &fit.model.naming;
    let mut counts = Counts::new(whyclust_keywords::Config {
        max_phrase: naming.phrases,
        min_documents: naming.min_documents,
    });
    for (class, text) in
        members.iter().enumerate().flat_map(|(class, texts)| texts.iter().map(move |&text| (class, text)))
    {
        let named = terms[text].iter().filter(|term| term.can_name());
        let tokens: Vec<Token> = named
            .map(|term| Token { term: &term.text, stop: term.is_minor(), joined: term.joined })
            .collect();
        counts.add(class, &tokens);
    }
    let weighting = Weighting { bm25: naming.bm25, reduce_frequent_words: naming.reduce_frequent_words };
    let mut keywords = counts.keywords(&weighting, 2 * WORDS);
    keywords.resize(members.len(), Vec::new());
    let readable = |ranked: Vec<(String, f64)>| {
        let has_words = ranked.iter().any(|(word, _)| !is_piece(word));
        ranker.distinct(ranked.into_iter().filter(|(word, _)| !(has_words && is_piece(word))), WORDS)
    };
    keywords.into_par_iter().map(readable).collect()
}

/// The texts nearest to the centroid, passing over any that repeat the words of one already taken.
fn examples(fit: &Fit, texts: &[usize], terms: &[Vec<Term>]) -> Vec<usize> {
    let mut texts = texts.to_vec();
    let cosine = |text: usize| fit.verdicts[text].cosine.unwrap_or(0.0);
    texts.sort_by(|&a, &b| cosine(b).total_cmp(&cosine(a)));
    let mut taken: Vec<(usize, HashSet<&str>)> = Vec::new();
    for text in texts {
        let words: HashSet<&str> = terms[text].iter().map(|term| &*term.text).collect();
        let repeats = |(_, other): &(usize, HashSet<&str>)| {
            words.intersection(other).count() as f64 > EXAMPLE_OVERLAP * words.union(other).count() as f64
        };
        if !taken.iter().any(repeats) {
            taken.push((text, words));
        }
        if taken.len() == EXAMPLES {
            break;
        }
    }
    taken.into_iter().map(|(text, _)| text).collect()
}

impl Topic {
    /// The single words that can name the topic, best first: by attribution or, failing that, by c-TF-IDF.
    fn naming_words(&self) -> impl Iterator<Item = &Scored> {
        if self.words.is_empty() { &self.keywords } else { &self.words }
            .iter()
            .filter(|scored| !scored.word.contains(' '))
    }
}

/// A lone Chinese or Japanese character, which is more often a piece of a word than a word.
fn is_piece(word: &str) -> bool {
    word.chars().count() == 1 && ("\u{3040}".."\u{a000}").contains(&word)
}

/// Names each unnamed topic by its top words, taking more of them until no other topic has that name.
fn name(topics: &mut [Topic]) {
    // A word that heads many topics, such as the company's name, tells them apart least.
    let (mut uses, most_uses) = (HashMap::<String, usize>::new(), NAME_WORDS.max(topics.len() / 4));
    for scored in topics.iter().flat_map(|topic| topic.naming_words().take(NAME_WORDS)) {
        *uses.entry(scored.word.clone()).or_default() += 1;
    }
    let mut taken: HashSet<String> = topics.iter().map(|topic| topic.name.clone()).collect();
    for topic in topics.iter_mut().filter(|topic| topic.name.is_empty()) {
        let weight = |Scored { word, score }: &Scored| {
            let is_poor = is_piece(word) || uses.get(word).is_some_and(|&uses| uses > most_uses);
            score * if is_poor { POOR_NAME } else { 1.0 }
        };
        let mut ranked: Vec<&Scored> = topic.naming_words().collect();
        ranked.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let words: Vec<&str> = ranked.into_iter().map(|scored| &*scored.word).collect();
        let name = |count: usize| {
            if words.is_empty() { "(no words)".into() } else { words[..count.min(words.len())].join(", ") }
        };
        let free = (NAME_WORDS..=2 * NAME_WORDS).map(name).find(|name| !taken.contains(name));
        topic.name = free.unwrap_or_else(|| format!("{} ({})", name(NAME_WORDS), topic.id));
        taken.insert(topic.name.clone());
    }
}

fn word_quality<'a>(topics: &[Topic], texts: impl Iterator<Item = &'a [Term]>) -> WordQuality {
    let content =
        |terms: &'a [Term]| terms.iter().filter(|term| term.is_content()).map(|term| &*term.text).collect();
    let documents: Vec<Vec<&str>> = texts.map(content).collect();
    let score = |list: fn(&Topic) -> &[Scored]| {
        let single =
            |topic| list(topic).iter().map(|scored| &*scored.word).filter(|word| !word.contains(' '));
        let tops: Vec<Vec<&str>> =
            topics.iter().map(|topic| single(topic).take(QUALITY_WORDS).collect()).collect();
        (coherence(&documents, &tops).mean, tops.iter().any(|top| !top.is_empty()).then(|| diversity(&tops)))
    };
    let ((coherence, diversity), (keyword_coherence, keyword_diversity)) =
        rayon::join(|| score(|topic| &topic.words), || score(|topic| &topic.keywords));
    WordQuality { coherence, diversity, keyword_coherence, keyword_diversity }
}
