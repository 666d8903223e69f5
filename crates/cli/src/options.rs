//! The flags that shape a fit.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use whyclust::{
    Clustering, Eigenvectors, Graph, Laplacian, Layers, Method, Negatives, Pooling, Precision, Removal,
    Solver, Unit, WordVectors,
};

fn within(range: impl std::ops::RangeBounds<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

/// Takes one of `all` by its name.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
    help: Option<fn(T) -> &'static str>,
) -> impl TypedValueParser<Value = T> {
    let value = |&choice: &T| {
        help.iter().fold(PossibleValue::new(name(choice)), |value, help| value.help(help(choice)))
    };
    let named =
        move |given: String| *all.iter().find(|&&choice| name(choice) == given).expect("a listed name");
    PossibleValuesParser::new(all.iter().map(value)).map(named)
}

macro_rules! choice {
    ($kind:ident) => {
        $crate::options::one_of($kind::ALL, $kind::name, Some($kind::help))
    };
}

#[derive(Args)]
pub struct Options {
    /// Number of topics [default: chosen from the texts]
    #[arg(short, value_name = "N", value_parser = within(1..))]
    k: Option<usize>,
    /// What gets a topic
    #[arg(long, value_parser = choice!(Unit), default_value = Unit::default().name())]
    unit: Unit,
    /// Tell praise from complaint [default: with clauses, and with --rating]
    #[arg(long)]
    tone: bool,
    /// Let the model read handles, addresses, markup and boilerplate too
    #[arg(long)]
    read_all: bool,
    /// Run the transformer on a sample only, and a quick student of it on all texts [default: on very large inputs]
    #[arg(long, overrides_with = "no_fast")]
    fast: bool,
    /// Run the transformer on every text
    #[arg(long)]
    no_fast: bool,
    /// How to cluster
    #[arg(long, value_parser = choice!(Method), default_value = Method::default().name())]
    method: Method,
    /// Seed of every random step
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Most distinct texts to learn from; the others get their topic from the rule
    #[arg(long, value_name = "N", value_parser = within(1..), default_value_t = whyclust::Options::default().sample)]
    sample: usize,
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
    #[arg(long, value_name = "N", value_parser = within(1..=3), default_value_t = whyclust::Naming::default().phrases)]
    phrases: usize,
    /// Fewest distinct texts that a topic word must be in
    #[arg(long, value_name = "N", value_parser = within(1..), default_value_t = whyclust::Naming::default().min_documents)]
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
    #[arg(long, value_name = "N", value_parser = within(2..), default_value_t = whyclust::Density::default().min_cluster_size)]
    min_cluster_size: usize,
    /// Neighbours that make a point dense [default: --min-cluster-size]
    #[arg(long, value_name = "N", value_parser = within(1..))]
    min_samples: Option<usize>,
    /// Dimensions after UMAP
    #[arg(long, value_name = "N", value_parser = within(1..=100), default_value_t = whyclust::Density::default().dimensions)]
    dimensions: usize,
    /// Give each outlier its nearest topic
    #[arg(long)]
    assign_outliers: bool,
}

impl From<Embedding> for whyclust::Embedding {
    fn from(flags: Embedding) -> Self {
        let Embedding { model, precision, pooling, layers, word_vectors, standardize, remove_stop_words } =
            flags;
        Self {
            model,
            precision,
            pooling,
            layers,
            word_vectors,
            standardize,
            remove_stop_words,
            ..Self::default()
        }
    }
}

impl From<Options> for whyclust::Options {
    fn from(flags: Options) -> Self {
        let Options {
            k,
            unit,
            tone,
            read_all,
            fast,
            no_fast,
            method,
            seed,
            sample,
            neighbors,
            embedding,
            naming,
            spectral,
            density,
        } = flags;
        let fast = (fast || no_fast).then_some(fast);
        let Naming { phrases, min_documents, bm25, reduce_frequent_words } = naming;
        let Spectral { laplacian, eigenvectors, graph, negatives, shift, solver, spherical } = spectral;
        let Density { min_cluster_size, min_samples, dimensions, assign_outliers } = density;
        let clustering = Clustering {
            method,
            neighbors,
            spectral: whyclust::Spectral {
                laplacian,
                eigenvectors,
                graph,
                negatives,
                shift,
                solver,
                spherical,
            },
            density: whyclust::Density { min_cluster_size, min_samples, dimensions, assign_outliers },
            ..Clustering::default()
        };
        let naming = whyclust::Naming { phrases, min_documents, bm25, reduce_frequent_words };
        Self {
            k,
            unit,
            tone,
            read_all,
            fast,
            seed,
            sample,
            embedding: embedding.into(),
            clustering,
            naming,
            ..Self::default()
        }
    }
}
