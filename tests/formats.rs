//! Runs that earlier releases saved still open.

use std::path::Path;

use whyclust::{Document, TopicId};

use crate::support::{Scratch, copy_folder, lines, repository, topics_of};

/// How far a margin or tone may move when a text is embedded again: another processor may round the transformer's
/// output differently.
const SLACK_WITH_NEW_VECTORS: f64 = 0.3;
const SLACK_WITH_STORED_VECTORS: f64 = 1e-3;

/// A folder with a copy of the run that was saved in this format.
fn with_saved_run(format: u32) -> Scratch {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository(&format!("fixtures/run-v{format}"))), &scratch.path("run"));
    scratch
}

/// Runs a command that must succeed with the stored vectors alone.
fn without_runtime(scratch: &Scratch, arguments: &str) {
    Scratch::finish(scratch.command(arguments).env("ORT_DYLIB_PATH", "missing"), 0);
}

#[track_caller]
fn assert_near(actual: Option<f64>, saved: Option<f64>, slack: f64) {
    let actual = actual.unwrap();
    let saved = saved.unwrap();
    assert!((actual - saved).abs() < slack, "{actual} was saved as {saved}");
}

#[track_caller]
fn assert_topics_as_saved(documents: &[Document], saved: &[Document]) {
    assert_eq!(documents.len(), saved.len());
    for (document, saved) in documents.iter().zip(saved) {
        assert_eq!(document.topic, saved.topic, "row {}", saved.row);
        assert_eq!(document.moved, saved.moved, "row {}", saved.row);
        assert_near(document.margin, saved.margin, SLACK_WITH_NEW_VECTORS);
    }
}

#[track_caller]
fn assert_mentions_as_saved(documents: &[Document], saved: &[Document], slack: f64) {
    assert_eq!(documents.len(), saved.len());
    for (document, saved) in documents.iter().zip(saved) {
        let row = saved.row;
        assert_eq!(document.topics, saved.topics, "row {row}");
        assert_eq!(document.mentions.len(), saved.mentions.len(), "row {row}");
        for (mention, saved) in document.mentions.iter().zip(&saved.mentions) {
            assert_eq!(mention.start, saved.start, "row {row}");
            assert_eq!(mention.topic, saved.topic, "row {row}");
            assert_eq!(mention.tone_corrected, saved.tone_corrected, "row {row}");
            assert_near(mention.margin, saved.margin, slack);
            assert_near(mention.tone, saved.tone, slack);
        }
    }
}

#[test]
fn a_run_of_format_1_predicts_explains_and_undoes() {
    let scratch = with_saved_run(1);
    let saved = lines(&scratch.read("run/documents.jsonl"));
    let texts: Vec<&str> =
        saved.iter().map(|document| document.text.as_deref().unwrap_or_default()).collect();
    scratch.texts("texts.jsonl", &texts);
    assert_topics_as_saved(&lines(&scratch.ok("predict run texts.jsonl")), &saved);
    assert!(scratch.ok("explain run --topic 0").contains("Saved name"));
    let explained = lines(&scratch.ok("explain run --row 1 --json"));
    assert_eq!(explained[0].topics, [TopicId(2)]);

    without_runtime(&scratch, "edit run undo");
    assert_topics_as_saved(&scratch.documents(), &saved);
    without_runtime(&scratch, "edit run undo");
    without_runtime(&scratch, "edit run undo");
    without_runtime(&scratch, "report run");
    assert_eq!(scratch.topics().len(), 3);
    assert!(scratch.documents().iter().all(|document| !document.moved));
}

#[test]
fn a_run_of_format_1_takes_todays_edits_and_a_wave() {
    let scratch = with_saved_run(1);
    let saved_topics = topics_of(&lines(&scratch.read("run/documents.jsonl")));
    let saved_groups = scratch.read("run/topics_by_group.csv");
    let demo = scratch.grid("demo.csv");
    scratch.save("wave.csv", &demo.only_lines(20..60));
    scratch.save("all.csv", &demo.only_lines(0..60));
    scratch.ok("ask run -n 4 -o ask.csv");
    let answers = scratch.grid("ask.csv").with("topic", |line| ["Saved name", "Mine"][line % 2].into());
    scratch.save("ask.csv", &answers);
    scratch.ok("edit run export frame.csv");

    let steps = [
        "edit run apply frame.csv",
        "add run wave.csv",
        "edit run add Vouchers --words voucher,coupon",
        "edit run learn ask.csv",
        "edit run drop 1",
    ];
    for step in steps {
        scratch.ok(step);
    }
    let predicted = lines(&scratch.ok("predict run all.csv"));
    assert_eq!(topics_of(&predicted), topics_of(&scratch.documents()));
    for name in ["Saved name", "Mine", "Vouchers"] {
        assert!(scratch.named(name).size > 0, "{name}");
    }

    for _ in steps {
        scratch.ok("edit run undo");
    }
    assert_eq!(topics_of(&scratch.documents()), saved_topics);
    assert_eq!(scratch.read("run/topics_by_group.csv"), saved_groups);
}

#[test]
fn a_run_of_format_2_keeps_its_mentions_tones_edits_and_wave() {
    const FITTED_ROWS: usize = 10;
    let scratch = with_saved_run(2);
    let saved = scratch.documents();
    let saved_r2 = scratch.json("run/metrics.json")["rating_r2"].take();
    assert_eq!(saved.len(), 13);
    assert!(saved[1].mentions[0].tone_corrected);

    scratch.save("all.csv", &scratch.grid("run/documents.csv").only_columns(&["review"]));
    let predicted = lines(&scratch.ok("predict run all.csv"));
    assert_mentions_as_saved(&predicted, &saved, SLACK_WITH_NEW_VECTORS);
    assert!(scratch.ok("explain run --topic 0").contains("Saved name"));

    without_runtime(&scratch, "report run");
    assert_mentions_as_saved(&scratch.documents(), &saved, SLACK_WITH_STORED_VECTORS);
    assert_eq!(scratch.json("run/changes.json")["first_row"], FITTED_ROWS);
    assert_eq!(scratch.json("run/metrics.json")["rating_r2"], saved_r2);
    assert!(scratch.json("run/topics.json")["topics"][0]["rating"]["mean"].is_number());

    // The last step is the wave, and the two before it are edits.
    without_runtime(&scratch, "edit run undo");
    assert_mentions_as_saved(&scratch.documents(), &saved[..FITTED_ROWS], SLACK_WITH_STORED_VECTORS);
    without_runtime(&scratch, "edit run undo");
    without_runtime(&scratch, "edit run undo");
    assert!(!scratch.documents()[1].mentions[0].tone_corrected);
    assert_ne!(scratch.topics()[0].name, "Saved name");
}
