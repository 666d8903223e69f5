//! Real data from `../shared`.

use crate::support::{Scratch, column, lines, shared, table};

fn texts(set: &str) -> Vec<String> {
    column(&table(shared(&format!("sets/{set}.jsonl")), "text"), "text")
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_run_with_no_flags() {
    for (file, rows, text) in [
        ("amazon_alexa.tsv", 4411, "verified_reviews"),
        ("comcast_complaints.csv", 2224, "Customer Complaint"),
        ("sms_spam_latin1.csv", 5575, "v2"),
    ] {
        let scratch = Scratch::new();
        assert!(scratch.notes(&format!("fit {}", shared(&format!("files/{file}")))).contains(text));
        assert_eq!(scratch.documents().len(), rows);
        assert!((5..=80).contains(&scratch.topics().len()), "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_words_carry_a_tweets_explanation() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} -k 89 --label label", shared("sets/tweet89.jsonl")));
    assert!(scratch.metric("accuracy") > 0.78);
    let share = |d: &whyclust::Document| {
        d.rest.abs() / (d.rest.abs() + d.words.iter().map(|word| word.score.abs()).sum::<f64>())
    };
    let mut shares: Vec<f64> = scratch.documents().iter().map(share).collect();
    shares.sort_by(f64::total_cmp);
    assert!(shares[shares.len() / 2] < 1.0 / 3.0);
}

#[test]
#[ignore = "needs ../shared"]
fn a_banking_model_flags_news_and_not_unseen_banking_texts() {
    let scratch = Scratch::new();
    let banking = texts("banking77");
    scratch.texts("fitted.jsonl", &banking[500..]);
    scratch.texts("unseen.jsonl", &banking[..500]);
    scratch.texts("news.jsonl", &texts("agnews")[..500]);
    scratch.ok("fit fitted.jsonl --no-report");
    let flagged =
        |file: &str| lines(&scratch.ok(&format!("predict run {file}"))).iter().filter(|d| d.outlier).count();
    assert!(flagged("news.jsonl") >= 450 && flagged("unseen.jsonl") <= 50);
}

#[test]
#[ignore = "needs ../shared"]
fn glove_and_term_counts_find_hashtags_above_chance() {
    let scratch = Scratch::new();
    for (model, least) in
        [(format!("glove:{}", shared("glove-wiki-50d-subset.txt")), 0.28), ("tfidf".into(), 0.45)]
    {
        scratch.ok(&format!(
            "fit {} --model {model} --method spectral -k 5 --label label --no-report",
            shared("sets/hashtags5.jsonl")
        ));
        assert!(scratch.metric("f1") > least, "{model}: {}", scratch.metric("f1"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn four_varied_sources_are_not_four_topics() {
    let scratch = Scratch::new();
    let sets = ["../more-sets/reddit", "../more-sets/bills", "stackoverflow", "banking77"];
    scratch
        .texts("mixed.jsonl", &Vec::from_iter(sets.iter().flat_map(|set| texts(set).into_iter().take(1000))));
    scratch.ok("fit mixed.jsonl --no-report");
    assert!(scratch.topics().len() >= 16, "{}", scratch.topics().len());
}
