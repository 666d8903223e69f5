//! The saved form of how a model reads a text. Choices are saved by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use whyclust_embed_static::Vectorizer;
use whyclust_erase::Eraser;
use whyclust_features::{
    self as features, Identity, Layers, Pooling, Precision, Recipe, Removal, WordVectors,
};
use whyclust_ignore::Boilerplate;
use whyclust_mentions::{Cutter, ToneRule};
use whyclust_methods::Method;
use whyclust_student::{Correction, Table};
use whyclust_words::Language;

use crate::model;

super::twin!(Lexicon = whyclust_embed_static::Lexicon {
    terms = terms: BTreeMap<String, usize>, vectors = vectors: Array2<f32>, length = length: f32
});
super::twin!(Direction = whyclust_explain::Direction { weights = weights: Array1<f64>, bias = bias: f64 });
super::twin!(Term = whyclust_pooling::Term { documents = documents: u32, occurrences = occurrences: u32, sum = sum: Vec<f32> });

#[derive(Serialize, Deserialize)]
pub(crate) struct Reading {
    pub method: String,
    pub text_columns: Vec<String>,
    pub stacked: bool,
    pub clauses: bool,
    /// `None` if nothing is ignored.
    pub boilerplate: Option<BTreeSet<u64>>,
    pub embedder: Embedder,
    pub subjects: Array2<f32>,
    pub lexicon: Option<Lexicon>,
    /// The rules of side and of opinion.
    pub tone: Option<[Direction; 2]>,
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

impl From<&model::Reading> for Reading {
    fn from(own: &model::Reading) -> Self {
        let (recipe, weights) = (&own.recipe, &own.recipe.reweighting);
        let source = match recipe.source.clone() {
            features::Source::Transformer(identity) | features::Source::Student(identity, _) => {
                let Identity { name, revision, precision, layers, pooling, prompt } = identity;
                let (precision, layers) = (precision.name().into(), layers.name().into());
                Source::Transformer {
                    name,
                    revision,
                    precision,
                    layers,
                    pooling: pooling.map(|p| p.name().into()),
                    prompt,
                }
            }
            features::Source::Terms(own) => {
                Source::Terms { terms: own.terms().into(), weights: own.weights().into() }
            }
            features::Source::Glove(path, fingerprint) => Source::Glove { path, fingerprint },
            features::Source::Given => Source::Given,
            features::Source::Custom(name) => Source::Custom(name),
        };
        let word_vectors = WordVectors::ALL.iter().find(|&&choice| weights.word_vectors == choice.into());
        let student = if let features::Source::Student(_, correction) = &recipe.source {
            Some((**correction).clone())
        } else {
            None
        };
        let embedder = Embedder {
            source,
            erased: recipe.eraser.axes.clone(),
            tidies: recipe.tidies,
            student: student.map(|Correction { weights, map, tokens, shifts, offset }| Student {
                weights,
                map,
                tokens,
                shifts: shifts.to_bytes().into(),
                offset,
            }),
            dense_width: recipe.dense_width,
            removal: recipe.removal.name().into(),
            reweighting: Reweighting {
                idf: weights.idf,
                word_vectors: word_vectors.copied().unwrap_or_default().name().into(),
                documents: weights.documents,
                terms: weights.terms.iter().map(|(term, counts)| (term.clone(), counts.into())).collect(),
                scales: weights.scales.clone(),
            },
            languages: recipe.languages.iter().map(|language| language.code().into()).collect(),
            extra_stop_words: recipe.extra_stop_words.clone(),
        };
        let (method, text_columns) = (own.method.name().into(), own.text_columns.clone());
        Self {
            method,
            text_columns,
            stacked: own.stacked,
            clauses: own.cutter.clauses,
            boilerplate: own.cutter.ignoring.as_ref().map(|boilerplate| boilerplate.0.clone()),
            embedder,
            subjects: own.subjects.axes.clone(),
            tone: own.tone.as_ref().map(|rule| [&rule.side, &rule.opinion].map(Into::into)),
            finer: own.finer.clone(),
            lexicon: own.lexicon.as_ref().map(Into::into),
            sample: own.sample,
        }
    }
}

impl Reading {
    /// `None` if it is inconsistent.
    pub fn read(self) -> Option<model::Reading> {
        let Embedder {
            source,
            dense_width,
            removal,
            reweighting: weights,
            erased,
            tidies,
            student,
            languages,
            extra_stop_words,
        } = self.embedder;
        let source = match source {
            Source::Transformer { name, revision, precision, layers, pooling, prompt } => {
                let (precision, layers) = (Precision::named(&precision)?, Layers::named(&layers)?);
                let pooling = pooling.map_or(Some(None), |name| Pooling::named(&name).map(Some))?;
                let identity = Identity { name, revision, precision, layers, pooling, prompt };
                match student {
                    Some(Student { weights, map, tokens, shifts, offset }) => {
                        let shifts = Table::from_bytes(shifts.into_vec())?;
                        features::Source::Student(
                            identity,
                            Correction { weights, map, tokens, shifts, offset }.into(),
                        )
                    }
                    None => features::Source::Transformer(identity),
                }
            }
            Source::Terms { terms, weights } => {
                features::Source::Terms(Vectorizer::new(terms, weights).ok()?)
            }
            Source::Glove { path, fingerprint } => features::Source::Glove(path, fingerprint),
            Source::Given => features::Source::Given,
            Source::Custom(name) => features::Source::Custom(name),
        };
        let reweighting = whyclust_pooling::Reweighting {
            idf: weights.idf,
            word_vectors: WordVectors::named(&weights.word_vectors)?.into(),
            documents: weights.documents,
            terms: weights.terms.into_iter().map(|(term, counts)| (term, counts.into())).collect(),
            scales: weights.scales,
        };
        let languages = languages.iter().filter_map(|code| Language::from_code(code)).collect();
        let recipe = Recipe {
            source,
            dense_width,
            removal: Removal::named(&removal)?,
            reweighting,
            eraser: Eraser { axes: erased },
            tidies,
            languages,
            extra_stop_words,
        };
        let lexicon: Option<whyclust_embed_static::Lexicon> = self.lexicon.map(Into::into);
        lexicon.iter().try_for_each(|lexicon| lexicon.validate().ok())?;
        let (method, text_columns) = (Method::named(&self.method)?, self.text_columns);
        let (cutter, subjects) = (
            Cutter { clauses: self.clauses, ignoring: self.boilerplate.map(Boilerplate) },
            Eraser { axes: self.subjects },
        );
        let (tone, finer) = (
            self.tone.map(|[side, opinion]| ToneRule { side: side.into(), opinion: opinion.into() }),
            self.finer,
        );
        let widths = [&recipe.eraser.axes, &subjects.axes, &finer]
            .into_iter()
            .filter(|rows| !rows.is_empty())
            .map(Array2::ncols);
        let fits = widths
            .chain(tone.iter().flat_map(|rule| [rule.side.weights.len(), rule.opinion.weights.len()]))
            .all(|width| Some(width) == dense_width && recipe.sparse_width() == 0);
        fits.then_some(model::Reading {
            method,
            text_columns,
            stacked: self.stacked,
            cutter,
            recipe,
            subjects,
            lexicon,
            tone,
            finer,
            sample: self.sample,
        })
    }
}
