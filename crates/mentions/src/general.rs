//! Setting apart the clusters of clauses that name no subject.

use std::collections::{BTreeMap, HashMap};

use ndarray::{Array1, ArrayView2};

use crate::opinions::Opinions;
use crate::unit::MOST_SUBJECTS;

/// A cluster with this share of bare verdicts is general, and so is a clause with this cosine to one of the phrases.
const BARE_SHARE: f32 = 0.45;
const BARE_COSINE: f32 = 0.65;
/// So is a cluster whose commonest word is this many times rarer than in the typical cluster.
const WORDLESS: f32 = 4.0;
/// Two clusters are one subject if this share of each has the same word.
const SAME_WORD: f32 = 0.5;
/// Clusters with this cosine to routes and place names are one.
const PLACE_COSINE: f32 = 0.55;
/// A general topic needs so many clauses.
const LEAST_CLAUSES: usize = 3;

/// The kind of a topic that names no subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum General {
    /// Bare praise, and thanks.
    Praise,
    /// Bare blame.
    Blame,
    /// Non-answers, and remarks on no one thing.
    Other,
    /// Where somebody went.
    Places,
}

impl General {
    /// The name of such a topic.
    pub fn name(self) -> &'static str {
        ["General praise", "General complaints", "Other remarks", "Places and routes"][self as usize]
    }
}

/// Where a point goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Cluster(usize),
    General(General),
}

impl Opinions {
    /// Takes the points' vectors, their content words and their clusters, and gives the kind of each cluster that is general.
    /// The first `fixed` clusters are left alone. With `regroup`, bare verdicts are gathered by kind, clusters that share their
    /// word become one, and `labels` is numbered afresh.
    pub fn sort_out(
        &self,
        x: ArrayView2<f32>,
        words: &[Vec<u32>],
        labels: &mut [Option<usize>],
        fixed: usize,
        regroup: bool,
    ) -> Vec<Option<General>> {
        let count = labels.iter().flatten().max().map_or(0, |last| last + 1).max(fixed);
        let members = |cluster: usize| {
            (0..labels.len()).filter(|&point| labels[point] == Some(cluster)).collect::<Vec<usize>>()
        };
        let (clusters, bare) = (Vec::from_iter((0..count).map(members)), self.bareness().scores(x));
        let nearest = |cosines: ndarray::ArrayView1<f32>| {
            cosines
                .iter()
                .copied()
                .zip(self.kinds.iter().copied())
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there are verdicts")
        };
        let verdicts: Vec<(f32, General)> =
            whyclust_regression::product(x, self.verdicts.t()).outer_iter().map(nearest).collect();
        let top_word = |own: &Vec<usize>| {
            let mut holders = HashMap::<u32, usize>::new();
            own.iter()
                .filter_map(|&point| words.get(point))
                .flatten()
                .for_each(|&word| *holders.entry(word).or_default() += 1);
            let (word, most) =
                holders.into_iter().max_by_key(|&(word, holders)| (holders, word)).unwrap_or_default();
            (word, most as f32 / own.len().max(1) as f32)
        };
        let (top_words, tops): (Vec<u32>, Vec<f32>) = clusters.iter().map(top_word).unzip();
        let mut sorted = tops.clone();
        sorted.sort_by(f32::total_cmp);
        let is_bare = |own: &[usize]| {
            own.iter().filter(|&&point| bare[point] > 0.0).count() as f32 > BARE_SHARE * own.len() as f32
        };
        let kind = |cluster: usize| match &clusters[cluster][..] {
            _ if cluster < fixed => None,
            own if is_bare(own) => {
                let votes = |kind: &General| own.iter().filter(|&&point| verdicts[point].1 == *kind).count();
                [General::Other, General::Blame, General::Praise].into_iter().max_by_key(votes)
            }
            _ => (WORDLESS * tops[cluster] < sorted[count / 2]).then_some(General::Other),
        };
        let kinds: Vec<Option<General>> = (0..count).map(kind).collect();
        if !regroup {
            return kinds;
        }

        let is_places = |own: &[usize]| {
            let sum = own.iter().fold(Array1::<f32>::zeros(x.ncols()), |sum, &point| sum + x.row(point));
            sum.dot(&self.places) > PLACE_COSINE * sum.dot(&sum).sqrt()
        };
        let places: Vec<bool> = clusters.iter().map(|own| is_places(own)).collect();
        let pooled: Vec<bool> = clusters.iter().map(|own| is_bare(own)).collect();
        let word = |cluster: usize| {
            (tops[cluster] >= SAME_WORD && kinds[cluster].is_none() && !places[cluster])
                .then_some(top_words[cluster])
        };
        let first_alike = Vec::from_iter((0..count).map(|cluster| {
            (fixed..cluster)
                .find(|&other| word(cluster).is_some() && word(other) == word(cluster))
                .unwrap_or(cluster)
        }));
        let home = |(point, label): (usize, &Option<usize>)| {
            Some(match ((*label)?, verdicts[point]) {
                (cluster, _) if cluster < fixed => Home::Cluster(cluster),
                (cluster, (cosine, kind)) if cosine > BARE_COSINE || pooled[cluster] => Home::General(kind),
                (cluster, _) if places[cluster] => Home::General(General::Places),
                (cluster, _) => kinds[cluster].map_or(Home::Cluster(first_alike[cluster]), Home::General),
            })
        };
        let homes: Vec<Option<Home>> = labels.iter().enumerate().map(home).collect();
        let mut sizes: BTreeMap<Home, usize> =
            (0..fixed).map(|cluster| (Home::Cluster(cluster), 0)).collect();
        homes.iter().flatten().for_each(|&home| *sizes.entry(home).or_default() += 1);
        if sizes.values().any(|&size| size >= LEAST_CLAUSES) {
            sizes.retain(|home, size| *size >= LEAST_CLAUSES || matches!(home, Home::Cluster(_)));
        }
        // The rule finds other topics for the points of the smallest subjects.
        let mut subjects = Vec::from_iter(
            sizes.keys().copied().filter(|home| matches!(home, Home::Cluster(cluster) if *cluster >= fixed)),
        );
        subjects.sort_by_key(|home| std::cmp::Reverse(sizes[home]));
        subjects.iter().skip(MOST_SUBJECTS).for_each(|home| _ = sizes.remove(home));
        let kept: Vec<Home> = sizes.into_keys().collect();
        labels
            .iter_mut()
            .zip(homes)
            .for_each(|(label, home)| *label = home.and_then(|home| kept.binary_search(&home).ok()));
        kept.into_iter().map(|home| if let Home::General(kind) = home { Some(kind) } else { None }).collect()
    }
}
