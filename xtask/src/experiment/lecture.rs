//! The figures of the BERTopic lecture, on four newsgroups.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use ndarray::{ArrayView2, Axis};
use serde::Deserialize;
use whyclust::features::Features;
use whyclust::methods::{cluster, diffusion::Space};
use whyclust::{Clustering, Context, Corpus, Embedding, Method, Options, Removal};
use whyclust_density::{Hdbscan, hdbscan};
use whyclust_kmeans::{Config, Points, kmeans};

use crate::plot;
use crate::sets::Set;
use crate::table::{Table, mean, percent};

const PAIR: [&str; 2] = ["I want my money back", "please process a refund"];
const NEIGHBORS: usize = 10;
const FIRST_WORDS: usize = 20;
/// A topic is pure when this share of it is from one forum.
const PURE: f64 = 0.9;

#[derive(clap::Args)]
pub struct Args {
    /// Seeds of UMAP; the topic table and the plot are of the first
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Where the plot goes [default: target/xtask/lecture]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

/// What `python/word_counts.py` measured.
#[derive(Deserialize)]
struct WordCounts {
    scikit_learn: String,
    nmf: f64,
    lda: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let set = Set::shared("ng4")?;
    println!("{}", before_clustering(&set)?);

    let clustering = Clustering { method: Method::Density, ..Clustering::default() };
    let (corpus, context) = (set.corpus(), set.context());
    let vectors = Features::embed_all(&corpus, &Embedding::default(), &context)?;
    let space = Space::new(vectors.clone(), 0);
    let points: Vec<usize> =
        (0..corpus.rows()).filter_map(|row| Some(space.point_of[corpus.text_of(row)?])).collect();
    let by_row = |labels: &[Option<usize>]| points.iter().map(|&point| labels[point]).collect::<Vec<_>>();
    let header = [
        "Seed",
        "Same-forum neighbours after UMAP, %",
        "Topics",
        "Outliers, %",
        "Pure topics, %",
        "Posts in pure topics, %",
        "AMI",
    ];
    let (mut table, mut layout) = (Table::new(header), None);
    // The store keeps the last layout, which the fit below then reuses.
    for seed in (0..args.seeds).rev() {
        let found = cluster(&Space::new(vectors.clone(), seed), None, &clustering, &context)?;
        let (count, topics) = (found.clusters(), by_row(&found.labels));
        let layout = layout.insert(found.coordinates.context("the density method gave no layout")?);
        let same = same_forum(&set, closest(layout.select(Axis(0), &points).view()).into_iter());
        let pure: Vec<bool> =
            (0..count).map(|topic| main_forum(&set, &topics, Some(topic)).1 >= PURE).collect();
        let cells = [
            percent(same),
            count.to_string(),
            percent(outliers(&topics)),
            percent(mean(pure.iter().map(|&pure| f64::from(pure)))),
            percent(mean(topics.iter().map(|topic| f64::from(topic.is_some_and(|topic| pure[topic]))))),
            format!("{:.2}", set.score(&topics)?.ami),
        ];
        table.row(seed.to_string(), cells);
    }
    table.rows.reverse();
    println!(
        "{table}\n{}",
        topic_table(&set, &Options { clustering, read_all: true, ..Options::default() })?
    );

    let layout = layout.context("there is no seed")?;
    let (mut counts, mut shares) = (Vec::new(), Vec::new());
    for min_cluster_size in 2..=40 {
        let topics = by_row(&hdbscan(layout.view(), &Hdbscan { min_cluster_size, min_samples: None })?);
        let count = topics.iter().flatten().max().map_or(0, |last| last + 1);
        counts.push((min_cluster_size as f64, count as f64));
        shares.push((min_cluster_size as f64, 100.0 * outliers(&topics)));
    }
    let listed: Vec<String> = counts.iter().map(|(_, count)| count.to_string()).collect();
    println!("Topics for --min-cluster-size 2 to 40: {}", listed.join(", "));
    let path = args.output.clone().unwrap_or_else(|| crate::scratch("lecture")).join("min-cluster-size.svg");
    let panels = [("Topics".into(), counts), ("Outliers, %".into(), shares)];
    crate::write(&path, plot::lines("--min-cluster-size", &panels)?)?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}

/// Word counts against embeddings: on the refund pair, on neighbours and on short posts.
fn before_clustering(set: &Set) -> Result<Table> {
    let (model, remove_stop_words) = (Some("tfidf".into()), Removal::Embedding);
    let tfidf = Embedding { model, remove_stop_words, ..Embedding::default() };
    let mut table = Table::new(["Measure", "Word counts", "Embeddings"]);
    let cosine = |embedding: &Embedding| -> Result<String> {
        let corpus = Corpus::from_texts(PAIR);
        let (rows, _) = Features::embed_all(&corpus, embedding, &Context::default())?.means(&[0, 1], 2);
        Ok(format!("{:.2}", rows.row(0).dot(&rows.row(1))))
    };
    let name = format!("Cosine of {:?} and {:?}", PAIR[0], PAIR[1]);
    table.row(name, [cosine(&tfidf)?, cosine(&Embedding::default())?]);

    let (sparse, dense) = (set.vectors(&tfidf)?, set.vectors(&Embedding::default())?);
    let lists = [
        whyclust_similarity::nearest_sparse(sparse.sparse_block(), NEIGHBORS, &|_, _| true)?,
        whyclust_similarity::exact(dense.dense_block(), NEIGHBORS, &|_, _| true)?,
    ];
    let shares = lists.map(|lists| {
        percent(same_forum(
            set,
            lists.indices.outer_iter().map(|row| row.iter().map(|&at| at as usize).collect()),
        ))
    });
    table.row(format!("Same-forum share of {NEIGHBORS} neighbours, %"), shares);

    let cut = |text: &String| text.split_whitespace().take(FIRST_WORDS).collect::<Vec<_>>().join(" ");
    let short =
        Set { texts: set.texts.iter().map(cut).collect(), ..set.clone() }.vectors(&Embedding::default())?;
    let labels = kmeans(Points::Dense(short.dense_block()), &Config::new(set.labels.len()))?.labels;
    let WordCounts { scikit_learn, nmf, lda } =
        serde_json::from_str(include_str!("../../python/word_counts.json"))?;
    let cells = [
        format!("NMF {nmf:.3}, LDA {lda:.3} (scikit-learn {scikit_learn})"),
        format!("k-means {:.3}", whyclust_eval_hungarian::ari(&set.classes, &labels)?),
    ];
    table.row(format!("ARI with the forums, from the first {FIRST_WORDS} words"), cells);
    Ok(table)
}

/// The nearest other points of each point, by Euclidean distance.
fn closest(points: ArrayView2<f32>) -> Vec<Vec<usize>> {
    let points: Vec<Vec<f32>> = points.outer_iter().map(|point| point.to_vec()).collect();
    let around = |own: usize| {
        let distance =
            |other: usize| points[own].iter().zip(&points[other]).map(|(a, b)| (a - b).powi(2)).sum();
        let mut others: Vec<(f32, usize)> =
            (0..points.len()).filter(|&other| other != own).map(|other| (distance(other), other)).collect();
        others.select_nth_unstable_by(NEIGHBORS, |a, b| a.0.total_cmp(&b.0));
        others[..NEIGHBORS].iter().map(|&(_, other)| other).collect()
    };
    (0..points.len()).map(around).collect()
}

fn same_forum(set: &Set, lists: impl Iterator<Item = Vec<usize>>) -> f64 {
    let classes = &set.classes;
    mean(
        lists
            .zip(classes)
            .map(|(list, own)| mean(list.into_iter().map(|row| f64::from(classes[row] == *own)))),
    )
}

fn outliers(topics: &[Option<usize>]) -> f64 {
    mean(topics.iter().map(|topic| f64::from(topic.is_none())))
}

/// The forum that most of a topic's posts are from, and their share.
fn main_forum<'a>(set: &'a Set, topics: &[Option<usize>], topic: Option<usize>) -> (&'a str, f64) {
    let mut counts = vec![0_u32; set.labels.len()];
    topics
        .iter()
        .zip(&set.classes)
        .filter(|(own, _)| **own == topic)
        .for_each(|(_, &class)| counts[class] += 1);
    let main = (0..counts.len()).max_by_key(|&class| counts[class]).unwrap_or(0);
    (&set.labels[main], f64::from(counts[main]) / f64::from(counts.iter().sum::<u32>()))
}

fn topic_table(set: &Set, options: &Options) -> Result<Table> {
    let (fit, topics) = set.fit(options)?;
    let mut table = Table::new(["Topic", "Posts", "Main forum", "Purity, %", "Name", "Keywords (c-TF-IDF)"]);
    let noise = topics.iter().filter(|topic| topic.is_none()).count();
    table.row("-1", [&*noise.to_string(), "", "", "(outliers)", ""].map(String::from));
    for topic in fit.topics() {
        let (forum, purity) = main_forum(set, &topics, Some(topic.id));
        let keywords: Vec<&str> = topic.keywords.iter().take(4).map(|keyword| &*keyword.word).collect();
        let cells =
            [topic.size.to_string(), forum.into(), percent(purity), topic.name.clone(), keywords.join(", ")];
        table.row(topic.id.to_string(), cells);
    }
    Ok(table)
}
