//! The settings of a fit. With the `clap` feature they are also the command line's flags, so their docs are its help.

use serde::{Deserialize, Serialize, Serializer};
pub use whyclust_similarity::Negatives;
pub use whyclust_spectral::{Eigenvectors, Laplacian, Solver};

use crate::{KnownTopic, Without};

/// Defines an enum of choices whose first variant is the default.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { #[default] $($variants)* }
    };
}

choices! {
    /// How vectors become clusters.
    Method {
        /// Smooth the vectors over the neighbour graph, then cut a tree
        Diffusion,
        /// k-means on the eigenvectors of a graph Laplacian
        Spectral,
        /// k-means directly on the vectors
        Kmeans,
        /// UMAP and HDBSCAN, as in BERTopic
        Density,
    }
}

choices! {
    /// How token vectors make a text's vector.
    Pooling {
        /// The mean of all tokens
        Mean,
        /// The mean of all tokens but the first, CLS
        TAvg,
        /// The CLS token; words get their share by least squares
        Cls,
        /// Words weighted by inverse document frequency
        Idf,
    }
}

choices! {
    /// The arithmetic of the transformer.
    Precision {
        /// 8-bit integers: faster
        Int8,
        /// The model's own floats
        F32,
    }
}

choices! {
    /// Which hidden states are the token vectors.
    Layers {
        /// The last layer
        Last,
        /// The mean of the last four layers
        LastFour,
    }
}

choices! {
    /// Which vector stands for a word.
    WordVectors {
        /// The one from this text
        Contextual,
        /// Its mean over the corpus
        Averaged,
        /// The sum of both
        AveragedPlusRegular,
    }
}

choices! {
    /// When stop words are removed.
    Removal {
        /// Only from the topics' descriptions
        Display,
        /// Before the word vectors are summed
        Pooling,
        /// Before the model reads the text
        Embedding,
    }
}

choices! {
    /// Which pairs of texts are linked.
    Graph {
        /// All pairs, by cosine
        Full,
        /// Each text and its nearest neighbours
        Knn,
    }
}

/// Everything that shapes a fit.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Options {
    /// Number of topics [default: chosen from the texts]
    #[cfg_attr(feature = "clap", arg(short, value_name = "N", value_parser = at_least(1)))]
    pub k: Option<usize>,
    /// How to cluster
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub method: Method,
    /// Seed of every random step
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub seed: u64,
    /// Most distinct texts to learn from; the others get their topic from the rule
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = at_least(1), default_value_t = Options::default().sample))]
    pub sample: usize,
    /// Size of a neighbourhood [default: 15, or fewer on few texts; spectral: 10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = within(2, 200)))]
    pub neighbors: Option<usize>,
    /// Topics that are known beforehand.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub known: Vec<KnownTopic>,
    /// A part of the diffusion method to leave out, for ablation studies.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub without: Option<Without>,
    /// How texts become vectors.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub embedding: Embedding,
    /// How topics are described.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub naming: Naming,
    /// Settings of [`Method::Spectral`].
    #[cfg_attr(feature = "clap", command(flatten))]
    pub spectral: Spectral,
    /// Settings of [`Method::Density`].
    #[cfg_attr(feature = "clap", command(flatten))]
    pub density: Density,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            k: None,
            method: Method::default(),
            seed: 0,
            sample: 200_000,
            neighbors: None,
            known: Vec::new(),
            without: None,
            embedding: Embedding::default(),
            naming: Naming::default(),
            spectral: Spectral::default(),
            density: Density::default(),
        }
    }
}

/// How texts become vectors.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Embedding"))]
pub struct Embedding {
    /// A hub name, a folder, tf, tfidf or glove:FILE [default: all-MiniLM-L6-v2, or
    /// paraphrase-multilingual-MiniLM-L12-v2 when the texts are not mostly English]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|DIR"))]
    pub model: Option<String>,
    /// The transformer's arithmetic [default: int8, where the model allows]
    #[cfg_attr(feature = "clap", arg(long, value_enum))]
    pub precision: Option<Precision>,
    /// How tokens make a text's vector [default: the model's own]
    #[cfg_attr(feature = "clap", arg(long, value_enum))]
    pub pooling: Option<Pooling>,
    /// The transformer's layers to take
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub layers: Layers,
    /// Which vector stands for a word
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub word_vectors: WordVectors,
    /// Divide each dimension by its standard deviation over the texts
    #[cfg_attr(feature = "clap", arg(long))]
    pub standardize: bool,
    /// When stop words are removed
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHEN", value_enum, default_value_t))]
    pub remove_stop_words: Removal,
    /// Stop words besides the language's own.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub extra_stop_words: Vec<String>,
}

/// How topics are described.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Topic words"))]
pub struct Naming {
    /// Most words in a keyword phrase
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = within(1, 3), default_value_t = Naming::default().phrases))]
    pub phrases: usize,
    /// Fewest distinct texts that a topic word must be in
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = at_least(1), default_value_t = Naming::default().min_documents))]
    pub min_documents: usize,
    /// Weight keywords by BM25's idf
    #[cfg_attr(feature = "clap", arg(long))]
    pub bm25: bool,
    /// Take the square root of keyword frequencies
    #[cfg_attr(feature = "clap", arg(long))]
    pub reduce_frequent_words: bool,
}

impl Default for Naming {
    fn default() -> Self {
        Self { phrases: 3, min_documents: 1, bm25: false, reduce_frequent_words: false }
    }
}

/// Settings of spectral clustering.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "With --method spectral"))]
pub struct Spectral {
    /// The graph Laplacian
    #[cfg_attr(feature = "clap", arg(long, value_parser = one_of(Laplacian::ALL, Laplacian::name), default_value_t))]
    #[serde(serialize_with = "by_name")]
    pub laplacian: Laplacian,
    /// Eigenvectors 1 to k, scaled (sklearn), or 2 to k + 1 (paper)
    #[cfg_attr(feature = "clap", arg(long, value_parser = one_of(Eigenvectors::ALL, Eigenvectors::name), default_value_t))]
    #[serde(serialize_with = "by_name")]
    pub eigenvectors: Eigenvectors,
    /// Which pairs of texts are linked
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub graph: Graph,
    /// What the full graph does about negative cosines
    #[cfg_attr(feature = "clap", arg(long, value_parser = one_of(&Negatives::ALL, Negatives::name), default_value_t))]
    #[serde(serialize_with = "by_name")]
    pub negatives: Negatives,
    /// The constant c of --negatives
    #[cfg_attr(feature = "clap", arg(long, value_name = "C", default_value_t = Spectral::default().shift))]
    pub shift: f64,
    /// The eigensolver
    #[cfg_attr(feature = "clap", arg(long, value_parser = one_of(Solver::ALL, Solver::name), default_value_t))]
    #[serde(serialize_with = "by_name")]
    pub solver: Solver,
    /// Use spherical k-means (also with --method kmeans)
    #[cfg_attr(feature = "clap", arg(long))]
    pub spherical: bool,
}

impl Default for Spectral {
    fn default() -> Self {
        Self {
            laplacian: Laplacian::default(),
            eigenvectors: Eigenvectors::default(),
            graph: Graph::default(),
            negatives: Negatives::default(),
            shift: 1.0,
            solver: Solver::default(),
            spherical: false,
        }
    }
}

/// Settings of the UMAP and HDBSCAN pipeline.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "With --method density"))]
pub struct Density {
    /// Fewest distinct texts in a topic
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = at_least(2), default_value_t = Density::default().min_cluster_size))]
    pub min_cluster_size: usize,
    /// Neighbours that make a point dense [default: --min-cluster-size]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = at_least(1)))]
    pub min_samples: Option<usize>,
    /// Dimensions after UMAP
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = within(1, 100), default_value_t = Density::default().dimensions))]
    pub dimensions: usize,
    /// Give each outlier its nearest topic
    #[cfg_attr(feature = "clap", arg(long))]
    pub assign_outliers: bool,
}

impl Default for Density {
    fn default() -> Self {
        Self { min_cluster_size: 10, min_samples: None, dimensions: 5, assign_outliers: false }
    }
}

fn by_name<S: Serializer>(value: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

#[cfg(feature = "clap")]
use parsers::{at_least, one_of, within};

#[cfg(feature = "clap")]
mod parsers {
    use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

    pub fn at_least(least: u64) -> RangedU64ValueParser<usize> {
        RangedU64ValueParser::new().range(least..)
    }

    pub fn within(least: u64, most: u64) -> RangedU64ValueParser<usize> {
        RangedU64ValueParser::new().range(least..=most)
    }

    pub fn one_of<T: Copy + Send + Sync>(
        all: &'static [T],
        name: fn(T) -> &'static str,
    ) -> impl TypedValueParser<Value = T> {
        let named =
            move |given: String| *all.iter().find(|&&choice| name(choice) == given).expect("a listed name");
        PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).map(named)
    }
}
