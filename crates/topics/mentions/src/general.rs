//! Setting apart the clusters of clauses that name no subject.

use std::collections::{BTreeMap, HashMap};

use ndarray::{Array1, ArrayView1, ArrayView2};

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

/// What is known of one cluster.
#[derive(Debug, Clone, Copy)]
struct Cluster {
    /// The kind of most of its points, if it is mostly bare verdicts.
    verdict: Option<General>,
    /// Its commonest word, and the share of its points that have it.
    word: (u32, f32),
    is_places: bool,
}

/// Clusters of clauses, with what tells the general ones.
#[derive(Debug)]
pub struct Survey {
    clusters: Vec<Cluster>,
    /// Each point's cosine with the nearest bare verdict, and its kind.
    verdicts: Vec<(f32, General)>,
    fixed: usize,
}

/// The commonest word of some lists, and the share of `count` that have it.
fn top_word<'a>(lists: impl Iterator<Item = &'a Vec<u32>>, count: usize) -> (u32, f32) {
    let mut holders = HashMap::<u32, usize>::new();
    lists.flatten().for_each(|&word| *holders.entry(word).or_default() += 1);
    let (word, most) = holders.into_iter().max_by_key(|&(word, holders)| (holders, word)).unwrap_or_default();
    (word, most as f32 / count.max(1) as f32)
}

impl Opinions {
    /// Looks at the clusters of some points, given their vectors and content words. The first `fixed` clusters stay as they are.
    pub fn survey(
        &self,
        x: ArrayView2<f32>,
        words: &[Vec<u32>],
        labels: &[Option<usize>],
        fixed: usize,
    ) -> Survey {
        let nearest = |cosines: ArrayView1<f32>| {
            let each = cosines.iter().copied().zip(self.kinds.iter().copied());
            each.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are verdicts")
        };
        let verdicts: Vec<(f32, General)> =
            whyclust_regression::product(x, self.verdicts.t()).outer_iter().map(nearest).collect();
        let bare = self.bareness().scores(x);
        let cluster = |cluster: usize| {
            let own = Vec::from_iter((0..labels.len()).filter(|&point| labels[point] == Some(cluster)));
            let is_bare =
                own.iter().filter(|&&point| bare[point] > 0.0).count() as f32 > BARE_SHARE * own.len() as f32;
            let votes = |kind: &General| own.iter().filter(|&&point| verdicts[point].1 == *kind).count();
            let sum = own.iter().fold(Array1::<f32>::zeros(x.ncols()), |sum, &point| sum + x.row(point));
            Cluster {
                verdict: [General::Other, General::Blame, General::Praise]
                    .into_iter()
                    .max_by_key(votes)
                    .filter(|_| is_bare),
                word: top_word(own.iter().filter_map(|&point| words.get(point)), own.len()),
                is_places: sum.dot(&self.places) > PLACE_COSINE * sum.dot(&sum).sqrt(),
            }
        };
        let count = labels.iter().flatten().max().map_or(0, |last| last + 1).max(fixed);
        Survey { clusters: (0..count).map(cluster).collect(), verdicts, fixed }
    }
}

impl Survey {
    /// The kind of each cluster that is general.
    pub fn kinds(&self) -> Vec<Option<General>> {
        let mut shares = Vec::from_iter(self.clusters.iter().map(|cluster| cluster.word.1));
        shares.sort_by(f32::total_cmp);
        let kind = |(at, cluster): (usize, &Cluster)| {
            let is_wordless = WORDLESS * cluster.word.1 < shares[shares.len() / 2];
            cluster.verdict.or(is_wordless.then_some(General::Other)).filter(|_| at >= self.fixed)
        };
        self.clusters.iter().enumerate().map(kind).collect()
    }

    /// Gathers bare verdicts by kind, makes one of the clusters that share their word, and numbers `labels` afresh. Returns
    /// the kind of each new cluster that is general.
    pub fn regroup(&self, labels: &mut [Option<usize>]) -> Vec<Option<General>> {
        let (&Self { ref clusters, ref verdicts, fixed }, kinds) = (self, self.kinds());
        let word = |at: usize| {
            let Cluster { word: (word, share), is_places, .. } = clusters[at];
            (share >= SAME_WORD && kinds[at].is_none() && !is_places).then_some(word)
        };
        let first_alike = Vec::from_iter((0..clusters.len()).map(|at| {
            (fixed..at).find(|&other| word(at).is_some() && word(other) == word(at)).unwrap_or(at)
        }));
        let home = |(point, label): (usize, &Option<usize>)| {
            Some(match ((*label)?, verdicts[point]) {
                (at, _) if at < fixed => Home::Cluster(at),
                (at, (cosine, kind)) if cosine > BARE_COSINE || clusters[at].verdict.is_some() => {
                    Home::General(kind)
                }
                (at, _) if clusters[at].is_places => Home::General(General::Places),
                (at, _) => kinds[at].map_or(Home::Cluster(first_alike[at]), Home::General),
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
