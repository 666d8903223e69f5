//! Corpora in several languages, and emoji.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use whyclust::features::Features;
use whyclust::{Context, Corpus, Distinct, Embedding, Row};
use whyclust_corpus::{Options, Source};
use whyclust_mentions::Cutter;

use crate::support::{Scratch, case, demo, lines, shared};

#[test]
#[ignore = "needs the multilingual model"]
fn four_french_answers_follow_their_subjects() {
    let scratch = Scratch::new();
    let file = case("minority_language.csv");
    let notes = scratch.notes(&format!("fit {file} -k 4 --label label --tone"));
    assert!(notes.contains("multilingual"), "{notes}");
    assert!(scratch.metric("accuracy") >= 0.98);
    scratch.assert_predicts(&file);

    scratch.texts("new.jsonl", &["Le personnel est vraiment très aimable", "Das Essen war schrecklich"]);
    let predicted = lines(&scratch.ok("predict run new.jsonl"));
    let tones: Vec<f64> = predicted.iter().map(|document| document.tone.unwrap()).collect();
    assert!(tones[0] > 0.0, "{tones:?}");
    assert!(tones[1] < 0.0, "{tones:?}");
}

#[test]
#[ignore = "needs the multilingual model"]
fn no_topic_is_a_language_and_names_are_in_the_main_one() {
    let scratch = Scratch::new();
    let english = demo("message");
    let is_english =
        |word: &str| english.iter().any(|text| text.to_lowercase().contains(&word.to_lowercase()));
    for flags in ["", "--unit text"] {
        scratch.ok(&format!("fit {} --no-report {flags}", case("mixed_half.csv")));
        let mut english_rows = scratch.documents();
        english_rows.retain(|document| document.text.as_ref().is_some_and(|text| english.contains(text)));
        for topic in scratch.topics() {
            let name = &topic.name;
            let in_english =
                english_rows.iter().filter(|document| document.topics.contains(&topic.id)).count();
            assert!(
                10 * in_english >= topic.mentioned,
                "{flags}: {name} has {in_english} of {}",
                topic.mentioned
            );
            if !topic.general {
                assert!(is_english(name), "{flags}: {name}");
                let best_word = &topic.words[0].word;
                assert!(is_english(best_word), "{flags}: {best_word} of {name}");
            }
        }
    }
}

#[test]
fn a_few_foreign_texts_are_marked_and_shape_no_topic() {
    let scratch = Scratch::fitted();
    let mut texts = demo("message");
    let first_foreign_row = Row(texts.len());
    let foreign = [
        "Je ne peux pas me connecter à mon compte",
        "Mi paquete no ha llegado todavía y estoy muy molesto",
        "Ich möchte mein Geld zurück, das ist nicht in Ordnung",
        "我的包裹还没有到",
    ];
    texts.extend(foreign.map(String::from));
    scratch.texts("in.jsonl", &texts);

    let notes = scratch.notes("fit in.jsonl --unit text -k 8 --no-report");
    assert!(notes.contains("unreadable"), "{notes}");
    assert!(notes.contains("4 of 384"), "{notes}");
    assert!(!notes.contains("using"), "{notes}");
    for document in scratch.documents() {
        assert_eq!(document.unreadable, document.row >= first_foreign_row, "{:?}", document.text);
    }
    assert_eq!(scratch.metric("unreadable"), 4.0);
    for topic in scratch.topics() {
        assert!(topic.size >= 15, "{} has {} rows", topic.name, topic.size);
    }
}

#[test]
fn emoji_are_read_by_their_names() {
    const FOOD_JOY_AND_ANGER: [&str; 3] = ["🍟🍩🍕🌮🍔", "😁😂🥰😍😀", "🤬😠💩😡👎"];
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} -k 3 --no-report", case("emoji.csv")));

    let mut pairs = BTreeSet::new();
    for document in scratch.documents() {
        let first_emoji = document.text.unwrap().chars().next().unwrap();
        let kind = FOOD_JOY_AND_ANGER.into_iter().find(|kind| kind.contains(first_emoji)).unwrap();
        pairs.insert((kind, document.topic));
    }
    assert_eq!(pairs.len(), 3, "{pairs:?}");
    assert!(scratch.topics().iter().all(|topic| topic.size > 0), "{pairs:?}");
}

/// The choice of model rests on a sample of the distinct texts, so it can be checked without embedding them.
fn takes_the_english_model(file: &Path, context: &Context) -> bool {
    let table = whyclust_corpus::read(&Source::Path(file.into()), &Options::default()).unwrap();
    let corpus = Corpus::from_texts(table.rows.iter().filter_map(|row| row.text.as_deref().ok()));
    let cutter = Cutter::learn(&corpus);
    let clauses = cutter.cut(corpus.into(), &Default::default());
    let texts: Vec<Distinct> = clauses.distinct().collect();
    let features = Features::learn(&Embedding::default(), None, &texts, context).unwrap();
    features.recipe.is_english_only()
}

#[test]
#[ignore = "needs ../shared"]
fn every_english_set_takes_the_english_model() {
    let context = Context::default();
    let mut checked = 0;
    for folder in ["sets", "more-sets", "feedback", "files"] {
        for entry in fs::read_dir(shared(folder)).unwrap() {
            let file = entry.unwrap().path();
            assert!(takes_the_english_model(&file, &context), "{}", file.display());
            checked += 1;
        }
    }
    assert!(checked >= 25, "only {checked} sets");
}
