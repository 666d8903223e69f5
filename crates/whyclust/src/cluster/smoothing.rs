//! The first half of the diffusion method: vectors and words to a graph, and coordinates that are smooth on it.

use ndarray::{Array2, ArrayView2, CowArray, Zip, s};
use whyclust_embed_static::{Lexicon, Presence};
use whyclust_kmeans::Points;
use whyclust_similarity::Neighbors;
use whyclust_spectral::{Diffusion, diffuse, latent_axes, principal_components, unit_rows};

use crate::{Context, Error, Options, Result, Space};

const DIMENSIONS: usize = 128;
const MOST_NEIGHBORS: f32 = 15.0;
/// A point's neighbours are picked, with the help of its words, from this many times as many nearest vectors.
const CANDIDATES: usize = 3;
/// The length of the word block, in units of the mean cosine distance between neighbours: words matter where the
/// embedding leaves neighbours far apart.
const WORD_WEIGHT: f32 = 1.3;
/// With fewer points than this, words and steps are scaled down.
const FULL_SIZE: usize = 2000;

/// A part of the diffusion method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Without {
    /// The word block beside the vectors.
    Words,
    /// Edge weights that fade with distance.
    LocalWeights,
    /// The weakening of edges between groups.
    Sharpening,
    /// Any smoothing.
    Diffusion,
    /// The choice among trees of different balance; Ward's alone is used.
    Balance,
}

/// Each point's neighbours, its smoothed coordinates, and the word evidence that went into them.
pub(super) fn smooth(
    space: &Space,
    options: &Options,
    context: &Context,
) -> Result<(Neighbors, Array2<f32>, Option<Lexicon>)> {
    let (n, has) = (space.points(), |part| options.without != Some(part));
    let scale = (n as f32 / FULL_SIZE as f32).sqrt().min(1.0);
    let count = options.neighbors.unwrap_or((0.7 * (n as f32).sqrt()).round().min(MOST_NEIGHBORS) as usize);
    let settings = (&space.words, &space.vocabulary[..], count, options.without.map(|part| part as u8));
    let key = blake3::keyed_hash(&space.key, &crate::sealed::seal(&settings));
    let candidates = space.neighbors(CANDIDATES * count, context)?;
    let make = || {
        let gap = 1.0 - candidates.truncated(count).cosines.mean().unwrap_or(1.0);
        let (words, mut x, mut lexicon) = (Presence::new(&space.words), CowArray::from(space.dense()?), None);
        // Sparse vectors found their candidates in full, and are ranked by their latent form.
        let mut neighbors = match space.rows() {
            Points::Dense(_) => candidates,
            Points::Sparse(_) => candidates.reranked(x.view(), CANDIDATES * count),
        };
        if words.rows.cols() > 0 && has(Without::Words) {
            let axes = latent_axes(words.rows.view(), DIMENSIONS.min(n.div_ceil(8)), 0)?;
            let length = WORD_WEIGHT * gap * scale;
            let block = unit_rows(&words.rows * &axes)? * length;
            neighbors = neighbors.widened(block.view(), count);
            x = unit_rows(beside(x.view(), block.view()))?.into();
            lexicon =
                Some(words.lexicon(axes.view(), length, |word| space.vocabulary[word as usize].to_string()));
        }
        let neighbors = neighbors.truncated(count);
        let (graph, x) = rayon::join(
            || if has(Without::LocalWeights) { neighbors.local_graph() } else { neighbors.graph() },
            || principal_components(x.view(), DIMENSIONS.min(n)),
        );
        let full = Diffusion::default();
        let steps = (full.steps as f32 * scale.sqrt()).round() as usize;
        let sharp_steps = (full.sharp_steps as f32 * scale).round() as usize;
        let config = match options.without {
            Some(Without::Diffusion) => Diffusion { steps: 0, sharp_steps: 0 },
            Some(Without::Sharpening) => Diffusion { steps: steps + sharp_steps, sharp_steps: 0 },
            _ => Diffusion { steps, sharp_steps },
        };
        let z = diffuse(graph.view(), x?.view(), &config)?;
        Ok::<_, Error>((neighbors.indices, neighbors.cosines, z, lexicon))
    };
    let (indices, cosines, z, lexicon) =
        context.stage("diffusing", || context.memo(&space.file("diffusion"), key.into(), make))?;
    Ok((Neighbors { indices, cosines }, z, lexicon))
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
