//! Labelled sets of texts: any file that whyclust reads, with the columns `text` and `label`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use whyclust::features::Features;
use whyclust::{Analysis, Context, Corpus, Embedding, Options, Whyclust};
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

/// The rows of a file that have a text and a label.
#[derive(Clone)]
pub struct Set {
    pub name: String,
    pub texts: Vec<String>,
    /// The class of each text.
    pub classes: Vec<usize>,
    /// The label of each class.
    pub labels: Vec<String>,
}

impl Set {
    pub fn read(path: &Path) -> Result<Self> {
        let options = whyclust_corpus::Options {
            prefer: vec!["text".into()],
            exclude: vec!["label".into()],
            ..Default::default()
        };
        let table = whyclust_corpus::read(&Source::Path(path.into()), &options)?;
        let column = table.column("label")?;
        let rows = table.rows.into_iter().filter_map(|row| Some((row.text.ok()?, row.cells[column].clone())));
        let rows = rows.filter(|(_, label)| !label.trim().is_empty());
        Ok(Self::new(path.file_stem().unwrap_or_default().to_string_lossy().into(), rows.collect()))
    }

    /// One of the fifteen sets.
    pub fn shared(name: &str) -> Result<Self> {
        let [first, second] = ["sets", "more-sets"].map(|folder| data(folder).join(format!("{name}.jsonl")));
        Self::read(if second.exists() { &second } else { &first })
    }

    /// Every `.jsonl` file of a folder, by rising number of classes.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let entries = std::fs::read_dir(folder)
            .with_context(|| format!("cannot read the sets in {}", folder.display()))?;
        let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let paths = paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
        let mut sets = paths.map(|path| Self::read(path)).collect::<Result<Vec<_>>>()?;
        ensure!(!sets.is_empty(), "{} has no .jsonl file", folder.display());
        sets.sort_by_key(|set| (set.labels.len(), set.texts.len(), set.name.clone()));
        Ok(sets)
    }

    /// From each row's text and label.
    pub fn new(name: String, rows: Vec<(String, String)>) -> Self {
        let mut ids: BTreeMap<&str, usize> = rows.iter().map(|(_, label)| (&**label, 0)).collect();
        ids.values_mut().enumerate().for_each(|(class, id)| *id = class);
        let classes = rows.iter().map(|(_, label)| ids[&**label]).collect();
        let labels = ids.into_keys().map(String::from).collect();
        Self { name, texts: rows.into_iter().map(|(text, _)| text).collect(), classes, labels }
    }

    /// The first `each` rows of several sets, whose classes stay apart.
    pub fn pooled(name: String, sets: &[&Self], each: usize) -> Self {
        let rows = sets.iter().flat_map(|set| {
            let rows = set.texts.iter().zip(&set.classes).take(each);
            rows.map(|(text, class)| (text.clone(), format!("{} {class}", set.name)))
        });
        Self::new(name, rows.collect())
    }

    /// Some of the rows. They share the whole set's store.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let row = |row: usize| (self.texts[row].clone(), self.labels[self.classes[row]].clone());
        Self::new(self.name.clone(), rows.into_iter().map(row).collect())
    }

    /// At most `count` distinct texts, chosen by a hash of their content.
    pub fn sample(&self, count: usize) -> Result<Self> {
        let mut rows = Vec::from_iter(self.corpus().texts().map(|text| text.first_row));
        rows.sort_by_cached_key(|&row| *blake3::hash(self.texts[row].as_bytes()).as_bytes());
        Ok(self.select(rows.into_iter().take(count)))
    }

    /// The unit vector of each row.
    pub fn vectors(&self, embedding: &Embedding) -> Result<Vectors> {
        let corpus = self.corpus();
        let texts: Vec<usize> = (0..corpus.rows()).filter_map(|row| corpus.text_of(row)).collect();
        Ok(Features::embed_all(&corpus, embedding, &self.context())?.select(&texts))
    }

    pub fn corpus(&self) -> Corpus {
        Corpus::from_texts(&self.texts)
    }

    /// A context whose store keeps this set's vectors between runs.
    pub fn context(&self) -> Context {
        Context::default().with_store(crate::scratch("store").join(&self.name))
    }

    /// Fits the set, and returns the topic of each text too.
    pub fn fit(&self, options: &Options) -> Result<(Analysis, Vec<Option<usize>>)> {
        let fit = Whyclust::builder().options(options.clone()).context(&self.context()).fit(&self.texts)?;
        let topics = (0..self.texts.len()).map(|row| fit.topic_of(row)).collect();
        Ok((fit, topics))
    }

    /// Scores topics against the classes. Outliers count as one more cluster.
    pub fn score(&self, topics: &[Option<usize>]) -> Result<Scores> {
        Ok(score_with_outliers(&self.classes, topics)?)
    }
}
