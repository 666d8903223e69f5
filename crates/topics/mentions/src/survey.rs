//! Telling what each cluster of clauses is about, and regrouping them by that.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use whyclust_context::Context;
use whyclust_features::{Features, Result};
use whyclust_subjects::{Profile, WordUse, is_story_word, profiles, twins};
use whyclust_texts::Vocabulary;

use crate::general::{About, General};
use crate::opinions::Opinions;
use crate::things::Thing;

/// A cluster with this share of bare verdicts is general, and so is a clause with this cosine to one of the phrases.
const BARE_SHARE: f32 = 0.45;
const BARE_COSINE: f32 = 0.65;
/// So is a cluster whose commonest word is this many times rarer than in the typical cluster, unless its clauses are
/// further from bare verdicts than most.
const WORDLESS: f32 = 4.0;
/// Clusters with this cosine to routes and place names are one.
const PLACE_COSINE: f32 = 0.55;
/// A word that most texts have is one of the story if less than this share of its clauses are in its cluster.
const MOST_IN_CLUSTER: f32 = 0.7;
/// A cluster is about one product if this share of its clauses name that.
const NAMED_SHARE: f32 = 0.4;
/// Two clusters are twins if this share of each has the same word.
const SAME_WORD: f32 = 0.5;
/// A general topic needs so many clauses.
const LEAST_CLAUSES: usize = 3;
/// The most clusters that stay subjects.
const MOST_SUBJECTS: usize = 30;

/// The points of a corpus of clauses.
#[derive(Debug, Clone, Copy)]
pub struct Surveyed<'a> {
    /// The embedder's vector of each.
    pub vectors: ArrayView2<'a, f32>,
    /// The different content words of each.
    pub words: &'a [Vec<u32>],
    /// Their terms.
    pub vocabulary: &'a Vocabulary,
    /// For feedback: the words that may be for the thing under review. Other texts have no such thing, and no story.
    pub things: Option<&'a BTreeMap<u32, Thing>>,
}

/// Where a point goes when the clusters are regrouped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Cluster(usize),
    General(General),
}

/// The bare verdict that is nearest to a point.
#[derive(Debug, Clone, Copy)]
struct NearestVerdict {
    cosine: f32,
    kind: General,
}

/// What is known of one cluster.
#[derive(Debug, Clone)]
struct Cluster {
    /// The kind of most of its points, if it is mostly bare verdicts.
    verdict: Option<General>,
    /// The mean of its points.
    centre: Array1<f32>,
    /// The mean cosine of its points with their nearest verdicts.
    vagueness: f32,
    profile: Profile,
}

/// Clusters of clauses, with what tells their subjects.
#[derive(Debug)]
pub struct Survey<'a> {
    points: Surveyed<'a>,
    places: &'a Array1<f32>,
    clusters: Vec<Cluster>,
    /// One for each point.
    verdicts: Vec<NearestVerdict>,
}

fn unit(vector: Array1<f32>) -> Array1<f32> {
    let length = vector.dot(&vector).sqrt().max(1e-9);
    vector / length
}

/// The kind of the verdicts that most of the `members` are nearest to. Of a tie, praise wins, and then blame.
fn majority_kind(members: &[usize], verdicts: &[NearestVerdict]) -> Option<General> {
    let votes = |kind: &General| members.iter().filter(|&&point| verdicts[point].kind == *kind).count();
    [General::Other, General::Blame, General::Praise].into_iter().max_by_key(votes)
}

impl Opinions {
    /// Looks at the clusters of some points.
    pub fn survey<'a>(&'a self, points: Surveyed<'a>, labels: &[Option<usize>]) -> Survey<'a> {
        let vectors = points.vectors;
        let cosines = whyclust_regression::product(vectors, self.verdicts.t());
        let verdicts: Vec<NearestVerdict> =
            cosines.outer_iter().map(|cosines| self.nearest_verdict(cosines)).collect();
        let no_nouns = Array2::zeros((0, vectors.ncols()));
        let bareness = self.bareness(no_nouns.view()).scores(vectors);

        let mut clusters = Vec::new();
        for (cluster, profile) in profiles(points.words, labels).into_iter().enumerate() {
            let members: Vec<usize> =
                (0..labels.len()).filter(|&point| labels[point] == Some(cluster)).collect();
            let bare_members = members.iter().filter(|&&point| bareness[point] > 0.0).count();
            let is_bare = bare_members as f32 > BARE_SHARE * members.len() as f32;
            let mut centre = Array1::zeros(vectors.ncols());
            for &point in &members {
                centre.scaled_add(1.0 / members.len() as f32, &vectors.row(point));
            }
            let verdict = if is_bare { majority_kind(&members, &verdicts) } else { None };
            let cosines = members.iter().map(|&point| verdicts[point].cosine);
            let vagueness = cosines.sum::<f32>() / members.len().max(1) as f32;
            clusters.push(Cluster { verdict, centre, vagueness, profile });
        }
        Survey { points, places: &self.places, clusters, verdicts }
    }

    /// `cosines` has a point's cosine with each verdict.
    fn nearest_verdict(&self, cosines: ArrayView1<f32>) -> NearestVerdict {
        let verdicts =
            cosines.iter().zip(&self.kinds).map(|(&cosine, &kind)| NearestVerdict { cosine, kind });
        verdicts.max_by(|a, b| a.cosine.total_cmp(&b.cosine)).expect("there are verdicts")
    }
}

impl Surveyed<'_> {
    /// What the words of a cluster are about.
    fn about(&self, profile: &Profile) -> About {
        let Some(things) = self.things else { return About::Subject };
        let is_whole = |term: u32| matches!(things.get(&term), Some(Thing::Brand | Thing::Noun));
        let is_story = |term: u32| match things.get(&term) {
            Some(Thing::Everywhere) => {
                profile.0.iter().any(|word| word.term == term && word.in_cluster < MOST_IN_CLUSTER)
            }
            Some(_) => true,
            None => is_story_word(self.vocabulary.term(term)),
        };
        let is_led_by_whole = profile.0.first().is_some_and(|word| is_whole(word.term));
        let has_name =
            |word: &WordUse| things.get(&word.term) == Some(&Thing::Name) && word.share > NAMED_SHARE;
        if profile.weight_of(is_story) <= 0.5 && !profile.0.iter().any(has_name) {
            About::Subject
        } else if is_led_by_whole || profile.weight_of(is_whole) > 0.5 {
            About::General(General::Whole)
        } else {
            About::Story
        }
    }
}

impl Survey<'_> {
    /// What each cluster is about, as it is.
    pub fn kinds(&self) -> Vec<About> {
        let mut shares: Vec<f32> = self.clusters.iter().map(|cluster| cluster.profile.top_share()).collect();
        shares.sort_by(f32::total_cmp);
        let usual_vagueness =
            self.verdicts.iter().map(|verdict| verdict.cosine).sum::<f32>() / self.verdicts.len() as f32;
        let mut kinds = Vec::with_capacity(self.clusters.len());
        for cluster in &self.clusters {
            let is_wordless = WORDLESS * cluster.profile.top_share() < shares[shares.len() / 2];
            kinds.push(match cluster.verdict {
                Some(kind) => About::General(kind),
                None if is_wordless && cluster.vagueness > usual_vagueness => About::General(General::Other),
                None => self.points.about(&cluster.profile),
            });
        }
        kinds
    }

    /// Gathers the general clusters by kind, makes one of twins, and numbers `labels` afresh. Returns what each new
    /// cluster is about.
    pub fn regroup(
        &self,
        labels: &mut [Option<usize>],
        features: &mut Features,
        context: &Context,
    ) -> Result<Vec<About>> {
        let mut kinds = self.kinds();
        for (kind, cluster) in kinds.iter_mut().zip(&self.clusters) {
            if cluster.verdict.is_none() && unit(cluster.centre.clone()).dot(self.places) > PLACE_COSINE {
                *kind = About::General(General::Places);
            }
        }
        let firsts = self.twins(&kinds, features, context)?;
        let joined: Vec<Option<usize>> =
            labels.iter().map(|label| label.map(|cluster| firsts[cluster])).collect();
        for (cluster, profile) in profiles(self.points.words, &joined).iter().enumerate() {
            if !matches!(kinds[cluster], About::General(_)) {
                kinds[cluster] = self.points.about(profile);
            }
        }

        let group_of = |cluster: usize, verdict: NearestVerdict| match kinds[cluster] {
            _ if verdict.cosine > BARE_COSINE || self.clusters[cluster].verdict.is_some() => {
                Group::General(verdict.kind)
            }
            About::General(kind) => Group::General(kind),
            About::Subject | About::Story => Group::Cluster(cluster),
        };
        let groups: Vec<Option<Group>> = joined
            .iter()
            .zip(&self.verdicts)
            .map(|(&cluster, &verdict)| Some(group_of(cluster?, verdict)))
            .collect();
        let about = |group: Group| match group {
            Group::General(kind) => About::General(kind),
            Group::Cluster(cluster) => kinds[cluster],
        };
        let kept = groups_to_keep(&groups, about);
        for (label, group) in labels.iter_mut().zip(groups) {
            *label = group.and_then(|group| kept.binary_search(&group).ok());
        }
        Ok(kept.into_iter().map(about).collect())
    }

    /// For each cluster, the first of its twins.
    fn twins(&self, kinds: &[About], features: &mut Features, context: &Context) -> Result<Vec<usize>> {
        let terms: BTreeSet<u32> =
            self.clusters.iter().flat_map(|cluster| &cluster.profile.0).map(|word| word.term).collect();
        let terms: Vec<u32> = terms.into_iter().collect();
        let phrases: Vec<&str> = terms.iter().map(|&term| self.points.vocabulary.term(term)).collect();
        let Some(mean) = self.points.vectors.mean_axis(Axis(0)).filter(|_| !phrases.is_empty()) else {
            return Ok((0..kinds.len()).collect());
        };
        let word_vectors = features.phrases(&phrases, "embedding", context)?;
        // Some models put all words close together.
        let usual_word = word_vectors.mean();

        let mut words = Array2::zeros((kinds.len(), mean.len()));
        let mut centres = words.clone();
        for (number, cluster) in self.clusters.iter().enumerate() {
            let mut sum = Array1::zeros(mean.len());
            for word in &cluster.profile.0 {
                let row = terms.partition_point(|&other| other < word.term);
                sum.scaled_add(word.weight(), &(&word_vectors.dense_block().row(row) - &usual_word));
            }
            words.row_mut(number).assign(&unit(sum));
            centres.row_mut(number).assign(&unit(&cluster.centre - &mean));
        }
        let open: Vec<bool> = kinds.iter().map(|kind| !matches!(kind, About::General(_))).collect();
        // Clusters that have one word are told apart by nothing else.
        let leading_word = |cluster: usize| {
            let word = self.clusters[cluster].profile.0.first()?;
            (open[cluster] && word.share >= SAME_WORD).then_some(word.term)
        };
        let mut firsts = twins(words.view(), centres.view(), &open);
        for later in (0..firsts.len()).filter(|&cluster| leading_word(cluster).is_some()) {
            let earlier = (0..later).find(|&cluster| leading_word(cluster) == leading_word(later));
            let pair = [firsts[earlier.unwrap_or(later)], firsts[later]];
            for first in firsts.iter_mut().filter(|first| pair.contains(first)) {
                *first = pair[0].min(pair[1]);
            }
        }
        Ok(firsts)
    }
}

/// The groups that become clusters, in order: all but tiny general ones and the smallest of too many subjects.
fn groups_to_keep(groups: &[Option<Group>], about: impl Fn(Group) -> About) -> Vec<Group> {
    let mut sizes: BTreeMap<Group, usize> = BTreeMap::new();
    for &group in groups.iter().flatten() {
        *sizes.entry(group).or_default() += 1;
    }
    if sizes.values().any(|&size| size >= LEAST_CLAUSES) {
        sizes.retain(|group, size| *size >= LEAST_CLAUSES || matches!(group, Group::Cluster(_)));
    }
    // The rule finds other topics for the points of the smallest subjects.
    let mut subjects: Vec<Group> =
        sizes.keys().copied().filter(|&group| about(group) == About::Subject).collect();
    subjects.sort_by_key(|subject| Reverse(sizes[subject]));
    for small_subject in subjects.iter().skip(MOST_SUBJECTS) {
        sizes.remove(small_subject);
    }
    sizes.into_keys().collect()
}
