//! How well each method recovers the classes of labelled sets, and what each part of the default method earns.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use whyclust::features::Features;
use whyclust::{Clustering, Embedding, Method, Options, Precision, Unit};
use whyclust_eval_hungarian::ari;

use crate::feedback::Feedback;
use crate::sets::{Set, data};
use crate::table::{Table, mean, percent};

#[derive(clap::Args)]
pub struct Args {
    /// Folders of JSON Lines files with `text` and `label` [default: sets, more-sets and languages of ../shared/data]
    folders: Vec<PathBuf>,
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "given,chosen")]
    tables: Vec<Kind>,
    /// The methods to compare in the first two
    #[arg(long, value_parser = |name: &str| Method::named(name).ok_or("no method"), value_delimiter = ',', default_value = "kmeans,spectral,density,diffusion")]
    methods: Vec<Method>,
    /// Seed of every fit
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    embedding: whyclust_cli::Embedding,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Accuracy with -k
    Given,
    /// AMI without -k
    Chosen,
    /// Accuracy on samples of 10 to 300 texts
    Small,
    /// Agreement between fits, confidence, and the words' share of an explanation
    Trust,
    /// The default method with each constant changed, and with those that are best on the other sets
    #[value(alias = "ablation")]
    LeftOut,
    /// How far int8 and f32 give the same topics, on six fixed sets
    Precision,
    /// Accuracy with -k of the student and of the transformer, and their agreement, on each set and on all as one
    Fast,
    /// Topics without -k on mixtures of sets, whose cleanest split is into the sets
    Mixtures,
}

pub fn run(args: &Args) -> Result<()> {
    let folders = if args.folders.is_empty() {
        ["sets", "more-sets", "languages"].map(data).into()
    } else {
        args.folders.clone()
    };
    let read = |folder: &PathBuf| {
        Ok((folder.file_name().unwrap_or_default().to_string_lossy().into(), Set::read_all(folder)?))
    };
    let groups: Vec<(String, Vec<Set>)> = folders.iter().map(read).collect::<Result<_>>()?;
    let options = Options { embedding: args.embedding.clone().into(), seed: args.seed, ..Options::default() };
    let with = |excluded: &[Method]| {
        let methods = args.methods.iter().filter(|method| !excluded.contains(method));
        methods.map(|&method| (format!("{method:?}"), by(method, &options))).collect::<Vec<_>>()
    };
    let each = |title: &str, table: &dyn Fn(&[Set]) -> Result<Table>| {
        groups
            .iter()
            .try_for_each(|(name, sets)| table(sets).map(|table| println!("{name}. {title}\n\n{table}")))
    };
    for kind in &args.tables {
        // The density method cannot be held to a k, and k-means and spectral take theirs from diffusion.
        match kind {
            Kind::Given => each(GIVEN, &|sets| compare(sets, &with(&[Method::Density]), true))?,
            Kind::Chosen => {
                each(CHOSEN, &|sets| compare(sets, &with(&[Method::Kmeans, Method::Spectral]), false))?
            }
            Kind::Small => {
                each("Small samples of the sets with at most 20 classes: mean accuracy, %", &|sets| {
                    small(sets, &options)
                })?
            }
            Kind::Trust => each("The default method", &|sets| trust(sets, &options))?,
            Kind::LeftOut => super::constants::run(&groups, &options)?,
            Kind::Precision => println!("With no flags\n\n{}", precision(&options)?),
            Kind::Fast => {
                let all = || groups.iter().flat_map(|(_, sets)| sets);
                let (mut large, small): (Vec<Set>, Vec<Set>) = all()
                    .filter(|set| set.texts.len() > 2500)
                    .cloned()
                    .partition(|set| set.texts.len() > 7000);
                println!("{GIVEN}\n\n{}\n{}", fast(&large, &options)?, fast(&small, &options)?);
                let english = Vec::from_iter(
                    groups.iter().filter(|(name, _)| name != "languages").flat_map(|(_, sets)| sets),
                );
                large = vec![Set::pooled("pooled".into(), &english, usize::MAX)];
                println!("{}", fast(&large, &options)?);
            }
            Kind::Mixtures => println!("{CHOSEN}\n\n{}", mixtures(&options)?),
        }
    }
    Ok(())
}

fn fast(sets: &[Set], options: &Options) -> Result<Table> {
    by_set(sets, &["--no-fast", "--fast", "Agreement"], |set| {
        let accuracy = |fast: bool| {
            let options = Options { fast: Some(fast), k: Some(set.labels.len()), ..options.clone() };
            anyhow::Ok(set.score(&set.fit(&options)?.1)?.accuracy)
        };
        let (corpus, context) = (set.corpus(), set.context());
        let texts = Vec::from_iter(corpus.texts());
        let agreement = Features::learn(&options.embedding, None, &texts, &context)?.distil(
            &texts,
            |_| false,
            &context,
        )?;
        Ok([accuracy(false)?, accuracy(true)?, agreement.into()].map(|value| (value, String::new())).into())
    })
}

/// Each mixture is 4,000 texts, in equal parts from two to five sets of many classes.
fn mixtures(options: &Options) -> Result<Table> {
    let names = ["arxiv", "reddit", "bills", "stackoverflow", "banking77", "hwu64"];
    let sets = names.into_iter().map(Set::shared).collect::<Result<Vec<_>>>()?;
    let mixtures = [0..2, 2..4, 4..6, 0..3, 3..6, 1..5, 0..5].map(|part| {
        Set::pooled(names[part.clone()].join("+"), &Vec::from_iter(&sets[part.clone()]), 4000 / part.len())
    });
    by_set(&mixtures, &["No flags", "With -k"], |set| {
        let cell = |k| {
            let (fit, topics) = set.fit(&Options { k, ..options.clone() })?;
            Ok((set.score(&topics)?.ami, format!(" ({})", fit.topics().len())))
        };
        [None, Some(set.labels.len())].into_iter().map(cell).collect()
    })
}

fn precision(options: &Options) -> Result<Table> {
    let labelled = ["reddit", "bills", "banking77"].into_iter().map(Set::shared);
    let reviews = [("feedback", "restaurants"), ("feedback", "apps"), ("files", "ryanair_reviews")]
        .map(|(folder, name)| Ok(Feedback::read(folder, name)?.set));
    by_set(
        &labelled.chain(reviews).collect::<Result<Vec<_>>>()?,
        &["ARI of int8 and f32 as whole texts, % (topics)"],
        |set| {
            let fit = |precision| {
                let embedding = Embedding { precision: Some(precision), ..options.embedding.clone() };
                // Each precision keeps a store of its own.
                let own = Set { name: format!("{}-{}", set.name, Precision::name(precision)), ..set.clone() };
                let (analysis, topics) =
                    own.fit(&Options { unit: Unit::Text, embedding, ..options.clone() })?;
                anyhow::Ok((
                    analysis.topics().len(),
                    Vec::from_iter(topics.into_iter().map(|topic| topic.map_or(0, |topic| topic + 1))),
                ))
            };
            let (coarse, fine) = (fit(Precision::Int8)?, fit(Precision::F32)?);
            Ok(vec![(ari(&coarse.1, &fine.1)?, format!(" ({} and {})", coarse.0, fine.0))])
        },
    )
}

fn by(method: Method, options: &Options) -> Options {
    Options { clustering: Clustering { method, ..Clustering::default() }, ..options.clone() }
}

const GIVEN: &str = "Number of classes given: Hungarian-matched accuracy, %";
const CHOSEN: &str = "Number of classes not given: adjusted mutual information, % (topics found)";

/// A row for each set with a cell for each column, whose values also make a last row of means.
fn by_set(
    sets: &[Set],
    columns: &[&str],
    cells: impl Fn(&Set) -> Result<Vec<(f64, String)>>,
) -> Result<Table> {
    let mut table = Table::new(["Set (texts; classes)"].iter().chain(columns).copied());
    let mut values = vec![Vec::new(); columns.len()];
    for set in sets {
        eprintln!("{}", set.name);
        let cells = cells(set)?;
        values.iter_mut().zip(&cells).for_each(|(column, (value, _))| column.push(*value));
        let name = format!("{} ({}; {})", set.name, set.texts.len(), set.labels.len());
        table.row(name, cells.into_iter().map(|(value, aside)| percent(value) + &aside));
    }
    table.row("**mean**", values.into_iter().map(|column| format!("**{}**", percent(mean(column)))));
    Ok(table)
}

fn compare(sets: &[Set], columns: &[(String, Options)], given: bool) -> Result<Table> {
    by_set(sets, &columns.iter().map(|(name, _)| &**name).collect::<Vec<_>>(), |set| {
        let cell = |(_, options): &(String, Options)| {
            let (fit, topics) =
                set.fit(&Options { k: given.then_some(set.labels.len()), ..options.clone() })?;
            let scores = set.score(&topics)?;
            let unit = if fit.model().reading.cutter.clauses { ", of clauses" } else { "" };
            Ok(if given {
                (scores.accuracy, format!(" (AMI {})", percent(scores.ami)))
            } else {
                (scores.ami, format!(" ({}{unit})", fit.topics().len()))
            })
        };
        columns.iter().map(cell).collect()
    })
}

/// Up to ten disjoint samples of each size, from the first 300 rows. The sets are shuffled.
fn small(sets: &[Set], options: &Options) -> Result<Table> {
    let mut table = Table::new(["Texts", "Kmeans", "Diffusion"]);
    for size in [10, 20, 30, 50, 100, 300] {
        let mut accuracies = [Vec::new(), Vec::new()];
        for set in sets.iter().filter(|set| set.labels.len() <= 20.min(size / 2)) {
            for start in (0..set.texts.len().min(300) / size).take(10).map(|sample| sample * size) {
                let sample = set.select(start..start + size);
                for (method, found) in [Method::Kmeans, Method::Diffusion].into_iter().zip(&mut accuracies) {
                    let (_, topics) =
                        sample.fit(&Options { k: Some(sample.labels.len()), ..by(method, options) })?;
                    found.push(sample.score(&topics)?.accuracy);
                }
            }
        }
        table.row(size.to_string(), accuracies.map(|found| percent(mean(found))));
    }
    Ok(table)
}

fn trust(sets: &[Set], options: &Options) -> Result<Table> {
    let columns = [
        "ARI of two 90% samples",
        "Accuracy, confident half",
        "Accuracy, other half",
        "Median share of rest",
    ];
    by_set(sets, &columns, |set| {
        // The sets are shuffled, so leaving out every tenth row is a random sample.
        let shared_topics = |left_out: usize| {
            let rows: Vec<usize> = (0..set.texts.len()).filter(|row| row % 10 != left_out).collect();
            let (_, topics) = set.select(rows.iter().copied()).fit(options)?;
            anyhow::Ok(
                rows.iter()
                    .zip(topics)
                    .filter_map(|(row, topic)| topic.filter(|_| row % 10 > 1))
                    .collect::<Vec<_>>(),
            )
        };
        let agreement = ari(&shared_topics(0)?, &shared_topics(1)?)?;

        let (fit, topics) = set.fit(&Options { k: Some(set.labels.len()), ..options.clone() })?;
        let matching = set.score(&topics)?.matching;
        let mut documents: Vec<_> = (0..topics.len()).map(|row| fit.document(row)).collect();
        documents.sort_by(|a, b| b.confidence.unwrap_or(1.0).total_cmp(&a.confidence.unwrap_or(1.0)));
        let accuracy = |half: &[whyclust::Document]| {
            mean(half.iter().map(|d| f64::from(d.topic == matching[set.classes[d.row]])))
        };
        let (confident, others) = documents.split_at(documents.len() / 2);
        let rest = |d: &whyclust::Document| {
            d.rest.abs() / d.words.iter().fold(d.rest.abs(), |sum, word| sum + word.score.abs())
        };
        let mut shares: Vec<f64> = documents.iter().map(rest).collect();
        shares.sort_by(f64::total_cmp);
        Ok([agreement, accuracy(confident), accuracy(others), shares[shares.len() / 2]]
            .map(|value| (value, String::new()))
            .into())
    })
}
