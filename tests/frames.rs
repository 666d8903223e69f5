//! A code frame through the command: closing it, what it leaves uncoded, dry runs, and tables that say "no code".

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::json;
use whyclust::{Document, Mention};

use crate::report::data;
use crate::support::{Grid, Scratch, assert_adds_up, lines};

const FRAME: &str = "name,words,must
Breakfast,\"breakfast, coffee, food\",
Noise,\"noise, noisy, loud\",
Staff,\"staff, reception\",
Wifi,,wifi
Mornings,,breakfast
";

/// The reviews under a closed frame of five codes, which is fitted once.
fn closed() -> Scratch {
    static FILES: OnceLock<BTreeMap<PathBuf, Vec<u8>>> = OnceLock::new();
    let fit = || {
        let first = Scratch::new();
        first.write("frame.csv", FRAME);
        first.ok("fit reviews.csv --topics frame.csv --closed --group branch --date date --xlsx --no-report");
        files_of(&first)
    };
    let scratch = Scratch::new();
    for (name, bytes) in FILES.get_or_init(fit) {
        let path = scratch.path("run").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    scratch
}

/// Every file of the run, by its path in that.
fn files_of(scratch: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let name_of = |path: &Path| path.strip_prefix(scratch.path("run")).unwrap().to_owned();
    scratch.files("run").iter().map(|path| (name_of(path), fs::read(path).unwrap())).collect()
}

fn rows_where(documents: &[Document], test: impl Fn(&Document) -> bool) -> Vec<usize> {
    documents.iter().filter(|document| test(document)).map(|document| document.row.0).collect()
}

fn not_coded_rows(documents: &[Document]) -> Vec<usize> {
    rows_where(documents, |document| document.text.is_some() && document.topics.is_empty())
}

/// The rows that the user has coded, each with its number of codes.
fn coded_rows(scratch: &Scratch) -> BTreeMap<usize, usize> {
    let coded = scratch.documents().into_iter().filter(|document| document.coded);
    coded.map(|document| (document.row.0, document.topics.len())).collect()
}

/// The cells of a column in the lines that are called "Not coded" in another.
fn not_coded_cells(grid: &Grid, names: &str, column: &str) -> Vec<String> {
    let lines = grid.column(names).into_iter().zip(grid.column(column));
    lines.filter(|(name, _)| name == "Not coded").map(|(_, cell)| cell).collect()
}

fn sum(cells: &[String]) -> usize {
    cells.iter().map(|cell| cell.parse::<usize>().unwrap()).sum()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_list_of_shares_has_the_same_line_for_what_is_not_coded() {
    let scratch = closed();
    let summary = squeezed(&scratch.ok("edit run rename Noise Din"));
    let documents = scratch.documents();
    let rows = not_coded_rows(&documents);
    let count = rows.len();
    let share = count as f64 / rows_where(&documents, |document| document.text.is_some()).len() as f64;
    assert!(count > 20 && documents.iter().all(|document| !document.outlier), "{count}");
    assert!(summary.contains(&format!(" {count} {:.1}% Not coded", 100.0 * share)), "{summary}");
    assert!(summary.contains("whyclust edit run uncoded") && !summary.contains("outlier"), "{summary}");

    let topics = scratch.json("run/topics.json");
    assert_eq!(topics["topics"].as_array().unwrap().len(), 5);
    assert_eq!(topics["not_coded"]["respondents"], count);
    assert!((topics["not_coded"]["share"].as_f64().unwrap() - share).abs() < 1e-9);
    assert_eq!(scratch.json("run/metrics.json")["settings"]["closed"], true);

    let table = scratch.grid("run/documents.csv");
    let listed: Vec<String> = rows.iter().map(usize::to_string).collect();
    assert_eq!(not_coded_cells(&table, "topic_name", "row"), listed);
    for column in ["topic", "topics", "confidence", "deciding_words"] {
        assert_eq!(not_coded_cells(&table, "topic_name", column).concat(), "", "{column}");
    }
    for file in ["run/topics_by_group.csv", "run/topics_over_time.csv"] {
        assert_eq!(sum(&not_coded_cells(&scratch.grid(file), "topic_name", "count")), count, "{file}");
        assert!(!scratch.read(file).contains("(outliers)"), "{file}");
    }
    let sheet = |name| scratch.sheet("run/topics.xlsx", Some(name));
    assert_eq!(sum(&not_coded_cells(&sheet("Topics"), "name", "mentioned")), count);
    assert_eq!(not_coded_cells(&sheet("By branch"), "name", "Airport").len(), 1);
    // That line of the workbook is no topic.
    scratch.ok("edit run apply run/topics.xlsx");
    assert_eq!(scratch.topics().len(), 5);
}

#[test]
fn the_copy_for_sharing_says_not_coded_only_of_five_people_who_have_no_code() {
    let copy_of = |scratch: &Scratch| {
        scratch.ok("report run --no-texts -o copy.html");
        data(&scratch.read("copy.html"))
    };
    let scratch = closed();
    let copy = copy_of(&scratch);
    assert_eq!(copy["totals"]["without_topic"], scratch.json("run/topics.json")["not_coded"]["respondents"]);
    assert_eq!(copy["coding"]["has_noise"], false);

    let scratch = Scratch::reviewed();
    scratch.ok("edit run move 0 none");
    let copy = copy_of(&scratch);
    assert_eq!(copy["totals"]["without_topic"], 0);
    assert!(copy["notes"].to_string().contains("“Not coded” is left out"), "{}", copy["notes"]);
    for bin in copy["breakdowns"][0]["counts"].as_array().unwrap() {
        assert_eq!(bin.as_array().unwrap().last().unwrap(), 0);
    }

    // The page then says "No topic", since the count takes in those of a topic that is left out.
    scratch.ok("edit run add Rare --must zeppelin");
    scratch.ok("edit run move 0 Rare");
    assert_eq!(copy_of(&scratch)["coding"]["has_noise"], true);
}

#[test]
fn a_clause_with_two_codes_or_none_is_listed_and_explained() {
    let scratch = closed();
    let documents = scratch.documents();
    let mentions: Vec<&Mention> = documents.iter().flat_map(|document| &document.mentions).collect();
    let table = scratch.grid("run/mentions.csv");
    assert_eq!(table.lines.len(), mentions.len());
    let without_code = mentions.iter().filter(|mention| mention.topic.is_none()).count();
    assert_eq!(not_coded_cells(&table, "topic_name", "topic"), vec![""; without_code]);
    assert_eq!(scratch.json("run/topics.json")["not_coded"]["clauses"], without_code);

    let text = "'The breakfast was delicious. The car park was full.'";
    let [document] = &lines(&scratch.ok(&format!("explain run {text} --json")))[..] else { panic!() };
    assert_adds_up(document);
    let spans: Vec<_> =
        document.mentions.iter().map(|mention| (mention.start, mention.topic.is_some())).collect();
    assert_eq!(spans, [(0, true), (0, true), (29, false)]);
    assert!(squeezed(&scratch.ok(&format!("explain run {text} --versus Noise"))).contains("has no rival"));
    let explained = squeezed(&scratch.ok(&format!("explain run {text}")));
    for part in ["It has “breakfast”, which the code requires", "Mention 2: not coded", "It fits no code"]
    {
        assert!(explained.contains(part), "{explained}");
    }
}

#[test]
fn predict_and_a_wave_follow_the_codes_of_the_fit() {
    let scratch = closed();
    scratch.write("codes.csv", "row,topic\n0,Staff;Noise\n1,Wifi;Noise\n2,none\n");
    scratch.ok("edit run learn codes.csv");
    scratch.assert_predicts("reviews.csv");

    let texts =
        ["The car park was full", "The wifi dropped", "Parking cost a fortune", "Rude staff at reception"];
    scratch.texts("new.jsonl", &texts);
    let predicted = lines(&scratch.ok("predict run/model.whyclust new.jsonl"));
    assert_eq!(not_coded_rows(&predicted), [0, 2]);
    assert!(scratch.notes("predict run new.jsonl -o new.csv").contains("Not coded: 2 of 4 texts (50.0%)"));
    assert_eq!(scratch.grid("new.csv").column("topic_name"), ["Not coded", "Wifi", "Not coded", "Staff"]);

    let before = scratch.json("run/topics.json")["not_coded"]["share"].clone();
    let printed = scratch.ok("add run new.jsonl --blank date --blank branch");
    assert!(printed.contains("% before, 50.0% after"), "{printed}");
    assert_eq!(scratch.json("run/changes.json")["not_coded"], json!({"before": before, "after": 0.5}));
    let documents = scratch.decisions();
    for (added, predicted) in documents[documents.len() - texts.len()..].iter().zip(predicted) {
        assert_eq!(*added, Document { row: added.row, ..predicted });
    }
}

#[test]
fn a_subject_of_the_uncoded_clauses_becomes_a_code() {
    let scratch = closed();
    let listed = scratch.ok("edit run uncoded");
    assert!(listed.contains("whyclust edit run accept 0"), "{listed}");
    let heading = listed.lines().find(|line| line.contains("%)") && line.to_lowercase().contains("park"));
    let number = heading.unwrap_or_else(|| panic!("{listed}")).split_whitespace().next().unwrap();

    let before = scratch.documents();
    scratch.ok(&format!("edit run accept {number} --name Cars"));
    let cars = scratch.named("Cars").id;
    assert_eq!(scratch.topic_of("parking"), cars.0);
    for (before, mut after) in before.into_iter().zip(scratch.documents()) {
        after.topics.retain(|&topic| topic != cars);
        assert_eq!(after.topics, before.topics);
    }
}

#[test]
fn closing_an_open_frame_leaves_clauses_uncoded() {
    let scratch = Scratch::reviewed();
    assert!(scratch.json("run/topics.json").get("not_coded").is_none());
    assert!(squeezed(&scratch.ok("edit run uncoded")).contains("whyclust edit run close"));
    assert!(scratch.ok("edit run close").contains("Not coded"));
    scratch.fails("edit run close", "closed already");
    scratch.assert_predicts("reviews.csv");
    scratch.fails("fit reviews.csv --closed -o other", "a closed frame needs codes");
}

#[test]
fn a_row_that_is_given_none_is_not_coded_even_if_it_was_an_outlier() {
    let scratch = Scratch::fitted();
    let row = rows_where(&scratch.documents(), |document| document.outlier)[0];
    assert!(scratch.ok(&format!("edit run move {row} none")).contains("Not coded"));
    assert_eq!(not_coded_cells(&scratch.grid("run/documents.csv"), "topic_name", "row"), [row.to_string()]);
    assert!(!scratch.read("run/topics_by_group.csv").contains("(outliers)"));
}

#[test]
fn a_dry_run_of_any_edit_writes_nothing() {
    let scratch = closed();
    scratch.ok("edit run move 0 Breakfast");
    scratch.ok("edit run export frame.csv");
    scratch.write("changed.csv", scratch.read("frame.csv").replace(",Noise,", ",Din,"));
    scratch.write("codes.csv", "row,topic\n1,none\n");
    let files = files_of(&scratch);
    let edits = [
        ("rename Noise Din", "“Noise” would be called “Din”"),
        ("merge Breakfast Staff", "gone Staff"),
        ("split Staff", " new "),
        ("add Lifts --words lift,elevator", "gains Lifts"),
        ("drop Noise", "loses Noise"),
        ("theme Noise Rooms", "0 rows would change"),
        ("move 1 none", "row 1 loses"),
        ("tone 1 neutral", "Wifi: praise"),
        ("learn", "Dry run: learn"),
        ("learn codes.csv", "Not coded"),
        ("apply changed.csv", "would be called “Din”"),
        ("accept 0", " new "),
        ("forget 1", "1 row with a text would leave"),
        ("undo", "row 0 gains Noise, and loses Breakfast"),
        ("export other.csv", "Would write 5 topics"),
    ];
    for (edit, wanted) in edits {
        let printed = squeezed(&scratch.ok(&format!("edit run {edit} --dry-run")));
        assert!(printed.contains(wanted), "{edit}: {printed}");
    }
    assert!(!scratch.ok("edit run --dry-run forget 1").contains("comfortable"));
    assert!(files == files_of(&scratch) && !scratch.path("other.csv").exists());
    scratch.fails("edit run --dry-run drop Lifts", "there is no topic");
}

#[test]
fn a_dry_run_has_the_counts_of_the_edit_itself() {
    let scratch = closed();
    let not_coded = || scratch.json("run/topics.json")["not_coded"]["respondents"].clone();
    let before = not_coded();
    let foretold = squeezed(&scratch.ok("edit run --dry-run add Cars --must parking"));
    scratch.ok("edit run add Cars --must parking");
    let has_word =
        |document: &Document| document.words.iter().any(|word| word.text.eq_ignore_ascii_case("parking"));
    let rows = rows_where(&scratch.documents(), has_word).len();
    assert_eq!(scratch.named("Cars").mentioned, rows);
    for line in [
        format!("{rows} rows would change"),
        format!("new {rows} Cars"),
        format!("{before} {} Not coded", not_coded()),
    ] {
        assert!(foretold.contains(&line), "{line}: {foretold}");
    }

    scratch.texts("new.jsonl", &["No parking", "Parking was easy"]);
    scratch.ok("add run new.jsonl --blank date --blank branch");
    let files = files_of(&scratch);
    let foretold = squeezed(&scratch.ok("edit run undo --dry-run"));
    assert!(foretold.contains("2 rows with a text would leave"), "{foretold}");
    assert!(foretold.contains(&format!("{} {rows} Cars", rows + 2)), "{foretold}");
    assert!(files == files_of(&scratch));
}

#[test]
fn a_lesson_without_a_file_learns_from_the_corrections() {
    let scratch = closed();
    scratch.fails("edit run learn", "nothing to learn from");
    let before = scratch.documents();
    let staff = scratch.named("Staff").id;
    let rows = rows_where(&before, |document| document.topics == [staff]);
    for row in &rows[..6] {
        scratch.ok(&format!("edit run move {row} none"));
    }
    let corrected = scratch.named("Staff").mentioned;
    assert!(scratch.ok("edit run learn").contains("Done: learn."));
    assert!(scratch.named("Staff").mentioned < corrected);
    assert!(rows[..6].iter().all(|row| not_coded_rows(&scratch.documents()).contains(row)));
}

#[test]
fn none_is_an_answer_and_a_blank_is_not() {
    let scratch = closed();
    scratch.ok("ask run -n 4 -o asked.csv");
    let asked =
        scratch.grid("asked.csv").with("topic", |line| ["none", "NOT CODED", "", "Noise"][line].into());
    scratch.save("asked.csv", &asked);
    scratch.ok("edit run learn asked.csv");
    let rows: Vec<usize> = asked.column("row").iter().map(|row| row.parse().unwrap()).collect();
    assert_eq!(coded_rows(&scratch), [(rows[0], 0), (rows[1], 0), (rows[3], 1)].into());
    assert_eq!(scratch.topics().len(), 5);
}

#[test]
fn ones_and_zeros_are_codes_and_all_zeros_is_no_code() {
    let scratch = closed();
    scratch.write("some.csv", "row,Noise,Wifi\n0,1,0\n");
    scratch.fails("edit run learn some.csv", "add one for each code");
    scratch.write("ticks.csv", "row,Breakfast,Noise,Staff,Wifi,Mornings\n0,0,1,1,0,0\n1,0,0,0,0,0\n2,,,,,\n");
    scratch.ok("edit run learn ticks.csv");
    assert_eq!(coded_rows(&scratch), [(0, 2), (1, 0)].into());

    scratch.ok("edit run undo");
    let mut sheet = scratch.sheet("run/topics.xlsx", Some("Documents"));
    let uncoded = not_coded_rows(&scratch.documents())[0];
    for topic in scratch.topics() {
        let column = format!("{}: {}", topic.id, topic.name);
        sheet.set(1, &column, 0);
        sheet.set(uncoded, &column, u8::from(topic.name == "Staff"));
    }
    scratch.save("sheet.csv", &sheet);
    scratch.ok("edit run learn sheet.csv");
    assert_eq!(coded_rows(&scratch), [(1, 0), (uncoded, 1)].into());

    // Beside a column of the user's own codes, the workbook's ones and zeros are no answers.
    scratch.ok("edit run undo");
    scratch.save("mine.csv", &sheet.with("my_topic", |line| if line == 5 { "Wifi" } else { "" }.into()));
    scratch.ok("edit run learn mine.csv");
    assert_eq!(coded_rows(&scratch), [(5, 1)].into());
}

#[test]
fn only_the_changed_lines_of_the_documents_teach() {
    let scratch = closed();
    scratch.fails("edit run learn run/documents.csv", "has no row whose topic was changed");
    scratch.ok("predict run reviews.csv -o predicted.csv");
    scratch.fails("edit run learn predicted.csv", "has no row whose topic was changed");

    let documents = scratch.documents();
    let with_two = rows_where(&documents, |document| document.topics.len() == 2);
    let uncoded = not_coded_rows(&documents);
    let written = scratch.grid("run/documents.csv");
    let mut table = written.clone();
    for column in ["topic", "topic_name", "topics"] {
        table.set(with_two[0], column, "");
    }
    table.set(with_two[1], "topics", "");
    table.set(with_two[2], "topic_name", "Not coded");
    table.set(with_two[3], "topic", "");
    table.set(uncoded[0], "topics", "Noise");
    table.set(uncoded[1], "topic", "none");
    scratch.save("changed.csv", &table);
    scratch.ok("edit run learn changed.csv");
    let rows = with_two[..4].iter().chain(&uncoded[..2]).copied();
    assert_eq!(coded_rows(&scratch), rows.zip([0, 0, 0, 1, 1, 0]).collect());

    // Someone who empties the column to code afresh has said nothing of the other rows.
    scratch.ok("edit run undo");
    let afresh = written.with("topics", |line| if line == uncoded[0] { "Noise" } else { "" }.into());
    scratch.save("afresh.csv", &afresh);
    assert!(scratch.notes("edit run learn afresh.csv").contains("count as not answered"));
    assert_eq!(coded_rows(&scratch), [(uncoded[0], 1)].into());
}

#[test]
fn a_coded_row_with_no_text_is_passed_over_with_a_note() {
    let scratch = Scratch::new();
    let mut table = scratch.grid("reviews.csv").only_lines(0..60);
    table.set(3, "review", "");
    table.set(4, "review", "N/A");
    let codes = ["Staff;Noise", "Noise", "none", "Staff", "Noise"];
    scratch
        .save("coded.csv", &table.with("code", |line| codes.get(line).copied().unwrap_or_default().into()));
    let note = "Passed over the codes of 2 rows, the first of them row 3: there is no text.";
    assert!(scratch.notes("fit coded.csv --text review --coded code --closed --no-report").contains(note));
    assert_eq!(scratch.topics().len(), 2);
    assert_eq!(coded_rows(&scratch), [(0, 2), (1, 1), (2, 0)].into());
    assert_eq!(scratch.grid("run/documents.csv").column("topic_name")[2..5], ["Not coded", "", ""]);

    scratch.write("by_row.csv", "row,text,topic\n3,,Staff\n4,N/A,Noise\n5,,Staff\n");
    scratch.write("by_id.csv", "id,topic\nR1004,Staff\nR1005,none\nR1007,Staff\n");
    for file in ["by_row.csv", "by_id.csv"] {
        assert!(scratch.notes(&format!("edit run learn {file}")).contains(note), "{file}");
    }
    assert_eq!(coded_rows(&scratch).len(), 5);
}

#[test]
fn an_exported_frame_keeps_the_words_that_a_code_requires() {
    let scratch = closed();
    let wifi = scratch.named("Wifi").mentioned;
    scratch.ok("edit run export frame.csv");
    let mut frame = scratch.grid("frame.csv");
    let line = frame.column("name").iter().position(|name| name == "Wifi").unwrap();
    assert_eq!(frame.column("must")[line], "wifi");
    assert!(scratch.ok("edit run apply frame.csv --dry-run").contains("0 rows would change"));

    frame.set(line, "must", "");
    scratch.save("emptied.csv", &frame);
    scratch.fails("edit run apply emptied.csv", "empties the column must of “Wifi”");
    frame.set(line, "must", "wifi, parking");
    scratch.save("wider.csv", &frame);
    scratch.ok("edit run apply wider.csv");
    assert_eq!(scratch.topic_of("parking"), scratch.named("Wifi").id.0);

    for flags in ["--closed", "--unit text"] {
        scratch.ok(&format!("fit reviews.csv --topics frame.csv {flags} --discard-edits --no-report"));
        assert_eq!(scratch.named("Wifi").mentioned, wifi, "{flags}");
    }
}
