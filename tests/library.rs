//! The library: it needs no folder and agrees with the command, an open analysis agrees with one that is opened afresh,
//! and it takes an outside embedder.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whyclust::features::{Embedded, Input, Parts};
use whyclust::{
    Analysis, Columns, Context, Corpus, Date, Document, Edit, Embedder, Method, Model, Named, Predictor, Row,
    Text, TopicId, Unit, Whyclust,
};

use crate::support::{Grid, Scratch, assert_adds_up, demo, topics_of};
use crate::waves::first_wave;

fn documents(analysis: &Analysis) -> Vec<Document> {
    Row::first(analysis.corpus().rows()).map(|row| analysis.document(row)).collect()
}

/// A move, a split, a merge and a rename in turn, of random topics.
fn random_edit(analysis: &Analysis, step: usize, rng: &mut ChaCha8Rng) -> Edit {
    let topics = analysis.topics();
    let topic = Named::from(topics[rng.gen_range(0..topics.len())].id);
    let other = Named::from(topics[rng.gen_range(0..topics.len())].id);
    match step % 4 {
        0 => Edit::Move { row: Row(rng.gen_range(0..analysis.corpus().rows())), mention: None, topic },
        1 => Edit::Split { topic, k: 2 },
        2 if topic != other => Edit::Merge { topics: vec![topic, other], name: None },
        _ => Edit::Rename { topic, name: format!("Name {step}") },
    }
}

#[test]
fn edits_in_memory_give_what_opening_again_gives() {
    let scratch = Scratch::fitted();
    let texts = demo("message");
    let context = Context::default().with_store(scratch.path("run/store"));
    let read_only = Context::default().with_read_only_store(scratch.path("run/store"));
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for method in [Method::Diffusion, Method::Density] {
        let mut analysis =
            Whyclust::builder().topics(8).method(method).context(&context).fit(&texts).unwrap();
        let fitted_frame = analysis.model().frame.clone();
        let fitted_documents = documents(&analysis);
        let fitted_topics = analysis.topics().to_vec();

        for step in 0..12 {
            let edit = random_edit(&analysis, step, &mut rng);
            analysis.edit(&edit, &context).unwrap();
            let builder = Whyclust::builder().options(analysis.options().clone()).context(&read_only);
            let reopened = builder.restore(Corpus::from_texts(&texts), analysis.model().clone()).unwrap();
            assert!(documents(&reopened) == documents(&analysis), "{edit:?}");
            assert!(reopened.topics() == analysis.topics(), "{edit:?}");
        }

        let as_fitted = analysis.under(fitted_frame, &context).unwrap();
        analysis.adopt(as_fitted);
        assert!(documents(&analysis) == fitted_documents);
        assert!(analysis.topics() == fitted_topics);
    }
}

#[test]
fn a_preview_changes_nothing_and_shows_what_the_edit_then_does() {
    let scratch = Scratch::fitted();
    let context = Context::default().with_store(scratch.path("run/store"));
    let builder = Whyclust::builder().topics(8).unit(Unit::Text).context(&context);
    let mut analysis = builder.fit(demo("message")).unwrap();
    let topic = |id: usize| Named::from(TopicId(id));
    let edits = [
        Edit::Rename { topic: topic(0), name: "Mine".into() },
        Edit::Move { row: analysis.topics()[0].examples[0], mention: None, topic: topic(1) },
        Edit::Merge { topics: vec![topic(2), topic(3)], name: None },
        Edit::Split { topic: topic(4), k: 2 },
        Edit::Drop { topics: vec![topic(5)] },
    ];
    for edit in edits {
        let frame_before = analysis.model().frame.clone();
        let topics_before = analysis.topics().to_vec();
        let documents_before = documents(&analysis);
        let mentions_before: Vec<_> = analysis.mentions().collect();

        let preview = analysis.preview(&edit, &context).unwrap();
        assert!(preview.outcome.model.frame != frame_before, "{edit:?}");
        assert!(analysis.model().frame == frame_before, "{edit:?}");
        assert!(analysis.topics() == topics_before, "{edit:?}");
        assert!(documents(&analysis) == documents_before, "{edit:?}");
        assert!(analysis.mentions().eq(mentions_before), "{edit:?}");

        analysis.edit(&edit, &context).unwrap();
        assert!(analysis.topics() == preview.outcome.topics, "{edit:?}");
        assert!(analysis.mentions().eq(preview.outcome.tally.mentions()), "{edit:?}");
        let has_moved = |before: &&Document| analysis.topic_of(before.row) != before.topic;
        assert_eq!(preview.moved_rows(), documents_before.iter().filter(has_moved).count(), "{edit:?}");
    }
}

/// The ratings, dates and branches of some reviews.
fn columns_of(reviews: &Grid) -> Columns {
    let days = reviews.column("date").into_iter().map(|cell| cell.parse::<Date>().unwrap());
    Columns::default().ratings(reviews.column("rating")).dates(days).group("branch", reviews.column("branch"))
}

/// Checks that an analysis has the mentions of the run in the scratch folder.
fn assert_has_the_runs_mentions(analysis: &Analysis, scratch: &Scratch) {
    let mut mentions = analysis.mentions();
    for document in scratch.documents() {
        for written in document.mentions {
            let mention = mentions.next().expect("the analysis has fewer mentions than the run");
            assert_eq!(mention.row, document.row);
            assert_eq!(mention.span, written.start..written.end, "{mention:?}");
            assert_eq!(mention.topic, written.topic, "{mention:?}");
            // The run's files have rounded tones.
            assert!((f64::from(mention.tone.unwrap()) - written.tone.unwrap()).abs() < 1e-3, "{mention:?}");
        }
    }
    assert_eq!(mentions.next(), None);
}

fn assert_has_the_runs_findings(analysis: &Analysis, scratch: &Scratch) {
    // Through text, as the run's were, since parsing can change a number's last bit.
    let findings: Value = serde_json::from_str(&json!(analysis.findings()).to_string()).unwrap();
    assert_ne!(findings, json!([]));
    assert_eq!(findings, scratch.json("run/findings.json")["findings"]);
}

#[test]
fn mentions_and_findings_need_no_folder_and_are_the_commands() {
    let scratch = Scratch::reviewed();
    let reviews = scratch.grid("reviews.csv");
    let analysis = Whyclust::builder().columns(columns_of(&reviews)).fit(reviews.column("review")).unwrap();
    assert!(analysis.mentions().count() > reviews.lines.len());
    assert_has_the_runs_mentions(&analysis, &scratch);
    assert_has_the_runs_findings(&analysis, &scratch);
}

#[test]
fn a_wave_needs_no_folder_and_is_the_commands() {
    let scratch = first_wave("clause");
    let first = scratch.grid("first.csv");
    let second = scratch.grid("reviews.csv").only_lines(300..420);
    let builder = Whyclust::builder().unit(Unit::Clause).columns(columns_of(&first));
    let mut analysis = builder.fit(first.column("review")).unwrap();

    analysis.add(second.column("review"), &columns_of(&second), &Context::default()).unwrap();
    scratch.save("second.csv", &second);
    scratch.ok("add run second.csv");
    assert_eq!(analysis.corpus().rows(), 420);
    assert_has_the_runs_mentions(&analysis, &scratch);
    assert_has_the_runs_findings(&analysis, &scratch);
}

/// A word's vector is the count of each of its letters.
pub struct Letters;

fn count_letters(text: &Input) -> Embedded {
    // The last part stands for all that is no word, and stays zero.
    let parts = text.words.len() + 1;
    let mut counts = ndarray::Array2::zeros((parts, 26));
    for (word, span) in text.words.iter().enumerate() {
        for letter in text.text[span.clone()].bytes().filter(u8::is_ascii_lowercase) {
            counts[[word, usize::from(letter - b'a')]] += 1.0;
        }
    }
    Parts::dense(counts, vec![1.0; parts]).into()
}

impl Embedder for Letters {
    fn name(&self) -> String {
        "letters".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> whyclust::features::Result<Vec<Embedded>> {
        Ok(texts.iter().map(count_letters).collect())
    }
}

#[test]
fn an_outside_embedder_fits_explains_and_predicts() {
    let texts = ["aaa ab", "ab aba", "zzz zy", "yz zyz"];
    let analysis = Whyclust::builder().topics(2).embedder(Letters).fit(texts).unwrap();
    for document in documents(&analysis) {
        assert_adds_up(&document);
    }
    assert_eq!(analysis.topic_of(0), analysis.topic_of(1));
    assert_ne!(analysis.topic_of(1), analysis.topic_of(2));

    let model = Model::from_bytes(&analysis.model().to_bytes()).unwrap();
    assert!(model.predict(&["zz"]).unwrap_err().to_string().contains("\"letters\""));
    let context = Context::default();
    let mut predictor = Predictor::with_embedder(model, Some(Box::new(Letters)), &context).unwrap();
    let predicted = predictor.predict(&[Some(Text::new("zz"))], &context).unwrap();
    assert_eq!(predicted[0].topic, analysis.topic_of(2));
}

#[test]
fn a_split_takes_the_runs_seed_and_neighbours() {
    let scratch = Scratch::fitted();
    let split = |flags: &str| {
        scratch.ok(&format!("fit demo.csv -k 1 --no-report --discard-edits {flags}"));
        scratch.ok("edit run split 0 -k 20");
        topics_of(&scratch.documents())
    };
    let usual = split("");
    assert!(split("--seed 1") != usual);
    assert!(split("--neighbors 4") != usual);
}
