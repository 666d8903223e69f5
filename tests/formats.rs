//! Runs that earlier releases saved still open.

use std::path::Path;

use crate::support::{Scratch, copy_folder, lines, repository, topics_of};

#[test]
fn a_run_of_format_1_predicts_explains_and_undoes() {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository("fixtures/run-v1")), &scratch.path("run"));
    let saved = lines(&scratch.read("run/documents.jsonl"));
    scratch.texts(
        "texts.jsonl",
        &saved.iter().map(|document| document.text.clone().unwrap_or_default()).collect::<Vec<_>>(),
    );
    let assert_as_saved = |found: Vec<whyclust::Document>| {
        assert_eq!(found.len(), saved.len());
        for (found, saved) in found.iter().zip(&saved) {
            assert_eq!((found.topic, found.moved), (saved.topic, saved.moved));
            // Another processor may round the transformer's output differently.
            assert!((found.margin.unwrap() - saved.margin.unwrap()).abs() < 0.3);
        }
    };
    assert_as_saved(lines(&scratch.ok("predict run texts.jsonl")));
    assert!(scratch.ok("explain run --topic 0").contains("Saved name"));
    assert_eq!(lines(&scratch.ok("explain run --row 1 --json"))[0].topics, [2]);

    // With no runtime, the stored vectors must serve.
    let without_runtime =
        |arguments| Scratch::finish(scratch.command(arguments).env("ORT_DYLIB_PATH", "missing"), 0);
    without_runtime("edit run undo");
    assert_as_saved(scratch.documents());
    without_runtime("edit run undo");
    without_runtime("edit run undo");
    without_runtime("report run");
    assert!(scratch.topics().len() == 3 && scratch.documents().iter().all(|document| !document.moved));
}

#[test]
fn a_run_of_format_1_takes_todays_edits_and_a_wave() {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository("fixtures/run-v1")), &scratch.path("run"));
    let (saved, demo, groups) = (
        topics_of(&lines(&scratch.read("run/documents.jsonl"))),
        scratch.grid("demo.csv"),
        scratch.read("run/topics_by_group.csv"),
    );
    scratch.save("wave.csv", &demo.only_lines(20..60));
    scratch.save("all.csv", &demo.only_lines(0..60));
    scratch.ok("ask run -n 4 -o ask.csv");
    scratch.save(
        "ask.csv",
        &scratch.grid("ask.csv").with("topic", |line| ["Saved name", "Mine"][line % 2].into()),
    );
    scratch.ok("edit run export frame.csv");
    let steps = [
        "edit run apply frame.csv",
        "add run wave.csv",
        "edit run add Vouchers --words voucher,coupon",
        "edit run learn ask.csv",
        "edit run drop 1",
    ];
    steps.iter().for_each(|step| _ = scratch.ok(step));
    assert_eq!(topics_of(&lines(&scratch.ok("predict run all.csv"))), topics_of(&scratch.documents()));
    assert!(["Saved name", "Mine", "Vouchers"].iter().all(|name| scratch.named(name).size > 0));
    steps.iter().for_each(|_| _ = scratch.ok("edit run undo"));
    assert_eq!((topics_of(&scratch.documents()), scratch.read("run/topics_by_group.csv")), (saved, groups));
}

#[test]
fn a_run_of_format_2_keeps_its_mentions_tones_edits_and_wave() {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository("fixtures/run-v2")), &scratch.path("run"));
    let (saved, r2) = (scratch.documents(), scratch.json("run/metrics.json")["rating_r2"].clone());
    let assert_as_saved = |found: Vec<whyclust::Document>, slack: f64| {
        for (found, saved) in found.iter().zip(&saved) {
            assert_eq!((&found.topics, found.mentions.len()), (&saved.topics, saved.mentions.len()));
            for (found, saved) in found.mentions.iter().zip(&saved.mentions) {
                assert_eq!(
                    (found.start, found.topic, found.tone_corrected),
                    (saved.start, saved.topic, saved.tone_corrected)
                );
                let gap = |found: Option<f64>, saved: Option<f64>| (found.unwrap() - saved.unwrap()).abs();
                assert!(gap(found.margin, saved.margin) < slack && gap(found.tone, saved.tone) < slack);
            }
        }
        found.len()
    };
    scratch.save("all.csv", &scratch.grid("run/documents.csv").only_columns(&["review"]));
    // Another processor may round the transformer's output differently.
    assert_eq!(assert_as_saved(lines(&scratch.ok("predict run all.csv")), 0.3), 13);
    assert!(
        saved[1].mentions[0].tone_corrected && scratch.ok("explain run --topic 0").contains("Saved name")
    );

    // With no runtime, the stored vectors must serve.
    let without_runtime =
        |arguments| Scratch::finish(scratch.command(arguments).env("ORT_DYLIB_PATH", "missing"), 0);
    without_runtime("report run");
    assert_eq!(assert_as_saved(scratch.documents(), 1e-3), 13);
    assert!(
        scratch.json("run/changes.json")["first_row"] == 10
            && scratch.json("run/metrics.json")["rating_r2"] == r2
    );
    assert!(scratch.json("run/topics.json")["topics"][0]["rating"]["mean"].is_number());
    without_runtime("edit run undo");
    assert_eq!(assert_as_saved(scratch.documents(), 1e-3), 10);
    without_runtime("edit run undo");
    without_runtime("edit run undo");
    assert!(!scratch.documents()[1].mentions[0].tone_corrected && scratch.topics()[0].name != "Saved name");
}
