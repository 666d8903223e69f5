//! A student in a transformer's place.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use ndarray::s;
use rayon::prelude::*;
use whyclust_context::{Context, Setting};
use whyclust_embed_onnx::Tokenizer;
use whyclust_explain::{Parts, Vectors};
use whyclust_student::{Correction, Student, Table, choose};
use whyclust_texts::Distinct;

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};
use crate::features::Features;
use crate::recipe::Source;
use crate::stored::Stored;
use crate::transformer::Identity;

const EXPORTED_TABLE: &str = "table.bin";
/// The number of texts that the student is taught on: one for every [`TOKENS_PER_TAUGHT_TEXT`] different tokens of the
/// corpus, within these bounds.
const TAUGHT_TEXTS: std::ops::RangeInclusive<usize> = 2000..=4000;
const TOKENS_PER_TAUGHT_TEXT: usize = 6;
/// They are chosen among the first so many texts.
const MOST_CANDIDATES: usize = 50_000;
/// The tokens of so many different words are remembered.
const MOST_WORDS: usize = 200_000;

/// The bytes of the table of a transformer's tokens: exported, cached, or made now.
fn table_bytes(identity: &Identity, context: &Context) -> Result<Vec<u8>> {
    if let Some(folder) = context.exported() {
        return fs::read(identity.exported_file(folder)?).map_err(Error::io(folder));
    }
    identity.cached(&["each token"], context, || {
        let encoder = identity.load(context)?;
        let vectors = encoder
            .each_token(context.steps("preparing the fast mode, once for this model"))?
            .ok_or(whyclust_context::Error::Cancelled)?;
        Ok(Table::centred(vectors).to_bytes())
    })
}

pub(crate) fn export(identity: &Identity, folder: &Path, context: &Context) -> Result<()> {
    let (_, checkpoint) = identity.checkpoint(context)?;
    identity.export_settings(&checkpoint.folder, folder, EXPORTED_TABLE)?;
    fs::write(folder.join(EXPORTED_TABLE), table_bytes(identity, context)?).map_err(Error::io(folder))
}

/// Splits words into tokens, and remembers how.
struct WordTokenizer {
    tokenizer: Tokenizer,
    known: HashMap<Box<str>, Vec<u32>>,
}

impl WordTokenizer {
    /// A transformer's tokenizer, and the table that has a row for each of its tokens.
    fn load(identity: &Identity, context: &Context) -> Result<(Self, Table)> {
        let folder = match context.exported() {
            Some(folder) => folder.into(),
            None => {
                let (_, checkpoint) = identity.checkpoint(context)?;
                checkpoint.folder
            }
        };
        let tokenizer = Tokenizer::load(&folder, "")?;
        let table = Table::from_bytes(table_bytes(identity, context)?)
            .filter(|table| table.rows() == tokenizer.size())
            .ok_or_else(|| Error::Changed(identity.name.clone()))?;
        Ok((Self { tokenizer, known: HashMap::default() }, table))
    }

    /// Splits the new words of some texts, which [`Self::tokens`] can then be asked about.
    fn prepare(&mut self, texts: &[Input]) -> Result<()> {
        if self.known.len() > MOST_WORDS {
            self.known.clear();
        }
        let new_words: HashSet<&str> =
            texts.iter().flat_map(words_of).filter(|&word| !self.known.contains_key(word)).collect();
        let new_words: Vec<&str> = new_words.into_iter().collect();
        let entries: Vec<_> = new_words
            .into_par_iter()
            .map(|word| Ok((word.into(), self.split(word)?)))
            .collect::<Result<_>>()?;
        self.known.extend(entries);
        Ok(())
    }

    fn split(&self, word: &str) -> Result<Vec<u32>> {
        let name = crate::emoji::name_if_unknown(word, |emoji| self.tokenizer.knows(emoji));
        Ok(self.tokenizer.ids(name.as_deref().unwrap_or(word))?)
    }

    /// The tokens of each word of a text.
    fn tokens(&self, text: &Input) -> Vec<&[u32]> {
        words_of(text).map(|word| self.known[word].as_slice()).collect()
    }
}

fn words_of<'a>(text: &'a Input) -> impl Iterator<Item = &'a str> {
    text.words.iter().map(|span| &text.text[span.clone()])
}

/// The different tokens of some texts.
pub(crate) fn tokens_of(identity: &Identity, texts: &[Input], context: &Context) -> Result<BTreeSet<u32>> {
    let (mut tokenizer, _) = WordTokenizer::load(identity, context)?;
    tokenizer.prepare(texts)?;
    Ok(tokenizer.known.into_values().flatten().collect())
}

/// A student as an embedder. It is loaded when a text has to be embedded.
pub(crate) struct StudentEmbedder {
    identity: Identity,
    correction: Arc<Correction>,
    loaded: Option<(WordTokenizer, Student)>,
}

impl StudentEmbedder {
    pub fn new(identity: Identity, correction: Arc<Correction>) -> Self {
        Self { identity, correction, loaded: None }
    }
}

impl Embedder for StudentEmbedder {
    fn name(&self) -> String {
        "the fast mode".into()
    }

    fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>> {
        let (tokenizer, student) = match &mut self.loaded {
            Some(loaded) => loaded,
            None => {
                let (tokenizer, table) = WordTokenizer::load(&self.identity, context)?;
                let student = Student::new((*self.correction).clone(), table)
                    .ok_or_else(|| Error::Changed(self.identity.name.clone()))?;
                self.loaded.insert((tokenizer, student))
            }
        };
        tokenizer.prepare(texts)?;
        let embed = |text: &Input| {
            let words = tokenizer.tokens(text);
            let mut token_counts: Vec<f32> = Vec::with_capacity(words.len() + 1);
            token_counts.extend(words.iter().map(|tokens| tokens.len() as f32));
            // The rest counts as one token, so that a text with no known word has somewhere for the bias to go.
            token_counts.push(1.0);
            Parts::dense(student.parts(&words), token_counts).into()
        };
        Ok(texts.par_iter().map(embed).collect())
    }
}

/// How much of a corpus the transformer reads for a student.
#[derive(Debug, Clone, Copy, Default)]
pub struct Teaching {
    /// The texts to teach. By default it follows the number of the corpus's tokens.
    pub taught: Option<usize>,
    /// Further texts, which the student is not taught.
    pub held_out: usize,
}

/// What the transformer has read for a student.
#[derive(Debug, Clone)]
pub struct Lesson {
    /// The positions of the texts that were taught, then of those that were held out.
    pub texts: Vec<usize>,
    /// How many were taught.
    pub taught: usize,
    /// The transformer's vector of each.
    pub vectors: Vectors,
}

impl Features {
    /// Teaches a student on some of `texts`, which must be in random order, and puts it on trial in the transformer's
    /// place. [`Self::keep_student`] or [`Self::dismiss_student`] ends the trial.
    pub fn distil(&mut self, texts: &[Distinct], teaching: Teaching, context: &Context) -> Result<Lesson> {
        let unused = || Error::Unused {
            setting: Setting::Fast,
            embedder: format!("{} with these settings", self.recipe.source),
        };
        let identity = self.recipe.plain_transformer().ok_or_else(unused)?.clone();
        let (mut tokenizer, table) = WordTokenizer::load(&identity, context)?;
        let texts = &texts[..texts.len().min(MOST_CANDIDATES)];
        let inputs: Vec<Input> = texts.par_iter().map(|text| self.input(text, &[])).collect();
        tokenizer.prepare(&inputs)?;
        let tokens: Vec<Vec<u32>> = inputs.par_iter().map(|text| tokenizer.tokens(text).concat()).collect();

        let candidates = texts.len() - teaching.held_out;
        let chosen = choose(&tokens[..candidates], teaching.taught.unwrap_or_else(|| usual_lesson(&tokens)));
        let read: Vec<usize> = chosen.iter().copied().chain(candidates..texts.len()).collect();
        let sample: Vec<Distinct> = read.iter().map(|&index| texts[index]).collect();
        let vectors = self.vectors(&sample, "embedding a sample", context)?;
        let taught_vectors = vectors.dense_block().slice_move(s![..chosen.len(), ..]);
        let correction = Correction::learn(&table, &tokens, &chosen, taught_vectors);
        let student = Student::new(correction.clone(), table).ok_or(Error::Shape)?;

        let correction = Arc::new(correction);
        let source = Source::Student(identity.clone(), correction.clone());
        let embedder = StudentEmbedder { identity, correction, loaded: Some((tokenizer, student)) };
        let embedder = Stored::new(Box::new(embedder), context);
        self.rest();
        self.teacher = Some((
            std::mem::replace(&mut self.recipe.source, source),
            std::mem::replace(&mut self.embedder, embedder),
        ));
        Ok(Lesson { texts: read, taught: chosen.len(), vectors })
    }

    /// Lets the transformer go, and with it its hold on the store.
    pub fn keep_student(&mut self) {
        self.teacher = None;
    }

    /// Puts the transformer back.
    pub fn dismiss_student(&mut self) {
        if let Some((source, embedder)) = self.teacher.take() {
            self.recipe.source = source;
            self.embedder = embedder;
        }
    }
}

/// How many texts to teach, given the tokens of each.
fn usual_lesson(texts: &[Vec<u32>]) -> usize {
    let different_tokens: HashSet<&u32> = texts.iter().flatten().collect();
    (different_tokens.len() / TOKENS_PER_TAUGHT_TEXT).clamp(*TAUGHT_TEXTS.start(), *TAUGHT_TEXTS.end())
}
