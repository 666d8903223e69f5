//! Correcting topics, and topics that the user knows.

use whyclust::{Document, Topic, TopicId};

use crate::support::{Scratch, demo, lines};

/// Applies an edit, and checks that it moves only rows that `may_move` allows and that predict follows it.
fn edit(scratch: &Scratch, edit: &str, may_move: impl Fn(&Document) -> bool) -> Vec<Document> {
    let before = scratch.decisions();
    scratch.ok(&format!("edit run {edit}"));
    let after = scratch.decisions();
    for (old, new) in before.iter().zip(&after) {
        assert!(old.topic == new.topic || may_move(old), "{edit} moved row {}", old.row);
    }
    if scratch.json("run/metrics.json")["settings"]["method"] == "diffusion" {
        assert_eq!(lines(&scratch.ok("predict run demo.csv")), after, "{edit}");
    }
    after
}

fn topic(scratch: &Scratch, id: usize) -> Option<Topic> {
    scratch.topics().into_iter().find(|topic| topic.id == TopicId(id))
}

fn is_in_topic(id: usize) -> impl Fn(&Document) -> bool {
    move |document| document.topic == Some(TopicId(id))
}

/// Makes four edits to a run of 8 topics, and checks each.
fn rename_merge_split_and_merge(scratch: &Scratch) {
    let topics = scratch.topics();
    let merged_size = topics[1].size + topics[3].size;

    edit(scratch, "rename 3 'My name'", |_| false);
    assert!(scratch.read("run/documents.csv").contains("My name"));

    edit(scratch, "merge 1 3", is_in_topic(3));
    let merged = topic(scratch, 1).unwrap();
    assert_eq!(merged.name, "My name");
    assert_eq!(merged.size, merged_size);
    assert_eq!(topic(scratch, 3), None);

    edit(scratch, "split 1 -k 3", is_in_topic(1));
    let part_sizes = [1, 8, 9].map(|id| topic(scratch, id).unwrap().size);
    assert_eq!(part_sizes.iter().sum::<usize>(), merged_size);
    assert!(!part_sizes.contains(&0), "{part_sizes:?}");

    edit(scratch, "merge 0 9", is_in_topic(9));
}

/// Moves the most typical row of topic 2 to topic 8, and checks how that is explained.
fn move_a_typical_row(scratch: &Scratch) {
    let row = topic(scratch, 2).unwrap().examples[0];
    let documents = edit(scratch, &format!("move {row} 8"), |document| document.row == row);
    let document = &documents[row.0];
    assert!(document.moved);
    assert_eq!(document.topic, Some(TopicId(8)));
    assert_eq!(document.runner_up, Some(TopicId(2)));
    assert!(document.margin < Some(0.0), "{document:?}");
    assert!(scratch.ok(&format!("explain run --row {row}")).contains("you moved"));
}

#[test]
fn edits_move_nothing_else_and_undo_restores_every_file() {
    for method in ["diffusion", "spectral", "density --min-cluster-size 5"] {
        let scratch = Scratch::fitted();
        scratch.ok(&format!("fit demo.csv -k 8 --label label --group channel --xlsx --method {method}"));
        let original = scratch.snapshot();
        rename_merge_split_and_merge(&scratch);
        let before_move = scratch.snapshot();
        move_a_typical_row(&scratch);

        scratch.ok("edit run undo");
        assert!(scratch.snapshot() == before_move, "{method}");
        for _ in 0..4 {
            scratch.ok("edit run undo");
        }
        assert!(scratch.snapshot() == original, "{method}");
        scratch.fails("edit run undo", "no edit");
    }
}

#[test]
fn a_move_takes_the_copies_along() {
    let scratch = Scratch::fitted();
    let mut texts = demo("message");
    texts.push(texts[1].clone());
    scratch.texts("in.jsonl", &texts);
    scratch.ok("fit in.jsonl -k 8");

    let target = scratch.decisions()[1].runner_up.unwrap();
    scratch.ok(&format!("edit run move 1 {target}"));
    let documents = scratch.decisions();
    assert_eq!(documents[1].topic, Some(target));
    assert_eq!(documents[380].topic, Some(target));
}

#[test]
fn bad_edits_and_a_new_fit_lose_nothing() {
    let scratch = Scratch::fitted();
    scratch.ok("edit run rename 0 Mine");
    let edited = scratch.snapshot();
    scratch.fails("edit run rename 8 x", "and 7 “");
    scratch.fails("edit run rename 1 Mine", "the topic “Mine” has that name");
    scratch.fails("edit run merge 1 1", "two different");
    scratch.fails("edit run split 1 -k 500", "distinct texts");
    scratch.fails("edit run move 380 1", "0 to 379");
    scratch.fails("fit demo.csv", "--discard-edits");
    assert!(scratch.snapshot() == edited);

    scratch.ok("fit demo.csv --discard-edits");
    scratch.ok("fit demo.csv");
    scratch.fails("edit run undo", "no edit");
}

/// Writes the same three topics in each format. The demo corpus has nothing on the last.
fn write_known_topics(scratch: &Scratch) {
    scratch.write(
        "known.txt",
        "Sign-in: password, log in\n\
         Vouchers: discount code\n\
         Astronomy: comet, telescope\n",
    );
    scratch.write(
        "known.csv",
        "name,words,example\n\
         Sign-in,\"password, log in\",\n\
         Vouchers,,My discount code is rejected\n\
         Astronomy,comet,\n",
    );
    scratch.write(
        "known.json",
        r#"[
            {"name": "Sign-in", "examples": ["I forgot my password"]},
            {"name": "Vouchers", "words": ["discount code"]},
            "Astronomy"
        ]"#,
    );
}

#[test]
fn known_topics_are_kept_and_the_rest_found() {
    let scratch = Scratch::fitted();
    write_known_topics(&scratch);
    let labels = demo("label");
    for flags in
        ["known.txt", "known.csv", "known.json", "known.txt -k 9", "known.txt -k 9 --method spectral"]
    {
        scratch.ok(&format!("fit demo.csv --topics {flags}"));
        assert_eq!(scratch.named("Astronomy").size, 0, "{flags}");
        let topic_count = scratch.topics().len();
        assert!(topic_count >= 7, "{flags}: {topic_count} topics");
        if flags.contains("-k") {
            assert_eq!(topic_count, 9, "{flags}");
        }

        let documents = scratch.decisions();
        for (name, label) in [("Sign-in", "password"), ("Vouchers", "discount")] {
            let topic = scratch.named(name);
            let labelled: Vec<usize> = (0..labels.len()).filter(|&row| labels[row].contains(label)).collect();
            let hits = labelled.iter().filter(|&&row| documents[row].topic == Some(topic.id)).count();
            assert!(5 * hits > 4 * labelled.len(), "{flags}: {name} has {hits} of {}", labelled.len());
            assert!(5 * hits > 4 * topic.size, "{flags}: {hits} of the {} in {name} are right", topic.size);
        }
    }

    scratch.fails("fit demo.csv --topics known.txt -k 2", "3 known topics");
    scratch.ok("fit demo.csv --topics known.txt -k 3");
    assert_eq!(scratch.topics().len(), 3);
}
