//! What a run keeps of its edits: their size, their order, and who wrote what.

use std::path::Path;

use whyclust::{Author, Context, Document, Edit, Row, Tone};
use whyclust_run::Run;

use crate::report::data;
use crate::support::{Scratch, copy_folder, repository};

fn read(scratch: &Scratch) -> Run {
    Run::read(&scratch.path("run"), &Context::default()).unwrap()
}

fn saved_run(fixture: &str) -> Scratch {
    let scratch = Scratch::new();
    copy_folder(Path::new(&repository(&format!("fixtures/{fixture}"))), &scratch.path("run"));
    scratch
}

/// With no runtime, the stored vectors must serve.
fn without_runtime(scratch: &Scratch, arguments: &str) {
    Scratch::finish(scratch.command(arguments).env("ORT_DYLIB_PATH", "missing"), 0);
}

/// All that is decided about some rows, without the scores, which another processor may round differently.
fn decisions(documents: &[Document]) -> Vec<String> {
    let mut lines = Vec::new();
    for document in documents {
        lines.push(format!("{:?} coded {} moved {}", document.topics, document.coded, document.moved));
        for mention in &document.mentions {
            let tone = mention.tone.map(|tone| Tone::of(tone as f32));
            let Some(topic) = mention.topic else { continue };
            lines.push(format!(
                "{}..{} {topic} {tone:?} {}",
                mention.start, mention.end, mention.tone_corrected
            ));
        }
    }
    lines
}

/// Each topic's name and description, and the themes.
fn labels(scratch: &Scratch) -> (Vec<[String; 2]>, serde_json::Value) {
    let topics = scratch.topics().into_iter().map(|topic| [topic.name, topic.description]);
    let mut themes = scratch.json("run/topics.json")["themes"].take();
    // The saved runs' themes have their counts, and no share.
    for theme in themes.as_array_mut().unwrap() {
        theme.as_object_mut().unwrap().remove("share");
    }
    (topics.collect(), themes)
}

#[test]
fn a_rename_adds_under_2_kb() {
    let scratch = Scratch::reviewed();
    let bytes = || -> u64 { scratch.files("run").iter().map(|file| file.metadata().unwrap().len()).sum() };
    let before = bytes();
    // The tables repeat the name, so the new one is as long as the old.
    let name = "x".repeat(scratch.topics()[0].name.len());
    scratch.ok(&format!("edit run rename 0 {name}"));
    assert!(bytes().abs_diff(before) < 2000, "{before} bytes became {}", bytes());
}

#[test]
fn saved_runs_with_every_kind_of_edit_open_whole_and_undo_to_the_fit() {
    let steps = [
        "rename 0 'Saved name'",
        "split 1 -k 2",
        "merge 2 3",
        "add --words=",
        "theme 0 'Saved theme'",
        "move 3 0",
        "move 4 1 --mention 0",
        "tone 1 negative --mention 0",
        "drop 5",
        "learn codes.csv",
        "name --llm=tiny",
        "apply frame.csv",
        "add wave.csv",
        "accept 0",
    ];
    for fixture in ["run-v2-edited", "run-v3"] {
        let scratch = saved_run(fixture);
        let saved_decisions = decisions(&scratch.documents());
        let saved_labels = labels(&scratch);
        // This saves an older run in today's format.
        without_runtime(&scratch, "report run");
        assert_eq!(decisions(&scratch.documents()), saved_decisions, "{fixture}");
        assert_eq!(labels(&scratch), saved_labels, "{fixture}");

        let run = read(&scratch);
        assert_eq!(run.results.record.steps.len(), steps.len());
        for (step, start) in run.results.record.steps.iter().zip(steps) {
            assert!(step.words().starts_with(start), "{fixture}: {}", step.words());
            assert!(step.edit().is_some() || step.wave().is_some(), "{fixture}: {start} has no type");
        }
        for _ in steps {
            without_runtime(&scratch, "edit run undo");
        }
        scratch.fails("edit run undo", "no edit to undo");
        let documents = scratch.documents();
        assert_eq!(documents.len(), 30);
        assert!(documents.iter().all(|document| !document.coded && !document.moved));
        let frame = read(&scratch).results.analysis.model().frame.clone();
        assert!(frame.corrections.is_empty());
        assert!(frame.topics.iter().all(|topic| topic.authors.name == Author::Program));
    }
}

#[test]
fn a_report_without_texts_keeps_only_what_the_user_typed() {
    // Each has a language model's descriptions that went through a table, and a subject accepted under its generated name.
    for fixture in ["run-v2-edited", "run-v3"] {
        let scratch = saved_run(fixture);
        assert!(scratch.named("Applied name").description.starts_with("Model description"));
        without_runtime(&scratch, "report run --no-texts");
        let page = scratch.read("run/report.html");
        assert!(!page.contains("Model description") && !page.contains("Model name"), "{fixture}");
        assert!(page.contains("Applied name") && page.contains("Saved description"), "{fixture}");
        let report = data(&page);
        let accepted = report["topics"].as_array().unwrap().last().unwrap();
        assert_eq!(accepted["author"], "texts", "{fixture}");
    }
}

#[test]
fn a_merge_says_which_name_stays_unless_it_is_given_one() {
    let scratch = Scratch::fitted();
    scratch.ok("edit run rename 2 Second");
    let told = scratch.notes("edit run merge 1 2");
    assert!(told.contains("keeps the name “Second”") && told.contains("--name"), "{told}");
    assert_eq!(scratch.named("Second").id.0, 1);

    scratch.ok("edit run rename 3 Third");
    let told = scratch.notes("edit run merge 3 1");
    assert!(told.contains("keeps the name “Third”, and not “Second”"), "{told}");
    for name in ["Second", "Another"] {
        scratch.ok("edit run undo");
        assert!(!scratch.notes(&format!("edit run merge 3 1 --name {name}")).contains("keeps the name"));
        assert_eq!(scratch.named(name).id.0, 3);
    }
    scratch.fails("edit run merge 4 5 --name another", "has that name");
}

#[test]
fn a_sample_of_the_usual_size_for_texts_is_kept_as_a_choice() {
    let scratch = Scratch::reviewed();
    assert_eq!(read(&scratch).results.record.options.sample, None);
    scratch.ok("fit reviews.csv --sample 200000 --no-report");
    assert_eq!(read(&scratch).results.record.options.sample, Some(200_000));
}

#[test]
fn a_tone_is_set_for_one_half_of_a_clause_alone() {
    let scratch = Scratch::reviewed();
    scratch.write("wave.csv", "review\ngreat breakfast and wifi\nWe loved the breakfast and the bed\n");
    scratch.ok("add run wave.csv");
    let run = read(&scratch);
    let analysis = &run.results.analysis;
    let is_halved = |row: &Row| {
        let text = analysis.corpus().text_of(*row).unwrap();
        analysis.document(*row).mentions.len() > analysis.outcome().verdicts.clauses().of(text).len()
    };
    let rows: Vec<Row> = (0..analysis.corpus().rows()).map(Row).filter(is_halved).collect();
    assert!(!rows.is_empty(), "no clause is cut in two");
    for row in rows {
        let before = analysis.document(row).mentions;
        for mention in 0..before.len() {
            let edit = Edit::Tone { row, mention: Some(mention), tone: Tone::Neutral };
            let mut after = run.preview(&edit, &Context::default()).unwrap().outcome.document(row).mentions;
            let corrected = after.remove(mention);
            assert!(corrected.tone_corrected && corrected.tone == Some(0.0));
            assert_eq!(after, [&before[..mention], &before[mention + 1..]].concat());
        }
    }
}
