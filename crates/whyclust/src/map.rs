//! UMAP of a space: to a few dimensions for the density method, and to two for the report's map.

use ndarray::Array2;
use whyclust_density::{Umap, umap};
use whyclust_spectral::principal_components;

use crate::{Context, Fit, Result, Space};

/// UMAP's usual neighbourhood, which counts the point itself.
pub(crate) const NEIGHBORS: usize = 15;

pub(crate) fn reduce(
    space: &Space,
    neighbors: usize,
    config: &Umap,
    stage: &'static str,
    context: &Context,
) -> Result<Array2<f32>> {
    let key = blake3::keyed_hash(&space.key, format!("{neighbors} {config:?}").as_bytes());
    context.memo(&space.file(&format!("layout-{}", config.dimensions)), key.into(), || {
        let near = space.neighbors(neighbors.saturating_sub(1), context)?;
        context.stage(stage, || {
            let start = principal_components(space.dense()?, config.dimensions)?;
            Ok(umap(near.indices.view(), near.cosines.view(), start.view(), config, &context.steps(stage))?)
        })
    })
}

impl Fit {
    /// A place in the plane for each of the first `texts` distinct texts that were learnt from.
    pub fn map(&self, texts: usize, context: &Context) -> Result<Vec<[f32; 2]>> {
        let point_of = &self.space.point_of[..texts.min(self.space.point_of.len())];
        // Points are numbered in the order of their first texts.
        let points: Vec<usize> = (0..point_of.iter().max().map_or(0, |last| last + 1)).collect();
        let part = (points.len() < self.space.points()).then(|| self.space.select(&points));
        let config = Umap { dimensions: 2, min_dist: 0.25, epochs: Some(150), seed: 0 };
        let places =
            reduce(part.as_ref().unwrap_or(&self.space), NEIGHBORS, &config, "drawing the map", context)?;
        Ok(point_of.iter().map(|&point| [places[[point, 0]], places[[point, 1]]]).collect())
    }
}
