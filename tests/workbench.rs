//! `whyclust open`. Its guards are tested here over HTTP, and its screens in `browser/workbench.js`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::report::{data, node, reviews};
use crate::support::{Scratch, copy_folder};

/// A running workbench, which is killed when this is dropped.
pub struct Workbench {
    process: Child,
    pub host: String,
    pub token: String,
}

/// The answer to an HTTP request.
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// The run that a tab shows, and the revision of it that the tab last saw. The default names no run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Basis {
    pub run: Option<String>,
    pub revision: Option<String>,
}

impl Basis {
    /// That of a tab which shows this state.
    pub fn of(state: &Value) -> Self {
        let field = |name: &str| state["run"][name].as_str().map(String::from);
        Self { run: field("folder"), revision: field("revision") }
    }

    /// The body of a call.
    pub fn envelope(&self, call: Value) -> String {
        json!({"run": self.run, "revision": self.revision, "call": call}).to_string()
    }

    /// The query of a download. The folder's name must need no escaping.
    pub fn query(&self) -> String {
        let run = self.run.as_deref().unwrap_or_default();
        let revision = self.revision.as_deref().unwrap_or_default();
        format!("run={run}&revision={revision}")
    }
}

impl Workbench {
    /// Starts one in the scratch folder: on a run, on an input or, with an empty path, on nothing.
    pub fn open(scratch: &Scratch, path: &str) -> Self {
        let mut command = scratch.command(&format!("open {path} --no-browser"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { process, host: host.into(), token: token.trim_end_matches('/').into() }
    }

    pub fn port(&self) -> u16 {
        let (_, port) = self.host.split_once(':').unwrap();
        port.parse().unwrap()
    }

    /// Sends a request as it is written, with `HOST` and `TOKEN` filled in.
    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> Answer {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        let request = head.replace("HOST", &self.host).replace("TOKEN", &self.token) + body;
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();

        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Answer { status, head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &["Host: HOST"], "")
    }

    /// Posts as the page does, and returns the status and the JSON of the answer.
    pub fn post(&self, path: &str, body: &str) -> (u16, Value) {
        let headers = ["Host: HOST", "Origin: http://HOST", &format!("Content-Length: {}", body.len())];
        let answer = self.send(&format!("POST /TOKEN/{path}"), &headers, body);
        (answer.status, serde_json::from_str(&answer.body).unwrap())
    }

    /// The status and the JSON of the answer to a call.
    pub fn call(&self, basis: &Basis, call: Value) -> (u16, Value) {
        self.post("call", &basis.envelope(call))
    }

    /// The result of a call that must succeed.
    pub fn result(&self, basis: &Basis, call: Value) -> Value {
        let (status, mut answer) = self.call(basis, call);
        assert_eq!(status, 200, "{answer}");
        answer["result"].take()
    }

    /// The state of the run that was last open.
    pub fn state(&self) -> Value {
        self.result(&Basis::default(), json!("state"))
    }

    /// The basis of a tab that has just been loaded.
    pub fn basis(&self) -> Basis {
        Basis::of(&self.state())
    }

    /// Drops a file on the page, and returns the number by which calls name it.
    pub fn upload(&self, name: &str, contents: &str) -> Value {
        let (status, mut answer) = self.post(&format!("upload?name={name}"), contents);
        assert_eq!(status, 200, "{answer}");
        answer["result"].take()
    }

    pub fn download(&self, basis: &Basis, name: &str) -> Answer {
        self.get(&format!("/TOKEN/download/{name}?{}", basis.query()))
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The call that renames topic 0.
fn rename(name: &str) -> Value {
    json!({"edit": {"request": {"rename": {"topic": 0, "name": name}}}})
}

fn merge(topics: [usize; 2]) -> Value {
    json!({"edit": {"request": {"merge": {"topics": topics}}}})
}

#[test]
fn nothing_is_served_without_the_token_or_to_another_host_or_origin() {
    let scratch = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    let other = Workbench::open(&scratch, "");
    assert!(workbench.host.starts_with("127.0.0.1:"));
    assert_eq!(workbench.token.len(), 32);
    #[cfg(target_os = "linux")]
    {
        let listening = format!(" 0100007F:{:04X} 00000000:0000 0A ", workbench.port());
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
    }

    let basis = workbench.basis();
    for path in ["", "progress", &format!("download/documents.csv?{}", basis.query())] {
        assert_eq!(workbench.get(&format!("/TOKEN/{path}")).status, 200);
        for token in ["", "/", "/x", "/TOKEN0", &format!("/{}", other.token)] {
            let answer = workbench.get(&format!("{token}/{path}"));
            assert_eq!(answer.status, 403, "{token}/{path}");
            assert!(!(answer.head + &answer.body).contains(&workbench.token));
        }
    }

    let edit = basis.envelope(rename("Changed"));
    let length = format!("Content-Length: {}", edit.len());
    let strangers: [&[&str]; 9] = [
        &[],
        &["Host: elsewhere.test"],
        &["Host: HOST", "Host: elsewhere.test"],
        &["Host: HOST", "Origin: http://elsewhere.test"],
        &["Host: HOST", &format!("Origin: http://{}", other.host)],
        &["Host: HOST", "Origin: null"],
        &["Host: localhost.elsewhere.test"],
        &["Host: elsewhere.test@localhost"],
        &["Host: localhost:9000", "Origin: http://localhost:9001"],
    ];
    for headers in strangers {
        assert_eq!(workbench.send("GET /TOKEN/", headers, "").status, 403, "{headers:?}");
        let with_length = [headers, &[&length]].concat();
        assert_eq!(workbench.send("POST /TOKEN/call", &with_length, &edit).status, 403, "{headers:?}");
    }
    assert_eq!(workbench.state()["run"]["steps"], json!([]));
}

#[test]
fn it_answers_to_any_name_of_this_computer_on_any_port() {
    let scratch = Scratch::new();
    let workbench = Workbench::open(&scratch, "");
    for host in ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost"] {
        let headers = [&*format!("Host: {host}"), &format!("Origin: http://{host}")];
        assert_eq!(workbench.send("GET /TOKEN/", &headers, "").status, 200, "{host}");
        assert_eq!(workbench.send("GET /wrong/", &headers, "").status, 403, "{host}");
        let redirect = workbench.send("GET /TOKEN", &headers, "").head;
        assert!(redirect.contains(&format!("location: /{}/", workbench.token)), "{redirect}");
    }
}

#[test]
fn the_page_may_run_only_its_own_script_and_ask_only_its_own_server() {
    let scratch = Scratch::new();
    let Answer { head, .. } = Workbench::open(&scratch, "").get("/TOKEN/");
    let policy = head.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
    let rules: Vec<&str> = policy.split("; ").collect();
    for rule in ["default-src 'none'", "connect-src 'self'", "form-action 'none'", "frame-ancestors 'none'"] {
        assert!(rules.contains(&rule), "{policy}");
    }
    let scripts = rules.iter().find_map(|rule| rule.strip_prefix("script-src ")).unwrap();
    assert!(scripts.split(' ').all(|source| source.starts_with("'sha256-")), "{policy}");
    assert!(head.contains("cache-control: no-store"));
    assert!(!head.contains("access-control"));
}

#[test]
fn no_request_can_name_a_path() {
    let scratch = Scratch::fitted();
    let outside = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    let basis = workbench.basis();
    let paths = [
        "demo.csv",
        "run/topics.json",
        "download/topics.json",
        "download/../demo.csv",
        "download/..%2Fdemo.csv",
    ];
    for path in paths {
        let status = workbench.get(&format!("/TOKEN/{path}?{}", basis.query())).status;
        assert!(matches!(status, 404 | 422), "{path} gets {status}");
    }

    let (status, answer) = workbench.call(&Basis::default(), json!({"open": {"name": outside.path("run")}}));
    assert_eq!(status, 422);
    assert_eq!(answer["error"], "the working folder has no such run");

    // The two runs are equal, so the revision is right for the one outside too.
    let of_outside = Basis { run: outside.path("run").to_str().map(String::from), ..basis };
    let (status, answer) = workbench.call(&of_outside, rename("Changed"));
    assert_eq!(status, 422, "{answer}");
    assert_eq!(workbench.download(&of_outside, "documents.csv").status, 422);

    let file = workbench.upload("..%2Fup.txt", "Where is my parcel\nI want a refund\n");
    let state = workbench.result(&Basis::default(), json!({"fit": {"file": file, "choices": {}}}));
    assert_eq!(state["run"]["folder"], "up-topics");
    assert!(scratch.path("up-topics/topics.json").exists());
}

#[test]
fn an_upload_has_the_readers_limit_and_a_bad_request_harms_nothing() {
    let scratch = Scratch::new();
    let workbench = Workbench::open(&scratch, "demo.csv");
    let length = format!("Content-Length: {}", whyclust_corpus::limits::TABLE_BYTES + 1);
    let answer = workbench.send("POST /TOKEN/upload?name=large.csv", &["Host: HOST", &length], "");
    assert_eq!(answer.status, 413);
    assert!(answer.body.contains("MB at most"));

    let (status, _) = workbench.post("call", "{");
    assert_eq!(status, 422);
    let (_, answer) = workbench.call(&workbench.basis(), json!("undo"));
    assert_eq!(answer["error"], "no run is open");

    let look = json!({"look": {"file": workbench.state()["file"], "choices": {}}});
    assert_eq!(workbench.result(&Basis::default(), look)["guesses"]["text"], json!(["message"]));
    scratch.fails("open missing.csv --no-browser", "missing.csv");
    scratch.fails(&format!("open --no-browser --port {}", workbench.port()), "cannot listen on port");
}

#[test]
fn an_edit_is_on_disk_when_it_is_answered_and_no_other_writer_can_undo_it() {
    let scratch = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    let first_basis = workbench.basis();
    workbench.result(&first_basis, rename("Newer"));
    for stale_call in [rename("Older"), json!("undo")] {
        let (status, _) = workbench.call(&first_basis, stale_call);
        assert_eq!(status, 409);
    }
    assert!(scratch.ok("explain run --topic 0").contains("Newer"));
    assert!(scratch.ok("predict run demo.csv").lines().count() > 1);
    scratch.ok("report run -o copy.html");
    scratch.ok("report run -o copy.xlsx");
    assert_eq!(data(&scratch.read("copy.html"))["topics"][0]["name"], "Newer");
    for writer in [
        "edit run rename 0 Other",
        "report run -o run/report.html",
        "open run --no-browser",
        "fit demo.csv -o run",
    ] {
        scratch.fails(writer, "another whyclust has run open for writing");
    }

    workbench.result(&workbench.basis(), rename("Last"));
    drop(workbench);
    assert!(scratch.ok("explain run --topic 0").contains("Last"));
    scratch.ok("edit run undo");
    assert_eq!(scratch.topics()[0].name, "Newer");
}

#[test]
fn two_tabs_on_two_runs_each_act_only_on_their_own() {
    let scratch = Scratch::fitted();
    // A copy has the same revision, so only its folder tells it from the run.
    copy_folder(&scratch.path("run"), &scratch.path("copy"));
    let workbench = Workbench::open(&scratch, "run");
    let fitted = workbench.basis();
    let copy_state = workbench.result(&Basis::default(), json!({"open": {"name": "copy"}}));
    let second_tab = Basis::of(&copy_state);
    assert_eq!(fitted.run.as_deref(), Some("run"));
    assert_eq!(second_tab.run.as_deref(), Some("copy"));
    let copy_frame = workbench.download(&second_tab, "frame.csv").body;
    // This also makes the copy the run that was last open.
    let assert_copy_is_untouched = || {
        let state = workbench.result(&second_tab, json!("state"));
        assert_eq!(Basis::of(&state), second_tab);
        assert_eq!(state["run"]["steps"], json!([]));
        assert_eq!(workbench.download(&second_tab, "frame.csv").body, copy_frame);
    };

    let merged = Basis::of(&workbench.result(&fitted, merge([0, 1])));
    assert_eq!(merged.run, fitted.run);
    assert_copy_is_untouched();
    let renamed = Basis::of(&workbench.result(&merged, rename("Only in the first")));
    assert_eq!(renamed.run, fitted.run);
    assert_copy_is_untouched();
    let frame = workbench.download(&renamed, "frame.csv");
    assert_eq!(frame.status, 200);
    assert!(frame.body.contains("Only in the first"));
    assert_eq!(frame.body.lines().count() + 1, copy_frame.lines().count());
    assert_copy_is_untouched();

    for old_basis in [&fitted, &merged] {
        for stale_call in [merge([2, 3]), rename("Too late"), json!("undo")] {
            let (status, answer) = workbench.call(old_basis, stale_call);
            assert_eq!(status, 409, "{answer}");
        }
        assert_eq!(workbench.download(old_basis, "frame.csv").status, 409);
    }
    assert_copy_is_untouched();
    let state = workbench.result(&fitted, json!("state"));
    assert_eq!(Basis::of(&state), renamed);
    assert_eq!(state["run"]["steps"].as_array().unwrap().len(), 2);

    drop(workbench);
    assert!(scratch.ok("explain run --topic 0").contains("Only in the first"));
    assert!(!scratch.ok("explain copy --topic 0").contains("Only in the first"));
    scratch.ok("explain copy --topic 1");
}

#[test]
fn a_plan_changes_nothing_and_needs_the_runs_revision() {
    let scratch = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    let basis = workbench.basis();
    let file = workbench.upload("other.csv", "sku,note\n17,The lid does not close properly\n");
    let plan = |choices: Value| json!({"plan": {"file": file, "choices": choices}});

    let refused = workbench.result(&basis, plan(json!({})));
    assert!(refused["problem"].as_str().unwrap().contains("with “Text”"), "{refused}");
    assert_eq!(refused["guesses"]["text"], json!(["note"]));
    let (status, answer) = workbench.call(&basis, json!({"add": {"file": file, "choices": {}}}));
    assert_eq!(status, 422);
    assert_eq!(answer["needsChoice"], true);

    let named = json!({"text": ["note"]});
    assert_eq!(workbench.result(&basis, plan(named.clone()))["summary"]["new"], 1);
    assert_eq!(workbench.basis(), basis);
    workbench.result(&basis, json!({"add": {"file": file, "choices": named}}));
    assert_eq!(workbench.call(&basis, plan(named.clone())).0, 409);
    assert_eq!(workbench.result(&workbench.basis(), plan(named))["summary"]["left_out"], 1);
}

fn in_chromium(scratch: &Scratch, check: &str) {
    run_check("workbench.js", scratch, check);
}

/// Runs a check of one of the workbench's scripts in `browser/`.
pub fn run_check(script: &str, scratch: &Scratch, check: &str) {
    node(script, &[check.into(), env!("CARGO_BIN_EXE_whyclust").into(), scratch.path("")]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_file_becomes_a_run() {
    let scratch = reviews();
    let long_text = "a text that takes the model a while to read ".repeat(20);
    let rows: String = (0..4000).map(|row| format!("{row} {long_text}\n")).collect();
    scratch.write("long.csv", format!("text\n{rows}"));
    in_chromium(&scratch, "start");
    assert_eq!(scratch.json("reviews-topics/topics.json")["topics"].as_array().unwrap().len(), 12);
}

#[test]
#[ignore = "needs Chromium"]
fn every_edit_is_made_in_place_and_can_be_taken_back() {
    let scratch = reviews();
    let before = scratch.read("run/documents.jsonl");
    in_chromium(&scratch, "edits");
    assert!(scratch.read("run/documents.jsonl") == before);
}

#[test]
#[ignore = "needs Chromium"]
fn what_a_search_finds_becomes_a_topic_and_any_text_is_explained() {
    let scratch = reviews();
    in_chromium(&scratch, "finding");
    assert!(scratch.named("Soft pillows").mentioned >= 3);
}

/// Writes `wave.csv`: some of the reviews a year later, and complaints about a new subject.
pub fn write_wave(scratch: &Scratch) {
    let mut wave = String::new();
    for line in scratch.read("reviews.csv").lines().take(61) {
        wave += &line.replacen(",2025-", ",2026-", 1);
        wave += "\n";
    }
    let pools =
        ["The swimming pool", "The pool", "The indoor pool", "The children's pool", "The heated pool"];
    let faults =
        ["was closed", "was too shallow", "stank of chlorine", "had no lifeguard", "was too crowded to swim"];
    for pool in pools {
        for fault in faults {
            wave += &format!("P,2026-01-20,Harbour,2,{pool} {fault}.\n");
        }
    }
    scratch.write("wave.csv", wave);
}

#[test]
#[ignore = "needs Chromium"]
fn files_go_out_and_a_wave_comes_in() {
    let scratch = reviews();
    write_wave(&scratch);
    in_chromium(&scratch, "files");
    assert_eq!(scratch.topics()[0].name, "Second name");
    assert_eq!(scratch.metric("rows"), 420.0);
}

/// The cells of each review: its id, date, branch, rating and text.
fn review_cells(reviews: &str) -> Vec<[&str; 5]> {
    reviews.lines().skip(1).map(|line| line.splitn(5, ',').collect::<Vec<_>>().try_into().unwrap()).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn a_wave_is_held_back_until_its_columns_and_scale_are_settled() {
    let scratch = reviews();
    let mut renamed = String::from("Submitted,Hotel,Stars,review\n");
    for (row, [_, date, _, rating, text]) in
        review_cells(&scratch.read("reviews.csv"))[..40].iter().enumerate()
    {
        let date = date.replace("2025", "2026");
        let hotel = ["Lakeside", "Hilltop"][row % 2];
        let stars = 2 * rating.parse::<u8>().unwrap();
        // These texts differ from the run's, so no row shows which column is which.
        let text = text.replacen(' ', " - ", 1);
        renamed += &format!("{date},{hotel},{stars},{text}\n");
    }
    scratch.write("renamed.csv", renamed);
    in_chromium(&scratch, "waveSetUp");
    assert!(scratch.read("run/topics_by_group.csv").contains("Lakeside"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_wave_that_only_updates_rows_is_in_the_history_and_can_be_taken_back() {
    let scratch = reviews();
    write_wave(&scratch);
    scratch.write("corrected.csv", scratch.read("reviews.csv").replacen(",Airport,3,", ",Airport,4,", 1));
    in_chromium(&scratch, "updates");
    assert!(scratch.read("run/documents.csv").contains("R1001,2025-01-01,Airport,4,"));
}

#[test]
#[ignore = "needs Chromium"]
fn ratings_of_unclear_direction_lead_back_to_the_scale() {
    let scratch = reviews();
    let mut unclear = String::from("id,rating,review\n");
    let mut turned = String::from("id,date,branch,rating,review\n");
    let reviews = scratch.read("reviews.csv");
    let rows = review_cells(&reviews);
    for (row, [id, date, branch, rating, text]) in rows.iter().enumerate() {
        let rating: usize = rating.parse().unwrap();
        // Most rows have a rating that says nothing of their text.
        let weak_rating = if row % 3 == 0 { 6 - rating } else { 1 + row % 5 };
        unclear += &format!("{id},{weak_rating},{text}\n");
        let date = date.replace("2025", "2026");
        // With texts that the run lacks, only their tone can show that the ratings are turned.
        let text = text.to_lowercase();
        turned += &format!("N{id},{date},{branch},{},{text}\n", 6 - rating);
    }
    scratch.write("unclear.csv", unclear);
    scratch.write("turned.csv", turned);
    in_chromium(&scratch, "scales");
    let command = scratch.json("unclear-topics/metrics.json")["command"].to_string();
    assert!(command.contains("--scale 5..1 --id id"), "{command}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_stale_tab_is_refused_and_catches_up() {
    let scratch = Scratch::fitted();
    in_chromium(&scratch, "tabs");
    assert_eq!(scratch.topics()[0].name, "Newer");
}

#[test]
#[ignore = "needs Chromium"]
fn a_tab_keeps_its_run_when_another_tab_opens_another() {
    in_chromium(&Scratch::fitted(), "twoRuns");
}

#[test]
#[ignore = "needs Chromium"]
fn findings_and_marks_are_tested_again_under_any_filter() {
    in_chromium(&reviews(), "slices");
}

#[test]
#[ignore = "needs Chromium"]
fn the_merge_dialog_tells_the_name_and_takes_another() {
    in_chromium(&Scratch::fitted(), "mergeName");
}

#[test]
#[ignore = "needs Chromium"]
fn an_open_text_and_ticked_ones_are_erased_after_a_warning() {
    let scratch = reviews();
    in_chromium(&scratch, "erasing");
    assert_eq!(scratch.documents().iter().filter(|document| document.text.is_none()).count(), 3);
}

#[test]
#[ignore = "needs Chromium"]
fn every_screen_fits_a_phone_and_has_no_serious_axe_finding() {
    in_chromium(&reviews(), "screens");
}

#[test]
#[ignore = "needs Firefox"]
fn it_works_in_firefox() {
    let scratch = reviews();
    node("firefox.js", &[env!("CARGO_BIN_EXE_whyclust").into(), scratch.path("")]);
}
