//! UMAP of a space: to a few dimensions for the density method, and to two for the report's map.

use ndarray::Array2;
use whyclust_density::{Umap, umap};
use whyclust_spectral::principal_components;

use whyclust_context::Context;
use whyclust_space::Space;

use crate::error::Result;

/// UMAP's usual neighbourhood, which counts the point itself.
pub(crate) const NEIGHBORS: usize = 15;
const DRAWING: &str = "drawing the map";

pub(crate) fn reduce(
    space: &Space,
    neighbors: usize,
    config: &Umap,
    stage: &'static str,
    context: &Context,
) -> Result<Array2<f32>> {
    let key = blake3::keyed_hash(&space.key, format!("{neighbors} {config:?}").as_bytes());
    // A space has one map, whether or not that shows all of it.
    let name = if stage == DRAWING {
        "layout-2.bin".into()
    } else {
        space.file(&format!("layout-{}", config.dimensions))
    };
    context.memo(&name, key.into(), || {
        // The neighbours of a map's sample must not displace those that the method has stored.
        let search =
            if stage == DRAWING && space.is_part() { &context.clone().without_store() } else { context };
        let near = space.neighbors(neighbors.saturating_sub(1), search)?;
        context.stage(stage, || {
            let start = principal_components(space.dense()?, config.dimensions)?;
            Ok(umap(near.indices.view(), near.cosines.view(), start.view(), config, &context.steps(stage))?)
        })
    })
}

/// A place in the plane for each of some points, which are in rising order.
pub fn map(space: &Space, points: &[usize], context: &Context) -> Result<Array2<f32>> {
    let part = (points.len() < space.points()).then(|| space.select(points));
    let config = Umap { dimensions: 2, min_dist: 0.25, epochs: Some(150), seed: space.seed };
    reduce(part.as_ref().unwrap_or(space), NEIGHBORS, &config, DRAWING, context)
}
