//! A model applied to every row of the corpus that it was learnt from.

use std::cmp::Reverse;

use ndarray::{Array2, ArrayView1};
use rayon::prelude::*;
use whyclust_explain::Centroids;

use crate::describe::{self, Evidence, Lenses};
use crate::features::Features;
use crate::verdict::Verdict;
use crate::{Context, Corpus, Diagnostics, Document, Label, Model, Result, Space, Theme, Topic, WordQuality};

/// A model, and what it says about the corpus that it was fitted to.
#[derive(Debug)]
pub struct Fit {
    /// The model.
    pub model: Model,
    /// Where the topic of each distinct text comes from. Empty if the rule decides them all.
    pub labels: Vec<Label>,
    /// The topics, by rising id.
    pub topics: Vec<Topic>,
    /// Broad groups of topics, largest first. Empty when there are few topics.
    pub themes: Vec<Theme>,
    /// How good the topics' words are.
    pub word_quality: WordQuality,
    /// What the method found besides the clusters.
    pub diagnostics: Diagnostics,
    pub(crate) space: Space,
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) evidence: Vec<Evidence>,
    /// The method's coordinates, and the row of them that each point has.
    pub(crate) coordinates: Option<(Array2<f32>, Vec<Option<usize>>)>,
}

/// Counts over the rows of a fit.
#[derive(Debug, Clone, Copy)]
pub struct Census {
    /// Rows that fit no topic well.
    pub outliers: usize,
    /// Rows that the embedder cannot read.
    pub unreadable: usize,
    /// Rows whose topic is the rule's choice.
    pub agreeing: usize,
    /// The mean of [`Document::residual`] over the distinct texts.
    pub residual: Option<f64>,
}

impl Fit {
    pub(crate) fn unsettled(model: Model, labels: Vec<Label>, space: Space) -> Self {
        Self {
            model,
            labels,
            topics: Vec::new(),
            themes: Vec::new(),
            word_quality: WordQuality::default(),
            diagnostics: Diagnostics::default(),
            space,
            verdicts: Vec::new(),
            evidence: Vec::new(),
            coordinates: None,
        }
    }

    pub(crate) fn label(&self, text: usize) -> Label {
        self.labels.get(text).copied().unwrap_or_default()
    }

    /// The topic of each point, before any move; `None` for noise.
    pub(crate) fn point_topics(&self) -> Vec<Option<usize>> {
        let topic = |(point, &text): (usize, &usize)| match self.label(text) {
            Label::Topic(topic) => Some(topic),
            Label::Noise => None,
            Label::Rule => {
                self.model.rule.as_ref().map(|rule| rule.decide(&self.space.features().row(point)))
            }
        };
        self.space.texts.par_iter().enumerate().map(topic).collect()
    }

    /// Given [`Self::point_topics`], sets the centroids of the topics that `changed` picks, and returns the outlier
    /// threshold that suits them all.
    pub(crate) fn place_centroids(
        &mut self,
        topics: &[Option<usize>],
        changed: impl Fn(usize) -> bool,
    ) -> f64 {
        let place = |topic: Option<usize>| self.model.place(topic?).ok();
        let places: Vec<Option<usize>> = topics.iter().copied().map(place).collect();
        let centroids = Centroids::fit(self.space.features(), &places, self.model.topics.len());
        for (topic, mean) in
            self.model.topics.iter_mut().zip(centroids.means.outer_iter()).filter(|(t, _)| changed(t.id))
        {
            topic.centroid = &mean / mean.dot(&mean).sqrt().max(1e-9);
            topic.stability = None;
        }
        centroids.threshold
    }

    /// Judges every distinct text, and counts the topics' rows.
    pub(crate) fn assign(
        &mut self,
        corpus: &Corpus,
        features: &mut Features,
        context: &Context,
    ) -> Result<()> {
        let lenses = Lenses::new(&self.model);
        features.keep(false)?;
        let judged = context.stage("explaining", || {
            features.map(&corpus.texts, "explaining", |text, mut embedded| {
                let x = self.model.read(corpus.texts[text].text, &mut embedded);
                let verdict = self.model.judge(&corpus.texts[text], &embedded, &x, self.label(text), None);
                let topic = verdict
                    .topic
                    .filter(|_| text < self.model.sample)
                    .and_then(|id| self.model.place(id).ok());
                (verdict, topic.map(|place| lenses.look(place, &embedded.parts, &x)).unwrap_or_default())
            })
        })?;
        features.rest();
        (self.verdicts, self.evidence) = judged.into_iter().unzip();
        self.model.topics.iter_mut().for_each(|topic| topic.size = 0);
        for (topic, copies) in
            self.verdicts.iter().zip(&corpus.copies).filter_map(|(v, copies)| Some((v.topic?, copies)))
        {
            let place = self.model.place(topic)?;
            self.model.topics[place].size += copies;
        }
        Ok(())
    }

    /// Renumbers the topics by falling size. Ties go by their first texts, whose order is fixed by content.
    pub(crate) fn number_by_size(&mut self) {
        let mut first = vec![usize::MAX; self.model.topics.len()];
        for (text, topic) in self.verdicts.iter().enumerate().filter_map(|(text, v)| Some((text, v.topic?))) {
            first[topic] = first[topic].min(text);
        }
        self.model.topics.sort_by_key(|topic| (Reverse(topic.size), first[topic.id]));
        let mut new = vec![0; first.len()];
        for (id, topic) in self.model.topics.iter_mut().enumerate() {
            new[std::mem::replace(&mut topic.id, id)] = id;
        }
        self.relabel(|topic| new[topic]);
    }

    /// Gives every mention of a topic, other than the model's list of them, a new id.
    pub(crate) fn relabel(&mut self, new: impl Fn(usize) -> usize + Copy) {
        self.model.rule.iter_mut().for_each(|rule| rule.relabel(new));
        let labelled = self
            .labels
            .iter_mut()
            .filter_map(|label| if let Label::Topic(id) = label { Some(id) } else { None });
        let judged = self.verdicts.iter_mut().flat_map(|verdict| {
            let others = verdict
                .rival
                .iter_mut()
                .map(|(id, _)| id)
                .chain(verdict.sentences.iter_mut().map(|s| &mut s.topic));
            verdict.topic.iter_mut().chain(&mut verdict.rule_topic).chain(others)
        });
        labelled
            .chain(judged)
            .chain(self.model.moves.iter_mut().map(|(_, id)| id))
            .for_each(|id| *id = new(*id));
    }

    pub(crate) fn describe(
        &mut self,
        corpus: &Corpus,
        stop: &whyclust_words::StopList,
        context: &Context,
    ) -> Result<()> {
        context.stage("describing", || describe::describe(self, corpus, stop))
    }

    /// A row's topic and explanation. `corpus` is the one that was fitted.
    pub fn document(&self, corpus: &Corpus, row: usize) -> Document {
        match corpus.text_of(row) {
            Some(text) => self.verdicts[text].document(row, &corpus.texts[text], self.model.method),
            None => Document::without_text(row),
        }
    }

    /// Counts the rows.
    pub fn census(&self, corpus: &Corpus) -> Census {
        let count = |counted: fn(&Verdict) -> bool| {
            self.verdicts
                .iter()
                .zip(&corpus.copies)
                .filter(|(verdict, _)| counted(verdict))
                .map(|(_, copies)| copies)
                .sum()
        };
        let residuals: Option<f64> =
            self.verdicts.iter().map(|verdict| verdict.residual.map(f64::from)).sum();
        Census {
            outliers: count(|verdict| verdict.outlier),
            unreadable: count(|verdict| verdict.unreadable),
            agreeing: count(|verdict| verdict.topic.is_some() && verdict.topic == verdict.rule_topic),
            residual: residuals.map(|sum| sum / self.verdicts.len() as f64),
        }
    }

    /// A row's topic alone.
    pub fn topic_of(&self, corpus: &Corpus, row: usize) -> Option<usize> {
        self.verdicts[corpus.text_of(row)?].topic
    }

    /// What each word of a row adds to its topic against all others: the weights that [`Topic::words`] averages.
    /// Empty for a row with no topic, or one that was not learnt from.
    pub fn word_weights(&self, corpus: &Corpus, row: usize) -> &[f32] {
        corpus.text_of(row).map_or(&[], |text| &self.evidence[text].against_others)
    }

    /// Where the method placed a row, if it has coordinates for it.
    pub fn coordinates(&self, corpus: &Corpus, row: usize) -> Option<ArrayView1<'_, f32>> {
        let (coordinates, place) = self.coordinates.as_ref()?;
        Some(coordinates.row(place[*self.space.point_of.get(corpus.text_of(row)?)?]?))
    }
}
