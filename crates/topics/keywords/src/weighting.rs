//! The c-TF-IDF formula.

/// BERTopic's two options. Both are off by default, as they are there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Weighting {
    /// Uses `ln(1 + (A - f + 0.5) / (f + 0.5))` as the inverse frequency.
    pub bm25: bool,
    /// Takes the square root of the term frequency.
    pub reduce_frequent_words: bool,
}

impl Weighting {
    /// `share` is the term's share of its class, `total` its count in all classes, `mean` the mean class size.
    pub(crate) fn weight(&self, share: f64, total: f64, mean: f64) -> f64 {
        let frequency = if self.reduce_frequent_words { share.sqrt() } else { share };
        let rarity = if self.bm25 { (mean - total + 0.5) / (total + 0.5) } else { mean / total };
        frequency * rarity.ln_1p()
    }
}
