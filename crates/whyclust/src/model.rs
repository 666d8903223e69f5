//! All that prediction needs, and its file.

use std::path::Path;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use whyclust_embed_static::Lexicon;
use whyclust_explain::{Rule, Vector};
use whyclust_kmeans::Tree;

use crate::corpus::Key;
use crate::features::{Embedder, Source};
use crate::{Error, Method, Naming, Result, sealed};

/// What a model knows of a topic.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TopicInfo {
    /// Its id, which no edit changes or reuses.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// Whether the user chose the name.
    pub named_by_user: bool,
    /// Rows that it had in the fitted input.
    pub size: usize,
    /// See [`crate::Topic::stability`].
    pub stability: Option<f64>,
    /// The mean of its distinct vectors, at unit length.
    pub centroid: Array1<f32>,
}

/// A step of the topic tree: the group that holds topic `joined` joins the one that holds topic `kept`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Branch {
    /// The lowest topic id of both groups.
    pub kept: usize,
    /// The lowest topic id of the other group.
    pub joined: usize,
    /// Ward's cost of the step.
    pub cost: f64,
}

/// A fitted model. It holds no verbatim text, though it has words that they use.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    /// The method that found the topics.
    pub method: Method,
    /// The columns that the texts came from, where the caller says so.
    pub text_columns: Vec<String>,
    pub(crate) embedder: Embedder,
    pub(crate) lexicon: Option<Lexicon>,
    pub(crate) naming: Naming,
    /// `None` when the density method found no topic.
    pub(crate) rule: Option<Rule>,
    /// By rising id.
    pub(crate) topics: Vec<TopicInfo>,
    pub(crate) tree: Vec<Branch>,
    pub(crate) outlier_below: f64,
    /// Texts that the user moved, by hash, and their topics.
    pub(crate) moves: Vec<(Key, usize)>,
    pub(crate) next_id: usize,
    /// How many distinct texts the model was learnt from.
    pub(crate) sample: usize,
}

impl Model {
    /// The topics, by rising id.
    pub fn topics(&self) -> &[TopicInfo] {
        &self.topics
    }

    /// The steps that join the topics into one group, closest first.
    pub fn tree(&self) -> &[Branch] {
        &self.tree
    }

    /// How many distinct texts the model was learnt from.
    pub fn sample(&self) -> usize {
        self.sample
    }

    /// The embedder, in words.
    pub fn embedder(&self) -> String {
        self.embedder.describe()
    }

    /// Whether the model was fitted on a caller's own vectors, and so needs one with each text.
    pub fn takes_vectors(&self) -> bool {
        matches!(self.embedder.source, Source::Given)
    }

    /// One topic, or an error that says which there are.
    pub fn topic(&self, id: usize) -> Result<&TopicInfo> {
        Ok(&self.topics[self.place(id)?])
    }

    pub(crate) fn place(&self, id: usize) -> Result<usize> {
        self.topics.binary_search_by_key(&id, |topic| topic.id).map_err(|_| {
            let ids: Vec<String> = self.topics.iter().map(|topic| topic.id.to_string()).collect();
            let known = match self.topics.last() {
                None => "this run has no topics".into(),
                Some(last) if last.id + 1 == ids.len() => format!("the topics are 0 to {}", last.id),
                Some(_) => format!("the topics are {}", ids.join(", ")),
            };
            Error::NoTopic { id, known }
        })
    }

    pub(crate) fn centroid(&self, topic: &TopicInfo) -> Vector {
        Vector::from_row(topic.centroid.view(), self.dense_width())
    }

    /// The centroids, one a row.
    pub(crate) fn centroids(&self) -> Array2<f32> {
        let features = self.topics.first().map_or(0, |topic| topic.centroid.len());
        Array2::from_shape_fn((self.topics.len(), features), |(topic, at)| self.topics[topic].centroid[at])
    }

    /// Rebuilds the topic tree, and returns it over the topics' places.
    pub(crate) fn grow_tree(&mut self) -> Result<Option<Tree>> {
        let tree = (!self.topics.is_empty())
            .then(|| Tree::ward(self.centroids().view(), &vec![1; self.topics.len()]));
        let (tree, id) = (tree.transpose()?, |place: usize| self.topics[place].id);
        let merges = tree.iter().flat_map(Tree::merges);
        self.tree = merges
            .map(|merge| Branch { kept: id(merge.kept), joined: id(merge.joined), cost: merge.cost })
            .collect();
        Ok(tree)
    }

    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::seal(self)
    }

    /// Reads and checks the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let model: Self = sealed::open(bytes)?;
        let features =
            model.embedder.dense_width.and(model.dense_width().checked_add(model.embedder.sparse_width()));
        let ids: Vec<usize> = model.topics.iter().map(|topic| topic.id).collect();
        let sound = features.is_some_and(|features| {
            model.rule.as_ref().map_or(ids.is_empty(), |rule| rule.validate(features, &ids).is_ok())
                && model
                    .topics
                    .iter()
                    .all(|topic| topic.centroid.len() == features && topic.id < model.next_id)
        }) && ids.is_sorted_by(|a, b| a < b)
            && model.lexicon.iter().all(|lexicon| lexicon.validate().is_ok())
            && model.next_id <= u32::MAX as usize
            && model.moves.iter().all(|(_, topic)| ids.contains(topic))
            && !matches!(&model.embedder.source, Source::Terms(vectorizer) if vectorizer.validate().is_err());
        if sound { Ok(model) } else { Err(Error::Damaged("inconsistent")) }
    }

    /// Writes a model file, replacing any that is there in one step.
    pub fn save(&self, path: &Path) -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let write = || {
            let temporary =
                tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            std::io::Write::write_all(&mut temporary.as_file(), &self.to_bytes())?;
            temporary.persist(path).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(Error::io(path))
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&std::fs::read(path).map_err(Error::io(path))?)
    }
}
