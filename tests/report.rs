//! `report.html`. The tests that need a browser make runs here and check them in `browser/check.js`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::support::{Scratch, copy_folder, demo, lines, repository};

const REPORT: &str = "run/report.html";

fn data(page: &str) -> Value {
    let after_tag = page.split_once(r#"<script id="data" type="application/json">"#).unwrap().1;
    serde_json::from_str(after_tag.split_once("</script>").unwrap().0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn whole(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn assert_parts_add_up(text: &Value) {
    let parts = &text["mentions"][0]["parts"];
    assert_eq!(Some(list(&parts[0]).iter().map(whole).sum()), parts[1].as_i64(), "{text}");
}

/// Runs a script of `browser/`.
pub fn node(script: &str, arguments: &[PathBuf]) {
    let output =
        Command::new("node").arg(repository(&format!("tests/browser/{script}"))).args(arguments).output();
    let output = output.expect("these tests need Node, and `npm ci` at the top of the repository");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn in_chromium(scratch: &Scratch, check: &str, runs: &[&str]) {
    node(
        "check.js",
        &Vec::from_iter([check.into()].into_iter().chain(runs.iter().map(|run| scratch.path(run)))),
    );
}

/// With the demo of reviews as `reviews.csv`, and its fit, which is done once for all tests.
pub fn reviews() -> Scratch {
    static RUN: OnceLock<PathBuf> = OnceLock::new();
    let scratch = Scratch::new();
    std::fs::copy(repository("fixtures/reviews.csv"), scratch.path("reviews.csv")).unwrap();
    let run = RUN.get_or_init(|| {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-run");
        scratch.ok("fit reviews.csv --rating rating --date date --group branch");
        _ = std::fs::remove_dir_all(&kept);
        copy_folder(&scratch.path("run"), &kept);
        kept
    });
    copy_folder(run, &scratch.path("run"));
    scratch
}

#[test]
fn the_report_holds_every_text_with_its_topic_and_parts() {
    let scratch = Scratch::fitted();
    let (page, documents) = (scratch.read(REPORT), scratch.documents());
    assert!(page.contains(r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none';"#));
    let data = data(&page);
    assert_eq!(list(&data["texts"]).len(), documents.len());
    for text in list(&data["texts"]) {
        let document = &documents[whole(&text["row"]) as usize];
        assert_eq!([&text["text"], &text["topics"][0][0]], [&json!(document.text), &json!(document.topic)]);
        assert_parts_add_up(text);
    }
    assert_eq!(scratch.ok("report run --threads 1"), "Wrote run/report.html, with the texts.\n");
    assert!(scratch.read(REPORT) == page);
}

#[test]
fn no_report_removes_an_old_one_until_one_is_asked_for() {
    let scratch = Scratch::fitted();
    assert!(scratch.ok("fit demo.csv -k 8").contains("Open run/report.html"));
    assert!(!scratch.ok("fit demo.csv -k 8 --no-report").contains("report.html"));
    scratch.ok("edit run merge 0 1");
    assert!(!scratch.path(REPORT).exists());
    scratch.ok("report run");
    scratch.ok("edit run rename 0 Parcels");
    assert_eq!(data(&scratch.read(REPORT))["topics"][0]["name"], "Parcels");
}

#[test]
fn a_report_written_elsewhere_changes_nothing_else() {
    let scratch = Scratch::fitted();
    let before = scratch.snapshot();
    assert_eq!(scratch.ok("report run --no-texts -o wide.html"), "Wrote wide.html, without the texts.\n");
    assert_eq!(data(&scratch.read("wide.html"))["redacted"], true);
    scratch.fails("report run -o demo.csv", "end it in .html");
    scratch.fails("report run -o missing/report.html", "cannot write missing/report.html");
    scratch.fails("report elsewhere", "no whyclust run");
    assert!(scratch.snapshot() == before);
    scratch.ok("edit run rename 0 Parcels");
    assert_eq!(data(&scratch.read(REPORT))["redacted"], false);
}

#[test]
fn no_texts_leaves_only_words_that_several_texts_share_even_after_an_edit() {
    let scratch = Scratch::new();
    let mut texts = demo("message");
    texts.extend(vec!["Zebediah Quillfeather owes 4417".to_owned(); 400]);
    let endings = [
        "",
        " now",
        " today",
        ", sorry",
        " at once",
        ". Sent from my phone, so please excuse any typing errors",
    ];
    texts.extend(
        endings.map(|ending| format!("Refund Ms Oriana Thistlewood, refund Thistlewood please{ending}")),
    );
    scratch.texts("secret-source.jsonl", &texts);
    scratch.ok("fit secret-source.jsonl --unit text -k 12");
    assert!(["zebediah", "quillfeather", "owes"].iter().any(|word| scratch.topics()[0].name.contains(word)));
    assert!(
        scratch.topics().iter().any(|topic| topic
            .keywords
            .iter()
            .take(12)
            .any(|word| word.word == "thistlewood"))
    );
    let mut uses = HashMap::<String, Vec<String>>::new();
    for document in scratch.documents() {
        for word in &document.words {
            uses.entry(word.text.to_lowercase()).or_default().extend(document.text.clone());
        }
    }

    scratch.ok("report run --no-texts -o ./run/report.html");
    scratch.ok("edit run rename 1 Parcels");
    let page = scratch.read(REPORT);
    let data = data(&page);
    assert!(
        ["zebediah", "quillfeather", "thistlewood", "secret-source"]
            .iter()
            .all(|word| !page.to_lowercase().contains(word))
    );
    assert!(texts.iter().filter(|text| text.contains(' ')).all(|text| !page.contains(text)));
    assert!(list(&data["texts"]).is_empty() && list(&data["dots"]).iter().all(|dot| dot[4].is_null()));
    let topics = list(&data["topics"]);
    assert_eq!([&topics[0]["name"], &topics[1]["name"]], ["Topic 0", "Parcels"]);
    let lists =
        topics.iter().flat_map(|topic| [&topic["words"], &topic["keywords"], &topic["nearest"]["words"]]);
    let words: Vec<&Value> = lists.flat_map(list).collect();
    assert!(words.len() > 60);
    for word in words {
        let texts = &uses[word["word"].as_str().unwrap()];
        assert!(std::collections::HashSet::<&String>::from_iter(texts).len() >= 5, "{word}");
    }
    scratch.ok("report run");
    assert!(scratch.read(REPORT).contains("Quillfeather"));
}

#[test]
fn no_texts_keeps_the_findings_of_reviews_and_none_of_their_clauses() {
    let scratch = reviews();
    scratch.ok("report run --no-texts -o wide.html");
    let (page, documents) = (scratch.read("wide.html"), lines(&scratch.read("run/documents.jsonl")));
    let clauses = documents.iter().flat_map(|own| own.mentions.iter().map(|mention| own.text_of(mention)));
    let (clauses, data) =
        (Vec::from_iter(clauses.filter(|clause| clause.split(' ').count() > 3)), data(&page));
    let written = data.to_string();
    assert!(clauses.len() > 500 && clauses.iter().all(|clause| !written.contains(clause.as_str())));
    assert!(list(&data["findings"]).len() >= 4 && list(&data["tallies"]).is_empty());
}

/// 1,100 texts of some 3,300 bytes, which is more than the page has room for, in 300 groups.
fn long_texts() -> Scratch {
    let (scratch, messages) = (Scratch::new(), demo("message"));
    let line = |row: usize| {
        let text = format!("{row} {}", format!("{} ", messages[row % messages.len()]).repeat(400));
        format!("{}\n", json!({"text": text.chars().take(3300).collect::<String>(), "shop": row % 300}))
    };
    scratch.write("long.jsonl", (0..1100).map(line).collect::<String>());
    scratch.ok("fit long.jsonl --model tfidf --method kmeans -k 6 --phrases 1 --group shop");
    scratch
}

#[test]
fn a_large_corpus_shows_a_sample_with_true_counts() {
    let scratch = long_texts();
    let rows = |data: &Value| list(&data["texts"]).iter().map(|text| whole(&text["row"])).collect::<Vec<_>>();
    let shown = rows(&data(&scratch.read(REPORT)));
    let absent = (0..1100).find(|row| !shown.contains(row)).unwrap();
    scratch.ok(&format!("edit run move {absent} 5"));

    let page = scratch.read(REPORT);
    let (data, topics) = (data(&page), scratch.topics());
    let shown = rows(&data);
    assert!(page.len() < 10_000_000 && shown.len() < 1100 && shown.contains(&absent));
    assert_eq!([&data["totals"]["texts"], &data["totals"]["distinct"]], [1100, 1100]);
    list(&data["texts"]).iter().for_each(assert_parts_add_up);
    assert!(
        list(&data["texts"])
            .iter()
            .any(|text| text["cut"] == true && whole(&text["mentions"][0]["later"]) > 0)
    );
    let shops = list(&data["breakdowns"][0]["counts"]);
    assert_eq!(shops.len(), 201);
    for (place, (topic, listed)) in topics.iter().zip(list(&data["topics"])).enumerate() {
        let counted: i64 = shops.iter().map(|counts| whole(&counts[place])).sum();
        assert_eq!([whole(&listed["size"]), counted], [topic.size as i64; 2]);
        assert_eq!(
            [&listed["examples"], &listed["borderline"]],
            [&json!(topic.examples), &json!(topic.borderline)]
        );
        assert!(topic.examples.iter().chain(&topic.borderline).all(|&row| shown.contains(&(row as i64))));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_reader_goes_from_topic_to_word_to_text_and_searches() {
    in_chromium(&Scratch::fitted(), "explore", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn findings_mentions_filters_and_saved_charts_agree_with_the_run() {
    in_chromium(&reviews(), "feedback", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn direction_punctuation_and_copies_do_not_hide_a_text() {
    let scratch = Scratch::new();
    let english =
        ["I'm owed a refund.", "Where is my refund", "Im sure: my “refund” is late!", "Thanks", "Thanks"];
    scratch.texts("english.jsonl", &english);
    let arabic = std::fs::read_to_string(repository("fixtures/cases/right_to_left.jsonl")).unwrap();
    scratch.write("both.jsonl", arabic + &scratch.read("english.jsonl"));
    scratch.ok("fit both.jsonl --model tfidf --unit text -k 3");
    in_chromium(&scratch, "writing", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn close_calls_are_listed_and_wide_tables_are_not_cut_off_on_paper() {
    let scratch = Scratch::new();
    let line = |(row, text): (usize, &String)| {
        let (shop, date) = (
            format!("The shop with a long name, number {}", row % 45),
            format!("{}-{:02}-01", 2020 + row % 3, 1 + row / 32),
        );
        format!("{}\n", json!({"text": text, "shop": shop, "date": date}))
    };
    scratch.write("shops.jsonl", String::from_iter(demo("message").iter().enumerate().map(line)));
    scratch.ok("fit shops.jsonl --text text --model tfidf -k 6 --group shop --date date --period month");
    std::fs::copy(repository("fixtures/reviews.csv"), scratch.path("reviews.csv")).unwrap();
    scratch.ok("add run reviews.csv");
    scratch.ok(&format!("edit run rename 0 '{}'", "A name that goes on and on ".repeat(3)));
    in_chromium(&scratch, "mixedUp", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn markup_and_template_syntax_show_as_typed() {
    let hostile = [
        "refund </script><script>alert(1)</script now",
        "<!-- <script> <b>my</b> parcel <img src=x onerror=alert(2)> &amp; &lt;",
        "{{ 7*7 }} ${alert(3)} <%= x %> {data} $& \\u003c \\ \"password\" (.*",
        "👩‍👩‍👧 𝔪𝔶 refund 😀 for the café \u{2028} never came\r\n\tat all",
        "ההזמנה שלי לא הגיעה, order 12345!",
        &format!("<iframe src=\"x\"> {}", "long".repeat(80)),
    ];
    let texts = hostile.into_iter().map(String::from).chain(demo("message").into_iter().take(40));
    let line = |(row, text): (usize, String)| {
        format!("{}\n", json!({"text": text, "<b>": (["<img src=x>", "=1+1"][row % 2])}))
    };
    let scratch = Scratch::new();
    scratch.write("a&amp;{{b}}.jsonl", texts.enumerate().map(line).collect::<String>());
    scratch.ok("fit 'a&amp;{{b}}.jsonl' --text text --group '<b>' --unit text -k 3");
    scratch.ok("edit run rename 0 '</title><img src=x> {{name}}'");
    in_chromium(&scratch, "asTyped", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn an_edited_run_shows_its_moved_row() {
    let scratch = Scratch::fitted();
    let row = scratch.topics()[0].examples[0];
    for edit in ["merge 1 2", "split 3", &format!("move {row} 7")] {
        scratch.ok(&format!("edit run {edit}"));
    }
    in_chromium(&scratch, "moved", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn every_screen_of_an_unusual_run_works() {
    let scratch = Scratch::fitted();
    scratch.texts("one.jsonl", &["refund"]);
    scratch.texts("few.jsonl", &demo("message")[..5]);
    scratch.write("known.txt", "Astronomy: telescope, galaxy\n");
    scratch.ok("embed demo.csv -o demo.npy");
    scratch.ok("report run --no-texts");
    let runs = [
        ("one", "one.jsonl"),
        ("none", "few.jsonl --method density"),
        ("empty", "few.jsonl --topics known.txt"),
        ("noise", "demo.csv --vectors demo.npy --method density --label label --date date --group channel"),
        ("many", "demo.csv --model tfidf --method kmeans -k 300"),
    ];
    runs.iter().for_each(|(run, fit)| _ = scratch.ok(&format!("fit {fit} -o {run}")));
    in_chromium(&scratch, "crawl", &[&["run"], &runs.map(|(run, _)| run)[..]].concat());
}
