//! Corpora in several languages, and emoji.

use crate::support::{Scratch, case, demo, shared};

#[test]
#[ignore = "needs the multilingual model"]
fn four_french_answers_follow_their_subjects() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .notes(&format!("fit {} -k 4 --label label --tone", case("minority_language.csv")))
            .contains("multilingual")
    );
    assert!(scratch.metric("accuracy") >= 0.98);
    scratch.assert_predicts(&case("minority_language.csv"));
    scratch.texts("new.jsonl", &["Le personnel est vraiment très aimable", "Das Essen war schrecklich"]);
    let tones = Vec::from_iter(
        crate::support::lines(&scratch.ok("predict run new.jsonl")).iter().map(|own| own.tone.unwrap()),
    );
    assert!(tones[0] > 0.0 && tones[1] < 0.0, "{tones:?}");
}

#[test]
#[ignore = "needs the multilingual model"]
fn no_topic_is_a_language_and_names_are_in_the_main_one() {
    let (scratch, english) = (Scratch::new(), demo("message"));
    for flags in ["", "--unit text"] {
        scratch.ok(&format!("fit {} --no-report {flags}", case("mixed_half.csv")));
        let documents = scratch.documents();
        for topic in scratch.topics() {
            let texts = documents
                .iter()
                .filter(|own| own.topics.contains(&topic.id))
                .filter_map(|own| own.text.as_ref());
            let own =
                Vec::from_iter(texts.filter(|text| english.contains(text)).map(|text| text.to_lowercase()));
            assert!(
                10 * own.len() >= topic.mentioned,
                "{flags}: {} has {} of {}",
                topic.name,
                own.len(),
                topic.mentioned
            );
            let is_english =
                |word: &str| english.iter().any(|text| text.to_lowercase().contains(&word.to_lowercase()));
            assert!(
                topic.general || (is_english(&topic.name) && is_english(&topic.words[0].word)),
                "{flags}: {}",
                topic.name
            );
        }
    }
}

#[test]
fn a_few_foreign_texts_are_marked_and_shape_no_topic() {
    let scratch = Scratch::fitted();
    let mut texts = demo("message");
    let foreign = [
        "Je ne peux pas me connecter à mon compte",
        "Mi paquete no ha llegado todavía y estoy muy molesto",
        "Ich möchte mein Geld zurück, das ist nicht in Ordnung",
        "我的包裹还没有到",
    ];
    texts.extend(foreign.map(String::from));
    scratch.texts("in.jsonl", &texts);
    let notes = scratch.notes("fit in.jsonl --unit text -k 8 --no-report");
    assert!(
        notes.contains("unreadable") && notes.contains("4 of 384") && !notes.contains("using"),
        "{notes}"
    );
    assert!(
        scratch.documents().iter().all(|own| own.unreadable == (own.row >= 380))
            && scratch.metric("unreadable") == 4.0
    );
    assert!(scratch.topics().iter().all(|topic| topic.size >= 15));
}

#[test]
fn emoji_are_read_by_their_names() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} -k 3 --no-report", case("emoji.csv")));
    let kind = |text: &str| {
        ["🍟🍩🍕🌮🍔", "😁😂🥰😍😀", "🤬😠💩😡👎"]
            .iter()
            .position(|own| text.starts_with(|first| own.contains(first)))
    };
    let pairs = std::collections::BTreeSet::from_iter(
        scratch.documents().into_iter().map(|own| (kind(&own.text.unwrap()).unwrap(), own.topic)),
    );
    assert!(pairs.len() == 3 && scratch.topics().iter().all(|topic| topic.size > 0), "{pairs:?}");
}

/// The choice of model rests on a sample of the distinct texts, so it can be checked without embedding them.
#[test]
#[ignore = "needs ../shared"]
fn every_english_set_takes_the_english_model() {
    let files = ["sets", "more-sets", "feedback", "files"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(shared(folder)).unwrap());
    let (context, mut count) = (whyclust::Context::default(), 0);
    for file in files.map(|entry| entry.unwrap().path()) {
        let table =
            whyclust_corpus::read(&whyclust_corpus::Source::Path(file.clone()), &Default::default()).unwrap();
        let corpus =
            whyclust::Corpus::from_texts(table.rows.iter().filter_map(|row| row.text.as_deref().ok()));
        let passages = whyclust_mentions::Cutter::learn(&corpus).passages(corpus.into(), &Default::default());
        let features = whyclust::features::Features::learn(
            &Default::default(),
            None,
            &Vec::from_iter(passages.units().texts()),
            &context,
        )
        .unwrap();
        assert!(features.recipe.is_english_only(), "{}", file.display());
        count += 1;
    }
    assert!(count >= 25);
}
