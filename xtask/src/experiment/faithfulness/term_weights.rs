//! The weight of every term in every topic, by c-TF-IDF and by the paper's equation 14.
//!
//! A run lists only a topic's top 50 words, so both are computed here from the stage crates.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use ndarray::{Array1, Array2, ArrayView1, Axis};
use whyclust::TopicId;
use whyclust_embed_onnx::{Encoder, Input};
use whyclust_hub::{Cache, DEFAULT_MODEL};
use whyclust_keywords::{Counts, Token, Weighting};
use whyclust_onnx_export::{self as export, Graph};
use whyclust_word_store::{Key, Packed, Record, Store};
use whyclust_words::{StopList, detect, segment, term};

/// The word vectors of so many texts are held in memory at once.
const BATCH: usize = 1024;

/// A distinct text with its topic.
pub struct TextInTopic<'a> {
    pub text: &'a str,
    pub topic: TopicId,
}

#[derive(PartialEq, Eq, Hash)]
pub struct TermInTopic {
    term: String,
    topic: TopicId,
}

pub type Weights = HashMap<TermInTopic, f64>;

/// The term of each word of a text.
fn terms(text: &str) -> Vec<String> {
    segment(text).into_iter().map(|word| term(&text[word.bytes])).collect()
}

/// The same, to look up their weights in a topic.
pub fn terms_in_topic(text: &str, topic: TopicId) -> Vec<TermInTopic> {
    terms(text).into_iter().map(|term| TermInTopic { term, topic }).collect()
}

/// Stop words get no weight, as in a run's keywords.
pub fn ctfidf(texts: &[TextInTopic]) -> Weights {
    let contents: Vec<&str> = texts.iter().map(|member| member.text).collect();
    let stop_words = StopList::new(&detect(&contents).present);
    let mut counts = Counts::new(whyclust_keywords::Config { max_phrase: 1, min_documents: 1 });
    for member in texts {
        let terms = terms(member.text);
        let tokens: Vec<Token> =
            terms.iter().map(|term| Token { term, stop: stop_words.contains(term), joined: false }).collect();
        counts.add(member.topic.0, &tokens);
    }
    let no_limit = usize::MAX;
    let mut weights = Weights::new();
    for (topic, keywords) in counts.keywords(&Weighting::default(), no_limit).into_iter().enumerate() {
        for (term, weight) in keywords {
            weights.insert(TermInTopic { term, topic: TopicId(topic) }, weight);
        }
    }
    weights
}

/// The sum of the unit vectors of a topic's texts.
struct TopicSum {
    vector: Array1<f32>,
    texts: f64,
}

/// For each `wanted` term of a topic: the topic's mean vector times the mean of the term's parts of its texts.
/// The default model's word vectors are kept in `folder`.
pub fn equation_14(texts: &[TextInTopic], wanted: &HashSet<TermInTopic>, folder: &Path) -> Result<Weights> {
    let mut vectors = WordVectors::open(folder)?;
    let mut topic_sums: HashMap<TopicId, TopicSum> = HashMap::new();
    let mut term_sums: HashMap<TermInTopic, Array1<f32>> = HashMap::new();
    for batch in texts.chunks(BATCH) {
        let contents: Vec<&str> = batch.iter().map(|member| member.text).collect();
        for (member, parts) in batch.iter().zip(vectors.parts(&contents)?) {
            let whole = parts.sum_axis(Axis(0));
            let to_unit_length = whole.dot(&whole).sqrt().recip();
            let zeros = || Array1::zeros(whole.len());
            let topic_sum =
                topic_sums.entry(member.topic).or_insert_with(|| TopicSum { vector: zeros(), texts: 0.0 });
            topic_sum.vector.scaled_add(to_unit_length, &whole);
            topic_sum.texts += 1.0;
            for (term, part) in terms_in_topic(member.text, member.topic).into_iter().zip(parts.rows()) {
                if wanted.contains(&term) {
                    term_sums.entry(term).or_insert_with(zeros).scaled_add(to_unit_length, &part);
                }
            }
        }
    }
    let mut weights = Weights::new();
    for (term, term_sum) in term_sums {
        let topic_sum = &topic_sums[&term.topic];
        weights.insert(term, f64::from(topic_sum.vector.dot(&term_sum)) / topic_sum.texts.powi(2));
    }
    Ok(weights)
}

/// The default model, and a store of what it has made of each text.
struct WordVectors {
    encoder: Encoder,
    store: Store,
}

impl WordVectors {
    fn open(folder: &Path) -> Result<Self> {
        let cache = Cache::from_env()?;
        let config = export::Config::default();
        let checkpoint = cache.model(DEFAULT_MODEL, None, &|_, _, _| {})?;
        let graph = match export::graph(&checkpoint.folder, &config)? {
            Graph::Shipped(path) => path,
            Graph::Export { file_name } => cache.derived(&checkpoint, &file_name, |out| {
                export::export(&checkpoint.folder, &config, out).map_err(anyhow::Error::from)
            })?,
        };
        let encoder = Encoder::load(&whyclust_embed_onnx::Config {
            runtime: cache.runtime(&|_, _, _| {})?,
            graph,
            folder: checkpoint.folder,
            pooling: None,
            prompt: None,
        })?;
        std::fs::create_dir_all(folder)?;
        let name = format!("equation-14-{}-{}.bin", checkpoint.revision, whyclust_words::SEGMENTER_VERSION);
        Ok(Self { encoder, store: Store::open(&folder.join(name))? })
    }

    /// For each text, a matrix with a row for each word and one for the rest.
    fn parts(&mut self, texts: &[&str]) -> Result<Vec<Array2<f32>>> {
        let missing: Vec<&str> =
            texts.iter().copied().filter(|text| !self.store.contains(&key_of(text))).collect();
        self.embed_and_store(&missing)?;
        let mut parts = Vec::new();
        for text in texts {
            let packed = self.store.get(&key_of(text))?.expect("it was just stored");
            parts.push(packed.unpack().parts);
        }
        Ok(parts)
    }

    fn embed_and_store(&mut self, texts: &[&str]) -> Result<()> {
        let spans: Vec<_> = texts.iter().map(|text| word_spans(text)).collect();
        let inputs: Vec<Input> =
            texts.iter().zip(&spans).map(|(text, words)| Input { text, words }).collect();
        let mut records = Vec::new();
        for (text, encoded) in texts.iter().zip(self.encoder.encode(&inputs)?) {
            let mut parts = encoded.words;
            parts.push_row(ArrayView1::from(&encoded.rest))?;
            let mut tokens = encoded.word_tokens;
            tokens.push(encoded.rest_tokens);
            let record = Record { parts, tokens, unknown_share: 0.0, residual: None };
            records.push((key_of(text), Packed::new(&record)));
        }
        self.store.append(&records)?;
        Ok(())
    }
}

fn key_of(text: &str) -> Key {
    *blake3::hash(text.as_bytes()).as_bytes().first_chunk().expect("a hash is longer than a key")
}

fn word_spans(text: &str) -> Vec<Range<usize>> {
    segment(text).into_iter().map(|word| word.bytes).collect()
}

#[test]
fn equation_14_equals_what_a_run_lists() -> Result<()> {
    use whyclust::{Context, Equation, Whyclust, importance};

    let refunds = ["Refund my order, please", "I want a refund for my order"];
    let texts = [
        TextInTopic { text: refunds[0], topic: TopicId(0) },
        TextInTopic { text: refunds[1], topic: TopicId(0) },
        TextInTopic { text: "the app crashes", topic: TopicId(1) },
    ];
    let mut predictor =
        Whyclust::builder().topics(2).fit(texts.iter().map(|member| member.text))?.into_predictor();
    let listed =
        importance(&mut predictor, &refunds, Equation::Centroid, &Context::default())?.with_stop_words;
    let in_refunds = |term: &str| TermInTopic { term: term.into(), topic: TopicId(0) };
    let wanted = listed.iter().map(|scored| in_refunds(&scored.word)).collect();
    let weights = equation_14(&texts, &wanted, tempfile::tempdir()?.path())?;
    assert_eq!(weights.len(), 8);
    for scored in listed {
        assert!((weights[&in_refunds(&scored.word)] - scored.score).abs() < 1e-4);
    }
    Ok(())
}
