//! What must not decide a topic: markup, boilerplate, handles, and a column that the user names.

use whyclust::Document;

use crate::support::{Scratch, case, column, demo, lines, shared, table};

fn has_ignored_word(document: &Document) -> bool {
    document.words.iter().any(|word| word.ignored)
}

/// The names, words and keywords of all topics.
fn names_and_words(scratch: &Scratch) -> Vec<String> {
    let mut words = Vec::new();
    for topic in scratch.topics() {
        words.push(topic.name);
        words.extend(topic.words.into_iter().chain(topic.keywords).map(|scored| scored.word));
    }
    words
}

#[test]
fn markup_signatures_and_redactions_stay_in_the_text_and_decide_nothing() {
    let scratch = Scratch::new();
    for (name, expected_note, ignored_word) in [
        ("html_cells.csv", "HTML markup", "calibri"),
        ("signatures.csv", "signatures", "hello"),
        ("redactions.csv", "redaction marks", "xxxx"),
    ] {
        let file = case(name);
        let notes = scratch.notes(&format!("fit {file} -k 4 --label label --no-report"));
        assert!(notes.contains(expected_note), "{name}: {notes}");
        assert!(scratch.metric("accuracy") >= 0.95, "{name}");

        let documents = scratch.documents();
        let texts: Vec<&str> = documents.iter().map(|document| document.text.as_deref().unwrap()).collect();
        assert_eq!(texts, scratch.grid(&file).column("text"));
        assert!(documents.iter().any(has_ignored_word), "{name}");

        assert!(scratch.read(&file).to_lowercase().contains(ignored_word), "{name}");
        for word in names_and_words(&scratch) {
            assert!(!word.to_lowercase().contains(ignored_word), "{name}: {word}");
        }
        scratch.assert_predicts(&file);
    }

    let notes = scratch.notes(&format!("fit {} -k 4 --read-all", case("signatures.csv")));
    assert!(!notes.contains("Ignored"), "{notes}");
    assert!(!scratch.documents().iter().any(has_ignored_word));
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
    let predicted = lines(&scratch.ok("predict run new.jsonl"));
    let [plain, with_addresses, with_hashtag, only_handle]: [Document; 4] = predicted.try_into().unwrap();

    assert_eq!(with_addresses.topic, plain.topic);
    assert_eq!(with_addresses.margin, plain.margin);
    let ignored: Vec<bool> = with_addresses.words.iter().map(|word| word.ignored).collect();
    assert_eq!(ignored, [true, false, false, false, false, true, true]);
    assert!(with_hashtag.words[3].score > 0.0, "{with_hashtag:?}");
    assert!(only_handle.topic.is_some());
    assert!(!only_handle.words[0].ignored);
}

/// The adjusted mutual information of the rows' topics and their cells in a column.
fn shared_information(scratch: &Scratch, cells: &[String]) -> f64 {
    let first_row_with = |cell: &String| cells.iter().position(|other| other == cell).unwrap();
    let classes: Vec<usize> = cells.iter().map(first_row_with).collect();
    let topics: Vec<usize> = scratch.documents().iter().map(|document| document.topic.unwrap().0).collect();
    whyclust_eval_hungarian::score(&classes, &topics).unwrap().ami
}

#[test]
fn an_ignored_column_stops_deciding_and_predict_does_without_it() {
    const SHOPS: [&str; 3] = [
        "the Zanzibar Garden Furniture Emporium",
        "Kowalski Violin and Piano Studio",
        "Arctic Salmon Fishing Supplies",
    ];
    let scratch = Scratch::new();
    let messages = demo("message");
    let grid = scratch
        .grid("demo.csv")
        .only_lines(0..240)
        .with("shop", |row| SHOPS[row % 3].into())
        .with("message", |row| format!("At {} {}", SHOPS[row % 3], messages[row]));
    scratch.save("in.csv", &grid);
    scratch.save("bare.csv", &grid.only_columns(&["message"]));
    let shops = grid.column("shop");
    let fit = "fit in.csv --text message --unit text -k 8 --label label --no-report";

    scratch.ok(fit);
    let plain_accuracy = scratch.metric("accuracy");
    let information = shared_information(&scratch, &shops);
    assert!(information > 0.3, "{information}");

    scratch.ok(&format!("{fit} --ignore shop"));
    let information = shared_information(&scratch, &shops);
    assert!(information < 0.05, "{information}");
    let accuracy = scratch.metric("accuracy");
    assert!(accuracy > plain_accuracy + 0.2, "{accuracy} against {plain_accuracy}");

    scratch.assert_predicts("bare.csv");
    scratch.ok("edit run split 0");
    scratch.assert_predicts("bare.csv");
    scratch.fails("fit in.csv --ignore brand -o other", "brand");
}

#[test]
#[ignore = "needs ../shared"]
fn complaints_do_not_follow_the_airline() {
    let scratch = Scratch::new();
    let file = shared("files/airline_complaints.jsonl");
    scratch.ok(&format!("fit {file} --no-report"));
    let airlines = column(&table(&file, "text"), "airline");
    let information = shared_information(&scratch, &airlines);
    assert!(information < 0.06, "{information}");
}
