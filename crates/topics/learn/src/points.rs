//! What the rule is fitted to: the embedder's vectors and, with the diffusion method, word evidence beside them.

use ndarray::{Array1, Array2, ArrayView1, Axis};
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_erase::Eraser;
use whyclust_explain::{Centroids, Outliers, Vectors};
use whyclust_features::Features;
use whyclust_glossary::{ClauseId, TextId, TopicId};
use whyclust_kmeans::Tree;
use whyclust_methods::Method;
use whyclust_model::{Branch, Frame, Label, Reading, Result};
use whyclust_space::Space;
use whyclust_texts::{Clauses, Distinct};

/// A vector divided by its length.
pub fn unit_length(vector: ArrayView1<f32>) -> Array1<f32> {
    &vector / vector.dot(&vector).sqrt().max(1e-9)
}

/// The embedder's vectors with tone and brands taken out, so that only their subjects are left. `None` if the eraser
/// takes nothing out.
pub fn subjects_of(vectors: &Vectors, eraser: &Eraser) -> Option<Vectors> {
    if eraser.is_empty() {
        return None;
    }
    let mut rows = vectors.dense_block().to_owned();
    rows.axis_chunks_iter_mut(Axis(0), 256).into_par_iter().for_each(|mut block| {
        eraser.apply(block.view_mut());
        for mut row in block.outer_iter_mut() {
            row /= row.dot(&row).sqrt().max(1e-9);
        }
    });
    Some(Vectors::dense(rows))
}

/// The vectors that the rule takes, if they are others than the embedder's: with word evidence beside them. `source` gives,
/// for each of `count`, its row of `vectors` and its clause.
pub(crate) fn with_word_evidence<'a>(
    reading: &Reading,
    vectors: &Vectors,
    count: usize,
    source: impl Fn(usize) -> (usize, Distinct<'a>) + Sync,
) -> Option<Vectors> {
    let lexicon = reading.lexicon.as_ref()?;
    let mut wide = Array2::zeros((count, vectors.features() + lexicon.dimensions()));
    wide.axis_iter_mut(Axis(0)).into_par_iter().enumerate().for_each(|(index, mut wide_row)| {
        let (row, clause) = source(index);
        let block = lexicon.parts(&clause.terms().collect::<Vec<_>>());
        wide_row.assign(&ArrayView1::from(&vectors.row(row).widened(block.view()).dense));
    });
    Some(Vectors::dense(wide))
}

/// The vectors that the rule takes for some clauses.
pub fn rule_vectors(
    reading: &Reading,
    clauses: &[Distinct],
    features: &mut Features,
    context: &Context,
) -> Result<Vectors> {
    let vectors = features.vectors(clauses, "reading vectors", context)?;
    Ok(with_word_evidence(reading, &vectors, clauses.len(), |row| (row, clauses[row])).unwrap_or(vectors))
}

/// The vectors of a sample of clauses, before a model has been made of them.
#[derive(Debug)]
pub struct SampleVectors {
    /// The points among which subjects are found.
    pub space: Space,
    /// The embedder's own vector of each clause, if the space has others.
    whole: Option<Vectors>,
}

impl SampleVectors {
    /// Takes the embedder's vector of each clause, and what to take out of it to leave its subject.
    pub fn new(vectors: Vectors, subjects: &Eraser, seed: u64) -> Self {
        match subjects_of(&vectors, subjects) {
            Some(subjects) => Self { space: Space::new(subjects, seed), whole: Some(vectors) },
            None => Self { space: Space::new(vectors, seed), whole: None },
        }
    }

    /// Gives each point the content words of its first clause.
    #[must_use]
    pub fn with_words(self, clauses: &Clauses, stop: &[bool]) -> Self {
        Self { space: self.space.with_words(|clause| clauses.get(ClauseId(clause)).content(stop)), ..self }
    }

    /// The different content terms of each point's first clause, rising.
    pub fn terms(&self, clauses: &Clauses, stop: &[bool]) -> Vec<Vec<u32>> {
        self.space.texts.iter().map(|&clause| clauses.get(ClauseId(clause)).content_terms(stop)).collect()
    }

    /// The embedder's own vector of each point, if the space has others.
    pub fn whole_points(&self) -> Option<Vectors> {
        self.whole.as_ref().map(|whole| whole.select(&self.space.texts))
    }

    /// For each point, the rows that have one of its clauses, other than those that are `unread`.
    pub fn copies(&self, clauses: &Clauses, unread: &[bool]) -> Vec<usize> {
        let mut copies = vec![0; self.space.points()];
        for ((clause, &point), &is_unread) in clauses.distinct().zip(&self.space.point_of).zip(unread) {
            if !is_unread {
                copies[point] += clause.copies;
            }
        }
        copies
    }
}

/// The distinct vectors of the clauses that a model learns from.
#[derive(Debug)]
pub struct Points {
    /// The points among which subjects are found.
    pub space: Space,
    /// The clause of each vector that the space was made of, by rising id.
    sampled: Vec<ClauseId>,
    /// The points as the rule takes them, where that differs.
    for_rule: Option<Vectors>,
}

impl Points {
    /// Takes the vectors of the `sampled` clauses.
    pub fn new(vectors: SampleVectors, sampled: Vec<ClauseId>, reading: &Reading, clauses: &Clauses) -> Self {
        let space = &vectors.space;
        let source = |point: usize| {
            let first = space.texts[point];
            (if vectors.whole.is_some() { first } else { point }, clauses.get(sampled[first]))
        };
        let embedded = vectors.whole.as_ref().unwrap_or(&space.vectors);
        let for_rule =
            with_word_evidence(reading, embedded, space.points(), source).or_else(|| vectors.whole_points());
        Self { space: vectors.space, sampled, for_rule }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.space.points()
    }

    /// The clauses that have points, by rising id.
    pub fn sampled(&self) -> &[ClauseId] {
        &self.sampled
    }

    /// The first clause of a point.
    pub fn clause(&self, point: usize) -> ClauseId {
        self.sampled[self.space.texts[point]]
    }

    /// The point of a clause, if it has one.
    pub fn point(&self, clause: ClauseId) -> Option<usize> {
        self.sampled.binary_search(&clause).ok().map(|index| self.space.point_of[index])
    }

    /// For each clause of a text that has a point: which clause it is, and the point.
    pub fn of_text(&self, clauses: &Clauses, text: TextId) -> impl Iterator<Item = (usize, usize)> {
        clauses
            .of(text)
            .iter()
            .enumerate()
            .filter_map(|(index, clause)| Some((index, self.point(clause.id())?)))
    }

    /// The vectors that the rule takes.
    pub fn features(&self) -> &Vectors {
        self.for_rule.as_ref().unwrap_or(&self.space.vectors)
    }

    /// The found topic of a point, whatever the codes take and the user has said of single texts.
    pub fn topic(&self, frame: &Frame, point: usize) -> Option<TopicId> {
        match frame.label(self.clause(point)) {
            Label::Topic(topic) => Some(topic),
            Label::Noise => None,
            Label::Rule => frame.rule.as_ref()?.decide(&self.features().row(point)).map(TopicId),
        }
    }

    /// The same for each point.
    pub fn topics(&self, frame: &Frame) -> Vec<Option<TopicId>> {
        (0..self.count()).into_par_iter().map(|point| self.topic(frame, point)).collect()
    }

    /// Sets the centroids of the topics that have `changed`, given each point's topic, and grows the tree again.
    pub fn settle(
        &self,
        frame: &mut Frame,
        topics: &[Option<TopicId>],
        changed: impl Fn(TopicId) -> bool,
    ) -> Result<()> {
        let positions = positions_of(frame, topics);
        let centroids = Centroids::fit(self.features(), &positions, frame.topics.len());
        set_centroids(frame, &centroids, &positions, changed)
    }

    /// The same for all topics of a new rule, with the line for outliers.
    pub fn settle_afresh(
        &self,
        frame: &mut Frame,
        topics: &[Option<TopicId>],
        reading: &Reading,
    ) -> Result<()> {
        let positions = positions_of(frame, topics);
        let centroids = Centroids::fit(self.features(), &positions, frame.topics.len());
        frame.outlier_below = centroids.threshold;
        // The finer test takes the rule's strength too, which varies too much from clause to clause.
        let has_finer_test = reading.method == Method::Diffusion && !reading.cutter.by_clause;
        frame.outliers =
            if has_finer_test { Outliers::calibrate(self.features(), &positions, &centroids)? } else { None };
        set_centroids(frame, &centroids, &positions, |_| true)
    }

    /// Each point's topic by its position, as the numeric stages take it.
    pub fn positions(&self, frame: &Frame) -> Vec<Option<usize>> {
        positions_of(frame, &self.topics(frame))
    }
}

fn positions_of(frame: &Frame, topics: &[Option<TopicId>]) -> Vec<Option<usize>> {
    topics.iter().map(|&topic| Some(frame.position(topic?)?.0)).collect()
}

fn set_centroids(
    frame: &mut Frame,
    centroids: &Centroids,
    positions: &[Option<usize>],
    changed: impl Fn(TopicId) -> bool,
) -> Result<()> {
    let spreads = centroids.spreads(positions);
    for (position, topic) in frame.topics.iter_mut().enumerate() {
        if changed(topic.id) {
            if centroids.sizes[position] > 0 || topic.centroid.is_empty() {
                topic.centroid = unit_length(centroids.means.row(position));
            }
            topic.usual = spreads[position];
            topic.stability = None;
        }
    }
    grow_tree(frame)
}

/// Builds Ward's tree over a frame's centroids.
pub fn grow_tree(frame: &mut Frame) -> Result<()> {
    frame.tree.clear();
    if frame.topics.is_empty() {
        return Ok(());
    }
    let sizes = vec![1; frame.topics.len()];
    let tree = Tree::ward(frame.centroids().view(), &sizes).map_err(whyclust_space::Error::from)?;
    for merge in tree.merges() {
        let kept = frame.topics[merge.kept].id;
        let joined = frame.topics[merge.joined].id;
        frame.tree.push(Branch { kept, joined, cost: merge.cost });
    }
    Ok(())
}
