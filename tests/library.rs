//! The library: an open analysis agrees with one that is opened afresh, and takes an outside embedder.

use rand::{Rng, SeedableRng};
use whyclust::features::{Embedded, Input, Parts};
use whyclust::{
    Analysis, Context, Corpus, Document, Edit, Embedder, Method, Model, Predictor, Text, Whyclust,
};

use crate::support::{Scratch, assert_adds_up, demo};

fn documents(analysis: &Analysis) -> Vec<Document> {
    (0..analysis.corpus().rows()).map(|row| analysis.document(row)).collect()
}

#[test]
fn edits_in_memory_give_what_opening_again_gives() {
    let (scratch, texts) = (Scratch::fitted(), demo("message"));
    let (context, mut rng) =
        (Context::default().with_store(scratch.path("run/store")), rand_chacha::ChaCha8Rng::seed_from_u64(0));
    let reading = Context::default().with_read_only_store(scratch.path("run/store"));
    for method in [Method::Diffusion, Method::Density] {
        let mut analysis =
            Whyclust::builder().topics(8).method(method).context(&context).fit(&texts).unwrap();
        let (fitted, before) =
            (analysis.model().frame.clone(), (documents(&analysis), analysis.topics().to_vec()));
        for step in 0..12 {
            let [topic, other] =
                [0; 2].map(|_| analysis.topics()[rng.gen_range(0..analysis.topics().len())].id);
            let edit = match step % 4 {
                0 => Edit::Move { row: rng.gen_range(0..texts.len()), mention: None, topic },
                1 => Edit::Split { topic, k: 2 },
                2 if topic != other => Edit::Merge { topics: vec![topic, other] },
                _ => Edit::Rename { topic, name: format!("Name {step}") },
            };
            analysis.edit(&edit, &context).unwrap();
            let again = Whyclust::builder().options(analysis.options().clone()).context(&reading);
            let again = again.restore(Corpus::from_texts(&texts), analysis.model().clone()).unwrap();
            assert!(
                documents(&again) == documents(&analysis) && again.topics() == analysis.topics(),
                "{edit:?}"
            );
        }
        analysis.set_frame(fitted, &context).unwrap();
        assert!((documents(&analysis), analysis.topics().to_vec()) == before);
    }
}

/// A word is the count of each of its letters.
pub struct Letters;

impl Embedder for Letters {
    fn name(&self) -> String {
        "letters".into()
    }

    fn embed(&mut self, texts: &[Input], _: &Context) -> whyclust::features::Result<Vec<Embedded>> {
        let embed = |text: &Input| {
            let count = |(word, letter): (usize, usize)| {
                text.words.get(word).map_or(0, |span| {
                    text.text[span.clone()].matches(char::from(b'a' + letter as u8)).count()
                }) as f32
            };
            let parts = text.words.len() + 1;
            Parts::dense(ndarray::Array2::from_shape_fn((parts, 26), count), vec![1.0; parts]).into()
        };
        Ok(texts.iter().map(embed).collect())
    }
}

#[test]
fn an_outside_embedder_fits_explains_and_predicts() {
    let analysis = Whyclust::builder()
        .topics(2)
        .embedder(Letters)
        .fit(["aaa ab", "ab aba", "zzz zy", "yz zyz"])
        .unwrap();
    documents(&analysis).iter().for_each(assert_adds_up);
    assert!(analysis.topic_of(0) == analysis.topic_of(1) && analysis.topic_of(1) != analysis.topic_of(2));
    let (model, context) = (Model::from_bytes(&analysis.model().to_bytes()).unwrap(), Context::default());
    assert!(model.predict(&["zz"]).unwrap_err().to_string().contains("\"letters\""));
    let mut predictor = Predictor::with_embedder(model, Some(Box::new(Letters)), &context).unwrap();
    assert_eq!(predictor.predict(&[Some(Text::new("zz"))], &context).unwrap()[0].topic, analysis.topic_of(2));
}

#[test]
fn a_split_takes_the_runs_seed_and_neighbours() {
    let scratch = Scratch::fitted();
    let split = |flags: &str| {
        scratch.ok(&format!("fit demo.csv -k 1 --no-report --discard-edits {flags}"));
        scratch.ok("edit run split 0 -k 20");
        crate::support::topics_of(&scratch.documents())
    };
    let usual = split("");
    assert!(split("--seed 1") != usual && split("--neighbors 4") != usual);
}
