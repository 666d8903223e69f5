//! Correcting topics, and topics that the user knows.

use whyclust::Document;

use crate::support::{Scratch, demo, lines, topics_of};

/// Applies an edit, and checks that it moves only rows that `may_move` allows and that predict follows it.
fn edit(scratch: &Scratch, edit: &str, may_move: impl Fn(&Document) -> bool) -> Vec<Document> {
    let before = scratch.documents();
    scratch.ok(&format!("edit run {edit}"));
    let after = scratch.documents();
    assert!(before.iter().zip(&after).all(|(was, is)| was.topic == is.topic || may_move(was)), "{edit}");
    if scratch.json("run/metrics.json")["settings"]["method"] == "diffusion" {
        assert_eq!(lines(&scratch.ok("predict run demo.csv")), after, "{edit}");
    }
    after
}

#[test]
fn edits_move_nothing_else_and_undo_restores_every_file() {
    for method in ["diffusion", "spectral", "density --min-cluster-size 5"] {
        let scratch = Scratch::fitted();
        scratch.ok(&format!("fit demo.csv -k 8 --label label --group channel --xlsx --method {method}"));
        let (original, sizes) =
            (scratch.snapshot(), scratch.topics().iter().map(|topic| topic.size).collect::<Vec<_>>());
        let topic = |id: usize| scratch.topics().into_iter().find(|topic| topic.id == id);

        edit(&scratch, "rename 3 'My name'", |_| false);
        assert!(scratch.read("run/documents.csv").contains("My name"));
        edit(&scratch, "merge 1 3", |was| was.topic == Some(3));
        assert_eq!(
            topic(1).map(|merged| (merged.name, merged.size)),
            Some(("My name".into(), sizes[1] + sizes[3]))
        );
        assert!(topic(3).is_none());
        edit(&scratch, "split 1 -k 3", |was| was.topic == Some(1));
        let parts = [1, 8, 9].map(|id| topic(id).unwrap().size);
        assert!(parts.iter().sum::<usize>() == sizes[1] + sizes[3] && !parts.contains(&0));
        edit(&scratch, "merge 0 9", |was| was.topic == Some(9));
        let (unmoved, row) = (scratch.snapshot(), topic(2).unwrap().examples[0]);
        let moved = edit(&scratch, &format!("move {row} 8"), |was| was.row == row).remove(row);
        assert!(
            moved.moved && moved.topic == Some(8) && moved.runner_up == Some(2) && moved.margin < Some(0.0)
        );
        assert!(scratch.ok(&format!("explain run --row {row}")).contains("you moved"));

        scratch.ok("edit run undo");
        assert!(scratch.snapshot() == unmoved, "{method}");
        (0..4).for_each(|_| _ = scratch.ok("edit run undo"));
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
    let to = scratch.documents()[1].runner_up;
    scratch.ok(&format!("edit run move 1 {}", to.unwrap()));
    let topics = topics_of(&scratch.documents());
    assert_eq!((topics[1], topics[380]), (to, to));
}

#[test]
fn bad_edits_and_a_new_fit_lose_nothing() {
    let scratch = Scratch::fitted();
    scratch.ok("edit run rename 0 Mine");
    let edited = scratch.snapshot();
    scratch.fails("edit run rename 8 x", "0 to 7");
    scratch.fails("edit run rename 1 Mine", "topic 0 has that name");
    scratch.fails("edit run merge 1 1", "two different");
    scratch.fails("edit run split 1 -k 500", "distinct texts");
    scratch.fails("edit run move 380 1", "0 to 379");
    scratch.fails("fit demo.csv", "--discard-edits");
    assert!(scratch.snapshot() == edited);
    scratch.ok("fit demo.csv --discard-edits");
    scratch.ok("fit demo.csv");
    scratch.fails("edit run undo", "no edit");
}

#[test]
fn known_topics_are_kept_and_the_rest_found() {
    let scratch = Scratch::fitted();
    scratch.write(
        "known.txt",
        "Sign-in: password, log in\nVouchers: discount code\nAstronomy: comet, telescope\n",
    );
    scratch.write("known.csv", "name,words,example\nSign-in,\"password, log in\",\nVouchers,,My discount code is rejected\nAstronomy,comet,\n");
    scratch.write("known.json", r#"[{"name": "Sign-in", "examples": ["I forgot my password"]}, {"name": "Vouchers", "words": ["discount code"]}, "Astronomy"]"#);
    let labels = demo("label");
    for flags in
        ["known.txt", "known.csv", "known.json", "known.txt -k 9", "known.txt -k 9 --method spectral"]
    {
        scratch.ok(&format!("fit demo.csv --topics {flags}"));
        let (topics, documents) = (scratch.topics(), scratch.documents());
        let named = |name: &str| topics.iter().find(|topic| topic.name == name).unwrap();
        assert!(
            named("Astronomy").size == 0 && topics.len() >= 7 && (!flags.contains("-k") || topics.len() == 9),
            "{flags}"
        );
        for (name, label) in [("Sign-in", "password"), ("Vouchers", "discount")] {
            let hits = documents
                .iter()
                .zip(&labels)
                .filter(|(d, l)| d.topic == Some(named(name).id) && l.contains(label))
                .count();
            let expected = labels.iter().filter(|l| l.contains(label)).count();
            assert!(
                hits * 5 > 4 * expected.max(named(name).size),
                "{flags}: {name} has {hits} of {expected}"
            );
        }
    }
    scratch.fails("fit demo.csv --topics known.txt -k 2", "3 known topics");
    scratch.ok("fit demo.csv --topics known.txt -k 3");
    assert_eq!(scratch.topics().len(), 3);
}
