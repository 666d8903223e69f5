//! UMAP of a space: to a few dimensions for the density method, and to two for the report's map.

use ndarray::Array2;
use whyclust_density::{Umap, umap};
use whyclust_spectral::principal_components;

use whyclust_context::Context;
use whyclust_space::Space;

use crate::error::Result;

/// UMAP's usual neighbourhood, which counts the point itself.
pub(crate) const NEIGHBORS: usize = 15;

/// One run of UMAP.
pub(crate) struct Reduction<'a> {
    /// The size of a neighbourhood, with the point itself.
    pub neighbors: usize,
    pub umap: Umap,
    /// The name under which the run is timed and reported.
    pub stage: &'static str,
    /// The file in which the store keeps the layout.
    pub file: &'a str,
    /// The context of the neighbour search, which decides whether the lists are stored.
    pub search_context: &'a Context,
}

/// UMAP's layout of the points, from the store if it has it.
pub(crate) fn reduce(space: &Space, reduction: &Reduction, context: &Context) -> Result<Array2<f32>> {
    let Reduction { neighbors, umap: config, stage, file, search_context } = *reduction;
    let key = blake3::keyed_hash(&space.key, format!("{neighbors} {config:?}").as_bytes());
    context.memo(file, key.into(), || {
        let lists = space.neighbors(neighbors.saturating_sub(1), search_context)?;
        context.stage(stage, || {
            let start = principal_components(space.dense()?, config.dimensions)?;
            let progress = context.steps(stage);
            Ok(umap(lists.indices.view(), lists.cosines.view(), start.view(), &config, &progress)?)
        })
    })
}

/// A place in the plane for each of some points. A point may be given several times.
pub fn map(space: &Space, points: &[usize], context: &Context) -> Result<Vec<[f32; 2]>> {
    let mut distinct = points.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let sample = (distinct.len() < space.points()).then(|| space.select(&distinct));
    let shown = sample.as_ref().unwrap_or(space);
    // The neighbours of a map's sample must not overwrite those that the method has stored.
    let search_context = if shown.is_part() { &context.clone().without_store() } else { context };
    let reduction = Reduction {
        neighbors: NEIGHBORS,
        umap: Umap { dimensions: 2, min_dist: 0.25, epochs: Some(150), seed: space.seed },
        stage: "drawing the map",
        // A space has one map, whether or not that shows all of it.
        file: "layout-2.bin",
        search_context,
    };
    let places = reduce(shown, &reduction, context)?;
    let place_of = |&point: &usize| {
        let place = places.row(distinct.partition_point(|&other| other < point));
        [place[0], place[1]]
    };
    Ok(points.iter().map(place_of).collect())
}
