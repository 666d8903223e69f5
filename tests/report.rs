//! `report.html`. The tests that need a browser make runs here and check them in `browser/check.js`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::{Value, json};
use whyclust::{Document, Row};

use crate::respondents::save_two_boxes;
use crate::support::{Scratch, copy_folder, demo, lines, repository, without_preferences};
use crate::workbench::{Workbench, write_wave};

const REPORT: &str = "run/report.html";

/// The JSON that a page's script draws from.
pub fn data(page: &str) -> Value {
    let (_, after_tag) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    let (data, _) = after_tag.split_once("</script>").unwrap();
    serde_json::from_str(data).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A whole number. The page leaves out some that are 0.
fn whole(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn row_of(text: &Value) -> Row {
    Row(whole(&text["row"]) as usize)
}

/// Checks that the rounded scores of a text's first mention add up to its rounded margin.
fn assert_parts_add_up(text: &Value) {
    let parts = &text["mentions"][0]["parts"];
    let sum: i64 = list(&parts[0]).iter().map(whole).sum();
    assert_eq!(parts[1].as_i64(), Some(sum), "{text}");
}

fn json_lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

/// Runs a script of `browser/`.
pub fn node(script: &str, arguments: &[PathBuf]) {
    let script = repository(&format!("tests/browser/{script}"));
    let output = without_preferences(&mut Command::new("node")).arg(script).args(arguments).output();
    let output = output.expect("these tests need Node, and `npm ci` at the top of the repository");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn in_chromium(scratch: &Scratch, check: &str, runs: &[&str]) {
    let mut arguments = vec![PathBuf::from(check)];
    arguments.extend(runs.iter().map(|run| scratch.path(run)));
    node("check.js", &arguments);
}

/// With a run that `fit` makes once for all tests, and that is kept under a name.
fn with_kept_run(run: &OnceLock<PathBuf>, name: &str, fit: impl FnOnce(&Scratch)) -> Scratch {
    let scratch = Scratch::new();
    let run = run.get_or_init(|| {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fit(&scratch);
        _ = std::fs::remove_dir_all(&kept);
        copy_folder(&scratch.path("run"), &kept);
        kept
    });
    copy_folder(run, &scratch.path("run"));
    scratch
}

/// With the reviews fitted and their report written.
pub fn reviews() -> Scratch {
    static RUN: OnceLock<PathBuf> = OnceLock::new();
    with_kept_run(&RUN, "browser-run", |scratch| {
        scratch.ok("fit reviews.csv --rating rating --date date --group branch");
    })
}

/// The same with a closed frame, which leaves some of their subjects out.
pub fn closed_reviews() -> Scratch {
    static RUN: OnceLock<PathBuf> = OnceLock::new();
    with_kept_run(&RUN, "closed-browser-run", |scratch| {
        scratch.write("frame.txt", "Bed\nBreakfast\nParking\nStaff\nSwimming\nWifi\n");
        scratch.ok("fit reviews.csv --topics frame.txt --closed --rating rating --date date --group branch");
    })
}

/// The reviews in a closed frame. Each has another weight, which is far higher for low ratings, and most have an outcome.
pub fn weighted_reviews() -> Scratch {
    let scratch = Scratch::reviewed();
    let reviews = scratch.grid("reviews.csv");
    let ratings = reviews.column("rating");
    let is_unhappy = |line: usize| ratings[line].parse::<u8>().unwrap() <= 2;
    let weight = |line: usize| if is_unhappy(line) { 2.0 } else { 0.5 } + line as f64 / 997.0;
    let status = |line: usize| match line % 9 {
        0 => "",
        1..=6 if is_unhappy(line) => "churned",
        7 => "paused",
        _ => "active",
    };
    let grid =
        reviews.with("w", |line| weight(line).to_string()).with("status", |line| status(line).to_string());
    scratch.save("weighted.csv", &grid);
    scratch.write("frame.txt", "Bed\nBreakfast\nParking\nStaff\nWifi\n");
    scratch.ok("fit weighted.csv --text review --topics frame.txt --closed --rating rating --date date --group branch \
         --weight w --outcome status=churned");
    scratch
}

#[test]
fn texts_that_were_coded_one_by_one_share_a_line_of_the_commands() {
    let scratch = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    for row in 0..3 {
        let lesson = json!({"edit": {"request": {"learn": {"rows": [[row, [0]]]}}}});
        workbench.result(&workbench.basis(), lesson);
    }
    let state = workbench.state();
    assert_eq!(list(&state["run"]["report"]["commands"])[1..], ["# learn (1 coded row), 3 times"]);
}

#[test]
fn the_report_holds_every_text_with_its_topic_and_parts() {
    let scratch = Scratch::fitted();
    let page = scratch.read(REPORT);
    assert!(page.contains(r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none';"#));

    let data = data(&page);
    let documents = scratch.documents();
    assert_eq!(list(&data["texts"]).len(), documents.len());
    for text in list(&data["texts"]) {
        let document = &documents[row_of(text).0];
        assert_eq!(text["text"], json!(document.text));
        assert_eq!(text["topics"][0][0], json!(document.topic));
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
    let data = data(&scratch.read(REPORT));
    assert_eq!(data.get("redacted"), None);
    assert_eq!(list(&data["texts"]).len(), 380);
}

/// The demo's messages, many copies of a text that names a person, and six like texts that name another.
fn texts_with_names() -> Vec<String> {
    let mut texts = demo("message");
    texts.extend(vec!["Zebediah Quillfeather owes 4417".to_owned(); 400]);
    let signature = ". Sent from my phone, so please excuse any typing errors";
    for ending in ["", " now", " today", ", sorry", " at once", signature] {
        texts.push(format!("Refund Ms Oriana Thistlewood, refund Thistlewood please{ending}"));
    }
    texts
}

/// The distinct texts that have each word, in lower case.
fn texts_by_word(documents: &[Document]) -> HashMap<String, HashSet<String>> {
    let mut texts = HashMap::<String, HashSet<String>>::new();
    for document in documents {
        for word in &document.words {
            texts.entry(word.text.to_lowercase()).or_default().extend(document.text.clone());
        }
    }
    texts
}

/// The words in all lists of a page's topics.
fn topic_words(data: &Value) -> Vec<&str> {
    let mut words = Vec::new();
    for topic in list(&data["topics"]) {
        for scored_words in [&topic["words"], &topic["keywords"], &topic["nearest"]["words"]] {
            words.extend(list(scored_words).iter().map(|scored| scored["word"].as_str().unwrap()));
        }
    }
    words
}

#[test]
fn no_texts_leaves_only_words_that_several_texts_share_even_after_an_edit() {
    let scratch = Scratch::new();
    let texts = texts_with_names();
    scratch.texts("secret-source.jsonl", &texts);
    scratch.ok("fit secret-source.jsonl --unit text -k 12");
    // The run's own results do show the names.
    let topics = scratch.topics();
    assert!(["zebediah", "quillfeather", "owes"].iter().any(|word| topics[0].name.contains(word)));
    let mut top_keywords = topics.iter().flat_map(|topic| topic.keywords.iter().take(12));
    assert!(top_keywords.any(|keyword| keyword.word == "thistlewood"));
    let texts_by_word = texts_by_word(&scratch.documents());

    scratch.ok("report run --no-texts -o ./run/report.html");
    scratch.ok("edit run rename 1 Parcels");
    let page = scratch.read(REPORT);
    for secret in ["zebediah", "quillfeather", "thistlewood", "secret-source"] {
        assert!(!page.to_lowercase().contains(secret), "{secret}");
    }
    for text in texts.iter().filter(|text| text.contains(' ')) {
        assert!(!page.contains(text), "{text}");
    }

    let data = data(&page);
    assert!(list(&data["texts"]).is_empty());
    assert!(list(&data["dots"]).is_empty());
    assert_eq!(data["topics"][0]["name"], "Topic 0");
    assert_eq!(data["topics"][1]["name"], "Parcels");
    let words = topic_words(&data);
    assert!(words.len() > 60);
    for word in words {
        assert!(texts_by_word[word].len() >= 5, "{word}");
    }

    scratch.ok("report run");
    assert!(scratch.read(REPORT).contains("Quillfeather"));
}

#[test]
fn no_texts_keeps_the_findings_of_reviews_and_none_of_their_clauses() {
    let scratch = reviews();
    scratch.ok("report run --no-texts -o wide.html");
    let mut clauses = Vec::new();
    for document in lines(&scratch.read("run/documents.jsonl")) {
        clauses.extend(document.mentions.iter().map(|mention| document.text_of(mention)));
    }
    clauses.retain(|clause| clause.split(' ').count() > 3);
    assert!(clauses.len() > 500);

    let data = data(&scratch.read("wide.html"));
    let written = data.to_string();
    for clause in &clauses {
        assert!(!written.contains(clause), "{clause}");
    }
    assert!(list(&data["findings"]).len() >= 4);
    assert!(list(&data["tallies"]).is_empty());
}

/// 1,100 texts of some 3,300 bytes, which is more than the page has room for, in 300 groups.
fn long_texts() -> Scratch {
    let scratch = Scratch::new();
    let messages = demo("message");
    let line = |row: usize| {
        let repeated = format!("{} ", messages[row % messages.len()]).repeat(400);
        let text: String = format!("{row} {repeated}").chars().take(3300).collect();
        json!({"text": text, "shop": row % 300})
    };
    scratch.write("long.jsonl", json_lines((0..1100).map(line)));
    scratch.ok("fit long.jsonl --model tfidf --method kmeans -k 6 --phrases 1 --group shop");
    scratch
}

fn shown_rows(data: &Value) -> Vec<Row> {
    list(&data["texts"]).iter().map(row_of).collect()
}

#[test]
fn a_large_corpus_shows_a_sample_with_true_counts() {
    let scratch = long_texts();
    let shown_before = shown_rows(&data(&scratch.read(REPORT)));
    let moved_row = Row::first(1100).find(|row| !shown_before.contains(row)).unwrap();
    scratch.ok(&format!("edit run move {moved_row} 5"));

    let page = scratch.read(REPORT);
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    let data = data(&page);
    let shown = shown_rows(&data);
    assert!(shown.len() < 1100);
    assert!(shown.contains(&moved_row));
    assert_eq!(data["totals"]["texts"], 1100);
    assert_eq!(data["totals"]["distinct"], 1100);
    let texts = list(&data["texts"]);
    for text in texts {
        assert_parts_add_up(text);
    }
    assert!(texts.iter().any(|text| text["cut"] == true && whole(&text["mentions"][0]["later"]) > 0));

    let shops = list(&data["breakdowns"][0]["counts"]);
    assert_eq!(shops.len(), 201);
    assert_eq!(list(&data["slices"]).len(), 40);
    for (position, (topic, listed)) in scratch.topics().iter().zip(list(&data["topics"])).enumerate() {
        let in_all_shops: i64 = shops.iter().map(|counts| whole(&counts[position])).sum();
        assert_eq!(in_all_shops, topic.size as i64);
        assert_eq!(whole(&listed["size"]), topic.size as i64);
        assert_eq!(listed["examples"], json!(topic.examples));
        assert_eq!(listed["borderline"], json!(topic.borderline));
        assert!(topic.examples.iter().chain(&topic.borderline).all(|row| shown.contains(row)));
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
fn under_a_filter_each_figure_and_saved_file_says_what_it_counts() {
    in_chromium(&reviews(), "underFilters", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_list_of_several_boxes_names_its_respondents() {
    let scratch = Scratch::new();
    save_two_boxes(&scratch);
    scratch.ok("fit boxes.csv --stack --text first --text second --rating rating --group source_column");
    in_chromium(&scratch, "respondents", &["run"]);
    in_chromium(&scratch, "crawl", &["run"]);
}

/// The reviews, with the unhappy ones later. The first month has two, and one day has sixty.
pub fn reviews_with_a_story() -> Scratch {
    let scratch = Scratch::new();
    let mut reviews = scratch.grid("reviews.csv");
    let ratings = reviews.column("rating");
    for (line, rating) in ratings.iter().enumerate() {
        let is_late = (rating.as_str() <= "3") == (line % 5 > 0);
        let date = match line {
            0..2 => "2025-02-20".into(),
            2..62 => "2025-06-10".into(),
            _ => format!("2025-{:02}-{:02}", 3 + 4 * usize::from(is_late) + line % 4, 1 + line / 4 % 28),
        };
        reviews.set(line, "date", &date);
    }
    scratch.save("story.csv", &reviews);
    scratch.ok("fit story.csv --text review --rating rating --date date --period month --group branch");
    scratch
}

#[test]
#[ignore = "needs Chromium"]
fn an_overall_finding_adds_up_a_spike_opens_its_days_and_a_thin_month_sets_no_scale() {
    in_chromium(&reviews_with_a_story(), "story", &["run"]);
}

#[test]
fn a_group_has_the_findings_marks_and_costs_of_its_own_rows() {
    let scratch = reviews();
    let report = data(&scratch.read(REPORT));
    let place_of =
        |name: &str| list(&report["breakdowns"]).iter().position(|other| other["column"] == name).unwrap();
    let branches = &report["breakdowns"][place_of("branch")];
    assert_eq!(list(&report["slices"]).len(), list(&branches["names"]).len());
    let workbench = Workbench::open(&scratch, "run");
    let slice_of = |bins: &Value| workbench.result(&workbench.basis(), json!({"slice": bins}));
    for slice in list(&report["slices"]) {
        assert_eq!(slice["rating"]["rated"], branches["sizes"][whole(&slice["bins"][0][1]) as usize]);
        assert_eq!(slice["marks"][place_of("branch")], json!([]));
        assert!(!slice["caveats"].to_string().contains("by branch"));
        assert_eq!(slice_of(&slice["bins"])["findings"], slice["findings"]);
    }
    let dates = &report["breakdowns"][place_of("date")];
    let of_all_dates = slice_of(&json!([[place_of("date"), 0, list(&dates["names"]).len() - 1]]));
    assert_eq!(of_all_dates["marks"][place_of("date")], dates["differences"]);
    assert!(list(&dates["differences"]).iter().any(|mark| mark[4] == 1), "a mark on complaints");
    assert_eq!(slice_of(&json!([[place_of("rating"), 0, 2]]))["ratings"], json!([]));
    assert!(slice_of(&json!([[9, 0, 0]])).is_null());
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
    let mut rows = Vec::new();
    for (row, text) in demo("message").iter().enumerate() {
        let shop = format!("The shop with a long name, number {}", row % 45);
        let date = format!("{}-{:02}-01", 2020 + row % 3, 1 + row / 32);
        rows.push(json!({"text": text, "shop": shop, "date": date}));
    }
    scratch.write("shops.jsonl", json_lines(rows));
    scratch.ok("fit shops.jsonl --text text --model tfidf -k 6 --group shop --date date --period month");
    scratch.ok("add run reviews.csv --blank shop");
    scratch.ok(&format!("edit run rename 0 '{}'", "A name that goes on and on ".repeat(3)));
    in_chromium(&scratch, "mixedUp", &["run"]);
}

#[test]
#[ignore = "needs Chromium"]
fn markup_and_template_syntax_show_as_typed() {
    let with_markup = [
        "refund </script><script>alert(1)</script now",
        "<!-- <script> <b>my</b> parcel <img src=x onerror=alert(2)> &amp; &lt;",
        "{{ 7*7 }} ${alert(3)} <%= x %> {data} $& \\u003c \\ \"password\" (.*",
        "👩‍👩‍👧 𝔪𝔶 refund 😀 for the café \u{2028} never came\r\n\tat all",
        "ההזמנה שלי לא הגיעה, order 12345!",
        &format!("<iframe src=\"x\"> {}", "long".repeat(80)),
    ];
    let texts = with_markup.into_iter().map(String::from).chain(demo("message").into_iter().take(40));
    let groups = ["<img src=x>", "=1+1"];
    let rows = texts.enumerate().map(|(row, text)| json!({"text": text, "<b>": groups[row % 2]}));
    let scratch = Scratch::new();
    scratch.write("a&amp;{{b}}.jsonl", json_lines(rows));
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
fn a_closed_frame_shows_its_rules_and_what_is_not_coded_also_in_the_copy_for_sharing() {
    let scratch = closed_reviews();
    write_wave(&scratch);
    scratch.ok("add run wave.csv");
    scratch.ok("edit run add Mattress --must bed");
    copy_folder(&scratch.path("run"), &scratch.path("shared"));
    scratch.ok("report shared --no-texts");
    in_chromium(&scratch, "codeRules", &["run"]);
    in_chromium(&scratch, "notCoded", &["run", "shared"]);
    in_chromium(&scratch, "crawl", &["run", "shared"]);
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
    let mut runs = vec!["run"];
    for (run, arguments) in [
        ("one", "one.jsonl"),
        ("none", "few.jsonl --method density"),
        ("empty", "few.jsonl --topics known.txt"),
        ("noise", "demo.csv --vectors demo.npy --method density --label label --date date --group channel"),
        ("many", "demo.csv --model tfidf --method kmeans -k 300"),
    ] {
        scratch.ok(&format!("fit {arguments} -o {run}"));
        runs.push(run);
    }
    in_chromium(&scratch, "crawl", &runs);
    in_chromium(&scratch, "manyTopics", &["many"]);
}
