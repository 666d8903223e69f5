//! Small, repetitive and foreign corpora.

use whyclust::Document;

use crate::support::{Scratch, demo, lines, topics_of};

/// A folder with a run of these texts.
fn fit(texts: &[impl AsRef<str>], flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.texts("in.jsonl", texts);
    scratch.ok(&format!("fit in.jsonl {flags}"));
    assert_eq!(scratch.documents().len(), texts.len());
    scratch
}

/// The words and keywords of all topics.
fn topic_words(scratch: &Scratch) -> Vec<String> {
    let mut words = Vec::new();
    for topic in scratch.topics() {
        words.extend(topic.words.into_iter().chain(topic.keywords).map(|scored| scored.word));
    }
    words
}

fn first_two_words(document: &Document) -> [&str; 2] {
    [&document.words[0].text, &document.words[1].text]
}

#[test]
fn one_two_or_five_texts_make_a_run_with_every_method() {
    let messages = demo("message");
    for count in [1, 2, 5] {
        for method in ["diffusion", "kmeans", "spectral"] {
            let scratch = fit(&messages[1..=count], &format!("--method {method}"));
            let topics = topics_of(&scratch.documents());
            assert!(!topics.contains(&None), "{count} texts by {method}: {topics:?}");
            scratch.ok("explain run --row 0");
            scratch.ok("explain run --topic 0");
        }
    }
}

#[test]
fn one_word_51_times_is_one_topic_named_by_it() {
    let topics = fit(&["refund"; 51], "").topics();
    assert_eq!(topics.len(), 1);
    assert_eq!(topics[0].name, "Refund");
    assert_eq!(topics[0].size, 51);
}

#[test]
fn fifty_thousand_thanks_are_one_topic_and_drown_nothing() {
    let mut texts = demo("message")[..300].to_vec();
    texts.resize(50_300, "thanks".into());
    for flags in ["", "-k 9"] {
        let scratch = fit(&texts, flags);
        let topics = scratch.topics();
        assert_eq!(topics[0].name, "Thanks", "{flags}");
        assert_eq!(topics[0].size, 50_000, "{flags}");
        assert!(topics.len() >= 7, "{flags}: {} topics", topics.len());
        assert!(topics[1].size < 100, "{flags}: {:?}", topics[1]);
        assert!(scratch.stored_bytes() < 5_000_000, "{flags}");
    }
}

#[test]
fn a_group_of_stop_words_gets_a_real_name() {
    let refusals = ["no", "not really", "none", "No.", "not at all", "nothing", "no, not really"];
    let mut texts = refusals.map(String::from).to_vec();
    texts.extend(demo("message").into_iter().filter(|text| text.contains("password")).take(10));
    let scratch = fit(&texts, "-k 2");

    let topic = scratch.documents()[0].topic.unwrap();
    let name = &scratch.topics()[topic.0].name;
    assert!(refusals.concat().contains(&name.to_lowercase()), "{name}");
    let words = topic_words(&scratch);
    assert!(words.iter().all(|word| !word.trim().is_empty()), "{words:?}");
}

#[test]
fn punctuation_splits_words_and_urls_name_nothing() {
    let texts = [
        "more,offers https://example.com/a &amp; deals",
        "late/cancelled https://example.com/a &amp; lost",
        "!!!",
    ];
    let scratch = fit(&texts, "-k 3");
    let documents = scratch.documents();
    assert_eq!(first_two_words(&documents[0]), ["more", "offers"]);
    assert_eq!(first_two_words(&documents[1]), ["late", "cancelled"]);
    for word in topic_words(&scratch) {
        assert!(!word.contains("example"), "{word}");
        assert!(!word.contains("amp"), "{word}");
    }
}

#[test]
fn groups_with_no_link_split_right_whatever_k() {
    const GROUP_SIZE: usize = 15;
    let mut texts = Vec::new();
    for subject in ["my parcel is late", "reset the password", "violin sonata concert", "bake rye bread"] {
        texts.extend((0..GROUP_SIZE).map(|number| format!("{subject} {subject} {number}")));
    }
    for flags in ["", "--method spectral --graph knn"] {
        for (groups, k) in [(2, 2), (4, 4), (4, 2)] {
            let flags = format!("-k {k} {flags}");
            let scratch = fit(&texts[..GROUP_SIZE * groups], &flags);
            assert_eq!(scratch.topics().len(), k, "{groups} groups with {flags}");
            for group in topics_of(&scratch.documents()).chunks(GROUP_SIZE) {
                assert_eq!(group, [group[0]; GROUP_SIZE], "{groups} groups with {flags}");
            }
        }
    }
}

#[test]
fn predict_flags_strangers_and_other_languages() {
    let scratch = Scratch::fitted();
    let texts = [
        "Where is my refund?",
        "The comet reaches perihelion in March",
        "パスワードを忘れてログインできません",
        "Не могу войти в свой аккаунт, забыл пароль",
    ];
    scratch.texts("new.jsonl", &texts);
    let (printed, notes) = Scratch::finish(&mut scratch.command("predict run new.jsonl"), 0);

    let predicted = lines(&printed);
    assert!(!predicted[0].outlier);
    assert!(predicted[1].outlier);
    assert!(predicted[1].topic.is_some());
    let unreadable: Vec<bool> = predicted.iter().map(|document| document.unreadable).collect();
    assert_eq!(unreadable, [false, false, true, true]);
    assert!(notes.contains("2 rows"), "{notes}");
}

#[test]
#[ignore = "needs the multilingual model"]
fn french_and_japanese_get_the_multilingual_model_and_their_own_words() {
    let scratch = Scratch::new();
    let french = [
        "La qualité du tissu est vraiment excellente",
        "Très bonne qualité pour le prix, je suis ravie",
        "Une qualité décevante, les coutures ont lâché",
        "La livraison est arrivée avec deux semaines de retard",
        "Mon colis est toujours en retard, la livraison est trop lente",
        "Livraison en retard et le livreur ne répond pas",
    ];
    scratch.texts("fr.jsonl", &french);
    assert!(scratch.notes("fit fr.jsonl -k 2").contains("French"));
    assert!(scratch.topics().iter().any(|topic| topic.name.to_lowercase().contains("qualité")));
    for word in topic_words(&scratch) {
        assert!(!["la", "est", "une"].contains(&word.as_str()), "{word}");
    }

    let japanese = [
        "配達が遅れて荷物がまだ届きません。",
        "荷物の配達が一週間も遅れています。",
        "料理がとても美味しかったです。",
        "この店の料理は安くて美味しいです。",
    ];
    scratch.texts("ja.jsonl", &japanese);
    assert!(scratch.notes("fit ja.jsonl -k 2").contains("multilingual"));
    let words = topic_words(&scratch);
    for expected in ["配達", "料理"] {
        assert!(words.iter().any(|word| word == expected), "{expected} is not in {words:?}");
    }
    for scored in scratch.topics().iter().flat_map(|topic| &topic.words) {
        assert!(scored.word.chars().count() <= 6, "{}", scored.word);
    }
    assert!(scratch.documents().iter().all(|document| !document.unreadable));
}
