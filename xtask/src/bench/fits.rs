//! Whole fits and predictions, from texts: against BERTopic and sentence-transformers, and as the input grows.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::process::{Job, Kind, Runs};
use super::rig::{Arguments, Rig};
use super::{Measurement, inputs};

/// Where our fit of a set is saved.
fn our_folder(rig: &Rig, name: &str) -> PathBuf {
    rig.folder.join(format!("{name}-run"))
}

fn bertopic_folder(rig: &Rig, name: &str) -> PathBuf {
    rig.folder.join(format!("{name}-bertopic"))
}

/// The fits of one set.
struct WholeFits {
    ours: Runs,
    bertopic: Runs,
    /// Ours again with another k, which reuses the first one's store.
    second: Runs,
}

impl WholeFits {
    fn race(rig: &mut Rig, name: &str) -> Result<Self> {
        let (set, file) = rig.set(name)?;
        let folder = our_folder(rig, name);
        let ours = rig.fit(format!("{name}: fit"), &file, &folder, &[]);
        let bertopic = rig.peer(
            format!("{name}: BERTopic"),
            &[&"bertopic_fit", &rig.model, &file, &bertopic_folder(rig, name)],
        );
        let k = set.labels.len().to_string();
        let mut second = rig.fit(format!("{name}: second fit"), &file, &folder, &[&"-k", &k]);
        second.kind = Kind::Fit { folder, cold: false };
        let [ours, bertopic, second] = rig.race([ours, bertopic, second])?;
        Ok(Self { ours, bertopic, second })
    }

    fn against_bertopic(&self, name: &str) -> Result<Vec<Measurement>> {
        let Self { ours, bertopic, .. } = self;
        Ok(vec![
            Measurement::pair(
                format!("{name}: whole fit against BERTopic, s"),
                ours.seconds(),
                seconds_without_saving(bertopic)?,
            ),
            Measurement::pair(format!("{name}: its peak memory, MB"), ours.megabytes(), bertopic.megabytes()),
        ])
    }
}

/// BERTopic saves its model only for the comparison of predictions, so that is not counted.
pub fn seconds_without_saving(bertopic: &Runs) -> Result<f64> {
    Ok(bertopic.seconds() - bertopic.get("save")?)
}

pub fn banking77(rig: &mut Rig) -> Result<Vec<Measurement>> {
    WholeFits::race(rig, "banking77")?.against_bertopic("banking77")
}

pub fn predict(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let name = "banking77";
    WholeFits::race(rig, name)?;
    let file = rig.texts("one", &["My new card has still not arrived".into()])?;
    let ours = rig.ours("one text: predict", &[&"predict", &our_folder(rig, name), &file]);
    let peer = rig
        .peer("one text: BERTopic", &[&"bertopic_predict", &rig.model, &file, &bertopic_folder(rig, name)]);
    let [ours, peer] = rig.race([ours, peer])?;
    Ok(vec![Measurement::pair(
        "One text from process start against BERTopic, s",
        ours.seconds(),
        peer.seconds(),
    )])
}

/// Our stage includes loading the model and storing word vectors; the peer's is `encode` alone.
fn embedding_per_token(rig: &Rig, name: &str, ours: &Runs, peer: &Runs) -> Result<Measurement> {
    let (_, file) = rig.set(name)?;
    let tokens = rig.peer("Counting tokens", &[&"tokens", &rig.model, &file]).run()?.figures;
    let our_tokens = tokens["ours"];
    let peer_tokens = tokens["peer"];
    Ok(Measurement::pair(
        format!(
            "{name}: embedding against sentence-transformers, µs a token ({our_tokens} and {peer_tokens} tokens)"
        ),
        1e6 * ours.get("embedding")? / our_tokens,
        1e6 * peer.get("encode")? / peer_tokens,
    ))
}

pub fn stackoverflow(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let name = "stackoverflow";
    let fits = WholeFits::race(rig, name)?;
    let mut measurements = fits.against_bertopic(name)?;
    let WholeFits { ours, second, .. } = fits;
    let report_seconds = ours.get("drawing the map")? + ours.get("writing the report")?;
    measurements.extend([
        Measurement::pair(
            format!("{name}: a second fit with another k against the first, s"),
            second.seconds(),
            ours.seconds(),
        ),
        Measurement::alone(
            format!("{name}: share of the map and report in a fit, %"),
            100.0 * report_seconds / ours.seconds(),
        ),
    ]);
    Ok(measurements)
}

pub fn feedback(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let mut lines = String::new();
    for (row, text) in inputs::reviews(rig.size(5_000))?.iter().enumerate() {
        let date = format!("2025-{:02}-{:02}", 1 + row % 12, 1 + row % 27);
        let cells =
            json!({"text": text, "rating": 1 + row % 5, "date": date, "site": format!("Site {}", row % 7)});
        lines += &format!("{cells}\n");
    }
    let file = rig.folder.join("feedback.jsonl");
    crate::write(&file, lines)?;
    let flags: Arguments = &[&"--rating=rating", &"--scale=1..5", &"--date=date", &"--group=site"];
    let ours = rig.fit("reviews: fit", &file, &our_folder(rig, "reviews"), flags);
    let saved = bertopic_folder(rig, "reviews");
    let peer = rig.peer("reviews: BERTopic", &[&"bertopic_on_sentences", &rig.model, &file, &saved]);
    let [ours, peer] = rig.race([ours, peer])?;
    let name = format!("Reviews: whole fit against BERTopic on their {} sentences", peer.get("sentences")?);
    Ok(vec![
        Measurement::pair(format!("{name}, s"), ours.seconds(), seconds_without_saving(&peer)?),
        Measurement::pair(format!("{name}: peak memory, MB"), ours.megabytes(), peer.megabytes()),
    ])
}

pub fn long_texts(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let (_, file) = rig.set("ng4")?;
    let ours = rig.fit("ng4: fit", &file, &our_folder(rig, "ng4"), &[&"--no-report"]);
    let peer = rig.peer("ng4: sentence-transformers", &[&"encode", &rig.model, &file]);
    let [ours, peer] = rig.race([ours, peer])?;
    Ok(vec![embedding_per_token(rig, "ng4", &ours, &peer)?])
}

fn generated_fit(rig: &Rig, count: usize) -> Result<Job> {
    let file = rig.generated_texts(count)?;
    Ok(rig.fit(rig.generated_name(count), &file, &our_folder(rig, "combined"), &[&"--no-fast"]))
}

pub fn scale(rig: &mut Rig) -> Result<Vec<Measurement>> {
    let many = rig.size(200_000);
    let few = many.div_ceil(10);
    let jobs = [generated_fit(rig, few)?, generated_fit(rig, many)?];
    let [small, large] = rig.race(jobs)?;
    let name = format!("Whole fit of {few} against {many} generated texts");
    Ok(vec![
        Measurement::pair(format!("{name}, s"), small.seconds(), large.seconds()),
        Measurement::pair(format!("{name}: peak memory, MB"), small.megabytes(), large.megabytes()),
    ])
}
