//! The settings of the methods.

use whyclust_context::choices;
use whyclust_similarity::Negatives;
use whyclust_spectral::{Eigenvectors, Laplacian, Solver};

choices! {
    /// How vectors become clusters.
    Method {
        /// Smooth the vectors over the neighbour graph, then cut a tree
        Diffusion = "diffusion",
        /// k-means on the eigenvectors of a graph Laplacian
        Spectral = "spectral",
        /// k-means directly on the vectors
        Kmeans = "kmeans",
        /// UMAP and HDBSCAN, as in BERTopic
        Density = "density",
    }
}

impl Method {
    /// Whether the method's own labels are the topics, and the rule only approximates them.
    pub fn keeps_labels(self) -> bool {
        matches!(self, Self::Spectral | Self::Density)
    }
}

choices! {
    /// Which pairs of texts are linked.
    Graph {
        /// All pairs, by cosine
        Full = "full",
        /// Each text and its nearest neighbours
        Knn = "knn",
    }
}

/// The method, and the settings of each.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clustering {
    /// The method.
    pub method: Method,
    /// The size of a neighbourhood, in place of the method's own.
    pub neighbors: Option<usize>,
    /// Settings of [`Method::Diffusion`].
    pub diffusion: whyclust_diffusion::Config,
    /// Settings of [`Method::Spectral`].
    pub spectral: Spectral,
    /// Settings of [`Method::Density`].
    pub density: Density,
}

impl Clustering {
    /// These settings as they suit clauses, or whole texts.
    #[must_use]
    pub fn for_unit(&self, by_clause: bool) -> Self {
        let diffusion = if by_clause { self.diffusion.for_clauses() } else { self.diffusion.clone() };
        Self { diffusion, ..self.clone() }
    }

    /// Whether the points' words are used: by the diffusion method, and by any other that has it choose `k`.
    pub fn uses_words(&self, k: Option<usize>) -> bool {
        self.method == Method::Diffusion || (k.is_none() && self.method != Method::Density)
    }

    /// The diffusion method's settings, with [`Self::neighbors`].
    pub fn diffusion(&self) -> whyclust_diffusion::Config {
        whyclust_diffusion::Config {
            neighbors: self.neighbors.or(self.diffusion.neighbors),
            ..self.diffusion.clone()
        }
    }
}

/// Settings of spectral clustering.
#[derive(Debug, Clone, PartialEq)]
pub struct Spectral {
    /// The graph Laplacian.
    pub laplacian: Laplacian,
    /// Which of its eigenvectors are taken.
    pub eigenvectors: Eigenvectors,
    /// Which pairs of texts are linked.
    pub graph: Graph,
    /// What the full graph does about negative cosines.
    pub negatives: Negatives,
    /// The constant `c` of that transformation.
    pub shift: f64,
    /// The eigensolver.
    pub solver: Solver,
    /// Use spherical k-means, also with [`Method::Kmeans`].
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
#[derive(Debug, Clone, PartialEq)]
pub struct Density {
    /// The fewest distinct texts in a topic.
    pub min_cluster_size: usize,
    /// The neighbours that make a point dense; by default [`Self::min_cluster_size`].
    pub min_samples: Option<usize>,
    /// Dimensions after UMAP.
    pub dimensions: usize,
    /// Give each outlier its nearest topic.
    pub assign_outliers: bool,
}

impl Default for Density {
    fn default() -> Self {
        Self { min_cluster_size: 10, min_samples: None, dimensions: 5, assign_outliers: false }
    }
}
