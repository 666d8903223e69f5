//! Each comparison: its jobs, and what is read from their runs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use whyclust::{Embedding, Precision};

use super::process::{Job, Kind, Runs};
use super::rig::{Rig, Words};
use super::{Finding, inputs, modes};
use crate::sets::{Set, default_folder};
use crate::table::mean;

/// Texts of each set whose int8 and f32 vectors are compared.
const PRECISION_TEXTS: usize = 100;
/// Our stages that read, describe and write: work that a peer which only clusters does not do.
const BESIDE_CLUSTERING: [&str; 5] = ["embedding", "explaining", "naming", "describing", "writing"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Comparison {
    /// A whole fit of banking77 against BERTopic
    Banking77,
    /// One text from process start, against BERTopic's load and transform; needs the runs of banking77
    Predict,
    /// A whole fit against BERTopic, embedding per token, a second fit with another k, and the report's share
    Stackoverflow,
    /// Embedding per token on long texts, against sentence-transformers
    Ng4,
    /// Cosines of int8 with f32 vectors
    Precision,
    /// Recall of the screened and the approximate neighbour search
    Recall,
    /// Stored vectors to topics on stackoverflow, against EVoC
    Evoc,
    /// The density method on stackoverflow's stored vectors, against umap-learn and hdbscan
    Density,
    /// Agreement with the hdbscan package on our coordinates
    Hdbscan,
    /// Agreement, time and memory against scikit-learn's SpectralClustering
    Spectral,
    /// The spectral method on 100,000 vectors
    SpectralScale,
    /// A whole fit of 20,000 and of 200,000 texts
    Scale,
    /// A whole fit of 1,000,000 texts with and without --fast, once
    Million,
    /// A whole fit of stackoverflow with --fast, against --no-fast and BERTopic on the transformer and on model2vec
    Fast,
    /// Clauses against whole texts on 5,000 and 50,000 reviews, and the shares of tone and naming
    Clauses,
    /// Adding a twentieth of stackoverflow to the rest, against a new fit
    Wave,
}

impl Comparison {
    pub fn run(self, rig: &mut Rig) -> Result<Vec<Finding>> {
        match self {
            Self::Banking77 => against_bertopic("banking77", &whole_fits(rig, "banking77")?),
            Self::Predict => predict(rig),
            Self::Stackoverflow => stackoverflow(rig),
            Self::Ng4 => long_texts(rig),
            Self::Precision => precision(rig),
            Self::Recall => recall(rig),
            Self::Evoc => from_vectors(rig, "EVoC", "evoc", "diffusion"),
            Self::Density => from_vectors(rig, "umap-learn and hdbscan", "density", "density"),
            Self::Hdbscan => hdbscan(rig),
            Self::Spectral => spectral(rig),
            Self::SpectralScale => spectral_scale(rig),
            Self::Scale => scale(rig),
            Self::Million => modes::million(rig),
            Self::Fast => modes::fast(rig),
            Self::Clauses => modes::clauses(rig),
            Self::Wave => modes::wave(rig),
        }
    }
}

/// Where our fit and BERTopic's of a set are saved.
fn saved(rig: &Rig, name: &str) -> [PathBuf; 2] {
    ["run", "bertopic"].map(|side| rig.folder.join(format!("{name}-{side}")))
}

/// Our fit, BERTopic's, and ours again with another k.
fn whole_fits(rig: &mut Rig, name: &str) -> Result<[Runs; 3]> {
    let ((set, file), [folder, theirs]) = (rig.set(name)?, saved(rig, name));
    let ours = rig.fit(format!("{name}: fit"), &file, &folder, &[]);
    let peer = rig.peer(format!("{name}: BERTopic"), &[&"bertopic_fit", &rig.model, &file, &theirs]);
    let again =
        rig.fit(format!("{name}: second fit"), &file, &folder, &[&"-k", &set.labels.len().to_string()]);
    rig.race([ours, peer, Job { kind: Kind::Fit { folder, cold: false }, ..again }], rig.args.repeats)
}

fn against_bertopic(name: &str, [ours, peer, _]: &[Runs; 3]) -> Result<Vec<Finding>> {
    let seconds = peer.seconds() - peer.get("save")?;
    Ok(vec![
        Finding::pair(format!("{name}: whole fit against BERTopic, s"), ours.seconds(), seconds),
        Finding::pair(format!("{name}: its peak memory, MB"), ours.megabytes(), peer.megabytes()),
    ])
}

fn predict(rig: &mut Rig) -> Result<Vec<Finding>> {
    whole_fits(rig, "banking77")?;
    let file = rig.texts("one", &["My new card has still not arrived".into()])?;
    let [folder, theirs] = saved(rig, "banking77");
    let ours = rig.ours("one text: predict", &[&"predict", &folder, &file]);
    let peer = rig.peer("one text: BERTopic", &[&"bertopic_predict", &rig.model, &file, &theirs]);
    let [ours, peer] = rig.race([ours, peer], rig.args.repeats)?;
    Ok(vec![Finding::pair("One text from process start against BERTopic, s", ours.seconds(), peer.seconds())])
}

/// Our stage includes loading the model and storing word vectors; the peer's is `encode` alone.
fn per_token(rig: &Rig, name: &str, ours: &Runs, peer: &Runs) -> Result<Finding> {
    let (_, file) = rig.set(name)?;
    let tokens = rig.peer("Counting tokens", &[&"tokens", &rig.model, &file]).run()?.figures;
    let (own, theirs) = (tokens["ours"], tokens["peer"]);
    let name =
        format!("{name}: embedding against sentence-transformers, µs a token ({own} and {theirs} tokens)");
    Ok(Finding::pair(name, 1e6 * ours.get("embedding")? / own, 1e6 * peer.get("encode")? / theirs))
}

fn stackoverflow(rig: &mut Rig) -> Result<Vec<Finding>> {
    let name = "stackoverflow";
    let runs = whole_fits(rig, name)?;
    let ([ours, peer, again], mut found) = (&runs, against_bertopic(name, &runs)?);
    let report = ours.get("drawing the map")? + ours.get("writing the report")?;
    found.extend([
        per_token(rig, name, ours, peer)?,
        Finding::pair(
            format!("{name}: a second fit with another k against the first, s"),
            again.seconds(),
            ours.seconds(),
        ),
        Finding::alone(
            format!("{name}: share of the map and report in a fit, %"),
            100.0 * report / ours.seconds(),
        ),
    ]);
    Ok(found)
}

fn long_texts(rig: &mut Rig) -> Result<Vec<Finding>> {
    let (_, file) = rig.set("ng4")?;
    let ours = rig.fit("ng4: fit", &file, &rig.folder.join("ng4-run"), &[&"--no-report"]);
    let peer = rig.peer("ng4: sentence-transformers", &[&"encode", &rig.model, &file]);
    let [ours, peer] = rig.race([ours, peer], rig.args.repeats)?;
    Ok(vec![per_token(rig, "ng4", &ours, &peer)?])
}

fn precision(rig: &Rig) -> Result<Vec<Finding>> {
    let mut cosines = Vec::new();
    for set in Set::read_all(&default_folder())? {
        eprintln!("{}: int8 and f32", set.name);
        let set = set.sample(rig.size(PRECISION_TEXTS))?;
        let embed =
            |precision| set.vectors(&Embedding { precision: Some(precision), ..Embedding::default() });
        let products = &embed(Precision::Int8)?.dense_block() * &embed(Precision::F32)?.dense_block();
        cosines.extend(products.rows().into_iter().map(|row| f64::from(row.sum())));
    }
    let name = format!("Cosine of int8 with f32 on {} texts of all sets", cosines.len());
    Ok(vec![
        Finding::alone(format!("{name}, mean"), mean(cosines.iter().copied())),
        Finding::alone(format!("{name}, least"), cosines.into_iter().fold(1.0, f64::min)),
    ])
}

fn recall(rig: &Rig) -> Result<Vec<Finding>> {
    let vectors = |set: &Set| set.sample(rig.size(set.texts.len()))?.vectors(&Embedding::default());
    let sets = Set::read_all(&default_folder())?.iter().map(vectors).collect::<Result<Vec<_>>>()?;
    let all = sets[1..].iter().fold(sets[0].clone(), |all, set| all.chain(set));
    let measure = |(name, vectors)| {
        let space = whyclust::methods::diffusion::Space::new(vectors, 0);
        let x = space.dense()?;
        // The default method picks 15 of 45 neighbours.
        let found = whyclust_similarity::nearest(x, 45, 0, &|_, _| true)?;
        let share = |row: usize| {
            let mut cosines = x.dot(&x.row(row)).to_vec();
            cosines.sort_by(|a, b| b.total_cmp(a));
            // Element 0 is the row itself.
            [15, 45].map(|k| {
                mean(found.cosines.row(row).iter().take(k).map(|&c| f64::from(c >= cosines[k] - 1e-5)))
            })
        };
        let shares: Vec<[f64; 2]> = (0..x.nrows()).step_by(x.nrows().div_ceil(500)).map(share).collect();
        let finding = |(at, k)| {
            Finding::alone(
                format!("{name}, {} vectors: recall of {k} neighbours", x.nrows()),
                mean(shares.iter().map(|s: &[f64; 2]| s[at])),
            )
        };
        anyhow::Ok([(0, 15), (1, 45)].map(finding))
    };
    let cases = [("stackoverflow", vectors(&Set::shared("stackoverflow")?)?), ("All sets", all)];
    Ok(cases.into_iter().map(measure).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// A fit from stored vectors, and its folder.
fn stored_fit(
    rig: &Rig,
    name: &str,
    method: &str,
    [file, vectors]: [&Path; 2],
    flags: Words,
) -> (Job, PathBuf) {
    let folder = rig.folder.join(format!("{name}-{method}"));
    let common: Words = &[&"--vectors", &vectors, &"--no-report", &"--method", &method];
    (rig.fit(format!("{name}: {method} from vectors"), file, &folder, &[common, flags].concat()), folder)
}

/// The peer's time is its clustering alone, without start-up, reading or warm-up.
fn against_clustering(name: &str, ours: &Runs, peer: &Runs) -> Result<[Finding; 2]> {
    let clustering = ours.median(|run| {
        let stages = run.stages.iter().filter(|(stage, _)| !BESIDE_CLUSTERING.contains(&stage.as_str()));
        stages.map(|(_, seconds)| seconds).sum()
    });
    Ok([
        Finding::pair(format!("{name}: our whole process, s"), ours.seconds(), peer.get("cluster")?),
        Finding::pair(format!("{name}: our clustering and rule, s"), clustering, peer.get("cluster")?),
    ])
}

fn from_vectors(rig: &mut Rig, peer: &str, job: &str, method: &str) -> Result<Vec<Finding>> {
    let (set, file) = rig.set("stackoverflow")?;
    let vectors = rig.vectors(&set)?;
    let (ours, _) = stored_fit(rig, &set.name, method, [&file, &vectors], &[]);
    let theirs = rig.peer(format!("{}: {peer}", set.name), &[&job, &vectors]);
    let [ours, theirs] = rig.race([ours, theirs], rig.args.repeats)?;
    Ok(against_clustering(
        &format!("{} from vectors, against {peer} after warm-up", set.name),
        &ours,
        &theirs,
    )?
    .into())
}

fn hdbscan(rig: &mut Rig) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    for name in ["ng4", "stackoverflow"] {
        let (set, file) = rig.set(name)?;
        let (ours, folder) =
            stored_fit(rig, name, "density", [&file, &rig.vectors(&set)?], &[&"--coordinates"]);
        ours.run()?;
        let figures = rig.peer(format!("{name}: hdbscan"), &[&"same_points", &folder]).run()?.figures;
        let measures = [
            ("exact", "ARI with the hdbscan package on our coordinates, with its exact spanning tree"),
            ("approximate", "the same with its default, an approximate tree"),
            ("shuffled", "ARI of the exact package with itself after a shuffle"),
        ];
        found.extend(
            measures.map(|(key, measure)| Finding::alone(format!("{name}: {measure}"), figures[key])),
        );
    }
    Ok(found)
}

fn spectral(rig: &mut Rig) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    for name in ["ng4", "hashtags5"] {
        let (set, file) = rig.set(name)?;
        let (vectors, k) = (rig.vectors(&set)?, set.labels.len().to_string());
        let (ours, folder) = stored_fit(rig, name, "spectral", [&file, &vectors], &[&"-k", &k]);
        let peer = rig.peer(format!("{name}: scikit-learn"), &[&"spectral", &vectors, &k, &folder]);
        let [ours, peer] = rig.race([ours, peer], rig.args.repeats)?;
        let name = format!("{name} from vectors, against SpectralClustering");
        found.push(Finding::alone(format!("{name}: ARI"), peer.get("ari")?));
        found.extend(against_clustering(&name, &ours, &peer)?);
        found.push(Finding::pair(format!("{name}: peak memory, MB"), ours.megabytes(), peer.megabytes()));
    }
    Ok(found)
}

/// A name and a file for generated texts.
pub fn generated(rig: &Rig, count: usize) -> Result<(String, PathBuf)> {
    let name = format!("{count} texts of up to {} words", rig.args.words);
    Ok((name, rig.texts(&format!("combined-{count}"), &inputs::combined_texts(count, rig.args.words)?)?))
}

fn spectral_scale(rig: &mut Rig) -> Result<Vec<Finding>> {
    let (count, (set, _)) = (rig.size(100_000), rig.set("hashtags5")?);
    let ((_, file), vectors) = (generated(rig, count)?, rig.folder.join("mixed.npy"));
    let mixed = inputs::mixed_vectors(set.vectors(&Embedding::default())?.dense_block(), count);
    inputs::write_vectors(&vectors, mixed.view())?;
    let (ours, _) =
        stored_fit(rig, "mixed", "spectral", [&file, &vectors], &[&"-k", &set.labels.len().to_string()]);
    let [ours] = rig.race([ours], rig.args.repeats)?;
    let name = format!("Spectral on {count} mixtures of hashtags5's vectors");
    Ok(vec![
        Finding::alone(format!("{name}, s"), ours.seconds()),
        Finding::alone(format!("{name}: peak memory, MB"), ours.megabytes()),
    ])
}

fn generated_fit(rig: &Rig, count: usize) -> Result<Job> {
    let (name, file) = generated(rig, count)?;
    Ok(rig.fit(name, &file, &rig.folder.join("combined-run"), &[&"--no-fast"]))
}

fn scale(rig: &mut Rig) -> Result<Vec<Finding>> {
    let (few, many) = (rig.size(200_000).div_ceil(10), rig.size(200_000));
    let jobs = [generated_fit(rig, few)?, generated_fit(rig, many)?];
    let [small, large] = rig.race(jobs, rig.args.repeats)?;
    let name = format!("Whole fit of {few} against {many} generated texts");
    Ok(vec![
        Finding::pair(format!("{name}, s"), small.seconds(), large.seconds()),
        Finding::pair(format!("{name}: peak memory, MB"), small.megabytes(), large.megabytes()),
    ])
}
