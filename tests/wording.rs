//! Which words of a text are the customer's.

use std::path::Path;

use whyclust::Document;

use crate::support::{Scratch, case, copy_folder, lines, repository};

/// The words of a row that the model reads, with a space between each two.
fn read_words(document: &Document) -> String {
    let mut words: Vec<_> = document.words.iter().collect();
    for mention in &document.mentions {
        words.extend(&mention.words);
    }
    words.retain(|word| !word.ignored);
    words.sort_by_key(|word| word.start);
    words.dedup_by_key(|word| word.start);
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// The same for a plain text, all of which is read.
fn all_words(text: &str) -> String {
    let words = text.split([' ', '.', '\n']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Fits a case, checks that each row is read as the part of it that `customer_part` gives, and returns the notes.
fn assert_reads(scratch: &Scratch, name: &str, customer_part: impl Fn(&str) -> &str) -> String {
    let file = case(name);
    let notes = scratch.notes(&format!("fit {file} --no-report"));
    for document in scratch.documents() {
        let text = document.text.as_deref().unwrap();
        let expected = all_words(&customer_part(text).replace('-', " "));
        assert_eq!(read_words(&document).replace('-', " "), expected, "{text}");
    }
    scratch.assert_predicts(&file);
    notes
}

fn assert_no_topic_has(scratch: &Scratch, unwanted: &[&str]) {
    for topic in scratch.topics() {
        let words = topic.words.into_iter().chain(topic.keywords).map(|scored| scored.word);
        for word in words.chain([topic.name]) {
            assert!(!unwanted.iter().any(|part| word.to_lowercase().contains(part)), "{word}");
        }
    }
}

#[test]
fn a_date_stamp_is_boilerplate() {
    let scratch = Scratch::new();
    let notes =
        assert_reads(&scratch, "trailing_date_stamp.csv", |text| text.split("Stayed in").next().unwrap());
    assert!(notes.contains("stamps in"), "{notes}");
    assert_no_topic_has(&scratch, &["stayed", "2024"]);
}

#[test]
fn in_a_minority_of_texts_a_complaint_is_read_and_a_stamp_is_not() {
    let things = ["bed", "lift", "shower", "pool", "garden", "breakfast", "coffee", "lobby", "bar", "gym"];
    let verdicts = ["cold", "fine", "dirty", "lovely", "small", "dear", "noisy", "clean", "dark", "old"];
    let mut texts = Vec::new();
    for row in 0..100 {
        let ending = match row % 10 {
            0 => format!("Room {} had bed bugs", 100 + row),
            1 => "We needed an app (Google Translate). Nobody helped".to_owned(),
            2..6 => format!("Submitted via kiosk at {}:41 PM.", 1 + row % 12),
            _ => String::new(),
        };
        texts.push(format!("The {} was {}. {ending}", things[row % 10], verdicts[row / 10]));
    }
    let scratch = Scratch::new();
    scratch.texts("stays.jsonl", &texts.iter().map(String::as_str).collect::<Vec<_>>());
    scratch.ok("fit stays.jsonl --text text --no-report");
    let documents = scratch.documents();
    assert_eq!(documents.len(), texts.len());
    for (document, text) in documents.iter().zip(&texts) {
        let customer_part = text.split("Submitted").next().unwrap().replace(['(', ')'], "");
        assert_eq!(read_words(document), all_words(&customer_part));
    }
}

#[test]
fn only_the_translation_of_a_review_is_read_and_it_chooses_the_model() {
    let scratch = Scratch::new();
    let notes = assert_reads(&scratch, "translated_by_google.csv", |text| {
        text.trim_start_matches("(Translated by Google)").split("(Original)").next().unwrap()
    });
    assert!(notes.contains("the original beside a translation"), "{notes}");
    assert!(!notes.contains("German") && !notes.contains("multilingual"), "{notes}");
    assert_no_topic_has(&scratch, &["google", "original", "kaffee"]);
}

#[test]
fn wiki_markup_is_ignored_and_the_words_in_it_are_read() {
    let scratch = Scratch::new();
    let notes = assert_reads(&scratch, "jira_wiki_markup.csv", |text| text.split('*').nth(1).unwrap_or(text));
    assert!(notes.contains("wiki markup"), "{notes}");
    assert_no_topic_has(&scratch, &["ff5630", "accountid", "color"]);
}

#[test]
fn a_clause_stays_in_its_answer_box() {
    let scratch = Scratch::new();
    let file = case("pros_cons_bare_nouns.csv");
    scratch.ok(&format!("fit {file} --text Pros --text Cons --unit clause --no-report"));
    let table = scratch.grid(&file);
    let boxes = table.column("Pros").into_iter().zip(table.column("Cons"));
    for (document, (pros, cons)) in scratch.documents().iter().zip(boxes) {
        let text = document.text.as_deref().unwrap();
        assert!(document.mentions.len() >= 2, "{text}");
        for mention in &document.mentions {
            let said = &text[mention.start..mention.end];
            assert!(pros.contains(said) || cons.contains(said), "{said}");
        }
    }
}

#[test]
fn a_saved_model_keeps_its_rules_and_a_new_one_reads_more_than_two_hours() {
    let texts = [">2 hours waiting\nNever again", "> Try later\nStill broken", "{quote}Too slow{quote}"];
    let read_by = |scratch: Scratch| -> Vec<String> {
        scratch.texts("new.jsonl", &texts);
        lines(&scratch.ok("predict run new.jsonl --text text")).iter().map(read_words).collect()
    };
    assert_eq!(read_by(Scratch::fitted()), ["2 hours waiting Never again", "Still broken", "Too slow"]);

    let saved = Scratch::new();
    copy_folder(Path::new(&repository("fixtures/run-v3")), &saved.path("run"));
    assert_eq!(read_by(saved), ["Never again", "Still broken", "quote Too slow quote"]);
}
