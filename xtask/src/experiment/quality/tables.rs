//! The tables of the experiment.

use anyhow::Result;
use whyclust::features::Source;
use whyclust::{
    Analysis, Clustering, Document, Embedding, Method, Options, Precision, Row, TopicId, Unit, Whyclust,
};
use whyclust_eval_hungarian::ari;

use crate::feedback::Feedback;
use crate::sets::{Set, main_topics};
use crate::statistics::{column_means, mean, share};
use crate::table::{Table, bold_percent, percent};

/// A share, and what is printed after it.
struct Cell {
    share: f64,
    aside: String,
}

impl Cell {
    fn plain(share: f64) -> Self {
        Self { share, aside: String::new() }
    }
}

/// A row for each set with a cell for each column, and a last row of means.
fn by_set(
    sets: &[Set],
    columns: &[impl AsRef<str>],
    cells_of: impl Fn(&Set) -> Result<Vec<Cell>>,
) -> Result<Table> {
    let mut table = Table::new(["Set (texts; classes)"].into_iter().chain(columns.iter().map(AsRef::as_ref)));
    let mut shares_by_column = vec![Vec::new(); columns.len()];
    for set in sets {
        eprintln!("{}", set.name);
        let cells = cells_of(set)?;
        for (shares, cell) in shares_by_column.iter_mut().zip(&cells) {
            shares.push(cell.share);
        }
        let name = format!("{} ({}; {})", set.name, set.texts.len(), set.labels.len());
        table.row(name, cells.into_iter().map(|cell| percent(cell.share) + &cell.aside));
    }
    table.row("**mean**", shares_by_column.into_iter().map(mean).map(bold_percent));
    Ok(table)
}

/// The same with a column for each method.
fn by_set_and_method(
    sets: &[Set],
    methods: &[Method],
    options: &Options,
    cell_of: fn(&Set, &Options) -> Result<Cell>,
) -> Result<Table> {
    let columns: Vec<String> = methods.iter().map(|method| format!("{method:?}")).collect();
    let options_by_method: Vec<Options> =
        methods.iter().map(|&method| with_method(options, method)).collect();
    let cells_of = |set: &Set| options_by_method.iter().map(|options| cell_of(set, options)).collect();
    by_set(sets, &columns, cells_of)
}

fn with_method(options: &Options, method: Method) -> Options {
    Options { clustering: Clustering { method, ..Clustering::default() }, ..options.clone() }
}

fn accuracy_with_k(set: &Set, options: &Options) -> Result<f64> {
    Ok(set.score(&set.fit_with_k(options)?)?.accuracy)
}

/// Accuracy when the number of classes is given.
pub fn given(sets: &[Set], methods: &[Method], options: &Options) -> Result<Table> {
    by_set_and_method(sets, methods, options, |set, options| {
        let scores = set.score(&set.fit_with_k(options)?)?;
        Ok(Cell { share: scores.accuracy, aside: format!(" (AMI {})", percent(scores.ami)) })
    })
}

/// AMI when the method chooses the number of topics.
pub fn chosen(sets: &[Set], methods: &[Method], options: &Options) -> Result<Table> {
    by_set_and_method(sets, methods, options, |set, options| {
        let analysis = set.fit(options)?;
        let unit = if analysis.model().reading.cutter.by_clause { ", of clauses" } else { "" };
        Ok(Cell { share: set.score(&analysis)?.ami, aside: format!(" ({}{unit})", analysis.topics().len()) })
    })
}

pub fn fast(sets: &[Set], options: &Options) -> Result<Table> {
    let columns = [
        "AMI: `--no-fast`",
        "No flags",
        "`--fast`",
        "Accuracy with `-k`: `--no-fast`",
        "No flags",
        "`--fast`",
    ];
    by_set(sets, &columns, |set| {
        let mut cells = Vec::new();
        for k in [None, Some(set.labels.len())] {
            for fast in [Some(false), None, Some(true)] {
                let context = set.context();
                let options = Options { k, fast, ..options.clone() };
                let analysis = Whyclust::builder().options(options).context(&context).fit(&set.texts)?;
                let scores = set.score(&analysis)?;
                let is_student = matches!(analysis.model().reading.recipe.source, Source::Student(..));
                let has_passed = context.notes().iter().any(|note| note.text.ends_with("was not taught."));
                let aside = if is_student && has_passed { " ✓" } else { "" };
                cells.push(Cell {
                    share: if k.is_some() { scores.accuracy } else { scores.ami },
                    aside: aside.into(),
                });
            }
        }
        Ok(cells)
    })
}

/// Each mixture is 4,000 texts, in equal parts from two to five sets of many classes.
pub fn mixtures(options: &Options) -> Result<Table> {
    let names = ["arxiv", "reddit", "bills", "stackoverflow", "banking77", "hwu64"];
    let sets = Set::several_shared(&names)?;
    let mixtures = [0..2, 2..4, 4..6, 0..3, 3..6, 1..5, 0..5].map(|mixed| {
        let rows_per_set = 4000 / mixed.len();
        Set::pooled(&names[mixed.clone()].join("+"), &sets[mixed], Some(rows_per_set))
    });
    by_set(&mixtures, &["No flags", "With -k"], |set| {
        let mut cells = Vec::new();
        for k in [None, Some(set.labels.len())] {
            let analysis = set.fit(&Options { k, ..options.clone() })?;
            cells.push(Cell {
                share: set.score(&analysis)?.ami,
                aside: format!(" ({})", analysis.topics().len()),
            });
        }
        Ok(cells)
    })
}

pub fn precision(options: &Options) -> Result<Table> {
    let mut sets = Set::several_shared(&["reddit", "bills", "banking77"])?;
    sets.push(Feedback::shared("restaurants")?.set);
    sets.push(Feedback::shared("apps")?.set);
    sets.push(Feedback::read("files", "ryanair_reviews")?.set);
    by_set(&sets, &["ARI of int8 and f32 as whole texts, % (topics)"], |set| {
        let coarse = PrecisionFit::new(set, options, Precision::Int8)?;
        let fine = PrecisionFit::new(set, options, Precision::F32)?;
        let aside = format!(" ({} and {})", coarse.topics, fine.topics);
        Ok(vec![Cell { share: ari(&coarse.clusters, &fine.clusters)?, aside }])
    })
}

/// A fit of whole texts at one precision.
struct PrecisionFit {
    topics: usize,
    /// The cluster of each row. The rows with no topic are cluster 0.
    clusters: Vec<usize>,
}

impl PrecisionFit {
    fn new(set: &Set, options: &Options, precision: Precision) -> Result<Self> {
        // The name gives each precision a store of its own.
        let set = Set { name: format!("{}-{}", set.name, precision.name()), ..set.clone() };
        let embedding = Embedding { precision: Some(precision), ..options.embedding.clone() };
        let analysis = set.fit(&Options { unit: Unit::Text, embedding, ..options.clone() })?;
        let cluster_of = |topic: Option<usize>| topic.map_or(0, |id| id + 1);
        let clusters = main_topics(&analysis).into_iter().map(cluster_of).collect();
        Ok(Self { topics: analysis.topics().len(), clusters })
    }
}

/// Up to ten disjoint samples of each size, from the first 300 rows. The sets are shuffled.
pub fn small(sets: &[Set], options: &Options) -> Result<Table> {
    let kmeans = with_method(options, Method::Kmeans);
    let diffusion = with_method(options, Method::Diffusion);
    let mut table = Table::new(["Texts", "Kmeans", "Diffusion"]);
    for size in [10, 20, 30, 50, 100, 300] {
        let mut accuracies = Vec::new();
        for set in sets.iter().filter(|set| set.labels.len() <= 20.min(size / 2)) {
            let samples = (set.texts.len().min(300) / size).min(10);
            for index in 0..samples {
                let sample = set.select(index * size..(index + 1) * size);
                accuracies.push([accuracy_with_k(&sample, &kmeans)?, accuracy_with_k(&sample, &diffusion)?]);
            }
        }
        table.row(size.to_string(), column_means(&accuracies).map(percent));
    }
    Ok(table)
}

pub fn trust(sets: &[Set], options: &Options) -> Result<Table> {
    let columns = [
        "ARI of two 90% samples",
        "Accuracy, confident half",
        "Accuracy, other half",
        "Median share of rest",
    ];
    by_set(sets, &columns, |set| {
        let agreement =
            ari(&topics_of_shared_rows(set, options, 0)?, &topics_of_shared_rows(set, options, 1)?)?;
        let analysis = set.fit_with_k(options)?;
        let topic_of_class = set.score(&analysis)?.matching;
        let is_right =
            |document: &Document| document.topic == topic_of_class[set.classes[document.row.0]].map(TopicId);
        let documents = most_confident_first(&analysis);
        let (confident, others) = documents.split_at(documents.len() / 2);
        let shares = [
            agreement,
            share(confident.iter().map(is_right)),
            share(others.iter().map(is_right)),
            median_share_of_rest(&documents),
        ];
        Ok(shares.map(Cell::plain).into())
    })
}

/// Fits the set without the rows whose last digit is `left_out`, which is 0 or 1, and returns the topics of the rows that
/// both such fits have. The sets are shuffled, so every tenth row is a random sample.
fn topics_of_shared_rows(set: &Set, options: &Options, left_out: usize) -> Result<Vec<usize>> {
    let rows: Vec<usize> = (0..set.texts.len()).filter(|row| row % 10 != left_out).collect();
    let analysis = set.select(rows.iter().copied()).fit(options)?;
    let mut topics = Vec::new();
    for (row, topic) in rows.into_iter().zip(main_topics(&analysis)) {
        if row % 10 > 1 {
            topics.extend(topic);
        }
    }
    Ok(topics)
}

fn most_confident_first(analysis: &Analysis) -> Vec<Document> {
    let confidence = |document: &Document| document.confidence.unwrap_or(1.0);
    let mut documents: Vec<Document> =
        Row::first(analysis.corpus().rows()).map(|row| analysis.document(row)).collect();
    documents.sort_by(|a, b| confidence(b).total_cmp(&confidence(a)));
    documents
}

/// How much of an explanation goes to special tokens and punctuation rather than words, by the sizes of the scores.
fn median_share_of_rest(documents: &[Document]) -> f64 {
    let mut shares = Vec::new();
    for document in documents {
        let rest = document.rest.abs();
        let total = document.words.iter().fold(rest, |sum, word| sum + word.score.abs());
        shares.push(rest / total);
    }
    shares.sort_by(f64::total_cmp);
    shares[shares.len() / 2]
}
