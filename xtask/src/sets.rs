//! Labelled sets of texts: any file that whyclust reads, with the columns `text` and `label`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use whyclust::features::Features;
use whyclust::{Analysis, Context, Corpus, Embedding, Options, Row, Text, Whyclust};
use whyclust_corpus::Source;
use whyclust_eval_hungarian::{Scores, score_with_outliers};
use whyclust_explain::Vectors;

/// Where a folder of the shared data is expected.
pub fn data(folder: &str) -> PathBuf {
    crate::root().join("../shared/data").join(folder)
}

/// The folder of the first nine sets.
pub fn default_folder() -> PathBuf {
    data("sets")
}

/// The id of each row's main topic, as the plain numbers that the scores take.
pub fn main_topics(analysis: &Analysis) -> Vec<Option<usize>> {
    Row::first(analysis.corpus().rows()).map(|row| Some(analysis.topic_of(row)?.0)).collect()
}

/// One row of a set.
pub struct LabelledText {
    pub text: String,
    pub label: String,
}

/// The rows of a file that have a text and a label.
#[derive(Clone)]
pub struct Set {
    pub name: String,
    /// The text of each row.
    pub texts: Vec<String>,
    /// The class of each row.
    pub classes: Vec<usize>,
    /// The label of each class.
    pub labels: Vec<String>,
}

/// Whether a file's rows have lists of codes, as feedback does, and so no single class.
fn has_several_codes(path: &Path) -> Result<bool> {
    let first_row: serde_json::Value =
        serde_json::from_str(std::fs::read_to_string(path)?.lines().next().unwrap_or("{}"))?;
    Ok(first_row.get("label").is_none() && first_row.get("labels").is_some())
}

impl Set {
    /// The classes are numbered in the order of their labels.
    pub fn new(name: &str, rows: Vec<LabelledText>) -> Self {
        let distinct_labels: BTreeSet<&String> = rows.iter().map(|row| &row.label).collect();
        let labels: Vec<String> = distinct_labels.into_iter().cloned().collect();
        let classes = rows.iter().map(|row| labels.partition_point(|label| *label < row.label)).collect();
        let texts = rows.into_iter().map(|row| row.text).collect();
        Self { name: name.into(), texts, classes, labels }
    }

    /// Texts that are all of one class.
    pub fn unlabelled(name: &str, texts: impl IntoIterator<Item = String>) -> Self {
        Self::new(name, texts.into_iter().map(|text| LabelledText { text, label: String::new() }).collect())
    }

    pub fn read(path: &Path) -> Result<Self> {
        let options = whyclust_corpus::Options {
            prefer: vec!["text".into()],
            exclude: vec!["label".into()],
            ..Default::default()
        };
        let table = whyclust_corpus::read(&Source::Path(path.into()), &options)?;
        let label_column = table.column("label")?;
        let mut rows = Vec::new();
        for row in table.rows {
            let Ok(text) = row.text else { continue };
            let label = row.cells[label_column].clone();
            if !label.trim().is_empty() {
                rows.push(LabelledText { text, label });
            }
        }
        Ok(Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), rows))
    }

    /// One of the fifteen sets.
    pub fn shared(name: &str) -> Result<Self> {
        let file = format!("{name}.jsonl");
        let among_more_sets = data("more-sets").join(&file);
        let path = if among_more_sets.exists() { among_more_sets } else { default_folder().join(&file) };
        Self::read(&path)
    }

    /// Several of them.
    pub fn several_shared(names: &[&str]) -> Result<Vec<Self>> {
        names.iter().map(|name| Self::shared(name)).collect()
    }

    /// The files that the user gave or, if there are none, the shared sets of these names.
    pub fn read_or_shared(files: &[PathBuf], names: &[&str]) -> Result<Vec<Self>> {
        if files.is_empty() {
            return Self::several_shared(names);
        }
        files.iter().map(|file| Self::read(file)).collect()
    }

    /// Every `.jsonl` file of a folder, by rising number of classes.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let entries = std::fs::read_dir(folder)
            .with_context(|| format!("cannot read the sets in {}", folder.display()))?;
        let mut sets = Vec::new();
        for entry in entries {
            let path = entry?.path();
            if path.extension().is_some_and(|ending| ending == "jsonl") && !has_several_codes(&path)? {
                sets.push(Self::read(&path)?);
            }
        }
        ensure!(!sets.is_empty(), "{} has no .jsonl file", folder.display());
        sets.sort_by_key(|set| (set.labels.len(), set.texts.len(), set.name.clone()));
        Ok(sets)
    }

    /// Several sets as one, whose classes stay apart. With `rows_per_set`, only the first so many rows of each.
    pub fn pooled<'a>(
        name: &str,
        sets: impl IntoIterator<Item = &'a Self>,
        rows_per_set: Option<usize>,
    ) -> Self {
        let mut rows = Vec::new();
        for set in sets {
            let count = rows_per_set.unwrap_or(set.texts.len());
            for (text, class) in set.texts.iter().zip(&set.classes).take(count) {
                rows.push(LabelledText { text: text.clone(), label: format!("{} {class}", set.name) });
            }
        }
        Self::new(name, rows)
    }

    /// Some of the rows. They share the whole set's store.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let labelled =
            |row: usize| LabelledText { text: self.texts[row].clone(), label: self.label_of(row).into() };
        Self::new(&self.name, rows.into_iter().map(labelled).collect())
    }

    /// At most `count` distinct texts, chosen and ordered by a hash of their content.
    pub fn sample(&self, count: usize) -> Self {
        let mut rows: Vec<usize> = self.corpus().texts().map(|text| text.first_row.0).collect();
        rows.sort_by_cached_key(|&row| *blake3::hash(self.texts[row].as_bytes()).as_bytes());
        self.select(rows.into_iter().take(count))
    }

    /// All distinct texts, in the order of [`Self::sample`].
    pub fn without_copies(&self) -> Self {
        self.sample(self.texts.len())
    }

    pub fn label_of(&self, row: usize) -> &str {
        &self.labels[self.classes[row]]
    }

    /// Some rows, as a corpus or a prediction takes them.
    pub fn texts_of(&self, rows: &[usize]) -> Vec<Option<Text<'_>>> {
        rows.iter().map(|&row| Some(Text::new(&self.texts[row]))).collect()
    }

    /// The unit vector of each row.
    pub fn vectors(&self, embedding: &Embedding) -> Result<Vectors> {
        let corpus = self.corpus();
        let text_of_row: Vec<usize> = corpus.text_ids_by_row().iter().flatten().map(|text| text.0).collect();
        Ok(Features::embed_all(&corpus, embedding, &self.context())?.select(&text_of_row))
    }

    pub fn corpus(&self) -> Corpus {
        Corpus::from_texts(&self.texts)
    }

    /// A context whose store keeps this set's vectors between runs.
    pub fn context(&self) -> Context {
        Context::default().with_store(crate::scratch("store").join(&self.name))
    }

    pub fn fit(&self, options: &Options) -> Result<Analysis> {
        Ok(Whyclust::builder().options(options.clone()).context(&self.context()).fit(&self.texts)?)
    }

    /// Fits as many topics as the set has classes.
    pub fn fit_with_k(&self, options: &Options) -> Result<Analysis> {
        self.fit(&Options { k: Some(self.labels.len()), ..options.clone() })
    }

    /// Scores the rows' main topics against their classes.
    pub fn score(&self, analysis: &Analysis) -> Result<Scores> {
        self.score_clusters(&main_topics(analysis))
    }

    /// Scores each row's cluster against its class. Outliers count as one more cluster.
    pub fn score_clusters(&self, clusters: &[Option<usize>]) -> Result<Scores> {
        Ok(score_with_outliers(&self.classes, clusters)?)
    }

    /// The commonest class in a cluster, given each row's cluster. The last wins a tie.
    pub fn main_class(&self, clusters: &[Option<usize>], cluster: usize) -> MainClass {
        let mut counts = vec![0_u32; self.labels.len()];
        for (&cluster_of_row, &class) in clusters.iter().zip(&self.classes) {
            if cluster_of_row == Some(cluster) {
                counts[class] += 1;
            }
        }
        let class = (0..counts.len()).max_by_key(|&class| counts[class]).unwrap_or(0);
        let size: u32 = counts.iter().sum();
        MainClass { class, share: f64::from(counts[class]) / f64::from(size) }
    }
}

/// The commonest class in a cluster.
pub struct MainClass {
    pub class: usize,
    /// Its share of the cluster's rows.
    pub share: f64,
}

/// The sets of one folder.
pub struct Group {
    /// The folder's name.
    pub name: String,
    pub sets: Vec<Set>,
}

impl Group {
    pub fn read(folder: &Path) -> Result<Self> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, sets: Set::read_all(folder)? })
    }
}
