//! `whyclust open`. Its guards are tested here over HTTP, and its screens in `browser/workbench.js`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::report::{node, reviews};
use crate::support::Scratch;

/// A running workbench, which is killed when this is dropped.
struct Workbench {
    process: Child,
    host: String,
    token: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Workbench {
    fn open(scratch: &Scratch, path: &str) -> Self {
        let mut command = scratch.command(&format!("open {path} --no-browser"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { process, host: host.into(), token: token.trim_end_matches('/').into() }
    }

    /// Sends a request as it is written, with `HOST` and `TOKEN` filled in.
    fn send(&self, line: &str, headers: &[&str], body: &str) -> Answer {
        let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
        let head = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        let request = head.replace("HOST", &self.host).replace("TOKEN", &self.token) + body;
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &["Host: HOST"], "")
    }

    fn post(&self, path: &str, body: &str) -> (u16, Value) {
        let headers = ["Host: HOST", "Origin: http://HOST", &format!("Content-Length: {}", body.len())];
        let answer = self.send(&format!("POST /TOKEN/{path}"), &headers, body);
        (answer.status, serde_json::from_str(&answer.body).unwrap())
    }

    fn call(&self, version: &Value, call: Value) -> (u16, Value) {
        self.post("call", &json!({"version": version, "call": call}).to_string())
    }

    fn state(&self) -> Value {
        self.call(&Value::Null, json!("state")).1["result"].take()
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn rename(name: &str) -> Value {
    json!({"edit": {"request": {"rename": {"topic": 0, "name": name}}}})
}

#[test]
fn nothing_is_served_without_the_token_or_to_another_host_or_origin() {
    let scratch = Scratch::fitted();
    let (workbench, other) = (Workbench::open(&scratch, "run"), Workbench::open(&scratch, ""));
    assert!(workbench.host.starts_with("127.0.0.1:") && workbench.token.len() == 32);
    #[cfg(target_os = "linux")]
    {
        let port: u16 = workbench.host.split_once(':').unwrap().1.parse().unwrap();
        let listening = format!(" 0100007F:{port:04X} 00000000:0000 0A ");
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
    }
    for path in ["", "progress", "download/documents.csv"] {
        assert_eq!(workbench.get(&format!("/TOKEN/{path}")).status, 200);
        for token in ["", "/", "/x", "/TOKEN0", &format!("/{}", other.token)] {
            let answer = workbench.get(&format!("{token}/{path}"));
            assert!(answer.status == 403 && !(answer.head + &answer.body).contains(&workbench.token));
        }
    }
    let edit = json!({"version": workbench.state()["version"], "call": rename("Changed")}).to_string();
    let length = format!("Content-Length: {}", edit.len());
    let strangers: [&[&str]; 6] = [
        &[],
        &["Host: elsewhere.test"],
        &["Host: HOST", "Host: elsewhere.test"],
        &["Host: HOST", "Origin: http://elsewhere.test"],
        &["Host: HOST", &format!("Origin: http://{}", other.host)],
        &["Host: HOST", "Origin: null"],
    ];
    for headers in strangers {
        assert_eq!(workbench.send("GET /TOKEN/", headers, "").status, 403, "{headers:?}");
        assert_eq!(workbench.send("POST /TOKEN/call", &[headers, &[&length]].concat(), &edit).status, 403);
    }
    assert_eq!(workbench.state()["run"]["steps"], json!([]));
}

#[test]
fn the_page_may_run_only_its_own_script_and_ask_only_its_own_server() {
    let scratch = Scratch::new();
    let Answer { head, .. } = Workbench::open(&scratch, "").get("/TOKEN/");
    let policy = head.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
    let rules = ["default-src 'none'", "connect-src 'self'", "form-action 'none'", "frame-ancestors 'none'"];
    assert!(rules.iter().all(|rule| policy.split("; ").any(|own| own == *rule)), "{policy}");
    let scripts = policy.split("; ").find_map(|rule| rule.strip_prefix("script-src ")).unwrap();
    assert!(scripts.split(' ').all(|source| source.starts_with("'sha256-")), "{policy}");
    assert!(head.contains("cache-control: no-store") && !head.contains("access-control"));
}

#[test]
fn no_request_can_name_a_path() {
    let (scratch, outside) = (Scratch::fitted(), Scratch::fitted());
    let workbench = Workbench::open(&scratch, "run");
    let paths = [
        "demo.csv",
        "run/topics.json",
        "download/topics.json",
        "download/../demo.csv",
        "download/..%2Fdemo.csv",
    ];
    for path in paths {
        assert!(matches!(workbench.get(&format!("/TOKEN/{path}")).status, 404 | 422), "{path}");
    }
    let (status, answer) = workbench.call(&Value::Null, json!({"open": {"name": outside.path("run")}}));
    assert_eq!((status, &answer["error"]), (422, &json!("the working folder has no such run")));

    let file =
        workbench.post("upload?name=..%2Fup.txt", "Where is my parcel\nI want a refund\n").1["result"].take();
    let (_, answer) = workbench.call(&Value::Null, json!({"fit": {"file": file, "choices": {}}}));
    assert_eq!(answer["result"]["run"]["folder"], "up-topics", "{answer}");
    assert!(scratch.path("up-topics/topics.json").exists());
}

#[test]
fn an_upload_has_the_readers_limit_and_a_bad_request_harms_nothing() {
    let scratch = Scratch::new();
    let workbench = Workbench::open(&scratch, "demo.csv");
    let length = format!("Content-Length: {}", whyclust_corpus::limits::TABLE_BYTES + 1);
    let answer = workbench.send("POST /TOKEN/upload?name=large.csv", &["Host: HOST", &length], "");
    assert!(answer.status == 413 && answer.body.contains("MB at most"));
    assert_eq!(workbench.post("call", "{").0, 422);
    assert_eq!(workbench.call(&workbench.state()["version"], json!("undo")).1["error"], "no run is open");
    let look = json!({"look": {"file": workbench.state()["file"], "choices": {}}});
    assert_eq!(workbench.call(&Value::Null, look).1["result"]["guesses"]["text"], json!(["message"]));
    scratch.fails("open missing.csv --no-browser", "missing.csv");
    scratch.fails(&format!("open --no-browser --port {}", &workbench.host[10..]), "cannot listen on port");
}

#[test]
fn an_edit_is_on_disk_when_it_is_answered_and_no_other_writer_can_undo_it() {
    let scratch = Scratch::fitted();
    let workbench = Workbench::open(&scratch, "run");
    let seen = workbench.state()["version"].take();
    assert_eq!(workbench.call(&seen, rename("Newer")).0, 200);
    for stale in [rename("Older"), json!("undo")] {
        assert_eq!(workbench.call(&seen, stale).0, 409);
    }
    assert!(scratch.ok("explain run --topic 0").contains("Newer"));
    assert!(scratch.ok("predict run demo.csv").lines().count() > 1);
    for writer in ["edit run rename 0 Other", "open run --no-browser", "fit demo.csv -o run"] {
        scratch.fails(writer, "another whyclust has run open for writing");
    }
    assert_eq!(workbench.call(&workbench.state()["version"], rename("Last")).0, 200);
    drop(workbench);
    assert!(scratch.ok("explain run --topic 0").contains("Last"));
    scratch.ok("edit run undo");
    assert_eq!(scratch.topics()[0].name, "Newer");
}

fn in_chromium(scratch: &Scratch, check: &str) {
    node("workbench.js", &[check.into(), env!("CARGO_BIN_EXE_whyclust").into(), scratch.path("")]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_file_becomes_a_run() {
    let (scratch, line) = (reviews(), "a text that takes the model a while to read ".repeat(20));
    scratch.write(
        "long.csv",
        String::from("text\n") + &String::from_iter((0..4000).map(|row| format!("{row} {line}\n"))),
    );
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
    assert!(scratch.topics().iter().any(|topic| topic.name == "Soft pillows" && topic.mentioned >= 3));
}

#[test]
#[ignore = "needs Chromium"]
fn texts_are_coded_by_keyboard() {
    in_chromium(&reviews(), "coding");
}

#[test]
#[ignore = "needs Chromium"]
fn files_go_out_and_a_wave_comes_in() {
    let scratch = reviews();
    let old = scratch.read("reviews.csv");
    let pools =
        ["The swimming pool", "The pool", "The indoor pool", "The children's pool", "The heated pool"];
    let faults =
        ["was closed", "was too shallow", "stank of chlorine", "had no lifeguard", "was too crowded to swim"];
    let new =
        pools.iter().flat_map(|pool| faults.map(|fault| format!("P,2026-01-20,Harbour,2,{pool} {fault}.\n")));
    let wave = old.lines().take(61).map(|line| line.replacen(",2025-", ",2026-", 1) + "\n").chain(new);
    scratch.write("wave.csv", String::from_iter(wave));
    in_chromium(&scratch, "files");
    assert_eq!((scratch.topics()[0].name.as_str(), scratch.metric("rows")), ("Second name", 420.0));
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
fn every_screen_fits_a_phone_and_has_no_serious_axe_finding() {
    in_chromium(&reviews(), "screens");
}

#[test]
#[ignore = "needs Firefox"]
fn it_works_in_firefox() {
    let scratch = reviews();
    node("firefox.js", &[env!("CARGO_BIN_EXE_whyclust").into(), scratch.path("")]);
}
