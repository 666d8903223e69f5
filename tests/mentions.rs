//! Clauses: several topics a text, and the first three promises with them.

use rand::{SeedableRng, seq::SliceRandom};
use whyclust::Document;

use crate::support::{Scratch, assert_adds_up, lines};

#[test]
fn reviews_get_a_topic_for_each_subject_that_they_mention() {
    let scratch = Scratch::reviewed();
    let (documents, topics) = (scratch.documents(), scratch.topics());
    assert_eq!(scratch.json("run/metrics.json")["unit"], "clause");
    assert!((8..=40).contains(&topics.len()) && topics.is_sorted_by_key(|topic| topic.general));
    for word in ["wifi", "breakfast", "parking", "shower"] {
        let (topic, has_word) =
            (scratch.topic_of(word), |own: &&Document| own.text.as_ref().unwrap().contains(word));
        let found = documents.iter().filter(has_word).filter(|own| own.topics.contains(&topic)).count();
        assert!(4 * found >= 3 * documents.iter().filter(has_word).count(), "{word}");
    }
    let is_general = |id: &usize| topics[*id].general;
    assert!(
        documents.iter().all(|own| !own.topic.iter().any(is_general) || own.topics.iter().all(is_general))
    );
    scratch.texts(
        "new.jsonl",
        &["The breakfast was delicious, but the wifi kept dropping.", "Highly recommended!"],
    );
    let found = lines(&scratch.ok("predict run new.jsonl"));
    let mentions = Vec::from_iter(found[0].mentions.iter().map(|own| (own.topic, own.tone > Some(0.0))));
    assert_eq!(mentions, [(scratch.topic_of("breakfast"), true), (scratch.topic_of("wifi"), false)]);
    assert!(found[1].topics.iter().all(is_general));
}

#[test]
fn the_unit_is_announced_and_can_be_chosen() {
    let scratch = Scratch::reviewed();
    for (flags, unit, told) in [
        ("", "clause", "Each clause gets a topic"),
        ("--unit text", "text", ""),
        ("--method kmeans -k 6", "text", ""),
    ] {
        assert!(scratch.notes(&format!("fit reviews.csv --no-report {flags}")).contains(told));
        assert_eq!(scratch.json("run/metrics.json")["unit"], unit);
        assert_eq!(scratch.documents().iter().any(|own| own.topics.len() > 1), unit == "clause");
        assert_eq!(scratch.path("run/mentions.csv").exists(), unit == "clause");
    }
    scratch.fails("fit reviews.csv --unit clause --method spectral", "default method");
    scratch.ok("fit reviews.csv --unit clause -k 7 --no-report");
    assert_eq!(scratch.topics().len(), 7);
}

#[test]
fn row_order_and_threads_change_nothing() {
    let mut order: Vec<usize> = (0..150).collect();
    order.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    // Two folders, so that each embeds the texts itself.
    let (one, two) = (Scratch::new(), Scratch::new());
    one.save("in.csv", &one.grid("reviews.csv").only_lines(0..150));
    two.save("in.csv", &two.grid("reviews.csv").only_lines(order.clone()));
    for flags in ["", "--ignore branch", "--fast"] {
        let fit = format!("fit in.csv --unit clause --rating rating --no-report {flags}");
        one.ok(&format!("{fit} --threads 1"));
        two.ok(&format!("{fit} --threads 3"));
        let documents = one.documents();
        for (shuffled, &row) in two.documents().into_iter().zip(&order) {
            assert_eq!(Document { row, ..shuffled }, documents[row], "{flags}");
        }
        let told = |scratch: &Scratch| {
            Vec::from_iter(scratch.topics().into_iter().map(|own| (own.name, own.words, own.tone)))
        };
        assert_eq!((told(&one), one.metric("rating_r2")), (told(&two), two.metric("rating_r2")), "{flags}");
        one.assert_predicts("in.csv");
    }
}

#[test]
fn predict_is_fit_alone_and_from_the_model_file() {
    let scratch = Scratch::reviewed();
    let (model, context) =
        (whyclust::Model::load(&scratch.path("run/model.whyclust")).unwrap(), Default::default());
    let mut predictor = whyclust::Predictor::new(model, &context).unwrap();
    for document in scratch.documents().into_iter().step_by(5) {
        let alone = predictor
            .predict(&[document.text.as_deref().map(whyclust::Text::new)], &context)
            .unwrap()
            .remove(0);
        assert_eq!(Document { row: document.row, ..alone }, document);
    }
}

#[test]
fn every_edit_keeps_the_promises_and_can_be_undone() {
    let scratch = Scratch::reviewed();
    let [wifi, breakfast, parking, shower] =
        ["wifi", "breakfast", "parking", "shower"].map(|word| scratch.topic_of(word));
    let row = scratch
        .documents()
        .iter()
        .position(|own| own.mentions.len() > 1 && !own.topics.contains(&wifi))
        .unwrap();
    let mut snapshots = Vec::new();
    let mut edit = |edit: String, may_change: &dyn Fn(&Document) -> bool| {
        let before = scratch.documents();
        snapshots.push(scratch.snapshot());
        scratch.ok(&format!("edit run {edit}"));
        let after = scratch.documents();
        let topics = |own: &Document| Vec::from_iter(own.mentions.iter().map(|mention| mention.topic));
        assert!(
            before.iter().zip(&after).all(|(was, is)| topics(was) == topics(is) || may_change(was)),
            "{edit}"
        );
        after
    };
    let is_copy = {
        let text = scratch.documents().remove(row).text;
        move |own: &Document| own.text == text
    };
    edit(format!("rename {wifi} Internet"), &|_| false);
    let moved = edit(format!("move {row} internet --mention 1"), &is_copy).remove(row);
    assert!(moved.mentions[1].moved && moved.mentions[1].topic == wifi && moved.mentions[0].topic != wifi);
    let toned = edit(format!("tone {row} neutral --mention 0"), &|_| false).remove(row);
    assert!(toned.mentions[0].tone == Some(0.0) && toned.mentions[1].tone == moved.mentions[1].tone);
    edit(format!("merge {breakfast} {parking}"), &|own| own.topics.contains(&parking));
    scratch.assert_predicts("reviews.csv");
    edit(format!("split {breakfast}"), &|own| own.topics.contains(&breakfast));
    assert_ne!(scratch.topic_of("breakfast"), scratch.topic_of("parking"));
    edit("add Towels --words towel,towels".into(), &|_| true);
    assert_eq!(scratch.topic_of("towels"), scratch.named("Towels").id);
    let dropped = edit(format!("drop {shower}"), &|own| own.topics.contains(&shower));
    assert!(dropped.iter().all(|own| !own.topics.contains(&shower)));
    scratch.assert_predicts("reviews.csv");

    for snapshot in snapshots.into_iter().rev() {
        scratch.ok("edit run undo");
        assert!(scratch.snapshot() == snapshot);
    }
}

#[test]
fn explain_shows_each_mention_against_any_topic() {
    let scratch = Scratch::reviewed();
    let saved = scratch.documents().into_iter().find(|own| own.topics.len() == 2).unwrap();
    let printed = scratch.ok(&format!("explain run --row {}", saved.row));
    assert!(
        saved.mentions.iter().all(|own| printed.contains(&format!("{:+.2}  margin", own.margin.unwrap())))
    );
    let versus = (0..).find(|id| !saved.topics.contains(id)).unwrap();
    let found =
        lines(&scratch.ok(&format!("explain run --row {} --versus {versus} --json", saved.row))).remove(0);
    assert_adds_up(&found);
    assert!(found.topic == saved.topic && found.mentions.iter().all(|own| own.runner_up == Some(versus)));

    let long = scratch.ok("explain run 'Slow wifi. Cold breakfast. Rude staff. Tiny car park. Weak shower.'");
    assert!(
        long.matches("Mention ").count() == 5 && long.contains("wifi +") && long.lines().count() < 45,
        "{long}"
    );
}

#[test]
fn the_tables_count_mentions() {
    let scratch = Scratch::reviewed();
    scratch.ok("fit reviews.csv --group branch --xlsx --no-report");
    let (documents, topics) = (scratch.documents(), scratch.topics());
    let listed = |own: &Document| Vec::from_iter(own.topics.iter().map(|&id| &*topics[id].name)).join("; ");
    assert_eq!(
        scratch.grid("run/documents.csv").column("topics"),
        Vec::from_iter(documents.iter().map(listed))
    );
    let sheet = scratch.sheet("run/topics.xlsx", Some("Documents"));
    for topic in &topics {
        let ticks = documents.iter().map(|own| u8::from(own.topics.contains(&topic.id)).to_string());
        assert_eq!(sheet.column(&format!("{}: {}", topic.id, topic.name)), Vec::from_iter(ticks));
    }
    let clauses = Vec::from_iter(
        documents.iter().flat_map(|own| own.mentions.iter().map(|mention| own.text_of(mention))),
    );
    assert_eq!(scratch.grid("run/mentions.csv").column("text"), clauses);
    assert_eq!(scratch.sheet("run/topics.xlsx", Some("Mentions")).column("text"), clauses);
    for line in scratch.grid("run/topics_by_group.csv").lines {
        let own = documents.iter().zip(sheet.column("branch")).filter(|(_, branch)| *branch == line[0]);
        assert_eq!(
            own.filter(|(own, _)| own.topics.contains(&line[1].parse().unwrap())).count().to_string(),
            line[3]
        );
    }
}

#[test]
fn predict_writes_the_inputs_columns_or_json_lines() {
    let scratch = Scratch::reviewed();
    let mut input = scratch.grid("reviews.csv").only_lines(0..30);
    scratch.save("in.csv", &input);
    ["csv", "xlsx", "jsonl"]
        .iter()
        .for_each(|ending| _ = scratch.ok(&format!("predict run in.csv -o out.{ending}")));
    let expected = scratch.grid("run/documents.csv").only_lines(0..30);
    assert!(scratch.grid("out.csv") == expected && scratch.grid("out.xlsx") == expected);
    assert_eq!(lines(&scratch.read("out.jsonl")), scratch.documents()[..30]);

    for ending in ["csv", "xlsx", "jsonl"] {
        assert!(!scratch.notes(&format!("predict run in.csv -o out.{ending}")).contains("kept"), "{ending}");
    }
    let flagged = scratch.read("out.jsonl").replace("{\"row\":3,", "{\"mine\":1,\"row\":3,");
    scratch.write("out.jsonl", &flagged);
    assert!(
        scratch.notes("predict run in.csv -o out.jsonl").contains("kept")
            && scratch.read("out.kept-1.jsonl") == flagged
    );
    let noted = scratch.read("out.csv") + "my note";
    scratch.write("out.csv", &noted);
    input.set(0, "review", "");
    scratch.save("in.csv", &input);
    assert!(scratch.notes("predict run in.csv -o out.csv").contains("out.kept-1.csv"));
    assert!(scratch.read("out.kept-1.csv") == noted && scratch.grid("out.csv").column("topic")[0].is_empty());
    scratch.fails("predict run in.csv -o in.csv", "own input");
    scratch.fails("predict run in.csv -o reviews.csv", "left alone");
    scratch.fails("predict run in.csv -o out.pdf", ".csv, .xlsx or .jsonl");
}
