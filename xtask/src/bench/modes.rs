//! Comparisons of whyclust's ways of working with each other: the student, clauses and waves.

use std::path::Path;

use anyhow::Result;

use super::fits::seconds_without_saving;
use super::process::Runs;
use super::rig::Rig;
use super::{Measurement, inputs};

pub fn fast(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let (set, file) = rig.set("stackoverflow")?;
    let folder = rig.folder.clone();
    let classes = folder.join("stackoverflow-labels.json");
    crate::write(&classes, serde_json::to_vec(&set.classes)?)?;
    let model2vec = folder.join("model2vec");
    rig.peer("Distilling model2vec's table", &[&"distil", &rig.model, &model2vec]).run()?;

    let our_folder = |flag: &str| folder.join(format!("stackoverflow{flag}"));
    let ours = |flag: &str| rig.fit(format!("stackoverflow: fit {flag}"), &file, &our_folder(flag), &[&flag]);
    let peer = |name: &str, job: &str, model: &Path| {
        rig.peer(format!("stackoverflow: {name}"), &[&job, &model, &file, &folder.join(job)])
    };
    let jobs = [
        ours("--fast"),
        ours("--no-fast"),
        peer("BERTopic, beside --fast", "bertopic_fit", &rig.model),
        peer("BERTopic on model2vec", "bertopic_static", &model2vec),
    ];
    // The student's table is derived once for a model, as the peer's is, so a first run is not timed.
    ours("--fast").run()?;
    let [fast, slow, bertopic, on_model2vec] = rig.race(jobs)?;

    let bertopic_seconds = seconds_without_saving(&bertopic)?;
    let fast_against = |name: &str, seconds: f64| {
        Measurement::pair(
            format!("stackoverflow: whole fit with --fast against {name}, s"),
            fast.seconds(),
            seconds,
        )
    };
    Ok(vec![
        fast_against("--no-fast", slow.seconds()),
        fast_against("BERTopic", bertopic_seconds),
        fast_against("BERTopic on model2vec", on_model2vec.seconds()),
        Measurement::pair(
            "stackoverflow: AMI with --fast against BERTopic on model2vec, %",
            ami_in_percent(rig, &classes, &our_folder("--fast"))?,
            ami_in_percent(rig, &classes, &folder.join("bertopic_static"))?,
        ),
        Measurement::pair(
            "stackoverflow: whole fit with --no-fast against BERTopic, s",
            slow.seconds(),
            bertopic_seconds,
        ),
        Measurement::pair(
            "stackoverflow: peak memory with --fast against BERTopic, MB",
            fast.megabytes(),
            bertopic.megabytes(),
        ),
    ])
}

/// Scores the topics in a run's folder against a file of classes.
fn ami_in_percent(rig: &Rig, classes: &Path, run: &Path) -> Result<f64> {
    let figures = rig.peer("Scoring", &[&"score", &classes, &run]).run()?.figures;
    Ok(100.0 * figures["ami"])
}

pub fn million(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let count = rig.size(1_000_000);
    let name = rig.generated_name(count);
    let file = rig.generated_texts(count)?;
    let folder = rig.folder.join("combined-run");
    let jobs =
        ["--fast", "--no-fast"].map(|flag| rig.fit(format!("{name}: {flag}"), &file, &folder, &[&flag]));
    let [fast, slow] = rig.race_with_repeats(jobs, 1)?;
    let title = format!("{name}, --fast against --no-fast");
    Ok(vec![
        Measurement::pair(format!("{title}, s"), fast.seconds(), slow.seconds()),
        Measurement::pair(format!("{title}: peak memory, MB"), fast.megabytes(), slow.megabytes()),
        Measurement::pair(format!("{title}: run folder, MB"), fast.get("disk")?, slow.get("disk")?),
    ])
}

pub fn reopen(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let count = rig.size(50_000);
    let file = rig.texts("titles", &inputs::combined_texts(count, 12)?)?;
    let folder = rig.folder.join("titles-run");
    let jobs = [
        rig.fit(format!("{count} titles: fit"), &file, &folder, &[&"--fast"]),
        rig.ours(format!("{count} titles: rename"), &[&"edit", &folder, &"rename", &"0", &"Mine"]),
        rig.ours(
            format!("{count} titles: explain"),
            &[&"explain", &folder, &"--row", &(count - 1).to_string()],
        ),
    ];
    let [fit, rename, explain] = rig.race(jobs)?;
    let against_fit = |job: Runs| {
        Measurement::pair(format!("{}, against the fit, s", job.name), job.seconds(), fit.seconds())
    };
    Ok([rename, explain].map(against_fit).into())
}

pub fn clauses(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let folder = rig.folder.join("reviews-run");
    let mut measurements = Vec::new();
    for count in [rig.size(5_000), rig.size(50_000)] {
        let name = format!("{count} reviews");
        let file = rig.texts("reviews", &inputs::reviews(count)?)?;
        let jobs = ["text", "clause"].map(|unit| {
            rig.fit(format!("{name}: {unit}"), &file, &folder, &[&"--unit", &unit, &"--no-fast"])
        });
        let [texts, clauses] = rig.race(jobs)?;
        measurements.extend([
            Measurement::pair(
                format!("{name}: whole texts against clauses, s"),
                texts.seconds(),
                clauses.seconds(),
            ),
            Measurement::pair(
                format!("{name}: their peak memory, MB"),
                texts.megabytes(),
                clauses.megabytes(),
            ),
        ]);
        for stage in ["learning tone", "naming"] {
            let percentage = 100.0 * clauses.get(stage)? / clauses.seconds();
            measurements.push(Measurement::alone(format!("{name}: share of {stage}, %"), percentage));
        }
    }
    Ok(measurements)
}

pub fn wave(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let (set, file) = rig.set("stackoverflow")?;
    let folder = rig.folder.join("wave-run");
    let (old, new) = set.texts.split_at(set.texts.len() - set.texts.len() / 20);
    let first_wave = rig.fit("stackoverflow: the first wave", &rig.texts("old", old)?, &folder, &[]);
    let add = rig.ours("stackoverflow: add", &[&"add", &folder, &rig.texts("new", new)?]);
    let both_waves = rig.fit("stackoverflow: both waves", &file, &folder, &[]);
    let [_, add, both_waves] = rig.race([first_wave, add, both_waves])?;
    let name = format!("Adding {} rows to {} against a new fit, s", new.len(), old.len());
    Ok(vec![Measurement::pair(name, add.seconds(), both_waves.seconds())])
}
