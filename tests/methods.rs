//! Spectral and density clustering, and the other embedders.

use ndarray::Axis;
use serde_json::Value;
use whyclust::features::Features;
use whyclust::{Corpus, Negatives, Text, TopicId};
use whyclust_corpus::read_vectors;
use whyclust_eval_hungarian::ari;

use crate::support::{Scratch, column, demo, lines, table, topics_of};

/// What `explain --json` prints.
fn explained(scratch: &Scratch, flags: &str) -> Value {
    serde_json::from_str(&scratch.ok(&format!("explain run {flags} --json"))).unwrap()
}

#[test]
fn every_spectral_setting_gives_k_topics_and_its_cuts() {
    let scratch = Scratch::fitted();
    let negatives = Negatives::ALL.map(|negatives| format!("--negatives {negatives}"));
    let other_settings = [
        "--laplacian combinatorial",
        "--laplacian rationormalized",
        "--eigenvectors paper",
        "--graph knn",
        "--spherical",
        "--shift 0",
    ];
    let fit = "fit demo.csv --method spectral -k 8 --label label --coordinates --no-report";
    for flags in negatives.iter().map(String::as_str).chain(other_settings) {
        scratch.ok(&format!("{fit} {flags}"));
        let topics = scratch.topics();
        assert_eq!(topics.len(), 8, "{flags}");
        assert!(topics.iter().all(|topic| topic.size > 0), "{flags}");
        assert!(flags.contains("combinatorial") || scratch.metric("accuracy") > 0.7, "{flags}");
        assert!(scratch.metric("rcut") > scratch.metric("ncut"), "{flags}");
        assert!(scratch.metric("ncut") > scratch.metric("nrcut"), "{flags}");
        assert_eq!(scratch.json("run/metrics.json")["eigenvalues"].as_array().unwrap().len(), 8);
        assert_eq!(read_vectors(scratch.path("run/coordinates.npy")).unwrap().dim(), (380, 8));

        let documents = scratch.decisions();
        let agreeing = documents.iter().filter(|document| document.topic == document.rule_topic).count();
        assert_eq!(scratch.metric("rule_agreement"), agreeing as f64 / 380.0);
        for document in &documents {
            assert_eq!(document.rule_disagrees, document.margin < Some(0.0), "{flags}");
            assert_eq!(document.rule_disagrees, document.topic != document.rule_topic, "{flags}");
        }
    }

    assert!(scratch.notes("fit demo.csv --method spectral").contains("-k sets another"));
    let by_rule: Vec<_> = scratch.decisions().iter().map(|document| document.rule_topic).collect();
    let predicted = lines(&scratch.ok("predict run demo.csv"));
    assert!(predicted.iter().map(|document| document.topic).eq(by_rule));
}

#[test]
fn every_embedder_and_pooling_explains_exactly_and_predicts_alike() {
    let scratch = Scratch::new();
    scratch.texts("in.jsonl", &demo("message")[..80]);
    let glove = "refund 1 0 0\nmoney 0.9 0.1 0\npassword 0 1 0\napp 0 0.2 1\nmy 0.1 0.1 0.1\n";
    scratch.write("glove.txt", glove);
    let variants = [
        "--model tf",
        "--model tfidf --method kmeans",
        "--model tfidf --remove-stop-words pooling",
        "--model glove:glove.txt --pooling idf",
        "--pooling t-avg",
        "--pooling cls",
        "--pooling idf --standardize",
        "--layers last-four --precision f32",
        "--word-vectors averaged",
        "--word-vectors averaged-plus-regular",
        "--remove-stop-words pooling",
        "--remove-stop-words embedding",
    ];
    let mut earlier_fits = Vec::new();
    for flags in variants {
        scratch.ok(&format!("fit in.jsonl -k 3 --no-report {flags}"));
        let documents = scratch.decisions();
        assert_eq!(lines(&scratch.ok("predict run in.jsonl")), documents, "{flags}");
        assert_eq!(documents[0].residual.is_some(), flags.contains("cls"), "{flags}");
        let mut stop_words =
            documents.iter().flat_map(|document| &document.words).filter(|word| word.text == "my");
        assert_eq!(stop_words.all(|word| word.score == 0.0), flags.contains("stop-words"), "{flags}");
        assert!(!earlier_fits.contains(&documents), "{flags} changed nothing");
        earlier_fits.push(documents);

        let importance = explained(&scratch, "--row 1 --equation 11");
        let parts = importance["parts"].as_array().unwrap();
        let total: f64 = parts.iter().map(|part| part["importance"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-4, "{flags}");
    }
    scratch.fails("fit in.jsonl --model tfidf --pooling cls", "does not apply");
}

#[test]
fn equation_14_sums_to_the_centroids_square_and_15_to_one() {
    let scratch = Scratch::fitted();
    scratch.ok("embed demo.csv -o demo.npy");
    let members = scratch.decisions().into_iter().filter(|document| document.topic == Some(TopicId(2)));
    let rows: Vec<usize> = members.map(|document| document.row.0).collect();
    let vectors = read_vectors(scratch.path("demo.npy")).unwrap();
    let centroid = vectors.select(Axis(0), &rows).mean_axis(Axis(0)).unwrap();

    for (equation, expected_sum) in [(14, f64::from(centroid.dot(&centroid))), (15, 1.0)] {
        let importance = explained(&scratch, &format!("--topic 2 --equation {equation}"));
        let sum = importance["all_words"].as_f64().unwrap() + importance["rest"].as_f64().unwrap();
        assert!((sum - expected_sum).abs() < 1e-4, "equation {equation}");
        for (list, has_stop_words) in [("words", false), ("with_stop_words", true)] {
            let words = importance[list].as_array().unwrap();
            assert_eq!(words.len(), 50, "{list}");
            assert_eq!(words.iter().any(|scored| scored["word"] == "the"), has_stop_words, "{list}");
        }
    }
}

#[test]
fn density_marks_outliers_as_bertopic_does() {
    let scratch = Scratch::fitted();
    // The demo's smallest subject has too few texts for this size, so they are outliers.
    let fit = "fit demo.csv --method density --min-cluster-size 34 --min-samples 5 --label label";
    scratch.ok(fit);
    let documents = scratch.decisions();
    let topic_count = scratch.topics().len();
    assert!(scratch.metric("ami") > 0.6);
    assert!(scratch.metric("outliers") > 0.0);
    let topic_cells = column(&table(scratch.path("run/documents.csv"), "message"), "topic");
    for (document, cell) in documents.iter().zip(topic_cells) {
        assert_eq!(document.outlier, document.topic.is_none());
        assert_eq!(cell == "-1", document.topic.is_none());
        assert!(document.rule_topic.is_some());
        assert!(document.margin.is_some());
    }

    scratch.ok(&format!("{fit} --assign-outliers"));
    assert_eq!(scratch.topics().len(), topic_count);
    assert!(!topics_of(&scratch.decisions()).contains(&None));

    scratch.ok(&format!("{fit} -k 3"));
    assert_eq!(scratch.topics().len(), 3);
    assert!(scratch.decisions().iter().zip(&documents).all(|(merged, fine)| merged.outlier == fine.outlier));
}

#[test]
fn the_density_stages_one_by_one_are_fit() {
    let scratch = Scratch::fitted();
    scratch.ok("fit demo.csv --method density");

    let texts = demo("message");
    let corpus = Corpus::new(texts.iter().map(|text| Some(Text::new(text)))).unwrap();
    let vectors = Features::embed_all(&corpus, &Default::default(), &Default::default()).unwrap();
    let go_on = |_, _| true;
    let neighbours = whyclust_similarity::nearest(vectors.dense_block(), 14, 0, &go_on).unwrap();
    let start = whyclust_spectral::principal_components(vectors.dense_block(), 5).unwrap();
    let points = whyclust_density::umap(
        neighbours.indices.view(),
        neighbours.cosines.view(),
        start.view(),
        &Default::default(),
        &go_on,
    );
    let clusters = whyclust_density::hdbscan(points.unwrap().view(), &Default::default()).unwrap();

    // The score needs a class for each text, so noise is class 0.
    let class = |cluster: Option<usize>| cluster.map_or(0, |cluster| cluster + 1);
    let by_stages: Vec<usize> = clusters.into_iter().map(class).collect();
    let documents = scratch.decisions();
    let mut by_fit = Vec::new();
    for text in corpus.texts() {
        let topic = documents[text.first_row.0].topic;
        by_fit.push(class(topic.map(|id| id.0)));
    }
    assert_eq!(ari(&by_stages, &by_fit).unwrap(), 1.0);
}

#[test]
fn density_with_nothing_dense_says_what_to_change_and_every_command_works() {
    let scratch = Scratch::fitted();
    scratch.texts("five.jsonl", &demo("message")[..5]);
    scratch.texts("copies.jsonl", &["where is my parcel"; 1000]);
    for input in ["five.jsonl", "copies.jsonl", "demo.csv --min-cluster-size 300"] {
        let notes = scratch.notes(&format!("fit {input} --method density --xlsx"));
        assert!(notes.contains("--min-cluster-size"), "{notes}");
        assert!(scratch.topics().is_empty(), "{input}");
        for document in scratch.decisions() {
            assert!(document.outlier, "{input}");
            assert_eq!(document.topic, None, "{input}");
        }
        assert!(lines(&scratch.ok("predict run five.jsonl")).iter().all(|document| document.outlier));
        assert!(scratch.ok("explain run --row 0").contains("no topic"));
        assert!(scratch.ok("explain run parcel").contains("no topic"));
        scratch.fails("explain run --topic 0", "no topics");
        scratch.fails("edit run split 0", "no topics");
    }
}
