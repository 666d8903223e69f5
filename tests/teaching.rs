//! Teaching a code frame, and keeping it.

use crate::support::{Grid, Scratch, demo};

/// The rows that have codes of the user's.
fn coded(scratch: &Scratch) -> Vec<usize> {
    scratch.documents().iter().filter(|own| own.coded).map(|own| own.row).collect()
}

/// The share of the demo's rows whose topic has their label as its name.
fn named_rightly(scratch: &Scratch) -> f64 {
    let names = scratch.grid("run/documents.csv").column("topic_name");
    names.iter().zip(demo("label")).filter(|(name, label)| *name == label).count() as f64 / names.len() as f64
}

#[test]
fn answers_to_ask_become_the_frame() {
    let (scratch, labels) = (Scratch::fitted(), demo("label"));
    let before = scratch.snapshot();
    scratch.ok("ask run -n 40 -o ask.csv");
    scratch.fails("edit run learn ask.csv", "no codes");
    let asked = scratch.grid("ask.csv");
    let mut rows = Vec::from_iter(asked.column("row").iter().map(|row| row.parse::<usize>().unwrap()));
    assert!(asked.header == ["row", "text", "topic"] && rows.len() == 40);
    scratch.save("ask.csv", &asked.with("topic", |line| labels[rows[line]].clone()));
    let (answers, printed) = (scratch.read("ask.csv"), scratch.ok("edit run learn ask.csv"));
    assert!(
        ["rows changed", "Agreement with your codes", "took the place of"]
            .iter()
            .all(|told| printed.contains(told)),
        "{printed}"
    );
    rows.sort_unstable();
    let names = scratch.grid("run/documents.csv").column("topic_name");
    assert!(
        coded(&scratch) == rows
            && rows.iter().all(|&row| names[row] == labels[row])
            && named_rightly(&scratch) > 0.88
    );
    scratch.assert_predicts("demo.csv");

    assert!(
        scratch.notes("ask run -n 20 -o ask.csv").contains("ask.kept-1.csv")
            && scratch.read("ask.kept-1.csv") == answers
    );
    assert!(scratch.grid("ask.csv").column("row").iter().all(|row| !rows.contains(&row.parse().unwrap())));
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == before);
}

#[test]
fn a_corrected_table_teaches_its_changed_lines_however_it_was_saved() {
    for scratch in [Scratch::fitted(), Scratch::reviewed()] {
        let (grid, documents) = (scratch.grid("run/documents.csv"), scratch.documents());
        let (text, other) = (
            &grid.header[3 + usize::from(grid.header[3] == "rating")],
            (0..).find(|id| !documents[7].topics.contains(id)).unwrap(),
        );
        let name = scratch.topics().remove(other).name;
        let changed = |column: &str, cell: &str| {
            let mut grid = grid.clone();
            grid.set(7, column, cell);
            grid
        };
        let (by_id, by_name) = (changed("topic", &other.to_string()), changed("topic_name", &name));
        let (ids, all) = (by_id.column("topic"), 0..documents.len());
        for table in [
            by_id.only_lines(all.rev()),
            by_name.only_lines([9, 7, 300]),
            by_name.only_columns(&[text, "topic", "topic_name"]),
            changed("topics", &name),
            by_id
                .clone()
                .with("topic", |line| format!("{}.0", ids[line]))
                .with("row", |line| format!("{line}.0")),
        ] {
            scratch.save("fixed.csv", &table);
            scratch.ok("edit run learn fixed.csv");
            assert_eq!(
                (coded(&scratch), scratch.documents()[7].topic),
                (vec![7], Some(other)),
                "{:?}",
                table.header
            );
            scratch.ok("edit run undo");
        }
        scratch.fails("edit run learn run/documents.csv", "no row whose topic was changed");
    }
}

#[test]
fn a_workbook_teaches_by_its_columns_of_ones_and_zeros() {
    let scratch = Scratch::reviewed();
    scratch.ok("fit reviews.csv --xlsx --no-report");
    scratch.ok("edit run rename 0 '=This; that, and | more'");
    scratch.fails("edit run learn run/documents.csv", "no row whose topic was changed");
    scratch.fails("edit run learn run/topics.xlsx", "no row whose topic was changed");
    scratch.fails("edit run learn run/mentions.csv", "lists mentions");
    let (mut sheet, before) =
        (scratch.sheet("run/topics.xlsx", Some("Documents")), scratch.documents().remove(0).topics);
    let topic = scratch.topics().into_iter().find(|topic| !before.contains(&topic.id)).unwrap();
    sheet.set(0, &format!("{}: {}", topic.id, topic.name), 1);
    let mut workbook = whyclust_sheets::Workbook::new();
    workbook.sheet("Documents", &Vec::from_iter(sheet.header.iter().map(String::as_str))).unwrap();
    sheet
        .lines
        .iter()
        .rev()
        .for_each(|line| workbook.row(line.iter().map(|cell| whyclust_sheets::Cell::Text(cell))).unwrap());
    scratch.write("fixed.xlsx", workbook.into_bytes().unwrap());
    scratch.ok("edit run learn fixed.xlsx");
    let after = scratch.documents().remove(0).topics;
    assert!(coded(&scratch) == [0] && after.len() == before.len() + 1 && after.contains(&topic.id));
}

#[test]
fn what_later_edits_changed_is_no_correction() {
    let scratch = Scratch::reviewed();
    let mut old = scratch.grid("run/documents.csv");
    old.set(7, "topic_name", "Lifts");
    scratch.save("old.csv", &old);
    for edit in ["rename 0 Mine", "merge 1 2", "split 3"] {
        scratch.ok(&format!("edit run {edit}"));
        scratch.ok("edit run learn old.csv");
        assert!(
            coded(&scratch) == [7] && scratch.documents()[7].topic == Some(scratch.named("Lifts").id),
            "{edit}"
        );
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
    let (before, grid) = (scratch.topics(), scratch.grid("run/documents.csv"));
    let rows = before.iter().map(|topic| topic.examples[0]);
    scratch.save("urgent.csv", &grid.only_lines(rows).with("topic_name", |_| "Urgent".into()));
    scratch.ok("edit run learn urgent.csv");
    assert!(scratch.topics().len() == before.len() + 1 && (8..100).contains(&scratch.named("Urgent").size));
}

#[test]
fn a_coded_column_names_the_topics() {
    let (scratch, labels) = (Scratch::fitted(), demo("label"));
    let fit = |flags: &str, is_known: fn(&str) -> bool| {
        let is_coded = |row: usize| {
            is_known(&labels[row]) && labels[..row].iter().filter(|&own| *own == labels[row]).count() < 5
        };
        scratch.save(
            "in.csv",
            &scratch
                .grid("demo.csv")
                .with("code", |row| if is_coded(row) { labels[row].clone() } else { String::new() }),
        );
        scratch.ok(&format!("fit in.csv --text message --coded code --no-report {flags}"));
        assert_eq!(coded(&scratch), Vec::from_iter((0..labels.len()).filter(|&row| is_coded(row))));
    };
    for unit in ["text", "clause"] {
        fit(&format!("--unit {unit} -k 8"), |_| true);
        assert!(scratch.topics().len() == 8 && named_rightly(&scratch) > 0.85, "{unit}");
    }
    scratch.assert_predicts("in.csv");
    fit("--unit text", |label| ["app crashes", "discount codes"].contains(&label));
    assert!(scratch.topics().len() >= 6 && scratch.topic_of("app") == scratch.named("app crashes").id);
    scratch.fails("fit in.csv --text message --coded code -k 1", "2");
}

#[test]
fn a_cell_may_hold_several_codes() {
    let scratch = Scratch::reviewed();
    let (grid, codes) =
        (scratch.grid("reviews.csv"), [("Net", "wifi"), ("Food, drink", "breakfast"), ("Cars", "park")]);
    let texts = grid.column("review");
    let of_row = |row: usize| {
        Vec::from_iter(
            codes.iter().filter(|(_, word)| texts[row].to_lowercase().contains(word)).map(|code| code.0),
        )
    };
    scratch.save(
        "in.csv",
        &grid.with("code", |row| if row < 80 { of_row(row).join("; ") } else { String::new() }),
    );
    for flags in ["", "-k 3"] {
        scratch.ok(&format!("fit in.csv --coded code --no-report {flags}"));
        let documents = scratch.documents();
        assert_eq!(scratch.topics().len() == 3, !flags.is_empty());
        for (name, _) in codes {
            let (id, has) = (scratch.named(name).id, |row: usize| of_row(row).contains(&name));
            assert!(coded(&scratch).into_iter().all(|row| documents[row].topics.contains(&id) == has(row)));
            let wrong =
                (80..texts.len()).filter(|&row| documents[row].topics.contains(&id) != has(row)).count();
            // With no other topics, the three also take in subjects that they do not cover.
            assert!(wrong < 35 || !flags.is_empty(), "{name} is wrong in {wrong} rows");
        }
    }
}

#[test]
fn an_exported_frame_is_applied_in_one_step_and_serves_other_data() {
    let scratch = Scratch::reviewed();
    let (before, documents) = (scratch.snapshot(), scratch.documents());
    let [wifi, breakfast, parking, shower] =
        ["wifi", "breakfast", "parking", "shower"].map(|word| scratch.topic_of(word));
    for file in ["frame.csv", "frame.xlsx"] {
        scratch.ok(&format!("edit run export {file}"));
        scratch.ok(&format!("edit run apply {file}"));
        assert!(scratch.documents() == documents);
        scratch.ok("edit run undo");
    }
    let mut frame: Grid = scratch.grid("frame.csv");
    let ids = frame.column("id");
    let line = |id: usize| ids.iter().position(|own| *own == id.to_string()).unwrap();
    [
        (wifi, "name", "Net"),
        (wifi, "description", "Getting online"),
        (wifi, "theme", "Technology"),
        (breakfast, "name", "Extras"),
        (parking, "name", "Extras"),
    ]
    .into_iter()
    .for_each(|(id, column, cell)| frame.set(line(id), column, cell));
    frame = frame.with("id", |line| format!("{}.0", ids[line]));
    frame.lines[line(shower)] = ["", "", "Towels", "", "towel, towels", "", "", ""].map(String::from).into();
    scratch.save("frame.csv", &frame);
    scratch.ok("edit run apply frame.csv");
    let (net, extras) = (scratch.named("Net"), scratch.named("Extras").id);
    assert_eq!((net.id, &*net.description), (wifi, "Getting online"));
    assert!(
        ["breakfast", "parking"].iter().all(|word| scratch.topic_of(word) == extras)
            && scratch.named("Towels").mentioned > 0
    );
    assert!(
        scratch.topics().iter().all(|topic| topic.id != shower)
            && scratch.read("run/topics.json").contains("Technology")
    );
    scratch.assert_predicts("reviews.csv");
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == before);

    scratch.save("other.csv", &scratch.grid("reviews.csv").only_lines(200..400));
    scratch.ok("fit other.csv --topics frame.csv --no-report");
    assert_eq!(
        (scratch.topic_of("wifi"), &*scratch.named("Net").description),
        (scratch.named("Net").id, "Getting online")
    );
}

#[test]
fn a_topic_can_be_added_by_example_and_dropped_by_name() {
    let scratch = Scratch::fitted();
    scratch.ok("fit demo.csv --unit text -k 3 --no-report");
    scratch.ok("edit run add Spam --like 'Please unsubscribe me from your newsletter' --like 'Stop sending me marketing emails'");
    let (spam, labels) = (scratch.named("Spam"), demo("label"));
    let hits = scratch
        .documents()
        .iter()
        .filter(|own| own.topic == Some(spam.id) && labels[own.row].contains("spam"))
        .count();
    assert!(hits >= 20 && 4 * hits >= 3 * spam.size, "{hits} of {}", spam.size);
    scratch.fails("edit run add spam", "has that name");
    let before = scratch.documents();
    scratch.ok("edit run drop spam");
    assert!(
        before
            .iter()
            .zip(scratch.documents())
            .all(|(was, is)| (was.topic == is.topic) != (was.topic == Some(spam.id)))
    );
    scratch.assert_predicts("demo.csv");
    scratch.fails("edit run drop spam", "no topic named");
}
