//! `edit forget`: a row leaves every file, and all else stays.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use serde_json::json;
use whyclust::{Document, Text};

use crate::support::{Grid, Scratch, copy_folder, repository};
use crate::workbench::Workbench;

/// The row of `planted.csv` that is erased.
const ROW: usize = 7;
const TEXT: &str = "The zorblatt lamp kept us awake all night. Nobody came to mend the zorblatt.";
const LATER_TEXT: &str = "On reflection the quibnar shower was the real trouble, and the quibnar tap.";
/// What only that row has, in its texts and its other cells.
const MARKS: [&str; 5] = ["zorblatt", "quibnar", "vexholm", "r-99173", "nobody came to mend"];

/// A folder with `planted.csv`: the first of the reviews, one of them with words and cells of its own.
fn planted() -> (Scratch, Grid) {
    let scratch = Scratch::new();
    let mut grid = scratch.grid("reviews.csv").only_lines(0..150);
    grid.set(ROW, "review", TEXT);
    grid.set(ROW, "branch", "Vexholm");
    grid.set(ROW, "id", "R-99173");
    scratch.save("planted.csv", &grid);
    (scratch, grid)
}

/// The files under a folder that have one of the marks, or the hash of one of the texts.
fn files_with_traces(scratch: &Scratch, folder: &str) -> Vec<String> {
    let mut needles: Vec<Vec<u8>> = MARKS.iter().map(|mark| mark.as_bytes().into()).collect();
    for text in [TEXT, LATER_TEXT] {
        let key = Text::new(text).key();
        // CBOR writes each byte of a key as a number, which takes two bytes from 24 on.
        let as_numbers = key.iter().flat_map(|&byte| if byte < 24 { vec![byte] } else { vec![24, byte] });
        needles.push(as_numbers.collect::<Vec<u8>>().to_ascii_lowercase());
    }
    let mut found = Vec::new();
    for path in scratch.files(folder) {
        let bytes = fs::read(&path).unwrap().to_ascii_lowercase();
        if needles.iter().any(|needle| bytes.windows(needle.len()).any(|window| window == needle)) {
            found.push(path.file_name().unwrap().to_string_lossy().into());
        }
    }
    found
}

#[track_caller]
fn assert_no_traces(scratch: &Scratch, folder: &str) {
    assert_eq!(files_with_traces(scratch, folder), Vec::<String>::new());
}

fn without_row(mut documents: Vec<Document>) -> Vec<Document> {
    documents.remove(ROW);
    documents
}

/// Whether the store has the vectors of the planted text, as a fit of it beside another text says.
fn is_stored(scratch: &Scratch, flags: &str) -> bool {
    _ = fs::remove_dir_all(scratch.path("probe"));
    copy_folder(&scratch.path("run"), &scratch.path("probe"));
    scratch.texts("probe.jsonl", &[TEXT, "A text that no run has seen"]);
    scratch
        .notes(&format!("fit probe.jsonl -o probe -k 1 --discard-edits {flags}"))
        .contains("from the vector store")
}

#[test]
fn a_row_leaves_every_file_the_history_and_the_store() {
    let (scratch, mut grid) = planted();
    scratch.ok("fit planted.csv --unit clause --rating rating --date date --group branch --id id --xlsx --coordinates");
    scratch.ok(&format!("edit run move {ROW} 0 --mention 0"));
    scratch.ok(&format!("edit run add Lamps --words=lamp,zorblatt --like='{TEXT}' --rows={ROW},8"));
    scratch.write("codes.csv", format!("row,my_topic\n{ROW},Lamps\n9,Lamps\n"));
    scratch.ok("edit run learn codes.csv");
    grid.set(ROW, "review", LATER_TEXT);
    scratch.save("wave.csv", &grid);
    scratch.ok("add run wave.csv");
    scratch.ok(&format!("edit run tone {ROW} positive"));
    let before = scratch.decisions();
    let holders = files_with_traces(&scratch, "run");
    for name in ["rows.json", "run.json", "reading.bin", "model.whyclust", "report.html", "documents.csv"] {
        assert!(holders.iter().any(|holder| holder == name), "{name} is not among {holders:?}");
    }
    assert!(is_stored(&scratch, "--unit clause"));

    let notes = scratch.notes(&format!("edit run forget {ROW}"));
    assert!(notes.contains("cannot be undone"), "{notes}");
    let after = scratch.decisions();
    assert_eq!(after[ROW].reason.as_deref(), Some("the row has been erased"));
    assert_eq!(without_row(after), without_row(before));
    assert_eq!(scratch.json("run/metrics.json")["rating"]["rated"], 149);
    assert!(!is_stored(&scratch, "--unit clause"));
    assert!(scratch.sheet("run/topics.xlsx", Some("Documents")).column("id")[ROW].is_empty());
    let places = whyclust_corpus::read_vectors(scratch.path("run/coordinates.npy")).unwrap();
    assert!(places.row(ROW).iter().all(|value| value.is_nan()) && places[[0, 0]].is_finite());

    // The steps' files are compressed, so each frame is looked at in the model file.
    fs::create_dir(scratch.path("out")).unwrap();
    for step in (0..=5).rev() {
        for command in
            ["report run -o out/all.html", "edit run export out/frame.csv", "ask run -n 200 -o out/ask.csv"]
        {
            scratch.ok(command);
        }
        scratch.write(
            "out/said.txt",
            scratch.ok("explain run --topic 0") + &scratch.ok(&format!("explain run --row {ROW}")),
        );
        assert_no_traces(&scratch, "out");
        assert_no_traces(&scratch, "run");
        if step > 0 {
            scratch.ok("edit run undo");
        }
    }
    assert_eq!(scratch.decisions()[ROW].text, None);
}

#[test]
fn every_method_and_embedder_keeps_the_other_rows_topics() {
    let settings = ["--model tfidf", "--method spectral", "--method density", "--pooling idf", "--fast"];
    for flags in settings {
        let (scratch, _) = planted();
        scratch.ok(&format!("fit planted.csv --unit text --no-report {flags}"));
        let model = fs::metadata(scratch.path("run/model.whyclust")).unwrap().len();
        let before = without_row(scratch.decisions());
        scratch.ok(&format!("edit run forget {ROW}"));
        assert_no_traces(&scratch, "run");
        assert_eq!(without_row(scratch.decisions()), before, "{flags}");
        if flags == "--fast" {
            // The student keeps tokens by their numbers, each with a byte for each of 384 dimensions.
            assert!(fs::metadata(scratch.path("run/model.whyclust")).unwrap().len() + 384 < model);
        }
    }
}

#[test]
fn a_topic_of_one_row_goes_with_it_and_a_name_from_its_words_is_made_again() {
    let scratch = Scratch::new();
    let texts = ["late parcel", "parcel was late", "rude driver", "driver was rude", "zorblatt quibnar"];
    scratch.texts("few.jsonl", &texts);
    scratch.ok("fit few.jsonl --model tfidf --method kmeans -k 3");
    assert!(scratch.read("run/topics.json").contains("zorblatt"));
    copy_folder(&scratch.path("run"), &scratch.path("merged"));
    scratch.ok("edit run forget 4");
    assert_eq!(scratch.topics().len(), 2);
    assert_no_traces(&scratch, "run");

    // A topic that the user has named is theirs, but its generated name in the history is not.
    scratch.ok("edit merged rename 2 Mine");
    scratch.ok("edit merged forget 4");
    assert!(scratch.read("merged/topics.json").contains("Mine"));
    assert_no_traces(&scratch, "merged");
}

#[test]
fn a_kill_leaves_the_run_whole_and_a_second_try_finishes() {
    let (scratch, _) = planted();
    scratch.ok("fit planted.csv -o first --unit text -k 4 --group branch");
    copy_folder(&scratch.path("first"), &scratch.path("run"));
    let before = scratch.decisions();
    let start = Instant::now();
    scratch.ok(&format!("edit run forget {ROW}"));
    let usual_time = start.elapsed();
    let finished = scratch.snapshot();
    for tenths in 3..=10 {
        fs::remove_dir_all(scratch.path("run")).unwrap();
        copy_folder(&scratch.path("first"), &scratch.path("run"));
        let mut command = scratch.command(&format!("edit run forget {ROW}"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(usual_time * tenths / 10);
        // It may have ended already.
        _ = child.kill();
        child.wait().unwrap();
        scratch.ok("explain run --row 0");
        assert_eq!(without_row(scratch.decisions()), without_row(before.clone()));
        scratch.ok(&format!("edit run forget {ROW}"));
        assert!(scratch.snapshot() == finished);
        assert_no_traces(&scratch, "run");
    }

    // A kill between the commit and the store leaves the new files beside the old store.
    copy_folder(&scratch.path("first/store"), &scratch.path("run/store"));
    assert!(is_stored(&scratch, "--unit text"));
    scratch.ok(&format!("edit run forget {ROW}"));
    assert!(!is_stored(&scratch, "--unit text"));
}

#[test]
fn tables_from_before_still_come_back_and_the_users_own_files_are_named() {
    let (scratch, _) = planted();
    scratch.ok("fit planted.csv --unit text -k 4");
    scratch.ok("edit run export frame.csv");
    scratch.ok("edit run rename 1 Later");
    let mut documents = scratch.grid("run/documents.csv");
    documents.set(3, "topic_name", "Mine");
    documents.set(ROW, "topic_name", "Mine");
    scratch.save("run/corrected.csv", &documents);
    let mut frame = scratch.grid("frame.csv");
    frame.set(0, "name", "Renamed");
    scratch.save("frame.csv", &frame);

    assert!(scratch.notes(&format!("edit run forget {ROW}")).contains("may hold the rows: corrected.csv."));
    scratch.ok("edit run forget 20");
    scratch.ok("edit run apply frame.csv");
    assert!(scratch.notes("edit run learn run/corrected.csv").contains("Passed over 2"));
    assert_eq!(scratch.decisions()[3].topic, Some(scratch.named("Mine").id));
    assert_eq!(scratch.named("Later").id.0, 1);
    scratch.named("Renamed");
    assert_eq!(files_with_traces(&scratch, "run"), ["corrected.csv"]);
}

#[test]
fn a_later_export_that_still_has_the_row_does_not_bring_it_back() {
    let (scratch, grid) = planted();
    scratch.save("first.csv", &grid.only_lines(0..100));
    scratch.save("newest_first.csv", &grid.only_lines((0..120).rev()));
    scratch.ok("fit first.csv --unit text -k 4");
    scratch.ok(&format!("edit run forget {ROW}"));
    for (export, rows) in [("newest_first.csv", 120), ("planted.csv", 150)] {
        assert!(scratch.notes(&format!("add run {export}")).contains(&format!("stay out: {ROW}.")));
        assert_eq!(scratch.decisions().len(), rows);
        assert_no_traces(&scratch, "run");
    }
    scratch.save("shuffled.csv", &grid.only_lines([3, ROW, 50, 20]));
    assert!(scratch.notes("add run shuffled.csv --dry-run").contains("they come back"));
}

#[test]
fn copies_stay_boxes_go_together_and_bad_rows_are_refused() {
    let scratch = Scratch::new();
    scratch.write("boxes.csv", "who,good,bad\nVexholm,quick service,zorblatt queue\nB,quick service,high prices\nC,kind staff,long queue\n");
    scratch.ok("fit boxes.csv --text good --text bad --stack --model tfidf -k 2");
    scratch.fails("edit run forget 6", "row 6");
    scratch.fails("edit run forget 0 2 4", "delete the run's folder");
    assert!(scratch.notes("edit run forget 1").contains("Row 2 has the same text"));
    let has_text: Vec<bool> = scratch.decisions().iter().map(|document| document.text.is_some()).collect();
    assert_eq!(has_text, [false, false, true, true, true, true]);
    assert_no_traces(&scratch, "run");
}

#[test]
fn runs_of_earlier_formats_forget_too() {
    for fixture in ["run-v1", "run-v2-edited", "run-v3"] {
        let scratch = Scratch::new();
        copy_folder(repository(&format!("fixtures/{fixture}")).as_ref(), &scratch.path("run"));
        let text = crate::support::lines(&scratch.read("run/documents.jsonl"))[1].text.clone().unwrap();
        let notes = scratch.notes("edit run forget 1");
        for path in scratch.files("run") {
            // Format 1 cannot show which of its results the user has changed, so those are moved aside and named.
            let name = path.file_name().unwrap().to_str().unwrap();
            let is_named = fixture == "run-v1"
                && name.contains(".kept-")
                && notes.rsplit("may hold the rows").next().unwrap().contains(name);
            assert!(
                is_named || !String::from_utf8_lossy(&fs::read(&path).unwrap()).contains(&text),
                "{name}"
            );
        }
        assert_eq!(scratch.decisions()[1].text, None);
    }
}

#[test]
fn the_workbench_forgets_and_goes_on() {
    let (scratch, _) = planted();
    scratch.ok("fit planted.csv --unit text -k 4 --group branch");
    let workbench = Workbench::open(&scratch, "run");
    let rename = |name: &str| json!({"edit": {"request": {"rename": {"topic": 0, "name": name}}}});
    workbench.result(&workbench.basis(), rename("First"));
    let earlier = workbench.basis();
    assert!(workbench.state().to_string().contains("Vexholm"));
    assert_eq!(workbench.call(&earlier, json!({"forget": {"rows": [999]}})).0, 422);
    let state = workbench.result(&earlier, json!({"forget": {"rows": [ROW]}}));
    assert!(!state.to_string().contains("Vexholm"));
    assert_no_traces(&scratch, "run");
    assert_ne!(workbench.call(&earlier, rename("Stale")).0, 200);
    assert_eq!(workbench.result(&workbench.basis(), json!("undo"))["run"]["steps"], json!([]));
}
