//! `draft`, against a server on this machine.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::support::llm::{Request, Server, completion, reply};

/// Joins the first three topics, names the others but the last, and adds what cannot be used.
fn draft_of(request: &Request) -> Value {
    let data = request.data();
    let topics = data["topics"].as_array().unwrap();
    let code = |name: String, of: &[Value]| {
        let ids: Vec<&Value> = of.iter().map(|topic| &topic["id"]).collect();
        let (number, _) = of[of.len() - 1]["clauses"].as_object().unwrap().iter().next().unwrap();
        let examples = json!([number.parse::<usize>().unwrap(), 9999, "The moon was too bright"]);
        json!({"topics": ids, "name": name, "description": "=1+1 What it covers.", "theme": "The stay", "examples": examples})
    };
    let mut codes = vec![code("Joined".into(), &topics[..3])];
    for number in 3..topics.len() - 1 {
        codes.push(code(format!("Subject {number}"), &topics[number..=number]));
    }
    codes.push(json!({"topics": [9999], "name": "Moon", "description": "", "theme": "", "examples": [9999]}));
    json!({"codes": codes})
}

fn draft(server: &Server, flags: &str) -> String {
    format!("draft run --endpoint {} --llm tiny -o frame.csv {flags}", server.endpoint)
}

fn drafter() -> Server {
    Server::reading(|_, request| reply(&draft_of(request).to_string()))
}

#[test]
fn a_draft_has_real_clauses_and_joins_topics_when_it_is_applied() {
    let scratch = Scratch::reviewed();
    let server = drafter();
    let before = scratch.snapshot();
    let printed = scratch.ok(&draft(&server, "--question 'Why do guests leave?' --dry-run"));
    assert!(server.requests().is_empty() && !scratch.path("frame.csv").exists());
    let notes = scratch.notes(&draft(&server, "--question 'Why do guests leave?'"));
    assert!(notes.contains("The draft leaves out"), "{notes}");
    assert_eq!(server.heard(), printed.trim_end());
    assert!(scratch.snapshot() == before);

    let data = server.requests()[0].data();
    assert_eq!(data["the_analysts_question"], "Why do guests leave?");
    let statement = scratch.json("run/statements.json")["statements"][0]["text"].to_string();
    assert!(data.to_string().contains(&statement));
    let table = scratch.grid("frame.csv");
    assert!(!table.column("name").contains(&"Moon".into()));
    let reviews = scratch.read("reviews.csv");
    for examples in table.column("examples") {
        assert!(
            examples.split(" | ").all(|example| !example.is_empty() && reviews.contains(example)),
            "{examples}"
        );
    }

    // To apply it is to make the same merge and drop by hand.
    let ids: Vec<String> =
        data["topics"].as_array().unwrap().iter().map(|topic| topic["id"].to_string()).collect();
    let by_hand = Scratch::reviewed();
    by_hand.ok(&format!("edit run merge {}", ids[..3].join(" ")));
    by_hand.ok(&format!("edit run drop {}", ids[ids.len() - 1]));
    scratch.ok("edit run apply frame.csv");
    assert_eq!(scratch.decisions(), by_hand.decisions());
    let joined = scratch.named("Joined");
    assert!(joined.model_written);
    assert_eq!(joined.description, "=1+1 What it covers.");
    assert!(scratch.read("frame.csv").contains("'=1+1"));
    scratch.ok("edit run undo");
    assert!(scratch.snapshot() == before);
}

#[test]
fn a_draft_keeps_the_users_codes_and_suits_a_new_fit() {
    let scratch = Scratch::reviewed();
    scratch.ok("edit run add 'By car' --must parking");
    let server = drafter();
    scratch.ok(&draft(&server, ""));
    assert!(!server.heard().contains("By car"));
    let names: BTreeSet<String> = scratch.grid("frame.csv").column("name").into_iter().collect();
    assert!(names.contains("By car"));

    scratch.ok("fit reviews.csv --topics frame.csv --closed --no-report --discard-edits");
    assert_eq!(scratch.topics().into_iter().map(|topic| topic.name).collect::<BTreeSet<_>>(), names);
    assert!(scratch.named("Joined").model_written && scratch.named("Joined").mentioned > 0);
}

#[test]
fn a_reply_that_is_no_draft_writes_nothing() {
    let scratch = Scratch::reviewed();
    let cut_off = Server::reading(|_, request| completion(&draft_of(request).to_string().into(), "length"));
    scratch.fails(&draft(&cut_off, ""), "cut off");
    for content in ["Here you are!", r#"{"codes": [{"name": "Moon", "topics": [9999]}]}"#] {
        scratch.fails(&draft(&Server::start(move |_| reply(content)), ""), "no code");
    }
    assert!(!scratch.path("frame.csv").exists());
    Scratch::finish(&mut scratch.command("draft run -o frame.csv"), 2);
}
