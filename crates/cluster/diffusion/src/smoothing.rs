//! The first half of the method: vectors and words to a graph, and coordinates that are smooth on it.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView2, CowArray, Zip, s};
use whyclust_context::Context;
use whyclust_embed_static::{Lexicon, Presence};
use whyclust_kmeans::Points;
use whyclust_similarity::Neighbors;
use whyclust_space::{Error, Space};
use whyclust_spectral::{Diffusion, diffuse, latent_axes, principal_components, project, unit_rows};

use crate::config::Config;

type Result<T> = std::result::Result<T, Error>;

/// The neighbours and coordinates of the points.
pub(crate) struct Smoothed {
    pub neighbors: Neighbors,
    pub coordinates: Array2<f32>,
    /// The word evidence that went into them.
    pub lexicon: Option<Lexicon>,
}

/// Which words each point has, and the latent axes of that matrix.
struct WordSpace {
    presence: Presence,
    axes: Array2<f32>,
}

/// Smooths one space, for as many different numbers of topics as are asked of it.
pub(crate) struct Smoother<'a> {
    space: &'a Space,
    config: &'a Config,
    context: &'a Context,
    /// The content words of each point.
    word_lists: &'a [Vec<u32>],
    /// Made on first use, and the same for any number of topics.
    word_space: OnceCell<WordSpace>,
}

impl<'a> Smoother<'a> {
    pub fn new(space: &'a Space, config: &'a Config, context: &'a Context) -> Self {
        Self { space, config, context, word_lists: &space.words, word_space: OnceCell::new() }
    }

    /// From 0 to 1: how strongly to smooth for `k` topics.
    pub fn scale(&self, k: usize) -> f32 {
        let points_for_full_strength = (k * self.config.full_topic).max(1);
        (self.space.points() as f32 / points_for_full_strength as f32).sqrt().min(1.0)
    }

    /// Smooths for `k` topics.
    pub fn smooth(&self, k: usize) -> Result<Smoothed> {
        let scale = self.scale(k);
        let candidates = self.candidates()?;
        let diffusion = Diffusion {
            steps: (self.config.steps as f32 * scale.sqrt()).round() as usize,
            sharp_steps: (self.config.sharp_steps as f32 * scale * scale).round() as usize,
        };
        self.context.stage("diffusing", || {
            let start = self.prepare(candidates, scale)?;
            let graph = start.neighbors.local_graph(self.config.fading);
            let coordinates = diffuse(graph.view(), start.coordinates.view(), &diffusion)?;
            Ok(Smoothed { coordinates, ..start })
        })
    }

    fn neighbor_count(&self) -> usize {
        let by_size = (0.7 * (self.space.points() as f32).sqrt()).round() as usize;
        self.config.neighbors.unwrap_or(by_size.min(self.config.most_neighbors))
    }

    /// The nearest vectors of each point, from which its neighbours are picked.
    fn candidates(&self) -> Result<Neighbors> {
        self.space.neighbors(self.config.candidates * self.neighbor_count(), self.context)
    }

    /// The space of the words, unless they are left out or there are none.
    fn word_space(&self) -> Result<Option<&WordSpace>> {
        if self.word_space.get().is_none() && self.config.word_weight > 0.0 {
            let presence = Presence::new(self.word_lists);
            if presence.rows.cols() > 0 {
                let dimensions = self.config.dimensions.min(self.space.points().div_ceil(8));
                let axes = latent_axes(presence.rows.view(), dimensions, self.space.seed)?;
                self.word_space.get_or_init(|| WordSpace { presence, axes });
            }
        }
        Ok(self.word_space.get())
    }

    /// What smoothing starts from: the neighbours and the principal components, both with word evidence.
    fn prepare(&self, candidates: Neighbors, scale: f32) -> Result<Smoothed> {
        let Self { space, config, .. } = self;
        let neighbor_count = self.neighbor_count();
        let mean_distance = 1.0 - candidates.truncated(neighbor_count).cosines.mean().unwrap_or(1.0);
        let mut vectors = CowArray::from(space.dense()?);
        // The candidates of sparse vectors were found with all their columns, and are ranked again in the latent space.
        let mut neighbors = match space.rows() {
            Points::Dense(_) => candidates,
            Points::Sparse(_) => candidates.reranked(vectors.view(), config.candidates * neighbor_count),
        };

        let mut lexicon = None;
        if let Some(WordSpace { presence, axes }) = self.word_space()? {
            let length = config.word_weight * mean_distance * scale;
            let word_block = unit_rows(project(presence.rows.view(), axes.view()))? * length;
            neighbors = neighbors.widened(word_block.view(), neighbor_count);
            vectors = unit_rows(beside(vectors.view(), word_block.view()))?.into();
            let spelling =
                |word: u32| space.vocabulary.get(word as usize).map(ToString::to_string).unwrap_or_default();
            lexicon = Some(presence.lexicon(axes.view(), length, spelling));
        }

        let coordinates = principal_components(vectors, config.dimensions.min(space.points()))?;
        Ok(Smoothed { neighbors: neighbors.truncated(neighbor_count), coordinates, lexicon })
    }
}

/// A unit vector for each point in which to learn from codes: its own place, beside its place after two steps of the walk.
/// `words` has the numbers of each point's content words, rising, in place of the space's own.
pub fn places(
    space: &Space,
    words: &[Vec<u32>],
    k: usize,
    config: &Config,
    context: &Context,
) -> Result<Array2<f32>> {
    if space.points() < config.least_points {
        return Ok(space.dense()?.to_owned());
    }
    let smoother = Smoother { word_lists: words, ..Smoother::new(space, config, context) };
    let start = smoother.prepare(smoother.candidates()?, smoother.scale(k))?;
    let graph = start.neighbors.local_graph(config.fading);
    let walked = diffuse(graph.view(), start.coordinates.view(), &Diffusion { steps: 2, sharp_steps: 0 })?;
    let unwalked = unit_rows(start.coordinates)?;
    Ok(unit_rows(beside(unwalked.view(), walked.view()))?)
}

/// Two blocks side by side, stored by rows.
fn beside(left: ArrayView2<f32>, right: ArrayView2<f32>) -> Array2<f32> {
    let mut both = Array2::zeros((left.nrows(), left.ncols() + right.ncols()));
    Zip::from(both.rows_mut()).and(left.rows()).and(right.rows()).par_for_each(|mut both, left, right| {
        left.assign_to(both.slice_mut(s![..left.len()]));
        right.assign_to(both.slice_mut(s![left.len()..]));
    });
    both
}
