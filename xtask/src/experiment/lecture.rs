//! The figures of the BERTopic lecture, on four newsgroups.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use ndarray::{Array2, ArrayView2, Axis};
use serde::Deserialize;
use whyclust::features::Features;
use whyclust::methods::diffusion::Space;
use whyclust::{Clustering, Context, Corpus, Embedding, Method, Options, Removal};
use whyclust_density::{Hdbscan, hdbscan};
use whyclust_kmeans::{Config, Points, kmeans};
use whyclust_similarity::Neighbors;

use crate::plot::{self, Line, Panel};
use crate::sets::{Set, main_topics};
use crate::statistics::{mean, share};
use crate::table::{Table, percent};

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

/// Where UMAP has put the posts.
struct Layout {
    /// The place of each point.
    coordinates: Array2<f32>,
    point_of_row: Vec<usize>,
}

impl Layout {
    /// Each row's cluster, from each point's.
    fn by_row(&self, clusters: &[Option<usize>]) -> Vec<Option<usize>> {
        self.point_of_row.iter().map(|&point| clusters[point]).collect()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let set = Set::shared("ng4")?;
    println!("{}", before_clustering(&set)?);

    let clustering = Clustering { method: Method::Density, ..Clustering::default() };
    let (by_seed, layout) = cluster_with_each_seed(&set, &clustering, args.seeds)?;
    let options = Options { clustering, read_all: true, ..Options::default() };
    println!("{by_seed}\n{}", topic_table(&set, &options)?);

    let mut topic_counts = Line::new();
    let mut outlier_percentages = Line::new();
    for min_cluster_size in 2..=40 {
        let config = Hdbscan { min_cluster_size, min_samples: None };
        let clusters = layout.by_row(&hdbscan(layout.coordinates.view(), &config)?);
        let count = clusters.iter().flatten().max().map_or(0, |last| last + 1);
        topic_counts.push((min_cluster_size as f64, count as f64));
        outlier_percentages.push((min_cluster_size as f64, 100.0 * outlier_share(&clusters)));
    }
    let listed: Vec<String> = topic_counts.iter().map(|(_, count)| count.to_string()).collect();
    println!("Topics for --min-cluster-size 2 to 40: {}", listed.join(", "));

    let folder = args.output.clone().unwrap_or_else(|| crate::scratch("lecture"));
    let path = folder.join("min-cluster-size.svg");
    let panels = [
        Panel { title: "Topics".into(), content: topic_counts },
        Panel { title: "Outliers, %".into(), content: outlier_percentages },
    ];
    crate::write(&path, plot::lines("--min-cluster-size", &panels)?)?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}

/// A table with a row for each seed, and the layout of seed 0.
fn cluster_with_each_seed(set: &Set, clustering: &Clustering, seeds: u64) -> Result<(Table, Layout)> {
    let corpus = set.corpus();
    let context = set.context();
    let vectors = Features::embed_all(&corpus, &Embedding::default(), &context)?;
    let point_of_text = Space::new(vectors.clone(), 0).point_of;
    let point_of_row: Vec<usize> =
        corpus.text_ids_by_row().iter().flatten().map(|text| point_of_text[text.0]).collect();
    let mut table = Table::new([
        "Seed",
        "Same-forum neighbours after UMAP, %",
        "Topics",
        "Outliers, %",
        "Pure topics, %",
        "Posts in pure topics, %",
        "AMI",
    ]);
    let mut last_layout = None;
    // Seed 0 comes last, because the store keeps the last layout and the fit for the topic table reuses it.
    for seed in (0..seeds).rev() {
        let space = Space::new(vectors.clone(), seed);
        let partition = whyclust::methods::cluster(&space, None, clustering, &context)?;
        let count = partition.clusters();
        let coordinates = partition.coordinates.context("the density method gave no layout")?;
        let layout = Layout { coordinates, point_of_row: point_of_row.clone() };
        let clusters = layout.by_row(&partition.labels);
        let places = layout.coordinates.select(Axis(0), &point_of_row);
        let is_pure: Vec<bool> =
            (0..count).map(|cluster| set.main_class(&clusters, cluster).share >= PURE).collect();
        let is_in_pure_cluster = |cluster: &Option<usize>| cluster.is_some_and(|cluster| is_pure[cluster]);
        let cells = [
            percent(same_forum_share(set, &euclidean_neighbors(places.view()))),
            count.to_string(),
            percent(outlier_share(&clusters)),
            percent(share(is_pure.iter().copied())),
            percent(share(clusters.iter().map(is_in_pure_cluster))),
            format!("{:.2}", set.score_clusters(&clusters)?.ami),
        ];
        table.row(seed.to_string(), cells);
        last_layout = Some(layout);
    }
    table.rows.reverse();
    Ok((table, last_layout.context("there is no seed")?))
}

/// Word counts against embeddings: on the refund pair, on neighbours and on short posts.
fn before_clustering(set: &Set) -> Result<Table> {
    let tfidf = Embedding {
        model: Some("tfidf".into()),
        remove_stop_words: Removal::Embedding,
        ..Embedding::default()
    };
    let transformer = Embedding::default();
    let mut table = Table::new(["Measure", "Word counts", "Embeddings"]);

    let cosines = [cosine_of_pair(&tfidf)?, cosine_of_pair(&transformer)?];
    table.row(
        format!("Cosine of {:?} and {:?}", PAIR[0], PAIR[1]),
        cosines.map(|cosine| format!("{cosine:.2}")),
    );

    let sparse = set.vectors(&tfidf)?;
    let dense = set.vectors(&transformer)?;
    let neighbors = [
        whyclust_similarity::nearest_sparse(sparse.sparse_block(), NEIGHBORS, &|_, _| true)?,
        whyclust_similarity::exact(dense.dense_block(), NEIGHBORS, &|_, _| true)?,
    ];
    let shares = neighbors.map(|neighbors| percent(same_forum_share(set, &as_lists(&neighbors))));
    table.row(format!("Same-forum share of {NEIGHBORS} neighbours, %"), shares);

    let short_posts = Set { texts: set.texts.iter().map(|text| first_words(text)).collect(), ..set.clone() };
    let short_vectors = short_posts.vectors(&transformer)?;
    let clusters = kmeans(Points::Dense(short_vectors.dense_block()), &Config::new(set.labels.len()))?.labels;
    let WordCounts { scikit_learn, nmf, lda } =
        serde_json::from_str(include_str!("../../python/word_counts.json"))?;
    let cells = [
        format!("NMF {nmf:.3}, LDA {lda:.3} (scikit-learn {scikit_learn})"),
        format!("k-means {:.3}", whyclust_eval_hungarian::ari(&set.classes, &clusters)?),
    ];
    table.row(format!("ARI with the forums, from the first {FIRST_WORDS} words"), cells);
    Ok(table)
}

fn cosine_of_pair(embedding: &Embedding) -> Result<f32> {
    let vectors = Features::embed_all(&Corpus::from_texts(PAIR), embedding, &Context::default())?;
    // The mean of one vector is that vector as a dense row, whether it was sparse or not.
    let (rows, _) = vectors.means(&[0, 1], 2);
    Ok(rows.row(0).dot(&rows.row(1)))
}

fn first_words(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(FIRST_WORDS).collect();
    words.join(" ")
}

fn as_lists(neighbors: &Neighbors) -> Vec<Vec<usize>> {
    let rows = neighbors.indices.mapv(|row| row as usize);
    rows.outer_iter().map(|list| list.to_vec()).collect()
}

/// The nearest other rows of each row of a matrix.
fn euclidean_neighbors(places: ArrayView2<f32>) -> Vec<Vec<usize>> {
    let places: Vec<Vec<f32>> = places.outer_iter().map(|place| place.to_vec()).collect();
    let mut lists = Vec::new();
    for (row, place) in places.iter().enumerate() {
        let mut others: Vec<(f32, usize)> = (0..places.len())
            .filter(|&other| other != row)
            .map(|other| (squared_distance(place, &places[other]), other))
            .collect();
        others.select_nth_unstable_by(NEIGHBORS, |(a, _), (b, _)| a.total_cmp(b));
        lists.push(others[..NEIGHBORS].iter().map(|&(_, other)| other).collect());
    }
    lists
}

fn squared_distance(from: &[f32], to: &[f32]) -> f32 {
    from.iter().zip(to).map(|(from, to)| (from - to).powi(2)).sum()
}

/// The mean share of a post's neighbours that are from its forum.
fn same_forum_share(set: &Set, neighbors: &[Vec<usize>]) -> f64 {
    let mut shares = Vec::new();
    for (list, &forum) in neighbors.iter().zip(&set.classes) {
        shares.push(share(list.iter().map(|&row| set.classes[row] == forum)));
    }
    mean(shares)
}

fn outlier_share(clusters: &[Option<usize>]) -> f64 {
    share(clusters.iter().map(Option::is_none))
}

fn topic_table(set: &Set, options: &Options) -> Result<Table> {
    let analysis = set.fit(options)?;
    let topic_of_row = main_topics(&analysis);
    let mut table = Table::new(["Topic", "Posts", "Main forum", "Purity, %", "Name", "Keywords (c-TF-IDF)"]);
    let outliers = topic_of_row.iter().filter(|topic| topic.is_none()).count();
    table.row("-1", [&*outliers.to_string(), "", "", "(outliers)", ""].map(String::from));
    for topic in analysis.topics() {
        let forum = set.main_class(&topic_of_row, topic.id.0);
        let keywords: Vec<&str> = topic.keywords.iter().take(4).map(|keyword| &*keyword.word).collect();
        let cells = [
            topic.size.to_string(),
            set.labels[forum.class].clone(),
            percent(forum.share),
            topic.name.clone(),
            keywords.join(", "),
        ];
        table.row(topic.id.to_string(), cells);
    }
    Ok(table)
}
