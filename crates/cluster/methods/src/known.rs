//! Topics that the user knows beforehand.

use ndarray::{Array2, ArrayViewMut1};
use rayon::prelude::*;
use whyclust_explain::{Vector, Vectors};

use whyclust_space::Space;

/// Below this cosine with a known topic's description, a text is not about it.
const RELATED: f64 = 0.3;
/// This many of the closest related texts, the anchors, show what the topic looks like in this corpus.
const ANCHORS: usize = 10;
/// A cluster whose mean has this cosine with a known topic's centre is that topic, or a part of it.
const SAME: f64 = 0.7;

/// The vectors of the texts that stand for known topics.
#[derive(Debug, Clone)]
pub struct Guides {
    /// One row a text.
    pub vectors: Vectors,
    /// The known topic of each, from 0.
    pub owners: Vec<usize>,
}

impl Guides {
    pub(crate) fn topics(&self) -> usize {
        self.owners.iter().max().map_or(0, |last| last + 1)
    }
}

/// How close a point is to the centre of a known topic.
#[derive(Clone, Copy)]
struct Closeness {
    topic: usize,
    cosine: f64,
}

/// The known topic of each point, if it has one.
///
/// A known topic takes the related texts that are nearer to it than to their own cluster, and with `whole` also the clusters
/// that look like it.
pub fn claim(space: &Space, labels: &[Option<usize>], guides: &Guides, whole: bool) -> Vec<Option<usize>> {
    let mut centres = unit_means(&guides.vectors, &guides.owners, guides.topics());
    let related_topics: Vec<Option<Closeness>> = (0..space.points())
        .into_par_iter()
        .map(|point| related_topic(&space.vectors.row(point), &centres))
        .collect();
    for (topic, centre) in centres.outer_iter_mut().enumerate() {
        move_to_anchors(centre, &anchors_of(topic, &related_topics), space);
    }

    // The points without a cluster count as one more, the last.
    let noise = labels.iter().flatten().max().map_or(0, |last| last + 1);
    let clusters: Vec<usize> = labels.iter().map(|label| label.unwrap_or(noise)).collect();
    let cluster_means = unit_means(&space.vectors, &clusters, noise + 1);
    let likeness = cluster_means.dot(&centres.t());

    let topic_of = |point: usize| {
        let vector = space.vectors.row(point);
        let cluster = clusters[point];
        let claims = closeness_to_each(&vector, &centres).filter(|&Closeness { topic, cosine }| {
            let takes_cluster = whole && cluster != noise && f64::from(likeness[[cluster, topic]]) >= SAME;
            let is_related = related_topics[point].is_some_and(|related| related.topic == topic);
            takes_cluster || (is_related && cosine > vector.dot(cluster_means.row(cluster)))
        });
        closest(claims).map(|closeness| closeness.topic)
    };
    (0..space.points()).into_par_iter().map(topic_of).collect()
}

fn closeness_to_each(vector: &Vector, centres: &Array2<f32>) -> impl Iterator<Item = Closeness> {
    centres.outer_iter().enumerate().map(|(topic, centre)| Closeness { topic, cosine: vector.dot(centre) })
}

fn closest(candidates: impl Iterator<Item = Closeness>) -> Option<Closeness> {
    candidates.max_by(|a, b| a.cosine.total_cmp(&b.cosine))
}

/// The known topic that is closest to a vector, if it is close enough to be related.
fn related_topic(vector: &Vector, centres: &Array2<f32>) -> Option<Closeness> {
    closest(closeness_to_each(vector, centres)).filter(|closeness| closeness.cosine >= RELATED)
}

/// Up to [`ANCHORS`] points that are related to `topic`, the closest first.
fn anchors_of(topic: usize, related_topics: &[Option<Closeness>]) -> Vec<usize> {
    let mut candidates = Vec::new();
    for (point, related) in related_topics.iter().enumerate() {
        if let Some(related) = related
            && related.topic == topic
        {
            candidates.push((point, related.cosine));
        }
    }
    candidates.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    candidates.into_iter().take(ANCHORS).map(|(point, _)| point).collect()
}

/// Moves a topic's unit centre towards its anchors, which together count twice as much as its description.
fn move_to_anchors(mut centre: ArrayViewMut1<f32>, anchors: &[usize], space: &Space) {
    let share = 2.0 / anchors.len() as f32;
    for &point in anchors {
        space.vectors.row(point).add_to(share, centre.view_mut());
    }
    normalize(centre);
}

/// The mean of each of `count` groups of vectors, at unit length.
fn unit_means(vectors: &Vectors, groups: &[usize], count: usize) -> Array2<f32> {
    let (mut means, _) = vectors.means(groups, count);
    for mean in means.outer_iter_mut() {
        normalize(mean);
    }
    means
}

fn normalize(mut vector: ArrayViewMut1<f32>) {
    let length = f64::from(vector.dot(&vector)).sqrt().max(1e-9);
    vector /= length as f32;
}
