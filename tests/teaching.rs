//! Teaching a code frame, and keeping it.

use whyclust::TopicId;
use whyclust_sheets::{Cell, Workbook};

use crate::support::{Grid, Scratch, demo};

/// The rows that have codes of the user's.
fn coded_rows(scratch: &Scratch) -> Vec<usize> {
    scratch.documents().iter().filter(|document| document.coded).map(|document| document.row.0).collect()
}

/// The share of the demo's rows whose topic has their label as its name.
fn named_rightly(scratch: &Scratch) -> f64 {
    let names = scratch.grid("run/documents.csv").column("topic_name");
    let right = names.iter().zip(demo("label")).filter(|(name, label)| *name == label).count();
    right as f64 / names.len() as f64
}

/// The rows that a file of `ask` lists.
fn asked_rows(questions: &Grid) -> Vec<usize> {
    questions.column("row").iter().map(|row| row.parse().unwrap()).collect()
}

#[test]
fn answers_to_ask_become_the_frame() {
    let scratch = Scratch::fitted();
    let labels = demo("label");
    let before = scratch.snapshot();
    scratch.ok("ask run -n 40 -o ask.csv");
    scratch.fails("edit run learn ask.csv", "no codes");
    let questions = scratch.grid("ask.csv");
    let mut rows = asked_rows(&questions);
    assert_eq!(questions.header, ["row", "text", "topic"]);
    assert_eq!(rows.len(), 40);

    scratch.save("ask.csv", &questions.with("topic", |line| labels[rows[line]].clone()));
    let answers = scratch.read("ask.csv");
    let printed = scratch.ok("edit run learn ask.csv");
    for phrase in ["rows changed", "Agreement with your codes", "took the place of"] {
        assert!(printed.contains(phrase), "{phrase} in {printed}");
    }
    rows.sort_unstable();
    assert_eq!(coded_rows(&scratch), rows);
    let names = scratch.grid("run/documents.csv").column("topic_name");
    for &row in &rows {
        assert_eq!(names[row], labels[row], "row {row}");
    }
    assert!(named_rightly(&scratch) > 0.88);
    scratch.assert_predicts("demo.csv");

    assert!(scratch.notes("ask run -n 20 -o ask.csv").contains("ask.kept-1.csv"));
    assert_eq!(scratch.read("ask.kept-1.csv"), answers);
    assert!(asked_rows(&scratch.grid("ask.csv")).iter().all(|row| !rows.contains(row)));
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == before);
}

#[test]
fn a_corrected_table_teaches_its_changed_lines_however_it_was_saved() {
    for (scratch, text_column) in [(Scratch::fitted(), "message"), (Scratch::reviewed(), "review")] {
        let written = scratch.grid("run/documents.csv");
        let old_topics = scratch.documents().remove(7).topics;
        let new_topic = scratch.topics().into_iter().find(|topic| !old_topics.contains(&topic.id)).unwrap();
        let corrected = |column: &str, cell: &str| {
            let mut grid = written.clone();
            grid.set(7, column, cell);
            grid
        };
        let by_id = corrected("topic", &new_topic.id.to_string());
        let by_name = corrected("topic_name", &new_topic.name);
        let ids = by_id.column("topic");
        let with_decimals = by_id
            .clone()
            .with("topic", |line| format!("{}.0", ids[line]))
            .with("row", |line| format!("{line}.0"));

        for (form, table) in [
            ("in reverse order", by_id.only_lines((0..written.lines.len()).rev())),
            ("with a few lines", by_name.only_lines([9, 7, 300])),
            ("with a few columns", by_name.only_columns(&[text_column, "topic", "topic_name"])),
            ("by the list of topics", corrected("topics", &new_topic.name)),
            ("with decimals", with_decimals),
        ] {
            scratch.save("fixed.csv", &table);
            scratch.ok("edit run learn fixed.csv");
            assert_eq!(coded_rows(&scratch), [7], "{text_column}s {form}");
            assert_eq!(scratch.documents()[7].topic, Some(new_topic.id), "{text_column}s {form}");
            scratch.ok("edit run undo");
        }
        scratch.fails("edit run learn run/documents.csv", "no row whose topic was changed");
    }
}

/// A workbook with one sheet, `Documents`, in which every cell is text.
fn workbook_of(grid: &Grid) -> Vec<u8> {
    let header: Vec<&str> = grid.header.iter().map(String::as_str).collect();
    let mut workbook = Workbook::new();
    workbook.sheet("Documents", &header).unwrap();
    for line in &grid.lines {
        workbook.row(line.iter().map(|cell| Cell::Text(cell))).unwrap();
    }
    workbook.into_bytes().unwrap()
}

#[test]
fn a_workbook_teaches_by_its_columns_of_ones_and_zeros() {
    let scratch = Scratch::reviewed();
    scratch.ok("fit reviews.csv --xlsx --no-report");
    scratch.ok("edit run rename 0 '=This; that, and | more'");
    scratch.fails("edit run learn run/documents.csv", "no row whose topic was changed");
    scratch.fails("edit run learn run/topics.xlsx", "no row whose topic was changed");
    scratch.fails("edit run learn run/mentions.csv", "lists mentions");

    let old_topics = scratch.documents().remove(0).topics;
    let ticked = scratch.topics().into_iter().find(|topic| !old_topics.contains(&topic.id)).unwrap();
    let mut sheet = scratch.sheet("run/topics.xlsx", Some("Documents"));
    sheet.set(0, &format!("{}: {}", ticked.id, ticked.name), 1);
    sheet.lines.reverse();
    scratch.write("fixed.xlsx", workbook_of(&sheet));
    scratch.ok("edit run learn fixed.xlsx");

    assert_eq!(coded_rows(&scratch), [0]);
    let new_topics = scratch.documents().remove(0).topics;
    assert_eq!(new_topics.len(), old_topics.len() + 1);
    assert!(new_topics.contains(&ticked.id));
}

#[test]
fn what_later_edits_changed_is_no_correction() {
    let scratch = Scratch::reviewed();
    let mut old_table = scratch.grid("run/documents.csv");
    old_table.set(7, "topic_name", "Lifts");
    scratch.save("old.csv", &old_table);
    for edit in ["rename 0 Mine", "merge 1 2", "split 3"] {
        scratch.ok(&format!("edit run {edit}"));
        scratch.ok("edit run learn old.csv");
        assert_eq!(coded_rows(&scratch), [7], "{edit}");
        assert_eq!(scratch.documents()[7].topic, Some(scratch.named("Lifts").id), "{edit}");
        scratch.ok("edit run undo");
    }

    scratch.ok("fit reviews.csv --unit text --discard-edits --no-report");
    scratch.fails("edit run learn old.csv", "another fit");
    scratch.write("other.csv", "row,text,topic\n3,A text of some other run,Lifts\n");
    scratch.fails("edit run learn other.csv", "not in this run");
}

#[test]
fn one_new_code_across_the_topics_replaces_none() {
    let scratch = Scratch::fitted();
    let old_topics = scratch.topics();
    let typical_rows = old_topics.iter().map(|topic| topic.examples[0].0);
    let typical = scratch.grid("run/documents.csv").only_lines(typical_rows);
    scratch.save("urgent.csv", &typical.with("topic_name", |_| "Urgent".into()));
    scratch.ok("edit run learn urgent.csv");
    assert_eq!(scratch.topics().len(), old_topics.len() + 1);
    let size = scratch.named("Urgent").size;
    assert!((8..100).contains(&size), "{size}");
}

/// Fits the demo, as `in.csv`, with the first five rows of each known label coded.
fn fit_partly_coded(scratch: &Scratch, flags: &str, is_known: impl Fn(&str) -> bool) {
    let labels = demo("label");
    let mut input = scratch.grid("demo.csv").with("code", |_| String::new());
    let mut rows = Vec::new();
    for (row, label) in labels.iter().enumerate() {
        let earlier_with_label = labels[..row].iter().filter(|&earlier| earlier == label).count();
        if is_known(label) && earlier_with_label < 5 {
            input.set(row, "code", label);
            rows.push(row);
        }
    }
    scratch.save("in.csv", &input);
    scratch.ok(&format!("fit in.csv --text message --coded code --no-report {flags}"));
    assert_eq!(coded_rows(scratch), rows, "{flags}");
}

#[test]
fn a_coded_column_names_the_topics() {
    let scratch = Scratch::fitted();
    for unit in ["text", "clause"] {
        fit_partly_coded(&scratch, &format!("--unit {unit} -k 8"), |_| true);
        assert_eq!(scratch.topics().len(), 8, "{unit}");
        assert!(named_rightly(&scratch) > 0.85, "{unit}");
    }
    scratch.assert_predicts("in.csv");

    fit_partly_coded(&scratch, "--unit text", |label| ["app crashes", "discount codes"].contains(&label));
    assert!(scratch.topics().len() >= 6);
    assert_eq!(TopicId(scratch.topic_of("app")), scratch.named("app crashes").id);
    scratch.fails("fit in.csv --text message --coded code -k 1", "2");
}

/// Codes, each with the word that marks its reviews.
const CODES: [(&str, &str); 3] = [("Net", "wifi"), ("Food, drink", "breakfast"), ("Cars", "park")];

fn codes_of(review: &str) -> Vec<&'static str> {
    let review = review.to_lowercase();
    CODES.into_iter().filter(|(_, word)| review.contains(word)).map(|(code, _)| code).collect()
}

#[test]
fn a_cell_may_hold_several_codes() {
    let scratch = Scratch::reviewed();
    let reviews = scratch.grid("reviews.csv");
    let texts = reviews.column("review");
    let cell = |row: usize| if row < 80 { codes_of(&texts[row]).join("; ") } else { String::new() };
    scratch.save("in.csv", &reviews.with("code", cell));

    for (flags, has_only_codes) in [("", false), ("-k 3", true)] {
        scratch.ok(&format!("fit in.csv --coded code --no-report {flags}"));
        let documents = scratch.documents();
        assert_eq!(scratch.topics().len() == 3, has_only_codes);
        for (code, _) in CODES {
            let topic = scratch.named(code).id;
            let is_right =
                |row: usize| documents[row].topics.contains(&topic) == codes_of(&texts[row]).contains(&code);
            assert!(coded_rows(&scratch).into_iter().all(is_right), "{code}");
            // With no other topics, the three also take in subjects that they do not cover.
            if !has_only_codes {
                let wrong = (80..texts.len()).filter(|&row| !is_right(row)).count();
                assert!(wrong < 35, "{code} is wrong in {wrong} rows");
            }
        }
    }
}

/// Changes an exported frame of the reviews. It describes the topic of wifi as "Net", merges those of breakfast and parking
/// as "Extras", and has a new topic "Towels" in place of that of showers. Its ids have decimals, as pandas writes them.
fn changed_frame(scratch: &Scratch, mut frame: Grid) -> Grid {
    let ids: Vec<TopicId> = frame.column("id").iter().map(|id| id.parse().unwrap()).collect();
    let line_of = |word: &str| {
        let topic = TopicId(scratch.topic_of(word));
        ids.iter().position(|&id| id == topic).unwrap()
    };
    let wifi = line_of("wifi");
    frame.set(wifi, "name", "Net");
    frame.set(wifi, "description", "Getting online");
    frame.set(wifi, "theme", "Technology");
    frame.set(line_of("breakfast"), "name", "Extras");
    frame.set(line_of("parking"), "name", "Extras");

    let mut frame = frame.with("id", |line| format!("{}.0", ids[line]));
    let shower = line_of("shower");
    frame.lines[shower].fill(String::new());
    frame.set(shower, "name", "Towels");
    frame.set(shower, "words", "towel, towels");
    frame
}

#[test]
fn an_exported_frame_is_applied_in_one_step_and_serves_other_data() {
    let scratch = Scratch::reviewed();
    let before = scratch.snapshot();
    let documents = scratch.documents();
    let wifi = TopicId(scratch.topic_of("wifi"));
    let shower = TopicId(scratch.topic_of("shower"));
    for file in ["frame.csv", "frame.xlsx"] {
        scratch.ok(&format!("edit run export {file}"));
        scratch.ok(&format!("edit run apply {file}"));
        assert!(scratch.documents() == documents, "{file}");
        scratch.ok("edit run undo");
    }

    scratch.save("frame.csv", &changed_frame(&scratch, scratch.grid("frame.csv")));
    scratch.ok("edit run apply frame.csv");
    let net = scratch.named("Net");
    assert_eq!(net.id, wifi);
    assert_eq!(net.description, "Getting online");
    assert!(scratch.read("run/topics.json").contains("Technology"));
    let extras = scratch.named("Extras").id;
    assert_eq!(TopicId(scratch.topic_of("breakfast")), extras);
    assert_eq!(TopicId(scratch.topic_of("parking")), extras);
    assert!(scratch.named("Towels").mentioned > 0);
    assert!(scratch.topics().iter().all(|topic| topic.id != shower));
    scratch.assert_predicts("reviews.csv");
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == before);

    scratch.save("other.csv", &scratch.grid("reviews.csv").only_lines(200..400));
    scratch.ok("fit other.csv --topics frame.csv --no-report");
    let net = scratch.named("Net");
    assert_eq!(TopicId(scratch.topic_of("wifi")), net.id);
    assert_eq!(net.description, "Getting online");
}

#[test]
fn a_topic_can_be_added_by_example_and_dropped_by_name() {
    let scratch = Scratch::fitted();
    scratch.ok("fit demo.csv --unit text -k 3 --no-report");
    let examples =
        "--like 'Please unsubscribe me from your newsletter' --like 'Stop sending me marketing emails'";
    scratch.ok(&format!("edit run add Spam {examples}"));
    let spam = scratch.named("Spam");
    let labels = demo("label");
    let with_spam = scratch.documents();
    let members = with_spam.iter().filter(|document| document.topic == Some(spam.id));
    let hits = members.filter(|document| labels[document.row.0].contains("spam")).count();
    assert!(hits >= 20, "{hits}");
    assert!(4 * hits >= 3 * spam.size, "{hits} of {}", spam.size);
    scratch.fails("edit run add spam", "has that name");

    scratch.ok("edit run drop spam");
    for (old, new) in with_spam.iter().zip(scratch.documents()) {
        let has_moved = old.topic != new.topic;
        assert_eq!(has_moved, old.topic == Some(spam.id), "row {}", old.row);
    }
    scratch.assert_predicts("demo.csv");
    scratch.fails("edit run drop spam", "no topic named");
}
