//! Topics that the user knows beforehand.

use ndarray::ArrayView1;
use rayon::prelude::*;
use whyclust_explain::Vectors;

use whyclust_space::Space;

/// Below this cosine with a known topic's description, a text is not about it.
const RELATED: f64 = 0.3;
/// The related texts that come closest show what the topic looks like in this corpus.
const ANCHORS: usize = 10;
/// A cluster whose mean comes this close to those is the known topic, or a part of it.
const SAME: f64 = 0.7;

/// A topic that the user already knows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct KnownTopic {
    /// Its name, which it keeps.
    pub name: String,
    /// Words that describe it.
    pub words: Vec<String>,
    /// Texts that belong to it.
    pub examples: Vec<String>,
    /// What it covers, for people to read.
    pub description: String,
    /// The theme that it stands under, if it has one.
    pub theme: String,
    /// Whether it names no subject.
    pub general: bool,
}

impl KnownTopic {
    /// Texts that stand for the topic: its name with its words, and its examples.
    pub fn guides(&self) -> impl Iterator<Item = String> {
        let words: Vec<&str> = std::iter::once(&self.name).chain(&self.words).map(String::as_str).collect();
        std::iter::once(words.join(", ")).chain(self.examples.iter().cloned())
    }
}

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

fn length(row: ArrayView1<f32>) -> f64 {
    f64::from(row.dot(&row)).sqrt().max(1e-9)
}

/// The known topic of each point, if it has one.
///
/// A known topic takes the related texts that are nearer to it than to their own cluster, and with `whole` also the clusters
/// that look like it.
pub fn claim(space: &Space, labels: &[Option<usize>], guides: &Guides, whole: bool) -> Vec<Option<usize>> {
    let (mut centres, _) = guides.vectors.means(&guides.owners, guides.topics());
    centres.outer_iter_mut().for_each(|mut centre| centre /= length(centre.view()) as f32);
    let related = |point: usize| {
        let x = space.vectors.row(point);
        let cosines = centres.outer_iter().map(|centre| x.dot(centre)).enumerate();
        cosines.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, cosine)| cosine >= RELATED)
    };
    let related: Vec<Option<(usize, f64)>> = (0..space.points()).into_par_iter().map(related).collect();
    for (topic, mut centre) in centres.outer_iter_mut().enumerate() {
        let own = related
            .iter()
            .enumerate()
            .filter_map(|(point, near)| near.filter(|n| n.0 == topic).map(|n| (point, n.1)));
        let mut anchors: Vec<(usize, f64)> = own.collect();
        anchors.sort_by(|a, b| b.1.total_cmp(&a.1));
        anchors.truncate(ANCHORS);
        let share = 2.0 / anchors.len() as f32;
        anchors.iter().for_each(|&(point, _)| space.vectors.row(point).add_to(share, centre.view_mut()));
        centre /= length(centre.view()) as f32;
    }
    let noise = labels.iter().flatten().max().map_or(0, |last| last + 1);
    let classes: Vec<usize> = labels.iter().map(|label| label.unwrap_or(noise)).collect();
    let (mut means, _) = space.vectors.means(&classes, noise + 1);
    means.outer_iter_mut().for_each(|mut mean| mean /= length(mean.view()) as f32);
    let likeness = means.dot(&centres.t());
    let owner = |point: usize| {
        let (x, class) = (space.vectors.row(point), classes[point]);
        let takes_class =
            |topic: usize| whole && class != noise && f64::from(likeness[[class, topic]]) >= SAME;
        let takes_point = |topic: usize, cosine: f64| {
            related[point].is_some_and(|near| near.0 == topic) && cosine > x.dot(means.row(class))
        };
        let cosines = centres.outer_iter().map(|centre| x.dot(centre)).enumerate();
        let claims = cosines.filter(|&(topic, cosine)| takes_class(topic) || takes_point(topic, cosine));
        claims.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(topic, _)| topic)
    };
    (0..space.points()).into_par_iter().map(owner).collect()
}
