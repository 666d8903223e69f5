//! The saved form of how a model reads a text. Choices are saved by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use whyclust_embed_static::Vectorizer;
use whyclust_erase::Eraser;
use whyclust_features::{
    self as features, Identity, Kernels, Layers, Pooling, Precision, Recipe, Removal, WordVectors,
};
use whyclust_glossary::Question;
use whyclust_ignore::Boilerplate;
use whyclust_mentions::{Cutter, Rules, ToneRule};
use whyclust_methods::Method;
use whyclust_student::{Correction, Table};
use whyclust_tone::CUE_KINDS;
use whyclust_words::Language;

use crate::model;

/// The generations of the rules of reading, oldest first.
const RULES: [Rules; 2] = [Rules::First, Rules::Second];

super::twin!(Lexicon = whyclust_embed_static::Lexicon {
    terms: BTreeMap<String, usize>, vectors: Array2<f32>, length: f32
});
super::twin!(Direction = whyclust_explain::Direction { weights: Array1<f64>, bias: f64 });
super::twin!(Term = whyclust_pooling::Term { documents: u32, occurrences: u32, sum: Vec<f32> });

#[derive(Serialize, Deserialize)]
pub(crate) struct Reading {
    pub method: String,
    pub text_columns: Vec<String>,
    pub stacked: bool,
    #[serde(default)]
    pub questions: Vec<Question>,
    #[serde(default)]
    pub fillers: BTreeSet<u64>,
    #[serde(default)]
    pub reads_lists: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub masks: bool,
    pub clauses: bool,
    /// `None` if nothing is ignored.
    pub boilerplate: Option<BTreeSet<u64>>,
    /// A position in [`RULES`].
    #[serde(default)]
    pub rules: usize,
    pub embedder: Embedder,
    pub subjects: Array2<f32>,
    pub lexicon: Option<Lexicon>,
    /// The rules of side and of opinion.
    pub tone: Option<[Direction; 2]>,
    #[serde(default)]
    pub cues: Option<[f32; CUE_KINDS]>,
    #[serde(default)]
    pub bareness: Option<Direction>,
    pub finer: Array2<f32>,
    pub sample: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Embedder {
    source: Source,
    dense_width: Option<usize>,
    removal: String,
    reweighting: Reweighting,
    #[serde(default)]
    erased: Array2<f32>,
    #[serde(default)]
    tidies: bool,
    /// What stands in for a transformer.
    student: Option<Student>,
    languages: Vec<String>,
    extra_stop_words: Vec<String>,
    #[serde(default)]
    ignored_terms: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
enum Source {
    Transformer {
        name: String,
        revision: String,
        precision: String,
        layers: String,
        pooling: Option<String>,
        prompt: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        fused: bool,
    },
    Terms {
        terms: Vec<String>,
        weights: Vec<f32>,
    },
    Glove {
        path: PathBuf,
        fingerprint: String,
    },
    Given,
    Custom(String),
}

#[derive(Serialize, Deserialize)]
struct Student {
    weights: Vec<f32>,
    map: Array2<f32>,
    tokens: Vec<u32>,
    shifts: ByteBuf,
    offset: Array1<f32>,
}

#[derive(Serialize, Deserialize)]
struct Reweighting {
    idf: bool,
    word_vectors: String,
    documents: u32,
    terms: BTreeMap<String, Term>,
    scales: Vec<f32>,
}

impl From<&Recipe> for Embedder {
    fn from(recipe: &Recipe) -> Self {
        let source = match recipe.source.clone() {
            features::Source::Transformer(identity) | features::Source::Student(identity, _) => {
                Source::Transformer {
                    name: identity.name,
                    revision: identity.revision,
                    precision: identity.precision.name().into(),
                    layers: identity.layers.name().into(),
                    pooling: identity.pooling.map(|pooling| pooling.name().into()),
                    prompt: identity.prompt,
                    fused: identity.kernels == Kernels::Fused,
                }
            }
            features::Source::Terms(vectorizer) => {
                Source::Terms { terms: vectorizer.terms().into(), weights: vectorizer.weights().into() }
            }
            features::Source::Glove(path, fingerprint) => Source::Glove { path, fingerprint },
            features::Source::Given => Source::Given,
            features::Source::Custom(name) => Source::Custom(name),
        };
        let mut student = None;
        if let features::Source::Student(_, correction) = &recipe.source {
            let Correction { weights, map, tokens, shifts, offset } = (**correction).clone();
            student = Some(Student { weights, map, tokens, shifts: shifts.to_bytes().into(), offset });
        }
        let weights = &recipe.reweighting;
        let word_vectors = WordVectors::ALL.iter().find(|&&choice| weights.word_vectors == choice.into());
        Self {
            source,
            dense_width: recipe.dense_width,
            removal: recipe.removal.name().into(),
            reweighting: Reweighting {
                idf: weights.idf,
                word_vectors: word_vectors.copied().unwrap_or_default().name().into(),
                documents: weights.documents,
                terms: weights.terms.iter().map(|(term, counts)| (term.clone(), counts.into())).collect(),
                scales: weights.scales.clone(),
            },
            erased: recipe.eraser.axes.clone(),
            tidies: recipe.tidies,
            student,
            languages: recipe.languages.iter().map(|language| language.code().into()).collect(),
            extra_stop_words: recipe.extra_stop_words.clone(),
            ignored_terms: recipe.ignored_terms.clone(),
        }
    }
}

impl Source {
    fn read(self, student: Option<Student>) -> Option<features::Source> {
        Some(match self {
            Self::Transformer { name, revision, precision, layers, pooling, prompt, fused } => {
                let precision = Precision::named(&precision)?;
                let layers = Layers::named(&layers)?;
                let pooling = pooling.map_or(Some(None), |name| Pooling::named(&name).map(Some))?;
                let kernels = if fused { Kernels::Fused } else { Kernels::Runtime };
                let identity = Identity { name, revision, precision, layers, pooling, prompt, kernels };
                let Some(Student { weights, map, tokens, shifts, offset }) = student else {
                    return Some(features::Source::Transformer(identity));
                };
                let shifts = Table::from_bytes(shifts.into_vec())?;
                features::Source::Student(
                    identity,
                    Correction { weights, map, tokens, shifts, offset }.into(),
                )
            }
            Self::Terms { terms, weights } => features::Source::Terms(Vectorizer::new(terms, weights).ok()?),
            Self::Glove { path, fingerprint } => features::Source::Glove(path, fingerprint),
            Self::Given => features::Source::Given,
            Self::Custom(name) => features::Source::Custom(name),
        })
    }
}

impl Embedder {
    fn read(self) -> Option<Recipe> {
        let weights = self.reweighting;
        Some(Recipe {
            source: self.source.read(self.student)?,
            dense_width: self.dense_width,
            removal: Removal::named(&self.removal)?,
            reweighting: whyclust_pooling::Reweighting {
                idf: weights.idf,
                word_vectors: WordVectors::named(&weights.word_vectors)?.into(),
                documents: weights.documents,
                terms: weights.terms.into_iter().map(|(term, counts)| (term, counts.into())).collect(),
                scales: weights.scales,
            },
            eraser: Eraser { axes: self.erased },
            tidies: self.tidies,
            languages: self.languages.iter().filter_map(|code| Language::from_code(code)).collect(),
            extra_stop_words: self.extra_stop_words,
            ignored_terms: self.ignored_terms,
        })
    }
}

impl From<&model::Reading> for Reading {
    fn from(reading: &model::Reading) -> Self {
        Self {
            method: reading.method.name().into(),
            text_columns: reading.text_columns.clone(),
            stacked: reading.stacked,
            questions: reading.questions.clone(),
            fillers: reading.fillers.clone(),
            reads_lists: reading.reads_lists,
            masks: reading.cutter.is_masked,
            clauses: reading.cutter.by_clause,
            boilerplate: reading.cutter.ignoring.as_ref().map(|boilerplate| boilerplate.0.clone()),
            rules: reading.cutter.rules as usize,
            embedder: (&reading.recipe).into(),
            subjects: reading.subjects.axes.clone(),
            lexicon: reading.lexicon.as_ref().map(Into::into),
            tone: reading.tone.as_ref().map(|rule| [&rule.side, &rule.opinion].map(Into::into)),
            cues: reading.tone.as_ref().and_then(|rule| rule.cues),
            bareness: reading.tone.as_ref().and_then(|rule| rule.bareness.as_ref()).map(Into::into),
            finer: reading.finer.clone(),
            sample: reading.sample,
        }
    }
}

impl Reading {
    /// `None` if it is inconsistent.
    pub fn read(self) -> Option<model::Reading> {
        let reading = model::Reading {
            method: Method::named(&self.method)?,
            text_columns: self.text_columns,
            stacked: self.stacked,
            questions: self.questions,
            fillers: self.fillers,
            reads_lists: self.reads_lists,
            cutter: Cutter {
                by_clause: self.clauses,
                is_masked: self.masks,
                ignoring: self.boilerplate.map(Boilerplate),
                rules: *RULES.get(self.rules)?,
            },
            recipe: self.embedder.read()?,
            subjects: Eraser { axes: self.subjects },
            lexicon: self.lexicon.map(Into::into),
            tone: self.tone.map(|[side, opinion]| ToneRule {
                side: side.into(),
                cues: self.cues,
                opinion: opinion.into(),
                bareness: self.bareness.map(Into::into),
            }),
            finer: self.finer,
            sample: self.sample,
        };
        let recipe = &reading.recipe;
        let matrices = [&recipe.eraser.axes, &reading.subjects.axes, &reading.finer];
        let mut widths: Vec<usize> =
            matrices.into_iter().filter(|rows| !rows.is_empty()).map(Array2::ncols).collect();
        if let Some(rule) = &reading.tone {
            widths.extend(
                [&rule.side, &rule.opinion].into_iter().chain(&rule.bareness).map(|rule| rule.weights.len()),
            );
        }
        let is_sound =
            widths.into_iter().all(|width| Some(width) == recipe.dense_width && recipe.sparse_width() == 0)
                && reading.lexicon.as_ref().is_none_or(|lexicon| lexicon.validate().is_ok());
        is_sound.then_some(reading)
    }
}
