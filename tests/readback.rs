//! Tables that a run wrote, and that come back after the run has moved on.

use crate::support::{Grid, Scratch, topics_of};

/// A fitted run, and its frame as it was exported then.
fn exported() -> (Scratch, Grid) {
    let scratch = Scratch::fitted();
    scratch.ok("edit run export frame.csv");
    let frame = scratch.grid("frame.csv");
    (scratch, frame)
}

fn line_of(frame: &Grid, topic: usize) -> usize {
    frame.column("id").iter().position(|id| *id == topic.to_string()).unwrap()
}

fn names(scratch: &Scratch) -> Vec<String> {
    scratch.topics().into_iter().map(|topic| topic.name).collect()
}

fn coded_rows(scratch: &Scratch) -> Vec<usize> {
    let documents = scratch.documents();
    documents.iter().filter(|document| document.coded).map(|document| document.row.0).collect()
}

/// Checks that a command is refused for a cause, and leaves the run as it was.
fn assert_refused(scratch: &Scratch, command: &str, cause: &str) {
    let before = scratch.snapshot();
    scratch.fails(command, cause);
    assert!(scratch.snapshot() == before, "{command} changed the run");
}

#[test]
fn an_older_frame_changes_only_what_the_user_changed_in_it() {
    let (scratch, mut frame) = exported();
    scratch.ok("edit run add Vouchers --words voucher,coupon");
    scratch.ok("edit run move 0 Vouchers");
    scratch.ok("edit run rename 1 Mine");
    let documents = scratch.documents();
    let mut wanted_names = names(&scratch);

    scratch.ok("edit run apply frame.csv");
    assert_eq!(names(&scratch), wanted_names);
    assert_eq!(scratch.documents(), documents);

    frame.set(line_of(&frame, 2), "name", "From the table");
    frame.set(line_of(&frame, 1), "description", "Typed in the table.");
    scratch.save("frame.csv", &frame);
    scratch.ok("edit run apply frame.csv");
    wanted_names[2] = "From the table".into();
    assert_eq!(names(&scratch), wanted_names);
    assert_eq!(scratch.named("Mine").description, "Typed in the table.");
    assert_eq!(scratch.documents(), documents);
    assert!(documents[0].moved);

    // The user goes on in the same file.
    frame.set(line_of(&frame, 2), "name", "On second thoughts");
    scratch.save("frame.csv", &frame);
    scratch.ok("edit run apply frame.csv");
    wanted_names[2] = "On second thoughts".into();
    assert_eq!(names(&scratch), wanted_names);
}

#[test]
fn a_conflict_between_a_frame_and_the_run_is_refused_by_name() {
    let (scratch, frame) = exported();
    let first_names = names(&scratch);
    scratch.ok("edit run rename 1 Mine");
    scratch.ok("edit run merge 2 3");
    let assert_conflict = |table: &Grid, cause: &str| {
        scratch.save("changed.csv", table);
        assert_refused(&scratch, "edit run apply changed.csv", cause);
    };
    let with_name = |topic: usize, name: &str| {
        let mut table = frame.clone();
        table.set(line_of(&frame, topic), "name", name);
        table
    };

    let renamed_twice =
        format!("the name of “{}” is “Theirs” in the table, and has become “Mine”", first_names[1]);
    assert_conflict(&with_name(1, "Theirs"), &renamed_twice);
    let merged_away = format!("“{}” is changed in the table, and has been merged", first_names[3]);
    assert_conflict(&with_name(3, "Theirs"), &merged_away);
    assert_conflict(&with_name(4, "Mine"), "the name “Mine”, which another has in the run");
    let other_lines = (0..frame.lines.len()).filter(|&line| line != line_of(&frame, 1));
    assert_conflict(&frame.only_lines(other_lines), "“Mine” is deleted in the table, and has been edited");
}

#[test]
fn an_older_table_of_documents_teaches_only_its_changed_lines() {
    let scratch = Scratch::fitted();
    let mut older = scratch.grid("run/documents.csv");
    scratch.ok("edit run split 0");
    scratch.ok("edit run merge 2 3");
    scratch.ok("edit run rename 1 Mine");
    scratch.save("older.csv", &older);
    assert_refused(&scratch, "edit run learn older.csv", "has no row whose topic was changed");

    let row = older.column("topic").iter().position(|topic| topic == "4").unwrap();
    older.set(row, "topic", 5);
    for table in [older.clone(), older.only_columns(&["row", "topic", "revision"])] {
        scratch.save("older.csv", &table);
        scratch.ok("edit run learn older.csv");
        assert_eq!(coded_rows(&scratch), [row]);
        assert_eq!(topics_of(&scratch.documents())[row], Some(5));
        scratch.ok("edit run undo");
    }
}

#[test]
fn the_models_own_output_is_never_taught() {
    let scratch = Scratch::fitted();
    let older = scratch.grid("run/documents.csv");
    scratch.ok("edit run split 0");
    scratch.ok("fit demo.csv --unit text -k 5 --no-report -o other");
    let other = scratch.grid("other/documents.csv");
    let topics_of_other = other.column("topic");
    let largest_of_other = (0..380).filter(|&row| topics_of_other[row] == "0");
    let cut_down = |table: &Grid| table.only_columns(&["row", "topic"]);
    let without_stamp = other.only_columns(&["row", "message", "topic", "topic_name", "confidence"]);
    let tables = [
        (cut_down(&older), "without its column revision"),
        (cut_down(&older).only_lines(0..100), "without its column revision"),
        (
            older.only_columns(&["row", "topics"]).only_lines((0..380).step_by(3)),
            "without its column revision",
        ),
        (cut_down(&other).only_lines(largest_of_other), "without its column revision"),
        (cut_down(&other), "without its column revision"),
        (cut_down(&other).only_lines(0..100), "without its column revision"),
        (other.only_columns(&["row", "topic", "topic_name"]), "without its column revision"),
        (without_stamp, "is from another fit"),
        (other, "is from another fit"),
    ];
    for (table, cause) in tables {
        scratch.save("codes.csv", &table);
        assert_refused(&scratch, "edit run learn codes.csv", cause);
    }
}

#[test]
fn codes_are_matched_by_id_and_a_row_that_contradicts_is_refused() {
    let scratch = Scratch::fitted();
    let rows = [40, 7, 200];
    let codes = scratch.grid("demo.csv").only_lines(rows).with("topic", |_| "Mine".into());
    scratch.save("codes.csv", &codes.only_columns(&["id", "topic"]));
    scratch.ok("edit run learn codes.csv");
    assert_eq!(coded_rows(&scratch), [7, 40, 200]);

    let numbered_afresh = codes.with("row", |line| line.to_string());
    scratch.save("codes.csv", &numbered_afresh.only_columns(&["row", "id", "topic"]));
    assert_refused(&scratch, "edit run learn codes.csv", "which is that of row 40");
    scratch.save("codes.csv", &numbered_afresh.only_columns(&["row", "message", "topic"]));
    assert_refused(&scratch, "edit run learn codes.csv", "gives row 0 the text of row 40");
    scratch.write("codes.csv", "id,topic\n99999999,Mine\n");
    assert_refused(&scratch, "edit run learn codes.csv", "which is not in this run");
}

#[test]
fn a_persons_codes_are_taken_even_if_they_agree_with_the_run() {
    let scratch = Scratch::fitted();
    let documents = scratch.grid("run/documents.csv");
    scratch.save("sample.csv", &documents.only_lines((0..380).step_by(10)).only_columns(&["id", "topic"]));
    scratch.ok("edit run learn sample.csv");
    assert_eq!(coded_rows(&scratch).len(), 38);
    scratch.ok("edit run undo");

    let topics = documents.column("topic");
    scratch.save("claimed.csv", &documents.only_lines(0..100).with("my_topic", |row| topics[row].clone()));
    scratch.ok("edit run learn claimed.csv");
    assert_eq!(coded_rows(&scratch).len(), 100);
}

#[test]
fn a_changed_line_follows_a_merge_and_yields_to_a_move_or_a_drop() {
    let scratch = Scratch::fitted();
    let mut older = scratch.grid("run/documents.csv");
    let row = older.column("topic").iter().position(|topic| topic == "4").unwrap();
    older.set(row, "topic", 1);
    scratch.save("older.csv", &older);
    let dropped = format!("gives row {row} the topic “{}”, which the run no longer has", names(&scratch)[1]);
    for (edit, cause) in [(format!("move {row} 2"), "which you have moved"), ("drop 1".into(), &dropped)] {
        scratch.ok(&format!("edit run {edit}"));
        assert_refused(&scratch, "edit run learn older.csv", cause);
        scratch.ok("edit run undo");
    }
    scratch.ok("edit run merge 0 1");
    scratch.ok("edit run learn older.csv");
    assert_eq!(topics_of(&scratch.documents())[row], Some(0));
}

#[test]
fn the_inputs_own_column_row_is_not_taken_for_ours() {
    let scratch = Scratch::fitted();
    let numbered = scratch.grid("demo.csv").with("row", |line| (line + 1).to_string());
    scratch.save("numbered.csv", &numbered);
    scratch.ok("fit numbered.csv --unit text -k 8 --no-report");
    let codes = numbered.only_lines([5]).with("topic", |_| "Mine".into());
    scratch.save("codes.csv", &codes.only_columns(&["row", "topic"]));
    assert_refused(&scratch, "edit run learn codes.csv", "may be your own or whyclust's");
    scratch.save("codes.csv", &codes.only_columns(&["row", "message", "topic"]));
    scratch.ok("edit run learn codes.csv");
    assert_eq!(coded_rows(&scratch), [5]);
}

#[test]
fn a_frame_that_has_lost_columns_still_keeps_later_edits() {
    let (scratch, mut frame) = exported();
    scratch.ok("edit run add Vouchers --words voucher,coupon");
    scratch.ok("edit run rename 1 Mine");
    let mut wanted_names = names(&scratch);
    wanted_names[2] = "From the table".into();
    frame.set(line_of(&frame, 2), "name", "From the table");
    for columns in [&["id", "name"][..], &["name", "words", "texts", "revision"]] {
        scratch.save("frame.csv", &frame.only_columns(columns));
        scratch.ok("edit run apply frame.csv");
        assert_eq!(names(&scratch), wanted_names, "{columns:?}");
        scratch.ok("edit run undo");
    }
}

#[test]
fn a_frame_from_a_state_that_was_taken_back_is_refused() {
    let scratch = Scratch::fitted();
    scratch.ok("edit run merge 1 4");
    scratch.ok("edit run export frame.csv");
    scratch.ok("edit run undo");
    assert_refused(&scratch, "edit run apply frame.csv", "has since been taken back");
}
