//! Survey exports: their headers, their closed questions and their answer boxes.

use whyclust_corpus::{Error, NoText, Options, Reader, Source, parse_dates, preview, read};

use crate::{
    case, cells, control, fixture, open, read_with, refusal, said, table, texts, utf16, with_text, workbook,
};

const SITE: &str = "Which site do you work at?";
const CHANGE: &str = "What one thing would you change about working here?";

fn lines(name: &str) -> Vec<String> {
    String::from_utf8(case(name)).unwrap().lines().map(String::from).collect()
}

/// The same table with tabs. In these cases a comma within a cell has a space after it, or is in an import id.
fn tabbed(lines: &[String]) -> String {
    lines
        .join("\n")
        .replace(", ", "\0")
        .replace(',', "\t")
        .replace('\0', ", ")
        .replace("\"\"\t\"\"", "\"\",\"\"")
}

#[test]
fn each_qualtrics_export_gives_its_answers() {
    let three = lines("qualtrics_three_rows.csv");
    let two = [&three[..2], &three[3..]].concat();
    let old = [
        &["V8,V9,V10,V1,Q1,Q2".into(), format!("StartDate,Progress,Finished,ResponseID,{SITE},{CHANGE}")],
        &three[3..],
    ];
    for (name, content) in [
        ("a.csv", case("qualtrics_three_rows.csv")),
        ("a.zip", case("qualtrics_download.zip")),
        ("piped", three.join("\n\n").into_bytes()),
        ("a.tsv", utf16(&tabbed(&three))),
        ("a.csv", two.join("\n").into_bytes()),
        ("a.csv", format!("Staff survey\n\n{}", two.join("\n")).into_bytes()),
        ("a.csv", old.concat().join("\n").into_bytes()),
        ("a.xlsx", workbook(&tabbed(&two).replace('"', ""))),
    ] {
        let loaded = table(name, &content);
        assert_eq!((texts(&loaded), &*loaded.text_columns[0]), (control(), "Q2"), "{name}");
        assert_eq!((loaded.column(SITE).unwrap(), loaded.column("q1").unwrap()), (4, 4));
        let dates = cells(&loaded, "StartDate");
        let dates: Vec<&str> = dates.split('|').collect();
        assert_eq!(parse_dates(&dates, None).unwrap()[0].unwrap().to_string(), "2024-03-01");
    }
    let second_row = Options { header_row: Some(2), ..Options::default() };
    assert_eq!(texts(&read_with("a.csv", case("qualtrics_three_rows.csv"), &second_row).unwrap()), control());
}

#[test]
fn a_column_answers_to_its_question_in_every_role() {
    let content = "Q1,Q2,Q3\nWhat is good?,What is bad?,What is bad?\nthe desks are new,the lift is slow,the soup is cold\n";
    let chosen = |options| read_with("a.csv", content, &options).map(|table| table.text_columns.join("|"));
    assert_eq!(chosen(with_text(&["what is good"])).unwrap(), "Q1");
    assert_eq!(chosen(Options { prefer: vec!["What is good?".into()], ..Options::default() }).unwrap(), "Q1");
    assert_eq!(
        chosen(Options { exclude: vec!["What is good?".into(), "Q3".into()], ..Options::default() }).unwrap(),
        "Q2"
    );
    let message = chosen(with_text(&["What is bad?"])).unwrap_err().to_string();
    assert!(
        message.contains("several columns; name one of 2 \"Q2\" (\"What is bad?\"), 3 \"Q3\""),
        "{message}"
    );
    let stacked =
        read_with("a.csv", content, &Options { stack: true, ..with_text(&["What is bad?"]) }).unwrap();
    assert_eq!(texts(&stacked), "the lift is slow|the soup is cold");
}

#[test]
fn both_of_surveymonkeys_rows_make_the_names() {
    let saved = workbook(&tabbed(&lines("surveymonkey.csv")).replace('"', ""));
    for loaded in [open("cases/surveymonkey.csv"), table("a.xlsx", saved)] {
        assert_eq!((texts(&loaded), &*loaded.text_columns[0]), (control(), CHANGE));
        assert_eq!(loaded.columns[2..5], [SITE, "Rate these - Desk", "Rate these - Light"]);
        assert!(cells(&loaded, SITE).starts_with("North|South|East"));
        for (name, column) in [("Rate these: Light", 4), ("noise", 5), ("Open-Ended Response", 8)] {
            assert_eq!(loaded.column(name).unwrap(), column);
        }
    }
    let matrix = open("cases/surveymonkey_matrix.csv");
    assert_eq!((matrix.rows.len(), &*matrix.text_columns[0]), (60, "What could we do better?"));
    assert_eq!(matrix.columns[23], "How satisfied are you with each? - Feature N");
    for width in [1, 3, 400] {
        let parts: String = (0..width).map(|room| format!("Room {room},")).collect();
        let gap = ",".repeat(width);
        let marks = "Good,".repeat(width);
        let loaded = table(
            "a.csv",
            format!("Respondent ID,Rate{gap}Why?\n,{parts}Open-Ended Response\n7,{marks}it is cold\n"),
        );
        assert_eq!((texts(&loaded), loaded.columns.len()), ("it is cold".into(), width + 2));
    }
}

#[test]
fn spss_files_are_read_with_their_labels() {
    let loaded = open("cases/survey.sav");
    assert_eq!((texts(&loaded), loaded.column(CHANGE).unwrap()), (control(), 1));
    let packed = std::fs::read(fixture("exports/staff.zsav")).unwrap();
    for loaded in [open("exports/staff.sav"), table("a.zip", crate::zip(&[("staff.zsav", &packed)]))] {
        let first =
            ["02134", "Very satisfied", "Nørth site", "2024-03-01", "00:01:30", "The café is too expensive"];
        assert_eq!(loaded.rows[0].cells, first);
        assert_eq!(cells(&loaded, "How satisfied are you?"), "Very satisfied|2||");
    }
    assert!(
        refusal("a.sav", &case("survey.sav")[..2_000]).contains("not a readable SPSS file (it is cut short)")
    );
}

#[test]
fn closed_questions_are_no_free_text() {
    let closed = case("closed_questions_only.csv");
    let message = refusal("a.csv", &closed);
    assert!(
        message.starts_with("no column holds free text") && message.ends_with("name it with <Text>."),
        "{message}"
    );
    assert_eq!(read_with("a.csv", &closed, &with_text(&["3"])).unwrap().rows.len(), 48);

    let options =
        ["A desk of my own", "More quiet rooms", "Better coffee", "A place for bikes", "Showers", "Plants"];
    let ticked = |id: usize| {
        (0..6).filter(|bit| id >> bit & 1 == 1).map(|bit| options[bit]).collect::<Vec<_>>().join(";")
    };
    let rows = |last: &dyn Fn(usize) -> String| {
        (1..60).map(|id| format!("{id},{},{}\n", ticked(id), last(id))).collect::<String>()
    };
    assert!(
        refusal("a.csv", format!("id,Tick all,n\n{}", rows(&|_| "1".into())))
            .contains("no column holds free text")
    );
    let open = table("a.csv", format!("id,Tick all,One word\n{}", rows(&|id| "ab".repeat(id))));
    assert_eq!(open.text_columns, ["One word"]);
    assert_eq!(table("a.csv", format!("id,comment\n{}", "1,it came late\n".repeat(50))).rows.len(), 50);
}

#[test]
fn stacked_boxes_lead_back_to_their_row_and_column() {
    let message = refusal("a.csv", case("three_answer_boxes.csv"));
    assert!(
        message.contains("<Text>, or several to join") && message.contains("<Stack> makes each"),
        "{message}"
    );
    let source = Source::Path(fixture("cases/three_answer_boxes.csv"));
    let options = Options { stack: true, ..Options::default() };
    let loaded = read(&source, &options).unwrap();
    let whole = read(&source, &with_text(&["2"])).unwrap();
    assert_eq!(loaded.columns, ["id", "source_row", "source_column", "text"]);
    assert_eq!((loaded.rows.len(), &*loaded.text_columns[0]), (120, "text"));
    for (index, row) in loaded.rows.iter().enumerate() {
        let (source_row, name) = loaded.origin(index).unwrap();
        let original = &whole.rows[source_row].cells;
        let box_column = index % 3 + 1;
        assert_eq!((source_row, whole.column(name).unwrap()), (index / 3, box_column));
        assert_eq!((row.text.as_ref(), &row.cells[0]), (Ok(&original[box_column]), &original[0]));
    }
    let again = Options { prefer: loaded.stack.clone().unwrap().boxes, ..options };
    assert_eq!(Reader::open(&source, &again).unwrap().map(Result::unwrap).collect::<Vec<_>>(), loaded.rows);
}

#[test]
fn stacking_keeps_empty_boxes_short_boxes_and_late_columns() {
    let stack = Options { stack: true, ..Options::default() };
    let content = "Idea 1,source_row,Idea 2,site\nthe lift is far too slow,x,,North\nmore desks on our floor,y,plants,South\n";
    let loaded = read_with("a.csv", content, &stack).unwrap();
    assert_eq!(loaded.columns, ["source_row", "site", "whyclust_source_row", "source_column", "text"]);
    assert_eq!(texts(&loaded), "the lift is far too slow|-|more desks on our floor|plants");
    assert_eq!((loaded.origin(3), loaded.column("4").unwrap()), (Some((1, "Idea 2")), 1));

    let late = "{\"a\":\"x\",\"b\":\"y\"}\n".repeat(6_000) + "{\"b\":\"z\",\"text\":\"late\"}\n";
    let loaded = read_with("a.jsonl", late, &Options { stack: true, ..with_text(&["b", "a", "b"]) }).unwrap();
    assert_eq!(loaded.columns, ["source_row", "source_column", "text", "text (3)"]);
    assert_eq!(loaded.rows[12_000].cells, ["6000", "b", "z", "late"]);
}

#[test]
fn an_upload_can_be_previewed_before_its_text_is_chosen() {
    let upload = |name: &str| Source::Bytes { name: name.into(), bytes: case(name).into() };
    let unclear = preview(&upload("three_answer_boxes.csv"), &Options::default(), 5).unwrap();
    assert!(matches!(unclear.problem, Some(Error::AmbiguousText { .. })));
    assert_eq!((unclear.table.rows.len(), &unclear.candidates[..]), (5, &unclear.table.columns[1..]));
    assert_eq!(unclear.table.rows[0].cells[1], "The soup is always too salty");
    assert_eq!(unclear.table.rows[0].text, Err(NoText::Empty));
    for name in ["qualtrics_download.zip", "typed.xlsx", "nested.parquet", "mail.mbox"] {
        let start = preview(&upload(name), &Options::default(), 2).unwrap().table;
        let whole = open(&format!("cases/{name}"));
        assert_eq!((start.text_columns, &start.rows[..]), (whole.text_columns, &whole.rows[..2]));
    }
    let empty = Source::Bytes { name: "a\x1b.csv".into(), bytes: [].into() };
    assert!(said(&preview(&empty, &Options::default(), 5).unwrap_err()).starts_with("a .csv is empty"));
}
