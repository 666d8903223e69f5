//! Exports as they come from survey tools, literature databases, mail archives and data platforms.

use whyclust_corpus::{Options, Source, Value};

use crate::support::{Scratch, case, topics_of};

/// Checks that the rows with a text are `count`, and that their topics are the subjects of `control.csv`.
fn assert_subjects(scratch: &Scratch, count: usize) {
    let control = scratch.grid(&case("control.csv"));
    let subject = |text: &str| {
        control.lines.iter().find(|line| text.contains(&line[1])).unwrap_or_else(|| panic!("{text}"))[0]
            .clone()
    };
    let pairs = Vec::from_iter(
        scratch.documents().into_iter().filter_map(|own| Some((subject(&own.text?), own.topic?))),
    );
    assert_eq!(
        (pairs.len(), scratch.topics().len(), std::collections::BTreeSet::from_iter(&pairs).len()),
        (count, 4, 4)
    );
}

fn bins(scratch: &Scratch, file: &str) -> Vec<String> {
    let mut bins = Vec::from_iter(
        scratch.grid(&format!("run/{file}.csv")).lines.into_iter().map(|mut line| line.remove(0)),
    );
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
        assert!(
            bins(&scratch, "topics_by_group").contains(&"North".into())
                && bins(&scratch, "topics_over_time")[0].starts_with("2024-")
        );
    }
    let flags = "--group 'Which plan are you on?' --rating 'How satisfied are you with each? - Feature N'";
    assert!(
        scratch
            .notes(&format!("fit {} --model tfidf {flags}", case("surveymonkey_matrix.csv")))
            .contains("What could we do better?")
    );
    assert_eq!(scratch.documents().len(), 60);
}

#[test]
fn answer_boxes_are_stacked_and_lead_back_to_their_cells() {
    let (scratch, file) = (Scratch::new(), case("three_answer_boxes.csv"));
    scratch.fails(&format!("fit {file}"), "--stack");
    scratch.ok(&format!("fit {file} --stack --no-report"));
    assert_subjects(&scratch, 120);
    let input = scratch.grid(&file);
    for line in scratch.grid("run/documents.csv").only_columns(&["source_row", "source_column", "text"]).lines
    {
        assert_eq!(input.column(&line[1])[line[0].parse::<usize>().unwrap()], line[2]);
    }
    scratch.assert_predicts(&file);
    scratch.save("more.csv", &input.only_lines(30..40).with("id", |line| (35 + line).to_string()));
    scratch.save("overlap.csv", &input.only_lines(20..40));
    assert!(
        scratch.ok("add run overlap.csv").contains("Nothing was added")
            && scratch.ok("add run more.csv").contains("Added 30 rows")
    );
}

#[test]
fn what_holds_no_text_is_refused_by_name() {
    let (scratch, closed) = (Scratch::new(), case("closed_questions_only.csv"));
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
    assert_eq!(
        fit("spark_escapes.csv", "").column("message")[60..62],
        ["he said \"no\", twice", "my 15\" screen broke"]
    );
    assert_eq!([fit("spark_output", "").lines.len(), fit("interval.parquet", "").lines.len()], [60, 60]);
    assert_eq!(
        fit("nested.parquet", "").only_columns(&["review.text", "review.stars"]).lines[0],
        ["unsubcribe", "3"]
    );
    assert_eq!(scratch.documents()[0].text.as_deref(), Some("unsubcribe"));
    fit("tokyo_time.parquet", "--date t --period day");
    assert_eq!(bins(&scratch, "topics_over_time")[0], "2024-01-01");
}

#[test]
fn a_workbooks_cells_keep_their_type_and_look() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} --model tfidf", case("typed.xlsx")));
    scratch.ok(&format!("predict run {} -o out.xlsx", case("typed.xlsx")));
    let read = |file: &str, sheet: Option<&str>| {
        let options =
            Options { sheet: sheet.map(Into::into), text: vec!["message".into()], ..Options::default() };
        whyclust_corpus::read(&Source::Path(scratch.path(file)), &options).unwrap()
    };
    let input = read(&case("typed.xlsx"), None);
    for output in [read("run/topics.xlsx", Some("Documents")), read("out.xlsx", None)] {
        assert_eq!(
            (output.value(0, 3), &*output.rows[0].cells[3]),
            (Value::Number(2134.0, "00000"), "02134")
        );
        (0..input.columns.len())
            .for_each(|column| assert_eq!(output.value(59, column), input.value(59, column)));
    }
}

#[test]
fn a_stray_date_is_counted_apart_and_the_period_can_be_chosen() {
    let (scratch, fit) =
        (Scratch::new(), format!("fit {} --model tfidf --no-report --date date", case("date_1970.csv")));
    assert!(scratch.notes(&fit).contains("1970-01-01"));
    let months = bins(&scratch, "topics_over_time");
    assert!(months.len() == 13 && months[0] == "2025-01" && months[12] == "(other dates)", "{months:?}");
    scratch.ok(&format!("{fit} --period quarter"));
    assert_eq!(
        bins(&scratch, "topics_over_time"),
        ["2025-Q1", "2025-Q2", "2025-Q3", "2025-Q4", "(other dates)"]
    );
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
        scratch
            .save("in.csv", &scratch.grid(&case("control.csv")).with("group", |row| cells[row % 5].into()));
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

#[test]
fn decomposed_accents_change_no_topic_of_term_counts() {
    let scratch = Scratch::new();
    let texts =
        ["café crème", "un café sucré", "crème sucrée", "été à Orléans", "Orléans en été", "été très chaud"];
    let fit = |is_decomposed: fn(usize) -> bool| {
        let spelled = |(row, text): (usize, &&str)| {
            if is_decomposed(row) {
                text.replace('é', "e\u{301}").replace('è', "e\u{300}")
            } else {
                text.to_string()
            }
        };
        scratch.texts("in.jsonl", &Vec::from_iter(texts.iter().enumerate().map(spelled)));
        scratch.ok("fit in.jsonl --model tfidf -k 2 --no-report");
        let documents = scratch.documents();
        (
            topics_of(&documents),
            Vec::from_iter(documents.iter().map(|own| (own.margin.unwrap() * 1e3).round())),
        )
    };
    assert_eq!([fit(|_| true), fit(|row| row % 2 == 0)], [fit(|_| false), fit(|_| false)]);
}
