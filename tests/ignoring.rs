//! What must not decide a topic: markup, boilerplate, handles, and a column that the user names.

use crate::support::{Scratch, case, demo, lines, shared};

#[test]
fn markup_signatures_and_redactions_stay_in_the_text_and_decide_nothing() {
    let scratch = Scratch::new();
    for (file, told, hidden) in [
        ("html_cells.csv", "HTML markup", "calibri"),
        ("signatures.csv", "signatures", "hello"),
        ("redactions.csv", "redaction marks", "xxxx"),
    ] {
        let notes = scratch.notes(&format!("fit {} -k 4 --label label --no-report", case(file)));
        assert!(notes.contains(told) && scratch.metric("accuracy") >= 0.95, "{file}: {notes}");
        let (documents, topics) = (scratch.documents(), scratch.topics());
        assert_eq!(
            Vec::from_iter(documents.iter().map(|own| own.text.clone().unwrap())),
            scratch.grid(&case(file)).column("text")
        );
        assert!(documents.iter().flat_map(|own| &own.words).any(|word| word.ignored), "{file}");
        let words = topics.iter().flat_map(|topic| {
            topic.words.iter().chain(&topic.keywords).map(|own| &own.word).chain([&topic.name])
        });
        assert!(scratch.read(&case(file)).to_lowercase().contains(hidden));
        words.for_each(|word| assert!(!word.to_lowercase().contains(hidden), "{file}: {word}"));
        scratch.assert_predicts(&case(file));
    }
    assert!(!scratch.notes(&format!("fit {} -k 4 --read-all", case("signatures.csv"))).contains("Ignored"));
    assert!(scratch.documents().iter().flat_map(|own| &own.words).all(|word| !word.ignored));
}

#[test]
fn handles_and_addresses_change_no_margin_and_hashtags_count() {
    let scratch = Scratch::fitted();
    let texts = [
        "where is my parcel",
        "@shop where is my parcel https://t.example/x me@example.org",
        "where is my #parcel",
        "@shop",
    ];
    scratch.texts("new.jsonl", &texts);
    let found = lines(&scratch.ok("predict run new.jsonl"));
    assert_eq!((found[0].topic, found[0].margin), (found[1].topic, found[1].margin));
    assert_eq!(
        Vec::from_iter(found[1].words.iter().map(|word| word.ignored)),
        [true, false, false, false, false, true, true]
    );
    assert!(found[2].words[3].score > 0.0 && found[3].topic.is_some() && !found[3].words[0].ignored);
}

fn shared_information(scratch: &Scratch, values: &[String]) -> f64 {
    let classes =
        Vec::from_iter(values.iter().map(|value| values.iter().position(|own| own == value).unwrap()));
    let topics = Vec::from_iter(scratch.documents().iter().map(|own| own.topic.unwrap()));
    whyclust_eval_hungarian::score(&classes, &topics).unwrap().ami
}

#[test]
fn an_ignored_column_stops_deciding_and_predict_does_without_it() {
    let (scratch, messages) = (Scratch::new(), demo("message"));
    let shops = [
        "the Zanzibar Garden Furniture Emporium",
        "Kowalski Violin and Piano Studio",
        "Arctic Salmon Fishing Supplies",
    ];
    let grid = scratch.grid("demo.csv").only_lines(0..240).with("shop", |row| shops[row % 3].into());
    let grid = grid.with("message", |row| format!("At {} {}", shops[row % 3], messages[row]));
    scratch.save("in.csv", &grid);
    scratch.save("bare.csv", &grid.only_columns(&["message"]));
    let fit = |flags: &str| {
        scratch.ok(&format!("fit in.csv --text message --unit text -k 8 --label label --no-report {flags}"));
        (shared_information(&scratch, &grid.column("shop")), scratch.metric("accuracy"))
    };
    let (plain, ignoring) = (fit(""), fit("--ignore shop"));
    assert!(plain.0 > 0.3 && ignoring.0 < 0.05 && ignoring.1 > plain.1 + 0.2, "{plain:?} {ignoring:?}");
    scratch.assert_predicts("bare.csv");
    scratch.ok("edit run split 0");
    scratch.assert_predicts("bare.csv");
    scratch.fails("fit in.csv --ignore brand -o other", "brand");
}

#[test]
#[ignore = "needs ../shared"]
fn complaints_do_not_follow_the_airline() {
    let (scratch, file) = (Scratch::new(), shared("files/airline_complaints.jsonl"));
    scratch.ok(&format!("fit {file} --no-report"));
    let found = shared_information(
        &scratch,
        &crate::support::column(&crate::support::table(&file, "text"), "airline"),
    );
    assert!(found < 0.06, "{found}");
}
