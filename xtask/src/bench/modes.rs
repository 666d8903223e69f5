//! Comparisons of whyclust's ways of working with each other: the student, clauses and waves.

use anyhow::Result;

use super::comparisons::generated;
use super::rig::Rig;
use super::{Finding, inputs};

pub fn fast(rig: &mut Rig) -> Result<Vec<Finding>> {
    let ((set, file), folder) = (rig.set("stackoverflow")?, rig.folder.clone());
    let (labels, table) = (folder.join("stackoverflow-labels.json"), folder.join("model2vec"));
    crate::write(&labels, serde_json::to_vec(&set.classes)?)?;
    rig.peer("Distilling model2vec's table", &[&"distil", &rig.model, &table]).run()?;
    let ours = |flag: &str| {
        rig.fit(
            format!("stackoverflow: fit {flag}"),
            &file,
            &folder.join(format!("stackoverflow{flag}")),
            &[&flag],
        )
    };
    let peer = |name: &str, job: &str, model: &std::path::Path| {
        rig.peer(format!("stackoverflow: {name}"), &[&job, &model, &file, &folder.join(job)])
    };
    let jobs = [
        ours("--fast"),
        ours("--no-fast"),
        peer("BERTopic, beside --fast", "bertopic_fit", &rig.model),
        peer("BERTopic on model2vec", "bertopic_static", &table),
    ];
    // The student's table is derived once for a model, as the peer's is.
    jobs[0].run()?;
    let [fast, slow, bertopic, fastest] = rig.race(jobs, rig.args.repeats)?;
    let ami = |run: &str| {
        anyhow::Ok(100.0 * rig.peer("Scoring", &[&"score", &labels, &folder.join(run)]).run()?.figures["ami"])
    };
    let against = |name: &str, seconds: f64| {
        Finding::pair(
            format!("stackoverflow: whole fit with --fast against {name}, s"),
            fast.seconds(),
            seconds,
        )
    };
    Ok(vec![
        against("--no-fast", slow.seconds()),
        against("BERTopic", bertopic.seconds() - bertopic.get("save")?),
        against("BERTopic on model2vec", fastest.seconds()),
        Finding::pair(
            "stackoverflow: AMI with --fast against BERTopic on model2vec, %",
            ami("stackoverflow--fast")?,
            ami("bertopic_static")?,
        ),
        Finding::pair(
            "stackoverflow: whole fit with --no-fast against BERTopic, s",
            slow.seconds(),
            bertopic.seconds() - bertopic.get("save")?,
        ),
        Finding::pair(
            "stackoverflow: peak memory with --fast against BERTopic, MB",
            fast.megabytes(),
            bertopic.megabytes(),
        ),
    ])
}

pub fn million(rig: &mut Rig) -> Result<Vec<Finding>> {
    let (name, file) = generated(rig, rig.size(1_000_000))?;
    let fit =
        |flag: &str| rig.fit(format!("{name}: {flag}"), &file, &rig.folder.join("combined-run"), &[&flag]);
    let [fast, slow] = rig.race([fit("--fast"), fit("--no-fast")], 1)?;
    let name = format!("{name}, --fast against --no-fast");
    Ok(vec![
        Finding::pair(format!("{name}, s"), fast.seconds(), slow.seconds()),
        Finding::pair(format!("{name}: peak memory, MB"), fast.megabytes(), slow.megabytes()),
        Finding::pair(format!("{name}: run folder, MB"), fast.get("disk")?, slow.get("disk")?),
    ])
}

pub fn clauses(rig: &mut Rig) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    for count in [5_000, 50_000].map(|count| rig.size(count)) {
        let (name, file) = (format!("{count} reviews"), rig.texts("reviews", &inputs::reviews(count)?)?);
        let fit = |unit: &str| {
            rig.fit(
                format!("{name}: {unit}"),
                &file,
                &rig.folder.join("reviews-run"),
                &[&"--unit", &unit, &"--no-fast"],
            )
        };
        let [texts, clauses] = rig.race([fit("text"), fit("clause")], rig.args.repeats)?;
        found.extend([
            Finding::pair(
                format!("{name}: whole texts against clauses, s"),
                texts.seconds(),
                clauses.seconds(),
            ),
            Finding::pair(format!("{name}: their peak memory, MB"), texts.megabytes(), clauses.megabytes()),
            Finding::alone(
                format!("{name}: share of learning tone, %"),
                100.0 * clauses.get("learning tone")? / clauses.seconds(),
            ),
            Finding::alone(
                format!("{name}: share of naming, %"),
                100.0 * clauses.get("naming")? / clauses.seconds(),
            ),
        ]);
    }
    Ok(found)
}

pub fn wave(rig: &mut Rig) -> Result<Vec<Finding>> {
    let ((set, all), folder) = (rig.set("stackoverflow")?, rig.folder.join("wave-run"));
    let (old, new) = set.texts.split_at(set.texts.len() - set.texts.len() / 20);
    let first = rig.fit("stackoverflow: the first wave", &rig.texts("old", old)?, &folder, &[]);
    let add = rig.ours("stackoverflow: add", &[&"add", &folder, &rig.texts("new", new)?]);
    let [_, add, anew] =
        rig.race([first, add, rig.fit("stackoverflow: both waves", &all, &folder, &[])], rig.args.repeats)?;
    Ok(vec![Finding::pair(
        format!("Adding {} rows to {} against a new fit, s", new.len(), old.len()),
        add.seconds(),
        anew.seconds(),
    )])
}
