//! Measurements of two of the paper's claims.

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_eval_hungarian::{ari, score};

use super::plan::{Embedder, Family, Setup};
use super::trial::{Runs, Trial};
use super::{MISSING, by_trial};
use crate::statistics::{mean, quantile};
use crate::table::Table;

pub const RESAMPLES: usize = 1000;

/// How far spectral clustering agrees with direct k-means, beside how far that agrees with itself.
pub fn agreement(trials: &[Trial], embedders: &[Embedder]) -> Result<Table> {
    by_trial("Embedder", trials, embedders.iter().map(Embedder::as_variant), agreement_cell)
}

fn agreement_cell(trial: &Trial, setup: &Setup) -> Result<String> {
    let spectral = trial.runs(setup)?;
    let direct = trial.runs(&setup.with_direct_kmeans())?;
    let (Some(spectral), Some(direct)) = (spectral, direct) else { return Ok(MISSING.into()) };
    Ok(format!(
        "{:.2} ({:.2})",
        ari_with_next_seed(&spectral, &direct)?,
        ari_with_next_seed(&direct, &direct)?
    ))
}

/// The mean ARI of each of some runs with the other run of the next seed, so that no run is compared with itself.
fn ari_with_next_seed(runs: &Runs, others: &Runs) -> Result<f64> {
    let of_next_seed = others.labels.iter().cycle().skip(1);
    let mut scores = Vec::new();
    for (labels, other_labels) in runs.labels.iter().zip(of_next_seed) {
        scores.push(ari(labels, other_labels)?);
    }
    Ok(mean(scores))
}

/// The lead in F1 of the default model, a sentence transformer, over each plain BERT.
pub fn lead(trials: &[Trial], embedders: &[Embedder]) -> Result<Table> {
    let berts = embedders.iter().filter(|embedder| embedder.family == Family::Bert);
    by_trial("Lead over", trials, berts.map(Embedder::as_variant), lead_cell)
}

fn lead_cell(trial: &Trial, setup: &Setup) -> Result<String> {
    let base = trial.runs(&Setup::base())?;
    let rival = trial.runs(setup)?;
    let (Some(base), Some(rival)) = (base, rival) else { return Ok(MISSING.into()) };
    let leads: Vec<f64> = base.f1.iter().zip(&rival.f1).map(|(base, rival)| 100.0 * (base - rival)).collect();
    let wins = leads.iter().filter(|&&lead| lead > 0.0).count();
    let runs = leads.len();
    let [low, high] = interval(&trial.set.classes, &base.labels, &rival.labels)?.map(|end| 100.0 * end);
    Ok(format!("{:+.1} ({low:+.1} to {high:+.1}); {wins} of {runs}", mean(leads)))
}

/// A 95% interval of the difference in F1, by a paired bootstrap over texts. The resamples take the runs in turn.
fn interval(classes: &[usize], first: &[Vec<usize>], second: &[Vec<usize>]) -> Result<[f64; 2]> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut differences = Vec::new();
    for (first, second) in first.iter().zip(second).cycle().take(RESAMPLES) {
        let rows: Vec<usize> = classes.iter().map(|_| rng.gen_range(0..classes.len())).collect();
        differences.push(f1_on_rows(&rows, classes, first)? - f1_on_rows(&rows, classes, second)?);
    }
    Ok([0.025, 0.975].map(|share| quantile(differences.iter().copied(), share)))
}

fn f1_on_rows(rows: &[usize], classes: &[usize], clusters: &[usize]) -> Result<f64> {
    let classes: Vec<usize> = rows.iter().map(|&row| classes[row]).collect();
    let clusters: Vec<usize> = rows.iter().map(|&row| clusters[row]).collect();
    Ok(score(&classes, &clusters)?.f1)
}

#[test]
fn the_interval_tells_a_real_lead_from_an_even_match() -> Result<()> {
    let classes: Vec<usize> = (0..200).map(|row| row % 2).collect();
    let wrong_in = |rows: std::ops::Range<usize>| {
        let mut clusters = classes.clone();
        for row in rows {
            clusters[row] = 1 - clusters[row];
        }
        [clusters]
    };
    let [low, high] = interval(&classes, &wrong_in(0..0), &wrong_in(0..40))?;
    assert!((0.12..0.17).contains(&low) && (0.23..0.28).contains(&high), "{low} to {high}");
    let [low, high] = interval(&classes, &wrong_in(0..20), &wrong_in(20..40))?;
    assert!(low < 0.0 && high > 0.0, "{low} to {high}");
    Ok(())
}
