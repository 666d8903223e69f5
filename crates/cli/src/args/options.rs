//! The flags that shape a fit.

use std::ops::RangeBounds;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use whyclust::{
    Clustering, Eigenvectors, Graph, Laplacian, Layers, Method, Negatives, Pooling, Precision, Removal,
    Solver, Unit, WordVectors,
};

fn within(range: impl RangeBounds<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

/// A parser that takes one of some choices by its name.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name_of: fn(T) -> &'static str,
    help_of: Option<fn(T) -> &'static str>,
) -> impl TypedValueParser<Value = T> {
    let mut values = Vec::new();
    for &choice in choices {
        let value = PossibleValue::new(name_of(choice));
        values.push(match help_of {
            Some(help_of) => value.help(help_of(choice)),
            None => value,
        });
    }
    PossibleValuesParser::new(values).map(move |name: String| {
        let named = choices.iter().find(|&&choice| name_of(choice) == name);
        *named.expect("clap passes on only the listed names")
    })
}

/// [`one_of`] for an enum that has a line of help for each choice.
macro_rules! choice {
    ($kind:ident) => {
        one_of($kind::ALL, $kind::name, Some($kind::help))
    };
}

#[derive(Args)]
pub struct Options {
    /// Number of topics [default: chosen from the texts]
    #[arg(short, value_name = "N", value_parser = within(1..))]
    k: Option<usize>,
    /// Use the codes of --topics and --coded and no others; what fits none is "Not coded"
    #[arg(long)]
    closed: bool,
    /// What gets a topic
    #[arg(long, value_parser = choice!(Unit), default_value = Unit::default().name())]
    unit: Unit,
    /// Tell praise from complaint [default: with clauses, and with --rating]
    #[arg(long)]
    tone: bool,
    /// The question that the texts answer; repeat it for each text column. One like "What could we do better?" sets the
    /// tone [default: the column's header]
    #[arg(long, value_name = "TEXT")]
    question: Vec<String>,
    #[command(flatten)]
    shown: Shown,
    /// Replace names, addresses, and phone, card and account numbers by marks, before anything is stored
    #[arg(long)]
    mask: bool,
    /// How to cluster
    #[arg(long, value_parser = choice!(Method), default_value = Method::default().name())]
    method: Method,
    /// Seed of every random step
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Most distinct texts or clauses to learn from; the others get their topic from the rule [default: 200000
    /// texts, or 40000 clauses]
    #[arg(long, value_name = "N", value_parser = within(1..))]
    sample: Option<usize>,
    /// Size of a neighbourhood [default: 15, or fewer on few texts; spectral: 10]
    #[arg(long, value_name = "N", value_parser = within(2..=200))]
    neighbors: Option<usize>,
    #[command(flatten)]
    embedding: Embedding,
    #[command(flatten)]
    naming: Naming,
    #[command(flatten)]
    spectral: Spectral,
    #[command(flatten)]
    density: Density,
}

/// The flags of what the model is shown, and of whether a student reads for it.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Shown {
    /// Words that must not make topics, such as the names of the product under review
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    ignore_words: Vec<String>,
    /// Let the model read handles, addresses, markup and boilerplate too
    #[arg(long)]
    read_all: bool,
    /// Run the transformer on a sample only, and a quick student of it on all texts [default: from 10,000 whole texts, if it
    /// finds the transformer's topics]
    #[arg(long, overrides_with = "no_fast")]
    fast: bool,
    /// Run the transformer on every text
    #[arg(long)]
    no_fast: bool,
}

impl Shown {
    /// The default options, but for these flags and those of the embedding.
    pub fn options(self, embedding: Embedding) -> whyclust::Options {
        let has_chosen_speed = self.fast || self.no_fast;
        whyclust::Options {
            read_all: self.read_all,
            fast: has_chosen_speed.then_some(self.fast),
            embedding: whyclust::Embedding { ignore_words: self.ignore_words, ..embedding.into() },
            ..Default::default()
        }
    }
}

/// The flags of how texts become vectors.
#[derive(Clone, Args)]
#[command(about = None, long_about = None, next_help_heading = "Embedding")]
pub struct Embedding {
    /// A hub name, a folder, tf, tfidf or glove:FILE [default: all-MiniLM-L6-v2, or
    /// paraphrase-multilingual-MiniLM-L12-v2 when the texts are not mostly English]
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    /// The transformer's arithmetic [default: int8, where the model allows]
    #[arg(long, value_parser = choice!(Precision))]
    precision: Option<Precision>,
    /// How tokens make a text's vector [default: the model's own]
    #[arg(long, value_parser = choice!(Pooling))]
    pooling: Option<Pooling>,
    /// The transformer's layers to take
    #[arg(long, value_parser = choice!(Layers), default_value = Layers::default().name())]
    layers: Layers,
    /// Which vector stands for a word
    #[arg(long, value_parser = choice!(WordVectors), default_value = WordVectors::default().name())]
    word_vectors: WordVectors,
    /// Divide each dimension by its standard deviation over the texts
    #[arg(long)]
    standardize: bool,
    /// When stop words are removed
    #[arg(long, value_name = "WHEN", value_parser = choice!(Removal), default_value = Removal::default().name())]
    remove_stop_words: Removal,
}

#[derive(Args)]
#[command(next_help_heading = "Topic words")]
struct Naming {
    /// Most words in a keyword phrase
    #[arg(long, value_name = "N", value_parser = within(1..=3))]
    #[arg(default_value_t = whyclust::Naming::default().phrases)]
    phrases: usize,
    /// Fewest distinct texts that a topic word must be in
    #[arg(long, value_name = "N", value_parser = within(1..))]
    #[arg(default_value_t = whyclust::Naming::default().min_documents)]
    min_documents: usize,
    /// Weight keywords by BM25's idf
    #[arg(long)]
    bm25: bool,
    /// Take the square root of keyword frequencies
    #[arg(long)]
    reduce_frequent_words: bool,
}

#[derive(Args)]
#[command(next_help_heading = "With --method spectral")]
struct Spectral {
    /// The graph Laplacian
    #[arg(long, value_parser = one_of(Laplacian::ALL, Laplacian::name, None), default_value_t)]
    laplacian: Laplacian,
    /// Eigenvectors 1 to k, scaled (sklearn), or 2 to k + 1 (paper)
    #[arg(long, value_parser = one_of(Eigenvectors::ALL, Eigenvectors::name, None), default_value_t)]
    eigenvectors: Eigenvectors,
    /// Which pairs of texts are linked
    #[arg(long, value_parser = choice!(Graph), default_value = Graph::default().name())]
    graph: Graph,
    /// What the full graph does about negative cosines
    #[arg(long, value_parser = one_of(&Negatives::ALL, Negatives::name, None), default_value_t)]
    negatives: Negatives,
    /// The constant c of --negatives
    #[arg(long, value_name = "C", default_value_t = whyclust::Spectral::default().shift)]
    shift: f64,
    /// The eigensolver
    #[arg(long, value_parser = one_of(Solver::ALL, Solver::name, None), default_value_t)]
    solver: Solver,
    /// Use spherical k-means (also with --method kmeans)
    #[arg(long)]
    spherical: bool,
}

#[derive(Args)]
#[command(next_help_heading = "With --method density")]
struct Density {
    /// Fewest distinct texts in a topic
    #[arg(long, value_name = "N", value_parser = within(2..))]
    #[arg(default_value_t = whyclust::Density::default().min_cluster_size)]
    min_cluster_size: usize,
    /// Neighbours that make a point dense [default: --min-cluster-size]
    #[arg(long, value_name = "N", value_parser = within(1..))]
    min_samples: Option<usize>,
    /// Dimensions after UMAP
    #[arg(long, value_name = "N", value_parser = within(1..=100))]
    #[arg(default_value_t = whyclust::Density::default().dimensions)]
    dimensions: usize,
    /// Give each outlier its nearest topic
    #[arg(long)]
    assign_outliers: bool,
}

/// The file of word vectors that `--model` names, if it names one.
pub fn glove_file(embedding: &whyclust::Embedding) -> Option<PathBuf> {
    embedding.model.as_ref()?.strip_prefix("glove:").map(PathBuf::from)
}

impl From<Embedding> for whyclust::Embedding {
    fn from(flags: Embedding) -> Self {
        Self {
            model: flags.model,
            precision: flags.precision,
            pooling: flags.pooling,
            layers: flags.layers,
            word_vectors: flags.word_vectors,
            standardize: flags.standardize,
            remove_stop_words: flags.remove_stop_words,
            ..Self::default()
        }
    }
}

impl From<Naming> for whyclust::Naming {
    fn from(flags: Naming) -> Self {
        Self {
            phrases: flags.phrases,
            min_documents: flags.min_documents,
            bm25: flags.bm25,
            reduce_frequent_words: flags.reduce_frequent_words,
        }
    }
}

impl From<Spectral> for whyclust::Spectral {
    fn from(flags: Spectral) -> Self {
        Self {
            laplacian: flags.laplacian,
            eigenvectors: flags.eigenvectors,
            graph: flags.graph,
            negatives: flags.negatives,
            shift: flags.shift,
            solver: flags.solver,
            spherical: flags.spherical,
        }
    }
}

impl From<Density> for whyclust::Density {
    fn from(flags: Density) -> Self {
        Self {
            min_cluster_size: flags.min_cluster_size,
            min_samples: flags.min_samples,
            dimensions: flags.dimensions,
            assign_outliers: flags.assign_outliers,
        }
    }
}

impl From<Options> for whyclust::Options {
    fn from(flags: Options) -> Self {
        let clustering = Clustering {
            method: flags.method,
            neighbors: flags.neighbors,
            spectral: flags.spectral.into(),
            density: flags.density.into(),
            ..Clustering::default()
        };
        Self {
            k: flags.k,
            closed: flags.closed,
            unit: flags.unit,
            tone: flags.tone,
            questions: flags.question,
            mask: flags.mask,
            seed: flags.seed,
            sample: flags.sample,
            clustering,
            naming: flags.naming.into(),
            ..flags.shown.options(flags.embedding)
        }
    }
}
