//! The list of comparisons.

use anyhow::Result;

use super::rig::Rig;
use super::{Measurement, fits, modes, vectors};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Comparison {
    /// A whole fit of banking77 against BERTopic
    Banking77,
    /// One text from process start, against BERTopic's load and transform; needs the runs of banking77
    Predict,
    /// A whole fit with no flags against BERTopic, a second fit with another k, and the report's share
    Stackoverflow,
    /// The feedback job on 5,000 reviews with ratings, dates and groups, against BERTopic on their sentences
    Feedback,
    /// Embedding per token on long texts, against sentence-transformers
    Ng4,
    /// Cosines of int8 with f32 vectors
    Precision,
    /// Recall of the screened and the approximate neighbour search
    Recall,
    /// Stored vectors to topics on stackoverflow, against EVoC
    Evoc,
    /// The density method on stackoverflow's stored vectors, against umap-learn and hdbscan
    Density,
    /// Agreement with the hdbscan package on our coordinates
    Hdbscan,
    /// Agreement, time and memory against scikit-learn's SpectralClustering
    Spectral,
    /// The spectral method on 100,000 vectors
    SpectralScale,
    /// A whole fit of 20,000 and of 200,000 texts
    Scale,
    /// A whole fit of 1,000,000 texts with and without --fast, once
    Million,
    /// A whole fit of stackoverflow with --fast, against --no-fast and BERTopic on the transformer and on model2vec
    Fast,
    /// A rename and an explanation in a run of 50,000 short texts, against its fit with --fast
    Reopen,
    /// Clauses against whole texts on 5,000 and 50,000 reviews, and the shares of tone and naming
    Clauses,
    /// Adding a twentieth of stackoverflow to the rest, against a new fit
    Wave,
}

impl Comparison {
    pub fn run(self, rig: &mut Rig) -> Result<Vec<Measurement>> {
        match self {
            Self::Banking77 => fits::banking77(rig),
            Self::Predict => fits::predict(rig),
            Self::Stackoverflow => fits::stackoverflow(rig),
            Self::Feedback => fits::feedback(rig),
            Self::Ng4 => fits::long_texts(rig),
            Self::Precision => vectors::precision(rig),
            Self::Recall => vectors::recall(rig),
            Self::Evoc => vectors::against_peer(rig, &vectors::EVOC),
            Self::Density => vectors::against_peer(rig, &vectors::UMAP_AND_HDBSCAN),
            Self::Hdbscan => vectors::hdbscan(rig),
            Self::Spectral => vectors::spectral(rig),
            Self::SpectralScale => vectors::spectral_scale(rig),
            Self::Scale => fits::scale(rig),
            Self::Million => modes::million(rig),
            Self::Fast => modes::fast(rig),
            Self::Reopen => modes::reopen(rig),
            Self::Clauses => modes::clauses(rig),
            Self::Wave => modes::wave(rig),
        }
    }
}
