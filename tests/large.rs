//! What large corpora rely on: the student, and work that is done only once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use whyclust::features::{Embedded, Input};
use whyclust::{Context, Corpus, Edit, Embedder, Options, Whyclust};
use whyclust_eval_hungarian::ari;

use crate::library::Letters;
use crate::support::{Scratch, assert_adds_up, demo, topics_of};

/// Counts the whole messages that it is given. Names of topics are shorter.
#[derive(Clone, Default)]
struct Counting(Arc<AtomicUsize>);

impl Embedder for Counting {
    fn name(&self) -> String {
        "counting".into()
    }

    fn embed(&mut self, texts: &[Input], context: &Context) -> whyclust::features::Result<Vec<Embedded>> {
        self.0.fetch_add(texts.iter().filter(|text| text.words.len() > 4).count(), Ordering::Relaxed);
        Letters.embed(texts, context)
    }

    fn fingerprint(&self) -> Option<Vec<u8>> {
        Some(vec![1])
    }
}

#[test]
fn neither_opening_nor_editing_embeds_the_texts_beyond_the_sample_again() {
    let (scratch, texts, embedder) = (Scratch::new(), demo("message"), Counting::default());
    let (context, options) = (
        Context::default().with_store(scratch.path("store")),
        Options { sample: 100, k: Some(6), ..Options::default() },
    );
    let builder =
        || Whyclust::builder().options(options.clone()).embedder(embedder.clone()).context(&context);
    let model = builder().fit(&texts).unwrap().model().clone();
    assert!(embedder.0.swap(0, Ordering::Relaxed) > 300);
    let mut analysis = builder().restore(Corpus::from_texts(&texts), model).unwrap();
    for edit in [Edit::Merge { topics: vec![0, 1] }, Edit::Split { topic: 2, k: 2 }] {
        assert!(!analysis.edit(&edit, &context).unwrap().texts.is_empty());
    }
    assert_eq!(embedder.0.load(Ordering::Relaxed), 0);
}

#[test]
fn the_student_finds_the_transformers_topics_and_keeps_the_promises_through_an_edit() {
    let scratch = Scratch::fitted();
    let labels = || Vec::from_iter(topics_of(&scratch.documents()).into_iter().flatten());
    let slow = labels();
    let notes = scratch.notes("fit demo.csv -k 8 --fast");
    let agreement = notes.split_once("(agreement ").and_then(|(_, rest)| rest[..4].parse::<f64>().ok());
    assert!(agreement > Some(0.6) && ari(&slow, &labels()).unwrap() > 0.8, "{notes}");
    scratch.ok("edit run merge 0 1");
    scratch.documents().iter().for_each(assert_adds_up);
    scratch.assert_predicts("demo.csv");
    assert!(!scratch.notes("fit demo.csv -k 8 --discard-edits").contains("Fast mode"));
}

#[test]
fn the_map_of_a_sample_leaves_the_methods_stored_neighbours() {
    let (scratch, mut texts) = (Scratch::new(), demo("message"));
    // The copies are a topic of their own, so the method gets only a part of the points too.
    texts.extend(vec!["no comment".to_owned(); 100]);
    let context = Context::default().with_store(scratch.path("store"));
    let analysis = Whyclust::builder().embedder(Letters).context(&context).fit(&texts).unwrap();
    let stored = || std::fs::read(scratch.path("store/neighbors-of-part.bin")).unwrap();
    let before = stored();
    analysis.map(&Vec::from_iter(0..50), &context).unwrap();
    assert!(stored() == before);
}
