//! Statements: what they count, and where they go.

use std::collections::{BTreeMap, BTreeSet};

use whyclust::{Document, StatementId, Tone};
use whyclust_export::{StatementEntry, StatementFile};

use crate::support::Scratch;

fn statements(scratch: &Scratch) -> Vec<StatementEntry> {
    serde_json::from_str::<StatementFile>(&scratch.read("run/statements.json")).unwrap().statements
}

fn makes(document: &Document, id: StatementId) -> bool {
    document.statements.as_ref().unwrap().contains(&id)
}

/// Checks each statement against the rows and the mentions, and returns them.
fn checked_statements(scratch: &Scratch) -> Vec<StatementEntry> {
    let documents = scratch.documents();
    let mentions = scratch.grid("run/mentions.csv");
    let [ids, topics, tones] = ["statement", "topic", "tone_class"].map(|name| mentions.column(name));
    let statements = statements(scratch);
    assert!(statements.is_sorted_by(|a, b| a.texts >= b.texts));
    for statement in &statements {
        assert_eq!(
            documents.iter().filter(|document| makes(document, statement.id)).count(),
            statement.texts
        );
        let source = &documents[statement.row.0];
        assert!(makes(source, statement.id) && source.text.as_ref().unwrap().contains(&statement.text));
        for line in (0..ids.len()).filter(|&line| ids[line] == statement.id.to_string()) {
            assert_eq!(topics[line], statement.topic.to_string(), "{statement:?}");
            assert_eq!(tones[line], statement.tone.unwrap().name(), "{statement:?}");
        }
    }
    let listed: BTreeSet<StatementId> = statements.iter().map(|statement| statement.id).collect();
    assert_eq!(listed, documents.iter().flat_map(|document| document.statements.clone().unwrap()).collect());
    statements
}

#[test]
fn a_statement_is_a_clause_with_one_topic_one_tone_and_a_true_count() {
    let scratch = Scratch::reviewed();
    let statements = checked_statements(&scratch);
    let on_wifi = |tone: Tone| {
        let wifi = scratch.topic_of("wifi");
        statements.iter().any(|statement| statement.topic.0 == wifi && statement.tone == Some(tone))
    };
    assert!(on_wifi(Tone::Positive) && on_wifi(Tone::Negative));

    let largest = &statements[0];
    assert!(scratch.ok(&format!("explain run --topic {}", largest.topic)).contains(&largest.text));
    let listing = scratch.ok(&format!("explain run --statement {} --json", largest.id));
    let listing: serde_json::Value = serde_json::from_str(&listing).unwrap();
    let rows: BTreeSet<_> =
        listing["clauses"].as_array().unwrap().iter().map(|clause| clause["row"].as_u64()).collect();
    assert_eq!(rows.len(), largest.texts);
    scratch.fails("explain run --statement 99999", "no statement 99999");

    scratch.ok("report run -o tables.xlsx");
    assert_eq!(scratch.sheet("tables.xlsx", Some("Statements")).lines.len(), statements.len());
    scratch.ok("report run -o whole.html");
    scratch.ok("report run --no-texts -o copy.html");
    assert!(scratch.read("whole.html").contains(&largest.text));
    let copy = scratch.read("copy.html");
    assert!(statements.iter().all(|statement| !copy.contains(&statement.text)));
}

#[test]
fn a_statement_becomes_a_code_and_an_undo_brings_it_back() {
    let scratch = Scratch::reviewed();
    let before = scratch.read("run/statements.json");
    let statement = statements(&scratch).remove(0);
    let makers: Vec<Document> =
        scratch.documents().into_iter().filter(|document| makes(document, statement.id)).collect();

    scratch.ok(&format!("edit run add Said --statement {}", statement.id));
    let code = scratch.named("Said");
    let documents = scratch.documents();
    assert!(makers.iter().all(|maker| documents[maker.row.0].topics.contains(&code.id)));
    assert!(code.mentioned <= 2 * statement.texts, "{} of {}", code.mentioned, statement.texts);
    checked_statements(&scratch);

    scratch.ok("edit run undo");
    assert_eq!(scratch.read("run/statements.json"), before);
    scratch.fails("edit run add Said --statement 99999", "no statement 99999");
}

#[test]
fn a_corrected_tone_takes_a_clause_out_of_its_statement() {
    let scratch = Scratch::reviewed();
    let statement =
        statements(&scratch).into_iter().find(|statement| statement.tone == Some(Tone::Negative)).unwrap();
    let maker = scratch.documents().into_iter().rfind(|document| makes(document, statement.id)).unwrap();
    scratch.ok(&format!("edit run tone {} neutral", maker.row));
    assert!(!makes(&scratch.documents()[maker.row.0], statement.id));
    checked_statements(&scratch);
}

#[test]
fn a_wave_keeps_the_statements_and_one_that_rises_is_a_finding() {
    let scratch = Scratch::new();
    let reviews = scratch.grid("reviews.csv").column("review");
    scratch.texts("first.jsonl", &reviews[..280]);
    scratch.ok("fit first.jsonl --no-report");
    let made_before: Vec<_> =
        scratch.documents().into_iter().map(|document| document.statements.unwrap()).collect();

    let mut wave = reviews[280..].to_vec();
    let complaints = [
        "The shower drain was blocked.",
        "Our shower drain was completely blocked.",
        "The drain in the shower is blocked.",
    ];
    for (review, complaint) in wave.iter_mut().step_by(4).zip(complaints.iter().cycle()) {
        *review = format!("{complaint} {review}");
    }
    scratch.texts("wave.jsonl", &wave);
    let printed = scratch.ok("add run wave.jsonl");
    assert!(printed.lines().any(|line| line.contains('*') && line.contains("drain")), "{printed}");

    let statements: BTreeMap<_, _> =
        checked_statements(&scratch).into_iter().map(|entry| (entry.id, entry)).collect();
    for (document, made) in scratch.documents().iter().zip(made_before) {
        assert!(made.iter().all(|&id| makes(document, id)), "{document:?}");
    }
    let findings = scratch.json("run/findings.json");
    let on_statements: Vec<_> = findings["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["kind"] == "statement")
        .collect();
    let [finding] = on_statements[..] else { panic!("{findings}") };
    assert!(statements[&StatementId(finding["statement"].as_u64().unwrap() as usize)].text.contains("drain"));
    // 35 were planted.
    assert!((30..=35).contains(&finding["count"].as_u64().unwrap()), "{finding}");
    assert_eq!(finding["base"], 140);

    scratch.ok("report run --no-texts -o copy.html");
    assert!(!scratch.read("copy.html").contains("drain was"));
}

#[test]
fn clauses_beyond_the_sample_are_counted_too() {
    let scratch = Scratch::new();
    let mut texts = scratch.grid("reviews.csv").column("review");
    for owner in ["The", "Our", "My", "That"] {
        for verb in ["was", "is", "was all", "was so", "has been"] {
            for ending in ["", " again", " too"] {
                texts.push(format!("{owner} shower drain {verb} blocked{ending}"));
            }
        }
    }
    scratch.texts("in.jsonl", &texts);
    scratch.ok("fit in.jsonl --unit clause --sample 300 --no-report");
    // The sample has about a quarter of the 60.
    let listed = checked_statements(&scratch);
    assert!(listed.iter().any(|entry| entry.text.contains("drain") && entry.texts >= 50), "{listed:#?}");
}
