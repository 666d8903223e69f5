//! The first half of the method: vectors and words to a graph, and coordinates that are smooth on it.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView2, CowArray, Zip, s};
use sprs::CsMatView;
use whyclust_context::Context;
use whyclust_embed_static::{Lexicon, Presence};
use whyclust_kmeans::Points;
use whyclust_similarity::Neighbors;
use whyclust_space::{Error, Space};
use whyclust_spectral::{Diffusion, diffuse, latent_axes, principal_components, unit_rows};

use crate::config::Config;

type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Smoothed {
    pub neighbors: Neighbors,
    pub coordinates: Array2<f32>,
    /// The word evidence that went into them.
    pub lexicon: Option<Lexicon>,
}

pub(crate) struct Smoother<'a> {
    space: &'a Space,
    config: &'a Config,
    context: &'a Context,
    /// The content words of each point.
    lists: &'a [Vec<u32>],
    /// The points' words, and their latent axes.
    words: OnceCell<(Presence, Array2<f32>)>,
}

impl<'a> Smoother<'a> {
    pub fn new(space: &'a Space, config: &'a Config, context: &'a Context) -> Self {
        Self { space, config, context, lists: &space.words, words: OnceCell::new() }
    }

    /// From 0 to 1: how strongly to smooth for `k` topics.
    pub fn scale(&self, k: usize) -> f32 {
        (self.space.points() as f32 / (k * self.config.full_topic).max(1) as f32).sqrt().min(1.0)
    }

    /// Smooths for `k` topics.
    pub fn smooth(&self, k: usize) -> Result<Smoothed> {
        let (Self { config, context, .. }, scale, candidates) = (self, self.scale(k), self.candidates()?);
        let steps = (config.steps as f32 * scale.sqrt()).round() as usize;
        let sharp_steps = (config.sharp_steps as f32 * scale * scale).round() as usize;
        context.stage("diffusing", || {
            let start = self.prepare(candidates, scale)?;
            let coordinates = diffuse(
                start.neighbors.local_graph(config.fading).view(),
                start.coordinates.view(),
                &Diffusion { steps, sharp_steps },
            )?;
            Ok(Smoothed { coordinates, ..start })
        })
    }

    fn count(&self) -> usize {
        self.config.neighbors.unwrap_or(
            self.config.most_neighbors.min((0.7 * (self.space.points() as f32).sqrt()).round() as usize),
        )
    }

    fn candidates(&self) -> Result<Neighbors> {
        self.space.neighbors(self.config.candidates * self.count(), self.context)
    }

    /// The neighbours and the principal components, both with word evidence.
    fn prepare(&self, candidates: Neighbors, scale: f32) -> Result<Smoothed> {
        let (Self { space, config, .. }, count) = (self, self.count());
        let gap = 1.0 - candidates.truncated(count).cosines.mean().unwrap_or(1.0);
        let (mut x, mut lexicon) = (CowArray::from(space.dense()?), None);
        // Sparse vectors found their candidates in full, and are ranked by their latent form.
        let mut neighbors = match space.rows() {
            Points::Dense(_) => candidates,
            Points::Sparse(_) => candidates.reranked(x.view(), config.candidates * count),
        };
        if self.words.get().is_none() && config.word_weight > 0.0 {
            let words = Presence::new(self.lists);
            if words.rows.cols() > 0 {
                let axes = latent_axes(
                    words.rows.view(),
                    config.dimensions.min(space.points().div_ceil(8)),
                    space.seed,
                )?;
                self.words.get_or_init(|| (words, axes));
            }
        }
        if let Some((words, axes)) = self.words.get() {
            let length = config.word_weight * gap * scale;
            let block = unit_rows(project(words.rows.view(), axes))? * length;
            neighbors = neighbors.widened(block.view(), count);
            x = unit_rows(beside(x.view(), block.view()))?.into();
            lexicon = Some(words.lexicon(axes.view(), length, |word| {
                space.vocabulary.get(word as usize).map(ToString::to_string).unwrap_or_default()
            }));
        }
        let coordinates = principal_components(x, config.dimensions.min(space.points()))?;
        Ok(Smoothed { neighbors: neighbors.truncated(count), coordinates, lexicon })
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
    let smoother = Smoother { lists: words, ..Smoother::new(space, config, context) };
    let Smoothed { neighbors, coordinates, .. } =
        smoother.prepare(smoother.candidates()?, smoother.scale(k))?;
    let walked = diffuse(
        neighbors.local_graph(config.fading).view(),
        coordinates.view(),
        &Diffusion { steps: 2, sharp_steps: 0 },
    )?;
    Ok(unit_rows(beside(unit_rows(coordinates)?.view(), walked.view()))?)
}

/// Sparse rows on some axes.
fn project(rows: CsMatView<f32>, axes: &Array2<f32>) -> Array2<f32> {
    let mut places = Array2::zeros((rows.rows(), axes.ncols()));
    Zip::indexed(places.rows_mut()).par_for_each(|row, mut place| {
        let words = rows.outer_view(row).expect("there is a row for each place");
        words.iter().for_each(|(word, &weight)| place.scaled_add(weight, &axes.row(word)));
    });
    places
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
