//! Keywords and scores against BERTopic, gensim and a naive count.

use std::collections::{BTreeMap, BTreeSet};

use rand::{Rng, SeedableRng, seq::SliceRandom};
use serde_json::Value;
use whyclust_keywords::{Config, Counts, Token, Weighting, coherence, distinct, diversity};

const STOP_WORDS: [&str; 4] = ["of", "the", "no", "not"];

fn reference() -> Value {
    include_str!("data/reference.json").parse().unwrap()
}

fn split(texts: &Value) -> Vec<Vec<&str>> {
    texts.as_array().unwrap().iter().map(|text| text.as_str().unwrap().split_whitespace().collect()).collect()
}

/// A comma before a word stands for punctuation.
fn count<T: AsRef<str>>(config: Config, documents: &[(usize, T)]) -> Counts {
    let mut counts = Counts::new(config);
    for (class, text) in documents {
        let tokens = text.as_ref().split_whitespace().map(|word| {
            let term = word.trim_start_matches(',');
            Token { term, stop: STOP_WORDS.contains(&term), joined: term == word }
        });
        counts.add(*class, &tokens.collect::<Vec<_>>());
    }
    counts
}

fn names(config: Config, documents: &[(usize, &str)]) -> Vec<Vec<String>> {
    let keywords = count(config, documents).keywords(&Weighting::default(), 50);
    keywords.into_iter().map(|class| class.into_iter().map(|(term, _)| term).collect()).collect()
}

#[test]
fn weights_equal_bertopic() {
    let reference = reference();
    let texts = split(&reference["documents"]).into_iter().map(|words| words.join(" "));
    let labels = reference["labels"].as_array().unwrap().iter().map(|label| label.as_u64().unwrap() as usize);
    let counts = count(Config { max_phrase: 1, min_documents: 1 }, &labels.zip(texts).collect::<Vec<_>>());
    assert_eq!(reference["weightings"].as_array().unwrap().len(), 4);
    for case in reference["weightings"].as_array().unwrap() {
        let weighting =
            Weighting { bm25: case["bm25"] == true, reduce_frequent_words: case["reduce"] == true };
        let classes = counts.keywords(&weighting, usize::MAX);
        assert_eq!(classes.len(), 4);
        for (ours, theirs) in classes.iter().zip(case["classes"].as_array().unwrap()) {
            assert_eq!(ours.len(), theirs.as_object().unwrap().len());
            assert!(ours.is_sorted_by(|(_, earlier), (_, later)| earlier >= later));
            for (term, weight) in ours {
                assert!((weight - theirs[term].as_f64().unwrap()).abs() < 1e-9, "{weighting:?} {term}");
            }
        }
    }
}

#[test]
fn coherence_equals_gensim() {
    let reference = reference();
    let scores = coherence(&split(&reference["documents"]), &split(&reference["topics"]));
    assert_eq!(scores.topics.len(), 4);
    for (ours, theirs) in scores.topics.iter().zip(reference["npmi"].as_array().unwrap()) {
        assert!((ours.unwrap() - theirs.as_f64().unwrap()).abs() < 1e-9, "{ours:?} {theirs}");
    }
    assert!((scores.mean.unwrap() - reference["mean_npmi"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn scores_of_degenerate_topics() {
    let scores = coherence(&[vec!["a", "b"]], &[vec!["a"], vec!["a", "unseen"], vec!["a", "b"]]);
    assert_eq!((scores.topics, scores.mean), (vec![None, None, Some(1.0)], Some(1.0)));
    assert_eq!(coherence(&[], &[vec!["a", "b"]]).mean, None);
    assert_eq!(diversity(&[vec!["a", "b"], vec!["b", "c"]]), 0.75);
    assert_eq!(diversity(&[]), 0.0);
}

#[test]
fn phrases_keep_within_their_bounds() {
    let twice = |text| names(Config::default(), &[(0, text), (0, text)]).remove(0);
    assert_eq!(twice("the proof of purchase ,lost"), ["lost", "proof", "proof of purchase", "purchase"]);
    assert_eq!(twice("北京 大学"), ["北京", "北京大学", "大学"]);
    assert_eq!(names(Config::default(), &[(0, "gift card gift card")])[0], ["card", "gift"]);
}

#[test]
fn a_class_is_never_blank_while_it_has_words() {
    let documents = [(0, "no"), (0, "not the no"), (1, "card card"), (3, "parcel late"), (3, "parcel")];
    let keywords = names(Config { max_phrase: 3, min_documents: 2 }, &documents);
    assert_eq!(keywords, [vec!["no", "not", "the"], vec!["card"], vec![], vec!["parcel"]]);
}

/// The uses of one phrase.
#[derive(Default)]
struct Uses {
    by_class: [f64; 3],
    documents: BTreeSet<usize>,
}

fn count_naively(documents: &[(usize, String)]) -> BTreeMap<String, Uses> {
    let mut phrases = BTreeMap::<String, Uses>::new();
    for (document, (class, text)) in documents.iter().enumerate() {
        let words: Vec<&str> = text.split_whitespace().collect();
        for run in (1..=3).flat_map(|length| words.windows(length)) {
            let phrase = run.join(" ").trim_start_matches(',').to_owned();
            let has_stop_word_outside =
                STOP_WORDS.contains(&run[0]) || STOP_WORDS.contains(&run[run.len() - 1]);
            if !phrase.contains(',') && !has_stop_word_outside {
                let uses = phrases.entry(phrase).or_default();
                uses.by_class[*class] += 1.0;
                uses.documents.insert(document);
            }
        }
    }
    phrases
}

#[test]
fn phrase_weights_equal_a_naive_count_in_any_order() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let words = ["a", "b", "c", "d", "e", "f", ",a", ",b", "of", "the"];
    let mut documents = Vec::new();
    for document in 0..60 {
        let length = rng.gen_range(0..12);
        let text: String = (0..length).map(|_| format!("{} ", words.choose(&mut rng).unwrap())).collect();
        documents.push((document % 3, text));
    }
    let mut seen = count_naively(&documents);
    seen.retain(|_, uses| uses.documents.len() >= 3);
    let sizes = [0, 1, 2].map(|class| seen.values().map(|uses| uses.by_class[class]).sum::<f64>());
    let mean = (sizes.iter().sum::<f64>() / 3.0).floor();

    let config = Config { max_phrase: 3, min_documents: 3 };
    let keywords = count(config, &documents).keywords(&Weighting::default(), usize::MAX);
    for (class, ranked) in keywords.iter().enumerate() {
        assert_eq!(ranked.len(), seen.values().filter(|uses| uses.by_class[class] > 0.0).count());
        for (phrase, weight) in ranked {
            let counts = seen[phrase].by_class;
            let expected = counts[class] / sizes[class] * (1.0 + mean / counts.iter().sum::<f64>()).ln();
            assert!((weight - expected).abs() < 1e-12);
        }
    }
    documents.shuffle(&mut rng);
    assert_eq!(count(config, &documents).keywords(&Weighting::default(), 7)[1], keywords[1][..7]);
}

#[test]
fn a_corpus_of_several_passes_counts_everything_once() {
    let tokens = ["a", "b", "c"].map(|term| Token { term, stop: false, joined: true });
    let mut counts = Counts::new(Config { max_phrase: 1, min_documents: 1 });
    for _ in 0..800_000 {
        counts.add(0, &tokens);
    }
    let ranked = counts.keywords(&Weighting::default(), 9).remove(0);
    assert_eq!(ranked.len(), 3);
    assert!(ranked.iter().all(|(_, weight)| (weight - 4f64.ln() / 3.0).abs() < 1e-12));
}

#[test]
fn near_duplicates_give_way() {
    let ranked = ["card", "cards", "new card", "new cards", "cards new", "pin", "fee"]
        .map(|term| (term.to_owned(), 1.0));
    let kept = distinct(ranked, |word| word.trim_end_matches('s').to_owned(), 3);
    assert_eq!(kept.into_iter().map(|(term, _)| term).collect::<Vec<_>>(), ["card", "new card", "pin"]);
}
