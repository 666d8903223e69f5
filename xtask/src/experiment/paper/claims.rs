//! Measurements of two of the paper's claims.

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_eval_hungarian::{ari, score};

use super::plan::{Family, Setup};
use super::trial::{Runs, Trial};
use super::{MISSING, table};
use crate::table::{Table, mean, quantile};

pub const RESAMPLES: usize = 1000;

/// How far spectral clustering agrees with direct k-means, beside how far that agrees with itself.
pub fn agreement(trials: &[Trial], embedders: &[(Family, Setup)]) -> Result<Table> {
    let rows = embedders.iter().map(|(_, setup)| (setup.name.clone(), setup));
    table("Embedder", trials, rows, |trial, setup| {
        let (Some(spectral), Some(direct)) = (trial.runs(setup)?, trial.runs(&direct(setup))?) else {
            return Ok(MISSING.into());
        };
        let with_next_seed = |runs: &Runs| -> Result<f64> {
            let pairs = runs.labels.iter().zip(direct.labels.iter().cycle().skip(1));
            Ok(mean(pairs.map(|(a, b)| ari(a, b)).collect::<Result<Vec<_>, _>>()?))
        };
        Ok(format!("{:.2} ({:.2})", with_next_seed(&spectral)?, with_next_seed(&direct)?))
    })
}

/// Direct k-means costs the most, so of the whole sets it takes only the default model's vectors.
pub fn direct(setup: &Setup) -> Setup {
    Setup { whole: setup.whole && setup.embedding.model.is_none(), ..setup.with(None) }
}

/// The lead in F1 of the default model, a sentence transformer, over each plain BERT.
pub fn lead(trials: &[Trial], embedders: &[(Family, Setup)]) -> Result<Table> {
    let berts = embedders.iter().filter(|(family, _)| *family == Family::Bert);
    table("Lead over", trials, berts.map(|(_, setup)| (setup.name.clone(), setup)), |trial, setup| {
        let (Some(ours), Some(other)) = (trial.runs(&Setup::base())?, trial.runs(setup)?) else {
            return Ok(MISSING.into());
        };
        let leads: Vec<f64> = ours.f1.iter().zip(&other.f1).map(|(a, b)| 100.0 * (a - b)).collect();
        let (wins, runs) = (leads.iter().filter(|&&lead| lead > 0.0).count(), leads.len());
        let [low, high] = interval(&trial.set.classes, &ours.labels, &other.labels)?.map(|end| 100.0 * end);
        Ok(format!("{:+.1} ({low:+.1} to {high:+.1}); {wins} of {runs}", mean(leads)))
    })
}

/// A 95% interval of the difference in F1, by a paired bootstrap over texts. The resamples take the runs in turn.
fn interval(classes: &[usize], first: &[Vec<usize>], second: &[Vec<usize>]) -> Result<[f64; 2]> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut differences = Vec::new();
    for (first, second) in first.iter().zip(second).cycle().take(RESAMPLES) {
        let rows: Vec<usize> = classes.iter().map(|_| rng.gen_range(0..classes.len())).collect();
        let pick = |labels: &[usize]| rows.iter().map(|&row| labels[row]).collect::<Vec<_>>();
        differences.push(score(&pick(classes), &pick(first))?.f1 - score(&pick(classes), &pick(second))?.f1);
    }
    Ok([0.025, 0.975].map(|share| quantile(differences.iter().copied(), share)))
}

#[test]
fn the_interval_tells_a_real_lead_from_an_even_match() -> Result<()> {
    let classes: Vec<usize> = (0..200).map(|row| row % 2).collect();
    let wrong_in = |rows: std::ops::Range<usize>| {
        [classes.iter().enumerate().map(|(row, class)| class ^ usize::from(rows.contains(&row))).collect()]
    };
    let [low, high] = interval(&classes, &wrong_in(0..0), &wrong_in(0..40))?;
    assert!((0.12..0.17).contains(&low) && (0.23..0.28).contains(&high), "{low} to {high}");
    let [low, high] = interval(&classes, &wrong_in(0..20), &wrong_in(20..40))?;
    assert!(low < 0.0 && high > 0.0, "{low} to {high}");
    Ok(())
}
