//! Real data from `../shared`.

use whyclust::Document;

use crate::support::{Scratch, column, lines, shared, table};

fn texts(set: &str) -> Vec<String> {
    column(&table(shared(&format!("sets/{set}.jsonl")), "text"), "text")
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_run_with_no_flags() {
    for (file, rows, text_column) in [
        ("amazon_alexa.tsv", 4411, "verified_reviews"),
        ("comcast_complaints.csv", 2224, "Customer Complaint"),
        ("sms_spam_latin1.csv", 5575, "v2"),
    ] {
        let scratch = Scratch::new();
        let path = shared(&format!("files/{file}"));
        assert!(scratch.notes(&format!("fit {path}")).contains(text_column), "{file}");
        assert_eq!(scratch.documents().len(), rows, "{file}");
        assert!((5..=80).contains(&scratch.topics().len()), "{file}");
    }
}

/// The share of an explanation that special tokens and punctuation have.
fn share_of_rest(document: &Document) -> f64 {
    let of_words: f64 = document.words.iter().map(|word| word.score.abs()).sum();
    document.rest.abs() / (document.rest.abs() + of_words)
}

#[test]
#[ignore = "needs ../shared"]
fn the_words_carry_a_tweets_explanation() {
    let scratch = Scratch::new();
    scratch.ok(&format!("fit {} -k 89 --label label", shared("sets/tweet89.jsonl")));
    assert!(scratch.metric("accuracy") > 0.78);
    let mut shares: Vec<f64> = scratch.documents().iter().map(share_of_rest).collect();
    shares.sort_by(f64::total_cmp);
    let median = shares[shares.len() / 2];
    assert!(median < 1.0 / 3.0, "{median}");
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
    let outliers_in = |file: &str| {
        let predicted = lines(&scratch.ok(&format!("predict run {file}")));
        predicted.iter().filter(|document| document.outlier).count()
    };
    assert!(outliers_in("news.jsonl") >= 450);
    assert!(outliers_in("unseen.jsonl") <= 50);
}

#[test]
#[ignore = "needs ../shared"]
fn glove_and_term_counts_find_hashtags_above_chance() {
    let scratch = Scratch::new();
    let tweets = shared("sets/hashtags5.jsonl");
    let glove = format!("glove:{}", shared("glove-wiki-50d-subset.txt"));
    for (model, least_f1) in [(glove.as_str(), 0.28), ("tfidf", 0.45)] {
        scratch.ok(&format!("fit {tweets} --model {model} --method spectral -k 5 --label label --no-report"));
        let f1 = scratch.metric("f1");
        assert!(f1 > least_f1, "{model}: {f1}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn four_varied_sources_are_not_four_topics() {
    let scratch = Scratch::new();
    let sets = ["../more-sets/reddit", "../more-sets/bills", "stackoverflow", "banking77"];
    let mixed: Vec<String> = sets.iter().flat_map(|set| texts(set).into_iter().take(1000)).collect();
    scratch.texts("mixed.jsonl", &mixed);
    scratch.ok("fit mixed.jsonl --no-report");
    let topic_count = scratch.topics().len();
    assert!(topic_count >= 16, "{topic_count}");
}
