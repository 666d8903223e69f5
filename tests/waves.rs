//! Adding next month's rows.

use std::ops::Range;
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;
use whyclust::{Document, TopicId};

use crate::support::{Grid, Scratch, demo};

/// Some of the reviews, and then 25 messages about discount codes.
pub fn with_new_subject(scratch: &Scratch, reviews: Range<usize>) -> Grid {
    let mut grid = scratch.grid("reviews.csv").only_lines(reviews);
    let labelled = demo("message").into_iter().zip(demo("label"));
    let on_discounts = labelled.filter(|(_, label)| label == "discount codes").map(|(text, _)| text);
    for (number, text) in on_discounts.take(25).enumerate() {
        grid.lines.push(vec![format!("N{number}"), "2026-01-05".into(), "Harbour".into(), "2".into(), text]);
    }
    grid
}

/// With the first 300 reviews as `first.csv`, and fitted.
pub fn first_wave(unit: &str) -> Scratch {
    let scratch = Scratch::reviewed();
    scratch.save("first.csv", &scratch.grid("reviews.csv").only_lines(0..300));
    let columns = "--rating rating --date date --group branch";
    scratch.ok(&format!("fit first.csv --unit {unit} {columns} --no-report"));
    scratch
}

/// One of the lists in `changes.json`.
fn changes(scratch: &Scratch, list: &str) -> Vec<Value> {
    scratch.json("run/changes.json")[list].as_array().unwrap().clone()
}

fn count_mentioning(documents: &[Document], topic: TopicId) -> usize {
    documents.iter().filter(|document| document.topics.contains(&topic)).count()
}

/// Checks that `changes.json` has each topic's share of the old rows and of the new ones.
fn assert_shares_are_counted(scratch: &Scratch, old_rows: &[Document], new_rows: &[Document]) {
    for change in changes(scratch, "topics") {
        let topic = TopicId(change["id"].as_u64().unwrap() as usize);
        for (side, rows) in [("before", old_rows), ("after", new_rows)] {
            let share = count_mentioning(rows, topic) as f64 / rows.len() as f64;
            assert!((change[side].as_f64().unwrap() - share).abs() < 1e-5, "{side} in {change}");
        }
    }
}

/// Checks that the messages about discount codes, from row 420 on, are a new subject, and makes a topic of it.
fn accept_the_planted_subject(scratch: &Scratch) {
    let is_planted = |subject: &Value| {
        let rows = subject["rows"].as_array().unwrap();
        rows.iter().filter(|row| row.as_u64() >= Some(420)).count() >= 18
    };
    let subjects = changes(scratch, "new");
    let planted = subjects.iter().position(is_planted).unwrap();
    scratch.ok(&format!("edit run accept {planted} --name Codes"));
    assert!(count_mentioning(&scratch.documents()[420..], scratch.named("Codes").id) >= 20);
    assert_eq!(changes(scratch, "new").len() + 1, subjects.len());
}

#[test]
fn a_wave_keeps_the_old_rows_and_tells_what_changed() {
    for unit in ["clause", "text"] {
        let scratch = first_wave(unit);
        let before = scratch.snapshot();
        let fitted = scratch.decisions();
        let wifi = scratch.topic_of("wifi");
        scratch.save("second.csv", &with_new_subject(&scratch, 280..420));
        scratch.save("all.csv", &with_new_subject(&scratch, 0..420));

        let (printed, notes) = Scratch::finish(&mut scratch.command("add run second.csv"), 0);
        assert!(printed.contains("Added 145 rows"), "{printed}");
        assert!(notes.contains("Left out 20 of 165"), "{notes}");
        let documents = scratch.decisions();
        let (old_rows, new_rows) = documents.split_at(300);
        assert!(old_rows == fitted, "{unit}");
        scratch.assert_predicts("all.csv");
        assert_shares_are_counted(&scratch, old_rows, new_rows);
        assert_eq!(changes(&scratch, "topics")[wifi]["significant"], true);

        accept_the_planted_subject(&scratch);
        scratch.assert_predicts("all.csv");

        scratch.ok("edit run undo");
        scratch.ok("edit run undo");
        assert!(scratch.snapshot() == before, "{unit}");
    }
}

/// Adds a wave, and returns how many rows the run has then.
fn rows_after_adding(scratch: &Scratch, wave: &Grid) -> usize {
    scratch.save("wave.csv", wave);
    scratch.ok("add run wave.csv");
    scratch.documents().len()
}

/// The reviews as a spreadsheet may save them: with decimals, the day first in dates, and no-break spaces.
fn resaved(reviews: &Grid) -> Grid {
    let ratings = reviews.column("rating");
    let dates = reviews.column("date");
    let texts = reviews.column("review");
    reviews
        .clone()
        .with("rating", |row| format!("{}.0", ratings[row]))
        .with("date", |row| dates[row].rsplit('-').collect::<Vec<_>>().join("/"))
        .with("review", |row| texts[row].replacen(' ', "\u{a0}", 1))
}

#[test]
fn no_row_counts_twice_and_equal_answers_count_as_two() {
    let scratch = first_wave("clause");
    let reviews = scratch.grid("reviews.csv");
    let fitted = scratch.snapshot();
    assert_eq!(rows_after_adding(&scratch, &reviews.only_lines(0..300)), 300);
    assert_eq!(rows_after_adding(&scratch, &resaved(&reviews).only_lines(100..300)), 300);
    assert!(scratch.snapshot() == fitted);

    let reordered = reviews.only_lines(250..320).only_columns(&["review", "rating", "branch", "date", "id"]);
    assert_eq!(rows_after_adding(&scratch, &reordered), 320);
    let input_columns = ["id", "date", "branch", "rating", "review"];
    assert_eq!(scratch.grid("run/documents.csv").only_columns(&input_columns), reviews.only_lines(0..320));

    let with_new_ids = reviews.only_lines(0..5).with("id", |row| format!("again {row}"));
    assert_eq!(rows_after_adding(&scratch, &with_new_ids), 325);

    let only_texts = reviews.only_lines([0, 0, 1]).only_columns(&["review"]);
    assert_eq!(rows_after_adding(&scratch, &only_texts), 328);
    assert_eq!(rows_after_adding(&scratch, &only_texts), 328);

    let revised = reviews.only_lines(0..2).with("branch", |_| "Moved".into());
    assert_eq!(rows_after_adding(&scratch, &revised), 328);

    let mut partly_dated = reviews.only_columns(&["date", "review"]);
    for row in (2..reviews.lines.len()).step_by(4) {
        partly_dated.set(row, "date", "");
    }
    assert_eq!(rows_after_adding(&scratch, &partly_dated.only_lines(330..370)), 368);
    assert_eq!(rows_after_adding(&scratch, &partly_dated.only_lines(350..400)), 398);
    assert_eq!(rows_after_adding(&scratch, &partly_dated.only_lines(350..400)), 398);

    let with_waves = scratch.snapshot();
    scratch.save("bad.csv", &reviews.only_lines(400..410).with("date", |_| "soon".into()));
    scratch.fails("add run bad.csv", "soon");
    scratch.fails("fit first.csv", "--discard-edits");
    assert!(scratch.snapshot() == with_waves);
}

#[test]
fn a_quiet_wave_announces_nothing() {
    let scratch = Scratch::fitted();
    let grid = scratch.grid("demo.csv");
    scratch.save("first.csv", &grid.only_lines(0..280));
    scratch.save("second.csv", &grid.only_lines(280..380));
    scratch.ok("fit first.csv --unit text -k 8 --no-report");
    assert!(scratch.ok("add run second.csv").contains("No new subject"));
    for change in changes(&scratch, "topics") {
        assert_eq!(change["significant"], false, "{change}");
    }
    scratch.fails("edit run accept 0", "has none");
}

#[test]
fn a_killed_wave_is_in_the_run_wholly_or_not_at_all() {
    let scratch = first_wave("clause");
    scratch.save("second.csv", &scratch.grid("reviews.csv").only_lines(300..420));
    let before = scratch.snapshot();
    let start = Instant::now();
    scratch.ok("add run second.csv");
    let after = scratch.snapshot();
    let usual_time = start.elapsed();
    scratch.ok("edit run undo");

    for tenths in 1..10 {
        let mut command = scratch.command("add run second.csv");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(usual_time * tenths / 10);
        _ = child.kill();
        child.wait().unwrap();
        // Any command finishes a commit that was cut short.
        scratch.ok("explain run --row 0");
        if scratch.snapshot() == after {
            scratch.ok("edit run undo");
        }
        assert!(scratch.snapshot() == before, "killed after {tenths} tenths");
    }
}
