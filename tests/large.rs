//! What large corpora rely on: the student, and work that is done only once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use whyclust::features::{Embedded, Input};
use whyclust::{Analysis, ClauseId, Context, Corpus, Edit, Embedder, Options, TopicId, Unit, Whyclust};
use whyclust_eval_hungarian::ari;

use crate::library::Letters;
use crate::support::{
    Scratch, assert_adds_up, column, copy_folder, demo, repository, shared, table, with_flipped_bits,
};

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

#[test]
fn beyond_the_sample_an_edit_gives_what_judging_afresh_does() {
    let context = Context::default();
    let reviews = column(&table(repository("fixtures/reviews.csv"), "review"), "review");
    for (unit, texts) in [(Unit::Text, demo("message")), (Unit::Clause, reviews)] {
        let options = Options { unit, sample: Some(150), k: Some(8), ..Options::default() };
        let builder = || Whyclust::builder().options(options.clone());
        let mut analysis = builder().fit(&texts).unwrap();
        let first_frame = analysis.model().frame.clone();
        let assert_afresh = |analysis: &Analysis| {
            let afresh = builder().restore(Corpus::from_texts(&texts), analysis.model().clone()).unwrap();
            for row in 0..texts.len() {
                assert_eq!(analysis.document(row), afresh.document(row), "{unit:?}, row {row}");
            }
        };
        let merge = Edit::Merge { topics: vec![TopicId(0).into(), TopicId(1).into()], name: None };
        for edit in [merge, Edit::Split { topic: TopicId(2).into(), k: 2 }] {
            analysis.edit(&edit, &context).unwrap();
            assert_afresh(&analysis);
        }
        analysis.adopt(analysis.under(first_frame, &context).unwrap());
        assert_afresh(&analysis);
    }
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
    assert!(notes.contains("Fast mode"), "{notes}");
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

#[test]
#[ignore = "needs ../shared"]
fn a_student_is_the_default_only_where_it_finds_the_transformers_topics() {
    let scratch = Scratch::new();
    let titles = shared("sets/stackoverflow.jsonl");
    let notes = scratch.notes(&format!("fit {titles} --label label --no-report"));
    assert!(notes.contains("It gave the transformer's topic to"), "{notes}");
    assert!(scratch.metric("ami") > 0.74);
    scratch.assert_predicts(&titles);

    // On these a student finds some seventy topics, where the transformer finds eleven.
    let fit = format!("fit {} --no-report", shared("sets/searchsnippets.jsonl"));
    let notes = scratch.notes(&fit);
    assert!(notes.contains("The transformer reads every text"), "{notes}");
    let after_trial = scratch.read("run/documents.jsonl");
    scratch.ok(&format!("{fit} --no-fast"));
    assert!(scratch.read("run/documents.jsonl") == after_trial);
}

#[test]
fn embed_hides_what_fit_hides() {
    let scratch = Scratch::new();
    let plain = demo("message");
    let cluttered =
        plain.iter().enumerate().map(|(row, text)| format!("@shop{} {text} https://t.co/{row}", row % 3));
    scratch.texts("tweets.jsonl", &cluttered.collect::<Vec<_>>());
    scratch.texts("plain.jsonl", &plain);
    let vectors = |arguments: &str| {
        scratch.ok(&format!("embed {arguments} -o vectors.npy"));
        whyclust_corpus::read_vectors(scratch.path("vectors.npy")).unwrap()
    };
    let of_plain = vectors("plain.jsonl");
    let mean_cosine = |arguments: &str| (vectors(arguments) * &of_plain).sum() / plain.len() as f32;
    assert!(mean_cosine("tweets.jsonl --read-all") < 0.9);
    assert!(mean_cosine("tweets.jsonl") > 0.999);

    scratch.ok("fit tweets.jsonl --unit text");
    let from_texts = labels(&scratch);
    scratch.ok("fit tweets.jsonl --vectors vectors.npy");
    assert!(ari(&from_texts, &labels(&scratch)).unwrap() > 0.9);
}

/// Makes an edit in the run, and in a copy that has kept nothing but word vectors. Returns the run's stages.
fn edit_both_ways(scratch: &Scratch, edit: &str) -> String {
    _ = std::fs::remove_dir_all(scratch.path("bare"));
    copy_folder(&scratch.path("run"), &scratch.path("bare"));
    std::fs::remove_file(scratch.path("bare/store/outcome.bin")).unwrap();
    assert!(scratch.notes(&format!("edit bare {edit} -v")).contains("explaining"));
    let stages = scratch.notes(&format!("edit run {edit} -v"));
    for name in whyclust_run::FILES {
        let [ours, theirs] = ["run", "bare"].map(|run| std::fs::read(scratch.path(run).join(name)).ok());
        assert!(ours == theirs, "{name} after {edit}");
    }
    stages
}

#[test]
fn a_rename_scores_no_row_again_and_gives_the_same_files() {
    let scratch = Scratch::reviewed();
    let assert_quick = |edit: &str| {
        let stages = edit_both_ways(&scratch, edit);
        assert!(!stages.contains("explaining") && !stages.contains("reading vectors"), "{edit}: {stages}");
    };
    assert_quick("rename 0 Mine");
    assert_quick("theme 0 1 Ours");
    for edit in ["undo", "undo", "merge 1 2", "move 5 3", "add Pool --words pool", "tone 6 negative"] {
        edit_both_ways(&scratch, edit);
    }
    assert_quick("rename Pool Swimming");

    scratch.ok("ask run --random -n 40 -o sample.csv");
    let rows = scratch.grid("sample.csv");
    let answers: String = rows.column("row").iter().map(|row| format!("{row},Swimming\n")).collect();
    scratch.write("answers.csv", format!("row,topic\n{answers}"));
    edit_both_ways(&scratch, "learn answers.csv");
    assert_quick("rename Swimming Spa");
    edit_both_ways(&scratch, "rename 4 Another");
}

#[test]
fn a_damaged_outcome_and_a_changed_result_are_worked_out_again() {
    let scratch = Scratch::fitted();
    let documents = scratch.read("run/documents.jsonl");
    scratch.write("run/documents.jsonl", "mine");
    scratch.ok("edit run rename 0 First");
    assert_eq!(scratch.read("run/documents.jsonl"), documents);
    assert_eq!(scratch.read("run/documents.kept-1.jsonl"), "mine");

    let kept = std::fs::read(scratch.path("run/store/outcome.bin")).unwrap();
    scratch.write("run/store/outcome.bin", with_flipped_bits(&kept, 100, 1));
    assert!(scratch.notes("edit run rename 1 Second -v").contains("explaining"));

    // This is sound, but of an earlier state.
    scratch.ok("edit run merge 0 1");
    scratch.write("run/store/outcome.bin", kept);
    assert!(scratch.notes("edit run rename 0 Both -v").contains("explaining"));
}
