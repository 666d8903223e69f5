//! Runs that earlier releases saved still open.

use std::path::Path;

use crate::support::{Scratch, copy_folder, lines, repository};

#[test]
fn a_run_of_format_1_predicts_explains_and_undoes() {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository("fixtures/run-v1")), &scratch.path("run"));
    let saved = scratch.documents();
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
