//! Clauses: several topics a text, and the first three promises with them.

use rand::{SeedableRng, seq::SliceRandom};
use whyclust::{Context, Document, Model, Predictor, Row, Text, TopicId};

use crate::support::{Scratch, assert_adds_up, lines};

fn mention_topics(document: &Document) -> Vec<TopicId> {
    document.mentions.iter().filter_map(|mention| mention.topic).collect()
}

#[test]
fn reviews_get_a_topic_for_each_subject_that_they_mention() {
    let scratch = Scratch::reviewed();
    let documents = scratch.documents();
    let topics = scratch.topics();
    assert_eq!(scratch.json("run/metrics.json")["unit"], "clause");
    assert!((8..=40).contains(&topics.len()), "{} topics", topics.len());
    assert!(topics.is_sorted_by_key(|topic| topic.general));

    for word in ["wifi", "breakfast", "parking", "shower"] {
        let topic = TopicId(scratch.topic_of(word));
        let with_word: Vec<&Document> =
            documents.iter().filter(|document| document.text.as_ref().unwrap().contains(word)).collect();
        let with_topic = with_word.iter().filter(|document| document.topics.contains(&topic)).count();
        assert!(4 * with_topic >= 3 * with_word.len(), "{word}");
    }
    // A general topic is the main one only of a text that names no subject.
    let is_general = |id: &TopicId| topics[id.0].general;
    for document in &documents {
        if document.topic.as_ref().is_some_and(is_general) {
            assert!(document.topics.iter().all(is_general), "{document:?}");
        }
    }

    let new_texts = ["The breakfast was delicious, but the wifi kept dropping.", "Highly recommended!"];
    scratch.texts("new.jsonl", &new_texts);
    let predicted = lines(&scratch.ok("predict run new.jsonl"));
    assert_eq!(
        mention_topics(&predicted[0]),
        [TopicId(scratch.topic_of("breakfast")), TopicId(scratch.topic_of("wifi"))]
    );
    let is_praise: Vec<bool> = predicted[0].mentions.iter().map(|mention| mention.tone > Some(0.0)).collect();
    assert_eq!(is_praise, [true, false]);
    assert!(predicted[1].topics.iter().all(is_general));
}

#[test]
fn the_unit_is_announced_and_can_be_chosen() {
    let scratch = Scratch::reviewed();
    for (flags, unit, note) in [
        ("", "clause", "Each clause gets a topic"),
        ("--unit text", "text", ""),
        ("--method kmeans -k 6", "text", ""),
    ] {
        assert!(scratch.notes(&format!("fit reviews.csv --no-report {flags}")).contains(note));
        assert_eq!(scratch.json("run/metrics.json")["unit"], unit);
        let has_several_topics = scratch.documents().iter().any(|document| document.topics.len() > 1);
        assert_eq!(has_several_topics, unit == "clause");
        assert_eq!(scratch.path("run/mentions.csv").exists(), unit == "clause");
    }
    scratch.fails("fit reviews.csv --unit clause --method spectral", "default method");
    scratch.ok("fit reviews.csv --unit clause -k 7 --no-report");
    assert_eq!(scratch.topics().len(), 7);
}

#[test]
fn row_order_and_threads_change_nothing() {
    let mut order: Vec<usize> = (0..150).collect();
    order.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    // Two folders, so that each embeds the texts itself.
    let in_order = Scratch::new();
    let shuffled = Scratch::new();
    in_order.save("in.csv", &in_order.grid("reviews.csv").only_lines(0..150));
    shuffled.save("in.csv", &shuffled.grid("reviews.csv").only_lines(order.clone()));

    for flags in ["", "--ignore branch", "--fast"] {
        let fit = format!("fit in.csv --unit clause --rating rating --no-report {flags}");
        in_order.ok(&format!("{fit} --threads 1"));
        shuffled.ok(&format!("{fit} --threads 3"));
        let documents = in_order.documents();
        for (document, &row) in shuffled.documents().into_iter().zip(&order) {
            assert_eq!(Document { row: Row(row), ..document }, documents[row], "{flags}");
        }
        assert_eq!(in_order.topics().len(), shuffled.topics().len(), "{flags}");
        for (expected, topic) in in_order.topics().into_iter().zip(shuffled.topics()) {
            assert_eq!(topic.name, expected.name, "{flags}");
            assert_eq!(topic.words, expected.words, "{flags}");
            assert_eq!(topic.tone, expected.tone, "{flags}");
        }
        assert_eq!(in_order.metric("rating_r2"), shuffled.metric("rating_r2"), "{flags}");
        in_order.assert_predicts("in.csv");
    }
}

#[test]
fn predict_is_fit_alone_and_from_the_model_file() {
    let scratch = Scratch::reviewed();
    let model = Model::load(&scratch.path("run/model.whyclust")).unwrap();
    let context = Context::default();
    let mut predictor = Predictor::new(model, &context).unwrap();
    for document in scratch.documents().into_iter().step_by(5) {
        let text = document.text.as_deref().map(Text::new);
        let alone = predictor.predict(&[text], &context).unwrap().remove(0);
        assert_eq!(
            Document { row: document.row, statements: document.statements.clone(), ..alone },
            document
        );
    }
}

/// Makes edits, and keeps the run's files from before each.
struct Editor<'a> {
    scratch: &'a Scratch,
    snapshots: Vec<Vec<Option<Vec<u8>>>>,
}

impl Editor<'_> {
    /// Makes an edit, checks that only rows which `may_change` get other topics, and returns the new documents.
    fn edit(&mut self, edit: &str, may_change: impl Fn(&Document) -> bool) -> Vec<Document> {
        let before = self.scratch.documents();
        self.snapshots.push(self.scratch.snapshot());
        self.scratch.ok(&format!("edit run {edit}"));
        let after = self.scratch.documents();
        for (old, new) in before.iter().zip(&after) {
            if !may_change(old) {
                assert_eq!(mention_topics(old), mention_topics(new), "{edit} changed row {}", old.row);
            }
        }
        after
    }

    fn assert_undoes_every_edit(self) {
        for snapshot in self.snapshots.into_iter().rev() {
            self.scratch.ok("edit run undo");
            assert!(self.scratch.snapshot() == snapshot);
        }
    }
}

#[test]
fn every_edit_keeps_the_promises_and_can_be_undone() {
    let scratch = Scratch::reviewed();
    let wifi = TopicId(scratch.topic_of("wifi"));
    let breakfast = TopicId(scratch.topic_of("breakfast"));
    let parking = TopicId(scratch.topic_of("parking"));
    let shower = TopicId(scratch.topic_of("shower"));
    let is_suitable = |document: &Document| document.mentions.len() > 1 && !document.topics.contains(&wifi);
    let Document { row: Row(row), text, .. } = scratch.documents().into_iter().find(is_suitable).unwrap();
    let mut editor = Editor { scratch: &scratch, snapshots: Vec::new() };

    editor.edit(&format!("rename {wifi} Internet"), |_| false);

    let is_copy = |document: &Document| document.text == text;
    let moved = editor.edit(&format!("move {row} internet --mention 1"), is_copy).remove(row);
    assert!(moved.mentions[1].moved);
    assert_eq!(moved.mentions[1].topic, Some(wifi));
    assert_ne!(moved.mentions[0].topic, Some(wifi));

    let toned = editor.edit(&format!("tone {row} neutral --mention 0"), |_| false).remove(row);
    assert_eq!(toned.mentions[0].tone, Some(0.0));
    assert_eq!(toned.mentions[1].tone, moved.mentions[1].tone);

    editor.edit(&format!("merge {breakfast} {parking}"), |document| document.topics.contains(&parking));
    scratch.assert_predicts("reviews.csv");

    editor.edit(&format!("split {breakfast}"), |document| document.topics.contains(&breakfast));
    assert_ne!(scratch.topic_of("breakfast"), scratch.topic_of("parking"));

    editor.edit("add Towels --words towel,towels", |_| true);
    assert_eq!(TopicId(scratch.topic_of("towels")), scratch.named("Towels").id);

    let has_shower = |document: &Document| document.topics.contains(&shower);
    let after_drop = editor.edit(&format!("drop {shower}"), has_shower);
    assert!(!after_drop.iter().any(has_shower));
    scratch.assert_predicts("reviews.csv");

    editor.assert_undoes_every_edit();
}

#[test]
fn explain_shows_each_mention_against_any_topic() {
    let scratch = Scratch::reviewed();
    let saved = scratch.documents().into_iter().find(|document| document.topics.len() == 2).unwrap();
    let explain = format!("explain run --row {}", saved.row);
    let printed = scratch.ok(&explain);
    for mention in &saved.mentions {
        assert!(printed.contains(&format!("{:+.2}  margin", mention.margin.unwrap())), "{printed}");
    }

    let versus = (0..).map(TopicId).find(|id| !saved.topics.contains(id)).unwrap();
    let explained = lines(&scratch.ok(&format!("{explain} --versus {versus} --json"))).remove(0);
    assert_adds_up(&explained);
    assert_eq!(explained.topic, saved.topic);
    assert!(explained.mentions.iter().all(|mention| mention.runner_up == Some(versus)));

    let long = scratch.ok("explain run 'Slow wifi. Cold breakfast. Rude staff. Tiny car park. Weak shower.'");
    assert_eq!(long.matches("Mention ").count(), 5, "{long}");
    assert!(long.contains("wifi +"), "{long}");
    assert!(long.lines().count() < 45, "{long}");
}

#[test]
fn the_tables_count_mentions() {
    let scratch = Scratch::reviewed();
    scratch.ok("fit reviews.csv --group branch --xlsx --no-report");
    let documents = scratch.documents();
    let topics = scratch.topics();

    let mut name_lists = Vec::new();
    let mut clauses = Vec::new();
    for document in &documents {
        let names: Vec<&str> = document.topics.iter().map(|id| topics[id.0].name.as_str()).collect();
        name_lists.push(names.join("; "));
        clauses.extend(document.mentions.iter().map(|mention| document.text_of(mention)));
    }
    assert_eq!(scratch.grid("run/documents.csv").column("topics"), name_lists);
    assert_eq!(scratch.grid("run/mentions.csv").column("text"), clauses);
    assert_eq!(scratch.sheet("run/topics.xlsx", Some("Mentions")).column("text"), clauses);

    let sheet = scratch.sheet("run/topics.xlsx", Some("Documents"));
    for topic in &topics {
        let tick = |document: &Document| if document.topics.contains(&topic.id) { "1" } else { "0" };
        let ticks: Vec<&str> = documents.iter().map(tick).collect();
        assert_eq!(sheet.column(&format!("{}: {}", topic.id, topic.name)), ticks);
    }

    let branches = sheet.column("branch");
    for line in scratch.grid("run/topics_by_group.csv").lines {
        let [branch, topic, _, count, ..] = &line[..] else { panic!("{line:?} is too short") };
        let topic: TopicId = topic.parse().unwrap();
        let in_branch = documents.iter().filter(|document| branches[document.row.0] == *branch);
        let mentioning = in_branch.filter(|document| document.topics.contains(&topic)).count();
        assert_eq!(*count, mentioning.to_string(), "{line:?}");
    }
}

/// With the first 30 reviews as `in.csv`, and their predictions as `out.csv`, `out.xlsx` and `out.jsonl`.
fn with_predictions() -> Scratch {
    let scratch = Scratch::reviewed();
    scratch.save("in.csv", &scratch.grid("reviews.csv").only_lines(0..30));
    for ending in ["csv", "xlsx", "jsonl"] {
        scratch.ok(&format!("predict run in.csv -o out.{ending}"));
    }
    scratch
}

#[test]
fn predict_writes_the_inputs_columns_or_json_lines() {
    let scratch = with_predictions();
    let fitted = scratch.grid("run/documents.csv").only_lines(0..30);
    // Predicted rows are not a run's, so they have no revision.
    let mut columns: Vec<&str> = fitted.header.iter().map(String::as_str).collect();
    assert_eq!(columns.pop(), Some("revision"));
    let expected = fitted.only_columns(&columns);
    assert_eq!(scratch.grid("out.csv"), expected);
    assert_eq!(scratch.grid("out.xlsx"), expected);
    assert_eq!(lines(&scratch.read("out.jsonl")), scratch.decisions()[..30]);
}

#[test]
fn predict_replaces_its_own_output_and_keeps_what_the_user_changed() {
    let scratch = with_predictions();
    for ending in ["csv", "xlsx", "jsonl"] {
        assert!(!scratch.notes(&format!("predict run in.csv -o out.{ending}")).contains("kept"), "{ending}");
    }

    let flagged = scratch.read("out.jsonl").replace("{\"row\":3,", "{\"mine\":1,\"row\":3,");
    scratch.write("out.jsonl", &flagged);
    assert!(scratch.notes("predict run in.csv -o out.jsonl").contains("kept"));
    assert!(scratch.read("out.kept-1.jsonl") == flagged);

    let noted = scratch.read("out.csv") + "my note";
    scratch.write("out.csv", &noted);
    let mut input = scratch.grid("in.csv");
    input.set(0, "review", "");
    scratch.save("in.csv", &input);
    assert!(scratch.notes("predict run in.csv -o out.csv").contains("out.kept-1.csv"));
    assert!(scratch.read("out.kept-1.csv") == noted);
    assert_eq!(scratch.grid("out.csv").column("topic")[0], "");

    scratch.fails("predict run in.csv -o in.csv", "own input");
    scratch.fails("predict run in.csv -o reviews.csv", "left alone");
    scratch.fails("predict run in.csv -o out.pdf", ".csv, .xlsx or .jsonl");
}
