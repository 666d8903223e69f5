//! Adding next month's rows.

use std::ops::Range;
use std::process::Stdio;

use crate::support::{Grid, Scratch, demo};

/// Some of the reviews, and then 25 messages about discount codes.
pub fn with_new_subject(scratch: &Scratch, reviews: Range<usize>) -> Grid {
    let mut grid = scratch.grid("reviews.csv").only_lines(reviews);
    let texts = demo("message")
        .into_iter()
        .zip(demo("label"))
        .filter(|(_, label)| label == "discount codes")
        .take(25);
    grid.lines.extend(texts.enumerate().map(|(at, (text, _))| {
        vec![format!("N{at}"), "2026-01-05".into(), "Harbour".into(), "2".into(), text]
    }));
    grid
}

/// With the first 300 reviews fitted.
fn first_wave(unit: &str) -> Scratch {
    let scratch = Scratch::reviewed();
    scratch.save("first.csv", &scratch.grid("reviews.csv").only_lines(0..300));
    scratch
        .ok(&format!("fit first.csv --unit {unit} --rating rating --date date --group branch --no-report"));
    scratch
}

#[test]
fn a_wave_keeps_the_old_rows_and_tells_what_changed() {
    for unit in ["clause", "text"] {
        let scratch = first_wave(unit);
        let (before, old, wifi) = (scratch.snapshot(), scratch.documents(), scratch.topic_of("wifi"));
        scratch.save("second.csv", &with_new_subject(&scratch, 280..420));
        scratch.save("all.csv", &with_new_subject(&scratch, 0..420));
        let (printed, notes) = Scratch::finish(&mut scratch.command("add run second.csv"), 0);
        assert!(
            printed.contains("Added 145 rows") && notes.contains("Left out 20 of 165"),
            "{printed}{notes}"
        );
        let (documents, changes) = (scratch.documents(), scratch.json("run/changes.json"));
        assert!(documents[..300] == old);
        scratch.assert_predicts("all.csv");
        for topic in changes["topics"].as_array().unwrap() {
            for (side, rows) in [("before", &documents[..300]), ("after", &documents[300..])] {
                let count = rows.iter().filter(|own| own.topics.iter().any(|&id| topic["id"] == id)).count();
                assert!((topic[side].as_f64().unwrap() - count as f64 / rows.len() as f64).abs() < 1e-5);
            }
        }
        assert_eq!(changes["topics"][wifi]["significant"], true);

        let planted = |rows: &serde_json::Value| {
            rows.as_array().unwrap().iter().filter(|row| row.as_u64() >= Some(420)).count()
        };
        let subject =
            changes["new"].as_array().unwrap().iter().position(|own| planted(&own["rows"]) >= 18).unwrap();
        scratch.ok(&format!("edit run accept {subject} --name Codes"));
        let codes = scratch.named("Codes").id;
        assert!(scratch.documents()[420..].iter().filter(|own| own.topics.contains(&codes)).count() >= 20);
        assert_eq!(
            scratch.json("run/changes.json")["new"].as_array().unwrap().len() + 1,
            changes["new"].as_array().unwrap().len()
        );
        scratch.assert_predicts("all.csv");

        scratch.ok("edit run undo");
        scratch.ok("edit run undo");
        assert!(scratch.snapshot() == before, "{unit}");
    }
}

#[test]
fn no_row_counts_twice_and_equal_answers_count_as_two() {
    let scratch = first_wave("clause");
    let (reviews, before) = (scratch.grid("reviews.csv"), scratch.snapshot());
    let add = |grid: &Grid| {
        scratch.save("wave.csv", grid);
        scratch.ok("add run wave.csv");
        scratch.documents().len()
    };
    let (dates, stars) = (reviews.column("date"), reviews.column("rating"));
    let resaved = reviews
        .clone()
        .with("rating", |row| format!("{}.0", stars[row]))
        .with("date", |row| Vec::from_iter(dates[row].rsplit('-')).join("/"));
    let resaved = resaved.with("review", |row| reviews.lines[row][4].replacen(' ', "\u{a0}", 1));
    assert!(
        add(&reviews.only_lines(0..300)) == 300
            && add(&resaved.only_lines(100..300)) == 300
            && scratch.snapshot() == before
    );
    assert_eq!(
        add(&reviews.only_lines(250..320).only_columns(&["review", "rating", "branch", "date", "id"])),
        320
    );
    assert_eq!(
        scratch.grid("run/documents.csv").only_columns(&["id", "date", "branch", "rating", "review"]),
        reviews.only_lines(0..320)
    );
    assert_eq!(add(&reviews.only_lines(0..5).with("id", |row| format!("again {row}"))), 325);
    let bare = reviews.only_lines([0, 0, 1]).only_columns(&["review"]);
    assert_eq!([add(&bare), add(&bare)], [328, 328]);
    scratch.save("revised.csv", &reviews.only_lines(0..2).with("branch", |_| "Moved".into()));
    assert!(
        scratch.notes("add run revised.csv").contains("2 of the added rows have the \"id\" and the text")
    );

    let undated = reviews
        .only_columns(&["date", "review"])
        .with("date", |row| if row % 4 == 2 { String::new() } else { dates[row].clone() });
    assert_eq!([330..370, 350..400, 350..400].map(|rows| add(&undated.only_lines(rows))), [370, 400, 400]);

    let whole = scratch.snapshot();
    scratch.save("bad.csv", &reviews.only_lines(400..410).with("date", |_| "soon".into()));
    scratch.fails("add run bad.csv", "soon");
    scratch.fails("fit first.csv", "--discard-edits");
    assert!(scratch.snapshot() == whole);
}

#[test]
fn a_quiet_wave_announces_nothing() {
    let scratch = Scratch::fitted();
    let grid = scratch.grid("demo.csv");
    scratch.save("first.csv", &grid.only_lines(0..280));
    scratch.save("second.csv", &grid.only_lines(280..380));
    scratch.ok("fit first.csv --unit text -k 8 --no-report");
    assert!(scratch.ok("add run second.csv").contains("No new subject"));
    assert!(
        scratch.json("run/changes.json")["topics"]
            .as_array()
            .unwrap()
            .iter()
            .all(|topic| topic["significant"] == false)
    );
    scratch.fails("edit run accept 0", "has none");
}

#[test]
fn a_killed_wave_is_in_the_run_wholly_or_not_at_all() {
    let scratch = first_wave("clause");
    scratch.save("second.csv", &scratch.grid("reviews.csv").only_lines(300..420));
    let (before, start) = (scratch.snapshot(), std::time::Instant::now());
    scratch.ok("add run second.csv");
    let (after, usual) = (scratch.snapshot(), start.elapsed());
    scratch.ok("edit run undo");
    for tenths in 1..10 {
        let mut child = scratch
            .command("add run second.csv")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(usual * tenths / 10);
        _ = child.kill();
        child.wait().unwrap();
        // Any command finishes a commit that was cut short.
        scratch.ok("explain run --row 0");
        if scratch.snapshot() == after {
            scratch.ok("edit run undo");
        }
        assert!(scratch.snapshot() == before);
    }
}
