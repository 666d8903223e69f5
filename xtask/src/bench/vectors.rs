//! The vectors and their neighbours, and fits that start from stored vectors.

use std::path::PathBuf;

use anyhow::Result;
use whyclust::methods::diffusion::Space;
use whyclust::{Embedding, Precision};
use whyclust_explain::Vectors;

use super::process::{Job, Run, Runs};
use super::rig::{Arguments, Rig};
use super::{Measurement, inputs};
use crate::sets::{Set, default_folder};
use crate::statistics::{column_means, mean, share};

/// Texts of each set whose int8 and f32 vectors are compared.
const PRECISION_TEXTS: usize = 100;
/// The default method picks 15 of 45 neighbours.
const NEIGHBOR_COUNTS: [usize; 2] = [15, 45];
/// Recall is measured on about so many vectors.
const RECALL_SAMPLE: usize = 500;
/// Our stages that read, describe and write: work that a peer which only clusters does not do.
const BESIDE_CLUSTERING: [&str; 5] = ["embedding", "explaining", "naming", "describing", "writing"];

/// A package that clusters vectors.
pub struct Peer {
    name: &'static str,
    /// Its job in `peers.py`.
    job: &'static str,
    /// The method of ours that it is compared with.
    our_method: &'static str,
}

pub const EVOC: Peer = Peer { name: "EVoC", job: "evoc", our_method: "diffusion" };
pub const UMAP_AND_HDBSCAN: Peer =
    Peer { name: "umap-learn and hdbscan", job: "density", our_method: "density" };

pub fn precision(rig: &Rig) -> Result<Vec<Measurement>> {
    let mut cosines = Vec::new();
    for set in Set::read_all(&default_folder())? {
        eprintln!("{}: int8 and f32", set.name);
        let set = set.sample(rig.size(PRECISION_TEXTS));
        let coarse = set.vectors(&Embedding { precision: Some(Precision::Int8), ..Embedding::default() })?;
        let fine = set.vectors(&Embedding { precision: Some(Precision::F32), ..Embedding::default() })?;
        let products = &coarse.dense_block() * &fine.dense_block();
        cosines.extend(products.rows().into_iter().map(|row| f64::from(row.sum())));
    }
    let name = format!("Cosine of int8 with f32 on {} texts of all sets", cosines.len());
    Ok(vec![
        Measurement::alone(format!("{name}, mean"), mean(cosines.iter().copied())),
        Measurement::alone(format!("{name}, least"), cosines.into_iter().fold(1.0, f64::min)),
    ])
}

pub fn recall(rig: &Rig) -> Result<Vec<Measurement>> {
    let vectors_of = |set: &Set| set.sample(rig.size(set.texts.len())).vectors(&Embedding::default());
    let sets = Set::read_all(&default_folder())?;
    let mut of_all_sets = vectors_of(&sets[0])?;
    for set in &sets[1..] {
        of_all_sets = of_all_sets.chain(&vectors_of(set)?);
    }
    let mut measurements = recall_among("stackoverflow", vectors_of(&Set::shared("stackoverflow")?)?)?;
    measurements.extend(recall_among("All sets", of_all_sets)?);
    Ok(measurements)
}

/// For each of [`NEIGHBOR_COUNTS`], the share of the search's neighbours that are as close as the true ones.
fn recall_among(name: &str, vectors: Vectors) -> Result<Vec<Measurement>> {
    let space = Space::new(vectors, 0);
    let points = space.dense()?;
    let count = points.nrows();
    let neighbors = whyclust_similarity::nearest(points, NEIGHBOR_COUNTS[1], 0, &|_, _| true)?;
    let mut recalls_by_point = Vec::new();
    for point in (0..count).step_by(count.div_ceil(RECALL_SAMPLE)) {
        let mut true_cosines = points.dot(&points.row(point)).to_vec();
        true_cosines.sort_by(|a, b| b.total_cmp(a));
        let recall_of = |k: usize| {
            // The first cosine is that of the point with itself, so this is the k-th neighbour's.
            let least = true_cosines[k] - 1e-5;
            share(neighbors.cosines.row(point).iter().take(k).map(|&cosine| cosine >= least))
        };
        recalls_by_point.push(NEIGHBOR_COUNTS.map(recall_of));
    }
    let mut measurements = Vec::new();
    for (k, recall) in NEIGHBOR_COUNTS.into_iter().zip(column_means(&recalls_by_point)) {
        measurements
            .push(Measurement::alone(format!("{name}, {count} vectors: recall of {k} neighbours"), recall));
    }
    Ok(measurements)
}

/// The files of some texts and of their vectors.
struct Stored {
    name: String,
    texts: PathBuf,
    vectors: PathBuf,
}

impl Stored {
    /// A shared set, and its files.
    fn of_set(rig: &Rig, name: &str) -> Result<(Set, Self)> {
        let (set, texts) = rig.set(name)?;
        let vectors = rig.vectors(&set)?;
        Ok((set, Self { name: name.into(), texts, vectors }))
    }

    /// Where [`Self::fit`] saves its run.
    fn run_folder(&self, rig: &Rig, method: &str) -> PathBuf {
        rig.folder.join(format!("{}-{method}", self.name))
    }

    fn fit(&self, rig: &Rig, method: &str, flags: Arguments) -> Job {
        let common: Arguments = &[&"--vectors", &self.vectors, &"--no-report", &"--method", &method];
        let name = format!("{}: {method} from vectors", self.name);
        rig.fit(name, &self.texts, &self.run_folder(rig, method), &[common, flags].concat())
    }
}

fn clustering_seconds(run: &Run) -> f64 {
    let stages = run.stages.iter().filter(|(stage, _)| !BESIDE_CLUSTERING.contains(&stage.as_str()));
    stages.map(|(_, seconds)| seconds).sum()
}

/// The peer's time is its clustering alone, without start-up, reading or warm-up.
fn against_clustering(name: &str, ours: &Runs, peer: &Runs) -> Result<Vec<Measurement>> {
    let peer_seconds = peer.get("cluster")?;
    Ok(vec![
        Measurement::pair(format!("{name}: our whole process, s"), ours.seconds(), peer_seconds),
        Measurement::pair(
            format!("{name}: our clustering and rule, s"),
            ours.median(clustering_seconds),
            peer_seconds,
        ),
    ])
}

pub fn against_peer(rig: &mut Rig, peer: &Peer) -> Result<Vec<Measurement>> {
    let name = "stackoverflow";
    let (_, stored) = Stored::of_set(rig, name)?;
    let ours = stored.fit(rig, peer.our_method, &[]);
    let theirs = rig.peer(format!("{name}: {}", peer.name), &[&peer.job, &stored.vectors]);
    let [ours, theirs] = rig.race([ours, theirs])?;
    against_clustering(&format!("{name} from vectors, against {} after warm-up", peer.name), &ours, &theirs)
}

pub fn hdbscan(rig: &Rig) -> Result<Vec<Measurement>> {
    let measures = [
        ("exact", "ARI with the hdbscan package on our coordinates, with its exact spanning tree"),
        ("approximate", "the same with its default, an approximate tree"),
        ("shuffled", "ARI of the exact package with itself after a shuffle"),
    ];
    let mut measurements = Vec::new();
    for name in ["ng4", "stackoverflow"] {
        let (_, stored) = Stored::of_set(rig, name)?;
        stored.fit(rig, "density", &[&"--coordinates"]).run()?;
        let peer =
            rig.peer(format!("{name}: hdbscan"), &[&"same_points", &stored.run_folder(rig, "density")]);
        let figures = peer.run()?.figures;
        for (figure, measure) in measures {
            measurements.push(Measurement::alone(format!("{name}: {measure}"), figures[figure]));
        }
    }
    Ok(measurements)
}

pub fn spectral(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for name in ["ng4", "hashtags5"] {
        let (set, stored) = Stored::of_set(rig, name)?;
        let k = set.labels.len().to_string();
        let ours = stored.fit(rig, "spectral", &[&"-k", &k]);
        let our_run = stored.run_folder(rig, "spectral");
        let peer = rig.peer(format!("{name}: scikit-learn"), &[&"spectral", &stored.vectors, &k, &our_run]);
        let [ours, peer] = rig.race([ours, peer])?;
        let title = format!("{name} from vectors, against SpectralClustering");
        measurements.push(Measurement::alone(format!("{title}: ARI"), peer.get("ari")?));
        measurements.extend(against_clustering(&title, &ours, &peer)?);
        measurements.push(Measurement::pair(
            format!("{title}: peak memory, MB"),
            ours.megabytes(),
            peer.megabytes(),
        ));
    }
    Ok(measurements)
}

pub fn spectral_scale(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let count = rig.size(100_000);
    let (set, _) = rig.set("hashtags5")?;
    let stored = Stored {
        name: "mixed".into(),
        texts: rig.generated_texts(count)?,
        vectors: rig.folder.join("mixed.npy"),
    };
    let mixed = inputs::mixed_vectors(set.vectors(&Embedding::default())?.dense_block(), count);
    inputs::write_vectors(&stored.vectors, mixed.view())?;
    let ours = stored.fit(rig, "spectral", &[&"-k", &set.labels.len().to_string()]);
    let [ours] = rig.race([ours])?;
    let name = format!("Spectral on {count} mixtures of hashtags5's vectors");
    Ok(vec![
        Measurement::alone(format!("{name}, s"), ours.seconds()),
        Measurement::alone(format!("{name}: peak memory, MB"), ours.megabytes()),
    ])
}
