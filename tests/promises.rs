//! The first four promises; the fifth has its own file. That explanations add up is checked whenever a test reads a run's
//! documents.

use std::fs::File;

use rand::{SeedableRng, seq::SliceRandom};
use whyclust::{Context, Document, Model, Predictor, Row, Text, TopicId};

use crate::support::{Scratch, assert_adds_up, demo, lines, table, topics_of};

#[test]
fn explanations_add_up_against_any_topic() {
    let scratch = Scratch::fitted();
    let documents = scratch.decisions();
    for document in &documents {
        assert!(document.margin.unwrap() >= 0.0, "{document:?}");
        assert_ne!(document.runner_up, document.topic, "{document:?}");
        assert!(!document.words.is_empty(), "{document:?}");
    }

    let saved = &documents[3];
    for versus in TopicId::first(8).filter(|&topic| Some(topic) != saved.topic) {
        let printed = scratch.ok(&format!("explain run --row 3 --versus {versus} --json"));
        let explained = lines(&printed).remove(0);
        assert_adds_up(&explained);
        assert_eq!(explained.topic, saved.topic);
        assert_eq!(explained.runner_up, Some(versus));
        assert!(explained.margin >= saved.margin);
        assert_eq!(explained == *saved, saved.runner_up == Some(versus));
    }
}

#[test]
fn row_order_and_threads_change_nothing() {
    let texts = demo("message");
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    let shuffled_texts: Vec<&String> = order.iter().map(|&row| &texts[row]).collect();
    // Two folders, so that each embeds the texts itself.
    let in_order = Scratch::new();
    let shuffled = Scratch::new();
    shuffled.texts("shuffled.jsonl", &shuffled_texts);

    for method in ["diffusion", "kmeans", "spectral", "density"] {
        in_order.ok(&format!("fit demo.csv --threads 1 --method {method}"));
        shuffled.ok(&format!("fit shuffled.jsonl --threads 2 --method {method}"));
        let documents = in_order.documents();
        for (document, &row) in shuffled.documents().into_iter().zip(&order) {
            assert_eq!(Document { row: Row(row), ..document }, documents[row], "{method}");
        }
        assert_eq!(in_order.topics().len(), shuffled.topics().len(), "{method}");
        for (expected, topic) in in_order.topics().into_iter().zip(shuffled.topics()) {
            assert_eq!(topic.name, expected.name, "{method}");
            assert_eq!(topic.words, expected.words, "{method}");
            assert_eq!(topic.keywords, expected.keywords, "{method}");
        }
    }
}

#[test]
fn predict_is_fit_in_a_batch_alone_and_from_the_model_file() {
    let scratch = Scratch::fitted();
    scratch.assert_predicts("demo.csv");

    std::fs::rename(scratch.path("run/model.whyclust"), scratch.path("alone.whyclust")).unwrap();
    let model = Model::load(&scratch.path("alone.whyclust")).unwrap();
    let context = Context::default();
    let mut predictor = Predictor::new(model, &context).unwrap();
    let documents = scratch.decisions();
    for document in &documents {
        let text = document.text.as_deref().map(Text::new);
        let alone = predictor.predict(&[text], &context).unwrap().remove(0);
        assert_eq!(Document { row: document.row, ..alone }, *document);
    }

    scratch.write("one.txt", documents[0].text.as_ref().unwrap());
    let input = File::open(scratch.path("one.txt")).unwrap();
    let (printed, _) = Scratch::finish(scratch.command("predict alone.whyclust -").stdin(input), 0);
    assert_eq!(lines(&printed), documents[..1]);
}

#[test]
fn every_row_comes_out_in_order_and_equal_texts_alike() {
    let scratch = Scratch::fitted();
    let mut texts = demo("message");
    texts.insert(0, String::new());
    texts.insert(5, "  \t".into());
    texts.insert(9, "NaN".into());
    texts.insert(20, texts[2].clone());
    texts.push(String::new());
    scratch.texts("gaps.jsonl", &texts);
    scratch.ok("fit gaps.jsonl -k 8");

    let documents = scratch.documents();
    assert_eq!(documents.len(), texts.len());
    for (document, text) in documents.iter().zip(&texts) {
        let is_blank = ["", "  \t", "NaN"].contains(&text.as_str());
        assert_eq!(document.topic.is_none(), is_blank, "{text:?}");
        assert_eq!(document.reason.is_some(), is_blank, "{text:?}");
        assert_eq!(document.text.as_ref(), (!is_blank).then_some(text));
    }
    assert_eq!(Document { row: Row(2), ..documents[20].clone() }, documents[2]);
    scratch.assert_predicts("gaps.jsonl");
    assert_eq!(table(scratch.path("run/documents.csv"), "text").rows.len(), texts.len());
}

#[test]
fn rows_beyond_the_sample_get_the_rules_answer() {
    let scratch = Scratch::fitted();
    assert!(scratch.notes("fit demo.csv -k 8 --sample 200").contains("200 of 380"));
    scratch.assert_predicts("demo.csv");
    assert!(topics_of(&scratch.documents()).iter().all(Option::is_some));
}

#[test]
fn a_subject_that_starts_after_word_300_counts() {
    let scratch = Scratch::fitted();
    let opening = "It was a quiet day and we walked by the river. ".repeat(30);
    let subject = "I forgot my password and cannot log in again today. ";
    let long_text = format!("{opening}{}", subject.repeat(467));
    scratch.texts("long.jsonl", &[&long_text, subject, &opening]);

    let predicted = lines(&scratch.ok("predict run long.jsonl"));
    let [long, subject_alone, opening_alone] = &predicted[..] else { panic!("{} rows", predicted.len()) };
    assert_adds_up(long);
    assert_eq!(long.words.len(), 5000);
    assert_eq!(long.topic, subject_alone.topic);
    assert!(!long.outlier);
    assert!(opening_alone.outlier);
    assert!(long.words[4990..].iter().all(|word| word.score != 0.0));
}

#[test]
fn spacing_and_the_encoding_of_accents_change_no_topic() {
    let scratch = Scratch::new();
    let messages = demo("message");
    let topics_with = |space: &str, accented_e: &str| {
        let respelt = |text: &String| format!("{text} caf{accented_e}").replace(' ', space);
        let texts: Vec<String> = messages[..60].iter().map(respelt).collect();
        scratch.texts("in.jsonl", &texts);
        scratch.ok("fit in.jsonl -k 12 --no-report");
        topics_of(&scratch.documents())
    };
    assert_eq!(topics_with(" ", "é"), topics_with("\u{a0} ", "e\u{301}"));
}
