//! A student in a transformer's place.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use ndarray::{Array2, Axis};
use rayon::prelude::*;
use whyclust_context::{Context, Setting};
use whyclust_embed_onnx::Tokenizer;
use whyclust_explain::Parts;
use whyclust_student::{Correction, Student, Table, choose};
use whyclust_texts::Distinct;

use crate::embedder::{Embedded, Embedder, Input};
use crate::error::{Error, Result};
use crate::features::Features;
use crate::recipe::Source;
use crate::stored::Stored;
use crate::transformer::Identity;

const EXPORTED_TABLE: &str = "table.bin";
/// The transformer reads a text for every few tokens that the corpus uses, within these bounds.
const TAUGHT: std::ops::RangeInclusive<usize> = 2000..=4000;
const TOKENS_A_TEXT: usize = 6;
/// It chooses them among so many, and the student is checked on so many others.
const CANDIDATES: usize = 50_000;
const CHECKED: usize = 200;
/// The tokens of so many different words are remembered.
const MOST_WORDS: usize = 200_000;

fn table(identity: &Identity, context: &Context) -> Result<Vec<u8>> {
    if let Some(folder) = context.exported() {
        return fs::read(identity.exported_file(folder)?).map_err(Error::io(folder));
    }
    identity.cached(&["each token"], context, || {
        let vectors = identity
            .load(context)?
            .each_token(context.steps("preparing the fast mode, once for this model"))?;
        Ok(Table::centred(vectors.ok_or(whyclust_context::Error::Cancelled)?).to_bytes())
    })
}

pub(crate) fn export(identity: &Identity, folder: &Path, context: &Context) -> Result<()> {
    identity.export_settings(&identity.checkpoint(context)?.1.folder, folder, EXPORTED_TABLE)?;
    fs::write(folder.join(EXPORTED_TABLE), table(identity, context)?).map_err(Error::io(folder))
}

/// Words to tokens.
struct Speller {
    tokenizer: Tokenizer,
    known: HashMap<Box<str>, Vec<u32>>,
}

impl Speller {
    fn load(identity: &Identity, context: &Context) -> Result<(Self, Table)> {
        let folder = context.exported().map_or_else(
            || identity.checkpoint(context).map(|(_, found)| found.folder),
            |folder| Ok(folder.into()),
        )?;
        let (tokenizer, table) =
            (Tokenizer::load(&folder, "")?, Table::from_bytes(table(identity, context)?));
        let table = table
            .filter(|table| table.rows() == tokenizer.size())
            .ok_or_else(|| Error::Changed(identity.name.clone()))?;
        Ok((Self { tokenizer, known: HashMap::default() }, table))
    }

    /// Looks up the words of some texts, for [`Self::tokens`].
    fn meet(&mut self, texts: &[Input]) -> Result<()> {
        if self.known.len() > MOST_WORDS {
            self.known.clear();
        }
        let words = texts.iter().flat_map(|text| text.words.iter().map(|span| &text.text[span.clone()]));
        let new: Vec<&str> = words
            .filter(|&word| !self.known.contains_key(word))
            .collect::<HashSet<_>>()
            .into_iter()
            .collect();
        let spell = |word: &str| {
            let name = crate::emoji::name(word).filter(|_| !self.tokenizer.knows(word));
            Ok((word.into(), self.tokenizer.ids(name.as_deref().unwrap_or(word))?))
        };
        let spelled: Vec<_> = new.into_par_iter().map(spell).collect::<Result<_>>()?;
        self.known.extend(spelled);
        Ok(())
    }

    fn tokens(&self, text: &Input) -> Vec<&[u32]> {
        text.words.iter().map(|span| &*self.known[&text.text[span.clone()]]).collect()
    }
}

/// A student as an embedder. It is loaded when a text has to be embedded.
pub(crate) struct Pupil {
    identity: Identity,
    correction: Arc<Correction>,
    loaded: Option<(Speller, Student)>,
}

impl Pupil {
    pub fn new(identity: Identity, correction: Arc<Correction>) -> Self {
        Self { identity, correction, loaded: None }
    }
}

impl Embedder for Pupil {
    fn name(&self) -> String {
        "the fast mode".into()
    }

    fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>> {
        let (speller, student) = match &mut self.loaded {
            Some(loaded) => loaded,
            None => {
                let (speller, table) = Speller::load(&self.identity, context)?;
                let student = Student::new((*self.correction).clone(), table)
                    .ok_or_else(|| Error::Changed(self.identity.name.clone()))?;
                self.loaded.insert((speller, student))
            }
        };
        speller.meet(texts)?;
        let embed = |text: &Input| {
            let words = speller.tokens(text);
            // The rest counts as one token, so that a text with no known word has somewhere for the bias to go.
            Parts::dense(
                student.parts(&words),
                words.iter().map(|tokens| tokens.len() as f32).chain([1.0]).collect(),
            )
            .into()
        };
        Ok(texts.par_iter().map(embed).collect())
    }
}

impl Features {
    /// Teaches a student on some of `texts`, and puts it in the transformer's place if it is `wanted`. That is given its
    /// agreement with the transformer on other texts, which is also returned: the mean cosine of their centred vectors.
    pub fn distil(
        &mut self,
        texts: &[Distinct],
        wanted: impl Fn(f32) -> bool,
        context: &Context,
    ) -> Result<f32> {
        let unused = || Error::Unused {
            setting: Setting::Fast,
            embedder: format!("{} with these settings", self.recipe.source),
        };
        let identity = self.recipe.plain_transformer().ok_or_else(unused)?.clone();
        let (mut speller, table) = Speller::load(&identity, context)?;
        let texts = &texts[..texts.len().min(CANDIDATES)];
        let inputs: Vec<Input> = texts.par_iter().map(|text| self.input(text, &[])).collect();
        speller.meet(&inputs)?;
        let tokens: Vec<Vec<u32>> = inputs.par_iter().map(|text| speller.tokens(text).concat()).collect();

        let checked = CHECKED.min(texts.len() / 10);
        let (open, used) =
            (&tokens[..texts.len() - checked], HashSet::from_iter(tokens.iter().flatten()).len());
        let chosen = choose(open, (used / TOKENS_A_TEXT).clamp(*TAUGHT.start(), *TAUGHT.end()));
        let read: Vec<Distinct> =
            chosen.iter().copied().chain(open.len()..texts.len()).map(|at| texts[at]).collect();
        let teacher = self.vectors(&read, "embedding a sample", context)?;
        let (taught, truth) = teacher.dense_block().split_at(Axis(0), chosen.len());
        let correction = Correction::learn(&table, &tokens, &chosen, taught);
        let student = Student::new(correction.clone(), table).ok_or(Error::Shape)?;

        let mut own = Array2::zeros(truth.raw_dim());
        own.outer_iter_mut()
            .zip(&tokens[open.len()..])
            .for_each(|(mut row, tokens)| row.assign(&student.vector(tokens)));
        let mean = taught.mean_axis(Axis(0)).ok_or(Error::NoTexts)?;
        let (own, truth) = (own - &mean, &truth - &mean);
        let cosines = own
            .outer_iter()
            .zip(truth.outer_iter())
            .map(|(a, b)| a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt().max(1e-9));
        let agreement = if checked > 0 { cosines.sum::<f32>() / checked as f32 } else { f32::NAN };
        if wanted(agreement) {
            let correction = Arc::new(correction);
            self.recipe.source = Source::Student(identity.clone(), correction.clone());
            self.embedder = Stored::new(
                Box::new(Pupil { identity, correction, loaded: Some((speller, student)) }),
                context,
            )?;
        }
        Ok(agreement)
    }
}
