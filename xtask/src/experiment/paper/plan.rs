//! What the study compares. To add an embedder or a variant, add a line here.

use std::path::Path;

use whyclust::{Eigenvectors, Embedding, Laplacian, Layers, Negatives, Pooling, Removal, WordVectors};

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Static,
    Bert,
    SentenceBert,
}

/// A way from texts to clusters.
#[derive(Clone, Default)]
pub struct Setup {
    /// The embedder's name in the tables.
    pub name: String,
    pub embedding: Embedding,
    /// `None` is k-means directly on the vectors.
    pub laplacian: Option<Laplacian>,
    pub eigenvectors: Eigenvectors,
    pub negatives: Negatives,
    /// Whether it is cheap enough to run on the whole sets as well as on the samples.
    pub whole: bool,
}

impl Setup {
    /// The default model, with its own mean pooling, and the normalized Laplacian.
    pub fn base() -> Self {
        let name = "all-MiniLM-L6-v2, mean".into();
        Self { name, laplacian: Some(Laplacian::Normalized), whole: true, ..Self::default() }
    }

    pub fn with_laplacian(&self, laplacian: Laplacian) -> Self {
        Self { laplacian: Some(laplacian), ..self.clone() }
    }

    /// Direct k-means costs the most, so of the whole sets it takes only the default model's vectors.
    pub fn with_direct_kmeans(&self) -> Self {
        Self { laplacian: None, whole: self.whole && self.embedding.model.is_none(), ..self.clone() }
    }

    /// The name of its clustering in the tables.
    pub fn clustering(&self) -> &'static str {
        self.laplacian.map_or("direct k-means", Laplacian::name)
    }
}

/// An embedder, with the clustering of [`Setup::base`].
pub struct Embedder {
    pub family: Family,
    pub setup: Setup,
}

impl Embedder {
    /// Word counts or fixed word vectors.
    fn without_transformer(name: &str, model: &str) -> Self {
        let embedding = Embedding { model: Some(model.into()), ..Embedding::default() };
        Self { family: Family::Static, setup: Setup { name: name.into(), embedding, ..Setup::base() } }
    }

    /// It runs on the samples only.
    fn transformer(family: Family, model: &str, pooling: Pooling) -> Self {
        let name = format!("{model}, {}", pooling.name());
        let embedding =
            Embedding { model: Some(model.into()), pooling: Some(pooling), ..Embedding::default() };
        Self { family, setup: Setup { name, embedding, whole: false, ..Setup::base() } }
    }

    /// The embedder as a row of a table.
    pub fn as_variant(&self) -> Variant {
        Variant { title: self.setup.name.clone(), setup: self.setup.clone() }
    }
}

pub fn embedders(glove: &Path) -> Vec<Embedder> {
    use Family::{Bert, SentenceBert};
    use Pooling::{Cls, Idf, Mean, TAvg};
    vec![
        Embedder::without_transformer("tf", "tf"),
        Embedder::without_transformer("tfidf", "tfidf"),
        Embedder::without_transformer("GloVe", &format!("glove:{}", glove.display())),
        Embedder::transformer(Bert, "bert-base-uncased", Cls),
        Embedder::transformer(Bert, "bert-base-uncased", TAvg),
        Embedder::transformer(Bert, "distilbert-base-uncased", Cls),
        Embedder::transformer(Bert, "distilbert-base-uncased", TAvg),
        Embedder::transformer(Bert, "roberta-base", Cls),
        Embedder::transformer(Bert, "roberta-base", TAvg),
        Embedder { family: SentenceBert, setup: Setup::base() },
        Embedder::transformer(SentenceBert, "all-MiniLM-L6-v2", TAvg),
        Embedder::transformer(SentenceBert, "all-MiniLM-L6-v2", Cls),
        Embedder::transformer(SentenceBert, "all-MiniLM-L6-v2", Idf),
        Embedder::transformer(SentenceBert, "all-mpnet-base-v2", Mean),
    ]
}

/// A setup, with the title of its row in a table.
pub struct Variant {
    pub title: String,
    pub setup: Setup,
}

impl Variant {
    /// [`Setup::base`] with the change that a flag makes.
    fn of_flag(flag: &str, change: impl Fn(&mut Setup)) -> Self {
        let mut setup = Setup::base();
        change(&mut setup);
        Self { title: format!("`{flag}`"), setup }
    }

    fn on_samples_only(mut self) -> Self {
        self.setup.whole = false;
        self
    }
}

/// Changes to [`Setup::base`], one at a time. Those that need the transformer to run again, or that hold all pairs, run
/// on the samples only.
pub fn variants() -> Vec<Variant> {
    let mut variants = vec![
        Variant { title: "The defaults".into(), setup: Setup::base() },
        Variant::of_flag("--layers last-four", |setup| setup.embedding.layers = Layers::LastFour)
            .on_samples_only(),
        Variant::of_flag("--word-vectors averaged", |setup| {
            setup.embedding.word_vectors = WordVectors::Averaged;
        }),
        Variant::of_flag("--word-vectors averaged-plus-regular", |setup| {
            setup.embedding.word_vectors = WordVectors::AveragedPlusRegular;
        }),
        Variant::of_flag("--standardize", |setup| setup.embedding.standardize = true),
        Variant::of_flag("--remove-stop-words pooling", |setup| {
            setup.embedding.remove_stop_words = Removal::Pooling;
        }),
        Variant::of_flag("--remove-stop-words embedding", |setup| {
            setup.embedding.remove_stop_words = Removal::Embedding;
        })
        .on_samples_only(),
        Variant::of_flag("--eigenvectors paper", |setup| setup.eigenvectors = Eigenvectors::Paper),
    ];
    for negatives in Negatives::ALL {
        if negatives != Negatives::default() {
            let variant =
                Variant::of_flag(&format!("--negatives {negatives}"), |setup| setup.negatives = negatives);
            variants.push(variant.on_samples_only());
        }
    }
    variants
}
