//! Every constant of the method.

/// The settings of the diffusion method. Its seed is that of the space.
#[derive(Debug, Clone, PartialEq)]
pub struct Config {
    /// The size of a neighbourhood. By default it is `0.7 √n`, up to [`Self::most_neighbors`].
    pub neighbors: Option<usize>,
    /// The largest default neighbourhood.
    pub most_neighbors: usize,
    /// A point's neighbours are picked, with the help of its words, from this many times as many nearest vectors.
    pub candidates: usize,
    /// The length of the word block, in units of the mean cosine distance between neighbours: words matter where the
    /// embedding leaves neighbours far apart. 0 leaves the words out.
    pub word_weight: f32,
    /// The latent axes of the words, and the principal components that are smoothed.
    pub dimensions: usize,
    /// How fast an edge fades with its length. The far end of a list, which changes when the vectors barely move, then
    /// counts for less.
    pub fading: f32,
    /// Steps of the random walk on the graph as it is.
    pub steps: usize,
    /// Further steps, with the edges between groups weakened.
    pub sharp_steps: usize,
    /// Where topics have fewer points than this, words and steps are scaled down, so that smoothing stays inside a topic.
    pub full_topic: usize,
    /// Fewer points than this have no neighbourhoods to speak of, and go to k-means.
    pub least_points: usize,
    /// The most leaves of a tree.
    pub micro_clusters: usize,
    /// The power of the sizes' part in Ward's cost. Above 1 topics come out more even.
    pub balance: f64,
    /// The cut is the consensus of up to this many trees. Large corpora need fewer, and get fewer.
    pub trees: usize,
    /// Whether a cut at a given k is judged too, and other levels are looked for.
    pub judges: bool,
    /// The points on which cuts are judged.
    pub silhouette_sample: usize,
    /// A cut's merit is its silhouette times its separation to this power.
    pub separation_power: f64,
    /// From a thousand points, a cut is no answer if one topic has more than this share of them.
    pub largest_share: f64,
    /// From a thousand points, up to so many topics give way to finer ones if a far finer cut is about as good.
    pub handful: usize,
    /// Topics that keep neighbours together less well than this are slices of a continuum, which is cut into no fewer
    /// than the cube root of the points.
    pub well_separated: f64,
    /// Each half of the stability check has at most this many points, or 25 for each topic if that is more.
    pub stability_sample: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            neighbors: None,
            most_neighbors: 15,
            candidates: 3,
            word_weight: 1.3,
            dimensions: 128,
            fading: 1.5,
            steps: 4,
            sharp_steps: 16,
            full_topic: 500,
            least_points: 25,
            micro_clusters: 400,
            balance: 0.8,
            trees: 8,
            judges: true,
            silhouette_sample: 2000,
            separation_power: 2.0,
            largest_share: 1.0 / 3.0,
            handful: 7,
            well_separated: 0.85,
            stability_sample: 1500,
        }
    }
}

impl Config {
    /// These settings for clauses. One word often names their subjects, and those shade into each other, so that the
    /// levels of a tree mean little.
    #[must_use]
    pub fn for_clauses(&self) -> Self {
        Self {
            most_neighbors: 2 * self.most_neighbors,
            sharp_steps: 0,
            judges: false,
            steps: self.steps * 3 / 2,
            full_topic: self.full_topic / 5,
            ..self.clone()
        }
    }
}
