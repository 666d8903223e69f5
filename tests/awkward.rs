//! Small, repetitive and foreign corpora.

use crate::support::{Scratch, demo, lines, topics_of};

fn fit(texts: &[impl AsRef<str>], flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.texts("in.jsonl", texts);
    scratch.ok(&format!("fit in.jsonl {flags}"));
    assert_eq!(scratch.documents().len(), texts.len());
    scratch
}

fn words(scratch: &Scratch) -> Vec<String> {
    let topics = scratch.topics().into_iter();
    topics.flat_map(|topic| topic.words.into_iter().chain(topic.keywords)).map(|scored| scored.word).collect()
}

#[test]
fn one_two_or_five_texts_make_a_run_with_every_method() {
    for (count, method) in
        [1, 2, 5].into_iter().flat_map(|count| ["diffusion", "kmeans", "spectral"].map(|m| (count, m)))
    {
        let scratch = fit(&demo("message")[1..=count], &format!("--method {method}"));
        assert!(scratch.documents().iter().all(|document| document.topic.is_some()));
        scratch.ok("explain run --row 0");
        scratch.ok("explain run --topic 0");
    }
}

#[test]
fn one_word_51_times_is_one_topic_named_by_it() {
    let topics = fit(&["refund"; 51], "").topics();
    assert_eq!(topics.iter().map(|topic| (&*topic.name, topic.size)).collect::<Vec<_>>(), [("Refund", 51)]);
}

#[test]
fn fifty_thousand_thanks_are_one_topic_and_drown_nothing() {
    let mut texts = demo("message")[..300].to_vec();
    texts.resize(50_300, "thanks".into());
    for flags in ["", "-k 9"] {
        let scratch = fit(&texts, flags);
        let topics = scratch.topics();
        assert_eq!((&*topics[0].name, topics[0].size), ("Thanks", 50_000));
        assert!(topics.len() >= 7 && topics[1].size < 100);
        let stored: u64 = std::fs::read_dir(scratch.path("run/store"))
            .unwrap()
            .map(|f| f.unwrap().metadata().unwrap().len())
            .sum();
        assert!(stored < 5_000_000);
    }
}

#[test]
fn a_group_of_stop_words_gets_a_real_name() {
    let mut texts = ["no", "not really", "none", "No.", "not at all", "nothing", "no, not really"]
        .map(String::from)
        .to_vec();
    texts.extend(demo("message").into_iter().filter(|text| text.contains("password")).take(10));
    let scratch = fit(&texts, "-k 2");
    let name = &scratch.topics()[scratch.documents()[0].topic.unwrap()].name;
    assert!(texts[..7].concat().contains(&name.to_lowercase()), "{name}");
    assert!(words(&scratch).iter().all(|word| !word.trim().is_empty()));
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
    let first_two = |row: usize| [0, 1].map(|at| &*documents[row].words[at].text);
    assert_eq!([first_two(0), first_two(1)], [["more", "offers"], ["late", "cancelled"]]);
    assert!(words(&scratch).iter().all(|word| !word.contains("example") && !word.contains("amp")));
}

#[test]
fn groups_with_no_link_split_right_whatever_k() {
    let subjects = ["my parcel is late", "reset the password", "violin sonata concert", "bake rye bread"];
    let texts: Vec<String> = subjects
        .iter()
        .flat_map(|subject| (0..15).map(move |n| format!("{subject} {subject} {n}")))
        .collect();
    for flags in ["", "--method spectral --graph knn"] {
        for (groups, k) in [(2, 2), (4, 4), (4, 2)] {
            let scratch = fit(&texts[..15 * groups], &format!("-k {k} {flags}"));
            assert_eq!(scratch.topics().len(), k);
            assert!(
                topics_of(&scratch.documents())
                    .chunks(15)
                    .all(|group| group.iter().all(|topic| *topic == group[0]))
            );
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
    let found = lines(&printed);
    assert!(!found[0].outlier && found[1].outlier && found[1].topic.is_some());
    assert_eq!(
        found.iter().map(|document| document.unreadable).collect::<Vec<_>>(),
        [false, false, true, true]
    );
    assert!(notes.contains("2 rows"));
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
    assert!(words(&scratch).iter().all(|word| !["la", "est", "une"].contains(&&**word)));

    let japanese = [
        "配達が遅れて荷物がまだ届きません。",
        "荷物の配達が一週間も遅れています。",
        "料理がとても美味しかったです。",
        "この店の料理は安くて美味しいです。",
    ];
    scratch.texts("ja.jsonl", &japanese);
    assert!(scratch.notes("fit ja.jsonl -k 2").contains("multilingual"));
    assert!(["配達", "料理"].iter().all(|word| words(&scratch).contains(&word.to_string())));
    assert!(
        scratch.topics().iter().flat_map(|topic| &topic.words).all(|scored| scored.word.chars().count() <= 6)
    );
    assert!(scratch.documents().iter().all(|document| !document.unreadable));
}
