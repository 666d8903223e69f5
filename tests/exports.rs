//! Exports as they come from survey tools, literature databases, mail archives and data platforms.

use std::collections::BTreeSet;

use whyclust_corpus::{Options, Source, Table, Value};

use crate::support::{Scratch, case, topics_of};

/// Checks that the rows with a text are `count`, and that their topics are the four subjects of `control.csv`.
fn assert_subjects(scratch: &Scratch, count: usize) {
    // Each of its lines is a subject and a text.
    let control = scratch.grid(&case("control.csv"));
    let mut pairs = Vec::new();
    for document in scratch.documents() {
        let Some(text) = document.text else { continue };
        let line = control.lines.iter().find(|line| text.contains(&line[1]));
        let subject = &line.unwrap_or_else(|| panic!("no subject has {text}"))[0];
        if let Some(topic) = document.topic {
            pairs.push((subject, topic));
        }
    }
    assert_eq!(pairs.len(), count);
    assert_eq!(scratch.topics().len(), 4);
    let distinct_pairs: BTreeSet<_> = pairs.into_iter().collect();
    assert_eq!(distinct_pairs.len(), 4, "{distinct_pairs:?}");
}

/// The groups or periods of one of the run's tables of counts, in their order.
fn bins(scratch: &Scratch, file: &str) -> Vec<String> {
    let counts = scratch.grid(&format!("run/{file}.csv"));
    let mut bins: Vec<String> = counts.lines.iter().map(|line| line[0].clone()).collect();
    bins.dedup();
    bins
}

#[test]
fn each_export_gives_its_true_rows_and_subjects_with_no_flags() {
    let scratch = Scratch::new();
    for (file, rows, texts, columns) in [
        ("qualtrics_three_rows.csv", 48, 48, &["StartDate", "Q2"][..]),
        ("qualtrics_download.zip", 48, 48, &["StartDate", "Q2"]),
        ("surveymonkey.csv", 48, 48, &["Which site do you work at?", "Rate these - Noise"]),
        ("survey.sav", 48, 48, &["id", "Q2"]),
        ("scopus_references.csv", 24, 24, &["References"]),
        ("export.ris", 24, 24, &["title", "abstract", "year"]),
        ("wos_savedrecs.txt", 24, 24, &["title", "abstract", "year"]),
        ("mail.mbox", 24, 24, &["subject", "body", "date", "sender"]),
        ("whatsapp.txt", 60, 48, &["date", "sender", "message"]),
        ("deleted_placeholders.csv", 63, 48, &["text"]),
    ] {
        scratch.ok(&format!("fit {} --no-report", case(file)));
        assert_eq!(scratch.grid("run/documents.csv").only_columns(columns).lines.len(), rows, "{file}");
        assert_subjects(&scratch, texts);
        scratch.assert_predicts(&case(file));
    }
}

#[test]
fn a_surveys_column_answers_to_its_code_or_its_question() {
    let scratch = Scratch::new();
    for (file, flags) in [
        ("qualtrics_three_rows.csv", "--date StartDate --group Q1"),
        ("qualtrics_three_rows.csv", "--date 'Start Date' --group 'Which site do you work at?'"),
        ("surveymonkey.csv", "--date 'Start Date' --group 'Which site do you work at?'"),
    ] {
        scratch.ok(&format!("fit {} --model tfidf {flags}", case(file)));
        let groups = bins(&scratch, "topics_by_group");
        assert!(groups.contains(&"North".into()), "{file} {flags}: {groups:?}");
        let periods = bins(&scratch, "topics_over_time");
        assert!(periods[0].starts_with("2024-"), "{file} {flags}: {periods:?}");
    }

    let flags = "--group 'Which plan are you on?' --rating 'How satisfied are you with each? - Feature N'";
    let notes = scratch.notes(&format!("fit {} --model tfidf {flags}", case("surveymonkey_matrix.csv")));
    assert!(notes.contains("What could we do better?"), "{notes}");
    assert_eq!(scratch.documents().len(), 60);
}

#[test]
fn answer_boxes_are_stacked_and_lead_back_to_their_cells() {
    let scratch = Scratch::new();
    let file = case("three_answer_boxes.csv");
    scratch.fails(&format!("fit {file}"), "--stack");
    scratch.ok(&format!("fit {file} --stack --no-report"));
    assert_subjects(&scratch, 120);

    let input = scratch.grid(&file);
    let output = scratch.grid("run/documents.csv").only_columns(&["source_row", "source_column", "text"]);
    for line in output.lines {
        let [source_row, source_column, text]: [String; 3] = line.try_into().unwrap();
        let source_row: usize = source_row.parse().unwrap();
        assert_eq!(input.column(&source_column)[source_row], text);
    }
    scratch.assert_predicts(&file);

    scratch.save("overlap.csv", &input.only_lines(20..40));
    let printed = scratch.ok("add run overlap.csv");
    assert!(printed.contains("Nothing was added"), "{printed}");
    scratch.save("more.csv", &input.only_lines(30..40).with("id", |line| (35 + line).to_string()));
    let printed = scratch.ok("add run more.csv");
    assert!(printed.contains("Added 30 rows"), "{printed}");
}

#[test]
fn what_holds_no_text_is_refused_by_name() {
    let scratch = Scratch::new();
    let closed = case("closed_questions_only.csv");
    scratch.fails(&format!("fit {closed}"), "no column holds free text");
    scratch.ok(&format!("fit {closed} --text 3 --model tfidf"));
    scratch.write("paper.pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3\n1 0 obj\n");
    scratch.fails("fit paper.pdf", "PDF");
}

#[test]
fn spark_and_parquet_keep_their_cells() {
    let scratch = Scratch::new();
    let fit = |file: &str, flags: &str| {
        scratch.ok(&format!("fit {} --model tfidf --no-report {flags}", case(file)));
        scratch.assert_predicts(&case(file));
        scratch.grid("run/documents.csv")
    };
    let messages = fit("spark_escapes.csv", "").column("message");
    assert_eq!(messages[60..62], ["he said \"no\", twice", "my 15\" screen broke"]);
    assert_eq!(fit("spark_output", "").lines.len(), 60);
    assert_eq!(fit("interval.parquet", "").lines.len(), 60);

    let nested = fit("nested.parquet", "").only_columns(&["review.text", "review.stars"]);
    assert_eq!(nested.lines[0], ["unsubcribe", "3"]);
    assert_eq!(scratch.documents()[0].text.as_deref(), Some("unsubcribe"));

    fit("tokyo_time.parquet", "--date t --period day");
    assert_eq!(bins(&scratch, "topics_over_time")[0], "2024-01-01");
}

/// A sheet with the types of its cells.
fn typed_sheet(scratch: &Scratch, file: &str, sheet: Option<&str>) -> Table {
    let options =
        Options { sheet: sheet.map(Into::into), text: vec!["message".into()], ..Options::default() };
    whyclust_corpus::read(&Source::Path(scratch.path(file)), &options).unwrap()
}

#[test]
fn a_workbooks_cells_keep_their_type_and_look() {
    let scratch = Scratch::new();
    let file = case("typed.xlsx");
    scratch.ok(&format!("fit {file} --model tfidf"));
    scratch.ok(&format!("predict run {file} -o out.xlsx"));

    let input = typed_sheet(&scratch, &file, None);
    let fitted = typed_sheet(&scratch, "run/topics.xlsx", Some("Documents"));
    let predicted = typed_sheet(&scratch, "out.xlsx", None);
    for output in [fitted, predicted] {
        assert_eq!(output.value(0, 3), Value::Number(2134.0, "00000"));
        assert_eq!(output.rows[0].cells[3], "02134");
        for column in 0..input.columns.len() {
            assert_eq!(output.value(59, column), input.value(59, column));
        }
    }
}

#[test]
fn a_stray_date_is_counted_apart_and_the_period_can_be_chosen() {
    let scratch = Scratch::new();
    let fit = format!("fit {} --model tfidf --no-report --date date", case("date_1970.csv"));
    assert!(scratch.notes(&fit).contains("1970-01-01"));
    let months = bins(&scratch, "topics_over_time");
    assert_eq!(months.len(), 13, "{months:?}");
    assert_eq!(months[0], "2025-01");
    assert_eq!(months[12], "(other dates)");

    scratch.ok(&format!("{fit} --period quarter"));
    let quarters = bins(&scratch, "topics_over_time");
    assert_eq!(quarters, ["2025-Q1", "2025-Q2", "2025-Q3", "2025-Q4", "(other dates)"]);
}

#[test]
fn groups_come_in_their_natural_order() {
    let scratch = Scratch::new();
    for (cells, order) in [
        (
            ["Agree", "Strongly disagree", "agree ", "Neutral", "Agree"],
            ["Strongly disagree", "Neutral", "Agree"],
        ),
        (["Friday", "Monday", "Wednesday", "Friday", "Friday"], ["Monday", "Wednesday", "Friday"]),
        (["Café", "Cafe\u{301}", "Bar", "Café", "Deli"], ["Bar", "Café", "Deli"]),
        (["April", "January", "March", "April", "April"], ["January", "March", "April"]),
        (["Ward 10", "Ward 2", "WARD  10", "Ward 1", "Ward 10"], ["Ward 1", "Ward 2", "Ward 10"]),
    ] {
        let input = scratch.grid(&case("control.csv")).with("group", |row| cells[row % cells.len()].into());
        scratch.save("in.csv", &input);
        scratch.ok("fit in.csv --model tfidf --no-report --group group");
        assert_eq!(bins(&scratch, "topics_by_group"), order);
    }
}

#[test]
fn totals_and_a_closing_fence_are_no_rows() {
    let scratch = Scratch::new();
    let table =
        "site,comment,score\nNorth,The car park is full by nine,2\nSouth,The canteen food is cold,3\n";
    for contents in [format!("{table}Total,,5\n"), format!("```csv\n{table}```\n")] {
        scratch.write("in.csv", contents);
        scratch.ok("fit in.csv --model tfidf --no-report");
        assert_eq!(scratch.grid("run/documents.csv").column("site"), ["North", "South"]);
    }
}

/// What a fit decided for each row.
#[derive(Debug, PartialEq)]
struct Decisions {
    topics: Vec<Option<usize>>,
    margins_in_thousandths: Vec<f64>,
}

/// Fits some French texts. In the rows that `is_decomposed` picks, an accent is a character of its own.
fn fit_accented_texts(scratch: &Scratch, is_decomposed: fn(usize) -> bool) -> Decisions {
    let mut texts =
        ["café crème", "un café sucré", "crème sucrée", "été à Orléans", "Orléans en été", "été très chaud"]
            .map(String::from);
    for (row, text) in texts.iter_mut().enumerate() {
        if is_decomposed(row) {
            *text = text.replace('é', "e\u{301}").replace('è', "e\u{300}");
        }
    }
    scratch.texts("in.jsonl", &texts);
    scratch.ok("fit in.jsonl --model tfidf -k 2 --no-report");
    let documents = scratch.documents();
    Decisions {
        topics: topics_of(&documents),
        margins_in_thousandths: documents
            .iter()
            .map(|document| (document.margin.unwrap() * 1e3).round())
            .collect(),
    }
}

#[test]
fn decomposed_accents_change_no_topic_of_term_counts() {
    let scratch = Scratch::new();
    let composed = fit_accented_texts(&scratch, |_| false);
    assert_eq!(fit_accented_texts(&scratch, |_| true), composed);
    assert_eq!(fit_accented_texts(&scratch, |row| row % 2 == 0), composed);
}
