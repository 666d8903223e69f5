//! How texts become vectors.

use whyclust_context::choices;

choices! {
    /// How token vectors make a text's vector.
    Pooling {
        /// The mean of all tokens
        Mean = "mean",
        /// The mean of all tokens but the first, CLS
        TAvg = "t-avg",
        /// The CLS token; words get their share by least squares
        Cls = "cls",
        /// Words weighted by inverse document frequency
        Idf = "idf",
    }
}

choices! {
    /// The arithmetic of the transformer.
    Precision {
        /// 8-bit integers: faster
        Int8 = "int8",
        /// The model's own floats
        F32 = "f32",
    }
}

choices! {
    /// Which hidden states are the token vectors.
    Layers {
        /// The last layer
        Last = "last",
        /// The mean of the last four layers
        LastFour = "last-four",
    }
}

choices! {
    /// Which vector stands for a word.
    WordVectors {
        /// The one from this text
        Contextual = "contextual",
        /// Its mean over the corpus
        Averaged = "averaged",
        /// The sum of both
        AveragedPlusRegular = "averaged-plus-regular",
    }
}

choices! {
    /// When stop words are removed.
    Removal {
        /// Only from the topics' descriptions
        Display = "display",
        /// Before the word vectors are summed
        Pooling = "pooling",
        /// Before the model reads the text
        Embedding = "embedding",
    }
}

impl From<WordVectors> for whyclust_pooling::WordVectors {
    fn from(choice: WordVectors) -> Self {
        match choice {
            WordVectors::Contextual => Self::Contextual,
            WordVectors::Averaged => Self::Averaged,
            WordVectors::AveragedPlusRegular => Self::AveragedPlusRegular,
        }
    }
}

/// How texts become vectors.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Embedding {
    /// A hub name, a folder, `tf`, `tfidf` or `glove:FILE`. By default it follows the language.
    pub model: Option<String>,
    /// The transformer's arithmetic; int8 where the model allows.
    pub precision: Option<Precision>,
    /// How tokens make a text's vector; by default as the model says.
    pub pooling: Option<Pooling>,
    /// The transformer's layers to take.
    pub layers: Layers,
    /// Which vector stands for a word.
    pub word_vectors: WordVectors,
    /// Divide each dimension by its standard deviation over the texts.
    pub standardize: bool,
    /// When stop words are removed.
    pub remove_stop_words: Removal,
    /// Stop words besides the language's own.
    pub extra_stop_words: Vec<String>,
    /// Words that must not make topics. The embedder is not shown them, nor their plurals and possessives.
    pub ignore_words: Vec<String>,
}
