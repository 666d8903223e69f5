//! What a method gives back.

use ndarray::Array2;
use whyclust_context::{Note, NoteKind};
use whyclust_diffusion::{Clustering, Lexicon};

/// A method's clusters.
#[derive(Debug, Clone, Default)]
pub struct Partition {
    /// The cluster of each point, numbered from 0; `None` for noise.
    pub labels: Vec<Option<usize>>,
    /// Where the method placed each point, if it works in coordinates of its own; NaN for one that it did not see.
    pub coordinates: Option<Array2<f32>>,
    /// What else the method found.
    pub diagnostics: Diagnostics,
    /// The cluster of each point at the next finer level that is well supported; empty if there is none.
    pub finer: Vec<usize>,
    /// The word evidence that the method weighed.
    pub lexicon: Option<Lexicon>,
}

/// Figures about a clustering.
#[derive(Debug, Clone, Default)]
pub struct Diagnostics {
    /// Those of the diffusion method.
    pub diffusion: whyclust_diffusion::Diagnostics,
    /// The Laplacian's eigenvalue for each spectral coordinate.
    pub eigenvalues: Vec<f64>,
    /// The cuts of a spectral result.
    pub cuts: Option<Cuts>,
}

impl Diagnostics {
    /// A note on topics whose borders are largely arbitrary. `is_given` says whether the user set their number.
    pub fn doubt(&self, is_given: bool) -> Option<Note> {
        let text = if is_given {
            "These texts have no clear topics at this k: other groupings would fit as well."
        } else {
            "These texts have no clear topics: they shade into each other, so other groupings would fit as well."
        };
        self.diffusion.is_weak().then(|| Note::new(NoteKind::Doubt, text))
    }
}

/// What a partition cuts of its graph.
#[derive(Debug, Clone, Copy)]
pub struct Cuts {
    /// The ratio cut.
    pub rcut: f64,
    /// The normalized cut.
    pub ncut: f64,
    /// The ratio-normalized cut.
    pub nrcut: f64,
}

impl Partition {
    pub(crate) fn new(labels: Vec<usize>, coordinates: Option<Array2<f32>>) -> Self {
        Self { labels: labels.into_iter().map(Some).collect(), coordinates, ..Self::default() }
    }

    /// The unit centre of each cluster of the finer level, where the space is dense.
    pub fn finer_centres(&self, space: &whyclust_space::Space) -> Array2<f32> {
        let is_dense = space.vectors.sparse_block().cols() == 0;
        match self.finer.iter().max() {
            Some(last) if is_dense => {
                let (means, _) = space.vectors.means(&self.finer, last + 1);
                whyclust_spectral::unit_rows(means).unwrap_or_default()
            }
            _ => Array2::default((0, 0)),
        }
    }

    /// Number of clusters.
    pub fn clusters(&self) -> usize {
        self.labels.iter().flatten().max().map_or(0, |last| last + 1)
    }
}

impl From<Clustering> for Partition {
    fn from(clustering: Clustering) -> Self {
        let Clustering { labels, coordinates, lexicon, finer, diagnostics } = clustering;
        let diagnostics = Diagnostics { diffusion: diagnostics, ..Diagnostics::default() };
        Self { diagnostics, lexicon, finer, ..Self::new(labels, coordinates) }
    }
}
