//! Whether a topic's name tells its class as well as its three top words do.

use std::collections::BTreeMap;

use anyhow::Result;
use whyclust::{Analysis, Embedding, Options};

use crate::feedback::{Feedback, NAMES};
use crate::sets::Set;
use crate::table::{Table, mean, percent};

#[derive(clap::Args)]
pub struct Args {
    /// The second encoder, which picks the label nearest to a name
    #[arg(long, default_value = "sentence-transformers/all-mpnet-base-v2")]
    judge: String,
    /// Also print each topic's label, name and words
    #[arg(long)]
    list: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut table, mut all) =
        (Table::new(["Set (topics with a class)", "From the top three words", "From the name"]), Vec::new());
    for name in ["banking77", "hwu64", "stackoverflow"].into_iter().chain(NAMES) {
        eprintln!("{name}");
        let (analysis, labels, classes) = if NAMES.contains(&name) { coded(name)? } else { labelled(name)? };
        let topics: Vec<_> = analysis
            .topics()
            .iter()
            .filter(|topic| !topic.general)
            .filter_map(|topic| Some((topic, *classes.get(&topic.id)?)))
            .collect();
        let words = topics.iter().map(|(topic, _)| {
            Vec::from_iter(topic.words.iter().take(3).map(|scored| &*scored.word)).join(", ")
        });
        let texts = labels
            .iter()
            .map(|label| label.replace(['_', '#', '-'], " ").to_lowercase())
            .chain(words.clone())
            .chain(topics.iter().map(|own| own.0.name.clone()));
        let vectors = Set::new("judge".into(), texts.map(|text| (text, String::new())).collect())
            .vectors(&Embedding { model: Some(args.judge.clone()), ..Embedding::default() })?;
        let cosine = |a: usize, b: usize| vectors.dense_block().row(a).dot(&vectors.dense_block().row(b));
        let pick = |row: usize| (0..labels.len()).max_by(|&a, &b| cosine(row, a).total_cmp(&cosine(row, b)));
        let is_right =
            |side: usize, at: usize| pick(labels.len() + side * topics.len() + at) == Some(topics[at].1);
        for (at, ((topic, class), words)) in topics.iter().zip(words).enumerate().filter(|_| args.list) {
            println!(
                "{name}\t{}\t{}\t{}\t{words}\t{}",
                labels[*class],
                topic.name,
                is_right(1, at),
                is_right(0, at)
            );
        }
        all.push([0, 1].map(|side| mean((0..topics.len()).map(|at| f64::from(is_right(side, at))))));
        table.row(format!("{name} ({})", topics.len()), all[all.len() - 1].map(percent));
    }
    table.means(&all);
    println!("Topics whose class is picked, %\n\n{table}");
    Ok(())
}

/// An analysis, the labels, and the class of each topic that has one.
type Matched = (Analysis, Vec<String>, BTreeMap<usize, usize>);

fn coded(name: &str) -> Result<Matched> {
    let feedback = Feedback::read("feedback", name)?;
    let (analysis, _) = feedback.set.fit(&Options::default())?;
    let matching = feedback.matching(&analysis, &feedback.all());
    Ok((analysis, feedback.codes, matching))
}

/// A topic's class is its commonest.
fn labelled(name: &str) -> Result<Matched> {
    let set = Set::shared(name)?;
    let (analysis, topics) = set.fit(&Options::default())?;
    let count = |id: usize, class: usize| {
        topics.iter().zip(&set.classes).filter(|&(&topic, &own)| (topic, own) == (Some(id), class)).count()
    };
    let classes = analysis
        .topics()
        .iter()
        .filter_map(|topic| {
            Some((topic.id, (0..set.labels.len()).max_by_key(|&class| count(topic.id, class))?))
        })
        .collect();
    Ok((analysis, set.labels, classes))
}
