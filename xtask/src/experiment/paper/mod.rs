//! The study of "Towards Explainable Graph Spectral Clustering for BERT Embeddings", on any labelled files.

mod claims;
mod plan;
mod trial;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use whyclust::Laplacian;

use crate::plot::{self, Estimate, Panel, Series};
use crate::sets::{Set, data};
use crate::statistics::{deviation, mean};
use crate::table::Table;
use plan::{Embedder, Setup, Variant};
use trial::{Runs, Trial};

/// The cell of a setup that was not run.
const MISSING: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// Files with the columns `text` and `label` [default: hashtags5 and hashtags10 of ../shared/data/sets]
    files: Vec<PathBuf>,
    /// Texts of each file on which all embedders are compared
    #[arg(long, value_name = "N", default_value_t = 500)]
    sample: usize,
    /// Do not run the cheap embedders on the whole files too
    #[arg(long)]
    sample_only: bool,
    /// Seeds of k-means, each with 10 starts
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(2..))]
    runs: u64,
    /// Only the embedders whose names hold one of these, such as tfidf,MiniLM; the variants always run
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<String>,
    /// A GloVe text file [default: ../shared/data/glove-wiki-50d-subset.txt]
    #[arg(long, value_name = "FILE")]
    glove: Option<PathBuf>,
    /// Where the tables and the plot go [default: target/xtask/paper]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let embedders = embedders(args)?;
    let trials = trials(args)?;
    let samples = &trials[..trials.partition_point(|trial| !trial.whole)];
    let base_name = Setup::base().name;

    let mut report = format!("F1 in %: mean ± standard deviation of {} runs.\n", args.runs);
    for trial in &trials {
        report += &section(&trial.title(), &grid(trial, &embedders)?);
    }
    report += &section(
        &format!("One change at a time to {base_name}, normalized"),
        &by_trial("Change", &trials, plan::variants(), f1_cell)?,
    );
    report += &section(
        "ARI of normalized spectral clustering with direct k-means (of direct k-means with itself)",
        &claims::agreement(&trials, &embedders)?,
    );
    report += &section(
        &format!(
            "Lead in F1 of {base_name} (95% interval from {} resamples of the texts); runs won",
            claims::RESAMPLES
        ),
        &claims::lead(samples, &embedders)?,
    );

    let folder = args.output.clone().unwrap_or_else(|| crate::scratch("paper"));
    crate::write(&folder.join("results.md"), &report)?;
    crate::write(&folder.join("results.csv"), csv(&trials, args.runs)?)?;
    crate::write(&folder.join("f1.svg"), picture(samples, &embedders)?)?;
    println!("{report}");
    eprintln!("Wrote results.md, results.csv and f1.svg to {}", folder.display());
    Ok(())
}

fn embedders(args: &Args) -> Result<Vec<Embedder>> {
    let glove = args.glove.clone().unwrap_or_else(|| data("glove-wiki-50d-subset.txt"));
    let is_wanted = |name: &str| args.only.is_empty() || args.only.iter().any(|part| name.contains(part));
    let mut embedders = plan::embedders(&glove);
    embedders.retain(|embedder| is_wanted(&embedder.setup.name));
    ensure!(
        !embedders.is_empty(),
        "--only matches no embedder; xtask/src/experiment/paper/plan.rs lists them"
    );
    Ok(embedders)
}

/// The sample of each set, then each set that is larger than its sample.
fn trials(args: &Args) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for set in Set::read_or_shared(&args.files, &["hashtags5", "hashtags10"])? {
        let sample = set.sample(args.sample);
        let texts = sample.texts.len();
        let classes = sample.labels.len();
        ensure!(
            (2..texts).contains(&classes),
            "{} has {classes} labels on {texts} texts; the study needs two or more, and more texts than labels",
            set.name
        );
        trials.push(Trial::new(sample, args.runs)?);
        if !args.sample_only && set.texts.len() > args.sample {
            trials.push(Trial::of_whole_set(set, args.runs)?);
        }
    }
    trials.sort_by_key(|trial| trial.whole);
    Ok(trials)
}

/// A table under its title, or nothing if it has no rows.
fn section(title: &str, table: &Table) -> String {
    if table.rows.is_empty() { String::new() } else { format!("\n### {title}\n\n{table}") }
}

/// A setup's F1 in %, if it runs in this trial.
fn f1_estimate(trial: &Trial, setup: &Setup) -> Result<Option<Estimate>> {
    let Some(runs) = trial.runs(setup)? else { return Ok(None) };
    Ok(Some(Estimate { mean: 100.0 * mean(runs.f1.iter().copied()), deviation: 100.0 * deviation(&runs.f1) }))
}

fn f1_cell(trial: &Trial, setup: &Setup) -> Result<String> {
    Ok(match f1_estimate(trial, setup)? {
        Some(Estimate { mean, deviation }) => format!("{mean:.1} ± {deviation:.1}"),
        None => MISSING.into(),
    })
}

/// An embedder with each Laplacian, and with direct k-means.
fn clusterings(setup: &Setup) -> impl Iterator<Item = Setup> {
    let spectral = Laplacian::ALL.iter().map(|&laplacian| setup.with_laplacian(laplacian));
    spectral.chain([setup.with_direct_kmeans()])
}

fn clustering_names() -> Vec<&'static str> {
    clusterings(&Setup::base()).map(|setup| setup.clustering()).collect()
}

/// A row for each embedder, and a column for each clustering.
fn grid(trial: &Trial, embedders: &[Embedder]) -> Result<Table> {
    let mut table = Table::new(["Embedder"].into_iter().chain(clustering_names()));
    for Embedder { setup, .. } in embedders {
        if trial.takes(setup) {
            let cells: Vec<String> =
                clusterings(setup).map(|setup| f1_cell(trial, &setup)).collect::<Result<_>>()?;
            table.row(&setup.name, cells);
        }
    }
    Ok(table)
}

/// A row for each variant, and a column for each trial.
fn by_trial(
    corner: &str,
    trials: &[Trial],
    variants: impl IntoIterator<Item = Variant>,
    cell_of: fn(&Trial, &Setup) -> Result<String>,
) -> Result<Table> {
    let mut table = Table::new([corner.into()].into_iter().chain(trials.iter().map(Trial::title)));
    for Variant { title, setup } in variants {
        let cells: Vec<String> = trials.iter().map(|trial| cell_of(trial, &setup)).collect::<Result<_>>()?;
        table.row(title, cells);
    }
    Ok(table)
}

/// A line for each setup that was run: its settings, the mean and deviation of F1, and each seed's F1.
fn csv(trials: &[Trial], seeds: u64) -> Result<Vec<u8>> {
    let columns = [
        "set",
        "texts",
        "embedder",
        "clustering",
        "eigenvectors",
        "negatives",
        "layers",
        "word_vectors",
        "standardize",
        "remove_stop_words",
        "f1_mean",
        "f1_deviation",
    ];
    let seed_columns = (0..seeds).map(|seed| format!("f1_seed_{seed}"));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.into_iter().map(String::from).chain(seed_columns))?;
    for trial in trials {
        for runs in trial.finished.borrow().iter() {
            writer.write_record(csv_line(&trial.set, runs))?;
        }
    }
    Ok(writer.into_inner()?)
}

fn csv_line(set: &Set, runs: &Runs) -> Vec<String> {
    let setup = &runs.setup;
    let embedding = &setup.embedding;
    let if_spectral = |name: &str| if setup.laplacian.is_some() { name.into() } else { String::new() };
    let mut line = vec![
        set.name.clone(),
        set.texts.len().to_string(),
        setup.name.clone(),
        setup.clustering().into(),
        if_spectral(setup.eigenvectors.name()),
        if_spectral(setup.negatives.name()),
        embedding.layers.name().into(),
        embedding.word_vectors.name().into(),
        embedding.standardize.to_string(),
        embedding.remove_stop_words.name().into(),
    ];
    let summary = [mean(runs.f1.iter().copied()), deviation(&runs.f1)];
    line.extend(summary.iter().chain(&runs.f1).map(|score| format!("{score:.4}")));
    line
}

/// A panel for each trial, with a row for each embedder and a colour for each clustering.
fn picture(trials: &[Trial], embedders: &[Embedder]) -> Result<String> {
    let mut panels = Vec::new();
    for trial in trials {
        let mut by_clustering: Vec<Series> = clustering_names()
            .into_iter()
            .map(|name| Series { name: name.into(), estimates: Vec::new() })
            .collect();
        for embedder in embedders {
            for (setup, series) in clusterings(&embedder.setup).zip(&mut by_clustering) {
                series.estimates.push(f1_estimate(trial, &setup)?);
            }
        }
        panels.push(Panel { title: format!("{} texts", trial.title()), content: by_clustering });
    }
    let names: Vec<String> = embedders.iter().map(|embedder| embedder.setup.name.clone()).collect();
    plot::dots(&names, "F1 in %, with one standard deviation", &panels)
}
