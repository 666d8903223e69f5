//! What leaves the analyst's hands: the copy for sharing, and CSV files that a spreadsheet must not run.

use std::process::Command;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whyclust_sheets::{Cell, CsvWriter};

use crate::report::{data, node, reviews_with_a_story, weighted_reviews};
use crate::support::{Grid, Scratch, column, demo, repository, table};
use crate::workbench::Workbench;

/// What only the night porter, or only the two of the last wave, have in their rows.
const SECRETS: [&str; 6] = ["porter", "zanzibarite", "2019", "quokka", "locum", "@example.org"];
const STAFF: usize = 150;

fn grid_of(header: &[&str], lines: Vec<Vec<String>>) -> Grid {
    Grid { header: header.iter().map(|&name| name.into()).collect(), lines }
}

const HEADER: [&str; 5] = ["text", "role", "date", "stars", "email"];

/// Some rows of a staff survey, in which every value is common.
fn staff(rows: std::ops::Range<usize>) -> Vec<Vec<String>> {
    let texts = demo("message");
    let line = |row: usize| {
        let role = ["Nurse", "Nurse", "Nurse", "Clerk", "Clerk", "Cook"][row % 6];
        let date = format!("2020-0{}-15", 1 + row % 5);
        let stars = (2 + row / 7 % 4).to_string();
        vec![texts[row].clone(), role.into(), date, stars, format!("p{row}@example.org")]
    };
    rows.map(line).collect()
}

/// A run of that survey, and of a night porter who wrote seven times, earlier than anyone, and alone gave one star.
fn survey() -> Scratch {
    let mut lines = staff(0..STAFF);
    for text in &demo("message")[300..307] {
        let text = format!("Zanzibarite, zanzibarite! {text}");
        lines.push([&*text, "Night porter", "2019-12-30", "1", "n@example.org"].map(String::from).into());
    }
    let scratch = Scratch::new();
    scratch.save("staff.csv", &grid_of(&HEADER, lines));
    scratch.ok(
        "fit staff.csv --text text --unit text -k 6 --group role --group email --date date --period month \
         --rating stars --scale 1..5",
    );
    scratch
}

fn copy(scratch: &Scratch) -> String {
    scratch.ok("report run --no-texts -o copy.html");
    scratch.read("copy.html")
}

fn longest_list(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(longest_list).fold(items.len(), usize::max),
        Value::Object(fields) => fields.values().map(longest_list).max().unwrap_or(0),
        _ => 0,
    }
}

/// Checks a copy's bytes and its data, and returns the data.
fn assert_safe(page: &str) -> Value {
    let data = data(page);
    let written = data.to_string().to_lowercase();
    for secret in SECRETS {
        // A year can be part of a number, or of a licence.
        let found =
            if secret == "2019" { written.contains("2019-") } else { page.to_lowercase().contains(secret) };
        assert!(!found, "{secret}");
    }
    assert!(longest_list(&data) <= 12, "a list is long enough to be of rows");
    for breakdown in data["breakdowns"].as_array().unwrap() {
        let sizes: Vec<u64> = serde_json::from_value(breakdown["sizes"].clone()).unwrap();
        assert!(sizes.iter().all(|&size| size >= 5), "{breakdown}");
        assert_eq!(sizes.iter().sum::<u64>(), data["totals"]["respondents"], "{breakdown}");
    }
    data
}

fn names<'a>(data: &'a Value, column: &str) -> &'a Value {
    let mut breakdowns = data["breakdowns"].as_array().unwrap().iter();
    breakdowns.find(|breakdown| breakdown["column"] == column).map_or(&Value::Null, |found| &found["names"])
}

#[test]
fn a_group_of_one_and_a_rare_word_are_in_no_copy_after_a_wave_an_edit_and_an_undo() {
    let scratch = survey();
    let full = scratch.read("run/report.html");
    assert!(full.contains("Night porter") && scratch.read("run/topics.json").contains("zanzibarite"));
    let first = assert_safe(&copy(&scratch));
    assert_eq!(*names(&first, "role"), json!(["Clerk", "Nurse", "(all others)"]));
    assert_eq!(names(&first, "date")[0], "up to 2020-01");
    assert_eq!(*names(&first, "stars"), json!(["up to 2", "3", "4", "5"]));
    assert!(names(&first, "email").is_null());
    assert!(first["notes"].to_string().contains("“email” is left out, since it names people"));

    // Two more answers change no figure, so the first copy cannot be subtracted.
    let mut late = staff(200..202);
    for line in &mut late {
        line[0] += " quokka";
        line[1] = "Locum".into();
    }
    scratch.save("late.csv", &grid_of(&HEADER, late));
    scratch.ok("add run late.csv");
    let second = assert_safe(&copy(&scratch));
    for field in ["totals", "breakdowns", "rating", "changes"] {
        assert_eq!(second[field], first[field], "{field}");
    }

    scratch.save("next.csv", &grid_of(&HEADER, staff(210..290)));
    scratch.ok("report run --no-texts");
    for command in ["add run next.csv", "edit run merge 0 1", "edit run undo"] {
        scratch.ok(command);
        let data = assert_safe(&scratch.read("run/report.html"));
        assert_eq!(data["changes"]["source"], "wave 2 or later", "{command}");
        assert_eq!(data["changes"]["respondents"], json!([STAFF + 7, 82]), "{command}");
    }

    let workbench = Workbench::open(&scratch, "run");
    let downloaded = workbench.download(&workbench.basis(), "report-no-texts.html").body;
    assert_eq!(assert_safe(&downloaded), data(&scratch.read("run/report.html")));
}

#[test]
fn findings_are_those_of_the_pooled_groups() {
    let scratch = Scratch::reviewed();
    let whole = scratch.json("run/findings.json");
    let sentences = |findings: &Value| -> Vec<String> {
        findings["findings"].as_array().unwrap().iter().map(|finding| finding["text"].to_string()).collect()
    };
    assert_eq!(sentences(&data(&copy(&scratch))).len(), sentences(&whole).len());

    // Four cleaners who write twice are enough for a finding in the full report.
    let mut lines = staff(0..STAFF);
    let said = [
        ["The lift is broken", "Our elevator never comes"],
        ["Mend the lift", "Please get the elevator repaired soon"],
        ["No lift works", "I wait ages for a lift"],
        ["That lift is stuck again", "Both lifts smell bad"],
    ];
    for (cleaner, texts) in said.into_iter().enumerate() {
        let email = format!("c{cleaner}@example.org");
        lines.extend(texts.map(|text| [text, "Cleaner", "", "", &email].map(String::from).into()));
    }
    scratch.save("staff.csv", &grid_of(&HEADER, lines));
    scratch.write("known.txt", "Lifts: lift, elevator\n");
    scratch.ok("fit staff.csv --text text --unit text -k 8 --topics known.txt --group role -o run2");
    assert!(scratch.read("run2/findings.json").contains("role is Cleaner"));
    scratch.ok("report run2 --no-texts");
    assert!(!scratch.read("run2/report.html").contains("Cleaner"));
}

#[test]
fn a_copy_has_an_overall_finding_but_no_spike_and_no_slice() {
    let scratch = reviews_with_a_story();
    assert!(scratch.read("run/findings.json").contains("2025-06-10"));
    let copy = data(&copy(&scratch));
    assert!(copy["findings"][0]["text"].as_str().unwrap().starts_with("The mean rating fell"));
    assert!(!copy.to_string().contains("2025-06-10"));
    assert_eq!(copy["slices"], json!([]));
}

#[test]
fn a_chat_of_four_people_has_no_figures_however_long_it_is() {
    let scratch = Scratch::new();
    let line = |(row, text): (usize, String)| vec![text, ["Zed", "Yan", "Xia", "Wim"][row % 4].to_owned()];
    let lines = demo("message").into_iter().take(80).enumerate().map(line).collect();
    scratch.save("chat.csv", &grid_of(&["text", "sender"], lines));
    scratch.ok("fit chat.csv --text text -k 3 --group sender");
    let data = data(&copy(&scratch));
    assert_eq!(data["topics"], json!([]));
    assert_eq!(data["breakdowns"], json!([]));
    assert!(data["warnings"][0].as_str().unwrap().starts_with("Fewer than five people"));
}

#[test]
fn short_answers_keep_their_names_and_a_form_letter_has_a_number() {
    let answers = [
        ("Pay", 6),
        ("Better pay", 3),
        ("Parking", 5),
        ("Parking zanzibarite", 1),
        ("Quokka bullies everyone and ruins quokka parking, quokka says, ruins and bullies", 7),
    ];
    let texts: Vec<&str> = answers.iter().flat_map(|&(answer, people)| vec![answer; people]).collect();
    let scratch = Scratch::new();
    scratch.texts("answers.jsonl", &texts);
    scratch.ok("fit answers.jsonl --model tf --unit text --method kmeans -k 3");
    let data = assert_safe(&copy(&scratch));
    let topics = data["topics"].as_array().unwrap();
    let names: Vec<String> =
        topics.iter().map(|topic| topic["name"].as_str().unwrap().to_lowercase()).collect();
    assert_eq!(names, ["pay", "topic 1", "parking"]);
    assert!(data["notes"].to_string().contains("has only a number"));
}

#[test]
#[ignore = "needs Chromium"]
fn every_screen_of_the_copy_works() {
    let scratch = survey();
    scratch.save("next.csv", &grid_of(&HEADER, staff(210..290)));
    scratch.ok("add run next.csv");
    scratch.ok("report run --no-texts");
    node("check.js", &["crawl".into(), scratch.path("run")]);
}

const FORMULAS: [&str; 8] = [
    "ok;=1+1;",
    "=cmd|' /C calc'!A0",
    "late\t@SUM(A1) parcel",
    "Faults:\n- cold\r\n+ loud",
    "refund;\"=1+1\" please",
    "'=1 as I typed it",
    "thanks ;-) ; ＝2",
    "fine;'-ish",
];

/// Checks that no field of a CSV file starts with a sign, whatever a spreadsheet splits it at.
fn assert_inert(scratch: &Scratch, name: &str) {
    let written = scratch.read(name);
    for field in written.trim_start_matches('\u{feff}').split([';', '\t', '\n', '\r']) {
        assert!(
            !field.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝']),
            "{name}: {field}"
        );
    }
}

#[test]
fn no_table_runs_in_a_spreadsheet_and_each_comes_back_as_it_was() {
    let scratch = Scratch::new();
    let mut texts: Vec<String> = FORMULAS.map(String::from).into();
    texts.extend(demo("message").into_iter().take(40));
    let line = |row: usize, text: &str| {
        format!("{}\n", json!({"id": format!("r{row}"), "text": text, "x;=A1": format!("a;={}", row % 2)}))
    };
    let input: String = texts.iter().enumerate().map(|(row, text)| line(row, text)).collect();
    scratch.write("in.jsonl", &input);
    scratch.ok("fit in.jsonl --text text --unit clause -k 3 --group 'x;=A1'");
    scratch.ok("edit run rename 0 'Fees;=2+2'");
    for command in
        ["ask run -n 48 -o ask.csv", "predict run in.jsonl -o new.csv", "edit run export frame.csv"]
    {
        scratch.ok(command);
    }
    for name in [
        "run/documents.csv",
        "run/mentions.csv",
        "run/topics_by_group.csv",
        "ask.csv",
        "new.csv",
        "frame.csv",
    ] {
        assert_inert(&scratch, name);
    }
    for name in ["run/documents.csv", "new.csv"] {
        let returned = table(scratch.path(name), "text");
        assert_eq!(column(&returned, "text"), texts, "{name}");
        assert_eq!(column(&returned, "x;=A1")[0], "a;=0", "{name}");
    }
    assert!(scratch.grid("frame.csv").column("name").contains(&"Fees;=2+2".into()));
    scratch.ok("fit run/documents.csv --text text -k 3 -o again");
    assert_eq!(column(&table(scratch.path("again/documents.csv"), "text"), "text"), texts);

    // The fit's own rows are known again, and only the further one is new.
    scratch.write("more.jsonl", input + &line(48, "A further parcel;=3"));
    scratch.ok("predict run more.jsonl -o wave.csv");
    scratch.ok("add run wave.csv");
    let documents = scratch.documents();
    assert_eq!(documents.len(), texts.len() + 1);
    assert_eq!(documents[0].text.as_deref(), Some(FORMULAS[0]));
    assert_eq!(documents[48].text.as_deref(), Some("A further parcel;=3"));

    // A table that has kept its apostrophes, but not the columns that we know it by.
    scratch.write("coded.csv", "text,topic\nok;'=1+1;,Fees;'=2+2\n");
    scratch.ok("edit run learn coded.csv");
    assert_eq!(scratch.documents()[0].topic, Some(scratch.named("Fees;=2+2").id));
}

#[test]
fn a_signed_number_and_the_next_cell_make_no_formula_with_a_decimal_comma() {
    let mut csv = CsvWriter::new(Vec::new());
    csv.row(["-5", "1+A1;"].map(Cell::Text)).unwrap();
    assert_eq!(csv.finish().unwrap(), "\u{feff}-5,\"1+A1;\"\r\n".as_bytes());
}

#[test]
fn random_cells_of_our_tables_are_read_back_exactly() {
    let pieces = ["=", "-", "@", ";", "\t", "\n", "'", "\"", ",", " ", "5", "word"];
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let scratch = Scratch::new();
    for _ in 0..50 {
        let mut draw = || (0..8).map(|_| *pieces.choose(&mut random).unwrap()).collect::<String>() + "x";
        let texts: Vec<String> = (0..100).map(|_| draw()).collect();
        let mut csv = CsvWriter::new(Vec::new());
        csv.row(["text", "topic_name", "confidence"].map(Cell::Text)).unwrap();
        for text in &texts {
            csv.row([Cell::Text(text), Cell::Text("Fees; Pay"), Cell::Number(0.5)]).unwrap();
        }
        scratch.write("ours.csv", csv.finish().unwrap());
        assert_eq!(column(&table(scratch.path("ours.csv"), "text"), "text"), texts);
    }
}

#[test]
#[ignore = "needs Node"]
fn the_page_defuses_cells_as_the_program_does() {
    let scratch = Scratch::new();
    scratch.write("cells.json", json!(FORMULAS).to_string());
    let mut node = Command::new("node");
    node.arg(repository("tests/browser/formulas.js")).arg(scratch.path("cells.json"));
    let (written, _) = Scratch::finish(&mut node, 0);
    assert_eq!(written.trim(), json!(FORMULAS.map(whyclust_formulas::defuse)).to_string());
}

/// Draws some rows, and codes those that speak of breakfast.
fn code_sample(scratch: &Scratch, count: usize) {
    scratch.ok(&format!("ask run --random -n {count} -o drawn.csv"));
    let drawn = scratch.grid("drawn.csv");
    let texts = drawn.column("text");
    let code =
        |line: usize| if texts[line].to_lowercase().contains("breakfast") { "Breakfast" } else { "none" };
    scratch.save("drawn.csv", &drawn.with("topic", |line| code(line).into()));
    scratch.ok("edit run learn drawn.csv");
}

/// Whether the copy has checked shares. If it has none, it must say why.
fn has_checked_shares(scratch: &Scratch) -> bool {
    let copy = data(&copy(scratch));
    let has_any = copy["topics"].as_array().unwrap().iter().any(|topic| !topic["checked"].is_null());
    assert_eq!(copy["check"]["sentences"].to_string().contains("The checked ones are left out"), !has_any);
    assert_eq!(copy["findings"].to_string().contains("95% interval"), has_any);
    has_any
}

#[test]
fn a_copy_has_no_checked_share_that_speaks_for_a_wave_that_is_held_back() {
    let scratch = Scratch::new();
    let reviews = scratch.grid("reviews.csv");
    scratch.save("first.csv", &reviews.only_lines(0..200));
    scratch.save("late.csv", &reviews.only_lines(200..202));
    scratch.ok("fit first.csv --text review --unit clause --no-report");
    code_sample(&scratch, 60);
    scratch.ok("add run late.csv");
    assert!(has_checked_shares(&scratch));
    assert!(!data(&copy(&scratch))["check"].to_string().contains("added since"));
    code_sample(&scratch, 2);
    assert_eq!(scratch.json("run/metrics.json")["check"]["speaks_for"], 202);
    assert!(!has_checked_shares(&scratch));
}

#[test]
fn a_copy_has_no_checked_share_in_which_one_weight_stands_out() {
    for (heaviest, is_shown) in [("2", true), ("12", false)] {
        let scratch = Scratch::new();
        let reviews = scratch.grid("reviews.csv").only_lines(0..200);
        scratch
            .save("weighted.csv", &reviews.with("w", |line| if line == 7 { heaviest } else { "1" }.into()));
        scratch.ok("fit weighted.csv --text review --unit clause --weight w --no-report");
        code_sample(&scratch, 60);
        assert_eq!(has_checked_shares(&scratch), is_shown, "{heaviest}");
    }
}

#[test]
fn pooled_ratings_cannot_be_subtracted_from_the_ratings() {
    let scratch = survey();
    // Only the night porter gave one star, and the ratings hide him among those who gave two.
    scratch.ok("edit run pool stars Middling 2..3");
    let data = assert_safe(&copy(&scratch));
    assert_eq!(*names(&data, "stars (pooled)"), json!(["Middling", "(all others)"]));
    // With "3" apart, "up to 2" and "3", less "Middling", would be his rows alone.
    assert_eq!(*names(&data, "stars"), json!(["up to 2", "3 to 4", "5"]));
}

#[test]
fn a_weighted_copy_has_whole_percentages_near_those_of_the_full_report() {
    let scratch = weighted_reviews();
    code_sample(&scratch, 60);
    let full = data(&scratch.read("run/report.html"));
    let copy = data(&copy(&scratch));

    let assert_blurred = |pointer: &str, within: f64| {
        let [exact, shown] =
            [&full, &copy].map(|data| data.pointer(pointer).and_then(Value::as_f64).expect(pointer));
        assert_eq!(shown, (100.0 * shown).round() / 100.0, "{pointer}");
        assert!((shown - exact).abs() <= within, "{pointer}: {shown} against {exact}");
    };
    for pointer in ["/rating/mean", "/outcome/share", "/weights/all/shares/1", "/weights/tones/1/1"] {
        assert_blurred(pointer, 0.02);
    }
    for pointer in ["checked/share", "checked/low", "checked/high", "rating/mean", "outcome/mean"] {
        assert_blurred(&format!("/topics/1/{pointer}"), 0.02);
    }
    let mut breakdowns = copy["breakdowns"].as_array().unwrap().iter();
    let branch = breakdowns.position(|breakdown| breakdown["column"] == "branch").unwrap();
    assert_blurred(&format!("/weights/breakdowns/{branch}/0/shares/1"), 0.02);
    assert_eq!(copy["check"]["rows"], 60);
    assert_eq!(copy["outcome"]["name"], "status is churned");
    assert!(copy["notes"].to_string().contains("People of similar weight count alike"));
}
