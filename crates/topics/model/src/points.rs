//! What the rule is fitted to: the embedder's vectors and, with the diffusion method, word evidence beside them.

use std::sync::OnceLock;

use ndarray::{Array2, ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_erase::Eraser;
use whyclust_explain::{Centroids, NO_TOPIC, Outliers, Vectors};
use whyclust_space::Space;
use whyclust_texts::{Corpus, Distinct};

use crate::error::Result;
use crate::frame::{Frame, Label};
use crate::model::Reading;

/// The vectors of the passages that a model learns from.
#[derive(Debug)]
pub struct Points {
    /// As subjects are found among them.
    pub space: Space,
    /// The unit that each of the space's texts is, rising.
    units: Vec<usize>,
    /// As the rule takes them, where that differs.
    wide: Option<Vectors>,
    /// As codes spread among them.
    pub(crate) places: OnceLock<Array2<f32>>,
}

/// The embedder's vectors as subjects are found among them.
pub fn subjects_of(vectors: &Vectors, eraser: &Eraser) -> Option<Vectors> {
    let mut rows = Some(vectors.dense_block()).filter(|_| !eraser.is_empty())?.to_owned();
    rows.axis_chunks_iter_mut(Axis(0), 256).into_par_iter().for_each(|mut block| {
        eraser.apply(block.view_mut());
        block.outer_iter_mut().for_each(|mut row| row /= row.dot(&row).sqrt().max(1e-9));
    });
    Some(Vectors::dense(rows))
}

impl Reading {
    /// The vectors that the rule takes for some of the embedder's, if they are others. `source` gives the row and the
    /// passage for each of `count`.
    pub(crate) fn widen<'a>(
        &self,
        vectors: &Vectors,
        count: usize,
        source: impl Fn(usize) -> (usize, Distinct<'a>) + Sync,
    ) -> Option<Vectors> {
        let lexicon = self.lexicon.as_ref()?;
        let mut wide = Array2::zeros((count, vectors.features() + lexicon.dimensions()));
        wide.axis_iter_mut(Axis(0)).into_par_iter().enumerate().for_each(|(at, mut out)| {
            let (row, text) = source(at);
            let block = lexicon.parts(&Vec::from_iter(text.terms()));
            out.assign(&ArrayView1::from(&vectors.row(row).widened(block.view()).dense));
        });
        Some(Vectors::dense(wide))
    }
}

impl Points {
    /// Takes a space of some `units` of a corpus, and the embedder's vector for each if the space has others.
    pub fn new(
        space: Space,
        whole: Option<Vectors>,
        units: Vec<usize>,
        reading: &Reading,
        corpus: &Corpus,
    ) -> Self {
        let source = |point: usize| {
            (if whole.is_some() { space.texts[point] } else { point }, corpus.text(units[space.texts[point]]))
        };
        let wide = reading.widen(whole.as_ref().unwrap_or(&space.vectors), space.points(), source);
        let wide = wide.or_else(|| whole.map(|whole| whole.select(&space.texts)));
        Self { space, units, wide, places: OnceLock::new() }
    }

    /// The first unit of a point.
    pub fn unit(&self, point: usize) -> usize {
        self.units[self.space.texts[point]]
    }

    /// The point of a unit, if it has one.
    pub fn point(&self, unit: usize) -> Option<usize> {
        self.units.binary_search(&unit).ok().map(|text| self.space.point_of[text])
    }

    /// The vectors that the rule takes.
    pub(crate) fn features(&self) -> &Vectors {
        self.wide.as_ref().unwrap_or(&self.space.vectors)
    }

    /// The topic of each point, whatever the user has said of single texts.
    pub(crate) fn topics(&self, frame: &Frame) -> Vec<Option<usize>> {
        let topic = |point: usize| match frame.label(self.unit(point)) {
            Label::Topic(topic) => Some(topic),
            Label::Noise => None,
            Label::Rule => frame
                .rule
                .as_ref()
                .map(|rule| rule.decide(&self.features().row(point)))
                .filter(|&topic| topic != NO_TOPIC),
        };
        (0..self.space.points()).into_par_iter().map(topic).collect()
    }

    /// Sets the centroids of the topics that `changed` picks, given each point's topic, and grows the tree again. With
    /// `calibrate` it also sets the line for outliers, by the finer test if that says so.
    pub(crate) fn settle(
        &self,
        frame: &mut Frame,
        topics: &[Option<usize>],
        changed: impl Fn(usize) -> bool,
        calibrate: Option<bool>,
    ) -> Result<()> {
        let places: Vec<Option<usize>> = topics.iter().map(|&topic| frame.position(topic?)).collect();
        let centroids = Centroids::fit(self.features(), &places, frame.topics.len());
        let found = centroids.means.outer_iter().zip(centroids.spreads(&places)).zip(&centroids.sizes);
        for (topic, ((mean, usual), &size)) in
            frame.topics.iter_mut().zip(found).filter(|(topic, _)| changed(topic.id))
        {
            if size > 0 || topic.centroid.is_empty() {
                topic.centroid = &mean / mean.dot(&mean).sqrt().max(1e-9);
            }
            (topic.usual, topic.stability) = (usual, None);
        }
        if let Some(finer) = calibrate {
            frame.outlier_below = centroids.threshold;
            frame.outliers =
                if finer { Outliers::calibrate(self.features(), &places, &centroids)? } else { None };
        }
        frame.grow_tree()
    }
}
