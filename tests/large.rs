//! What large corpora rely on: the student, and work that is done only once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use whyclust::features::{Embedded, Input};
use whyclust::{ClauseId, Context, Corpus, Edit, Embedder, Options, TopicId, Whyclust};
use whyclust_eval_hungarian::ari;

use crate::library::Letters;
use crate::support::{Scratch, assert_adds_up, demo};

/// Counts the whole messages that it is given. Names of topics are shorter.
#[derive(Clone, Default)]
struct Counting {
    messages: Arc<AtomicUsize>,
}

impl Counting {
    /// The messages that it has embedded since the last call.
    fn take_count(&self) -> usize {
        self.messages.swap(0, Ordering::Relaxed)
    }
}

impl Embedder for Counting {
    fn name(&self) -> String {
        "counting".into()
    }

    fn embed(&mut self, texts: &[Input], context: &Context) -> whyclust::features::Result<Vec<Embedded>> {
        let messages = texts.iter().filter(|text| text.words.len() > 4).count();
        self.messages.fetch_add(messages, Ordering::Relaxed);
        Letters.embed(texts, context)
    }

    fn fingerprint(&self) -> Option<Vec<u8>> {
        Some(vec![1])
    }
}

#[test]
fn neither_opening_nor_editing_embeds_the_texts_beyond_the_sample_again() {
    let scratch = Scratch::new();
    let texts = demo("message");
    let embedder = Counting::default();
    let context = Context::default().with_store(scratch.path("store"));
    let options = Options { sample: Some(100), k: Some(6), ..Options::default() };
    let builder =
        || Whyclust::builder().options(options.clone()).embedder(embedder.clone()).context(&context);
    let model = builder().fit(&texts).unwrap().model().clone();
    assert!(embedder.take_count() > 300);

    let mut analysis = builder().restore(Corpus::from_texts(&texts), model).unwrap();
    let merge = Edit::Merge { topics: vec![TopicId(0).into(), TopicId(1).into()], name: None };
    let split = Edit::Split { topic: TopicId(2).into(), k: 2 };
    for edit in [merge, split] {
        assert!(!analysis.preview(&edit, &context).unwrap().moved.is_empty(), "{edit:?}");
        analysis.edit(&edit, &context).unwrap();
    }
    assert_eq!(embedder.take_count(), 0);
}

/// The ids of the main topics of the rows that have one.
fn labels(scratch: &Scratch) -> Vec<usize> {
    scratch.documents().iter().filter_map(|document| document.topic).map(|id| id.0).collect()
}

#[test]
fn the_student_finds_the_transformers_topics_and_keeps_the_promises_through_an_edit() {
    let scratch = Scratch::fitted();
    let transformer_labels = labels(&scratch);
    let notes = scratch.notes("fit demo.csv -k 8 --fast");
    let agreement = notes.split_once("(agreement ").and_then(|(_, rest)| rest[..4].parse::<f64>().ok());
    assert!(agreement > Some(0.6), "{notes}");
    assert!(ari(&transformer_labels, &labels(&scratch)).unwrap() > 0.8, "{notes}");

    scratch.ok("edit run merge 0 1");
    for document in scratch.documents() {
        assert_adds_up(&document);
    }
    scratch.assert_predicts("demo.csv");
    assert!(!scratch.notes("fit demo.csv -k 8 --discard-edits").contains("Fast mode"));
}

#[test]
fn the_map_of_a_sample_leaves_the_methods_stored_neighbours() {
    let scratch = Scratch::new();
    let mut texts = demo("message");
    // The copies are a topic of their own, so the method gets only a part of the points too.
    texts.extend(vec!["no comment".to_owned(); 100]);
    let context = Context::default().with_store(scratch.path("store"));
    let analysis = Whyclust::builder().embedder(Letters).context(&context).fit(&texts).unwrap();
    let stored = || std::fs::read(scratch.path("store/neighbors-of-part.bin")).unwrap();
    let before = stored();

    let sample: Vec<ClauseId> = ClauseId::first(50).collect();
    analysis.map(&sample, &context).unwrap();
    assert!(stored() == before);
}
