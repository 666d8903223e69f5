//! Drawing a random sample, coding it, and what the command and the files then say. The "person" here codes by words.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::Value;
use whyclust_export::Sheet;

use crate::support::{Grid, Scratch, case, copy_folder};

const CODES: [(&str, [&str; 2]); 4] = [
    ("Breakfast", ["breakfast", "coffee"]),
    ("Noise", ["nois", "loud"]),
    ("Staff", ["staff", "reception"]),
    ("Wifi", ["wifi", "internet"]),
];
const FRAME: &str = "name,theme,words\nBreakfast,Service,coffee\nNoise,Room,loud\nStaff,Service,reception\nWifi,Room,internet\n";

/// A folder whose run has the reviews under a closed frame.
fn closed() -> Scratch {
    static RUN: OnceLock<PathBuf> = OnceLock::new();
    let run = RUN.get_or_init(|| {
        let first = Scratch::new();
        first.write("frame.csv", FRAME);
        first.ok("fit reviews.csv --topics frame.csv --closed --group branch --no-report");
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("unchecked-run");
        _ = std::fs::remove_dir_all(&kept);
        copy_folder(&first.path("run"), &kept);
        kept
    });
    let scratch = Scratch::new();
    copy_folder(run, &scratch.path("run"));
    scratch
}

fn codes_of(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase();
    CODES
        .iter()
        .filter(|(_, words)| words.iter().any(|word| text.contains(word)))
        .map(|code| code.0)
        .collect()
}

fn cell_of(codes: &[impl AsRef<str>]) -> String {
    let codes: Vec<&str> = codes.iter().map(AsRef::as_ref).collect();
    if codes.is_empty() { "none".into() } else { codes.join("; ") }
}

fn coded(grid: Grid) -> Grid {
    let texts = grid.column("text");
    grid.with("topic", |line| cell_of(&codes_of(&texts[line])))
}

fn sorted_by_row(mut grid: Grid) -> Grid {
    grid.lines.sort_by_key(|line| line[0].parse::<usize>().unwrap());
    grid
}

fn draw(scratch: &Scratch, count: usize) -> Grid {
    scratch.ok(&format!("ask run --random -n {count} -o drawn.csv"));
    scratch.grid("drawn.csv")
}

/// What `edit learn` prints, on one line.
fn learn(scratch: &Scratch, grid: &Grid) -> String {
    scratch.save("coded.csv", grid);
    scratch.ok("edit run learn coded.csv").replace('\n', " ")
}

fn check(scratch: &Scratch) -> Value {
    scratch.json("run/metrics.json")["check"].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_draw_is_a_step_and_its_table_has_no_guess() {
    let scratch = closed();
    let printed = scratch.ok("ask run --random -n 50 -o drawn.csv");
    for words in ["Drew 50 rows", "from the top", "write none", "edit run learn drawn.csv", "  Wifi\n"] {
        assert!(printed.contains(words), "{printed}");
    }
    let first = scratch.grid("drawn.csv");
    assert_eq!(first.header, ["row", "text", "topic"]);
    assert_eq!(first.column("topic"), vec![""; 50]);

    // A second table of that name replaces the first, whose rows can be had again.
    let printed = scratch.ok("ask run --random -n 30 -o drawn.csv");
    assert!(printed.contains("earlier draws: 50 rows"), "{printed}");
    scratch.ok("ask run --waiting -o all.csv");
    let all = scratch.grid("all.csv");
    assert_eq!(all.only_lines(0..50), first);
    assert_eq!(all.column("row").into_iter().collect::<BTreeSet<_>>().len(), 80);

    scratch.ok("edit run undo");
    learn(&scratch, &coded(first));
    let printed = scratch.ok("ask run --random -n 1000 -o drawn.csv");
    assert!(printed.contains("Drew 370 rows") && printed.contains("all that were left"), "{printed}");
    assert_eq!(scratch.json("run/metrics.json")["edits"][2], "ask --random -n 370");

    scratch.ok("edit run undo");
    scratch.ok("edit run undo");
    assert_eq!(check(&scratch)["drawn"], 50);
    let printed = scratch.ok("edit run undo");
    let unchecked: Vec<&str> = printed.lines().filter(|line| line.contains("check")).collect();
    assert!(matches!(unchecked[..], [line] if line.contains("model's reading") && line.contains("--random")));
    scratch.fails("ask run --waiting -o all.csv", "no drawn row");
    scratch.fails("ask run --random --within 3 -o all.csv", "needs a first check");
}

#[test]
fn a_table_that_cannot_be_written_leaves_the_run_as_it_was() {
    let scratch = closed();
    let before = scratch.snapshot();
    scratch.fails("ask run --random -o reviews.csv", "reviews.csv");
    scratch.fails("ask run --random -o reviews.csv/drawn.csv", "drawn.csv");
    assert!(scratch.snapshot() == before);
}

#[test]
fn every_headline_is_the_checked_share() {
    let scratch = closed();
    let printed = learn(&scratch, &coded(draw(&scratch, 120)));
    assert!(printed.contains("checked on 120 rows") && !printed.contains("Agreement"), "{printed}");
    let file = scratch.json("run/topics.json");
    let texts = scratch.grid("reviews.csv").column("review");
    scratch.ok("report run -o tables.xlsx");
    let sheet = scratch.sheet("tables.xlsx", Some("Topics"));
    let mut topics = file["topics"].as_array().unwrap().clone();
    topics.sort_by(|a, b| number(&b["checked"]["share"]).total_cmp(&number(&a["checked"]["share"])));
    let mut rest = &printed[..];
    for (line, topic) in topics.iter().enumerate() {
        let name = topic["name"].as_str().unwrap();
        let [share, low, high] = ["share", "low", "high"].map(|field| number(&topic["checked"][field]));
        let truth = texts.iter().filter(|text| codes_of(text).contains(&name)).count() as f64 / 420.0;
        assert!(low <= truth && truth <= high && high - low < 0.15, "{topic}");
        let figures =
            format!("{:.1}% {:>12}", 100.0 * share, format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high));
        rest = rest.split_once(&figures).unwrap_or_else(|| panic!("{figures}: {printed}")).1;
        assert_eq!(sheet.column("name")[line], name);
        assert_eq!(sheet.column("checked rows")[line], "120");
    }
    for line in [&file["themes"][0], &file["themes"][1], &file["not_coded"]] {
        assert_eq!(line["checked"]["rows"], 120, "{line}");
        assert!((number(&line["share"]) - number(&line["checked"]["share"])).abs() < 0.1, "{line}");
    }
    assert!(scratch.ok("explain run --topic Wifi").contains("checked on 120 rows"));
    let is_on_check = |note: &String| note.starts_with("Shares are checked on 120 rows");
    assert!(scratch.sheet("tables.xlsx", Some("Findings")).column("finding").iter().any(is_on_check));
    assert!(scratch.read("run/findings.json").contains("Shares are checked on 120 rows"));
    assert!(scratch.sheet("tables.xlsx", Some("Crosstab")).lines[0].contains(&"Checked share".into()));

    assert!(scratch.ok("ask run --random --within 40 -o more.csv").contains("Nothing was drawn"));
    assert!(!scratch.path("more.csv").exists());
    let printed = scratch.ok("edit run add Parking --words parking");
    assert!(printed.lines().any(|line| line.contains("unchecked") && line.ends_with("Parking")), "{printed}");

    // The summary says how many more rows a margin takes.
    let printed = scratch.ok("edit run undo").replace('\n', " ");
    let (more, rest) = printed.split_once("About ").unwrap().1.split_once(" more rows").unwrap();
    let points = rest.split_once('±').unwrap().1.split_once(". ").unwrap().0;
    scratch.ok(&format!("ask run --random --within {points} -o more.csv"));
    assert_eq!(scratch.grid("more.csv").lines.len().to_string(), more);
}

#[test]
fn a_sample_comes_back_in_any_form() {
    let scratch = closed();
    let drawn = draw(&scratch, 100);
    let learn_and_undo = |grid: &Grid| {
        learn(&scratch, grid);
        let topics = scratch.json("run/topics.json")["topics"].take();
        scratch.ok("edit run undo");
        topics.as_array().unwrap().iter().map(|topic| topic["checked"].clone()).collect::<Vec<_>>()
    };
    let answers = coded(drawn.clone());
    let expected = learn_and_undo(&answers);
    assert!(expected.iter().all(|checked| checked["rows"] == 100));
    assert_eq!(learn_and_undo(&sorted_by_row(answers.clone()).only_columns(&["row", "topic"])), expected);

    // Ones and zeros beside the empty column, with "none" as the instructions ask.
    let texts = drawn.column("text");
    let mut ticked = drawn
        .clone()
        .with("topic", |line| if codes_of(&texts[line]).is_empty() { "none" } else { "" }.into());
    for (name, _) in CODES {
        ticked = ticked.with(name, |line| u8::from(codes_of(&texts[line]).contains(&name)).to_string());
    }
    assert_eq!(learn_and_undo(&sorted_by_row(ticked)), expected);

    let nothing = learn_and_undo(&sorted_by_row(drawn.clone().with("topic", |_| "none".into())));
    assert!(nothing.iter().all(|checked| checked["rows"] == 100 && number(&checked["share"]) < 0.02));

    // A person may agree with the model on every row, and give ids.
    let documents = scratch.documents();
    let rows = drawn.column("row");
    let ids_of = |line: usize| {
        let topics = &documents[rows[line].parse::<usize>().unwrap()].topics;
        cell_of(&topics.iter().map(ToString::to_string).collect::<Vec<_>>())
    };
    assert_eq!(learn_and_undo(&sorted_by_row(drawn.clone().with("topic", ids_of)))[0]["rows"], 100);

    let lines = answers.lines.iter().map(|line| line.iter().map(|cell| cell.as_str().into()).collect());
    let sheet = Sheet::new("Sheet1", answers.header.clone(), lines);
    Sheet::write_xlsx([sheet], &mut File::create(scratch.path("coded.xlsx")).unwrap()).unwrap();
    scratch.ok("edit run learn coded.xlsx");
    assert_eq!(scratch.json("run/topics.json")["topics"][0]["checked"], expected[0]);
}

#[test]
fn a_run_that_is_drawn_whole_is_not_checked_by_its_own_output() {
    let scratch = closed();
    let answers = sorted_by_row(coded(draw(&scratch, 420)));
    scratch.save("cut.csv", &scratch.grid("run/documents.csv").only_columns(&["row", "topic"]));
    scratch.fails("edit run learn cut.csv", "looks like a documents.csv");
    learn(&scratch, &answers.only_lines(0..400));
    learn(&scratch, &answers);
    assert_eq!(check(&scratch)["rows"], 420);
}

#[test]
fn a_sample_that_is_partly_coded_says_what_is_left() {
    let scratch = closed();
    let answers = coded(draw(&scratch, 100));
    let mut partly = answers.clone();
    for line in [60].into_iter().chain(90..100) {
        partly.set(line, "topic", "");
    }
    let printed = learn(&scratch, &partly);
    assert!(printed.contains("checked on 60 rows") && printed.contains("ask run --waiting"), "{printed}");
    scratch.ok("ask run --waiting -o rest.xlsx");
    let rest = scratch.grid("rest.xlsx");
    assert_eq!(rest.column("row"), answers.only_lines([60].into_iter().chain(90..100)).column("row"));
    learn(&scratch, &coded(rest));
    assert_eq!([&check(&scratch)["rows"], &check(&scratch)["waiting"]], [100, 0]);
}

#[test]
fn after_a_wave_the_check_says_whom_it_speaks_for_and_how_to_top_it_up() {
    let scratch = Scratch::new();
    let reviews = scratch.grid("reviews.csv");
    scratch.write("frame.csv", FRAME);
    scratch.save("first.csv", &reviews.only_lines(0..300));
    scratch.save("second.csv", &reviews.only_lines(300..420));
    scratch.ok("fit first.csv --topics frame.csv --closed --no-report");
    learn(&scratch, &coded(draw(&scratch, 100)));

    let printed = scratch.ok("add run second.csv").replace('\n', " ");
    assert!(
        printed.contains("speaks for the first 300 rows") && printed.contains("95% interval"),
        "{printed}"
    );
    assert!(printed.contains("whyclust ask run --random -n 40 -o check.csv"), "{printed}");
    learn(&scratch, &coded(draw(&scratch, 40)));
    assert_eq!([&check(&scratch)["rows"], &check(&scratch)["later"]], [140, 0]);
}

#[test]
fn a_newer_code_says_that_it_rests_on_fewer_rows() {
    let scratch = closed();
    learn(&scratch, &coded(draw(&scratch, 100)));
    scratch.ok("edit run add Parking --words parking");
    let printed = learn(&scratch, &coded(draw(&scratch, 40)));
    assert!(printed.contains("checked on 140 rows"), "{printed}");
    assert!(printed.contains("as few as 40 rows, being newer than the others: “Parking”."), "{printed}");
}

#[test]
fn whole_texts_are_checked_with_all_the_codes_that_a_person_gives_them() {
    let scratch = Scratch::new();
    scratch.ok("fit reviews.csv --unit text -k 4 --no-report");
    let printed = learn(&scratch, &coded(draw(&scratch, 150)));
    assert!(printed.contains("A checked share counts every code"), "{printed}");
    let texts = scratch.grid("reviews.csv").column("review");
    let topics = scratch.json("run/topics.json")["topics"].take();
    for (name, _) in CODES {
        let topic = topics.as_array().unwrap().iter().find(|topic| topic["name"] == name).unwrap();
        let truth = texts.iter().filter(|text| codes_of(text).contains(&name)).count() as f64 / 420.0;
        assert!((number(&topic["checked"]["share"]) - truth).abs() < 0.08, "{truth}: {topic}");
    }
}

#[test]
fn a_respondent_is_drawn_with_all_their_boxes() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --stack --no-report", case("three_answer_boxes.csv")));
    let printed = scratch.ok("ask run --random -n 10 -o drawn.csv");
    let texts = scratch.grid("drawn.csv").lines.len();
    assert!(texts > 10);
    assert!(
        printed.contains(&format!("Drew 10 respondents at random, and wrote their {texts} texts")),
        "{printed}"
    );
}
